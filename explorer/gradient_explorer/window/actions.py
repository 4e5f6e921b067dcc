"""Turns commands into Qt actions and menus."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPushButton,
    QWidget,
)

from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import finish_composing, popup_menu
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.search_popup import Found, SearchPopup
from gradient_explorer.window.commands import CONTEXT_MENUS, Command, Menu
from gradient_explorer.window.docks import Dock

BUTTONS = (QPushButton, QCheckBox)
FIELDS = (QAbstractSpinBox, QComboBox, QLineEdit)


def everything_in(window: QMainWindow) -> list[Found]:
    return [*_commands(window), *_controls(window)]


def _commands(window: QMainWindow) -> Iterator[Found]:
    for menu in window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()  # Some are filled only then, such as the recent files.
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


def _is_plain(keys: QKeySequence) -> bool:
    """Whether a focused table, list or button could want these keys for itself."""
    text = keys.toString().removeprefix("Shift+")
    return "+" not in text and not (text[0] == "F" and text[1:].isdigit())


class Actions(QObject):
    def __init__(self, window: QMainWindow, canvas: QWidget, menus: dict[str, Menu]) -> None:
        super().__init__(window)
        self._window, self._canvas = window, canvas
        self.by_name: dict[str, QAction] = {}
        self._commands: dict[str, Command] = {}
        self._yields_plain_keys = False
        self.menus: list[QMenu] = []
        for title, commands in menus.items():
            self.menus.append(menu := window.menuBar().addMenu(title))
            menu.aboutToShow.connect(self.sync)
            for command in commands:
                if command is None:
                    menu.addSeparator()
                else:
                    menu.addAction(self._action(command))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._share_keys)

    def __getitem__(self, name: str) -> QAction:
        return self.by_name[name]

    def _action(self, command: Command) -> QAction:
        action = self.by_name[command.name] = QAction(command.text, self)
        self._commands[command.name] = command
        action.setCheckable(command.checked is not None)
        action.setShortcuts(command.shortcuts)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{command.text} ({keys})" if keys else command.text)
        action.triggered.connect(partial(self._run, command))
        if command.on_canvas:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        (self._canvas if command.on_canvas else self._window).addAction(action)
        return action

    def _run(self, command: Command, checked: bool = False) -> None:
        finish_composing()
        command.run()
        if command.checked:
            self.sync()

    def sync(self) -> None:
        for name, command in self._commands.items():
            if command.checked:
                self[name].setChecked(command.checked())

    def _share_keys(self, old: QWidget | None, focused: QWidget | None) -> None:
        """Arrows, Space and letters step and edit only while no other control has the focus."""
        yields = (
            focused is not None and focused is not self._canvas and not focused.inherits("QMenuBar")
        )
        if yields != self._yields_plain_keys and focused is not None:
            self._yields_plain_keys = yields
            for name, command in self._commands.items():
                keys = command.shortcuts
                if not command.on_canvas and any(map(_is_plain, keys)):
                    self[name].setShortcuts(
                        [each for each in keys if not (yields and _is_plain(each))]
                    )

    def show_context_menu(self, kind: str, at: QPoint) -> None:
        menu = popup_menu(self._canvas)
        self.sync()
        for name in CONTEXT_MENUS[kind]:
            if name:
                menu.addAction(self[name])
            else:
                menu.addSeparator()
        menu.popup(at)

    def search(self) -> None:
        """The command palette."""
        self.sync()
        prompt = tr("Find a command, a control or a lesson")
        SearchPopup(self._window, prompt, everything_in(self._window)).open_over(self._window)
