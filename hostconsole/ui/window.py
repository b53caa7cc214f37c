"""The window's frame, and the memory of its size and shape. It is on the screen before the rest is loaded."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

if TYPE_CHECKING:
    from hostconsole.controller.console import Console
    from hostconsole.ui.workspace import Workspace

LAYOUT_FILE = "layout.ini"
FULL_SIZE, COMPACT_SIZE = QSize(1240, 700), QSize(380, 620)
_ROOM_FOR_THE_FRAME = QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self._layout = QSettings(str(folder / LAYOUT_FILE), QSettings.Format.IniFormat, self)
        self.is_compact = bool(self._layout.value("compact", False, bool))
        self.is_on_top = bool(self._layout.value("on_top", False, bool))
        self.setWindowTitle("Host Console")
        self._restore_geometry()

    def furnish(self, console: "Console") -> "Workspace":
        from hostconsole.ui.workspace import Workspace

        workspace = self.workspace = Workspace(self, console)
        self.setCentralWidget(workspace)
        self._arrange()
        if self.is_on_top:
            self.set_on_top(True)
        workspace.show_view(console.view)
        return workspace

    def set_compact(self, compact: bool) -> None:
        self._remember()
        self.is_compact = compact
        self._arrange()
        self._restore_geometry()

    def set_on_top(self, on_top: bool) -> None:
        from PySide6.QtCore import Qt  # Slow to load, and not needed to show the frame.

        self.is_on_top = on_top
        # QWidget.setWindowFlag would hide the window.
        self.windowHandle().setFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)

    def reset_layout(self) -> None:
        self._layout.clear()
        self.is_compact = False
        self.set_on_top(False)
        self._arrange()
        self._restore_geometry()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace and not self.workspace.finish():
            event.ignore()
        elif self.workspace:
            self._remember()
            self._layout.sync()

    @property
    def _geometry_key(self) -> str:
        return "compact_geometry" if self.is_compact else "geometry"

    def _stored(self, key: str) -> QByteArray:
        stored = self._layout.value(key)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def _remember(self) -> None:
        notes = {
            self._geometry_key: self.saveGeometry(),
            "compact": self.is_compact,
            "on_top": self.is_on_top,
        }
        if self.workspace and not self.is_compact:
            notes |= {name: splitter.saveState() for name, splitter in self.workspace.splitters.items()}
        for key, value in notes.items():
            self._layout.setValue(key, value)

    def _arrange(self) -> None:
        if self.workspace:
            self.workspace.arrange(compact=self.is_compact)
            for name, splitter in self.workspace.splitters.items():
                splitter.restoreState(self._stored(name))
        # The new minimum size must be known before the window can shrink to it.
        if layout := self.layout():
            layout.activate()

    def _restore_geometry(self) -> None:
        if not self.restoreGeometry(self._stored(self._geometry_key)):
            if self.isMaximized():
                self.showNormal()
            room = self.screen().availableGeometry().size() - _ROOM_FOR_THE_FRAME
            self.resize((COMPACT_SIZE if self.is_compact else FULL_SIZE).boundedTo(room))
