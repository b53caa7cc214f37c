from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QTabWidget, QWidget

from hostconsole.controller import preferences
from hostconsole.controller.console import Console
from hostconsole.ui.dialogs.dialog import Dialog
from hostconsole.ui.dialogs.wording_editor import WordingEditor
from hostconsole.ui.parts import button, column, label, row

_ROLLERS = {"bot": "The room's bot: .roll and .pick", "server": "The server: !roll and !pick (needs voice)"}


class SettingsDialog(Dialog):
    """Each change counts at once."""

    def __init__(self, parent: QWidget, console: Console) -> None:
        super().__init__(parent, console, "Settings")
        tabs = QTabWidget()
        tabs.setAccessibleName("Settings")
        tabs.addTab(self._hosting(), "Hosting")
        tabs.addTab(WordingEditor(console), "Wording")
        self.body.addWidget(tabs)
        self.body.addWidget(self.problem)
        self.body.addLayout(row(None, button("Close", self.close)))
        self.resize(760, 580)

    def _hosting(self) -> QWidget:
        settings = self.console.settings
        host = QLineEdit(settings.host)
        host.textEdited.connect(lambda name: self.attempt(lambda: preferences.set_host(self.console, name)))
        roller = QComboBox()
        roller.addItems(list(_ROLLERS.values()))
        roller.setCurrentText(_ROLLERS[settings.roller])
        roller.currentIndexChanged.connect(lambda index: self._set(roller=list(_ROLLERS)[index]))
        # The bot's timer takes no other lengths.
        timer = QSpinBox(
            minimum=10, maximum=300, singleStep=15, suffix=" seconds", value=settings.timer_seconds
        )
        timer.valueChanged.connect(lambda seconds: self._set(timer_seconds=seconds))
        copying = QCheckBox("Enter also copies the next room message")
        copying.setChecked(settings.copy_on_enter)
        copying.toggled.connect(lambda on: self._set(copy_on_enter=on))

        page = QWidget()
        form = QFormLayout(verticalSpacing=12)
        for name, control in (("Your name", host), ("Who rolls", roller), ("Timer", timer)):
            control.setAccessibleName(name)
            form.addRow(name, control)
        form.addRow("", copying)
        # Wrapped labels stay out of the form, which would give them far too much height.
        on_request = label(
            "PMs, revealed secrets and the closing lines are copied only when you ask.", "soft"
        )
        folder = label(f"Games and settings are kept in {self.console.store.folder}", "soft")
        page.setLayout(column(form, on_request, None, folder))
        page.setContentsMargins(16, 16, 16, 16)
        return page

    def _set(self, **change: object) -> None:
        self.attempt(lambda: self.console.configure(**change))
