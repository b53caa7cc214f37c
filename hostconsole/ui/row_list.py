"""A list of plain rows in columns, on Qt's item model."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from hostconsole.ui.look import colour, draw_bar
from hostconsole.ui.parts import measurer, scaled

_Role = Qt.ItemDataRole
_SHARE = _Role.UserRole
_PADDING, _LEADING, _BAR = 10, 4, 38


class Row(NamedTuple):
    cells: tuple[str, ...]
    faded: bool = False
    shares: tuple[float | None, ...] = ()
    """How full each cell's bar is."""
    is_marked: bool = False
    is_heading: bool = False
    """Of a group. Its one cell spans the row."""


class _Bars(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if (share := index.data(_SHARE)) is not None:
            cell = QRectF(option.rect)
            draw_bar(painter, QRectF(cell.right() - _BAR - 4, cell.center().y() - 3, _BAR, 6), share)


class RowList(QTreeView):
    """Only the cells that have changed are set again. If the columns do not fit, it scrolls."""

    delete_pressed = Signal()
    menu_wanted = Signal(int, int, QPoint)
    """The row, the column, and where on the screen."""

    def __init__(
        self, name: str, inks: Sequence[str], stretch: int, empty: str = "", *, longest: int = 40
    ) -> None:
        """`inks` names each column's colour. `empty` is shown while there are no rows.

        Only text over `longest` characters may be cut, which no name is.
        """
        super().__init__()
        self.empty = empty
        self._inks, self._stretch = tuple(inks), stretch
        self._headings: tuple[str, ...] = ()
        self._rows: Sequence[Row] = ()
        self._widths = [0] * len(inks)
        self._model = QStandardItemModel(0, len(inks), self)
        self._bars = _Bars(self)
        self._fonts = [scaled(self.font(), 1, bold=bold) for bold in (False, True)]
        self._measures = [measurer(font, longest) for font in self._fonts]
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(44)
        header = self.header()
        header.setStretchLastSection(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(0)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @property
    def selected(self) -> int | None:
        chosen = self.selectedIndexes()
        return chosen[0].row() if chosen else None

    @property
    def wanted_width(self) -> int:
        return sum(self._widths) + self.verticalScrollBar().sizeHint().width()

    def text_width(self, column: int) -> int:
        return self._widths[column]

    def select(self, place: int) -> None:
        self.setCurrentIndex(self._model.index(max(0, min(place, len(self._rows) - 1)), 0))

    def set_columns(self, inks: Sequence[str], headings: Sequence[str] = ()) -> None:
        if (tuple(inks), tuple(headings)) != (self._inks, self._headings):
            self._inks, self._headings, self._rows = tuple(inks), tuple(headings), ()
            self._widths = [0] * len(inks)
            self._model.setRowCount(0)
            self._model.setColumnCount(len(inks))
            self._model.setHorizontalHeaderLabels([*headings] or [""] * len(inks))
            self.setHeaderHidden(not any(headings))

    def show_rows(self, rows: Sequence[Row]) -> None:
        before, self._rows = self._rows, rows
        if before == rows:
            return
        self._model.setRowCount(min(len(before), len(rows)))
        for _ in rows[len(before) :]:
            self._add_row()
        for place, new in enumerate(rows):
            if new != (old := before[place] if place < len(before) else None):
                self._fill(place, new, old)
        self._measure(afresh=len(rows) != len(before))
        marked = [place for place, each in enumerate(rows) if each.is_marked]
        if marked and marked != [place for place, each in enumerate(before) if each.is_marked]:
            self.scrollTo(self._model.index(marked[0], 0))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for place, each in enumerate(self._rows):
                self._fill(place, each, None)
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if (index := self.indexAt(event.pos()) if by_mouse else self.currentIndex()).isValid():
            self.menu_wanted.emit(index.row(), index.column(), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        elif event.text().isalnum():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("soft"))
                painter.drawText(self.viewport().rect(), Qt.TextFlag.TextWordWrap, self.empty)

    def _fill(self, place: int, new: Row, old: Row | None) -> None:
        if new.is_heading != (old.is_heading if old else self.isFirstColumnSpanned(place, QModelIndex())):
            self.setFirstColumnSpanned(place, QModelIndex(), new.is_heading)
        for column, ink in enumerate(self._inks):
            item = self._model.item(place, column)
            if old is None or _style(old) != _style(new):
                item.setForeground(colour("accent_ink" if new.is_heading else "soft" if new.faded else ink))
                item.setSelectable(not new.is_heading)
                item.setFont(self._fonts[new.is_heading or new.is_marked])
            if (cell := _cell(new, column)) != (old and _cell(old, column)):
                item.setText(cell[0])
                item.setData(cell[1], _SHARE)

    def _add_row(self) -> None:
        items = [QStandardItem() for _ in self._inks]
        size = QSize(0, self.fontMetrics().height() + _LEADING)
        for item in items:
            item.setSizeHint(size)
        self._model.appendRow(items)

    def _measure(self, *, afresh: bool) -> None:
        """Otherwise columns only widen, so that they keep still from step to step."""
        rows = [row for row in self._rows if not row.is_heading]
        measure = self._measures[any(row.is_marked for row in rows)]
        cells = [*zip(*(row.cells for row in rows), strict=True)] or [()] * len(self._inks)
        shares = [*zip(*(row.shares for row in rows), strict=True)] or [()] * len(self._inks)
        for column in range(len(self._inks)):
            has_bars = bool({*shares[column]} - {None})
            widest = max(map(measure, {*cells[column], *self._headings[column : column + 1]}), default=0)
            width = widest and widest + _PADDING + (_BAR + 4) * has_bars
            self._widths[column] = width if afresh else max(width, self._widths[column])
            if has_bars != (self.itemDelegateForColumn(column) is self._bars):
                self.setItemDelegateForColumn(column, self._bars if has_bars else self.itemDelegate())
        self._fit_columns()

    def _fit_columns(self) -> None:
        spare = max(0, self.viewport().width() - sum(self._widths))
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width + spare * (column == self._stretch))


def _style(row: Row) -> tuple[bool, ...]:
    return row.faded, row.is_marked, row.is_heading


def _cell(row: Row, column: int) -> tuple[str, float | None]:
    return row.cells[column] if column < len(row.cells) else "", row.shares[column] if row.shares else None
