from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt

from hostconsole.controller.console import Console
from hostconsole.controller.prompts import errands
from hostconsole.controller.view import Action, Stage, View
from hostconsole.ui.button_flow import ButtonFlow
from hostconsole.ui.panel import Panel
from hostconsole.ui.parts import label, pop_up
from hostconsole.ui.row_list import Row, RowList

Errand = Callable[[Console, int | None], None]


class PlayerList(Panel):
    """Who has signed up, is in, is out and has answered. Nothing here is secret."""

    def __init__(self, console: Console) -> None:
        super().__init__("Players")
        self._console = console
        self._count = label(role="soft", wrap=False)
        self._list = RowList(
            "Players", ("accent_ink", "ink", "soft"), 1, "Nobody yet. Add players under Next step."
        )
        self._buttons = ButtonFlow(lambda action: console.run(action.command), "small")
        self._actions: list[Action] = []
        self.corner.addWidget(self._count)
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self._buttons)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._list.customContextMenuRequested.connect(self._show_menu)
        self._list.delete_pressed.connect(
            lambda: console.run(partial(self.for_selected, errands.remove_player))
        )

    def show_view(self, view: View) -> None:
        self._count.setText(view.head_count)
        self._list.show_rows([Row((each.mark, each.name, each.note), each.is_out) for each in view.players])
        offered: dict[str, Errand] = {}
        if view.players and view.stage is not Stage.OVER:
            substitute = {"Substitute": errands.substitute_player} if view.stage is Stage.PLAYING else {}
            offered = {"Rename": errands.rename_player, **substitute, "Remove": errands.remove_player}
        self._actions = [Action(text, partial(self.for_selected, errand)) for text, errand in offered.items()]
        self._buttons.show_actions(self._actions)

    def for_selected(self, errand: Errand) -> None:
        """With nobody selected, the errand asks who. A selection is used up, so it cannot surprise later."""
        selected = self._list.selected if self._list.isVisible() else None
        self._list.clearSelection()
        errand(self._console, selected)

    def _show_menu(self, at: QPoint) -> None:
        pop_up(self, self._list.mapToGlobal(at), [self._actions], self._console.run)
