"""Reads tables that have one word in each row, as CoNLL files do.

    in      O
    Oslo    B-LOC

A sentence ends at an empty line, or where a column shows that a new one starts.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, dropwhile, islice

from gradient_core.corpus import schemes
from gradient_core.corpus.collecting import TOKENS_BETWEEN_YIELDS, Collector, is_document_start
from gradient_core.corpus.columns import Layout, find_layout, misfit
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import Delimited, on_line
from gradient_core.phrases import Phrase
from gradient_core.work import Work

SAMPLE_ROWS = 3_000


def _sample(table: Delimited) -> tuple[list[list[str]], bool]:
    """The first rows that hold tokens, and whether there are empty lines among them."""
    rows = [cells for _, cells in islice(table.rows(), SAMPLE_ROWS)]
    filled = [at for at, cells in enumerate(rows) if cells and not is_document_start(cells[0])]
    if not filled:
        raise InputError("the file holds no labelled sentences")
    sample = [rows[at] for at in filled if not rows[at][0].startswith("#")]
    marked = [rows[at] for at in filled if any(map(schemes.is_marked, rows[at][1:]))]
    return sample or marked or [rows[filled[0]]], [] in rows[filled[0] : filled[-1]]


def _heading_line(table: Delimited, layout: Layout, sample: list[list[str]]) -> int:
    """The line of a title, or of a header in words that are not known; 0 if there is none."""
    rows = dropwhile(lambda row: row[1] != sample[0], table.rows())
    (number, first), (_, following) = islice(chain(rows, [(0, [])]), 2)
    tags = {row[layout.likeliest].strip() for row in sample[1:] if len(row) == layout.width}
    # A lone word right above other words has more likely lost its tag.
    is_heading = tags and (len(first) > 1 or not following) and layout.is_heading(first, tags)
    return number if is_heading else 0


def read_word_rows(
    table: Delimited, header: Sequence[str], column: int | None, into: Collector
) -> Work[None]:
    sample, has_gaps = _sample(table)
    yield
    layout = find_layout(sample, header, column, has_gaps)
    if not header and (line := _heading_line(table, layout, sample)):
        table = replace(table, skipped=line)
        sample, has_gaps = _sample(table)
        layout = find_layout(sample, (), column, has_gaps)
    into.use_column(layout.tag + 1, layout.tag_columns)
    if layout.types is not None:
        into.remarks.append(Phrase("their types in column {number}", number=layout.types + 1))
    yield
    yield from _word_rows(table, header, layout, into)


def _refitted(number: int, cells: list[str], layout: Layout, separator: str) -> list[str]:
    """Mends a row that has too many or too few cells, if it is clear where its tag is."""
    extra = len(cells) - layout.width
    if extra < 0:
        if len(cells) > max(layout.word, layout.tag) and (separator or layout.holds_token(cells)):
            return cells + [""] * -extra
        raise misfit(number, cells, layout.width)
    if not any(cells[layout.width :]):
        return cells
    if separator and extra == 1 and cells[layout.word : layout.word + 2] == ["", ""]:
        # The word is the separator itself, such as a comma, and was not quoted.
        return [*cells[: layout.word], separator, *cells[layout.word + 2 :]]
    if not separator:
        start, stop = layout.word, layout.word + extra + 1
        joined = [*cells[:start], " ".join(cells[start:stop]), *cells[stop:]]
        if layout.holds_token(cells[: layout.width]) != layout.holds_token(joined):
            return joined if layout.holds_token(joined) else cells
    raise misfit(number, cells, layout.width)


class _Boundaries:
    """Tells where a new sentence starts, from the columns that number sentences or words."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._last = dict.fromkeys(layout.groups, "")
        self._first_count = ""

    def starts_sentence(self, cells: list[str]) -> bool:
        starts = False
        for index, last in self._last.items():
            # A name may stand on the first row only, so one after an empty cell is a new one.
            self._last[index] = here = cells[index].strip()
            starts |= here not in ("", last)
        if self._layout.counter is not None:
            self._first_count = self._first_count or cells[self._layout.counter]
            starts |= cells[self._layout.counter] == self._first_count
        return starts


def _joined(place: str, kind: str) -> str:
    place, kind = place.strip(), kind.strip()
    return f"{place}-{kind}" if schemes.is_place(place) and not schemes.is_blank(kind) else place


def _word_rows(
    table: Delimited, header: Sequence[str], layout: Layout, into: Collector
) -> Work[None]:
    words: list[str] = []
    tags: list[str] = []
    start, width, word, tag, types = 0, layout.width, layout.word, layout.tag, layout.types
    boundaries = _Boundaries(layout) if layout.groups or layout.counter is not None else None
    for count, (number, cells) in enumerate(table.rows(), 1):
        if count % TOKENS_BETWEEN_YIELDS == 0:
            yield
        # This quick test spares most rows the slower ones below.
        if not cells or cells[0][:1] in "-#":
            if not cells or is_document_start(cells[0]):
                if cells or not layout.groups:
                    into.add(words, tags, start)
                    words, tags = [], []
                continue
            if cells[0][:1] == "#" and not layout.holds_token(cells):
                continue
        if cells == header:
            continue
        if len(cells) != width:
            cells = _refitted(number, cells, layout, table.separator)
        if boundaries and boundaries.starts_sentence(cells):
            into.add(words, tags, start)
            words, tags = [], []
        if not cells[tag].strip():
            raise on_line(number, '"{word}" has no tag', word=excerpt(cells[word]))
        if not words:
            start = number
        words.append(cells[word])
        tags.append(cells[tag] if types is None else _joined(cells[tag], cells[types]))
    into.add(words, tags, start)
