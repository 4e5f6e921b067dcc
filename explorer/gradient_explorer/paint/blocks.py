"""Text, formulas and tensors that lay themselves out and paint on any device.

A page of blocks is rebuilt at every step in far less time than widgets would take, and the same
page can be painted into a picture.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gradient_core.arrays import Array, format_number, largest_size
from gradient_core.notation.printer import Formula
from gradient_explorer.paint import heat
from gradient_explorer.paint.pen import LEFT, RIGHT, draw_box, draw_text, metrics, pen, text_width
from gradient_explorer.paint.theme import colour, font, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.paint.typeset import SIZE, typeset

#: Where each block that reacts to the mouse was painted.
Hits = list[tuple[QRectF, "Block"]]

_WRAP = int(Qt.TextFlag.TextWordWrap)


class Block:
    def width(self) -> float:
        """The width that it would like."""
        return 0

    def height(self, width: float) -> float:
        return 0

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        """Paint into a rectangle at least as high as `height` asked for."""

    def tooltip(self, rect: QRectF, point: QPointF) -> str:
        return ""

    def click(self, rect: QRectF, point: QPointF) -> bool:
        return False

    def words(self) -> str:
        """What a screen reader says."""
        return ""


@dataclass
class Text(Block):
    text: str
    code: str = ""
    pixels: int = 12
    bold: bool = False
    centred: bool = False

    def width(self) -> float:
        return text_width(self.text, self.pixels, self.bold) + 1

    def height(self, width: float) -> float:
        sizes = metrics(self.pixels, self.bold)
        if self.width() <= width + 1 and "\n" not in self.text:
            return sizes.height()
        return sizes.boundingRect(QRectF(0, 0, width, 1e6), _WRAP, self.text).height()

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        painter.setFont(font(self.pixels, self.bold))
        painter.setPen(colour(self.code or theme().text))
        across = Qt.AlignmentFlag.AlignHCenter if self.centred else Qt.AlignmentFlag.AlignLeft
        painter.drawText(rect, _WRAP | int(across | Qt.AlignmentFlag.AlignVCenter), self.text)

    def words(self) -> str:
        return self.text


@dataclass
class Maths(Block):
    latex: str
    pixels: int = 17
    code: str = ""
    centred: bool = True
    #: What a screen reader says.
    spoken: str = ""

    @classmethod
    def of(
        cls, formula: Formula, pixels: int = 17, code: str = "", centred: bool = True
    ) -> "Maths":
        return cls(formula.latex, pixels, code, centred, formula.text)

    def _scale(self, width: float) -> float:
        return min(self.pixels / SIZE, width / max(typeset(self.latex, self.code).width, 1))

    def width(self) -> float:
        return typeset(self.latex, self.code).width * self.pixels / SIZE

    def height(self, width: float) -> float:
        return typeset(self.latex, self.code).height * self._scale(width) + 2

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        formula, scale = typeset(self.latex, self.code), self._scale(rect.width())
        left = rect.center().x() - formula.width * scale / 2 if self.centred else rect.left()
        formula.draw(painter, left, rect.center().y() - formula.height * scale / 2, scale)

    def words(self) -> str:
        return self.spoken


@dataclass
class Tensor(Block):
    """An array, as numbers if they fit, or else as a heat map. Hovering gives an exact value."""

    array: Array
    code: str = ""
    #: Entries to outline, counted row by row.
    lit: Sequence[int] | Array = ()
    on_click: Callable[[int], None] | None = None
    row_labels: Sequence[str] | None = None
    centred: bool = True

    #: The most that a heat map may take in height.
    tallest: float = 170
    column_labels: Sequence[str] | None = None
    are_shares: bool = False

    CELL, ROW, MOST_NUMBER_ROWS, MOST_LABELLED = 50, 20, 12, 40

    @property
    def _margin(self) -> float:
        return min(
            max((text_width(label, 11) + 8 for label in self.row_labels or ()), default=0), 110
        )

    def _header(self, across: float) -> float:
        """The height of the columns' labels. Those that are wider than a column stand upright."""
        labels = self.column_labels or ()
        if not labels or across < 11 * len(labels):
            return 0
        widest = max(text_width(label, 11) for label in labels) + 4
        return 16 if widest <= across / len(labels) else max(min(widest, 80), 17)

    def width(self) -> float:
        if self.array.size == 1:
            return max(text_width(format_number(self.array.flat[0], 6), 15) + 18, self.CELL)
        return self._margin + self.CELL * int(heat.as_grid(self.array).shape[1])

    def _cells(self, width: float) -> tuple[float, float, bool]:
        rows, columns = heat.as_grid(self.array).shape
        across = min(self.width(), width) - self._margin
        if rows <= self.MOST_NUMBER_ROWS and across >= heat.cell_width(self.array) * columns:
            return across, rows * self.ROW + 8 * (self.array.size == 1), True
        square = rows * across / max(columns, 1)
        tall = (
            rows * 15
            if self.row_labels and rows <= (self.MOST_LABELLED if self.column_labels else 24)
            else min(max(square, 18), self.tallest, rows * self.ROW)
        )
        return across, tall, False

    def height(self, width: float) -> float:
        across, tall, numbers = self._cells(width)
        return self._header(across) + float(tall) + (0 if numbers else 16)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        across, tall, numbers = self._cells(rect.width())
        spare = rect.width() - across - self._margin
        top = rect.center().y() - self.height(rect.width()) / 2 + self._header(across)
        cells = QRectF(
            rect.left() + self._margin + (spare / 2 if self.centred else 0), top, across, tall
        )
        self.paint_cells(painter, cells, numbers=numbers)
        if not numbers:
            span = min(max(across, 110), 170, rect.width())
            below = QRectF(cells.center().x() - span / 2, cells.bottom() + 2, span, 14)
            self.paint_scale(painter, below)
        hits.append((cells, self))

    def paint_scale(self, painter: QPainter, rect: QRectF) -> None:
        if (scale := largest_size(self.array)) or self.array.any():
            heat.draw_scale(painter, rect, scale)
        else:
            draw_text(painter, rect, tr("all 0"), theme().muted, 10)

    def paint_cells(
        self, painter: QPainter, cells: QRectF, scale: float | None = None, numbers: bool = True
    ) -> None:
        """Paint the entries into `cells`, and their labels beside and above it."""
        if self.array.size == 1 and scale is None:
            draw_box(painter, cells, theme().inset, radius=3)
            draw_text(painter, cells, format_number(self.array.flat[0], 6), theme().text, 15)
        else:
            wide = cells.width() >= 40 * heat.as_grid(self.array).shape[1]
            pixels = 11 if wide else 10
            heat.draw_cells(painter, cells, self.array, scale, numbers, pixels, self.are_shares)
        draw_box(painter, cells, None, pen(self.code or theme().border, 1.5 if self.code else 1), 2)
        if self.array.size > 1 or scale is not None:
            outline = pen(theme().text, 1.5 if numbers else 1)
            for entry in np.asarray(self.lit[:400]):
                draw_box(painter, heat.cell_rect(cells, self.array, int(entry)), None, outline, 0)
        if self.row_labels and (step := cells.height() / len(self.row_labels)) >= 12:
            for row, label in enumerate(self.row_labels):
                top = cells.top() + row * step
                place = QRectF(cells.left() - self._margin, top, self._margin - 6, step)
                draw_text(painter, place, label, theme().muted, 11, RIGHT)
        if self.column_labels and (header := self._header(cells.width())):
            step = cells.width() / len(self.column_labels)
            for column, label in enumerate(self.column_labels):
                painter.save()
                painter.translate(cells.left() + column * step, cells.top())
                if header > 16:
                    painter.rotate(-90)
                    draw_text(
                        painter, QRectF(3, 0, header - 3, step), label, theme().muted, 11, LEFT
                    )
                else:
                    draw_text(painter, QRectF(0, -header, step, header), label, theme().muted, 11)
                painter.restore()

    def entry_tip(self, entry: tuple[int, ...] | None) -> str:
        if entry is None:
            return ""
        labelled = zip((self.row_labels, self.column_labels), entry[-2:], strict=False)
        label = " → ".join(labels[at] for labels, at in labelled if labels)
        return f"{label} {heat.entry_text(self.array, entry).removeprefix(' = ')}".lstrip()

    def pick(self, entry: tuple[int, ...] | None) -> bool:
        if self.on_click and entry:
            self.on_click(int(np.ravel_multi_index(entry, self.array.shape)))
        return self.on_click is not None

    def tooltip(self, rect: QRectF, point: QPointF) -> str:
        return self.entry_tip(heat.cell_at(rect, self.array, point))

    def click(self, rect: QRectF, point: QPointF) -> bool:
        return self.pick(heat.cell_at(rect, self.array, point))

    def words(self) -> str:
        shown = ", ".join(format_number(value) for value in self.array.flat[:12])
        return f"[{shown}{', …' if self.array.size > 12 else ''}]"


