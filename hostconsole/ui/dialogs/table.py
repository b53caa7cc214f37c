from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Model(QAbstractTableModel):
    def __init__(
        self, parent: QTableView, headings: Sequence[str], describe: Callable[[Any], Sequence[object]]
    ) -> None:
        super().__init__(parent)
        self.items: Sequence[Any] = ()
        self._headings, self._describe = headings, describe

    def rowCount(self, parent: _Index = _TOP) -> int:
        return len(self.items)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return len(self._headings)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return (
            self._describe(self.items[index.row()])[index.column()]
            if role == Qt.ItemDataRole.DisplayRole
            else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._headings[section] if wanted else None


class Table(QTableView):
    """For thousands of rows: an item is described only when it is on the screen."""

    def __init__(
        self, name: str, columns: dict[str, int], describe: Callable[[Any], Sequence[object]]
    ) -> None:
        """`columns` gives each heading's width in characters."""
        super().__init__()
        self._model = _Model(self, list(columns), describe)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for place, characters in enumerate(columns.values()):
            self.setColumnWidth(place, characters * self.fontMetrics().horizontalAdvance("0"))

    @property
    def chosen(self) -> Any:
        index = self.currentIndex()
        return self._model.items[index.row()] if index.isValid() else None

    def show_items(self, items: Sequence[object]) -> None:
        self._model.beginResetModel()
        self._model.items = items
        self._model.endResetModel()
