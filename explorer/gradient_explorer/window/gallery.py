"""The lesson gallery: the whole course as tiles, each with a sketch of its graph."""

from math import ceil

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
)

from gradient_core import lessons
from gradient_core.engine.run import pass_stages
from gradient_core.work import Work
from gradient_explorer.canvas.card_painter import fill_of
from gradient_explorer.canvas.scene import Scene
from gradient_explorer.model.worker import Worker
from gradient_explorer.paint.blocks import Text
from gradient_explorer.paint.diagram import Diagram
from gradient_explorer.paint.pen import LEFT, draw_box, draw_text, pen
from gradient_explorer.paint.placement import complete
from gradient_explorer.paint.theme import magnification, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.controls import Index
from gradient_explorer.window.project_files import Files

TILE = QSize(222, 140)


class Tiles(QStyledItemDelegate):
    def __init__(self, parent: QListWidget) -> None:
        super().__init__(parent)
        self._list = parent
        self.lessons = list(lessons().values())
        #: By row, each lesson's graph and the colours of its cards.
        self.sketches: dict[int, tuple[Scene, list[str]]] = {}

    def sketch_all(self) -> Work[None]:
        for row, lesson in enumerate(self.lessons):
            document = lesson.open()
            run = yield from pass_stages(document.feed, strict=False)
            diagram = Diagram(document, run.plan)
            scene = Scene.folded(diagram, complete(diagram, document.positions))
            self.sketches[row] = scene, [fill_of(run.graph, card.key) for card in scene.cards]
            self._list.viewport().update()
            yield

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return TILE * magnification()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, lesson = theme(), self.lessons[index.row()]
        is_current = QStyle.StateFlag.State_Selected in option.state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(option.rect.topLeft())
        painter.scale(magnification(), magnification())
        tile = QRectF(5, 5, TILE.width() - 10, TILE.height() - 10)
        outline = pen(colours.accent, 2) if is_current else pen(colours.border)
        draw_box(painter, tile, colours.inset, outline, 8)
        line = QRectF(tile.left() + 9, tile.top() + 5, tile.width() - 18, 16)
        draw_text(
            painter, line, f"{index.row() + 1} · {tr(lesson.chapter)}", colours.muted, 11, LEFT
        )
        title = Text(tr(lesson.title), bold=True)
        below = QRectF(line.left(), line.bottom() + 1, line.width(), title.height(line.width()))
        title.paint(painter, below, [])
        if sketch := self.sketches.get(index.row()):
            _draw_sketch(painter, tile.adjusted(8, below.bottom() - 1, -8, -5), *sketch)
        painter.restore()


def _draw_sketch(painter: QPainter, place: QRectF, scene: Scene, fills: list[str]) -> None:
    bounds = scene.bounds
    zoom = min(place.width() / bounds.width(), place.height() / bounds.height(), 0.22)
    painter.translate(place.center())
    painter.scale(zoom, zoom)
    painter.translate(-bounds.center())
    for wire in scene.wires:
        code = theme().carried if wire.link.is_delayed else theme().wire
        painter.strokePath(scene.path(wire), pen(code, 1 / zoom))
    for card, fill in zip(scene.cards, fills, strict=True):
        draw_box(painter, card.rect, fill, pen(theme().wire, 1 / zoom), 16)


class Gallery(QDialog):
    def __init__(self, files: Files) -> None:
        super().__init__(files.window)
        self.setWindowTitle(tr("Lessons"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = files
        self.list = QListWidget()
        self.list.setAccessibleName(tr("The lessons, in the order of the course"))
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.tiles = Tiles(self.list)
        self.list.setItemDelegate(self.tiles)
        for lesson in self.tiles.lessons:
            QListWidgetItem(tr(lesson.title), self.list)
        self.guidance = controls.label(wrap=True)
        self.guidance.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        opener = controls.button(tr("Open"), tr("Open a copy of this lesson"), self._open)
        opener.setObjectName("primary")
        opener.setDefault(True)
        below = controls.row(self.guidance, opener, margin=0)
        below.setStretch(0, 1)
        controls.fill(QVBoxLayout(self), [self.list, below])
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self._open)
        names, origin = list(lessons()), files.workspace.document.origin
        self.list.setCurrentRow(names.index(origin) if origin in names else 0)
        across = min(int((files.window.width() / magnification() - 48) // TILE.width()), 6)
        down = ceil(len(names) / max(across, 1))
        wanted = QSize(across * TILE.width() + 48, down * TILE.height() + 84) * magnification()
        self.resize(wanted.boundedTo(files.window.size()))
        Worker(self).start(self.tiles.sketch_all())

    def _describe(self, row: int) -> None:
        self.guidance.setText(tr(" ".join(self.tiles.lessons[row].guidance.split())))

    def _open(self) -> None:
        name = self.tiles.lessons[self.list.currentRow()].name
        self.accept()
        self._files.open_lesson(name)


def show_gallery(files: Files) -> None:
    Gallery(files).open()
