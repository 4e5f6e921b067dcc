"""Works out which kind of table a text is, and hands it to the reader for that kind.

It may be CoNLL-U, lines of `word|tag`, a sentence in each row, or a word in each row.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gradient_core.corpus import schemes
from gradient_core.corpus.collecting import Collector
from gradient_core.corpus.columns import is_header
from gradient_core.corpus.conllu_and_inline import as_conllu, as_inline
from gradient_core.corpus.file_contents import check_line_lengths
from gradient_core.corpus.sentence_rows import sentence_reader
from gradient_core.corpus.word_rows import SAMPLE_ROWS, read_word_rows
from gradient_core.files.delimited import (
    FORMAT_NAMES,
    SEPARATORS,
    Delimited,
    declared_separator,
    likeliest_separator,
    lines_of,
    plain_cells,
)
from gradient_core.phrases import Phrase
from gradient_core.work import Work

LINES_ABOVE_HEADER = 30
_TABS = re.compile("\t+")


def read_table(text: str, column: int | None, into: Collector) -> Work[None]:
    check_line_lengths(text)
    declared, text = declared_separator(text)
    if conllu := as_conllu(text):
        into.format = "CoNLL-U"
        yield from read_word_rows(conllu, conllu.header, column, into)
        if conllu.key and into.column == conllu.header.index("NER") + 1:
            into.remarks[-1] = Phrase("tags from {key}= in the MISC column", key=conllu.key)
        return
    if inline := as_inline(text):
        into.format = Phrase("a sentence a line, as word{sign}tag", sign=inline.separator)
        yield from read_word_rows(inline, (), column, into)
        return
    text = _without_padding(text)
    for table in _possible_tables(text, declared):
        if work := sentence_reader(table, column, into):
            yield from work
            return
        yield
    table, header = _word_table(text, declared)
    into.format = FORMAT_NAMES.get(table.separator, "CSV") if table.separator else "CoNLL"
    yield from read_word_rows(table, header, column, into)


def _has_bare_quotes(text: str) -> bool:
    """Whether a tab-separated text has a cell that starts with a quote, but is not a quoted cell.

    Spreadsheets put quotes round cells. Most other programs do not, and then " is just a word.
    """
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
    """Finds the separator and the header. Returns the table below the header, and the header."""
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


def _without_padding(text: str) -> str:
    """Joins tabs that only line the columns up. Tabs round empty cells are left alone."""
    top = [line.rstrip() for line in islice(lines_of(text), SAMPLE_ROWS) if "\t" in line.strip()]
    is_uneven = len({line.count("\t") for line in top}) > 1
    is_padded = is_uneven and len({len(_TABS.findall(line)) for line in top}) == 1
    return _TABS.sub("\t", text) if is_padded else text
