from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from hostconsole.controller.console import Console, Refusal
from hostconsole.controller.history import FORMATS, Record, Scope, file_stem, write_file
from hostconsole.ui.dialogs.dialog import Dialog
from hostconsole.ui.dialogs.files import ask_to_save
from hostconsole.ui.parts import button, confirm, label, row


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, console: Console, record: Record) -> None:
        super().__init__(parent, console, "Export")
        self._record = record
        rounds = max(1, record.summary.rounds)
        self._format = QComboBox()
        self._format.addItems([each.name for each in FORMATS])
        self._first, self._last = QSpinBox(minimum=1, maximum=rounds), QSpinBox(minimum=1, maximum=rounds)
        self._last.setValue(rounds)
        self._full = QCheckBox("Full: with roles, choices and who attacked whom")
        for control, name in (
            (self._format, "Format"),
            (self._first, "First round"),
            (self._last, "Last round"),
        ):
            control.setAccessibleName(name)
        form = QFormLayout()
        form.addRow("Format", self._format)
        form.addRow("Rounds", row(self._first, label("to", wrap=False), self._last, None))
        form.addRow("", self._full)
        self.body.addLayout(form)
        self.body.addWidget(label("Unless it is full, an export holds only what the room is told.", "soft"))
        self.body.addWidget(self.problem)
        copy, save = (
            button("Copy", lambda: self._export(self._copy)),
            button("Save…", lambda: self._export(self._save), "primary"),
        )
        self.body.addLayout(row(button("Cancel", self.close), None, copy, save))

    @property
    def _spoils_the_game(self) -> bool:
        return self._full.isChecked() and not self._record.summary.is_over

    def _export(self, how: Callable[[], None]) -> None:
        if self._spoils_the_game:
            confirm(
                self, "This game is not over, and a full export gives its secrets away.", "Export them", how
            )
        else:
            how()

    def _text(self) -> str:
        if self._first.value() > self._last.value():
            raise Refusal("The first round comes after the last.")
        scope = Scope(self._first.value(), self._last.value(), self._full.isChecked())
        return FORMATS[self._format.currentIndex()].write(self._record, scope)

    def _copy(self) -> None:
        if self.attempt(lambda: self.console.clipboard(self._text(), self._spoils_the_game)):
            self.close()

    def _save(self) -> None:
        name, suffix, _ = FORMATS[self._format.currentIndex()]
        stem = file_stem(self._record) + "-full" * self._full.isChecked()
        path = ask_to_save(self, "Export", name, stem, suffix)
        if path and self.attempt(lambda: write_file(path, self._text().encode())):
            self.close()
