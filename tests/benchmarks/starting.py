"""Start-up and memory, each in a process of its own."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from hostconsole.storage import tables
from tests.benchmarks.figure import Figure, timed
from tests.support.desk import Desk
from tests.support.hosting import KILLER, NAMES, Host

RUNS = 21

# Each program ends at the first moment at which its window is on the screen, or is ready for keys.
REPORTING = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
def report(*arguments):
    (window,) = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    QApplication.processEvents()
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    print(flush=True)
    os._exit(0)
QApplication.exec = report
"""
BARE = REPORTING + "app = QApplication([]); window = QMainWindow(); window.show(); app.exec()"
READY = REPORTING + "from hostconsole.cli import main; main()"
VISIBLE = f"""{REPORTING}
from hostconsole import cli
from hostconsole.ui import application
application._furnish = report
cli.main()
"""
WHOLE_GAME = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from hostconsole.ui import look
from tests.support.desk import Desk
from tests.support.hosting import KILLER, NAMES
look.follow_system(QApplication([]))
Desk(Path(sys.argv[1])).start(KILLER, NAMES).finish()
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def start_times(scratch, *commands):
    """The times of each, with the runs interleaved. A first run fills the bytecode cache."""
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
    }

    def once(arguments):
        began = perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", *map(str, arguments)], stdout=subprocess.PIPE, env=environment
        ) as process:
            assert process.stdout.readline()
            return 1000 * (perf_counter() - began)

    runs = [[once(command) for command in commands] for _ in range(RUNS + 1)]
    return zip(*runs[1:], strict=True)


def ratio(times, others):
    """Of neighbouring runs, since the machine's speed drifts."""
    return median(time / other for time, other in zip(times, others, strict=True))


def start(scratch):
    bare, visible, ready = start_times(
        scratch, [BARE], *([code, "--data-dir", scratch] for code in (VISIBLE, READY))
    )
    yield Figure(
        "Start to a visible window, against a bare one",
        ratio(visible, bare),
        "×",
        1.5,
        f"{median(visible):.0f} and {median(bare):.0f} ms",
    )
    yield Figure(
        "Start to a window that is filled and takes keys",
        ratio(ready, bare),
        "×",
        None,
        f"{median(ready):.0f} ms",
    )


def memory(scratch):
    if sys.platform == "linux":
        peak = subprocess.run(
            [sys.executable, "-c", WHOLE_GAME, scratch], capture_output=True, check=True
        ).stdout
        yield Figure("Peak memory, after a ten-player game", int(peak) / 1024, " MiB", 100)


def many_games(scratch):
    host = Host(scratch / "full")
    record = host.start(KILLER, NAMES[:8]).finish().record
    host.do(host.console.new_game)

    def fill(database):
        with database:
            for number in range(4999):
                players = tuple(f"Player {(number + 37 * seat) % 400}" for seat in range(8))
                summary = replace(record.summary, players=players, first=players[0], second=players[1])
                tables.write_record(database, replace(record, id=f"{number:016x}", summary=summary), None)

    host.console.store.query(fill)
    host.console.close()
    Host(scratch / "empty").console.close()
    empty, full = start_times(scratch, *([READY, "--data-dir", scratch / name] for name in ("empty", "full")))
    yield Figure("Start with 5,000 stored games, against none", ratio(full, empty), "×", 1.1)

    desk = Desk(scratch / "full")
    yield Figure(
        "Opening History with 5,000 games",
        timed(lambda: (desk.press("Ctrl+Shift+O"), QApplication.processEvents())),
        " ms",
        200,
    )
    assert desk.named("Games", desk.dialog("HistoryDialog")).model().rowCount() == 5000
    desk.close()
