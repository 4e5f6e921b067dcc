"""What a derivation or a worksheet says, whether LaTeX or Qt then sets it."""

from collections.abc import Iterable
from dataclasses import dataclass

from gradient_core.arrays import Array, short_shape
from gradient_core.checking.practice import variant
from gradient_core.engine.program import Work
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.derivation import Derivation
from gradient_core.explain.notation import Notation
from gradient_core.export.request import Request
from gradient_core.export.tables import latex_text
from gradient_core.ops import inputs
from gradient_core.ops.operation import Name

MOST_VARIANTS = 200
#: The largest number of rows or columns that is printed, and so that a worksheet can use.
LARGEST_PRINTED = 12
MOST_QUESTIONS = 120


@dataclass(frozen=True)
class Entry:
    """`symbol = numbers`, both in LaTeX."""

    symbol: str
    numbers: str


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
    return array.ndim < 3 and array.size > 0 and max(array.shape, default=1) <= LARGEST_PRINTED


def _entries(run: Run, symbols: Iterable[tuple[str, str]], arrays: dict[str, Array]) -> list[Entry]:
    found = []
    for name, symbol in symbols:
        array = arrays[name]
        if not _is_printed(array):
            numbers = rf"\text{{({short_shape(array.shape).replace('×', 'by')}, not printed)}}"
        else:
            is_row = array.ndim == 1 and run.is_sequence(name)
            numbers = latex_text(
                array[None] if is_row else array.T if run.is_sequence(name) else array
            )
        found.append(Entry(symbol, numbers))
    return found


def handout(run: Run) -> Handout:
    notation, graph = Notation(run.plan), run.graph
    names = [name for name in graph.names if name not in graph.settings]
    given = [name for name in names if not graph.nodes[name].inputs]
    computed = [
        key for key in run.plan.order if key in run.values and key in names and key not in given
    ]
    derivation = Derivation(run)
    defined = [
        key for key in run.plan.order if graph.nodes[key].inputs and key not in graph.settings
    ]
    # A node inside a formula has a line only where it has a name of its own.
    equations = [
        line for key in defined if (line := notation.definition(key)) != notation.symbol(key).text
    ]
    remarks = ["Each gradient has the shape of its variable. Numbers are rounded to four digits."]
    if graph.sequences:
        remarks.append(f"A sequence has a column for each step, t = 1 to {run.packing.longest}.")
    if run.output_is_summed:
        remarks.append(
            f"{run.output} is not a scalar, so the sum of its entries is differentiated."
        )
    if any(isinstance(call.op, inputs.FromSentence) for call in run.plan.calls.values()):
        sentence = " ".join(run.feed.sentences[0].words)
        remarks.append(f"The sentence is “{sentence}”. Rows and classes count from 0.")
    masks = [
        Entry(rf"\mathit{{mask}} \text{{ of }} {notation.symbol(key).text}", entry.numbers)
        for key, call in run.plan.calls.items()
        if call.op.is_random
        for rows in [run.rows(Name("noise", key))]
        for entry in _entries(run, [(key, "")], {key: rows if run.is_sequence(key) else rows[0]})
    ]
    asked = [key for key in derivation.nodes if key in run.gradients]
    return Handout(
        remarks,
        equations,
        _entries(run, [(name, notation.symbol(name).text) for name in given], run.values) + masks,
        _entries(run, [(name, notation.symbol(name).text) for name in computed], run.values),
        [line.latex for line in derivation.lines],
        _entries(run, [(name, notation.gradient(name)) for name in asked], run.gradients),
    )


def _check_by_hand(run: Run) -> None:
    for name, value in run.values.items():
        if not _is_printed(value):
            raise InputError(
                f"{name} is {short_shape(value.shape)}, too large to work by hand; a worksheet "
                f"takes at most {LARGEST_PRINTED} rows, columns and steps"
            )
    if len(run.values) > MOST_QUESTIONS:
        raise InputError(f"a worksheet takes at most {MOST_QUESTIONS} equations")


def worksheets(request: Request) -> Work[list[Handout]]:
    """The model with other small, round numbers on each sheet. The model's seed decides them."""
    if not 1 <= request.variants <= MOST_VARIANTS:
        raise InputError(f"the number of variants is 1 to {MOST_VARIANTS}, not {request.variants}")
    _check_by_hand(request.run)
    document, sheets = request.document, []
    for number in range(request.variants):
        drawn = variant(document, document.settings.seed * MOST_VARIANTS + number)
        sheets.append(handout(drawn.run()))
        yield
    return sheets
