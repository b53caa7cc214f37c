"""Writes a chat line into a text view as the room will read it: bold where marked, and never as HTML."""

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor

from hostconsole.controller.views.text import spans
from hostconsole.ui.look import colour

_LONGEST_WHOLE, _START_SHOWN, _END_SHOWN = 500, 160, 60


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


def abridged(line: str) -> str:
    """A PL of a hundred players would otherwise push all else out of sight."""
    if len(line) <= _LONGEST_WHOLE:
        return line
    start, end = line[:_START_SHOWN].rsplit(" ", 1)[0], line[-_END_SHOWN:].split(" ", 1)[-1]
    return f"{start} [… {len(line) - len(start) - len(end)} more characters …] {end}"
