"""The pages for the start, a forward step, the seed and the update."""

from functools import partial

import numpy as np

from gradient_core.arrays import format_number
from gradient_core.explain.message import array_at
from gradient_core.explain.order import FORWARD
from gradient_core.explain.product import descent
from gradient_core.explain.stops import first_non_finite
from gradient_core.explain.trace import Step, Trace
from gradient_core.explain.update import Update
from gradient_core.explain.words import step_words
from gradient_core.notation import formulas as f
from gradient_core.ops.operation import Name
from gradient_explorer.look.theme import theme
from gradient_explorer.look.words import shape_text, tr
from gradient_explorer.state.player import non_finite_text
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.blocks import (
    Block,
    Box,
    Column,
    Either,
    Maths,
    Row,
    Text,
    heading,
    note,
)
from gradient_explorer.widgets.tensors import node_tensor

MOST_LISTED = 12


def at_time(trace: Trace, t: int | None) -> str:
    if t is None:
        return ""
    words = step_words(trace.run)
    text = tr(" at “{word}” (t = {t})", word=words[t - 1], t=t) if words else tr(" at t = {t}", t=t)
    return text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")


def non_finite_warning(trace: Trace, position: int) -> list[Block]:
    bad = first_non_finite(trace)
    return (
        [Text(non_finite_text(trace, bad), theme().error, bold=True)]
        if bad and bad.position == position
        else []
    )


def _summed_output(trace: Trace) -> list[Block]:
    text = tr(
        "{output} is not a scalar, so the sum of its entries is differentiated.",
        output=trace.run.output,
    )
    return [note(text)] if trace.run.output_is_summed else []


def start(workspace: Workspace, is_live: bool) -> list[Block]:
    trace, colours = workspace.trace, theme()
    run = trace.run
    if not run.graph.nodes:
        return [
            heading(tr("An empty canvas")),
            Text(
                tr(
                    "Double-click the canvas to add a node, "
                    "or type equations such as x = 4 and y = x ** 3."
                )
            ),
        ]
    problems: list[Block] = [
        Box(
            Text(f"{trace.notation.label(key)}: {tr(cause)}", colours.error),
            partial(workspace.select, [key]),
        )
        for key, cause in list(run.plan.problems.items())[:MOST_LISTED]
    ]
    if not run.is_complete:
        text = tr(
            "The output {output} cannot be computed until these are mended:", output=run.output
        )
        return [heading(tr("Not finished yet")), Text(text), *problems]
    if not trace.order.span(FORWARD):
        text = tr(
            "{output} is an input. Add an operation, and wire an input to it.", output=run.output
        )
        return [heading(tr("Nothing to compute yet")), Text(text), *problems]
    key: list[Block] = [
        Row([Text(name, code, bold=True), Text(meaning)], widths=[100])
        for name, code, meaning in (
            (tr("upstream"), colours.upstream, tr("how the output depends on the node")),
            (tr("× local"), colours.local, tr("how the node depends on its input")),
            (tr("= downstream"), colours.downstream, tr("how the output depends on that input")),
        )
    ]
    return [
        heading(tr("Press Step, or the → key") if is_live else tr("The pass begins")),
        Text(
            tr(
                "Going forward computes {output}. Then the gradient goes back, wire by wire:",
                output=run.output,
            )
        ),
        Box(Column(key)),
        *_summed_output(trace),
        *non_finite_warning(trace, 0),
        *[note(tr("Double-click a node to run to it. Click one to see all its numbers."))]
        * is_live,
        *problems,
    ]


def forward(trace: Trace, step: Step) -> list[Block]:
    assert step.value is not None
    run, notation = trace.run, trace.notation
    op = run.graph.nodes[step.node].op
    blocks: list[Block] = [
        heading(tr("Forward: {node}", node=notation.label(step.node)) + at_time(trace, step.t)),
        Maths.of(notation.definition(step.node), 20),
        note(tr(op.summary)),
        *non_finite_warning(trace, step.index),
        Text(tr("Result · {shape}", shape=shape_text(step.value.shape)), theme().accent, bold=True),
        node_tensor(run, step.node, step.value, theme().accent),
    ]
    for source, t in list(dict.fromkeys(trace.inputs_of(step.node, step.t)))[:MOST_LISTED]:
        value = array_at(run, Name("value", source), t)
        if value.ndim or run.graph.nodes[source].named or run.graph.nodes[source].inputs:
            name = notation.label(source) + (at_time(trace, t) if t != step.t else "")
            blocks.append(
                note(tr("from {node} · {shape}", node=name, shape=shape_text(value.shape)))
            )
            blocks.append(node_tensor(run, source, value))
    return blocks


def seed(trace: Trace) -> list[Block]:
    run = trace.run
    return [
        heading(tr("The backward pass begins")),
        Maths.of(f.equation(trace.notation.gradient(run.output), f.ONE), 22, theme().upstream),
        Text(
            tr(
                "Every value is known now, and {output} = {loss}.",
                output=run.output,
                loss=format_number(run.loss, 6),
            )
        ),
        Text(
            tr("The output changes one for one with itself. That 1 is the first upstream gradient.")
        ),
        *_summed_output(trace),
    ]


def update(workspace: Workspace, change: Update, is_live: bool, after: float | None) -> list[Block]:
    """`after` is the loss with the new weights, or None while that is being worked out."""
    run, notation = change.run, workspace.trace.notation
    before, shown, verdict = change.loss_before, "…", tr("Working it out…")
    if after is not None:
        shown = format_number(after, 6)
        verdict = tr("It fell.") if after < before else tr("It did not fall. A smaller α may help.")
    rate = format_number(change.rate)
    blocks: list[Block] = [
        heading(tr("Update the parameters")),
        Maths.of(descent(notation), 20),
        Box(
            Column(
                [
                    Text(
                        f"{run.output}: {format_number(before, 6)} → {shown}",
                        pixels=15,
                        bold=True,
                        centred=True,
                    ),
                    Text(f"α = {rate}. {verdict}", theme().muted, centred=True),
                ],
                2,
            )
        ),
    ]
    if is_live:
        keep = Text(
            tr("Keep these weights and start again"), theme().accent, bold=True, centred=True
        )
        blocks.append(Box(keep, workspace.apply_update, theme().accent, padding=5))
    if change.scale != 1:
        length, scale = format_number(change.gradient_norm), format_number(change.scale)
        blocks.append(
            note(
                tr(
                    "Clipped: the gradient's norm is {norm}, so it is multiplied by {scale}.",
                    norm=length,
                    scale=scale,
                )
            )
        )
        rate += f" × {scale}"
    for key in run.parameters[:MOST_LISTED]:
        old, gradient, new = (
            node_tensor(run, key, np.asarray(a))
            for a in (run.value(key), run.gradient(key), change.after[key])
        )
        gradient.code = theme().downstream
        minus = f"− {rate} ×"
        stacked = Column(
            [
                Row([Text(sign), part], widths=[58], centred=True)
                for sign, part in ((notation.label(key), old), (minus, gradient), ("=", new))
            ],
            4,
        )
        wide = Row(
            [old, Text(minus), gradient, Text("="), new],
            widths=[None, Text(minus).width(), None, 12],
        )
        blocks += [Text(notation.label(key), bold=True), Either(wide, stacked)]
    if len(run.parameters) > MOST_LISTED:
        blocks.append(note(tr("And {count} more.", count=len(run.parameters) - MOST_LISTED)))
    return blocks
