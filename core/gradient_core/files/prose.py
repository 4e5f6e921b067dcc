"""Results as lines for people to read."""

from collections.abc import Iterator, Sequence

import numpy as np

from gradient_core.arrays import Array, format_number, norm, short_shape
from gradient_core.engine.run import Run
from gradient_core.explain.flow import breakdown
from gradient_core.explain.message import Message
from gradient_core.explain.order import FORWARD, SEED
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.trace import Step, Trace
from gradient_core.explain.words import rows_in_use, step_words
from gradient_core.files.report import notes

MARGIN = 13


def numbers(array: Array, indent: int = MARGIN) -> str:
    return np.array2string(
        np.asarray(array, float),
        max_line_width=100,
        threshold=200,
        separator=", ",
        prefix=" " * indent,
        formatter={"float_kind": lambda value: format_number(float(value), 6)},
    )


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _field(name: str, text: str) -> str:
    return f"  {name}".ljust(MARGIN) + text


def _tensor(run: Run, key: str, array: Array) -> str:
    if (ids := rows_in_use(run, key)) is None:
        return numbers(array)
    rows = table([(run.feed.lexicon.words[i], numbers(array[i], 2 * MARGIN)) for i in ids])
    return f"\n{' ' * MARGIN}".join(rows)


def grad_lines(trace: Trace) -> Iterator[str]:
    run = trace.run
    yield f"Gradients of {run.output}, each in its value's shape."
    yield from notes(trace)
    for name, value in run.values.items():
        yield f"\n{name}  ({short_shape(value.shape)})"
        yield _field("value", _tensor(run, name, value))
        if name in run.gradients:
            yield _field("gradient", _tensor(run, name, run.gradients[name]))


def step_lines(trace: Trace) -> Iterator[str]:
    yield from notes(trace)
    for step in trace:
        when = f", t = {step.t}" if step.t else ""
        heading, *details = _describe(trace, step)
        yield f"{step.index}. {step.phase}{when}: {heading}"
        yield from details


def _describe(trace: Trace, step: Step) -> Iterator[str]:
    output = trace.run.output
    if step.message:
        yield from _describe_message(trace, step.message)
    elif step.update:
        yield f"θ ← θ − {step.update.rate:g} ∇{output}"
        for key, value in step.update.after.items():
            yield _field(f"{key} ", _tensor(trace.run, key, value))
        before, after = (
            format_number(x, 6) for x in (step.update.loss_before, step.update.loss_after)
        )
        yield _field(f"{output} ", f"{before} → {after}")
    elif step.phase == FORWARD and step.value is not None:
        yield trace.notation.definition_text(step.node)
        yield _field("value", numbers(step.value))
    else:
        yield (
            f"∂{output}/∂{output} = 1"
            if step.phase == SEED
            else "the inputs and parameters are given"
        )


def _describe_message(trace: Trace, message: Message) -> Iterator[str]:
    rule, local = message.rule, message.local
    formula = (
        f"  ({rule.structure}: {trace.notation.text(rule.factor)})"
        if rule.factor
        else f"  ({rule.structure})"
    )
    notation = trace.notation
    yield f"from {notation.definition_text(message.node)} to {notation.label(message.source)}"
    yield _field("upstream", numbers(message.upstream))
    yield _field("local", ("too large to print" if local is None else numbers(local)) + formula)
    yield _field("downstream", _tensor(trace.run, message.source, message.downstream))


def timeline_lines(timeline: Timeline, truncate: int | None) -> Iterator[str]:
    run = timeline.run
    losses = f"the losses are {timeline.loss}" if timeline.loss else "the loss is outside time"
    if timeline.is_judged_whole:
        losses = f"the loss is on all of {timeline.loss}, and is split by its steps"
    yield f"δ_t = ∂{run.output}/∂{timeline.state}[t]; {losses}."
    delta = timeline.delta if truncate is None else timeline.truncated(truncate).delta
    columns = {"δ": delta, "own": timeline.own, "carried": timeline.carried_of(delta)}
    if truncate is not None:
        yield f"Truncated: each loss reaches at most {truncate} steps from its own."
        columns["full δ"] = timeline.delta
    if timeline.other.any():
        columns["other"] = timeline.other
    if delta.ndim > 1:
        columns = {f"‖{name}‖": norm(array, 1) for name, array in columns.items()}
    if timeline.losses is not None:
        columns = {"loss": timeline.losses, **columns}
    words = step_words(run) or [""] * timeline.steps
    rows = [
        [str(row + 1), word, *(format_number(column[row], 6) for column in columns.values())]
        for row, word in enumerate(words)
    ]
    yield from table([["t", "", *columns], *rows])
    if timeline.losses is not None and not timeline.counts.all():
        yield f"Losses that count in {run.output}: {timeline.counts.sum()} of {timeline.steps}."
    if found := breakdown(timeline):
        yield f"δ first {found.kind} at t = {found.t}."
