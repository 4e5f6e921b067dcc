"""Exports numbers: a whole pass as CSV, or one tensor as text to paste elsewhere."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from gradient_core.arrays import Array, index_label, slice_at, slice_count
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.word_labels import row_labels, rows_in_use, step_words
from gradient_core.export import python_source
from gradient_core.export.request import Request, TooLarge
from gradient_core.files.array_files import tab_separated
from gradient_core.keys import Key
from gradient_core.notation.formulas import number
from gradient_core.phrases import Phrase
from gradient_core.work import Work

#: The last is there only if a value has more axes than a row and a column.
COLUMNS = ("name", "t", "row", "column", "word", "value", "gradient", "slice")
#: The most rows that a spreadsheet can open, not counting the row of headings.
MOST_ROWS = 1_048_575
MOST_LATEX_ENTRIES = 2_500
ROWS_BETWEEN_YIELDS = 1_000


def as_text_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r']", text) else text


def _first_axis(run: Run, key: Key) -> Sequence[int]:
    """The indices to export along the first axis. For a table of words, only those in use."""
    value, ids = run.value(key), rows_in_use(run, key)
    return range(len(value) if value.ndim else 1) if ids is None else ids.tolist()


def _row_count(run: Run, key: Key) -> int:
    return len(_first_axis(run, key)) * int(np.prod(run.value(key).shape[1:]))


def _rows(run: Run, key: Key) -> Iterator[tuple[object, ...]]:
    value, is_timed = run.value(key), run.is_sequence(key)
    gradient = run.gradient(key) if run.has_gradient(key) else None
    words = step_words(run, key) if is_timed else row_labels(run, key, value)
    axes = [_first_axis(run, key), *map(range, value.shape[1:])][: value.ndim]
    for place in product(*axes):
        row, column = (*place[is_timed:][-2:], "", "")[:2]
        yield (
            key,
            place[0] + 1 if is_timed else "",
            row,
            column,
            as_text_cell(words[place[0]]) if words else "",
            value[place].item(),
            "" if gradient is None else gradient[place].item(),
            index_label(place[is_timed:-2]),
        )


def csv_stages(request: Request) -> Work[bytes]:
    """Write a CSV with one row for each entry of each named value."""
    run, names = request.run, request.run.names
    if request.in_view:
        node = request.trace[request.position].node or run.output
        names = list(dict.fromkeys([node, *run.graph.nodes[node].sources]))
    if (count := sum(_row_count(run, key) for key in names)) > MOST_ROWS:
        cause = Phrase(
            "the table has {count:,} rows, and a spreadsheet opens {limit:,} at most",
            count=count,
            limit=MOST_ROWS,
        )
        raise (InputError if request.in_view else TooLarge)(
            Phrase("{cause}; .npz has no such limit", cause=cause)
        )
    file = io.StringIO()
    has_slices = any(run.plan.values[key].rank > 2 for key in names)
    columns = COLUMNS if has_slices else COLUMNS[:-1]
    writer = csv.writer(file)
    rows = (row[: len(columns)] for key in names for row in _rows(run, key))
    writer.writerow(columns)
    while some := list(islice(rows, ROWS_BETWEEN_YIELDS)):
        writer.writerows(some)
        yield
    return csv_bytes(file.getvalue())


def csv_bytes(text: str) -> bytes:
    """Encode a CSV. Unless it is ASCII it gets a byte order mark, which Excel needs for UTF-8."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def numpy_text(array: Array) -> str:
    return f"np.array({python_source.nested(np.asarray(array, float))})"


def latex_text(array: Array) -> str:
    """A number, a column or a matrix, to four digits. A tensor is a row of labelled slices."""
    if array.size > MOST_LATEX_ENTRIES:
        raise InputError(
            "{size:,} entries are too many for LaTeX; copy them as NumPy or as text",
            size=array.size,
        )
    if array.ndim > 2:
        slices = (slice_at(array, number) for number in range(slice_count(array)))
        return r",\; ".join(rf"{latex_text(each)}_{{{label}}}" for label, each in slices)
    if not array.ndim:
        return number(float(f"{array:.4g}"), 6).latex
    rows = [[latex_text(np.asarray(entry)) for entry in np.atleast_1d(row)] for row in array]
    body = r" \\ ".join(" & ".join(row) for row in rows)
    if array.ndim == 2 and array.shape[1] > 10:  # More columns than bmatrix takes.
        return rf"\left[\begin{{array}}{{{'r' * array.shape[1]}}} {body} \end{{array}}\right]"
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


#: The forms in which a tensor can be copied to the clipboard.
TENSOR_TEXTS = {"numpy": numpy_text, "latex": latex_text, "text": tab_separated}
