"""The pages of the PDFs that have many: a slide for each step, and worksheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from gradient_core.export.handouts import Entry, Handout
from gradient_core.export.request import Request
from gradient_core.phrases import Phrase
from gradient_core.work import Work
from gradient_explorer.exporting.pictures import (
    MARGIN,
    PAGE_WIDTH,
    Picture,
    Studio,
    of_block,
    stacked,
)
from gradient_explorer.paint.blocks import Block, Column, Maths, Row, Text, note
from gradient_explorer.paint.theme import LIGHT
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.step_pane import step_page

MOST_SLIDES, TALLEST_COLUMN = 1_000, 850
SLIDE, PAPER = QSizeF(1280, 720), QSizeF(794, 1123)
PAPER_MARGIN, ROOM_FOR_ANSWER, ROOM_FOR_ROW = 70, 38, 22
TEXT_WIDTH = PAPER.width() - 2 * PAPER_MARGIN


def _fit(
    painter: QPainter, picture: Picture, room: QRectF, largest: float, drop: float
) -> Work[None]:
    """Draw a picture to fit the room. `drop` is 0 to put it at the top, and 0.5 for the middle."""
    size = picture.size
    scale = min(largest, room.width() / size.width(), room.height() / max(size.height(), 1))
    spare = room.size() - size * scale
    return picture.drawing(
        painter, room.topLeft() + QPointF(spare.width() / 2, spare.height() * drop), scale
    )


def _in_columns(page: Column) -> list[Column]:
    """A page that would shrink too much on a slide is cut in two, as evenly as its blocks allow."""
    if page.height(PAGE_WIDTH) <= TALLEST_COLUMN or len(page.blocks) < 2:
        return [page]
    ends = np.cumsum([block.height(PAGE_WIDTH) for block in page.blocks])
    cut = int(np.abs(ends[:-1] - ends[-1] / 2).argmin()) + 1
    return [Column(page.blocks[:cut]), Column(page.blocks[cut:])]


def slides(studio: Studio) -> Iterator[Picture | None]:
    """A slide for each step. Paint each before asking for the next. None is a chance to pause."""
    request, workspace = studio.request, studio.workspace
    positions = request.positions(MOST_SLIDES, Phrase("a PDF"))

    def paint(painter: QPainter) -> Work[None]:
        place = tr("step {step} of {last}", step=workspace.cursor, last=len(workspace.trace) - 1)
        footer = " · ".join(filter(None, [request.document.title, place, request.remark]))
        columns = _in_columns(step_page(workspace, workspace.step))
        left, width = (735, 520) if len(columns) == 1 else (465, 385)
        room = QRectF(20, 20, left - 45, 660)
        yield from _fit(painter, studio.graph(near_step=True), room, 1.2, 0.5)
        for number, column in enumerate(columns):
            room = QRectF(left + number * (width + 20), 28, width, 650)
            yield from _fit(painter, of_block(column, min(width, PAGE_WIDTH)), room, 1, 0)
        line = of_block(note(" ".join(footer.split())[:160]), 1240)
        yield from line.drawing(painter, QPointF(20, 692))

    for position in positions:
        workspace.go_to(position)
        yield from studio.typeset_cards(near_step=True)
        yield Picture(SLIDE, paint)


def _text(text: str, pixels: int = 13, bold: bool = False) -> Block:
    return Text(text, LIGHT.text, pixels, bold)


def _maths(latex: str) -> Block:
    return Maths(latex, 15, LIGHT.text, centred=False)


def _flowed(entries: Sequence[Entry], numbered: bool = False) -> Iterator[Block]:
    """The entries, with as many on each line as fit."""
    line: list[Block] = []
    for number, entry in enumerate(entries, 1):
        # Without the space, 1 and −2 would read as 1 − 2.
        spaced = entry.numbers.replace(" & ", r" \;\; & ")
        block = _maths(rf"\mathbf{{{number}.}} \;\; " * numbered + f"{entry.symbol} = {{{spaced}}}")
        if line and Row([*line, block], 28).width() > TEXT_WIDTH:
            yield Row(line, 28)
            line = []
        line.append(block)
    if line:
        yield Row(line, 28)


def _questions(title: str, entries: Sequence[Entry], first: int) -> Iterator[Block]:
    if entries:
        yield _text(title, 15, bold=True)
    for number, entry in enumerate(entries, first):
        asked = _maths(f"{entry.symbol} =")
        yield Row([_text(f"{number}."), asked, _Room(entry.rows)], widths=[24])


@dataclass
class _Room(Block):
    rows: int

    def height(self, width: float) -> float:
        return ROOM_FOR_ANSWER + MARGIN + ROOM_FOR_ROW * (self.rows - 1)


def _paged(name: str, blocks: Iterator[Block]) -> Iterator[Picture | None]:
    """Break the blocks into pages. Typesetting is slow, so None is yielded as a chance to pause."""
    page: list[Picture] = []
    numbers = count(1)

    def finished() -> Picture:
        body = stacked(page, PAPER_MARGIN)
        footer = of_block(_text(f"{name} · {next(numbers)}", 11), TEXT_WIDTH)

        def paint(painter: QPainter) -> Work[None]:
            yield from body.drawing(painter, QPointF())
            yield from footer.drawing(
                painter, QPointF(PAPER_MARGIN, PAPER.height() - 0.7 * PAPER_MARGIN)
            )

        return Picture(PAPER, paint)

    for block in blocks:
        picture = of_block(block, TEXT_WIDTH)
        is_heading = isinstance(block, Text) and block.bold
        room = PAPER.height() - 3 * ROOM_FOR_ANSWER * is_heading
        if page and stacked([*page, picture], PAPER_MARGIN).size.height() > room:
            yield finished()
            page = []
        page.append(picture)
        yield None
    yield finished()


def worksheet_pages(request: Request, sheets: Sequence[Handout]) -> Iterator[Picture | None]:
    title = request.document.title or tr("Backpropagation")

    def questions(number: int, sheet: Handout) -> Iterator[Block]:
        yield _text(tr("{title}: worksheet {number}", title=title, number=number), 20, bold=True)
        yield _text(tr("Name:") + " " + "_" * 40)
        yield from map(_text, filter(None, [request.remark, " ".join(sheet.remarks)]))
        yield _text(tr("Equations"), 15, bold=True)
        yield from map(_maths, sheet.equations)
        yield _text(tr("Given"), 15, bold=True)
        yield from _flowed(sheet.given)
        yield from _questions(tr("Work out the values"), sheet.values, 1)
        yield from _questions(tr("Work out the gradients"), sheet.gradients, len(sheet.values) + 1)

    def key() -> Iterator[Block]:
        yield _text(tr("{title}: answer key", title=title), 20, bold=True)
        yield from map(_maths, sheets[0].derivation)
        for number, sheet in enumerate(sheets, 1):
            yield _text(tr("Worksheet {number}", number=number), 15, bold=True)
            yield from _flowed([*sheet.values, *sheet.gradients], numbered=True)

    for number, sheet in enumerate(sheets, 1):
        yield from _paged(tr("Worksheet {number}", number=number), questions(number, sheet))
    yield from _paged(tr("Answer key"), key())
