"""A seeded random walk over whatever commands, panes and controls the window has.

GRADIENT_EXPLORER_WALK=10000 makes it long, and GRADIENT_EXPLORER_WALK_SEED gives another walk.
"""

import os
import random
import socket
import sys
import traceback

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)
from user import NONE, SHIFT, contents

from gradient_core import lessons, load
from gradient_core.ops import OPERATIONS
from gradient_explorer.paint.theme import LIGHT, use_theme

ACTIONS = int(os.environ.get("GRADIENT_EXPLORER_WALK", "120"))
SEED = int(os.environ.get("GRADIENT_EXPLORER_WALK_SEED", "0"))
ACTIONS_ON_A_DOCUMENT = 60
WORDS = ["2", "0", "-1", "0.5", "7", "3 x 2", "1e308", "nan", "x", "한글", "<b>&", "", "in Paris ."]
CODE = [" + 1", " * x", "\n", "(", "...", "\nq = param(shape=3)", "[t-1]", "# 한", ".T", "0"]
KEYS = ["Up", "Down", "Left", "Right", "Backspace", "Del", "Tab", "Esc", "End", "Ctrl+V", "Ctrl+C"]


class Walk:
    def __init__(self, user):
        self.user, self.workspace, self.window = user, user.workspace, user.window
        self.random, self.log = random.Random(SEED), []
        self.first = None
        self.workspace.opened.connect(self._note_first)

    def _note_first(self):
        self.first = contents(self.workspace.document)

    def pick(self, options):
        options = list(options)
        choice = self.random.choice(options) if options else None
        self.log.append(choice.accessibleName() if isinstance(choice, QWidget) else choice)
        return choice

    def point_in(self, widget):
        across, down = self.random.random(), self.random.random()
        return QPointF(across * (widget.width() - 1), down * (widget.height() - 1))

    def point_on_canvas(self):
        canvas = self.user.canvas
        card = self.random.choice([None, *canvas.scene.cards_in(canvas.camera.visible)])
        if card is None:
            return self.point_in(canvas)
        top = card.rect.topLeft() + QPointF(30, 10)
        number = card.rect.topLeft() + QPointF(60, 52)
        places = [top, top, number, card.output, *map(card.port, card.ports)]
        point = self.user.on_canvas(self.random.choice(places))
        return point if canvas.rect().contains(point.toPoint()) else self.point_in(canvas)

    def command(self):
        commands = self.window.commands
        commands[self.pick(sorted(commands.by_name.keys() - {"quit", "new"}))].trigger()

    def step(self):
        self.workspace.go_to(self.pick(range(len(self.workspace.trace))))

    def mouse(self):
        user, start = self.user, self.point_on_canvas()
        match self.pick(["click", "click", "drag", "drag", "double_click", "right_click", "hover"]):
            case "drag":
                modifiers = self.random.choice([NONE, NONE, NONE, SHIFT])
                with user.dragging(user.canvas, start, self.point_on_canvas(), modifiers):
                    if self.random.random() < 0.1:
                        user.press(self.pick(["Ctrl+Z", "Del", "U", "Ctrl+G", "Right"]))
            case other:
                getattr(user, other)(user.canvas, start)

    def control(self):
        """Any widget that can be seen in any pane."""
        user = self.user
        pane = user.pane(self.pick(self.window.docks.panes))
        kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QAbstractScrollArea)
        widget = self.pick(
            widget
            for widget in pane.findChildren(QWidget)
            if widget.isVisible()
            and widget.isEnabled()
            and (isinstance(widget, kinds) or widget.focusPolicy() != Qt.FocusPolicy.NoFocus)
            and "download" not in f"{widget.accessibleName()} {widget.toolTip()}".lower()
        )
        if isinstance(widget, QAbstractSpinBox | QLineEdit):
            user.enter(widget, self.pick(WORDS))
        elif isinstance(widget, QComboBox):
            widget.setFocus()
            user.press(self.pick(["Up", "Down"]))
        elif widget is not None:
            target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
            user.hover(target, point := self.point_in(target))
            user.click(target, point)
            if isinstance(widget, QPlainTextEdit):
                user.type(self.pick(CODE))
            elif isinstance(widget, QAbstractItemView):
                user.type(self.pick(WORDS) + "\n")
            user.press(self.pick(KEYS))

    def answer_popups(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu) and popup.actions():
            action = self.random.choice(popup.actions())
            self.log.append(action.text())
            popup.close()
            action.trigger()
        elif popup and popup.findChild(QLineEdit) and popup.parent() is not self.window:
            names = self.user.run.graph.names
            self.user.type(self.pick([*OPERATIONS, *names, "k = param(2)"]) + "\n")
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.user.settle()

    def act(self):
        self.log.append("|")
        getattr(self, self.pick(["command"] * 3 + ["mouse"] * 3 + ["control"] * 3 + ["step"]))()
        self.user.settle()
        self.answer_popups()

    def undo_everything(self):
        self.window.session.pause_now()  # A training would go on editing.
        self.workspace.collecting.emit()
        history = self.workspace.history
        history.setIndex(history.count())
        self.workspace.worker.finish()  # It handles no events, as a training's report is an edit.
        last = contents(self.workspace.latest)
        for index, expected in ((0, self.first), (history.count(), last)):
            history.setIndex(index)
            self.workspace.worker.finish()
            assert contents(self.workspace.document) == expected


def cancel_dialog():
    if dialog := QApplication.activeModalWidget():
        dialog.close()


@pytest.fixture
def indoors(monkeypatch, tmp_path):
    """Dialogs are cancelled, and nothing reaches the network or another program."""

    def refuse(*_):
        raise OSError("the walk stays on this machine")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: False)
    monkeypatch.chdir(tmp_path)
    timer = QTimer(interval=0)
    timer.timeout.connect(cancel_dialog)
    timer.start()
    yield
    timer.stop()
    use_theme(LIGHT)


@pytest.mark.no_qt_log
def test_a_random_walk_raises_nothing_and_loses_nothing(use, indoors, qtbot):
    walk, faults = Walk(use()), []
    for done in range(0, ACTIONS, ACTIONS_ON_A_DOCUMENT):
        walk.log.clear()
        walk.window.docks.presentation.leave()
        walk.window.resize(1366, 740)
        walk.window.files.show(load(walk.pick(lessons())))
        walk.user.settle()
        with qtbot.captureExceptions() as raised:
            try:
                for _ in range(min(ACTIONS_ON_A_DOCUMENT, ACTIONS - done)):
                    if not raised:
                        walk.act()
                walk.undo_everything()
            except Exception:  # The walk goes on with the next lesson, to find every fault at once.
                raised.append(sys.exc_info())
        for _, fault, _ in raised[:1]:
            fault.add_note(f"after {done} actions and {walk.log[-30:]}, in\n{walk.user.text}")
            faults.append(fault)
            traceback.print_exception(fault)
    if faults:
        raise ExceptionGroup("the walk met faults", faults)
