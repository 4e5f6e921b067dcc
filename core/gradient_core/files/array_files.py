"""Numbers from elsewhere: .npy and .csv files, and blocks pasted from a spreadsheet or NumPy."""

import io
import re
from dataclasses import dataclass
from math import prod
from pathlib import Path
from tokenize import TokenError

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.errors import InputError, Span, excerpt, located
from gradient_core.files.decoding import read_text, with_plain_line_ends
from gradient_core.files.delimited import (
    Delimited,
    Row,
    declared_separator,
    likeliest_separator,
    on_line,
)
from gradient_core.files.disk import read_bytes
from gradient_core.language.option_reader import is_written_out, written_array
from gradient_core.language.source import Syntax, definitions
from gradient_core.phrases import Phrase

ARRAY_ENDINGS = (".npy", ".csv", ".tsv", ".txt")
_COMMA_DECIMAL = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d+)?")
_NESTED = re.compile(r"(?:Parameter containing:)?\s*+(?:\w++\s*+=\s*+)?(?:[\w.]++\()?\s*+\[")
_ONLY_NUMBERS = re.compile(r'[-+−\d.eE"\s;,|]+')
_SPREADSHEET_ERROR = re.compile(r"#N/A|#NV|#[A-Z][A-Z/0]+[!?]")
_MISSING = re.compile(r"n/?a|null|none|missing|[-–—?.]*", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b")
_SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|mean|average|합계|총계|평균):?", re.IGNORECASE)
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def read_npy(data: bytes) -> Array:
    """A numeric array. Its header is checked first, so a false one cannot claim memory."""
    file = io.BytesIO(data)
    try:
        is_first_version = np.lib.format.read_magic(file) == (1, 0)
        read = (
            np.lib.format.read_array_header_1_0
            if is_first_version
            else np.lib.format.read_array_header_2_0
        )
        shape, _, dtype = read(file)
        if dtype.kind not in "fiub":
            raise InputError("the array holds {dtype}, not real numbers", dtype=dtype)
        if prod(shape) > limits.TENSOR_ENTRIES:
            raise InputError(
                "shape {shape} is past the limit of {limit:,} entries",
                shape=shape,
                limit=limits.TENSOR_ENTRIES,
            )
        return np.asarray(np.load(io.BytesIO(data), allow_pickle=False))
    except InputError:
        raise
    except (ValueError, EOFError, SyntaxError, TokenError) as error:
        raise InputError(
            "this is not a readable .npy array ({error})", error=excerpt(str(error), 80)
        ) from None


def read_array(path: Path) -> Array:
    with located(path):
        if path.suffix.lower() == ".npy":
            array = read_npy(read_bytes(path))
            return array if array.dtype == bool else array.astype(float)  # A mask stays a mask.
        return parse_block(read_text(path))


def given_array(text: str) -> Array:
    """The value in `--set NAME=VALUE`: numbers, or the name of a file that holds them."""
    path = Path(text.strip()).expanduser() if names_a_file(text) else None
    if path and path.suffix.lower() == ".npz":
        raise InputError("an .npz file holds several arrays by name; give it to --set-from")
    return read_array(path) if path else parse_block(text)


def names_a_file(text: str) -> bool:
    return text.strip().lower().endswith((*ARRAY_ENDINGS, ".npz"))


def parse_block(text: str) -> Array:
    """One number is a scalar, one row or column a vector, and anything else a matrix."""
    if _NESTED.match(text):
        return _parse_nested(text)
    table = parse_table(text)
    for fault in table.faults.values():
        raise fault
    return np.squeeze(table.numbers)


def _parse_nested(text: str) -> Array:
    """What Python, NumPy and PyTorch print."""
    body = text[text.index("[") : text.rfind("]") + 1 or None].replace("−", "-")
    if "..." in body:
        raise InputError(
            "this printout leaves entries out (...); print all of it, or save it as .npy"
        )
    listed = re.sub(r"(?<=[\w.\]])\s+(?=[-+\w.\[])", ", ", body)
    syntax = Syntax(next(definitions(f"x = {listed.replace('inf', '1e999')}")))
    if not is_written_out(syntax.value):
        raise InputError("“{body}” is not a list of numbers", body=excerpt(body))
    return written_array(syntax)


@dataclass(frozen=True)
class Table:
    #: The columns' headings, if the table has any.
    headings: list[str]
    numbers: Array
    #: The line of each row of numbers.
    lines: list[int]
    #: The headings of the columns of text, which are passed over.
    text_headings: list[str]
    #: For each column that has a cell which is no number, the error for the first. The cell is NaN.
    faults: dict[int, InputError]


def _filled_rows(text: str) -> list[Row]:
    """The cells of each row that is neither blank nor a comment, without empty ones at its end."""
    separator, text = declared_separator(with_plain_line_ends(text))
    # Titles and notes may hold any sign, so only the rows of numbers tell the separator.
    lines = [line for line in text.split("\n") if line.strip(" \t;,|") and line[0] != "#"]
    telling = [*filter(_ONLY_NUMBERS.fullmatch, lines[:100])] or lines[-100:]
    table = Delimited(text, separator or likeliest_separator([*telling, *lines[-1:]]) or " ")
    rows = [(line, [cell.strip() for cell in row]) for line, row in table.rows() if row]
    for line, row in rows:
        for cell in filter(_SPREADSHEET_ERROR.fullmatch, row):  # It would pass for a comment.
            raise on_line(line, "{cell} is a spreadsheet's error, not a number", cell=cell)
        while not row[-1]:
            row.pop()
    return [(line, row) for line, row in rows if not row[0].startswith("#")]


