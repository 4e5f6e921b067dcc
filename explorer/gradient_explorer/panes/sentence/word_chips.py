"""The sentence as a flow of word chips: click one to centre the window, drag the window's edges."""

from bisect import bisect_left
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from gradient_core.text.tags import OUTSIDE
from gradient_explorer.paint.pen import draw_box, draw_text, pen, text_width
from gradient_explorer.paint.theme import magnification, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.sheet import DrawnView

GAP, MARGIN, WORD_LINE, LINE = 5, 8, 18, 13


@dataclass(frozen=True)
class Chip:
    word: str
    #: The word's place in the sentence. Padding lies before 0 and past the end.
    position: int
    label: str = ""
    #: What the model takes it for, with its confidence.
    prediction: str = ""
    is_wrong: bool = False
    #: Padding and unknown words are drawn faint, since they have no vector of their own.
    is_faint: bool = False
    tip: str = ""


class WordChips(DrawnView):
    word_clicked = Signal(int)
    label_clicked = Signal(int, object)
    radius_dragged = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Words. The arrow keys choose one, and Enter changes its label."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(LINE)
        self.setMouseTracking(True)
        self.chips: list[Chip] = []
        self._latest: list[Chip] = []
        self._rects: list[QRectF] = []
        self.centre = 0
        self.radius: int | None = None
        self._is_dragging = False
        self.shows_labels = True

    def show_chips(self, chips: list[Chip], centre: int, radius: int | None) -> None:
        """Show the chips. They keep their places during a drag, so as to stay under the pointer."""
        if (chips, centre, radius) == (self.chips, self.centre, self.radius):
            self._latest = chips
            return
        self._latest, self.centre, self.radius = chips, centre, radius
        if not self._is_dragging:
            if chips != self.chips:
                self.chips = chips
                self.fit_scroll_bars()
            self.reveal(centre)
        self.viewport().update()

    def fit_scroll_bars(self) -> None:
        height = WORD_LINE + LINE * (1 + any(chip.prediction for chip in self.chips)) + 1
        bar = self.verticalScrollBar()
        right = (self.width() - bar.sizeHint().width()) / magnification()
        x, y, self._rects = float(MARGIN), 4.0, []
        for chip in self.chips:
            below = max(
                text_width(chip.label, 10, True), text_width(chip.prediction, 10, chip.is_wrong)
            )
            width = min(max(text_width(chip.word, 13), below, 12) + 8, right - MARGIN)
            if x + width > right and x > MARGIN:
                x, y = MARGIN, y + height + GAP
            self._rects.append(QRectF(x, y, width, height))
            x += width + GAP
        bar.setRange(0, max(0, round(y + height + 3 - self.area.height())))
        bar.setPageStep(round(self.area.height()))

    def rect_of(self, position: int) -> QRectF:
        index = position - self.chips[0].position if self.chips else -1
        rect = self._rects[index] if 0 <= index < len(self._rects) else QRectF()
        return rect.translated(0, -self.verticalScrollBar().value())

    def reveal(self, position: int) -> None:
        rect, bar = self.rect_of(position), self.verticalScrollBar()
        bar.setValue(
            bar.value() + round(min(rect.top() - 4, max(rect.bottom() + 3 - self.area.height(), 0)))
        )

    def handles(self) -> list[QRectF]:
        if self.radius is None or not self.chips:
            return []
        first, last = (self.rect_of(self.centre + side * self.radius) for side in (-1, 1))
        edges = ((first.left() - 2, first), (last.right() + 2, last))
        return [
            QRectF(x - 2, rect.top() + 5, 4, rect.height() - 10)
            for x, rect in edges
            if rect.width()
        ]

    def _in_view(self) -> list[tuple[Chip, QRectF]]:
        top = self.verticalScrollBar().value()
        first = bisect_left(self._rects, float(top), key=QRectF.bottom)
        last = bisect_left(self._rects, top + self.area.height(), key=QRectF.top)
        return [(chip, self.rect_of(chip.position)) for chip in self.chips[first:last]]

    def paint(self, painter: QPainter) -> None:
        for chip, rect in self._in_view():
            self._paint_chip(painter, chip, rect)
        for handle in self.handles():
            draw_box(painter, handle, theme().accent, radius=2)

    def _paint_chip(self, painter: QPainter, chip: Chip, rect: QRectF) -> None:
        colours = theme()
        outline = pen(colours.wire, 1, dashed=True) if chip.is_faint else None
        if chip.position == self.centre:
            outline = pen(colours.accent, 3 if self.hasFocus() else 2, chip.is_faint)
        if abs(chip.position - self.centre) <= (self.radius or 0):
            draw_box(painter, rect, colours.accent, outline, alpha=40)
        else:
            draw_box(painter, rect, colours.inset, outline)
        line = QRectF(rect.left(), rect.top() + 1, rect.width(), WORD_LINE)
        draw_text(painter, line, chip.word, colours.muted if chip.is_faint else colours.text, 13)
        line = QRectF(rect.left(), rect.top() + WORD_LINE, rect.width(), LINE)
        is_entity = chip.label != OUTSIDE
        draw_text(
            painter,
            line,
            chip.label if self.shows_labels else "",
            colours.accent if is_entity else colours.muted,
            10,
            bold=is_entity,
        )
        code = colours.error if chip.is_wrong else colours.muted
        draw_text(
            painter, line.translated(0, LINE - 1), chip.prediction, code, 10, bold=chip.is_wrong
        )

    def _chip_at(self, point: QPointF) -> tuple[Chip, QRectF] | None:
        return next((found for found in self._in_view() if _is_near(found[1], point)), None)

    def click(self, point: QPointF) -> None:
        self._is_dragging = any(_is_near(handle, point) for handle in self.handles())
        if not self._is_dragging and (found := self._chip_at(point)) and found[0].label:
            if self.shows_labels and WORD_LINE < point.y() - found[1].top() < WORD_LINE + LINE:
                self._offer_labels(found[0].position)
            else:
                self.word_clicked.emit(found[0].position)

    def _offer_labels(self, position: int) -> None:
        corner = self.rect_of(position).bottomLeft() * magnification()
        self.label_clicked.emit(position, self.mapToGlobal(corner.toPoint()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position() / magnification()
        on_edge = self._is_dragging or any(_is_near(handle, point) for handle in self.handles())
        self.viewport().setCursor(
            Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.PointingHandCursor
        )
        if self._is_dragging and (found := self._chip_at(point)):
            self.radius_dragged.emit(abs(found[0].position - self.centre))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False
        self.show_chips(self._latest, self.centre, self.radius)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        words = {chip.position for chip in self.chips if chip.label}
        move = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): +1}.get(event.key())
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if move and self.centre + move in words:
            self.word_clicked.emit(self.centre + move)
        elif is_enter and self.shows_labels and self.centre in words:
            self._offer_labels(self.centre)
        else:
            super().keyPressEvent(event)

    def tooltip(self, point: QPointF) -> str:
        found = self._chip_at(point)
        return found[0].tip if found else ""


def _is_near(rect: QRectF, point: QPointF) -> bool:
    return rect.adjusted(-3, -3, 3, 3).contains(point)
