"""Hosts games in the real window until it is killed: `python -m tests.support.victim FOLDER SEED`.

It prints a digest of the game before each save, and again once that step has been shown.
"""

import sys
from pathlib import Path
from random import Random
from zlib import crc32

from hostconsole.controller.console import Console
from hostconsole.storage.record import encode
from tests.support.generated import disturb, start_generated
from tests.support.hosting import VARIANTS, Host


def digest(console):
    return f"{crc32(encode((console.state.hosted.record, console.state.settings))):08x}"


def main(folder, seed):
    from PySide6.QtWidgets import QApplication

    from hostconsole.ui.window import MainWindow

    app, chance = QApplication([]), Random(seed)
    console = Console(folder, chance)
    window = MainWindow(folder, console)
    window.show()
    flush, show = console.state.store.flush, console.show
    console.state.store.flush = lambda: (print("saving", digest(console), flush=True), flush())
    console.show = lambda view: (show(view), print("shown", digest(console), flush=True))
    host = Host(folder, console=console)
    for number in range(10**6):
        if host.game is None or host.game.places is not None:
            host.do(console.new_game)
            start_generated(host, *chance.choice(VARIANTS), chance)
        disturb(host, chance, f"Guest {seed} {number}")
        app.processEvents()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
