"""What the training panes share. They stay hidden until the user asks for them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from gradient_explorer.model.training_session import Session
from gradient_explorer.widgets.controls import ROOT, Index
from gradient_explorer.widgets.pane import Pane


class SessionPane(Pane):
    """A pane whose controls are built when it is first shown, so that the window starts sooner."""

    def __init__(self, session: Session, name: str, title: str) -> None:
        super().__init__(session.workspace, name, title)
        self.session = session
        self.is_built = False

    def build(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_built:
            self.is_built = True
            self.build()
        super().showEvent(event)

    def applies(self) -> bool:
        return self.session.is_wanted or bool(self.workspace.document.training.runs)

    def set_options(self, text: str, gesture: Hashable = None, **changes: Any) -> None:
        options = replace(self.workspace.latest.training.options, **changes)
        self.workspace.set_training(text, gesture, options=options)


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
    """A long list of lines. It is a table, because Qt's list view would measure every row."""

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
