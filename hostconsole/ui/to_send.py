from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextBlockFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextEdit

from hostconsole.controller.view import View, WaitingRow
from hostconsole.ui.chat_text import ink, write_line
from hostconsole.ui.panel import Panel
from hostconsole.ui.parts import button, label, row

_TAG_INKS = {"ROOM": "accent_ink", "PM": "secret", "REVEAL": "problem"}
_LONGEST_STATUS = 150


class ToSend(Panel):
    """The messages that wait to go out. The next one is marked."""

    def __init__(self, deliver: QAction, again: QAction, skip: QAction) -> None:
        super().__init__("To send")
        self._rows: tuple[WaitingRow, ...] = ()
        self._key = (
            deliver.shortcut().toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")
        )
        self._text = QTextEdit(readOnly=True, undoRedoEnabled=False)
        self._text.setAccessibleName("Waiting messages")
        self._text.setPlaceholderText(
            "Nothing is waiting. What you have to say appears here, ready to paste."
        )
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self._text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._text.setMinimumHeight(60)
        self._text.document().setDocumentMargin(0)
        self._status = label(role="soft")
        self._deliver = button("", deliver.trigger, "primary")
        self._again = button("Again", again.trigger, name="Copy the last message again")
        self._skip = button("Skip", skip.trigger, name="Skip the next line")
        self.body.addWidget(self._text, 1)
        self.body.addWidget(self._status)
        self.body.addLayout(row(self._again, self._skip, None, self._deliver))

    def show_view(self, view: View) -> None:
        outbox = view.outbox
        status = outbox.status
        self._status.setText(status if len(status) <= _LONGEST_STATUS else f"{status[:_LONGEST_STATUS]}…")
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
        indent = self.fontMetrics().horizontalAdvance("▸ REVEAL") + 20
        for place, waiting in enumerate(self._rows):
            block = QTextBlockFormat()
            block.setLeftMargin(indent)
            block.setTextIndent(-indent)
            block.setTabPositions([QTextOption.Tab(indent, QTextOption.TabType.LeftTab)])
            block.setBottomMargin(5)
            (cursor.insertBlock if place else cursor.setBlockFormat)(block)
            tag = ink(_TAG_INKS.get(waiting.tag, "soft"), bold=waiting.is_next)
            cursor.insertText(f"{'▸' if waiting.is_next else ' '} {waiting.tag}\t", tag)
            write_line(cursor, waiting.text, ink("ink" if waiting.is_next else "soft"))
        cursor.endEditBlock()
