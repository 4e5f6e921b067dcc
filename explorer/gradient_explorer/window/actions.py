"""What a command is, and how commands become Qt actions, menus and shortcuts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenu,
    QWidget,
)

from gradient_explorer.widgets.controls import finish_composing, popup_menu

Standard = QKeySequence.StandardKey
#: These commands answer to the system's own keys as well, where it has any.
STANDARD_KEYS = {
    "new": Standard.New,
    "open": Standard.Open,
    "save": Standard.Save,
    "save-as": Standard.SaveAs,
    "quit": Standard.Quit,
    "undo": Standard.Undo,
    "redo": Standard.Redo,
    "cut": Standard.Cut,
    "copy": Standard.Copy,
    "paste": Standard.Paste,
    "select-all": Standard.SelectAll,
    "find": Standard.Find,
    "zoom-in": Standard.ZoomIn,
    "zoom-out": Standard.ZoomOut,
}


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    #: Its shortcuts, separated by spaces.
    keys: str
    run: Callable[[], object]
    #: For a switch, whether it is on.
    checked: Callable[[], bool] | None = None
    #: Whether its keys work only while the canvas has the focus.
    on_canvas: bool = False

    @property
    def shortcuts(self) -> list[QKeySequence]:
        """All its shortcuts. Menus show the first."""
        found = QKeySequence.keyBindings(STANDARD_KEYS.get(self.name, Standard.UnknownKey))
        return found + [keys for keys in map(QKeySequence, self.keys.split()) if keys not in found]


#: None stands for a separator.
Menu = list[Command | None]


def _is_plain(keys: QKeySequence) -> bool:
    """Whether a focused table, list or button could want these keys for itself."""
    text = keys.toString().removeprefix("Shift+")
    return "+" not in text and not (text[0] == "F" and text[1:].isdigit())


class Actions(QObject):
    def __init__(
        self,
        window: QMainWindow,
        canvas: QWidget,
        menus: dict[str, Menu],
        context_menus: dict[str, list[list[str]]],
    ) -> None:
        super().__init__(window)
        self._window, self._canvas, self._context_menus = window, canvas, context_menus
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
        for number, names in enumerate(self._context_menus[kind]):
            if number:
                menu.addSeparator()
            menu.addActions([self[name] for name in names])
        menu.popup(at)
