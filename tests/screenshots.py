"""Takes the manual's pictures: `uv run python -m tests.screenshots`.

With a folder as its argument it fills that instead, with every stage of every theme in both schemes.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hostconsole.ui import look
from tests.support.desk import Desk
from tests.support.hosting import KILLER, NAMES, SARDINES, TAG

LONGEST = tuple(f"Wwmmwwmm Mwwmmw {number:02}" for number in range(30))
LONGEST_SPOTS = tuple(f"Behind the enormous wardrobe at the far end of corridor {n:04}" for n in range(8))


def snap(widget, path):
    QTest.qWait(30)
    path.parent.mkdir(parents=True, exist_ok=True)
    widget.grab().save(str(path))


def open_desk(scratch):
    return Desk(Path(tempfile.mkdtemp(dir=scratch)))


def for_the_manual(app, scratch, out):
    look.apply(app, dark=False)
    desk = open_desk(scratch).set_up(TAG, NAMES[:8], mods=["juggernaut"])
    while desk.console.forecast.advance(desk.console.sitting.setup, 1):
        pass
    QTest.qWait(300)
    desk.paste("[14:05] • Dune in\n[14:05] Moss: glhf\n[14:06] • +Fern in pls\n[14:06] • Comet out")
    snap(desk.window, out / "set-up.png")
    desk.press("Esc")
    for line in ("", "tree", "fire attic", "acorn bed", "purple clo", "tree clo", "wren base", "moss clo"):
        desk.type_line(line)
    for line in ("otter cur", "comet attic", "", "95 97 41", "fire clo", "purple attic", "wren bed"):
        desk.type_line(line)
    desk.do(desk.moves.remind)
    desk.press("Ctrl+T")
    desk.type("acorn base")
    snap(desk.window, out / "hide-and-seek.png")
    desk.press("Esc")
    desk.finish(3)

    look.apply(app, dark=True)
    desk.do(desk.console.new_game)
    desk.start(KILLER, NAMES[:8], opening="wren, acorn")
    targets = ("Moss", "Fire", "pass", "Otter", "Purple", "Tree", "Fire", "Wren")
    desk.choose(**dict(zip(NAMES[:8], targets, strict=True)))
    desk.copy_all()
    desk.type_line("71 22")
    desk.type("83 18")
    snap(desk.window, out / "killer-in-the-dark.png")
    desk.press("F9")
    desk.press("Ctrl+Shift+C")
    snap(desk.window, out / "compact.png")
    desk.close()


def every_stage(app, scratch, out):
    for dark, theme, players in [
        (d, t, p) for d in (0, 1) for t in (TAG, SARDINES, KILLER) for p in (NAMES[:5], LONGEST)
    ]:
        look.apply(app, dark=bool(dark))
        name = f"{theme}-{len(players)}-{'dark' if dark else 'light'}"
        mods = ["freeze-tag"] if theme == TAG else []
        desk = open_desk(scratch).set_up(theme, players, LONGEST_SPOTS if players is LONGEST else None, mods)
        QTest.qWait(900)
        snap(desk.window, out / f"{name}-setup.png")
        desk.do(desk.moves.start)
        chance, seen = Random(4), set()
        while desk.game.places is None:
            if (stage := type(desk.game.request).__name__.lower()) not in seen:
                seen.add(stage)
                snap(desk.window, out / f"{name}-{stage}.png")
            desk.copy_all()
            desk.step(chance)
        snap(desk.window, out / f"{name}-over.png")
        if theme == KILLER and players is not LONGEST:
            for kind in ("History", "Export", "Settings", "Link", "Rules", "About"):
                desk.open_dialog(kind)
                snap(dialog := desk.dialog(f"{kind}Dialog"), out / f"{name}-{kind.lower()}.png")
                dialog.close()
        desk.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            every_stage(QApplication([]), folder, Path(sys.argv[1]))
        else:
            for_the_manual(QApplication([]), folder, Path(__file__).parents[1] / "docs" / "images")
