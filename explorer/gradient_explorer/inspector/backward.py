"""The page for a backward step: upstream × local = downstream, and what adds up around it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gradient_core.engine.run import Run
from gradient_core.explain.derivation import Derivation
from gradient_core.explain.message import Message
from gradient_core.explain.product import Operand, Product, chain_rule, product, pulled_formula
from gradient_core.explain.trace import Arrival, Step, Trace
from gradient_core.notation.formulas import equation
from gradient_explorer.inspector.pages import MOST_LISTED, at_time, non_finite_warning
from gradient_explorer.look.theme import theme
from gradient_explorer.look.typeset import coloured
from gradient_explorer.look.words import later, tr
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.blocks import (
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
    note,
)
from gradient_explorer.widgets.tensors import node_tensor

SIGN_WIDTH = 18
#: A longer vector is drawn as a row in either convention, to save room.
LONGEST_COLUMN = 6
MOST_NODES_IN_SHORT = 100
ROLES = {"upstream": later("upstream"), "local": later("local"), "downstream": later("downstream")}
UNDRAWN = {
    "select": later("Each entry goes back to the place it was taken from. Repeats add up."),
    "spread": later("Every entry that went in gets the same share."),
}


def page(
    workspace: Workspace,
    step: Step,
    message: Message,
    entry: int,
    pick: Callable[[int], None] | None,
) -> list[Block]:
    trace = workspace.trace
    notation, node = trace.notation, trace.graph.nodes[message.node]
    worked = product(message, notation, workspace.jacobian_form)
    title = tr(
        "Back through {operation} to {input}",
        operation=node.op.spelling,
        input=notation.label(message.source),
    )
    if node.is_delay:
        title = tr("Through the delay to {input}", input=notation.label(message.source))
    blocks: list[Block] = [
        heading(title + at_time(trace, message.source_t if node.is_delay else step.t)),
        *non_finite_warning(trace, step.index),
        _chain_rule(message, trace),
        _numbers(message, worked, entry, pick),
        *(
            note(f"{label} = {written}")
            for key in (message.node, message.source)
            if (label := notation.label(key)) != (written := notation.as_written(key))
        ),
    ]
    if (
        worked.kind
        and worked.result.array is not None
        and max(message.upstream.size, message.downstream.size) > 1
    ):
        entry = min(entry, worked.result.array.size - 1)
        hint = (
            tr("One entry. Click another in the downstream gradient.") if pick else tr("One entry:")
        )
        blocks.append(Box(Column([Text(hint, theme().muted, 11), Text(worked.worked(entry))], 2)))
    if message.undoes_broadcast:
        blocks.append(
            note(tr("The input was broadcast, so the products are summed back to its shape."))
        )
    blocks += _sum_at(trace, message.source, message.source_t, step.index, message)
    blocks += _in_short(trace, message, step.index)
    blocks += _other_inputs(workspace, message)
    blocks += _sum_at(trace, message.node, message.t, step.index, None)
    if worked.kind == "@":
        form = (
            tr("Jacobian form: a vector's gradient is a row.")
            if workspace.jacobian_form
            else tr("Shape convention: a gradient has its variable's shape.")
        )
        blocks.append(
            Box(
                Text(form, theme().muted, 11),
                workspace.toggle_form,
                hint=tr("Click for the other convention."),
                padding=4,
            )
        )
    return blocks


@lru_cache(1)
def _derivation(run: Run) -> Derivation:
    return Derivation(run)


def _in_short(trace: Trace, message: Message, position: int) -> list[Block]:
    """A finished gradient as notes write it, with δ. The timeline does this for sequences."""
    graph, key = trace.graph, message.source
    is_simple = not graph.sequences and len(graph.nodes) <= MOST_NODES_IN_SHORT
    if not is_simple or not graph.nodes[key].named or trace.completed_at(key, None) != position:
        return []
    derivation = _derivation(trace.run)
    if key not in derivation.nodes:
        return []
    meanings = derivation.meanings(line := derivation.line(key))
    if not meanings and key not in derivation.signals:
        return []
    caption = Text(tr("With the shared error signal, in the shape convention:"), theme().muted, 11)
    return [Box(Column([caption, *(Maths.of(each.formula, 15) for each in (line, *meanings))], 2))]


def _chain_rule(message: Message, trace: Trace) -> Maths:
    parts = chain_rule(message, trace.notation)
    upstream, local, downstream = map(
        coloured,
        (part.latex for part in parts),
        (theme().upstream, theme().local, theme().downstream),
    )
    return Maths(
        rf"{upstream} \, {local} = {downstream}",
        19,
        spoken="{} {} = {}".format(*(p.text for p in parts)),
    )


def _numbers(
    message: Message, worked: Product, entry: int, pick: Callable[[int], None] | None
) -> Block:
    """Side by side where there is room, and else one above the other."""
    assert worked.result.array is not None
    entry = min(entry, worked.result.array.size - 1)
    lefts, rights = worked.sources(entry)
    operands = (worked.left, worked.right, worked.result)

    def cells(operand: Operand) -> Block:
        code = getattr(theme(), operand.role)
        if operand.array is None:
            return Text(
                tr(UNDRAWN.get(message.rule.structure, later("Too large to draw."))),
                code,
                centred=True,
            )
        if not worked.kind:
            return node_tensor(
                message.run,
                message.source if operand is worked.result else message.node,
                operand.array,
                code,
            )
        if operand is worked.result:
            return Tensor(operand.array, code, [entry], pick)
        return Tensor(operand.array, code, lefts if operand is worked.left else rights)

    tensors = [cells(operand) for operand in operands]
    captions = [
        Text(tr(ROLES[operand.role]), getattr(theme(), operand.role), 11, True, True)
        for operand in operands
    ]
    formulas = [
        Maths.of(operand.formula, 15, getattr(theme(), operand.role)) for operand in operands
    ]
    signs = ("", worked.sign, "=")
    stacked = Column(
        [
            Column(
                [
                    Row(
                        [Text(sign, pixels=15, bold=True), caption, formula],
                        widths=[14, caption.width()],
                    ),
                    tensor,
                ],
                3,
            )
            for sign, caption, formula, tensor in zip(
                signs, captions, formulas, tensors, strict=True
            )
        ],
        6,
    )
    return Either(SideBySide([captions, tensors, formulas], signs), stacked)


class SideBySide(Block):
    """Three columns with signs between them. Captions, numbers and formulas each keep a line."""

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


def _sender(trace: Trace, arrival: Arrival) -> str:
    name = trace.notation.label(arrival.sender)
    if not arrival.times:
        return tr("from {node}", node=name)
    first, last = sorted((arrival.times[0], arrival.times[-1]))
    if trace.graph.nodes[arrival.sender].is_delay and first == last:
        return tr("from t = {t}, by the delay", t=first)
    return tr("from {node}", node=name) + (
        f", t = {first}" if first == last else f", t = {first}…{last}"
    )


def _sum_at(
    trace: Trace, key: str, t: int | None, position: int, arriving: Message | None
) -> list[Block]:
    """The messages at a fan-out: those of the input that `arriving` reaches, or the upstream's."""
    run = trace.run
    if run.is_sequence(key) and t is None:
        return []
    total, is_whole = trace.gradient_at(key, t, position)
    parts = [
        (_sender(trace, arrival), arrival.amount) for arrival in trace.arrivals(key, t, position)
    ]
    if arriving and run.is_sequence(arriving.node) and not run.is_sequence(key):
        earlier, _ = trace.gradient_at(key, t, position - 1)
        parts = [] if earlier is None else [(tr("before this step"), earlier)]
        parts.append((tr("this step"), arriving.downstream))
    if total is None or (len(parts) < 2 and is_whole):
        return []
    name = trace.notation.label(key)
    if arriving is None:
        title, code = (
            tr("The upstream gradient is a sum of {count} messages:", count=len(parts)),
            theme().upstream,
        )
    elif is_whole:
        title, code = (
            tr("{node} is used more than once, so its messages add up:", node=name),
            theme().downstream,
        )
    else:
        title, code = (
            tr("{node} is used more than once. More messages are to come:", node=name),
            theme().downstream,
        )
    lines = [
        ("+ " * bool(i) + text, node_tensor(run, key, amount, centred=False))
        for i, (text, amount) in enumerate(parts[-MOST_LISTED:])
    ]
    if len(parts) > 1:
        lines.append(
            (
                tr("= sum") if is_whole else tr("= sum so far"),
                node_tensor(run, key, total, code, centred=False),
            )
        )
    return [
        Text(title, bold=True),
        Column(
            [Row([Text(text, theme().muted, 11), cells], widths=[96]) for text, cells in lines], 4
        ),
    ]


def _other_inputs(workspace: Workspace, message: Message) -> list[Block]:
    trace, links = workspace.trace, []
    ports = [] if trace.graph.nodes[message.node].is_delay else trace.ports_sending(message.node)
    for port in [port for port in ports if port != message.port][:4]:
        other = Message(trace.run, message.node, port, message.t)
        go = partial(workspace.go_to, trace.sent_at(message.node, port, message.t) or 0)
        pulled = pulled_formula(other, trace.notation, workspace.jacobian_form)
        formula = equation(chain_rule(other, trace.notation)[2], pulled)
        down = other.downstream
        is_column = not workspace.jacobian_form and down.ndim == 1 and down.size <= LONGEST_COLUMN
        cells = Tensor(down[:, None]) if is_column else node_tensor(trace.run, other.source, down)
        links.append(
            Box(
                Column([Maths.of(formula, 15, theme().downstream), cells], 4),
                go,
                hint=tr("Go to this step."),
            )
        )
    return [note(tr("The same upstream gradient also goes to:")), *links] if links else []
