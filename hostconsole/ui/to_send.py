from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence, QTextBlockFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextEdit

from hostconsole.controller.console import Console
from hostconsole.controller.view import View, WaitingRow
from hostconsole.ui.chat_text import ink, write_line
from hostconsole.ui.clipboard import Clipboard, Fate
from hostconsole.ui.panel import Panel
from hostconsole.ui.parts import button, row

_TAG_INKS = {"ROOM": "accent_ink", "PM": "secret", "REVEAL": "problem"}


class ToSend(Panel):
    """The messages that wait to go out. The next one is marked, and so is the one to be pasted."""

    def __init__(self, console: Console, clipboard: Clipboard) -> None:
        super().__init__("To send")
        self._rows: tuple[WaitingRow, ...] = ()
        self._clipboard = clipboard
        clipboard.changed.connect(self._draw)
        self._key = (
            QKeySequence("Ctrl+Return")
            .toString(QKeySequence.SequenceFormat.NativeText)
            .replace("Return", "Enter")
        )
        self._text = QTextEdit(readOnly=True, undoRedoEnabled=False)
        self._text.setAccessibleName("Waiting messages")
        self._text.setPlaceholderText("What you have to say appears here, ready to paste.")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self._text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._text.setMinimumHeight(60)
        self._text.document().setDocumentMargin(0)
        self._deliver = button("", lambda: console.run(console.outbox.deliver, keep_notes=True), "primary")
        self._again = button(
            "Copy again",
            lambda: console.run(console.outbox.copy_again, keep_notes=True),
            name="Copy the last message again",
        )
        self._skip = button(
            "Skip", lambda: console.run(console.outbox.skip, keep_notes=True), name="Skip the next line"
        )
        self.body.addWidget(self._text, 1)
        self.body.addLayout(row(self._again, self._skip, None, self._deliver))

    def show_view(self, view: View) -> None:
        outbox = view.outbox
        self._deliver.setText(f"{outbox.verb}   {self._key}")
        self._deliver.setEnabled(outbox.can_deliver)
        self._skip.setEnabled(outbox.can_deliver)
        self._again.setEnabled(outbox.can_repeat)
        if outbox.rows != self._rows:
            self._rows = outbox.rows
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._rows:
            self._draw()
        super().changeEvent(event)

    def _draw(self) -> None:
        self._text.clear()
        cursor = QTextCursor(self._text.document())
        cursor.beginEditBlock()
        indent = self.fontMetrics().horizontalAdvance("✓ REPLACED") + 20
        for place, waiting in enumerate(self._rows):
            block = QTextBlockFormat()
            block.setLeftMargin(indent)
            block.setTextIndent(-indent)
            block.setTabPositions([QTextOption.Tab(indent, QTextOption.TabType.LeftTab)])
            block.setBottomMargin(5)
            if place and self._rows[place - 1].is_copied and not waiting.is_copied:
                block.setTopMargin(14)
            (cursor.insertBlock if place else cursor.setBlockFormat)(block)
            sign, tag = "▸" if waiting.is_next else " ", waiting.tag
            if waiting.is_copied and tag:
                sign, tag = (
                    ("✓", tag) if self._clipboard.fate is Fate.THERE else (" ", self._clipboard.fate.name)
                )
            cursor.insertText(f"{sign} {tag}\t", ink(_TAG_INKS.get(tag, "soft"), bold=sign != " "))
            write_line(
                cursor, waiting.text, ink("ink" if waiting.is_next else "soft", italic=waiting.is_copied)
            )
        cursor.endEditBlock()
        self._text.moveCursor(QTextCursor.MoveOperation.Start)
