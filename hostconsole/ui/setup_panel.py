from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from hostconsole.controller import preferences
from hostconsole.controller.console import Console
from hostconsole.controller.view import Command, HouseRuleView, Offer, SetupView, View
from hostconsole.ui.panel import Panel, scrolling
from hostconsole.ui.parts import ENTER_KEYS, column, discard, label


class SetupPanel(Panel):
    """The theme, its modifications and its house rules."""

    entered = Signal(bool)
    """Enter was pressed here. True if it is meant for the next step, and not to end the host's name."""

    def __init__(self, console: Console) -> None:
        super().__init__("Game")
        self._console = console
        self._is_drawing = False
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(7)
        self._switches: dict[str, QAbstractButton] = {}
        self._house_rules: dict[str, QComboBox] = {}
        self._rows: dict[str, tuple[QWidget, QWidget]] = {}
        self._host = QLineEdit(placeholderText="For points, and to skip your own chat lines")
        self._host.setAccessibleName("Your name on Showdown")
        self._host.editingFinished.connect(self._name_host)
        self._host_label = label("Your name", wrap=False)
        self.body.addWidget(scrolling(column(self._grid, None)))

    def show_view(self, view: View) -> None:
        if (setup := view.setup) is None:
            return
        self._is_drawing = True
        self._lay_out(setup)
        for offer in (*setup.themes, *setup.mods):
            self._switches[offer.key].setChecked(offer.chosen)
        for rule in setup.house_rules:
            self._house_rules[rule.key].setCurrentIndex([value.chosen for value in rule.values].index(True))
        if not self._host.isModified():
            self._host.setText(self._console.settings.host)
        self._is_drawing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.entered.emit(not self._host.hasFocus())
        else:
            super().keyPressEvent(event)

    def _lay_out(self, setup: SetupView) -> None:
        """Rows that are still wanted stay, so that the one with the focus keeps it."""
        makers: dict[str, Callable[[], tuple[QWidget, QWidget]]] = {
            **{offer.key: partial(self._theme_row, offer) for offer in setup.themes},
            **{offer.key: partial(self._mod_row, offer) for offer in setup.mods},
            **{rule.key: partial(self._house_row, rule) for rule in setup.house_rules},
            "": lambda: (self._host_label, self._host),
        }
        if list(makers) == list(self._rows):
            return
        for key in self._rows.keys() - makers.keys():
            for widget in self._rows[key]:
                discard(widget)
        self._rows = {key: self._rows.get(key) or make() for key, make in makers.items()}
        for place in range(self._grid.rowCount()):
            self._grid.setRowMinimumHeight(place, 0)
        place, before = 0, None
        for left, right in self._rows.values():
            if before and type(left) is not type(before):
                self._grid.setRowMinimumHeight(place, 4)
                place += 1
            for side, widget in enumerate((left, right)):
                self._grid.addWidget(widget, place, side)
            place, before = place + 1, left
        controls = [
            widget for pair in self._rows.values() for widget in pair if not isinstance(widget, QLabel)
        ]
        for control in controls[:-1]:
            # A click leaves the focus in the entry field.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise(controls):
            QWidget.setTabOrder(first, second)

    def _theme_row(self, offer: Offer) -> tuple[QWidget, QWidget]:
        switch = self._switches[offer.key] = QRadioButton(
            f"↳ {offer.title}" if offer.is_variant else offer.title
        )
        switch.toggled.connect(
            lambda on: on and self._run(lambda: self._console.arranging.choose_theme(offer.key))
        )
        return switch, label(offer.about, "soft")

    def _mod_row(self, offer: Offer) -> tuple[QWidget, QWidget]:
        switch = self._switches[offer.key] = QCheckBox(offer.title)
        switch.toggled.connect(
            lambda on: self._run(lambda: self._console.arranging.switch_mod(offer.key, on))
        )
        return switch, label(offer.about, "soft")

    def _house_row(self, rule: HouseRuleView) -> tuple[QWidget, QWidget]:
        box = self._house_rules[rule.key] = QComboBox(minimumContentsLength=10)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setAccessibleName(f"House rule: {rule.title}")
        box.addItems([value.title[0].upper() + value.title[1:] for value in rule.values])
        box.currentIndexChanged.connect(
            lambda index: self._run(
                lambda: self._console.arranging.set_house_rule(rule.key, rule.values[index].key)
            )
        )
        return label(rule.title, wrap=False), box

    def _name_host(self) -> None:
        if self._host.isModified() and self._run(
            lambda: preferences.set_host(self._console, self._host.text())
        ):
            self._host.setText(self._console.settings.host)

    def _run(self, command: Command) -> bool:
        return not self._is_drawing and self._console.run(command)
