"""Starts Qt, and tells the host of any error that nothing else has caught."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from hostconsole.bundled import resource_bytes
from hostconsole.controller.console import Console
from hostconsole.ui import look
from hostconsole.ui.window import MainWindow


def run(folder: Path) -> int:
    app = QApplication(["hostconsole"])
    # Every step is already on disk, so Ctrl+C in the terminal can end the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = open_window(app, folder)
    catch_errors(window.console)
    return app.exec()


def open_window(app: QApplication, folder: Path) -> MainWindow:
    app.setApplicationDisplayName("Host Console")
    app.setDesktopFileName("hostconsole")
    icon = QPixmap()
    icon.loadFromData(resource_bytes("icon.png"))
    app.setWindowIcon(QIcon(icon))
    look.follow_system(app)
    window = MainWindow(Console(folder))
    window.show()
    return window


def catch_errors(console: Console) -> None:
    def tell_the_host(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from hostconsole.controller.diagnostics import report

        console.run(lambda: report(console, error))

    sys.excepthook = tell_the_host
