"""The main window: the menus, the header and the panels, all drawn from the console's view."""

from pathlib import Path

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from hostconsole.controller.console import Console
from hostconsole.controller.view import View
from hostconsole.ui.held_keys import HeldKeys
from hostconsole.ui.menus import Menus
from hostconsole.ui.parts import confirm
from hostconsole.ui.window_shape import WindowShape
from hostconsole.ui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self, folder: Path, console: Console) -> None:
        super().__init__()
        self._console = console
        self._may_lose_the_game = False
        self._held_keys = HeldKeys(self)
        workspace = self.workspace = Workspace(console, self)
        self.shape = WindowShape(self, workspace, folder)
        menus = self._menus = Menus(self, console, workspace, self.shape)
        workspace.header.add_commands(
            {
                "Link": menus.link,
                "Undo": menus.undo,
                "Redo": menus.redo,
                "Remove": menus.remove,
                "Hide secrets": menus.hide_secrets,
                "Compact": menus.compact,
                "On top": menus.on_top,
            }
        )
        self.setWindowTitle("Host Console")
        self.setCentralWidget(workspace)
        console.clipboard, console.show = workspace.clipboard.put, self.show_view
        self.show_view(console.view)
        self.shape.restore()

    def show_view(self, view: View) -> None:
        self._menus.show_view(view)
        self.workspace.show_view(view)

    def closeEvent(self, event: QCloseEvent) -> None:
        console = self._console
        console.store.flush()
        if console.store.warning and console.view.players and not self._may_lose_the_game:
            warning = "This game is not saved, and would be lost. Game ▸ Save as a file keeps it."
            confirm(self, warning, "Quit", self.quit_anyway)
            event.ignore()
            return
        self.workspace.heartbeat.stop()
        self.workspace.clipboard.clear_private()
        self.shape.remember()
        console.close()

    def quit_anyway(self) -> None:
        self._may_lose_the_game = True
        self.close()
