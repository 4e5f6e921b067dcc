"""Corpora in rows and columns: which kind of table a text is, and those with a word a row."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, dropwhile, islice

from gradient_core.corpus import schemes
from gradient_core.corpus.collecting import TOKENS_BETWEEN_YIELDS, Collector, is_document_start
from gradient_core.corpus.columns import Layout, find_layout, is_header, misfit
from gradient_core.corpus.contents import check_line_lengths
from gradient_core.corpus.sentence_rows import sentence_reader
from gradient_core.corpus.word_rows import as_conllu, as_inline
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import (
    FORMAT_NAMES,
    SEPARATORS,
    Delimited,
    declared_separator,
    likeliest_separator,
    lines_of,
    on_line,
    plain_cells,
)
from gradient_core.phrases import Phrase
from gradient_core.work import Work

LINES_ABOVE_HEADER = 30
SAMPLE_ROWS = 3_000
_TABS = re.compile("\t+")


def read_table(text: str, column: int | None, into: Collector) -> Work[None]:
    check_line_lengths(text)
    declared, text = declared_separator(text)
    if conllu := as_conllu(text):
        into.format = "CoNLL-U"
        yield from _read_words(conllu, conllu.header, column, into)
        if conllu.key and into.column == conllu.header.index("NER") + 1:
            into.remarks[-1] = Phrase("tags from {key}= in the MISC column", key=conllu.key)
        return
    if inline := as_inline(text):
        into.format = Phrase("a sentence a line, as word{sign}tag", sign=inline.separator)
        yield from _read_words(inline, (), column, into)
        return
    text = _without_padding(text)
    for table in _possible_tables(text, declared):
        if work := sentence_reader(table, column, into):
            yield from work
            return
        yield
    table, header = _word_table(text, declared)
    into.format = FORMAT_NAMES.get(table.separator, "CSV") if table.separator else "CoNLL"
    yield from _read_words(table, header, column, into)


def _has_bare_quotes(text: str) -> bool:
    """Most programs write tab-separated files without quoting, and spreadsheets with."""
    cells = re.finditer(r'"(?<![^\t\n]")[^\t\n]*', text)
    return any(not re.fullmatch(r'"(?:[^"]|"")*"', cell[0]) for cell in cells)


def _top(text: str) -> list[str]:
    return [line[:2_000] for line in islice(lines_of(text), LINES_ABOVE_HEADER)]


def _possible_tables(text: str, declared: str) -> Iterator[Delimited]:
    """Sentences hold commas and quotes of their own, so each separator has to be tried."""
    top = "".join(_top(text))
    for separator in declared or [sign for sign in SEPARATORS if sign in top]:
        is_plain = separator == "\t" and _has_bare_quotes(text) and not _breaks_inside_quotes(text)
        yield Delimited(text, "" if is_plain else separator)


def _breaks_inside_quotes(text: str) -> bool:
    """Whether quotes that look bare are a spreadsheet's, round cells with line ends or tabs."""
    cells = re.finditer(r'"(?<![^\t\n]")(?:((?:[^"]|"")*+)"(?![^\t\n]))?', text)
    # Two bare quotes, rows apart, would enclose both a tab and a line end.
    return all(cell[1] is not None and not ("\t" in cell[1] and "\n" in cell[1]) for cell in cells)


def _word_table(text: str, declared: str) -> tuple[Delimited, Sequence[str]]:
    """The table without its header and what is above that, and the header if it has a known one."""
    top = _top(text)
    for number, line in enumerate(top, 1):
        if line.startswith("#") and line[1:2] in " #":
            continue
        for sign in declared or SEPARATORS:
            if sign in line and is_header(cells := next(csv.reader([line], delimiter=sign))):
                is_plain = sign == "\t" and _has_bare_quotes(text)
                return Delimited(text, "" if is_plain else sign, number), cells
        if number == 1 and len(cells := plain_cells(line)) <= 4 and is_header(cells):
            return Delimited(text, "", number), cells
        if any(map(schemes.is_marked, plain_cells(line)[1:])) and len(plain_cells(line)) <= 4:
            break
    filled = [line for line in top if line.strip() and not line.startswith("#")]
    filled = filled[len(filled) > 2 :]  # The first may be a title.
    if any("\t" in line for line in filled):
        return Delimited(text, "\t" if all('"\t"' in line for line in filled) else ""), ()
    separator = declared or likeliest_separator(filled)
    if all(separator in line for line in filled):
        # In "1, Ann, B-PER" the comma parts the cells, but in ", O" it is a word.
        ends = [plain_cells(line)[-2:] for line in filled]
        if not all(len(end) > 1 and schemes.is_marked(end[1]) for end in ends) or (
            len(ends) > 2 and all(len(end[0]) > 1 and end[0].endswith(separator) for end in ends)
        ):
            return Delimited(text, separator), ()
    return Delimited(text), ()


