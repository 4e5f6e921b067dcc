"""Which part of the scene is in view."""

from functools import reduce

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSignalBlocker, QVariantAnimation
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from gradient_explorer.paint.theme import magnification

NEAREST, FURTHEST = 3.0, 0.004
#: When the view follows a step at a zoom below LEGIBLE, it zooms in to READABLE to show numbers.
LEGIBLE, READABLE = 0.72, 0.85
GLIDE_MILLISECONDS = 180


class Camera(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self.centre, self.zoom = QPointF(), 1.0
        #: Whether the view is still as `fit` left it, and so should fit again on a resize.
        self.is_fitted = True
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._slide_to)

    @property
    def transform(self) -> QTransform:
        shift = QRectF(self._widget.rect()).center() - self.centre * self.zoom
        return QTransform(self.zoom, 0, 0, self.zoom, round(shift.x()), round(shift.y()))

    def to_scene(self, point: QPointF) -> QPointF:
        return self.transform.inverted()[0].map(point)

    @property
    def visible(self) -> QRectF:
        return self.transform.inverted()[0].mapRect(QRectF(self._widget.rect()))

    def _slide_to(self, centre: QPointF) -> None:
        self.centre = centre
        self._widget.update()

    def look_at(self, centre: QPointF, zoom: float) -> None:
        self._glide.stop()
        self.zoom, self.is_fitted = min(max(zoom, FURTHEST), NEAREST), False
        self._slide_to(centre)

    def fit(self, rect: QRectF) -> None:
        size = self._widget.size()
        self.look_at(
            rect.center(),
            min(
                (size.width() - 8) / rect.width(),
                (size.height() - 8) / rect.height(),
                1.25 * magnification(),
            ),
        )
        self.is_fitted = True

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        """Zoom so that the scene's point `around` stays where it is on screen."""
        fixed = self.centre if around is None else around
        zoom = min(max(self.zoom * factor, FURTHEST), NEAREST)
        self.look_at(fixed + (self.centre - fixed) * (self.zoom / zoom), zoom)

    def pan_to(self, rect: QRectF) -> None:
        """Pan just far enough to show this rectangle."""
        view = self.visible
        across = min(rect.left() - view.left(), 0) + max(rect.right() - view.right(), 0)
        down = min(rect.top() - view.top(), 0) + max(rect.bottom() - view.bottom(), 0)
        self.look_at(self.centre + QPointF(across, down), self.zoom)

    def reveal(self, rects: list[QRectF], graph: QRectF) -> None:
        """Bring the first rectangle into view, with as many of the others as fit beside it."""
        graph = reduce(QRectF.united, rects, graph)
        if self.zoom < LEGIBLE * magnification():
            self.zoom = READABLE * magnification()
            self.look_at(self._within(graph, rects[0].center()), self.zoom)
        view, wanted = self.visible, rects[0]
        for rect in rects[1:]:
            both = wanted | rect
            if both.width() < view.width() - 30 and both.height() < view.height() - 30:
                wanted = both
        if view.contains(wanted):
            self._glide.stop()
            return
        self.is_fitted = False
        inside_x = view.left() <= wanted.left() and wanted.right() <= view.right()
        inside_y = view.top() <= wanted.top() and wanted.bottom() <= view.bottom()
        goal = QPointF(
            (self.centre if inside_x else wanted.center()).x(),
            (self.centre if inside_y else wanted.center()).y(),
        )
        start = self.centre
        self._glide.stop()
        with QSignalBlocker(self._glide):
            self._glide.setStartValue(start)
            self._glide.setEndValue(self._within(graph, goal))
        self._glide.start()

    def _within(self, graph: QRectF, centre: QPointF) -> QPointF:
        """Shift a centre so that the view shows no empty space while it hides any cards."""
        middle, spare = graph.center(), (graph.size() - self.visible.size()) / 2
        across, down = abs(spare.width()), abs(spare.height())
        return QPointF(
            min(max(centre.x(), middle.x() - across), middle.x() + across),
            min(max(centre.y(), middle.y() - down), middle.y() + down),
        )
