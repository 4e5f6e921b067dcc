"""The command palette, which finds any command, lesson or control by a few of its letters."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPushButton,
    QWidget,
)

from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.search_popup import Found, SearchPopup
from gradient_explorer.window.docks import Dock

BUTTONS = (QPushButton, QCheckBox)
FIELDS = (QAbstractSpinBox, QComboBox, QLineEdit)


def show_palette(window: QMainWindow) -> None:
    prompt = tr("Find a command, a control or a lesson")
    SearchPopup(window, prompt, everything_in(window)).open_over(window)


def everything_in(window: QMainWindow) -> list[Found]:
    return [*_commands(window), *_controls(window)]


def _commands(window: QMainWindow) -> Iterator[Found]:
    for menu in window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()  # Some menus, such as the recent files, are filled only on opening.
        for action in menu.actions():
            if action.text() and action.isEnabled() and not action.menu():
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                yield Found((action.text().replace("&&", "&"),), "", action.trigger, keys)


def _controls(window: QMainWindow) -> Iterator[Found]:
    for dock in window.findChildren(Dock):
        for pane in filter(lambda pane: pane.applies(), dock.panes):
            for control in pane.findChildren(QWidget):
                if isinstance(control, BUTTONS + FIELDS) and control.accessibleName():
                    name = f"{pane.title}: {control.accessibleName()}"
                    yield Found((name,), "", partial(_use, dock, pane, control))


def _use(dock: Dock, pane: Pane, control: QWidget) -> None:
    """Presses a button, or gives a field the keyboard, if its pane offers it just now."""
    dock.bring_forward(pane)
    if control in pane.findChildren(QWidget):
        pane.uncover(control)
    if control not in pane.findChildren(QWidget) or not control.isVisible():
        return
    if isinstance(control, BUTTONS):
        control.click()
    else:
        control.setFocus()
