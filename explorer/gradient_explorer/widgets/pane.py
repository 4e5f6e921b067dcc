"""The base class of all panes. A pane redraws when the workspace changes, if it is visible."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QVBoxLayout, QWidget

from gradient_explorer.model.workspace import Workspace
from gradient_explorer.widgets.controls import fill


class Pane(QWidget):
    def __init__(self, workspace: Workspace, name: str, title: str) -> None:
        super().__init__()
        self.workspace, self.name, self.title = workspace, name, title
        self.setObjectName("pane")
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)
        self._is_stale = True
        workspace.changed.connect(self.invalidate)
        workspace.moved.connect(self._follow)

    def add(self, *parts: QWidget | QLayout) -> None:
        fill(self.column, parts)

    def applies(self) -> bool:
        """Whether the open model gives this pane anything to show."""
        return True

    def uncover(self, control: QWidget) -> None:
        """If the pane has several views, turn to the one that holds this control."""

    def take_focus(self) -> None:
        """Give the keyboard to the pane's first control."""
        for child in self.findChildren(QWidget):
            if child.isVisible() and child.focusPolicy() != Qt.FocusPolicy.NoFocus:
                child.setFocus()
                return

    def refresh(self) -> None:
        """Show the workspace's document."""

    def follow_cursor(self) -> None:
        """Show the workspace's step."""

    def invalidate(self) -> None:
        """Refresh now if the pane is visible, and otherwise when it is next shown."""
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.follow_cursor()
        else:
            self._is_stale = True

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._is_stale = False
            self.refresh()
