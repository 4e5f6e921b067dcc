"""The content of a derivation or a worksheet. LaTeX and the PDF export both typeset it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from gradient_core.arrays import Array, short_shape, slice_at, slice_count
from gradient_core.checking.variants import variants, varied
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.derivation import Derivation, Line
from gradient_core.explain.naming import Notation
from gradient_core.explain.working import Working
from gradient_core.export.number_tables import latex_text
from gradient_core.export.request import Request, sentence_read
from gradient_core.keys import Key
from gradient_core.notation import formulas as f
from gradient_core.notation.legend import legend
from gradient_core.notation.printer import Formula
from gradient_core.ops.operation import Name
from gradient_core.work import Work

MOST_VARIANTS = 200
#: An array with more rows, columns or slices than this is not printed, nor used in a worksheet.
LARGEST_PRINTED = 12
MOST_QUESTIONS = 120
SUMMANDS_ON_A_LINE = 3


@dataclass(frozen=True)
class Entry:
    """One line of the form `symbol = numbers`. Both parts are LaTeX."""

    symbol: str
    numbers: str
    #: How many lines its numbers take.
    rows: int = 1


@dataclass(frozen=True)
class Handout:
    """Formulas and entries are in LaTeX; remarks are plain text."""

    remarks: list[str]
    equations: list[str]
    given: list[Entry]
    values: list[Entry]
    derivation: list[str]
    gradients: list[Entry]


def _is_printed(array: Array) -> bool:
    return array.size > 0 and max(slice_count(array), *array.shape, 1) <= LARGEST_PRINTED


def _entries(run: Run, key: Key, formula: Formula, array: Array) -> list[Entry]:
    """A tensor has an entry for each slice, so that the page can break between them."""
    symbol = formula.latex
    if not _is_printed(array):
        size = short_shape(array.shape).replace("×", "by")
        return [Entry(symbol, rf"\text{{({size} entries, not printed)}}")]
    if array.ndim < 3:
        array = array.reshape(len(array), -1).T if run.is_sequence(key) else array
        return [Entry(symbol, latex_text(array), len(array) if array.ndim == 2 else 1)]
    steps = [(rf"\;(t = {t})", each) for t, each in enumerate(array, 1)]
    found = []
    for when, value in steps if run.is_sequence(key) else [("", array)]:
        for number in range(slice_count(value)):
            label, matrix = slice_at(value, number) if value.ndim > 2 else ("", value)
            found.append(Entry(f"{{{symbol}}}{label}{when}", latex_text(matrix), len(matrix)))
    return found


def _broken(line: Line) -> Iterator[str]:
    """Break a long sum over several lines."""
    parts = f.summands(line.right)
    for start in range(0, len(parts), SUMMANDS_ON_A_LINE):
        some = " ".join(part.latex for part in parts[start : start + SUMMANDS_ON_A_LINE])
        yield rf"\qquad {{}} {some}" if start else f"{line.left.latex} = {some}"


def _remarks(run: Run) -> Iterator[str]:
    yield "Each gradient has the shape of its variable. Numbers are rounded to four digits."
    if run.graph.sequences:
        last = run.most_steps if len(run.plan.clocks) == 1 else "its own T"
        yield f"A sequence runs from left to right, t = 1 to {last}."
    if (sentence := sentence_read(run)) is not None:
        yield f"The sentence is “{sentence}”. Rows and classes count from 0."


def _equations(run: Run, notation: Notation) -> tuple[list[Formula], set[Name]]:
    """The forward equations, and the short names that they define for long inner parts."""
    found, known = [], set[Name]()
    for key in run.plan.order:
        node = run.graph.nodes[key]
        if node.named and node.inputs and key not in run.graph.settings:
            working = Working(notation)
            equation = working.equation(key)
            inner = working.definitions(known)
            known.update(inner)
            found += [*inner.values(), equation]
    return found, known


def handout(run: Run, unasked: Collection[Key] = ()) -> Handout:
    """Gather the handout for a pass. The gradients of the nodes in `unasked` are left out."""
    graph, derivation = run.graph, Derivation(run)
    notation = derivation.notation
    equations, defined = _equations(run, notation)
    lines = [part for line in derivation.lines for part in _broken(line)]
    given, values = list[Entry](), list[Entry]()
    for key in run.plan.order:
        node = graph.nodes[key]
        if key in graph.settings:
            continue
        if node.op.is_random:
            rows = run.rows(Name("noise", key))
            mask = rows if run.is_sequence(key) else rows[0]
            given.extend(_entries(run, key, notation.array(run.plan.symbol("noise", key)), mask))
        if node.named or (not node.inputs and Name("value", key) in defined):
            symbol = notation.symbol(key) if node.named else notation.stand_in(key)
            (values if node.inputs else given).extend(_entries(run, key, symbol, run.value(key)))
    gradients = [
        entry
        for key in derivation.nodes
        if key in run.gradients and key not in unasked
        for entry in _entries(run, key, notation.gradient(key), run.gradients[key])
    ]
    remarks = [*_remarks(run), *legend(equations), *derivation.remarks(derivation.lines)]
    forward = [equation.latex for equation in equations]
    return Handout(list(dict.fromkeys(remarks)), forward, given, values, lines, gradients)


def check_by_hand(run: Run) -> None:
    """Refuse a model that is too large to work out on paper."""
    for name, value in run.values.items():
        if not value.size:
            raise InputError("{name} has no steps, so there is nothing to work out", name=name)
        if not _is_printed(value):
            raise InputError(
                "{name} is {shape}, too large to work by hand; a worksheet takes at most "
                "{limit} rows, columns, slices and steps",
                name=name,
                shape=short_shape(value.shape),
                limit=LARGEST_PRINTED,
            )
    if len(run.values) > MOST_QUESTIONS:
        raise InputError("a worksheet takes at most {limit} equations", limit=MOST_QUESTIONS)


def worksheets(request: Request) -> Work[list[Handout]]:
    """Make handouts that each have other small, round numbers, drawn from the model's seed."""
    if not 1 <= request.variants <= MOST_VARIANTS:
        raise InputError(
            "the number of variants is 1 to {limit}, not {variants}",
            limit=MOST_VARIANTS,
            variants=request.variants,
        )
    check_by_hand(request.run)
    document, run = request.document, request.run
    kept = {key for key in run.graph.names if not run.graph.nodes[key].inputs} - set(varied(run))
    sheets = [handout(run, kept)] if request.own_numbers else []
    for drawn in islice(variants(document, document.settings.seed), request.variants - len(sheets)):
        sheets.append(handout(drawn.run(), kept))
        yield
    return sheets
