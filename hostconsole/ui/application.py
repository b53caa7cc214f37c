"""Starts Qt and shows the frame, then loads the rest, which takes about as long again."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from hostconsole.ui.window import MainWindow

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


def run(folder: Path) -> int:
    app = QApplication(["hostconsole"])
    app.setApplicationDisplayName("Host Console")
    app.setDesktopFileName("hostconsole")
    # Every step is already on disk, so Ctrl+C in the terminal can end the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(folder)
    window.show()
    app.processEvents()
    _furnish(app, window, folder)
    return app.exec()


def _furnish(app: QApplication, window: MainWindow, folder: Path) -> None:
    """Keys pressed meanwhile wait in the queue, and reach the entry field afterwards."""
    from hostconsole.controller.console import Console
    from hostconsole.ui import look

    look.follow_system(app)
    console = Console(folder)
    window.furnish(console)
    catch_errors(console)
    # What is loaded by now lives for ever, and sweeping it would stall the window now and then.
    gc.freeze()


def catch_errors(console: "Console") -> None:
    """Tells the host of any error that nothing else has caught."""

    def tell_the_host(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from hostconsole.controller.diagnostics import report

        console.run(lambda: report(console, error))

    sys.excepthook = tell_the_host
