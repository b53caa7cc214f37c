"""Measures and draws a list's rows. Qt's delegates take several times as long, under a style sheet."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText

from hostconsole.ui.look import colour, draw_bar
from hostconsole.ui.parts import measurer, scaled

_INDENT, _PADDING, _LEADING = 3, 10, 4
_BAR, _BAR_GAP = 38, 4


class Row(Struct, frozen=True, gc=False):
    cells: tuple[str, ...]
    faded: bool = False
    shares: tuple[float | None, ...] = ()
    """How full each cell's bar is."""
    is_marked: bool = False
    is_heading: bool = False
    """Of a group. Its one cell spans the row."""


class Column(NamedTuple):
    left: int
    width: int
    ink: str


class RowPainter:
    def __init__(self, font: QFont, longest: int) -> None:
        """A column makes room for the first so many characters of its texts."""
        self.height = QFontMetrics(font).height() + _LEADING
        self._fonts = [scaled(QFont(font), 1, bold=bold) for bold in (False, True)]
        self._measures = [measurer(each, longest) for each in self._fonts]
        self._laid_out = lru_cache(maxsize=256)(self._lay_out)

    def widths(self, rows: Sequence[Row], headings: Sequence[str]) -> list[int]:
        """What each column needs. An empty one needs nothing."""
        rows = [row for row in rows if not row.is_heading]
        measure = self._measures[any(row.is_marked for row in rows)]
        cells = zip(headings, *(row.cells for row in rows), strict=True)
        shares = zip(*(row.shares for row in rows), strict=True)
        widths = []
        for texts, bars in zip_longest(cells, shares, fillvalue=()):
            widest = max(map(measure, set(texts)))
            widths.append(widest and widest + _PADDING + (_BAR + _BAR_GAP) * bool(set(bars) - {None}))
        return widths

    def draw(self, painter: QPainter, row: Row, frame: QRect, columns: Sequence[Column]) -> None:
        is_bold, top = row.is_heading or row.is_marked, frame.top()
        if row.is_heading:
            columns = [Column(columns[0].left, frame.width() - columns[0].left, "accent_ink")]
        painter.setFont(self._fonts[is_bold])
        for text, (left, width, ink) in zip(row.cells, columns, strict=True):
            if text:
                painter.setPen(colour("soft" if row.faded else ink))
                painter.drawStaticText(
                    left + _INDENT, top + _LEADING // 2, self._laid_out(text, is_bold, width)
                )
        for share, (left, width, _) in zip(row.shares, columns, strict=False):
            if share is not None:
                draw_bar(
                    painter, QRectF(left + width - _BAR - _BAR_GAP, top + self.height / 2 - 3, _BAR, 6), share
                )

    def _lay_out(self, text: str, is_bold: bool, width: int) -> QStaticText:
        metrics = QFontMetrics(self._fonts[is_bold])
        laid_out = QStaticText(metrics.elidedText(text, Qt.TextElideMode.ElideRight, width - 2 * _INDENT))
        laid_out.setTextFormat(Qt.TextFormat.PlainText)
        return laid_out
