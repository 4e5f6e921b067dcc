"""Reads tables that have a whole sentence in each row, beside its tags or its spans.

in Oslo,O B-LOC
in Oslo,"[[3, 7, 'LOC']]"
"""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from statistics import mode

from gradient_core.corpus import schemes
from gradient_core.corpus.annotation_tools import Record
from gradient_core.corpus.collecting import Collector
from gradient_core.corpus.columns import choose_tags, is_header, misfit, word_column
from gradient_core.corpus.json_corpora import read_records
from gradient_core.corpus.spans import words_for
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import FORMAT_NAMES, Delimited, Row, on_line
from gradient_core.phrases import Phrase
from gradient_core.work import Work

ROWS_EXAMINED = 300
_LISTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(-?\d+)""")
_LIST_START = re.compile(r"""\s*\[\s*['"\d-]""")
_SEVERAL = re.compile(r"\S[ ,]+\S")
_SPANS = re.compile(
    r"""\s*(\{\s*['"]entities['"]\s*:\s*)?\[\s*(\{.*['"]start|[\[(]\s*\d+\s*,\s*\d+\s*,)""", re.S
)


def sentence_reader(table: Delimited, column: int | None, into: Collector) -> Work[None] | None:
    """The stages that read this table, or None if it does not have a sentence in each row."""
    top: list[Row] = []
    with suppress(InputError):  # With the wrong separator, quotes make no sense.
        for number, cells in islice(table.rows(), ROWS_EXAMINED):
            top += [(number, cells)] if len(cells) > 1 else []
    if not any(_SEVERAL.search(cell) for _, cells in top for cell in cells):
        return None
    width = mode(len(cells) for _, cells in top)
    top = [(number, cells) for number, cells in top if len(cells) == width]
    spans = {at for _, cells in top for at, cell in enumerate(cells) if _SPANS.match(cell)}
    if spans:
        return _read_spans(table, top, sorted(spans), column, into)
    for tags in range(width):
        lists = [(cells, _tags_in(cells[tags])) for _, cells in top]
        lists = [(cells, listed) for cells, listed in lists if _are_tags(listed)]
        if 4 * len(lists) < len(top):
            continue
        fits = Counter(
            at
            for cells, listed in lists
            for at in range(width)
            if at != tags and len(_words_in(cells[at], len(listed))) == len(listed)
        )
        is_named = any(is_header(cells) for _, cells in top[:5]) and "O" in lists[0][1]
        if is_named or 2 * max(fits.values(), default=0) >= len(lists):
            return _read_lists(table, top, tags, sorted(fits), column, into)
    return None


def _listed(cell: str) -> list[str] | None:
    """The items of a cell such as `['O', 'O', 'B-PER']`."""
    if _LIST_START.match(cell) and cell.rstrip().endswith("]"):
        with suppress(ValueError, RecursionError):
            return [str(item) for item in json.loads(cell)]
        if not _LISTED.sub("", cell).strip("[], \n"):
            return [re.sub(r"\\(.)", r"\1", "".join(item)) for item in _LISTED.findall(cell)]
    return None


def _tags_in(cell: str) -> list[str]:
    return _listed(cell) or cell.strip("[] ").replace(",", " ").split()


def _words_in(cell: str, count: int) -> Sequence[str]:
    """Splits a cell into `count` words. It is read as a list only if that gives enough of them."""
    listed = _listed(cell)
    words = listed if listed and len(listed) == count else words_for(cell, count)
    return words if len(words) == count else listed or words


def _are_tags(items: Sequence[str]) -> bool:
    if len(items) < 2:
        return False
    if all(map(schemes.is_integer, items)):
        return True
    known = [item for item in items if schemes.is_marked(item) or item.isupper() or item == "-"]
    return any(map(schemes.is_marked, items)) and len(known) > len(items) / 2


def _format_name(table: Delimited) -> str:
    return FORMAT_NAMES.get(table.separator, "TSV")


def _read_lists(
    table: Delimited,
    top: list[Row],
    tags: int,
    fitting: list[int],
    column: int | None,
    into: Collector,
) -> Work[None]:
    """Reads rows whose column `tags` lists tags. The columns in `fitting` have as many items."""

    def is_data(cells: list[str]) -> bool:
        items = _tags_in(cells[tags])
        return not is_header(cells) and (
            any(schemes.is_marked(item) or schemes.is_integer(item) for item in items)
            or (len(items) > 1 and cells[tags].isupper())
            or (len(items) > 2 and any(len(cells[at].split()) == len(items) for at in fitting))
        )

    first = next((at for at, (_, cells) in enumerate(top) if is_data(cells)), 0)
    above, width = top[first - 1][1] if first else [], len(top[0][1])
    header = above if is_header(above) else []
    columns = [
        [item for _, cells in top[first:] for item in _tags_in(cells[at])]
        if at == tags or at in fitting
        else []
        for at in range(width)
    ]
    others = fitting or [at for at in range(width) if at != tags]
    wordlike = (at for at in others if schemes.doubt(columns[at]) is None)
    word = word_column(header) if header else next(wordlike, others[0])
    choice = choose_tags(columns, header, word, column)
    into.format = Phrase("{kind} with a sentence a row", kind=_format_name(table))
    into.use_column(choice.tag + 1, choice.columns)
    for number, cells in table.rows():
        if not cells or cells == above:
            continue
        may_be_note = number < top[first][0] or (cells[0].startswith("#") and len(cells) != width)
        if may_be_note and not any(_are_tags(_tags_in(cell)) for cell in cells[1:]):
            continue
        if len(cells) <= max(word, choice.tag) or any(cells[width:]):
            raise misfit(number, cells, width)
        listed = _tags_in(cells[choice.tag])
        into.add(_words_in(cells[word], len(listed)), listed, number)
        yield


def _read_spans(
    table: Delimited, top: list[Row], spans: list[int], column: int | None, into: Collector
) -> Work[None]:
    """Reads rows in which a cell holds spans as JSON, as Label Studio writes them."""
    if column is not None and column - 1 not in spans:
        raise InputError(
            "column {column} holds no spans; these do: {choices}",
            column=column,
            choices=", ".join(str(at + 1) for at in spans),
        )
    chosen, (line, header) = spans[0] if column is None else column - 1, top[0]
    line, header = next((row for row in top[:5] if is_header(row[1])), (line, header))
    if _SPANS.match(header[chosen]) and len(header) == 2:
        line, header = line - 1, ["text", "text"]
    others = ["" if at in spans else name for at, name in enumerate(header)]
    word = word_column(others)

    def records() -> Iterator[tuple[int, Record]]:
        for number, cells in replace(table, skipped=line).rows():
            if not cells or cells == header:
                continue
            if len(cells) <= max(word, chosen) or any(cells[len(header) :]):
                raise misfit(number, cells, len(header))
            row = dict(zip(header, cells, strict=False))
            # Label Studio also writes the tasks that nobody has labelled yet.
            if (cell := cells[chosen].strip()) or row.get("annotation_id") != "":
                yield number, {"text": cells[word], "spans": _parsed(cell, number)}

    yield from read_records(records(), None, into)
    into.format = Phrase("{kind} with spans", kind=_format_name(table))
    into.column = chosen + 1


def _parsed(cell: str, number: int) -> object:
    """JSON, or a list as Python prints it. Only literals are read; nothing is run."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            found = parse(cell or "[]")
            if isinstance(
                spans := found.get("entities") if isinstance(found, dict) else found, list
            ):
                return [list(span) if isinstance(span, tuple) else span for span in spans]
    raise on_line(number, '"{cell}" is not a list of spans', cell=excerpt(cell))
