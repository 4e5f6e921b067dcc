"""Keeps the parts of a picture as images, so that a frame paints only what has changed."""

from collections.abc import Callable, Hashable
from math import ceil
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter

#: After this long in one frame, an image at the wrong zoom is stretched instead of repainted.
PATIENCE_SECONDS = 0.005


class Stamp(NamedTuple):
    state: Hashable
    zoom: float
    image: QImage


class Stamps:
    """A cache of images. It keeps only those that the last frame showed."""

    def __init__(self) -> None:
        self._last: dict[Hashable, Stamp] = {}
        self._now: dict[Hashable, Stamp] = {}
        self._deadline = 0.0
        #: Whether this frame stretched a part, so that another should follow to sharpen it.
        self.is_blurred = False

    def clear(self) -> None:
        self._last, self._now = {}, {}

    def begin_frame(self) -> None:
        self._last, self._now, self.is_blurred = self._now, {}, False
        self._deadline = 0.0

    def draw(
        self,
        painter: QPainter,
        rect: QRectF,
        part: Hashable,
        state: Hashable,
        paint: Callable[[QPainter], None],
    ) -> None:
        """Draw a part, from its cached image if possible.

        `paint` must stay within `rect`, and must paint the same for as long as `state` is the same.
        """
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            paint(painter)
            return
        transform, stamp = painter.deviceTransform(), self._last.get(part)
        zoom = transform.m11()
        if stamp is None or stamp.state != state or (stamp.zoom != zoom and self._has_time()):
            stamp = Stamp(state, zoom, painted_image(rect, zoom, paint))
        self._now[part] = stamp
        self.is_blurred |= stamp.zoom != zoom
        corner = transform.inverted()[0].map(transform.map(rect.topLeft()).toPoint().toPointF())
        painter.drawImage(QRectF(corner, stamp.image.size().toSizeF() / stamp.zoom), stamp.image)

    def _has_time(self) -> bool:
        self._deadline = self._deadline or perf_counter() + PATIENCE_SECONDS
        return perf_counter() < self._deadline


def painted_image(rect: QRectF, zoom: float, paint: Callable[[QPainter], None]) -> QImage:
    """What `paint` draws within `rect`, enlarged by `zoom`, on a transparent ground."""
    size = ceil(rect.width() * zoom), ceil(rect.height() * zoom)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom, zoom)
        painter.translate(-rect.topLeft())
        paint(painter)
    return image
