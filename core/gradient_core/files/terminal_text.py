"""The results that commands print, as lines of text for people to read."""

from collections.abc import Iterator, Sequence

import numpy as np

from gradient_core.arrays import Array, format_number, norm, short_shape, slice_at, slice_count
from gradient_core.engine.run import Run
from gradient_core.explain import page
from gradient_core.explain.flow import breakdown
from gradient_core.explain.narration import Narrator
from gradient_core.explain.product import Operand, as_factor
from gradient_core.explain.step_order import FORWARD
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.trace import Trace
from gradient_core.explain.word_labels import rows_in_use, shown_part, step_words
from gradient_core.files.json_reports import notes
from gradient_core.keys import Key

MARGIN = 13
#: Of a tensor with more slices than this, only the first and last few are printed.
MOST_SLICES = 12


def _slices(array: Array, indent: int) -> Iterator[str]:
    count, half = slice_count(array), MOST_SLICES // 2
    width = len(slice_at(array, count - 1)[0]) + 2
    for number in sorted({*range(count)[:half], *range(count)[-half:]}):
        if number == count - half and count > MOST_SLICES:
            yield f"... ({count - MOST_SLICES:,} more slices)"
        label, matrix = slice_at(array, number)
        yield label.ljust(width) + numbers(matrix, indent + width)


def numbers(array: Array, indent: int = MARGIN) -> str:
    if array.ndim > 2 and array.size:
        return f"\n{' ' * indent}".join(_slices(array, indent))
    if array.ndim < 2 and array.size <= 6:  # These fit on a line, and NumPy's layout is slow.
        entries = ", ".join(format_number(float(entry), 6) for entry in array.flat)
        return f"[{entries}]" if array.ndim else entries
    return np.array2string(
        np.asarray(array, float),
        max_line_width=100,
        threshold=200,
        separator=", ",
        prefix=" " * indent,
        formatter={"float_kind": lambda value: format_number(float(value), 6)},
    )


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Lay out rows of cells in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _field(name: str, text: str) -> str:
    return f"  {name}".ljust(MARGIN) + text


def _assigned(name: str, text: str) -> str:
    return f"  {name} =" + (f"\n{' ' * MARGIN}" if "\n" in text else " ") + text


def _labelled(array: Array, words: Sequence[str] | None) -> str:
    if words is None or array.ndim != 2:
        return numbers(array)
    rows = table([(word, numbers(row, 2 * MARGIN)) for word, row in zip(words, array, strict=True)])
    return f"\n{' ' * MARGIN}".join(rows)


def _tensor(run: Run, key: Key, array: Array) -> str:
    is_table = rows_in_use(run, key) is not None
    return _labelled(*shown_part(run, key, array)) if is_table else numbers(array)


def grad_lines(trace: Trace) -> Iterator[str]:
    run = trace.run
    yield f"Gradients of {run.output}, each in its value's shape."
    yield from notes(trace)
    for name in run.names:
        value = run.values[name]
        yield f"\n{name}  ({short_shape(value.shape)})"
        yield _field("value", _tensor(run, name, value))
        if name in run.gradients:
            yield _field("gradient", _tensor(run, name, run.gradients[name]))


def step_lines(trace: Trace) -> Iterator[str]:
    narrator = Narrator(trace, jacobian_form=False, is_brief=True)
    for step in trace:
        when = f", t = {step.t}" if step.t else ""
        blocks = narrator.page(step)
        # In a forward step the heading is left out, because the equation says the same.
        first, *details = _block_lines(blocks[step.phase == FORWARD :])
        yield f"{step.index}. {step.phase}{when}: {first.strip()}"
        yield from details


