"""Draws a page of explanation: each block of the core's page becomes blocks that Qt can paint."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gradient_core.explain import page
from gradient_core.explain.product import DOWNSTREAM, ROLE_NAMES, Operand
from gradient_explorer.paint.blocks import (
    Block,
    Box,
    Column,
    Either,
    Hits,
    Maths,
    Row,
    Tensor,
    Text,
    heading,
)
from gradient_explorer.paint.small_multiples import tensor_kind
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.paint.typeset import coloured
from gradient_explorer.paint.worked_entries import (
    RouteMap,
    overlay_block,
    role_colour,
    summands_block,
)

SIGN_WIDTH = 18
LONGEST_BESIDE, LONGEST_BELOW = 340, 640
#: A factor's slices take no more than this, so that a picked entry and its sum are both in view.
FACTOR_HEIGHT = 100

Action = page.GoTo | page.Select | page.Command


def _tensor(numbers: page.Numbers, centred: bool = True) -> Tensor:
    return tensor_kind(numbers.array)(
        numbers.array,
        role_colour(numbers.role),
        numbers.lit,
        row_labels=numbers.words,
        column_labels=numbers.column_words,
        are_shares=numbers.are_shares,
        centred=centred,
    )


@dataclass
class PageDrawer:
    """Turns a page into blocks to paint. An exported picture needs no `act` or `pick`."""

    act: Callable[[Action], object] | None = None
    #: Called with the entry of the step's result that was clicked.
    pick: Callable[[int], None] | None = None

    def draw(self, blocks: Sequence[page.Block]) -> Column:
        return Column([self._block(block) for block in blocks])

    def _block(self, block: page.Block, is_boxed: bool = False) -> Block:
        match block:
            case page.Heading(text):
                return heading(tr(text).replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"))
            case page.Note():
                return _note(block, is_boxed)
            case page.Formulas(pieces, is_main):
                latex = r" \, ".join(
                    coloured(formula.latex, role_colour(role)) if role else formula.latex
                    for formula, role in pieces
                )
                spoken = " ".join(formula.text for formula, _ in pieces)
                return Maths(latex, 20 if is_main else 15, spoken=spoken)
            case page.Numbers(caption, _, role):
                cells = _tensor(block)
                cells.on_click = self.pick if block.is_pickable else None
                if not caption:
                    return cells
                title = Text(tr(caption), role_colour(role) or theme().muted, bold=bool(role))
                return Column([title, cells])
            case page.Multiplication():
                return self._multiplication(block)
            case page.Summands():
                return summands_block(block)
            case page.Overlay():
                return overlay_block(block)
            case page.Routes(first=first):
                pick = self.pick
                return RouteMap(block, pick and (lambda entry: pick(first + entry)))
            case page.Sum():
                return _sum(block)
            case page.Descent():
                return _descent(block)
            case page.Legend(rows):
                lines = [
                    Row(
                        [Text(tr(name), role_colour(role), bold=True), Text(tr(meaning))],
                        widths=[100],
                    )
                    for role, name, meaning in rows
                ]
                return Box(Column(lines))
            case page.Box():
                return self._box(block)

    def _box(self, box: page.Box) -> Block:
        act, action = self.act, box.action
        clicked = (lambda: act(action)) if act and action else None
        inside = Column([self._block(each, is_boxed=True) for each in box.blocks], 3)
        outline = theme().accent if action is page.Command.KEEP_UPDATE else ""
        return Box(inside, clicked, outline, tr(box.hint), 6)

    def _multiplication(self, block: page.Multiplication) -> Block:
        """Side by side where there is room, and else one above the other."""
        worked = block.product
        operands = (worked.left, worked.right, worked.result)

        def cells(operand: Operand) -> Block:
            code = role_colour(operand.role)
            if operand.array is None:
                return Text(tr(block.undrawn), code, 11, centred=True)
            is_pickable = operand.role == DOWNSTREAM and (worked.kind or block.feeders is not None)
            return tensor_kind(operand.array)(
                operand.array,
                code,
                block.lit(operand),
                self.pick if is_pickable else None,
                operand.words,
                column_labels=operand.column_words,
                tallest=FACTOR_HEIGHT if operand.array.ndim > 2 else Tensor.tallest,
            )

        tensors = [cells(operand) for operand in operands]
        captions = [
            Text(tr(ROLE_NAMES[each.role]), role_colour(each.role), 11, True, True)
            for each in operands
        ]
        formulas = [Maths.of(each.formula, 15, role_colour(each.role)) for each in operands]
        signs = ("", worked.sign, "=")
        titles = list(map(_title, signs, captions, formulas))
        stacked = Column([Column(pair, 3) for pair in zip(titles, tensors, strict=True)], 6)
        return Either(SideBySide([captions, tensors, formulas], signs), stacked)


def _title(sign: str, caption: Text, formula: Maths) -> Block:
    """A long formula gets a line of its own. One that could not be read even so is left out."""
    start, widths = [Text(sign, pixels=15, bold=True), caption], [14, caption.width()]
    if formula.width() <= LONGEST_BESIDE:
        return Row([*start, formula], widths=widths)
    return Column([Row(start, widths=widths), *[formula] * (formula.width() <= LONGEST_BELOW)], 2)


def _note(note: page.Note, is_boxed: bool) -> Block:
    text = tr(note.text)
    match note.tone:
        case page.Tone.QUIET:
            return Text(text, theme().muted, 11 if is_boxed else 12)
        case page.Tone.STRONG:
            return Text(text, pixels=13, bold=True, centred=True)
        case page.Tone.ERROR:
            return Text(text, theme().error, bold=not is_boxed)
    return Text(text)


def _sum(block: page.Sum) -> Block:
    lines = [
        ("+ " * bool(place) + tr(part.caption), part) for place, part in enumerate(block.parts)
    ]
    if block.total:
        lines.append((tr(block.total.caption), block.total))
    rows = [
        Row([Text(caption, theme().muted, 11), _tensor(numbers, centred=False)], widths=[96])
        for caption, numbers in lines
    ]
    return Column([Text(tr(block.title), bold=True), Column(rows, 4)])


def _descent(block: page.Descent) -> Block:
    old, gradient, new = map(_tensor, (block.old, block.gradient, block.new))
    minus = Text(f"− {block.rate} ×")
    lines = (Text(block.name), old), (minus, gradient), (Text("="), new)
    stacked = Column([Row(line, widths=[58], centred=True) for line in lines], 4)
    wide = Row([old, minus, gradient, Text("="), new], widths=[None, minus.width(), None, 12])
    return Column([Text(block.name, bold=True), Either(wide, stacked)])


class SideBySide(Block):
    """Three columns with signs between them. Captions, numbers and formulas are each aligned."""

    def __init__(self, lines: Sequence[Sequence[Block]], signs: Sequence[str]) -> None:
        self.lines, self.signs = lines, signs
        self.wanted = [
            max(caption.width(), cells.width(), min(formula.width(), 96))
            for caption, cells, formula in zip(*lines, strict=True)
        ]

    def width(self) -> float:
        return sum(self.wanted) + 2 * SIGN_WIDTH

    def _laid_out(self, width: float) -> Block:
        # A narrow column keeps the room for its caption, and the wider ones give way.
        least = [caption.width() for caption in self.lines[0]]
        spare = [wanted - low for wanted, low in zip(self.wanted, least, strict=True)]
        room = min(width - 2 * SIGN_WIDTH, 1.3 * sum(self.wanted)) - sum(least)
        left, middle, right = (
            low + room * (more + 1) / (sum(spare) + 3)
            for low, more in zip(least, spare, strict=True)
        )
        rows = []
        for number, line in enumerate(self.lines):
            times, equals = (
                Text(sign if number == 1 else "", pixels=15, centred=True)
                for sign in self.signs[1:]
            )
            rows.append(
                Row(
                    [line[0], times, line[1], equals, line[2]],
                    0,
                    [left, SIGN_WIDTH, middle, SIGN_WIDTH, right],
                    centred=True,
                )
            )
        return Column(rows, 4)

    def height(self, width: float) -> float:
        return self._laid_out(width).height(width)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        self._laid_out(rect.width()).paint(painter, rect, hits)
