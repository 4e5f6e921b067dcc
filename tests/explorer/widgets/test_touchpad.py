"""Two fingers pan, a pinch zooms, and a wheel zooms, as each system reports them."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice

MOVING, NO_PHASE = Qt.ScrollPhase.ScrollUpdate, Qt.ScrollPhase.NoScrollPhase
CTRL = Qt.KeyboardModifier.ControlModifier
AT = QPointF(200, 60)


@pytest.fixture(scope="module")
def touchpad(qapp):
    kinds = QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger
    return QPointingDevice("touchpad", 7, *kinds, QInputDevice.Capability.Scroll, 2, 0, parent=qapp)


class Canvas:
    def __init__(self, user):
        self.widget, self.camera = user.canvas, user.canvas.camera

    @property
    def scale(self):
        return self.camera.zoom

    def under(self, point):
        return self.camera.to_scene(point).x()


class Norms:
    def __init__(self, user):
        self.plot = user.pane("norms").deltas.widget
        self.widget, self.box = self.plot.viewport(), self.plot.getViewBox()
        self.plot.grab()

    @property
    def scale(self):
        return 1 / self.box.viewPixelSize()[0]

    def under(self, point):
        return self.box.mapSceneToView(self.plot.mapToScene(point.toPoint())).x()


views = pytest.mark.parametrize("kind", [Canvas, Norms])


@views
def test_two_fingers_pan(use, kind, touchpad):
    view = kind(user := use("scalar-rnn"))
    for pixels, angle, phase, device in [
        ((30, 0), (60, 0), MOVING, None),  # macOS and Wayland
        ((30, 5), (60, 10), NO_PHASE, None),  # X11
        ((0, 0), (90, 0), NO_PHASE, touchpad),
        ((0, 0), (90, 0), NO_PHASE, None),  # Windows
    ]:
        scale, held = view.scale, view.under(AT)
        user.slide(view.widget, AT, pixels, angle, phase, device=device)
        assert view.scale == pytest.approx(scale)
        assert view.under(AT + QPointF(30, 0)) == pytest.approx(held, abs=1.5 / scale)


def test_two_fingers_pan_the_canvas_up_and_down(use, touchpad):
    user = use("neuron")
    for pixels, phase, device in [((0, -40), MOVING, None), ((0, 0), NO_PHASE, touchpad)]:
        before = user.title_of("z")
        user.slide(user.canvas, AT, pixels, (0, -120), phase, device=device)
        assert (user.title_of("z") - before).toTuple() == pytest.approx((0, -40), abs=1)


@views
def test_a_pinch_zooms_around_the_fingers(use, kind):
    view = kind(user := use("scalar-rnn"))
    for growth in (0.5, -0.2):
        scale, held = view.scale, view.under(AT)
        user.pinch(view.widget, AT, growth)
        assert view.scale == pytest.approx(scale * (1 + growth), rel=0.01)
        assert view.under(AT) == pytest.approx(held, abs=1.5 / scale)


@views
def test_a_wheel_zooms_and_so_do_two_fingers_with_ctrl(use, kind):
    view = kind(user := use("scalar-rnn"))
    for turn in [
        ((0, 0), (0, 120), NO_PHASE),
        ((0, 0), (0, 30), NO_PHASE),  # A wheel with fine steps.
        ((0, 2), (0, 120), NO_PHASE),  # A wheel on macOS.
        ((0, 30), (0, 60), MOVING, CTRL),
    ]:
        scale = view.scale
        user.slide(view.widget, AT, *turn)
        assert view.scale > 1.01 * scale
