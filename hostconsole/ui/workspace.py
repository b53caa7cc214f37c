"""The panels, and which of them each stage of a game shows."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.view import Menu, Stage, View
from hostconsole.ui.clipboard import Clipboard
from hostconsole.ui.header import Header
from hostconsole.ui.next_step import NextStep
from hostconsole.ui.panel import Panel
from hostconsole.ui.parts import GAP, close_pop_ups, column, pop_up
from hostconsole.ui.player_list import PlayerList
from hostconsole.ui.round_log import RoundLog
from hostconsole.ui.secrets_panel import SecretsPanel
from hostconsole.ui.slot import Slot
from hostconsole.ui.to_send import ToSend

if TYPE_CHECKING:
    from hostconsole.ui.list_editor import ListEditor
    from hostconsole.ui.odds_panel import OddsPanel
    from hostconsole.ui.practice_panel import PracticePanel
    from hostconsole.ui.setup_panel import SetupPanel

# Large numbers, so that they act as proportions whatever the panels' minimum sizes.
_SHARES = {
    "columns": [2700, 6000, 3400],
    "left": [4200, 2700],
    "middle": [4000, 6200, 2700],
    "right": [3400, 6000, 3400, 3100],
}
# In lines of text. A lower window has tighter spacing.
_ROOMY = 33
_WIDEST_SIDE = 0.31


class Workspace(QWidget):
    def __init__(self, console: Console, clipboard: Clipboard) -> None:
        super().__init__()
        self._console, self._view = console, console.view
        self._is_tight = False
        self._side_widths = (0, 0)
        self.header = Header(console)
        self.players, self.next_step = PlayerList(console), NextStep(console)
        self._to_send = ToSend(console, clipboard)
        self._secrets, self.log = Slot(partial(SecretsPanel, console)), Slot(partial(RoundLog, console))
        self.items, self.setup = Slot(self._list_editor), Slot(self._setup_panel)
        self._odds, self._practice = Slot(self._odds_panel), Slot(self._practice_panel)

        left = _splitter(Qt.Orientation.Vertical, self.players, self.items)
        middle = _splitter(Qt.Orientation.Vertical, self.next_step, self.setup, self._to_send)
        right = _splitter(Qt.Orientation.Vertical, self._practice, self._odds, self._secrets, self.log)
        columns = _splitter(Qt.Orientation.Horizontal, left, middle, right)
        self.splitters = {"columns": columns, "left": left, "middle": middle, "right": right}
        self._page = column(self.header)
        self._page.addWidget(columns, 1)
        self._page.setContentsMargins(GAP, GAP // 2, GAP, GAP)
        self.setLayout(self._page)
        self.next_step.board.player_clicked.connect(self._show_player_menu)

    def show_view(self, view: View) -> None:
        before, self._view = self._view, view
        if before.secrets and not view.secrets:
            close_pop_ups(self)
        setting_up = view.stage is Stage.SETUP
        for part in (self.header, self.players, self.next_step, self._to_send):
            part.show_view(view)
        for slot, wanted in (
            (self.items, view.items is not None),
            (self.setup, setting_up and not view.step.is_aside),
            (self._practice, view.practice is not None),
            (self._odds, setting_up and view.practice is None),
            (self._secrets, view.stage is Stage.PLAYING),
            (self.log, not setting_up),
        ):
            slot.show_view(view, wanted=wanted)
        if before.stage is not view.stage:
            self._space_the_panels()
        self._widen_the_sides()
        focus = self.window().focusWidget()
        is_setting_up = focus is not None and setting_up and self.setup.isAncestorOf(focus)
        if (
            focus is None
            or not focus.isVisible()
            or (before.step.title != view.step.title and not is_setting_up)
        ):
            self.next_step.take_focus()

    def arrange(self, *, compact: bool) -> None:
        self.header.set_compact(compact)
        for side in ("left", "right"):
            self.splitters[side].setHidden(compact)
        for name, splitter in self.splitters.items():
            splitter.setSizes(_SHARES[name])
            splitter.refresh()
        self._page.invalidate()
        self._page.activate()
        self.updateGeometry()

    def menu_for(self, seat: int) -> Menu:
        """All that can be done for a player."""
        return [*self._console.secrets.for_player(seat), *self.players.menu_for(seat)]

    def paste(self) -> None:
        self.next_step.take_focus()
        self.next_step.entry.paste()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters that no other widget wants go to the entry field."""
        if event.text().isalnum() and self.next_step.entry.isVisible():
            self.next_step.take_focus()
            self.next_step.entry.insert(event.text())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (is_tight := self.height() < _ROOMY * self.fontMetrics().height()) != self._is_tight:
            self._is_tight = is_tight
            self._space_the_panels()
        self._side_widths = (0, 0)
        self._widen_the_sides()

    def _space_the_panels(self) -> None:
        self._page.setSpacing(GAP // 2 if self._is_tight else GAP)
        for panel in self.findChildren(Panel):
            panel.set_tight(self._is_tight)

    def _widen_the_sides(self) -> None:
        """When their lists grow, for as long as the middle can spare the room."""
        frame = 4 * GAP
        wanted = (
            self.players.list.wanted_width + frame,
            self._secrets.panel.list.wanted_width + frame if self._secrets.isVisible() else 0,
        )
        before, self._side_widths = self._side_widths, wanted
        left, _, right = sizes = self.splitters["columns"].sizes()
        if left and wanted != before:
            widest = round(sum(sizes) * _WIDEST_SIDE)
            left, right = (
                max(now, min(want, widest)) for now, want in zip((left, right), wanted, strict=True)
            )
            self.splitters["columns"].setSizes([left, sum(sizes) - left - right, right])

    def _show_player_menu(self, seat: int, at: QPoint) -> None:
        pop_up(self, at, self.menu_for(seat), partial(self._console.run, then_copy=True))

    def _list_editor(self) -> "ListEditor":
        from hostconsole.ui.list_editor import ListEditor

        return ListEditor(self._console)

    def _odds_panel(self) -> "OddsPanel":
        from hostconsole.ui.odds_panel import OddsPanel

        return OddsPanel(self._console)

    def _practice_panel(self) -> "PracticePanel":
        from hostconsole.ui.practice_panel import PracticePanel

        return PracticePanel(self._console)

    def _setup_panel(self) -> "SetupPanel":
        from hostconsole.ui.setup_panel import SetupPanel

        panel = SetupPanel(self._console)
        panel.entered.connect(self._leave_setup)
        return panel

    def _leave_setup(self, and_enter: bool) -> None:
        self.next_step.take_focus()
        if and_enter:
            self.next_step.enter()


def _splitter(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for part in parts:
        splitter.addWidget(part)
    return splitter
