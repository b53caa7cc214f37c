from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hostconsole.ui.look import colour


class Row(NamedTuple):
    cells: tuple[str, ...]
    faded: bool = False


class RowList(QTreeWidget):
    """Rows of plain text. Only those that have changed are redrawn."""

    delete_pressed = Signal()

    def __init__(self, name: str, inks: Sequence[str], stretch: int, empty: str = "") -> None:
        """`inks` names each column's colour. `empty` is shown while there are no rows."""
        super().__init__()
        self.empty = empty
        self._inks = inks
        self._rows: Sequence[Row] = ()
        self.setAccessibleName(name)
        self.setColumnCount(len(inks))
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setMinimumHeight(48)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(0)
        header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
        self._fitted = [place for place in range(len(inks)) if place != stretch]

    @property
    def selected(self) -> int | None:
        chosen = self.selectedIndexes()
        return chosen[0].row() if chosen else None

    def select(self, place: int) -> None:
        self.setCurrentIndex(self.model().index(max(0, min(place, len(self._rows) - 1)), 0))

    def show_rows(self, rows: Sequence[Row]) -> None:
        before, self._rows = self._rows, rows
        if before == rows:
            return
        for _ in before[len(rows) :]:
            self.takeTopLevelItem(len(rows))
        self.addTopLevelItems([QTreeWidgetItem() for _ in rows[len(before) :]])
        for place, new in enumerate(rows):
            old = before[place] if place < len(before) else None
            if new != old:
                self._fill(place, new, recolour=old is None or old.faded != new.faded)
        for place in self._fitted:
            texts = {each.cells[place] for each in rows} - {""}
            widest = max((self.fontMetrics().horizontalAdvance(text) + 12 for text in texts), default=0)
            self.setColumnWidth(place, min(widest, 19 * self.fontMetrics().averageCharWidth()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for place, each in enumerate(self._rows):
                self._fill(place, each, recolour=True)
        super().changeEvent(event)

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

    def _fill(self, place: int, new: Row, *, recolour: bool) -> None:
        if item := self.topLevelItem(place):
            for index, text in enumerate(new.cells):
                item.setText(index, text)
                if recolour:
                    item.setForeground(index, colour("soft" if new.faded else self._inks[index]))
