"""Arranges the docks in the window, and remembers their places for the next start."""

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtWidgets import QMainWindow

from gradient_explorer.model.home_folder import preferences
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.window.docks import Dock
from gradient_explorer.window.presentation import Presentation

Area = Qt.DockWidgetArea
AREAS = {
    "text": Area.LeftDockWidgetArea,
    "sentence": Area.LeftDockWidgetArea,
    "side": Area.RightDockWidgetArea,
    "bottom": Area.BottomDockWidgetArea,
}


#: Roughly the height of the menus, the toolbar and the status bar together.
BARS_HEIGHT = 96


class Arrangement(QObject):
    def __init__(
        self, window: QMainWindow, workspace: Workspace, panes: dict[str, list[Pane]]
    ) -> None:
        super().__init__(window)
        self._window = window
        self.docks = {name: Dock(name, group, window) for name, group in panes.items()}
        self.panes = {pane.name: pane for group in panes.values() for pane in group}
        #: Whether a click brought Values to the front. If so, the next step puts it back.
        self._is_on_loan = False
        self.presentation = Presentation(window, workspace, self.docks)
        window.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks)
        self.reset()
        workspace.changed.connect(self._adapt)
        workspace.opened.connect(self._start_afresh)
        workspace.pane_wanted.connect(self._lend)
        workspace.moved.connect(self._take_back)

    def dock_of(self, name: str) -> Dock:
        return next(dock for dock in self.docks.values() if self.panes[name] in dock.panes)

    def reset(self) -> None:
        for name, dock in self.docks.items():
            if dock.isFloating():
                dock.setFloating(False)
            dock.is_wanted = True
            self._window.addDockWidget(AREAS[name], dock)
            dock.show()
        text, sentence, side, bottom = self.docks.values()
        width, height = self._window.width(), self._window.height()
        self._window.resizeDocks(
            [text, side], [round(width * 0.232), round(width * 0.27)], Qt.Orientation.Horizontal
        )
        words = min(round(height * 0.40), 330)
        self._window.resizeDocks(
            [text, sentence, bottom],
            [height - words - BARS_HEIGHT, words, round(height * 0.335)],
            Qt.Orientation.Vertical,
        )
        self._adapt()

    def _adapt(self) -> None:
        for dock in self.docks.values():
            dock.adapt()

    def _start_afresh(self) -> None:
        self._take_back()
        for dock in self.docks.values():
            dock.forget_insistence()

    def show(self, name: str) -> None:
        self.dock_of(name).bring_forward(self.panes[name])

    def toggle(self, name: str) -> None:
        self._is_on_loan = False
        if self.panes[name].isVisible():
            self.dock_of(name).put_away()
        else:
            self.show(name)
            self.panes[name].take_focus()

    def _lend(self, name: str) -> None:
        if name != "values":
            self.show(name)
        elif self.panes["step"].isVisible():
            self.show(name)
            self._is_on_loan = True

    def _take_back(self) -> None:
        if self._is_on_loan and self.panes["values"].isVisible():
            self.show("step")
        self._is_on_loan = False

    def save(self) -> None:
        self.presentation.leave()
        self._take_back()
        stored = preferences()
        stored.setValue("geometry", self._window.saveGeometry())
        stored.setValue("docks", self._window.saveState())
        for name, dock in self.docks.items():
            stored.setValue(f"front/{name}", dock.current.name if dock.is_wanted else "")

    def restore(self) -> None:
        stored = preferences()
        for key, restore in (
            ("geometry", self._window.restoreGeometry),
            ("docks", self._window.restoreState),
        ):
            if isinstance(state := stored.value(key), QByteArray):
                restore(state)
        for name, dock in self.docks.items():
            front = str(stored.value(f"front/{name}", dock.current.name))
            dock.is_wanted = bool(front)
            if self.panes.get(front) in dock.panes:
                dock.put_in_front(dock.panes.index(self.panes[front]))
        self._adapt()
