"""A tensor of three or more axes as small pictures of its slices, on one colour scale."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gradient_core.arrays import Array, largest_size, slice_at, slice_count
from gradient_core.engine.run import Run
from gradient_core.explain.word_labels import shown_part
from gradient_core.keys import Key
from gradient_explorer.paint import heat
from gradient_explorer.paint.blocks import Block, Hits, Tensor
from gradient_explorer.paint.pen import LEFT, draw_box, draw_text, pen, text_width
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr

GAP, LABEL, FOOTER, BUTTON = 8, 14, 20, 24
#: The sizes of a cell that shows its number, and the widths that a slice without numbers may have.
CELL_WIDTH, CELL_HEIGHT, NARROWEST, WIDEST = 38, 16, 60, 160
MOST_NUMBER_ROWS = 8


class Layout(NamedTuple):
    across: int
    down: int
    width: float
    height: float


@dataclass
class SmallMultiples(Tensor):
    """Where the slices do not all fit, two buttons turn the pages. It opens at a lit entry."""

    page: int | None = None

    @cached_property
    def _scale(self) -> float:
        return largest_size(self.array)

    @cached_property
    def _lit(self) -> tuple[Array, Array]:
        """The slice of each lit entry, and its place there."""
        return np.divmod(np.asarray(self.lit, int), self.array.shape[-2] * self.array.shape[-1])

    def width(self) -> float:
        each = max(self._margin + CELL_WIDTH * self.array.shape[-1], NARROWEST)
        return min(slice_count(self.array), 4) * (each + GAP) - GAP

    def _layout(self, room: float) -> Layout:
        rows, columns = self.array.shape[-2:]
        count, least = slice_count(self.array), text_width(slice_at(self.array, 0)[0], 10) + 6
        narrowest = max(self._margin + (heat.cell_width(self.array) + 2) * columns, least)
        if narrowest <= room and rows <= MOST_NUMBER_ROWS:
            widest, height = self._margin + CELL_WIDTH * columns, rows * CELL_HEIGHT
        else:
            narrowest = min(max(self._margin + 8 * columns, NARROWEST, least), WIDEST, room)
            widest = narrowest = min(self.width(), room) if self.row_labels else narrowest
            square = (narrowest - self._margin) * rows / columns
            height = rows * 14 if self.row_labels and rows <= 40 else min(max(square, 14), WIDEST)
        across = max(min(int((room + GAP) // (narrowest + GAP)), count), 1)
        width = min(max(widest, narrowest), (room + GAP) / across - GAP)
        height += LABEL + self._header(width - self._margin)
        down = max(min(ceil(count / across), int(self.tallest // height)), 1)
        return Layout(across, down, width, height)

    def height(self, width: float) -> float:
        layout = self._layout(width)
        return layout.down * (layout.height + 2) + FOOTER

    def _shown(self, layout: Layout) -> range:
        each = layout.across * layout.down
        slices = range(slice_count(self.array))
        if self.page is None:
            self.page = int(self._lit[0][0]) // each if len(self.lit) else 0
        first = self.page % ceil(len(slices) / each) * each
        return slices[first : first + each]

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        layout = self._layout(rect.width())
        shown, used = self._shown(layout), layout.across * (layout.width + GAP) - GAP
        left = rect.left() + (rect.width() - used) / 2 * self.centred
        top = rect.center().y() - self.height(rect.width()) / 2
        for place, number in enumerate(shown):
            row, column = divmod(place, layout.across)
            corner = QPointF(left + column * (layout.width + GAP), top + row * (layout.height + 2))
            area = QRectF(corner.x(), corner.y(), layout.width, layout.height)
            self._paint_slice(painter, area, number, hits)
        width = rect.width() if len(shown) < slice_count(self.array) else max(used, 110)
        start = rect.center().x() - width / 2 if self.centred else rect.left()
        footer = QRectF(start, top + layout.down * (layout.height + 2) + 2, width, FOOTER - 3)
        self._paint_footer(painter, footer, shown, hits)

    def _paint_slice(self, painter: QPainter, area: QRectF, number: int, hits: Hits) -> None:
        label, matrix = slice_at(self.array, number)
        slices, places = self._lit
        lit = places[slices == number]
        code = theme().text if len(lit) else theme().muted
        title = QRectF(area.left(), area.top(), area.width(), LABEL)
        draw_text(painter, title, label, code, 10, LEFT, bold=bool(len(lit)))
        cells = area.adjusted(self._margin, LABEL + self._header(area.width() - self._margin), 0, 0)
        replace(self, array=matrix, lit=lit).paint_cells(painter, cells, self._scale)
        hits.append((cells, _Slice(self, number)))

    def _paint_footer(self, painter: QPainter, footer: QRectF, shown: range, hits: Hits) -> None:
        count = slice_count(self.array)
        if len(shown) < count:
            span = f"{shown[0] + 1}–{shown[-1] + 1}" if len(shown) > 1 else str(shown[0] + 1)
            text = tr("slices {span} of {count}", span=span, count=count)
            width = min(text_width(text, 10) + 2 * BUTTON + 12, footer.width())
            picker = QRectF(footer.left(), footer.top(), width, footer.height())
            draw_text(painter, picker.adjusted(BUTTON, 0, -BUTTON, 0), text, theme().muted, 10)
            for way, left in ((-1, picker.left()), (+1, picker.right() - BUTTON)):
                button = QRectF(left, picker.top(), BUTTON, picker.height())
                draw_box(painter, button, theme().inset, pen(theme().border), 4)
                draw_text(painter, button, "‹" if way < 0 else "›", theme().accent, 14, bold=True)
                hits.append((button, PageTurn(self, way)))
            footer = footer.adjusted(width + GAP, 0, 0, 0)
            footer.setLeft(max(footer.left(), footer.right() - 150))
        if footer.width() >= 40:
            self.paint_scale(painter, footer)


@dataclass
class _Slice(Block):
    """One slice under the mouse. It answers with the entry's place in the whole tensor."""

    whole: SmallMultiples
    number: int

    def _entry(self, rect: QRectF, point: QPointF) -> tuple[int, ...] | None:
        array = self.whole.array
        inside = heat.cell_at(rect, slice_at(array, self.number)[1], point)
        return inside and (*map(int, np.unravel_index(self.number, array.shape[:-2])), *inside)

    def tooltip(self, rect: QRectF, point: QPointF) -> str:
        return self.whole.entry_tip(self._entry(rect, point))

    def click(self, rect: QRectF, point: QPointF) -> bool:
        return self.whole.pick(self._entry(rect, point))


@dataclass
class PageTurn(Block):
    slices: SmallMultiples
    way: int

    def tooltip(self, rect: QRectF, point: QPointF) -> str:
        return tr("The next slices") if self.way > 0 else tr("The slices before")

    def click(self, rect: QRectF, point: QPointF) -> bool:
        self.slices.page = (self.slices.page or 0) + self.way
        return True


def tensor_kind(array: Array) -> type[Tensor]:
    """The block that draws an array of this rank."""
    return SmallMultiples if array.ndim > 2 and array.size > 1 else Tensor


def node_tensor(run: Run, key: Key, array: Array, code: str = "", centred: bool = True) -> Tensor:
    part, words = shown_part(run, key, array)
    return tensor_kind(part)(part, code, row_labels=words, centred=centred)