def _block_lines(blocks: Sequence[page.Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case page.Heading(text):
                yield text
            case page.Note(text):
                yield f"  {text}"
            case page.Formulas(pieces):
                yield "  " + " ".join(formula.text for formula, _ in pieces)
            case page.Numbers(caption, are_shares=True):
                yield f"  {caption}"
                yield from (" " * MARGIN + line for line in _shares(block))
            case page.Numbers(caption, array, role, words):
                yield _field(role or caption, _labelled(array, words))
            case page.Multiplication(product, _, undrawn):
                yield from (_operand(each, undrawn) for each in product.in_order)
            case page.Summands():
                yield from _summands(block)
            case page.Overlay():
                yield from _overlay(block)
            case page.Routes(upstream, values):
                yield f"  From {upstream.caption} to the largest {values.caption}:"
                yield from (_field("", line) for line in block.lines)
            case page.Sum(title, parts, total):
                yield f"  {title}"
                for part in (*parts, *filter(None, [total])):
                    yield _field(f"  {part.caption} ", _labelled(part.array, part.words))
            case page.Descent(name, new=new):
                yield _assigned(f"new {name}", _labelled(new.array, new.words))
            case page.Legend(rows):
                yield from (_field(f"{name} ", meaning) for _, name, meaning in rows)
            case page.Box(inside):
                yield from _block_lines(inside)


def _shares(block: page.Numbers) -> Iterator[str]:
    """Attention weights, with words on both axes. Many of them are printed as any array is."""
    array = block.array
    if max(slice_count(array), *array.shape[-2:]) > MOST_SLICES:
        yield numbers(array)
        return
    for number in range(slice_count(array)):
        label, matrix = slice_at(array, number) if array.ndim > 2 else ("", array)
        rows = zip(block.words or (), matrix, strict=True)
        cells = [[word, *map(format_number, row)] for word, row in rows]
        yield from table([[label, *(block.column_words or ())], *cells])


def _summands(block: page.Summands) -> Iterator[str]:
    yield f"  {block.name} = {format_number(block.total)}"
    rows = [
        [place, " × ".join(map(as_factor, factors or ())), f"= {format_number(product)}"]
        for place, factors, product in block.rows
    ]
    yield from (_field("", line) for line in (table(rows) if rows else [page.NOTHING_FEEDS]))


def _overlay(block: page.Overlay) -> Iterator[str]:
    yield f"  {block.equation}"
    for caption, grids, total in block.patches:
        yield f"    {caption}: {format_number(total)}"
        for (heading, _), grid in zip(block.headings, grids or (), strict=False):
            yield f"      {heading}".ljust(2 * MARGIN) + numbers(grid, 2 * MARGIN)


def _operand(operand: Operand, undrawn: str) -> str:
    """One factor of a product, with its formula and numbers. A column is printed on one line."""
    array, formula = operand.array, operand.formula.text
    if array is None:
        return _field(operand.role, f"{formula}: {undrawn}")
    is_vector = operand.words is None and array.ndim == 2 and 1 in array.shape
    shown = _labelled(array.ravel() if is_vector else array, operand.words)
    between = f"\n{' ' * MARGIN}" if "\n" in shown else " "
    return _field(operand.role, shown if shown == formula else f"{formula} ={between}{shown}")


def timeline_lines(timeline: Timeline, truncate: int | None) -> Iterator[str]:
    run = timeline.run
    losses = f"the losses are {timeline.loss}" if timeline.loss else "the loss is outside time"
    if timeline.is_judged_whole:
        losses = f"the loss is on all of {timeline.loss}, and is split by its steps"
    yield f"δ_t = ∂{run.output}/∂{timeline.state}[t]; {losses}."
    delta = timeline.delta if truncate is None else timeline.truncated(truncate).delta
    columns = {"δ": delta, "own": timeline.own, "carried": timeline.carried_of(delta)}
    if truncate is not None:
        reach = "1 step" if truncate == 1 else f"{truncate} steps"
        yield f"Truncated: each loss reaches at most {reach} from its own."
        columns["full δ"] = timeline.delta
    if timeline.other.any():
        columns["other"] = timeline.other
    if delta.ndim > 1:
        columns = {f"‖{name}‖": norm(array, 1) for name, array in columns.items()}
    if timeline.losses is not None and timeline.is_in_step:
        columns = {"loss": timeline.losses, **columns}
    words = step_words(run, timeline.state) or [""] * timeline.steps
    rows = [
        [str(row + 1), word, *(format_number(column[row], 6) for column in columns.values())]
        for row, word in enumerate(words)
    ]
    yield from table([["t", "", *columns], *rows])
    if timeline.losses is not None and not timeline.counts.all():
        counted = f"{timeline.counts.sum()} of {timeline.loss_steps}"
        yield f"Losses that count in {run.output}: {counted}."
    if found := breakdown(timeline):
        yield f"δ first {found.kind} at t = {found.t}."
