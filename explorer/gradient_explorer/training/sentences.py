"""A list of sentences of any length. Only the rows in view are written out."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from gradient_explorer.widgets.items import ROOT, Index


class Lines(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self.line: Callable[[int], str] = str

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.line(index.row()) if role == Qt.ItemDataRole.DisplayRole else None


class LineList(QTableView):
    """A table, since a list view would measure every row."""

    def __init__(self, name: str, chosen: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines = Lines()
        self.setModel(self.lines)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(21)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: chosen(index.row()))

    def show_lines(self, count: int, line: Callable[[int], str]) -> None:
        self.lines.line = line
        if count != self.lines.count:
            self.lines.beginResetModel()
            self.lines.count = count
            self.lines.endResetModel()
        self.viewport().update()
