"""A user at a window. Events enter where the window system's do, so focus and shortcuts apply."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QInputMethodEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


def _where(widget, point):
    point = widget.rect().center() if point is None else QPointF(point).toPoint()
    return widget.window().windowHandle(), widget.mapTo(widget.window(), point)


class User:
    def __init__(self, window):
        self.window, self.workspace, self.canvas = window, window.workspace, window.canvas
        self.said = []
        self.workspace.said.connect(lambda text, is_refusal: self.said.append(text))
        self.settle()

    def settle(self):
        """Let the window finish what it has begun."""
        QApplication.processEvents()
        workers = [
            self.workspace.worker,
            *(self.window.docks.panes[n].worker for n in ("step", "values", "equations")),
        ]
        while self.window.analysis.is_busy or any(worker.is_busy for worker in workers):
            QApplication.processEvents()
        QApplication.processEvents()

    @property
    def text(self):
        return self.workspace.document.text

    @property
    def run(self):
        return self.workspace.run

    def pane(self, name):
        self.window.docks.show(name)
        self.settle()
        return self.window.docks.panes[name]

    def _keyboard(self):
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        if (
            QApplication.activeWindow() is None
        ):  # Offscreen, no window manager gives the focus back.
            (QApplication.activeModalWidget() or self.window).activateWindow()
            QApplication.processEvents()
        return front.windowHandle()

    def press(self, *keys):
        for each in keys:
            combination = QKeySequence(each)[0]
            QTest.keyClick(self._keyboard(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        """What is not ASCII comes from an input method, as Korean does."""
        for letter in text:
            handle = self._keyboard()
            if letter == "\n":
                QTest.keyClick(handle, Qt.Key.Key_Return)
            elif letter.isascii():
                key = Qt.Key(ord(letter.upper()))
                QTest.sendKeyEvent(QTest.KeyAction.Click, handle, key, letter, NONE)
            elif target := QApplication.focusWidget():
                QApplication.sendEvent(target, QInputMethodEvent(letter, []))
                committed = QInputMethodEvent()
                committed.setCommitString(letter)
                QApplication.sendEvent(target, committed)
        self.settle()

    def click(self, widget, point=None, modifiers=NONE):
        handle, at = _where(widget, point)
        QTest.mouseClick(handle, LEFT, modifiers, at)
        self.settle()

    def double_click(self, widget, point=None):
        handle, at = _where(widget, point)
        QTest.mouseDClick(handle, LEFT, NONE, at)
        self.settle()

    def right_click(self, widget, point):
        at, reason = QPointF(point).toPoint(), QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(widget, QContextMenuEvent(reason, at, widget.mapToGlobal(at)))
        self.settle()

    @contextmanager
    def dragging(self, widget, start, end, modifiers=NONE):
        """The button is still down inside the block."""
        handle, first = _where(widget, start)
        _, last = _where(widget, end)
        QTest.mousePress(handle, LEFT, modifiers, first)
        for share in (0.4, 0.7, 1):
            QTest.mouseMove(handle, first + (last - first) * share)
        self.settle()
        yield
        QTest.mouseRelease(handle, LEFT, modifiers, last)
        self.settle()

    def drag(self, widget, start, end, modifiers=NONE):
        with self.dragging(widget, start, end, modifiers):
            pass

    def wheel(self, widget, point, notches):
        at, phase = QPointF(point), Qt.ScrollPhase.NoScrollPhase
        turn, button = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(at, widget.mapToGlobal(at), QPoint(), turn, button, NONE, phase, False)
        QApplication.sendEvent(widget, event)
        self.settle()

    def slide(self, widget, point, pixels, angle, phase, modifiers=NONE, device=None):
        """A wheel event in full, as a touchpad sends it."""
        at, button = QPointF(point), Qt.MouseButton.NoButton
        source = Qt.MouseEventSource.MouseEventNotSynthesized
        event = QWheelEvent(
            at,
            widget.mapToGlobal(at),
            QPoint(*pixels),
            QPoint(*angle),
            button,
            modifiers,
            phase,
            False,
            source,
            device or QPointingDevice.primaryPointingDevice(),
        )
        QApplication.sendEvent(widget, event)
        self.settle()

    def pinch(self, widget, point, growth):
        handle, at = _where(widget, point)
        kinds, at = Qt.NativeGestureType, QPointF(at)
        for kind, value in [
            (kinds.BeginNativeGesture, 0),
            (kinds.ZoomNativeGesture, growth),
            (kinds.EndNativeGesture, 0),
        ]:
            device, on_screen = QPointingDevice.primaryPointingDevice(), handle.mapToGlobal(at)
            event = QNativeGestureEvent(kind, device, 2, at, at, on_screen, value, QPointF())
            QApplication.sendEvent(handle, event)
        self.settle()

    def hover(self, widget, point):
        """The tooltip there."""
        at = QPointF(point).toPoint()
        event = QHelpEvent(QHelpEvent.Type.ToolTip, at, widget.mapToGlobal(at))
        QApplication.sendEvent(widget, event)
        text = QToolTip.text()
        QToolTip.hideText()
        return text

    def enter(self, field, text):
        field.setFocus()
        self.press("Ctrl+A")
        self.type(f"{text}\n")

    def choose(self, box, text):
        """Picks from a combo box with the arrow keys."""
        box.setFocus()
        distance = box.findText(text) - box.currentIndex()
        self.press(*["Down" if distance > 0 else "Up"] * abs(distance))
        assert box.currentText() == text

    def pick(self, text):
        """Clicks an entry of the open menu."""
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().startswith(text))
        self.click(menu, menu.actionGeometry(action).center())

    @contextmanager
    def answering(self, *answers):
        """Each dialog that opens is given to the next function, or has that button clicked."""
        pending = list(answers)

        def answer():
            if pending and (dialog := QApplication.activeModalWidget()):
                reply = pending.pop(0)
                if callable(reply):
                    reply(dialog)
                else:
                    QTest.mouseClick(dialog.button(reply), LEFT)

        timer = QTimer(interval=0)
        timer.timeout.connect(answer)
        timer.start()
        yield
        self.settle()
        timer.stop()
        assert not pending, "a dialog did not open"

    def card(self, key):
        return self.canvas.scene.card(key, self.workspace.t)

    def on_canvas(self, point):
        return self.canvas.camera.transform.map(point)

    def title_of(self, key):
        rect = self.card(key).rect
        return self.on_canvas(QPointF(rect.center().x(), rect.top() + 12))

    def output_of(self, key):
        return self.on_canvas(self.card(key).output)

    def port_of(self, key, port):
        return self.on_canvas(self.card(key).port((key, port)))

    def middle_of_wire(self, key, port):
        wires = self.canvas.scene.wires
        wire = next(wire for wire in wires if (wire.link.node, wire.link.port) == (key, port))
        return self.on_canvas(self.canvas.scene.path(wire).pointAtPercent(0.5))

    def select(self, key, *others):
        self.click(self.canvas, self.title_of(key))
        for other in others:
            self.click(self.canvas, self.title_of(other), SHIFT)

    def wire(self, source, key, port):
        self.drag(self.canvas, self.output_of(source), self.port_of(key, port))

    def add(self, query, x, y):
        """Double-clicks the canvas and types. Returns the new node."""
        self.double_click(self.canvas, QPoint(x, y))
        self.type(f"{query}\n")
        return self.workspace.sole_selection


def contents(document):
    """All that a user could lose, in a form that can be compared."""
    weights = {key: array.tobytes() for key, array in document.weights.items()}
    places = {key: tuple(at) for key, at in document.positions.items()}
    kept = document.typed_text, document.sentence, document.settings, document.training
    return *kept, weights, places, set(document.folds)