@dataclass
class Column(Block):
    blocks: Sequence[Block]
    gap: float = 8
    _heights: dict[float, list[float]] = field(default_factory=dict)

    def width(self) -> float:
        return max((block.width() for block in self.blocks), default=0)

    def _each(self, width: float) -> list[float]:
        if width not in self._heights:
            self._heights[width] = [block.height(width) for block in self.blocks]
        return self._heights[width]

    def height(self, width: float) -> float:
        return sum(self._each(width)) + self.gap * max(len(self.blocks) - 1, 0)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        top, visible = rect.top(), painter.clipBoundingRect() if painter.hasClipping() else rect
        for block, height in zip(self.blocks, self._each(rect.width()), strict=True):
            if top <= visible.bottom() and top + height >= visible.top():
                block.paint(painter, QRectF(rect.left(), top, rect.width(), height), hits)
            top += height + self.gap

    def words(self) -> str:
        return "\n".join(filter(None, (block.words() for block in self.blocks)))


@dataclass
class Row(Block):
    """Blocks side by side. `widths` fixes some; the others share what is left as they need it."""

    blocks: Sequence[Block]
    gap: float = 6
    widths: Sequence[float | None] = ()
    centred: bool = False

    def _each(self, width: float) -> list[float]:
        fixed = [*self.widths, *[None] * (len(self.blocks) - len(self.widths))]
        wanted = [
            block.width() if size is None else size
            for block, size in zip(self.blocks, fixed, strict=True)
        ]
        free = sum(want for want, size in zip(wanted, fixed, strict=True) if size is None)
        room = width - self.gap * (len(wanted) - 1) - (sum(wanted) - free)
        share = min(1, room / free) if free else 1
        return [
            want * share if size is None else want for want, size in zip(wanted, fixed, strict=True)
        ]

    def width(self) -> float:
        return sum(self._each(float("inf"))) + self.gap * (len(self.blocks) - 1)

    def height(self, width: float) -> float:
        return max(
            block.height(each) for block, each in zip(self.blocks, self._each(width), strict=True)
        )

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        left = rect.left() + (max(rect.width() - self.width(), 0) / 2 if self.centred else 0)
        for block, width in zip(self.blocks, self._each(rect.width()), strict=True):
            block.paint(painter, QRectF(left, rect.top(), width, rect.height()), hits)
            left += width + self.gap

    def words(self) -> str:
        return " ".join(filter(None, (block.words() for block in self.blocks)))


