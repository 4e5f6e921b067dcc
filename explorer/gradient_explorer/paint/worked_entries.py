"""Draws one entry worked out: as a sum of products, as patches of a convolution, or as routes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from gradient_core.arrays import Array, format_number
from gradient_core.explain import page
from gradient_core.explain.product import LOCAL, ROLE_NAMES, UPSTREAM, VALUE, as_factor
from gradient_explorer.paint import heat
from gradient_explorer.paint.blocks import Block, Box, Column, Hits, Row, Tensor, Text
from gradient_explorer.paint.pen import LEFT, RIGHT, draw_box, draw_text, pen
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr

LINE, SIGN = 16, 16


def role_colour(role: str) -> str:
    return role and getattr(theme(), "accent" if role == VALUE else role)


@dataclass
class SummandTable(Block):
    summands: page.Summands

    def _lines(self) -> Iterator[tuple[str, ...]]:
        yield tr("from"), tr(ROLE_NAMES[UPSTREAM]), "", tr(ROLE_NAMES[LOCAL]), "", tr("product")
        for place, factors, product in self.summands.rows:
            up, slope = map(format_number, factors) if factors else ("", "")
            yield tr(place), up, "×" * bool(factors), slope, "=", format_number(product)

    def height(self, width: float) -> float:
        return LINE * (len(self.summands.rows) + 1)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        colours = theme()
        quiet = colours.muted
        codes = quiet, colours.upstream, quiet, colours.local, quiet, colours.downstream
        shares = 0.26, 0.21, 0.06, 0.2, 0.06, 0.21
        for number, line in enumerate(self._lines()):
            left = rect.left()
            for column, (text, code, share) in enumerate(zip(line, codes, shares, strict=True)):
                cell = QRectF(left, rect.top() + number * LINE, rect.width() * share, LINE)
                draw_text(painter, cell, text, code, 11, RIGHT if column else LEFT, not number)
                left = cell.right()

    def words(self) -> str:
        return "\n".join(" ".join(filter(None, line)) for line in self._lines())


def summands_block(block: page.Summands) -> Block:
    total = Text(f"{block.name} = {format_number(block.total)}", theme().downstream, bold=True)
    if not block.rows:
        return Box(Column([total, Text(tr(page.NOTHING_FEEDS), theme().muted, 11)], 3))
    return Box(Column([total, SummandTable(block)], 3))


def overlay_block(block: page.Overlay) -> Block:
    codes = [role_colour(role) for _, role in block.headings]
    headings = [
        Text(tr(caption), code or theme().muted, 11, True, True)
        for (caption, _), code in zip(block.headings, codes, strict=True)
    ]
    lines: list[Block] = [Text(block.equation, codes[2], bold=True), _Thirds(headings)]
    for caption, grids, total in block.patches:
        summed = tr("{part}: the sum is {total}", part=tr(caption), total=format_number(total))
        if grids:
            tensors = [
                Tensor(grid, code, tallest=110) for grid, code in zip(grids, codes, strict=True)
            ]
            lines.append(_Thirds(tensors, ("⊙", "=")))
        plain = f"{tr(caption)}: {as_factor(total)}"
        lines.append(Text(summed if grids else plain, theme().muted, 11, centred=True))
    return Column(lines, 4)


@dataclass
class _Thirds(Block):
    """Three columns of equal width, so that the rows of an overlay line up."""

    blocks: list[Text] | list[Tensor]
    signs: tuple[str, str] = ("", "")

    def _row(self, width: float) -> Row:
        first, second, third = self.blocks
        times, equals = (Text(sign, pixels=14, centred=True) for sign in self.signs)
        each = (width - 2 * SIGN) / 3 - 1
        return Row([first, times, second, equals, third], 0, [each, SIGN, each, SIGN, each])

    def height(self, width: float) -> float:
        return self._row(width).height(width)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        self._row(rect.width()).paint(painter, rect, hits)

    def words(self) -> str:
        return self._row(0).words()


@dataclass
class RouteMap(Block):
    """A pooling's input beside its upstream gradient, with arrows from outputs to winners."""

    routes: page.Routes
    #: Called with the entry of this channel that was clicked.
    pick: Callable[[int], None] | None = None

    def _rects(self, width: float) -> tuple[QRectF, QRectF]:
        """Where the values and the upstream gradient are. A single row has the gradient below."""
        values, up = (
            heat.as_grid(each.array) for each in (self.routes.values, self.routes.upstream)
        )
        if len(values) == 1:
            cell = min(width / values.shape[1], 50)
            below = QRectF(0, 2 * LINE + 48, min(50 * up.shape[1], width), 24)
            return QRectF(0, LINE, cell * values.shape[1], 24), below
        cell = min((width - 24) / (values.shape[1] + up.shape[1]), 50)
        tall = min(cell, 28, 220 / len(values))
        left = QRectF(0, LINE, cell * values.shape[1], tall * len(values))
        return left, QRectF(left.right() + 24, LINE, cell * up.shape[1], tall * len(up))

    def height(self, width: float) -> float:
        return max(each.bottom() for each in self._rects(width)) + 2

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        routes, colours = self.routes, theme()
        inner, outer = (each.translated(rect.topLeft()) for each in self._rects(rect.width()))
        values = Tensor(routes.values.array, on_click=self.pick)
        reaching = np.flatnonzero((routes.members == routes.entry).any(axis=1))
        upstream = Tensor(routes.upstream.array, colours.upstream, reaching)
        is_below = outer.top() > inner.bottom()
        for tensor, place, numbers in (
            (values, inner, routes.values),
            (upstream, outer, routes.upstream),
        ):
            end = rect.right() if is_below or place is outer else outer.left()
            caption = QRectF(place.left(), place.top() - LINE, end - place.left(), LINE)
            draw_text(painter, caption, tr(numbers.caption), tensor.code or colours.muted, 11, LEFT)
            tensor.paint_cells(painter, place)
            hits.append((place, tensor))
        for output in (
            range(len(routes.winners)) if len(routes.winners) <= page.MOST_ROUTES else reaching
        ):
            self._route(painter, inner, outer, int(output), output in reaching)
        picked = heat.cell_rect(inner, values.array, routes.entry).adjusted(3, 3, -3, -3)
        draw_box(painter, picked, None, pen(colours.text, 1, dashed=True), 0)

    def _route(
        self, painter: QPainter, inner: QRectF, outer: QRectF, output: int, is_picked: bool
    ) -> None:
        routes, colours = self.routes, theme()
        members: Array = routes.members[output][routes.members[output] >= 0]
        first, last, winner = (
            heat.cell_rect(inner, routes.values.array, int(entry))
            for entry in (members.min(), members.max(), max(routes.winners[output], 0))
        )
        outline = pen(colours.text, 2) if is_picked else pen(colours.muted)
        draw_box(painter, first.united(last), None, outline, 0)
        draw_box(painter, winner.adjusted(1, 1, -1, -1), None, pen(colours.downstream, 2), 5)
        start = heat.cell_rect(outer, routes.upstream.array, output)
        if start.top() > winner.bottom() and outer.top() > inner.bottom():
            ends = (
                QPointF(start.center().x(), start.top()),
                winner.center() + QPointF(0, winner.height() / 2),
            )
        else:
            ends = start.topLeft() + QPointF(3, 3), winner.topRight() + QPointF(-3, 3)
        painter.save()
        painter.setOpacity(1 if is_picked else 0.4)
        painter.setPen(pen(colours.downstream, 2 if is_picked else 1))
        shaft = QLineF(*ends)
        barbs = [
            QLineF.fromPolar(7, shaft.angle() + turn).translated(ends[1]) for turn in (155, 205)
        ]
        painter.drawLines([shaft, *barbs])
        painter.restore()

    def words(self) -> str:
        return "\n".join(self.routes.lines)
