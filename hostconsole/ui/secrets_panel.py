from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QFormLayout, QMenu, QWidget

from hostconsole.controller import secrets
from hostconsole.controller.console import Console
from hostconsole.controller.view import DealView, SecretRow, View
from hostconsole.ui.panel import Panel
from hostconsole.ui.parts import button, discard, label, pop_up
from hostconsole.ui.row_list import Row, RowList

_HIDDEN = "Hidden. The window is safe to stream or to screenshot."
_EMPTY = "Roles and choices appear here."


class SecretsPanel(Panel):
    """Roles and this round's choices. When hidden they are gone from the widgets, not just covered."""

    def __init__(self, console: Console) -> None:
        super().__init__("Secrets · for your eyes only")
        self.setProperty("secret", True)
        self._console = console
        self._rows: tuple[SecretRow, ...] = ()
        self._deal: DealView | None = None
        self._form: QWidget | None = None
        self._list = RowList("Roles and choices", ("ink", "secret", "ink"), 0)
        self._hint = label("Click a player to set a choice or write them a PM.", "soft")
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self._hint)
        self._list.clicked.connect(self._show_menu)
        self._list.activated.connect(self._show_menu)

    def show_view(self, view: View) -> None:
        self._rows = view.secrets.rows if view.secrets else ()
        self._list.empty = _HIDDEN if view.secrets is None else "" if view.secrets.deal else _EMPTY
        self._list.show_rows(
            [Row((each.name, each.role, f"{each.choice}  ▾"), each.is_out) for each in self._rows]
        )
        self._hint.setVisible(bool(self._rows))
        if not self._rows:
            self._list.viewport().update()
            for menu in self.findChildren(QMenu):
                discard(menu)
        self._show_deal(view.secrets.deal if view.secrets else None)

    def _show_menu(self, index: QModelIndex) -> None:
        console, seat = self._console, self._rows[index.row()].seat
        if not any(menu.isVisible() for menu in self.findChildren(QMenu)):
            at = self._list.viewport().mapToGlobal(
                self._list.visualRect(index.siblingAtColumn(2)).bottomLeft()
            )
            pop_up(
                self, at, [secrets.choices_for(console, seat), secrets.replies_to(console, seat)], console.run
            )

    def _show_deal(self, deal: DealView | None) -> None:
        if deal == self._deal:
            return
        self._deal = deal
        if self._form:
            discard(self._form)
        self._form = self._deal_form(deal) if deal else None
        if self._form:
            self.body.insertWidget(1, self._form)

    def _deal_form(self, deal: DealView) -> QWidget:
        def use() -> None:
            seats = [deal.players[box.currentIndex()][0] for box in boxes if box.currentIndex() >= 0]
            self._console.run(lambda: secrets.deal_by_hand(self._console, seats))

        form = QWidget()
        layout = QFormLayout(form)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addRow(label("Deal under Next step, or enter roles that you drew yourself.", "soft"))
        boxes = [QComboBox(placeholderText="Who?") for _ in deal.roles]
        for role, box in zip(deal.roles, boxes, strict=True):
            box.addItems([name for _, name in deal.players])
            box.setAccessibleName(role)
            layout.addRow(role, box)
        layout.addRow("", button("Use these roles", use))
        return form
