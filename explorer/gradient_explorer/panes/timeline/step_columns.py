"""The timeline's table, with a column for each step. Only the columns in view are computed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QWheelEvent

from gradient_core.arrays import Array, format_number, norm
from gradient_explorer.paint import heat
from gradient_explorer.paint.pen import LEFT, draw_arrowhead, draw_box, draw_text, pen
from gradient_explorer.paint.stamps import Stamps
from gradient_explorer.paint.theme import colour, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.sheet import DrawnView
from gradient_explorer.widgets.touchpad import NOTCH

LABELS, NARROWEST, WIDEST = 112, 84, 190
LOWEST, HIGHEST = 16, 28
#: Columns grow wide enough to show a state of up to this many entries as numbers.
MOST_NUMBERS = 3

Cell = Array | str | None


@dataclass(frozen=True)
class Line:
    """One line of the table. `cell(t - 1)` gives step t's array or text, or None for "not yet"."""

    label: str
    cell: Callable[[int], Cell]
    code: str = ""
    #: The end of the colour scale, common to all its columns.
    scale: float | None = None
    #: The way that arrows between its cells point, if it has any.
    arrows: int = 0
    is_backward: bool = False


class Columns(DrawnView):
    #: A step was clicked. The arguments are t − 1, and whether the line is of the backward pass.
    clicked = Signal(int, bool)

    def __init__(self) -> None:
        super().__init__(tr("The steps of the sequence"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lines: list[Line] = []
        self.count, self.current = 0, -1
        self.marked: int | None = None
        self._narrowest = NARROWEST
        self._stamps = Stamps()
        #: A touchpad sends parts of a notch. This holds them until they add up to a whole one.
        self._turned = 0
        #: Which cells of the last frame read "not yet".
        self._waiting: list[list[bool]] = []

    @property
    def _fitting(self) -> int:
        """Only whole columns are shown, since a number that is cut may lose its sign."""
        return max(1, min(self.count, int((self.area.width() - LABELS - 6) / self._narrowest)))

    @property
    def pitch(self) -> float:
        return min(max((self.area.width() - LABELS - 6) / self._fitting, NARROWEST), WIDEST)

    @property
    def line_height(self) -> float:
        return min(max((self.area.height() - 6) / max(len(self.lines), 1), LOWEST), HIGHEST)

    def show_lines(
        self, lines: list[Line], count: int, marked: int | None = None, entries: int = 1
    ) -> None:
        self.lines, self.count, self.marked = lines, count, marked
        for_numbers = 17 + heat.NUMBER_WIDTH * entries if entries <= MOST_NUMBERS else 0
        self._narrowest = max(NARROWEST, for_numbers)
        self._stamps.clear()
        self.fit_scroll_bars()
        self.viewport().update()

    def set_current(self, row: int) -> None:
        moved, self.current, bar = row != self.current, row, self.horizontalScrollBar()
        if row >= 0 and row not in self._in_view:
            bar.setValue(row - self._fitting // 2)
        # Most steps fill no cell, and need no repaint. A change of column always needs one.
        if moved or self._waiting != [
            [line.cell(each) is None for line in self.lines] for each in self._in_view
        ]:
            self.viewport().update()

    @property
    def _in_view(self) -> range:
        first = self.horizontalScrollBar().value()
        return range(first, min(self.count, first + self._fitting))

    def fit_scroll_bars(self) -> None:
        across, down, size = (
            self.horizontalScrollBar(),
            self.verticalScrollBar(),
            self.area.size().toSize(),
        )
        across.setRange(0, max(0, self.count - self._fitting))
        across.setPageStep(self._fitting)
        down.setRange(0, max(0, round(len(self.lines) * self.line_height) + 6 - size.height()))
        down.setPageStep(size.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, across, down = (
            event.angleDelta(),
            self.horizontalScrollBar(),
            self.verticalScrollBar(),
        )
        if down.maximum() and not turn.x():
            down.setValue(down.value() - turn.y())
        else:
            columns, self._turned = divmod(self._turned + (turn.x() or turn.y()), NOTCH)
            across.setValue(across.value() - columns)

    def cell_rect(self, row: int, line: int) -> QRectF:
        left = LABELS + (row - self.horizontalScrollBar().value()) * self.pitch
        top = 3 + line * self.line_height - self.verticalScrollBar().value()
        return QRectF(left + 8, top + 1.5, self.pitch - 16, self.line_height - 3)

    def paint(self, painter: QPainter) -> None:
        colours, area = theme(), self.area
        self._waiting = []
        height = len(self.lines) * self.line_height + 8
        self._stamps.begin_frame()
        for row in self._in_view:
            cells = [line.cell(row) for line in self.lines]
            self._waiting.append([cell is None for cell in cells])
            top = self.cell_rect(row, 0)
            whole = QRectF(top.left() - 16, top.top() - 5, self.pitch + 16, height)
            state = row == self.current, whole.width(), height, *self._waiting[-1]
            paint = partial(self._paint_column, row=row, cells=cells)
            self._stamps.draw(painter, whole, row, state, paint)
        painter.fillRect(QRectF(0, 0, LABELS, area.height()), colour(colours.pane))
        first, down = self.cell_rect(0, 0), self.line_height
        for number, line in enumerate(self.lines):
            place = first.translated(0, number * down)
            draw_text(
                painter,
                QRectF(8, place.top(), LABELS - 10, place.height()),
                line.label,
                line.code or colours.muted,
                11,
                LEFT,
                bool(line.arrows),
            )

    def _paint_column(self, painter: QPainter, row: int, cells: list[Cell]) -> None:
        top, down = self.cell_rect(row, 0), self.line_height
        if row in (self.current, self.marked):
            code = theme().downstream if row == self.current else theme().error
            whole = top.adjusted(-4, -3, 4, (len(cells) - 1) * down + 3)
            draw_box(painter, whole, code, pen(code, 1.5, row == self.marked), alpha=22)
        for number, (line, cell) in enumerate(zip(self.lines, cells, strict=True)):
            self._paint_cell(painter, line, row, cell, top.translated(0, number * down))

    def _paint_cell(
        self, painter: QPainter, line: Line, row: int, cell: Cell, rect: QRectF
    ) -> None:
        colours = theme()
        if cell is None:
            draw_text(painter, rect, tr("not yet"), colours.wire, 10)
        elif isinstance(cell, str):
            draw_text(
                painter,
                rect.adjusted(-4, 0, 4, 0),
                cell,
                colours.text if line is self.lines[0] else colours.muted,
                12 if line is self.lines[0] else 10,
                bold=row == self.current and line is self.lines[0],
            )
        elif cell.size == 1:
            draw_text(painter, rect, format_number(cell.flat[0]), line.code or colours.text, 12)
        else:
            heat.draw_cells(painter, rect, cell.ravel(), line.scale, pixels=9)
            draw_box(painter, rect, None, pen(line.code or colours.border), 0)
        if line.arrows and cell is not None and 0 <= row - line.arrows < self.count:
            code, middle = line.code or colours.wire, rect.center().y()
            tip = rect.left() - 1 if line.arrows > 0 else rect.right() + 1
            painter.setPen(pen(code, 1.5))
            painter.drawLine(QLineF(tip - 14 * line.arrows, middle, tip - 4 * line.arrows, middle))
            draw_arrowhead(painter, QPointF(tip, middle), line.arrows, code, 7)

    def _place_at(self, point: QPointF) -> tuple[int, int] | None:
        row = self.horizontalScrollBar().value() + int((point.x() - LABELS) // self.pitch)
        line = int((point.y() - 3 + self.verticalScrollBar().value()) // self.line_height)
        return (row, min(max(line, 0), len(self.lines) - 1)) if row in self._in_view else None

    def click(self, point: QPointF) -> None:
        if place := self._place_at(point):
            self.clicked.emit(place[0], self.lines[place[1]].is_backward)

    def tooltip(self, point: QPointF) -> str:
        if not (place := self._place_at(point)):
            return ""
        line = self.lines[place[1]]
        if not isinstance(cell := line.cell(place[0]), np.ndarray):
            return cell or ""
        cell = cell.ravel() if cell.ndim else cell
        entry = heat.cell_at(self.cell_rect(*place), cell, point)
        lines = [f"{line.label}, t = {place[0] + 1}"]
        if cell.ndim:
            lines.append(f"{tr('norm')} {format_number(float(norm(cell)), 6)}")
        if entry is not None:
            lines.append(heat.entry_text(cell, entry).removeprefix(" = "))
        return "\n".join(lines)
