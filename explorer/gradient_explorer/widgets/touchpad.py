"""Two fingers on a touchpad pan a view, and a pinch zooms it. A mouse wheel is left to the view."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

#: One notch of a wheel, in Qt's eighths of a degree.
NOTCH = 120
#: For a touchpad that reports its movement only as an angle.
PIXELS_PER_NOTCH = 40


def is_two_fingers(event: QWheelEvent) -> bool:
    """Whether a wheel event came from a touchpad.

    Each system signals this differently. On macOS a mouse wheel also reports pixels, but it turns
    in whole notches.
    """
    turn = event.angleDelta()
    is_whole_notches = turn.y() != 0 and turn.y() % NOTCH == 0
    return (
        event.phase() != Qt.ScrollPhase.NoScrollPhase
        or event.deviceType() == QInputDevice.DeviceType.TouchPad
        or (not event.pixelDelta().isNull() and not is_whole_notches)
        or abs(turn.x()) > abs(turn.y())
    )


def _movement(event: QWheelEvent) -> QPointF:
    if event.pixelDelta().isNull():
        return QPointF(event.angleDelta()) * PIXELS_PER_NOTCH / NOTCH
    return QPointF(event.pixelDelta())


class Touchpad(QObject):
    """Calls `pan` with the distance moved, and `zoom` with a factor and the point to zoom on."""

    def __init__(
        self,
        view: QWidget,
        pan: Callable[[QPointF], object],
        zoom: Callable[[float, QPointF], object],
    ) -> None:
        super().__init__(view)
        self._pan, self._zoom = pan, zoom
        view.installEventFilter(self)

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            # Ctrl asks for a zoom, and is also how Windows sends a pinch.
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not is_two_fingers(event):
                return False
            self._pan(_movement(event))
        elif (
            isinstance(event, QNativeGestureEvent)
            and isinstance(view, QWidget)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            # A gesture's own position may be relative to the window, so the global one is used.
            self._zoom(max(1 + event.value(), 0.1), view.mapFromGlobal(event.globalPosition()))
        else:
            return False
        event.accept()
        return True
