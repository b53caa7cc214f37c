from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QSplitter, QTabWidget, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.history import History, Listing
from hostconsole.ui.dialogs.dialog import Dialog
from hostconsole.ui.dialogs.export import ExportDialog
from hostconsole.ui.dialogs.table import Table
from hostconsole.ui.log_text import LogText
from hostconsole.ui.parts import button, column, confirm, row


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, console: Console) -> None:
        super().__init__(parent, console, "History")
        self._history = History(console)
        self._search = QLineEdit(placeholderText="Search by player")
        self._search.setAccessibleName("Search by player")
        self._games = Table("Games", {"Date": 17, "Theme": 28, "Result": 32, "Players": 20}, History.describe)
        self._log = LogText(
            "No game to show. Every game but practice is kept here.", console.outbox.copy_told
        )
        self._players = Table("Players", {"Player": 28, "Games": 10, "Wins": 10, "Seconds": 10}, tuple)
        self._buttons = [
            button("Open", partial(self._leave_for, self._history.resume)),
            button("Same players again", partial(self._leave_for, self._history.play_again)),
            button("Export…", self._export),
            button("Delete", self._ask_to_delete),
        ]

        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        halves.addWidget(self._games)
        halves.addWidget(self._log)
        games = QWidget()
        games.setLayout(column(self._search, halves, row(*self._buttons[:-1], None, self._buttons[-1])))
        games.setContentsMargins(10, 10, 10, 10)
        tabs = QTabWidget()
        tabs.setAccessibleName("History")
        tabs.addTab(games, "Games")
        tabs.addTab(self._players, "Players")
        self.body.addWidget(tabs)
        self.body.addWidget(self.problem)
        self.resize(1000, 620)

        tabs.currentChanged.connect(
            lambda: self.attempt(lambda: self._players.show_items(self._history.players()))
        )
        self._search.textChanged.connect(self._list_games)
        self._games.selectionModel().currentRowChanged.connect(self._show_game)
        self._list_games()
        self._search.setFocus()

    def _list_games(self) -> None:
        if self.attempt(lambda: self._games.show_items(self._history.games(self._search.text()))):
            self._games.selectRow(0)
            self._show_game()

    def _show_game(self) -> None:
        game: Listing | None = self._games.chosen
        for each in self._buttons:
            each.setEnabled(game is not None)
        self._log.show_rows(())
        if game:
            self.attempt(lambda: self._log.show_rows(self._history.log(game.id)))
            self._log.moveCursor(QTextCursor.MoveOperation.Start)

    def _leave_for(self, command: Callable[[str], None]) -> None:
        if self.attempt(partial(command, self._games.chosen.id)):
            self.close()

    def _export(self) -> None:
        self.attempt(
            lambda: ExportDialog(self, self.console, self._history.record(self._games.chosen.id)).present()
        )

    def _ask_to_delete(self) -> None:
        game = self._games.chosen

        def delete() -> None:
            if self.attempt(partial(self._history.delete, game.id)):
                self._list_games()

        confirm(
            self,
            f"Delete the game of {History.describe(game).date}? This cannot be undone.",
            "Delete",
            delete,
        )
