"""The surface that shows the graph through a camera. `Canvas` adds editing to it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gradient_core.work import Work, finish
from gradient_explorer.canvas.camera import Camera
from gradient_explorer.canvas.card_painter import DETAIL_ZOOM, CardCache, CardPainter
from gradient_explorer.canvas.scene import Scene
from gradient_explorer.canvas.scene_painter import lights_of, scene_stages
from gradient_explorer.canvas.unrolled import unrolled_scene
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.pen import draw_text
from gradient_explorer.paint.stamps import Stamps
from gradient_explorer.paint.theme import colour, magnification, theme
from gradient_explorer.paint.translation import as_tooltip, tr
from gradient_explorer.paint.typeset import is_typeset, typeset
from gradient_explorer.widgets.touchpad import Touchpad


class Surface(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.setAccessibleName(tr("Graph"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 140)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.camera = Camera(self)
        Touchpad(self, self._pan, self._zoom_at)
        self.scene = Scene([], [])
        self.follows_step = True
        self._wants_unrolled = False
        self._unrolled_at = (0, 0)
        self._magnified = magnification()
        #: The folded scene, and what it was built from. It is reused while only numbers change.
        self._folded: tuple[object, Scene] = None, self.scene
        self._untypeset: dict[str, None] = {}
        self._typesetter = Worker(self, unhurried=True)
        self._stamps = Stamps()
        self._sharpener = QTimer(self, singleShot=True, interval=15)
        self._sharpener.timeout.connect(self.update)
        self._cache = CardCache()
        workspace.changed.connect(self._stamps.clear)
        workspace.opened.connect(self._start_afresh)
        workspace.changed.connect(self.rebuild)
        workspace.moved.connect(self._follow)
        workspace.selected.connect(self.update)
        workspace.marks_changed.connect(self.update)
        workspace.breakpoints_changed.connect(self.update)

    @property
    def is_unrolled(self) -> bool:
        return self._wants_unrolled and bool(self.workspace.run.graph.sequences)

    @property
    def _now(self) -> tuple[int, int]:
        """The step of time at the cursor, and the clock that it counts on."""
        return self.workspace.t, self.workspace.trace.clock_at(self.workspace.cursor)

    def toggle_following(self) -> None:
        self.follows_step = not self.follows_step

    def toggle_unrolled(self) -> None:
        self._wants_unrolled = not self.is_unrolled and bool(self.workspace.run.graph.sequences)
        self.rebuild()
        self.fit()

    def _start_afresh(self) -> None:
        self.camera.is_fitted, self._wants_unrolled = True, False

    def rebuild(self) -> None:
        workspace, diagram, old = self.workspace, self.workspace.diagram, self.scene
        self._cache = CardCache()
        if self.is_unrolled:
            self.scene = unrolled_scene(workspace.diagram, workspace.run, *self._now)
            self._unrolled_at = self._now
        else:
            plan = workspace.positions, diagram.kinds, diagram.ports, diagram.links
            if plan != self._folded[0]:
                self._folded = plan, Scene.folded(diagram, workspace.positions)
            self.scene = self._folded[1]
        grown, self._magnified = magnification() / self._magnified, magnification()
        if self.camera.is_fitted:
            self.fit()
        elif grown != 1:
            self.camera.zoom_by(grown)
            QTimer.singleShot(0, self, self._follow)  # Wait until the docks have their new sizes.
        elif not self.is_unrolled and self.scene is not old:
            self._reveal_new(old)
        self.update()

    def _reveal_new(self, old: Scene) -> None:
        """Bring a newly added name into view."""
        nodes = self.workspace.run.graph.nodes
        new = [c.rect for c in self.scene.cards if nodes[c.key].named and not old.card(c.key)]
        if new and not self.camera.visible.contains(new[-1].center()):
            self.camera.pan_to(new[-1].adjusted(-12, -12, 12, 12))

    def fit(self) -> None:
        """Show the whole graph.

        If it is unrolled, show the current step and part of each neighbour.
        """
        bounds = self.scene.bounds
        if area := self.scene.steps.get(self.workspace.t):
            width = max(1.5 * area.width(), self.width() / (DETAIL_ZOOM * magnification()) - 20)
            left = max(area.center().x() - width / 2, bounds.left())
            right = min(left + width, bounds.right())
            left = max(right - width, bounds.left())
            bounds = QRectF(left, bounds.top(), right - left, bounds.height())
        self.camera.fit(bounds)

    def _follow(self) -> None:
        self._cache.arrays.clear()
        if self.is_unrolled and self._unrolled_at != self._now:
            self.rebuild()
        if self.follows_step and (focus := lights_of(self.workspace, self.scene).focus):
            rects = [card.rect.adjusted(-12, -12, 12, 12) for card in focus]
            self.camera.reveal(rects, self.scene.bounds)
        self.update()

    def _is_ready(self, latex: str) -> bool:
        """Whether a formula is typeset. If not, queue it. Its card shows plain text meanwhile."""
        if is_typeset(latex):
            return True
        self._untypeset[latex] = None
        if not self._typesetter.is_busy:
            self._typesetter.start(self._typesetting(), lambda _: self.update(), wait=0)
        return False

    def _typesetting(self) -> Work[None]:
        while self._untypeset:
            typeset(self._untypeset.popitem()[0])
            yield

    @property
    def card_painter(self) -> CardPainter:
        return CardPainter(self.workspace, self.camera.zoom, self._is_ready, self._cache)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._untypeset.clear()
        self._stamps.begin_frame()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme().pane))
            if not self.scene.cards:
                draw_text(
                    painter,
                    QRectF(self.rect()),
                    tr("Double-click to add a node"),
                    theme().muted,
                    15,
                )
            painter.setTransform(self.camera.transform)
            drawing = scene_stages(
                painter,
                self.workspace,
                self.scene,
                self.camera.visible,
                self._is_ready,
                zoom=self.camera.zoom,
                cache=self._cache,
                stamps=self._stamps,
            )
            finish(drawing)
            self.paint_overlay(painter)
        if self._stamps.is_blurred:
            self._sharpener.start()

    def paint_overlay(self, painter: QPainter) -> None:
        """Paint over the scene. `Canvas` shows the drag under way here."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.camera.is_fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_at(1.0015 ** event.angleDelta().y(), event.position())

    def _zoom_at(self, factor: float, point: QPointF) -> None:
        self.camera.zoom_by(factor, self.camera.to_scene(point))

    def _pan(self, pixels: QPointF) -> None:
        self.camera.look_at(self.camera.centre - pixels / self.camera.zoom, self.camera.zoom)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            point = self.camera.to_scene(QPointF(event.pos()))
            card, port = self.scene.card_at(point), self.scene.port_at(point)
            text = self.card_painter.tooltip(card, point) if card else ""
            if port and port[1]:
                names = self.workspace.run.graph.nodes[port[1][0]].op.ports
                text = tr("input “{name}”", name=names[min(port[1][1], len(names) - 1)])
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)
