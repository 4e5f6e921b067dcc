"""Pictures of the graph, a step, the timeline and the curves, drawn with the window's own code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import cycle

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gradient_core.document.document import Point, Snapshot
from gradient_core.engine.feed import Recording
from gradient_core.errors import InputError
from gradient_core.export.core_formats import require_curves
from gradient_core.export.request import Request, TooLarge
from gradient_core.keys import Key
from gradient_core.training.curves import HELD_OUT_LOSS, TRAINING_LOSS, curves_of
from gradient_core.work import Work
from gradient_explorer.canvas.scene import Scene
from gradient_explorer.canvas.scene_painter import lights_of, scene_stages
from gradient_explorer.canvas.unrolled import unrolled_scene
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Column, Row, Text, heading
from gradient_explorer.paint.theme import magnification, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.paint.typeset import typeset
from gradient_explorer.panes.step_pane import step_page
from gradient_explorer.panes.timeline import step_columns
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.panes.timeline.timeline_pane import TimelinePane
from gradient_explorer.widgets.plot import Curve, Plot

MARGIN = 12
MOST_CARDS, MOST_COLUMNS, COLUMNS_IN_VIEW = 400, 60, 10
#: The part of a large graph that counts as in view, where no window says what is.
NEIGHBOURHOOD = QSizeF(820, 740)
#: A graph up to this size is shown whole, even if only the part in view is asked for.
WHOLE = QSizeF(1100, 1000)
PAGE_WIDTH, COLUMN_WIDTH = 520, 108
PLOT_WIDTH, PLOT_HEIGHT = 720, 300


@dataclass(frozen=True)
class View:
    """What a picture takes over from the window. The defaults are for the command line."""

    positions: Mapping[Key, Point] = field(default_factory=dict)
    is_unrolled: bool = False
    #: The part of the graph that is in view; None for the part around the step.
    visible: QRectF | None = None
    jacobian_form: bool = True
    marks: Mapping[Key, tuple[str, str]] = field(default_factory=dict)
    #: The timeline's state and loss.
    state: Key | None = None
    loss: Key | None = None
    #: The training curves on show.
    plots: Sequence[Plot] = ()


@dataclass(frozen=True)
class Picture:
    size: QSizeF
    #: Paints the picture with its corner at the origin. It returns stages if there is much to
    #: paint.
    paint: Callable[[QPainter], Work[None] | None]

    def drawing(self, painter: QPainter, at: QPointF, scale: float = 1) -> Work[None]:
        painter.save()
        try:
            painter.translate(at)
            painter.scale(scale, scale)
            yield from self.paint(painter) or ()
        finally:
            painter.restore()


def of_block(block: Block, width: float) -> Picture:
    area = QRectF(0, 0, width, block.height(width))
    return Picture(area.size(), lambda painter: block.paint(painter, area, []))


def stacked(pictures: Sequence[Picture], margin: float = 0) -> Picture:
    """One picture made of these, each below the last."""
    tops = np.cumsum([margin, *(picture.size.height() + MARGIN for picture in pictures)])

    def paint(painter: QPainter) -> Work[None]:
        for picture, top in zip(pictures, tops, strict=False):
            yield from picture.drawing(painter, QPointF(margin, top))

    width = max(picture.size.width() for picture in pictures)
    return Picture(QSizeF(width + 2 * margin, tops[-1] - MARGIN + margin), paint)


def _lay_out(widget: QWidget, width: float, height: float) -> None:
    """Qt lays out a widget only when it is shown, so show it without putting it on screen."""
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(round(width), round(height))
    widget.show()


class Studio:
    """Makes pictures in a workspace of its own, so that the user can go on editing meanwhile."""

    def __init__(self, request: Request, view: View) -> None:
        self.request, self.view, self.workspace = request, view, Workspace()
        document, run = request.document, request.trace.run
        shown = document.snapshot_on_show
        placed = replace(document, positions=view.positions or document.positions)
        recording = shown.recording if shown else Recording(run.arrays)
        self.workspace.open(placed if run.plan.problems else Snapshot(placed, recording).open())
        self.workspace.worker.finish()
        self.workspace.jacobian_form = view.jacobian_form
        self.workspace.set_marks(view.marks)
        self.workspace.go_to(request.position)
        self._widgets: list[QWidget] = []

    def close(self) -> None:
        for widget in self._widgets:
            widget.close()
            widget.deleteLater()

    def picture(self, subject: str) -> Work[Picture]:
        yield
        if subject == "timeline":
            parts = yield from self._timeline()
        elif subject == "curves":
            parts = self._curves()
        elif subject == "graph":
            yield from self.typeset_cards()
            parts = [self.graph()]
        else:
            parts = [self.inspector()]
        return stacked(parts, MARGIN)

    def typeset_cards(self, near_step: bool = False) -> Work[None]:
        """Typesetting is the slow part of painting, so it goes first, a formula at a time."""
        wanted: list[str] = []

        def note_down(latex: str) -> bool:
            wanted.append(latex)
            return False

        scrap = QImage(1, 1, QImage.Format.Format_RGB32)
        with QPainter(scrap) as painter:
            yield from self.graph(near_step, note_down).drawing(painter, QPointF())
        for latex in wanted:
            typeset(latex)
            yield

    def graph(
        self, near_step: bool = False, is_ready: Callable[[str], bool] = lambda latex: True
    ) -> Picture:
        workspace, in_view = self.workspace, self.request.in_view
        if self.view.is_unrolled:
            clock = workspace.trace.clock_at(workspace.cursor)
            scene = unrolled_scene(workspace.diagram, workspace.run, workspace.t, clock)
        else:
            scene = Scene.folded(workspace.diagram, workspace.positions)
        area = scene.bounds.marginsAdded(QMarginsF(4, 8, 4, 0))
        if in_view and self.view.visible and not near_step:
            area = area.intersected(self.view.visible) or area
        elif in_view or near_step:
            area = self._around_step(scene, area)
        elif len(scene.cards) > MOST_CARDS:
            raise TooLarge(
                "the graph has {count:,} cards, and a picture holds {limit}",
                count=len(scene.cards),
                limit=MOST_CARDS,
            )

        def paint(painter: QPainter) -> Work[None]:
            painter.translate(-area.topLeft())
            painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            return scene_stages(
                painter, workspace, scene, area, is_ready, MOST_CARDS, whole_cards=True
            )

        return Picture(area.size(), paint)

    def _around_step(self, scene: Scene, whole: QRectF) -> QRectF:
        if whole.width() <= WHOLE.width() and whole.height() <= WHOLE.height():
            return whole
        focus = lights_of(self.workspace, scene).focus or scene.cards[:1]
        wanted = reduce(QRectF.united, (card.rect for card in focus[:2]), QRectF())
        wanted = wanted.adjusted(-20, -20, 20, 20) if focus else whole
        area = QRectF(QPointF(), NEIGHBOURHOOD.expandedTo(wanted.size()).boundedTo(whole.size()))
        area.moveCenter(wanted.center())
        area.moveLeft(min(max(area.left(), whole.left()), whole.right() - area.width()))
        area.moveTop(min(max(area.top(), whole.top()), whole.bottom() - area.height()))
        return area

    def inspector(self) -> Picture:
        return of_block(step_page(self.workspace, self.workspace.step), PAGE_WIDTH)

    def _timeline(self) -> Work[list[Picture]]:
        analysis = Analysis(self.workspace)
        analysis.choose(self.view.state, self.view.loss)
        if not (timeline := analysis.drawable):
            raise InputError("this model has no steps in time, so it has no timeline")
        count = min(timeline.steps, COLUMNS_IN_VIEW) if self.request.in_view else timeline.steps
        if count > MOST_COLUMNS:
            raise TooLarge(
                "the timeline has {count:,} steps, and a picture holds {limit} at most",
                count=count,
                limit=MOST_COLUMNS,
            )
        if not self.workspace.cursor:  # At the start every cell would read "not yet".
            self.workspace.go_to(len(self.workspace.trace))
        self._widgets.append(pane := TimelinePane(analysis))
        pane.is_live = False
        pane.refresh()
        analysis.finish()
        yield
        pane.refresh()
        self._widgets.append(table := pane.columns)
        table.setParent(None)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        size = QSizeF(step_columns.LABELS + 6 + count * COLUMN_WIDTH, len(table.lines) * 26 + 6)
        _lay_out(table, *(size * magnification()).toTuple())
        table.horizontalScrollBar().setValue(analysis.t - 1 - count // 2)

        def paint(painter: QPainter) -> None:
            painter.setClipRect(table.area, Qt.ClipOperation.IntersectClip)
            table.paint(painter)

        title = of_block(heading(pane.meaning.text()), size.width())
        return [
            title,
            Picture(size, paint),
            of_block(pane.sheet.page, min(size.width(), PAGE_WIDTH)),
        ]

    def _curves(self) -> list[Picture]:
        require_curves(self.request.document)
        shown = [(plot.accessibleName(), plot.curves, plot.is_log) for plot in self.view.plots]
        pictures = []
        for name, curves, is_log in shown or [(tr("Loss"), self._losses(), False)]:
            self._widgets.append(plot := Plot(name))
            plot.show_curves(curves, is_log)
            plot.legend.hide()  # A label comes out clipped in SVG.
            _lay_out(plot, PLOT_WIDTH, PLOT_HEIGHT)
            axis = Text(tr("update"), theme().muted, 11, centred=True)
            drawn = Picture(plot.widget.sceneRect().size(), plot.paint_into)
            pictures += [
                of_block(_caption(name, curves), PLOT_WIDTH),
                drawn,
                of_block(axis, PLOT_WIDTH),
            ]
        return pictures

    def _losses(self) -> list[Curve]:
        colours, curves = theme(), []
        codes = cycle([colours.accent, colours.upstream, colours.local, colours.downstream])
        for history, code in zip(self.request.document.training.runs, codes, strict=False):
            found = curves_of(history)
            curves.append(Curve(history.name, *found[TRAINING_LOSS], code))
            if HELD_OUT_LOSS in found:
                name = tr("{run}, held out", run=history.name)
                curves.append(Curve(name, *found[HELD_OUT_LOSS], code, dashed=True))
        return curves


def _caption(name: str, curves: Sequence[Curve]) -> Block:
    keys = [
        Text(f"{'- - -' if curve.dashed else '───'} {curve.name}", curve.code) for curve in curves
    ]
    return Column([heading(name), *(Row(keys[n : n + 3], 20) for n in range(0, len(keys), 3))], 4)