@dataclass
class Either(Block):
    """Shows `wide` if it fits, or nearly fits, and otherwise `narrow`."""

    wide: Block
    narrow: Block

    def _chosen(self, width: float) -> Block:
        return self.wide if self.wide.width() * 0.68 <= width else self.narrow

    def width(self) -> float:
        return self.wide.width()

    def height(self, width: float) -> float:
        return self._chosen(width).height(width)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        self._chosen(rect.width()).paint(painter, rect, hits)

    def words(self) -> str:
        return self.narrow.words()


@dataclass
class Box(Block):
    """A block on a tinted ground. With `on_click` it is a link."""

    block: Block
    on_click: Callable[[], object] | None = None
    outline: str = ""
    hint: str = ""
    padding: float = 7

    def width(self) -> float:
        return self.block.width() + 2 * self.padding

    def height(self, width: float) -> float:
        return self.block.height(width - 2 * self.padding) + 2 * self.padding

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        draw_box(painter, rect, theme().inset, pen(self.outline, 1.5) if self.outline else None)
        hits.append((rect, self))
        self.block.paint(
            painter, rect.adjusted(self.padding, self.padding, -self.padding, -self.padding), hits
        )

    def tooltip(self, rect: QRectF, point: QPointF) -> str:
        return self.hint

    def click(self, rect: QRectF, point: QPointF) -> bool:
        if self.on_click:
            self.on_click()
        return self.on_click is not None

    def words(self) -> str:
        return self.block.words()


def heading(text: str) -> Text:
    return Text(text, pixels=14, bold=True)


def note(text: str) -> Text:
    return Text(text, theme().muted)