def _number(cell: str) -> float | None:
    plain = cell.replace("−", "-")
    try:
        return float(plain.replace(",", ".") if _COMMA_DECIMAL.fullmatch(plain) else plain)
    except ValueError:
        return None


def _has_number(row: list[str]) -> bool:
    return any(_number(cell) is not None for cell in row)


def _counts_from(first: int, cells: list[str]) -> bool:
    return cells == [str(first + number) for number in range(len(cells))]


def _is_faulty_row(above: list[Row], width: int) -> bool:
    """Whether the last of these is a row of numbers with a bad cell, and not the headings."""
    row = above[-1][1]
    if len(row) < 2:
        return False
    if _number(row[0]) is not None or (row[-1] and _MISSING.fullmatch(row[-1])):
        return True
    has_headings_above = len(above) > 1 and len(above[-2][1]) == width
    return has_headings_above and _has_number(row)


def _headings_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Splits the rows into headings and numbers. A column of row numbers gets an empty heading."""
    start = next((i for i, (_, row) in enumerate(rows) if _number(row[-1]) is not None), None)
    if start is None:
        hint = (
            Phrase("; a column of text needs a heading, unless it is the first")
            if len(rows) > 1
            else ""
        )
        raise InputError("there are no rows of numbers here{hint}", hint=hint)
    while start and _is_faulty_row(rows[:start], len(rows[-1][1])):
        start -= 1
    headings, body = (rows[start - 1][1] if start else []), rows[start:]
    first, index = body[0][1], [row[0] for _, row in body]
    if len(body) > 1:
        columns, width = first[not first[0] :], len(body[1][1])
        is_indexed = all(index[1:]) if not first[0] else _counts_from(0, index[1:])
        if len(columns) == width - 1 and _counts_from(0, columns) and is_indexed:
            return ["", *columns], body[1:]
        # pandas prints its rows' numbers from 0, and R from 1, both without a heading.
        is_indexed = _counts_from(0, index) or (len(headings) > 1 and _counts_from(1, index))
        if headings and len(headings) == width - 1 and is_indexed:
            return ["", *headings], body
    return headings, body


def _without_text_columns(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """Drops the columns that hold only words, except the first. Also returns their headings."""
    numeric = (at for at, (_, row) in enumerate(rows) if len(row) > 1 and _has_number(row))
    if not (start := next(numeric, 0)):
        return rows, []
    headings, body = rows[start - 1][1], [row for _, row in rows[start:]]
    if any(len(row) > len(headings) for row in body):
        return rows, []
    text = [
        at
        for at in range(1, len(headings))
        if all(_is_word(row[at]) for row in body if at < len(row))
    ]
    kept = (
        [
            (line, [cell for at, cell in enumerate(row) if at not in text])
            for line, row in rows[start - 1 :]
        ]
        if text
        else rows
    )
    return kept, [headings[at] for at in text]


def _is_word(cell: str) -> bool:
    return not cell or (cell[0].isalpha() and _number(cell) is None) or bool(_DATE.match(cell))


def parse_table(text: str) -> Table:
    """Rows of numbers. Titles and headings above, and columns of text, are passed over.

    A bad cell is only noted in `faults`, since its column may not be needed.
    """
    rows, text_headings = _without_text_columns(_filled_rows(text))
    headings, body = _headings_and_body(rows)
    if len(body) > 2 and _SUMMARY.fullmatch(name := body[-1][1][0]):
        raise on_line(body[-1][0], 'the row "{name}" sums up the others; delete it', name=name)
    has_index = len(headings) > 1 and not headings[0]
    skip = int(has_index or all(len(row) > 1 and _number(row[0]) is None for _, row in body))
    cells = [cell for _, row in body for cell in row[skip:]]
    has_decimal_commas = any("," in cell and not _AMBIGUOUS.fullmatch(cell) for cell in cells)
    width = len(body[0][1])
    if width < len(headings) and any(len(row) == len(headings) for _, row in body):
        raise on_line(body[0][0], "this row has no number under {name}", name=excerpt(headings[-1]))
    numbers, faults = np.empty((len(body), width - skip)), dict[int, InputError]()
    for place, (line, row) in enumerate(body):
        if len(row) != width:
            raise InputError(
                "this row has {count} cells, but the first has {width}",
                Span(line, 0, 0),
                count=len(row),
                width=width,
            )
        for column, cell in enumerate(row[skip:]):
            if _AMBIGUOUS.fullmatch(cell) and not has_decimal_commas:
                cause = Phrase(
                    "{cell} could have a decimal or a thousands comma; use a point or nothing",
                    cell=cell,
                )
                raise InputError(cause, Span(line, 0, 0))
            if (number := _number(cell)) is None and column not in faults:
                cause = Phrase(
                    "“{cell}” in column {column} is not a number",
                    cell=excerpt(cell),
                    column=column + skip + 1,
                )
                faults[column] = InputError(cause, Span(line, 0, 0))
            numbers[place, column] = np.nan if number is None else number
    headings = headings if len(headings) == width else []
    lines = [line for line, _ in body]
    return Table(headings[skip:], numbers, lines, headings[:skip] + text_headings, faults)


def tab_separated(array: Array) -> str:
    """For a spreadsheet, with every digit."""
    rows = np.atleast_2d(array).reshape(len(np.atleast_2d(array)), -1).tolist()
    return "".join("\t".join(map(repr, row)) + "\n" for row in rows)
