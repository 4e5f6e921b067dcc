"""The pane "By loss": which loss reaches which state. Only the part in view is computed."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QBrush, QPainter, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout

from gradient_core.arrays import Array, largest_size, short_value
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.word_labels import step_words
from gradient_core.notation.formulas import form
from gradient_explorer.paint import heat
from gradient_explorer.paint.blocks import Block, Column, Maths, Text, note
from gradient_explorer.paint.pen import RIGHT, draw_box, draw_text, pen
from gradient_explorer.paint.theme import colour, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.panes.timeline.time_pane import TimePane
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.sheet import DrawnView, Sheet

LEFT_MARGIN, TOP_MARGIN = 92, 20


@dataclass(frozen=True)
class VisiblePart:
    losses: range
    steps: range
    cell_width: float
    cell_height: float

    @property
    def rect(self) -> QRectF:
        return QRectF(
            LEFT_MARGIN,
            TOP_MARGIN,
            len(self.steps) * self.cell_width,
            len(self.losses) * self.cell_height,
        )


class LossTable(DrawnView):
    def __init__(self, analysis: Analysis) -> None:
        super().__init__(tr("The table of ∂C_k/∂s_t"))
        self.analysis = analysis
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def view(self, timeline: Timeline) -> VisiblePart:
        steps, losses = timeline.steps, timeline.loss_steps
        width, height = (self.area.width() - LEFT_MARGIN - 4, self.area.height() - TOP_MARGIN - 18)
        across, down = min(max(width / steps, 36), 90), min(max(height / max(losses, 1), 14), 26)
        row, column = self.verticalScrollBar().value(), self.horizontalScrollBar().value()
        return VisiblePart(
            range(losses)[row : row + max(1, int(height / down + 0.01))],
            range(steps)[column : column + max(1, int(width / across + 0.01))],
            across,
            down,
        )

    def fit_scroll_bars(self) -> None:
        if timeline := self.analysis.drawable:
            for bar, shown, total in (
                (self.verticalScrollBar(), "losses", timeline.loss_steps),
                (self.horizontalScrollBar(), "steps", timeline.steps),
            ):
                with QSignalBlocker(bar):
                    place = bar.value()
                    bar.setValue(0)
                    count = len(getattr(self.view(timeline), shown))
                    bar.setValue(place)
                bar.setRange(0, total - count)
                bar.setPageStep(count)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Scroll again, since a new scroll bar may cover the only row that has numbers."""
        super().resizeEvent(event)
        if timeline := self.analysis.drawable:
            self.reveal(timeline, self.analysis.t - 1)

    def reveal(self, timeline: Timeline, step: int) -> None:
        """Shows a step, and the nearest loss that counts in the output."""
        counted = np.flatnonzero(timeline.counts)
        loss = int(counted[np.argmin(abs(counted - step))]) if counted.size else step
        for bar, row in ((self.verticalScrollBar(), loss), (self.horizontalScrollBar(), step)):
            if not bar.value() <= row < bar.value() + bar.pageStep():
                bar.setValue(row - bar.pageStep() // 2)
        self.viewport().update()

    def cells(self, timeline: Timeline, view: VisiblePart) -> Array | None:
        """Signed numbers for a scalar state, and norms for any other."""
        as_norms = timeline.delta.ndim > 1
        return self.analysis.result(
            "table",
            (view.losses, view.steps),
            lambda: timeline.block(view.losses, view.steps, as_norms),
        )

    def paint(self, painter: QPainter) -> None:
        if timeline := self.analysis.drawable:
            self._paint(painter, timeline, self.view(timeline))

    def _paint(self, painter: QPainter, timeline: Timeline, view: VisiblePart) -> None:
        colours, rect = theme(), view.rect
        words, loss_words = (step_words(timeline.run, k) for k in (timeline.state, timeline.loss))
        if (cells := self.cells(timeline, view)) is None:
            draw_text(painter, rect, tr("Working it out…"), colours.muted)
        else:
            heat.draw_cells(painter, rect, cells)
            heat.draw_scale(
                painter,
                QRectF(rect.left(), rect.bottom() + 3, 170, 14),
                largest_size(cells),
                timeline.delta.ndim == 1,
            )
        reach = self.analysis.reach(timeline)
        for number, row in enumerate(view.losses):
            line = QRectF(
                rect.left(), rect.top() + number * view.cell_height, rect.width(), view.cell_height
            )
            name = f"{loss_words[row]}  k={row + 1}" if loss_words else f"k = {row + 1}"
            draw_text(
                painter,
                QRectF(2, line.top(), LEFT_MARGIN - 8, line.height()),
                name,
                colours.muted,
                10,
                RIGHT,
            )
            if reach is not None:
                first, last = (
                    rect.left() + (end - view.steps[0]) * view.cell_width
                    for end in (row - reach, row + reach + 1)
                )
                for cut in (
                    QRectF(line.topLeft(), QPointF(first, line.bottom())),
                    QRectF(QPointF(last, line.top()), line.bottomRight()),
                ):
                    if cut.width() > 0:
                        painter.fillRect(
                            cut & line, QBrush(colour(colours.wire), Qt.BrushStyle.BDiagPattern)
                        )
            if row == self.analysis.followed:
                draw_box(painter, line, None, pen(colours.local, 2), 0)
        for number, column in enumerate(view.steps):
            place = QRectF(rect.left() + number * view.cell_width, 0, view.cell_width, TOP_MARGIN)
            is_current = column == self.analysis.t - 1
            name = (
                words[column]
                if words and view.cell_width > 50
                else f"t={column + 1}"
                if column < 99
                else str(column + 1)
            )
            draw_text(
                painter,
                place,
                name,
                colours.downstream if is_current else colours.muted,
                10,
                bold=is_current,
            )

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        if not (timeline := self.analysis.drawable):
            return None
        view = self.view(timeline)
        entry = heat.cell_at(
            view.rect,
            np.empty((len(view.losses), len(view.steps))),
            QPointF(max(point.x(), LEFT_MARGIN), point.y()),
        )
        return (view.losses[entry[0]], view.steps[entry[1]]) if entry else None

    def click(self, point: QPointF) -> None:
        if cell := self._cell_at(point):
            self.analysis.follow(cell[0])

    def tooltip(self, point: QPointF) -> str:
        if not (cell := self._cell_at(point)) or not (timeline := self.analysis.timeline):
            return ""
        view, (row, column) = self.view(timeline), cell
        if (cells := self.cells(timeline, view)) is None:
            return ""
        value = float(cells[row - view.losses[0], column - view.steps[0]])
        return f"k = {row + 1}, t = {column + 1}: {value!r}"


class ByLossPane(TimePane):
    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis, "by-loss", tr("By loss"))
        self.table, self.sheet = LossTable(analysis), Sheet(tr("What the table shows"))
        controls.set_width(self.sheet, 290)
        self.followed = controls.whole_number(
            tr("The one loss to follow back"),
            0,
            1,
            lambda k: analysis.follow(k - 1 if k else None),
            tr("none"),
        )
        self._revealed: Timeline | None = None
        both = QHBoxLayout()
        both.addWidget(self.table)
        both.addWidget(self.sheet)
        self.lay_out([tr("follow loss"), self.followed, None], both)

    def show_timeline(self, timeline: Timeline) -> None:
        with QSignalBlocker(self.followed):
            self.followed.setMaximum(timeline.loss_steps)
        controls.show_value(
            self.followed, 0 if self.analysis.followed is None else self.analysis.followed + 1
        )
        self.table.fit_scroll_bars()
        if self._revealed is not timeline:
            self._revealed = timeline
            self.table.reveal(timeline, self.analysis.t - 1)
        self.sheet.show_page(Column(self._explanation(timeline), 5))

    def follow_cursor(self) -> None:
        if timeline := self.analysis.drawable:
            self.table.reveal(timeline, self.analysis.t - 1)
            self.sheet.show_page(Column(self._explanation(timeline), 5))

    def _explanation(self, timeline: Timeline) -> list[Block]:
        if timeline.loss is None:
            return [
                note(
                    tr(
                        "The output adds up no loss for each step, "
                        "so all of δ is one term, “other”."
                    )
                )
            ]
        term = self.workspace.trace.notation.by_loss(timeline.loss, timeline.state)
        blocks: list[Block] = [
            Maths.of(term if timeline.delta.ndim == 1 else form("norm", term), 18),
            note(
                tr(
                    "Each column's terms add up to δ. "
                    "They have signs and can cancel, so their norms do not."
                )
            ),
        ]
        if timeline.is_judged_whole or (timeline.weights != 1).any():
            text = tr(
                "Each row is multiplied by its weight in {output}, which may be 0.",
                output=timeline.run.output,
            )
            blocks.append(note(text))
        if self.analysis.reach(timeline) is not None:
            blocks.append(note(tr("Truncation drops the hatched terms.")))
        if (row := self.analysis.followed) is None:
            return [
                *blocks,
                note(tr("Click a row to follow that loss back on the Timeline and under Norms.")),
            ]
        if (terms := self.analysis.followed_back(timeline)) is not None:
            t = self.analysis.t
            blocks.append(
                Text(
                    f"k = {row + 1}, t = {t}: {tr(short_value(terms[t - 1]))}",
                    theme().local,
                    bold=True,
                )
            )
        return blocks
