from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.view import Stage, View
from hostconsole.ui.clipboard import Clipboard
from hostconsole.ui.header import Header
from hostconsole.ui.heartbeat import Heartbeat
from hostconsole.ui.layout import Layout
from hostconsole.ui.menus import Menus
from hostconsole.ui.next_step import NextStep
from hostconsole.ui.note_list import NoteList
from hostconsole.ui.odds_panel import OddsPanel
from hostconsole.ui.parts import GAP, column, confirm
from hostconsole.ui.player_list import PlayerList
from hostconsole.ui.round_log import RoundLog
from hostconsole.ui.secrets_panel import SecretsPanel
from hostconsole.ui.setup_panel import SetupPanel
from hostconsole.ui.spot_editor import SpotEditor
from hostconsole.ui.to_send import ToSend

FULL_SIZE, COMPACT_SIZE = QSize(1240, 700), QSize(380, 620)


class MainWindow(QMainWindow):
    def __init__(self, console: Console) -> None:
        super().__init__()
        self.console = console
        self.clipboard = Clipboard(self)
        self.heartbeat = Heartbeat(console, self)
        self._layout = Layout.loads(console.layout)
        self._asked = ""
        self._may_lose_the_game = False
        self.setWindowTitle("Host Console")
        self.menus = Menus(self, console)
        self._build()
        self._apply_layout()
        console.clipboard, console.show = self.clipboard.put, self.show_view
        self.show_view(console.view)

    def _build(self) -> None:
        console, menus = self.console, self.menus
        self._header = Header(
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
        self._banners = NoteList(console.take_offer, wide=True)
        self._players, self.spots = PlayerList(console), SpotEditor(console)
        self.next_step, self._setup = NextStep(console), SetupPanel(console)
        self._to_send = ToSend(menus.deliver, menus.again, menus.skip)
        self._secrets, self._odds = SecretsPanel(console), OddsPanel(console)
        self._log = RoundLog(console, menus.copy_round, menus.export)
        self.next_step.offers_changed.connect(lambda: menus.show_offers(self.next_step.offers))
        menus.show_offers(())

        # The middle comes first in the tab order, as it is where the host works.
        middle = _splitter(Qt.Orientation.Vertical, self.next_step, self._setup, self._to_send)
        self._right = _splitter(Qt.Orientation.Vertical, self._odds, self._secrets, self._log)
        self._left = _splitter(Qt.Orientation.Vertical, self._players, self.spots)
        columns = self._columns = _splitter(Qt.Orientation.Horizontal, self._left, middle, self._right)
        columns.setStretchFactor(1, 1)
        self._default_sizes = {
            columns: [270, 600, 340],
            self._left: [3800, 2700],
            middle: [3200, 3300, 3000],
            self._right: [6000, 3400, 3100],
        }
        self._page = column(self._header, self._banners)
        self._page.addWidget(columns, 1)
        self._page.setContentsMargins(GAP + 2, GAP, GAP + 2, GAP + 2)
        centre = QWidget()
        centre.setLayout(self._page)
        self.setCentralWidget(centre)

    def show_view(self, view: View) -> None:
        setting_up = view.stage is Stage.SETUP
        self.menus.show_view(view)
        self._header.show_view(view)
        self._banners.show_notes(view.banners)
        for panel, wanted in (
            (self._players, True),
            (self.spots, view.spots is not None),
            (self.next_step, True),
            (self._setup, setting_up),
            (self._to_send, not setting_up or bool(view.outbox.rows)),
            (self._odds, setting_up),
            (self._secrets, not setting_up),
            (self._log, not setting_up),
        ):
            panel.show_view(view)
            panel.setHidden(not wanted)
        asked, self._asked = self._asked, view.step.title
        focus = self.focusWidget()
        if focus is None or (asked != self._asked and not (setting_up and self._setup.isAncestorOf(focus))):
            self.next_step.take_focus()

    def paste(self) -> None:
        self.next_step.take_focus()
        self.next_step.entry.paste()

    def set_compact(self, compact: bool) -> None:
        self._note_layout()
        self._layout.compact = compact
        self._apply_layout()

    def set_on_top(self, on_top: bool) -> None:
        self._layout.on_top = on_top
        # QWidget.setWindowFlag would hide the window; winId() makes sure that it has a handle.
        self.winId()
        self.windowHandle().setFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)
        self.menus.on_top.setChecked(on_top)

    def reset_layout(self) -> None:
        self._layout = Layout()
        self.set_on_top(False)
        self.showNormal()
        self._apply_layout()

    def closeEvent(self, event: QCloseEvent) -> None:
        console = self.console
        self._note_layout()
        console.keep_layout(self._layout.dumps())
        console.store.flush()
        if console.store.warning and console.view.stage is Stage.PLAYING and not self._may_lose_the_game:
            event.ignore()
            confirm(
                self,
                "This game is not saved, and would be lost. Game ▸ Save as a file keeps it.",
                "Quit",
                self._quit,
            )
            return
        self.heartbeat.stop()
        self.clipboard.clear_private()
        console.close()

    def _quit(self) -> None:
        self._may_lose_the_game = True
        self.close()

    def _note_layout(self) -> None:
        geometry = bytes(self.saveGeometry().data())
        if self._layout.compact:
            self._layout.compact_geometry = geometry
        else:
            self._layout.full_geometry = geometry
            self._layout.splitters = tuple(
                bytes(splitter.saveState().data()) for splitter in self._default_sizes
            )

    def _apply_layout(self) -> None:
        layout = self._layout
        self.menus.compact.setChecked(layout.compact)
        self._header.set_compact(layout.compact)
        for side in (self._left, self._right):
            side.setHidden(layout.compact)
        self._columns.refresh()
        # The new minimum size must be known before the window can shrink to it.
        for each in (self._header.layout(), self._page, self.layout()):
            if each:
                each.activate()
        if not self.restoreGeometry(layout.compact_geometry if layout.compact else layout.full_geometry):
            self.setWindowState(Qt.WindowState.WindowNoState)
            room = self.screen().availableGeometry().size() - QSize(16, 48)
            self.resize((COMPACT_SIZE if layout.compact else FULL_SIZE).boundedTo(room))
        for splitter, sizes in self._default_sizes.items():
            splitter.setSizes(sizes)
        for splitter, state in zip(self._default_sizes, layout.splitters, strict=False):
            splitter.restoreState(state)
        if layout.on_top:
            self.set_on_top(True)
        self._header.show_view(self.console.view)


def _splitter(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for part in parts:
        splitter.addWidget(part)
    return splitter