def _sample(table: Delimited) -> tuple[list[list[str]], bool]:
    """The first rows that hold tokens, and whether there are empty lines among them."""
    rows = [cells for _, cells in islice(table.rows(), SAMPLE_ROWS)]
    filled = [at for at, cells in enumerate(rows) if cells and not is_document_start(cells[0])]
    if not filled:
        raise InputError("the file holds no labelled sentences")
    sample = [rows[at] for at in filled if not rows[at][0].startswith("#")]
    marked = [rows[at] for at in filled if any(map(schemes.is_marked, rows[at][1:]))]
    return sample or marked or [rows[filled[0]]], [] in rows[filled[0] : filled[-1]]


def _without_padding(text: str) -> str:
    """Tabs that only line the columns up are one separator. Those round empty cells are not."""
    top = [line.rstrip() for line in islice(lines_of(text), SAMPLE_ROWS) if "\t" in line.strip()]
    is_uneven = len({line.count("\t") for line in top}) > 1
    is_padded = is_uneven and len({len(_TABS.findall(line)) for line in top}) == 1
    return _TABS.sub("\t", text) if is_padded else text


def _heading_line(table: Delimited, layout: Layout, sample: list[list[str]]) -> int:
    """The line of a title, or of a header in words that are not known; 0 if there is none."""
    rows = dropwhile(lambda row: row[1] != sample[0], table.rows())
    (number, first), (_, following) = islice(chain(rows, [(0, [])]), 2)
    tags = {row[layout.likeliest].strip() for row in sample[1:] if len(row) == layout.width}
    # A lone word right above other words has more likely lost its tag.
    is_heading = tags and (len(first) > 1 or not following) and layout.is_heading(first, tags)
    return number if is_heading else 0


def _read_words(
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
    yield
    yield from _word_rows(table, header, layout, into)


def _refitted(number: int, cells: list[str], layout: Layout, separator: str) -> list[str]:
    """A row with more or fewer cells than the others, if it is clear where its tag is."""
    extra = len(cells) - layout.width
    if extra < 0:
        if len(cells) > max(layout.word, layout.tag) and (separator or layout.holds_token(cells)):
            return cells + [""] * -extra
        raise misfit(number, cells, layout.width)
    if not any(cells[layout.width :]):
        return cells
    if separator and extra == 1 and cells[layout.word : layout.word + 2] == ["", ""]:
        return [*cells[: layout.word], separator, *cells[layout.word + 2 :]]  # Not quoted.
    if not separator:
        start, stop = layout.word, layout.word + extra + 1
        joined = [*cells[:start], " ".join(cells[start:stop]), *cells[stop:]]
        if layout.holds_token(cells[: layout.width]) != layout.holds_token(joined):
            return joined if layout.holds_token(joined) else cells
    raise misfit(number, cells, layout.width)


class _Boundaries:
    """Tells, row by row, where the columns that name or count start a new sentence."""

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


def _word_rows(
    table: Delimited, header: Sequence[str], layout: Layout, into: Collector
) -> Work[None]:
    words: list[str] = []
    tags: list[str] = []
    start, width, word, tag = 0, layout.width, layout.word, layout.tag
    boundaries = _Boundaries(layout) if layout.groups or layout.counter is not None else None
    for count, (number, cells) in enumerate(table.rows(), 1):
        if count % TOKENS_BETWEEN_YIELDS == 0:
            yield
        if not cells or cells[0][:1] in "-#":  # Most rows are spared the slower tests.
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
        tags.append(cells[tag])
    into.add(words, tags, start)
