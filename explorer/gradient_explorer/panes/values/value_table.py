"""An array in a table that can be edited, copied from and pasted into."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTableView

from gradient_core import InputError
from gradient_core.arrays import Array, format_number, largest_size, slice_at, slice_count
from gradient_core.files.array_files import parse_block, tab_separated
from gradient_explorer.paint.theme import colour, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import ROOT, Index

Role = Qt.ItemDataRole


class ArrayModel(QAbstractTableModel):
    """An array as a table, with a vector as a column. Nothing is copied, so any size is quick.

    Of a tensor it holds one slice, coloured on the scale of the whole.
    """

    edited = Signal(object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.array: Array = np.zeros(0)
        self.grid: Array = np.zeros((0, 0))
        self.is_editable = False
        self.slice = 0
        self._labels: Sequence[str] | None = None
        self._scale = 1.0

    def show_array(self, array: Array, is_editable: bool, labels: Sequence[str] | None) -> None:
        self.slice = min(self.slice, max(slice_count(array) - 1, 0))
        grid = self._grid_of(array)
        labels = labels if array.ndim < 3 else None
        resets = grid.shape != self.grid.shape or labels != self._labels
        if resets:
            self.beginResetModel()
        self.array, self.grid, self.is_editable, self._labels = array, grid, is_editable, labels
        self._scale = largest_size(array) or 1
        if resets:
            self.endResetModel()
        elif grid.size:
            self.dataChanged.emit(
                self.index(0, 0), self.index(grid.shape[0] - 1, grid.shape[1] - 1)
            )

    def _grid_of(self, array: Array) -> Array:
        """The part that the table shows, as a view of the array."""
        if array.ndim > 2:
            return slice_at(array, self.slice)[1] if array.size else np.zeros((0, 0))
        return array if array.ndim == 2 else array.reshape(-1, 1)

    def entry_at(self, row: int, column: int) -> tuple[int, ...]:
        """A cell's index in the whole array."""
        flat = self.slice * self.grid.size + row * self.grid.shape[1] + column
        return tuple(map(int, np.unravel_index(flat, self.array.shape)))

    def rowCount(self, parent: Index = ROOT) -> int:
        return int(self.grid.shape[0])

    def columnCount(self, parent: Index = ROOT) -> int:
        return int(self.grid.shape[1])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if self.is_editable else Qt.ItemFlag.NoItemFlags
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        return (
            self._labels[section]
            if self._labels and orientation == Qt.Orientation.Vertical
            else str(section)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        value = float(self.grid[index.row(), index.column()])
        if role == Role.DisplayRole:
            return format_number(value, 5 if value == 0 or 0.1 <= abs(value) < 1e5 else 3)
        if role in (Role.EditRole, Role.ToolTipRole):
            return repr(value)
        if role == Role.BackgroundRole and np.isfinite(value):
            return colour(
                theme().positive if value > 0 else theme().negative,
                round(110 * abs(value) / self._scale),
            )
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        return self.paste(str(value), index.row(), index.column())

    def paste(self, text: str, row: int, column: int) -> bool:
        """Paste numbers at this cell. If they do not fit there, they replace the whole value."""
        try:
            block = parse_block(text)
        except InputError as error:
            self.refused.emit(tr(error.message))
            return False
        is_column = block.ndim == 1 and (
            self.grid.shape[1] == 1 or ("\n" in text.strip() and "[" not in text)
        )
        cells, whole = block[:, None] if is_column else np.atleast_2d(block), np.array(self.array)
        target = self._grid_of(whole)[row : row + len(cells), column : column + cells.shape[1]]
        if target.shape == cells.shape:
            target[...] = cells
            block = whole
        elif self.array.ndim > 2 and block.ndim < 3:
            self.refused.emit(tr("These numbers do not fit into the slice from that cell on."))
            return False
        self.edited.emit(block)
        return True


class ArrayTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.numbers = ArrayModel()
        self.setModel(self.numbers)
        self.setTabKeyNavigation(False)

    def fit_cells(self) -> None:
        self.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("−8.88e−88") + 12
        )
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, ranges = self.currentIndex(), self.selectionModel().selection()
        if event.matches(QKeySequence.StandardKey.Paste) and self.numbers.is_editable:
            self.numbers.paste(
                QGuiApplication.clipboard().text(), max(current.row(), 0), max(current.column(), 0)
            )
        elif event.matches(QKeySequence.StandardKey.Copy) and ranges.count():
            area = ranges.first()
            block = self.numbers.grid[
                area.top() : area.bottom() + 1, area.left() : area.right() + 1
            ]
            QGuiApplication.clipboard().setText(tab_separated(block))
        else:
            super().keyPressEvent(event)
