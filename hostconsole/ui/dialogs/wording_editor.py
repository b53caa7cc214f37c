import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from hostconsole.controller import preferences
from hostconsole.controller.console import Console, Refusal
from hostconsole.ui.parts import button, column, label, row, set_role

_KEY = Qt.ItemDataRole.UserRole


class WordingEditor(QWidget):
    """The announcements on the left. On the right, one's template and how it would read."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console
        self._announcements = preferences.announcements()
        self._tree = QTreeWidget()
        self._tree.setHeaderHidden(True)
        self._tree.setAccessibleName("Announcements")
        self._template = QPlainTextEdit(tabChangesFocus=True)
        self._template.setAccessibleName("Template")
        self._fields, self._preview = label(role="soft"), label()
        self._preview.setTextFormat(Qt.TextFormat.RichText)
        self._save = button("Use this wording", self._keep, "primary")
        self._save.setEnabled(False)
        self._default = button("Back to the default", self._restore)

        editor = column(
            self._template, self._fields, label("PREVIEW", "title", scale=0.85, bold=True), self._preview
        )
        editor.addStretch(1)
        editor.addLayout(row(self._default, None, self._save))
        page = row(self._tree, editor)
        page.setStretch(0, 2)
        page.setStretch(1, 3)
        page.setContentsMargins(12, 12, 12, 12)
        self.setLayout(page)

        groups: dict[str, QTreeWidgetItem] = {}
        for key, announcement in self._announcements.items():
            if announcement.group not in groups:
                groups[announcement.group] = QTreeWidgetItem(self._tree, [announcement.group])
                groups[announcement.group].setFlags(Qt.ItemFlag.ItemIsEnabled)
            item = QTreeWidgetItem(groups[announcement.group])
            item.setData(0, _KEY, key)
            self._name(item)
        self._tree.expandAll()
        self._key = next(iter(self._announcements))
        self._tree.currentItemChanged.connect(self._open)
        self._template.textChanged.connect(self._check)
        self._tree.setCurrentIndex(self._tree.model().index(0, 0, self._tree.model().index(0, 0)))

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_if_sound()

    def _keep_if_sound(self) -> None:
        """Moving on does not lose an edit."""
        if self._save.isEnabled():
            self._keep()

    def _name(self, item: QTreeWidgetItem) -> None:
        key = item.data(0, _KEY)
        title = re.sub(r"\bpl$", "PL", key.replace("_", " ").capitalize())
        item.setText(0, f"{title} (yours)" if key in self._console.settings.wording else title)

    def _open(self, item: QTreeWidgetItem) -> None:
        if key := item.data(0, _KEY):
            self._keep_if_sound()
            self._key, self._item = key, item
            fields = ", ".join(f"{{{field}}}" for field in self._announcements[key].event.__struct_fields__)
            self._fields.setText(
                f"It can use {fields}. **Stars** make bold." if fields else "It has no fields."
            )
            self._template.setPlainText(self._in_use)

    @property
    def _in_use(self) -> str:
        return self._console.settings.wording.get(self._key, self._announcements[self._key].default)

    def _check(self) -> None:
        template = self._template.toPlainText()
        try:
            pieces = preferences.preview_wording(self._key, template)
            self._preview.setText(
                "".join(f"<b>{escape(text)}</b>" if bold else escape(text) for text, bold in pieces)
            )
            sound = True
        except Refusal as refusal:
            self._preview.setText(f"⚠ {escape(str(refusal))}")
            sound = False
        set_role(self._preview, "" if sound else "problem")
        self._save.setEnabled(sound and template != self._in_use)
        self._default.setEnabled(template != self._announcements[self._key].default)

    def _keep(self) -> None:
        template = self._template.toPlainText()
        self._console.run(lambda: preferences.reword(self._console, self._key, template), keep_notes=True)
        self._name(self._item)
        self._template.setPlainText(self._in_use)

    def _restore(self) -> None:
        self._template.setPlainText(self._announcements[self._key].default)
        self._keep()
