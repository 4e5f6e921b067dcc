"""Presentation mode: the whole screen, large type, and only the panes that an audience needs."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.theme import magnify
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import USUAL_WIDTH, set_width
from gradient_explorer.window.docks import Dock

#: Type is enlarged by the screen's width divided by this, so any resolution shows the same.
USUAL_SCREEN = 1050
LEAST, MOST = 1.3, 2.0


class Presentation:
    def __init__(self, window: QMainWindow, workspace: Workspace, docks: dict[str, Dock]) -> None:
        self._window, self._workspace, self._docks = window, workspace, docks
        #: The window's state, its layout and which docks were wanted, while presenting.
        self._before: tuple[Qt.WindowState, QByteArray, list[bool]] | None = None

    @property
    def is_on(self) -> bool:
        return self._before is not None

    def toggle(self) -> None:
        if self.is_on:
            self.leave()
            return
        window, docks, screen = self._window, self._docks, self._window.screen().size()
        wanted = [dock.is_wanted for dock in docks.values()]
        self._before = window.windowState(), window.saveState(), wanted
        for name in ("text", "sentence"):
            docks[name].put_away()
        self._magnify(min(max(screen.width() / USUAL_SCREEN, LEAST), MOST))

        window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
        if graph := window.centralWidget():
            graph.setFocus()  # So that the arrow keys step.
        self._workspace.said.emit(tr("Esc or Shift+F5 ends the presentation."), False)
        window.resizeDocks([docks["side"]], [screen.width() * 3 // 8], Qt.Orientation.Horizontal)
        window.resizeDocks([docks["bottom"]], [screen.height() * 2 // 5], Qt.Orientation.Vertical)

    def leave(self) -> None:
        if self._before is None:
            return
        (state, layout, wanted), self._before = self._before, None
        for dock, is_wanted in zip(self._docks.values(), wanted, strict=True):
            dock.is_wanted = is_wanted
        self._window.setWindowState(state)
        self._window.restoreState(layout)
        self._magnify(1)

    def _magnify(self, factor: float) -> None:
        magnify(factor)
        for widget in self._window.findChildren(QWidget):
            if pixels := widget.property(USUAL_WIDTH):
                set_width(widget, pixels)
        self._workspace.changed.emit()
