from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.view import Stage, View
from hostconsole.ui.clipboard import Clipboard
from hostconsole.ui.header import Header
from hostconsole.ui.heartbeat import Heartbeat
from hostconsole.ui.next_step import NextStep
from hostconsole.ui.note_list import NoteList
from hostconsole.ui.odds_panel import OddsPanel
from hostconsole.ui.parts import GAP, column
from hostconsole.ui.player_list import PlayerList
from hostconsole.ui.round_log import RoundLog
from hostconsole.ui.secrets_panel import SecretsPanel
from hostconsole.ui.setup_panel import SetupPanel
from hostconsole.ui.spot_editor import SpotEditor
from hostconsole.ui.to_send import ToSend

# Large numbers, so that they act as proportions whatever the panels' minimum sizes.
_SHARES = {
    "columns": [2700, 6000, 3400],
    "left": [3800, 2700],
    "middle": [3200, 3300, 3000],
    "right": [6000, 3400, 3100],
}


class Workspace(QWidget):
    """The panels, and which of them each stage of a game shows."""

    def __init__(self, console: Console, parent: QWidget) -> None:
        super().__init__(parent)
        self.console = console
        self.clipboard, self.heartbeat = Clipboard(self), Heartbeat(console, self)
        self._asked = ""
        self.header = Header()
        self._banners = NoteList(console.take_offer, wide=True)
        self.players, self.spots = PlayerList(console), SpotEditor(console)
        self.next_step, self._setup = NextStep(console), SetupPanel(console)
        self._to_send = ToSend(console, self.clipboard)
        self._secrets, self._odds = SecretsPanel(console), OddsPanel(console)
        self.log = RoundLog(console)

        left = _splitter(Qt.Orientation.Vertical, self.players, self.spots)
        middle = _splitter(Qt.Orientation.Vertical, self.next_step, self._setup, self._to_send)
        right = _splitter(Qt.Orientation.Vertical, self._odds, self._secrets, self.log)
        columns = _splitter(Qt.Orientation.Horizontal, left, middle, right)
        self.splitters = {"columns": columns, "left": left, "middle": middle, "right": right}
        self._page = column(self.header, self._banners)
        self._page.addWidget(columns, 1)
        self._page.setContentsMargins(GAP + 2, GAP, GAP + 2, GAP + 2)
        self.setLayout(self._page)

        self._setup.entered.connect(self._leave_setup)

    def show_view(self, view: View) -> None:
        setting_up = view.stage is Stage.SETUP
        self.header.show_view(view)
        self._banners.show_notes(view.banners)
        for panel, wanted in (
            (self.players, True),
            (self.spots, view.spots is not None),
            (self.next_step, True),
            (self._setup, setting_up),
            (self._to_send, not setting_up or bool(view.outbox.rows)),
            (self._odds, setting_up),
            (self._secrets, not setting_up),
            (self.log, not setting_up),
        ):
            panel.show_view(view)
            panel.setHidden(not wanted)
        asked, self._asked = self._asked, view.step.title
        focus = self.window().focusWidget()
        if focus is None or (asked != self._asked and not (setting_up and self._setup.isAncestorOf(focus))):
            self.next_step.take_focus()

    def arrange(self, *, compact: bool) -> None:
        self.header.set_compact(compact)
        self.header.show_view(self.console.view)
        for side in ("left", "right"):
            self.splitters[side].setHidden(compact)
        for name, splitter in self.splitters.items():
            splitter.setSizes(_SHARES[name])
            splitter.refresh()
        self._page.invalidate()
        self._page.activate()
        self.updateGeometry()

    def paste(self) -> None:
        self.next_step.take_focus()
        self.next_step.entry.paste()

    def undo(self) -> None:
        """A message that is undone does not stay on the clipboard for the next paste."""
        was_copied = self.console.view.outbox.can_repeat
        self.console.run(self.console.undo)
        if was_copied and not self.console.view.outbox.can_repeat:
            self.clipboard.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters that no other widget wants go to the entry field."""
        if event.text().isalnum() and self.next_step.entry.isVisible():
            self.next_step.take_focus()
            self.next_step.entry.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _leave_setup(self, and_enter: bool) -> None:
        self.next_step.take_focus()
        if and_enter:
            self.next_step.enter()


def _splitter(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for part in parts:
        splitter.addWidget(part)
    return splitter
