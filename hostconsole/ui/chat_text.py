"""Writes a chat line into a text view as the room will read it: bold where marked, and never as HTML."""

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor

from hostconsole.controller.views.text import spans
from hostconsole.ui.look import colour


def ink(name: str, *, bold: bool = False, italic: bool = False, struck: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(colour(name))
    style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    style.setFontItalic(italic)
    style.setFontStrikeOut(struck)
    return style


def write_line(cursor: QTextCursor, line: str, style: QTextCharFormat) -> None:
    for text, bold in spans(line):
        piece = QTextCharFormat(style)
        if bold:
            piece.setFontWeight(QFont.Weight.Bold)
        cursor.insertText(text, piece)
