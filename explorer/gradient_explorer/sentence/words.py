"""The sentence as a flow of word chips: click one to centre the window, drag the window's edges."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gradient_explorer.look.pen import draw_box, draw_text, pen, text_width
from gradient_explorer.look.theme import colour, theme
from gradient_explorer.look.words import as_tooltip, tr

GAP, MARGIN, LINE = 5, 8, 15


@dataclass(frozen=True)
class Chip:
    word: str
    #: The word's place in the sentence. Padding lies before 0 and past the end.
    position: int
    label: str = ""
    #: What the model takes it for, with its confidence.
    prediction: str = ""
    is_wrong: bool = False
    #: Padding and unknown words have no vector of their own.
    is_faint: bool = False
    tip: str = ""


class WordChips(QWidget):
    word_clicked = Signal(int)
    label_clicked = Signal(int, object)
    radius_dragged = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Words. The arrow keys choose one, and Enter changes its label."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.chips: list[Chip] = []
        self.rects: list[QRectF] = []
        self.centre = 0
        self.radius: int | None = None
        self._is_dragging = False

    def show_chips(self, chips: list[Chip], centre: int, radius: int | None) -> None:
        self.centre, self.radius = centre, radius
        if chips != self.chips:
            self.chips = chips
            self._flow()
        self.update()

    def _flow(self) -> None:
        height = 22 + LINE * (1 + any(chip.prediction for chip in self.chips))
        x, y, self.rects = float(MARGIN), 4.0, []
        for chip in self.chips:
            wanted = max(
                text_width(chip.word, 13),
                text_width(chip.label, 10, True),
                text_width(chip.prediction, 10, True),
                12,
            )
            width = min(wanted + 12, self.width() - 2 * MARGIN)
            if x + width > self.width() - MARGIN and x > MARGIN:
                x, y = MARGIN, y + height + GAP
            self.rects.append(QRectF(x, y, width, height))
            x += width + GAP
        self.setMinimumHeight(round(y + height + 4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._flow()

    def rect_of(self, position: int) -> QRectF:
        index = position - self.chips[0].position if self.chips else -1
        return self.rects[index] if 0 <= index < len(self.rects) else QRectF()

    def handles(self) -> list[QRectF]:
        if self.radius is None or not self.chips:
            return []
        first, last = (
            self.rect_of(self.centre - self.radius),
            self.rect_of(self.centre + self.radius),
        )
        return [
            QRectF(x - 2, rect.top() + 5, 4, rect.height() - 10)
            for x, rect in ((first.left() - 2, first), (last.right() + 2, last))
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, visible = theme(), QRectF(event.rect())
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour(colours.pane))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for chip, rect in zip(self.chips, self.rects, strict=True):
                if rect.intersects(visible):
                    self._paint_chip(painter, chip, rect)
            for handle in self.handles():
                draw_box(painter, handle, colours.accent, radius=2)

    def _paint_chip(self, painter: QPainter, chip: Chip, rect: QRectF) -> None:
        colours = theme()
        in_window = abs(chip.position - self.centre) <= (self.radius or 0)
        outline = (
            pen(colours.accent, 3 if self.hasFocus() else 2)
            if chip.position == self.centre
            else pen(colours.wire, 1, True)
            if chip.is_faint
            else None
        )
        draw_box(
            painter,
            rect,
            colours.accent if in_window else colours.inset,
            outline,
            alpha=40 if in_window else 255,
        )
        line = QRectF(rect.left(), rect.top() + 2, rect.width(), 19)
        draw_text(painter, line, chip.word, colours.muted if chip.is_faint else colours.text, 13)
        line = QRectF(rect.left(), line.bottom() - 1, rect.width(), LINE)
        is_entity = chip.label != "O"
        draw_text(
            painter,
            line,
            chip.label,
            colours.accent if is_entity else colours.muted,
            10,
            bold=is_entity,
        )
        draw_text(
            painter,
            line.translated(0, LINE - 1),
            chip.prediction,
            colours.error if chip.is_wrong else colours.muted,
            10,
            bold=chip.is_wrong,
        )

    def _chip_at(self, point: QPointF) -> tuple[Chip, QRectF] | None:
        return next(
            (
                (chip, rect)
                for chip, rect in zip(self.chips, self.rects, strict=True)
                if rect.adjusted(-3, -3, 3, 3).contains(point)
            ),
            None,
        )

    def _on_handle(self, point: QPointF) -> bool:
        return any(handle.adjusted(-3, -3, 3, 3).contains(point) for handle in self.handles())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = self._on_handle(event.position())
        if not self._is_dragging and (found := self._chip_at(event.position())) and found[0].label:
            chip, rect = found
            if (
                event.button() == Qt.MouseButton.RightButton
                or 21 < event.position().y() - rect.top() < 21 + LINE
            ):
                self.label_clicked.emit(chip.position, event.globalPosition().toPoint())
            else:
                self.word_clicked.emit(chip.position)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_edge = self._is_dragging or self._on_handle(event.position())
        self.setCursor(
            Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.PointingHandCursor
        )
        if self._is_dragging and (found := self._chip_at(event.position())):
            self.radius_dragged.emit(abs(found[0].position - self.centre))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): +1}.get(event.key())
        if move and any(chip.position == self.centre + move and chip.label for chip in self.chips):
            self.word_clicked.emit(self.centre + move)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.chips:
            self.label_clicked.emit(
                self.centre, self.mapToGlobal(self.rect_of(self.centre).bottomLeft().toPoint())
            )
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            found = self._chip_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tooltip(found[0].tip if found else ""), self)
            return True
        return super().event(event)
