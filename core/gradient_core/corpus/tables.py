"""Corpora in rows and columns: CoNLL, CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, islice

from gradient_core.corpus import schemes
from gradient_core.corpus.collecting import TOKENS_BETWEEN_YIELDS, Collector, is_document_start
from gradient_core.corpus.contents import check_line_lengths
from gradient_core.corpus.layout import Layout, find_layout, is_header, named_columns
from gradient_core.engine.program import Work
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import lines_of, on_line
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import split_words

#: The number of its line, and its cells. An empty line has none.
Row = tuple[int, list[str]]

LINES_ABOVE_HEADER = 30
SAMPLE_ROWS = 3_000
_SPACES, _TABS = re.compile(" +"), re.compile("\t+")
_LISTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(-?\d+)""")


def _cells(line: str) -> list[str]:
    """The cells of a CoNLL line. One that starts with its separator has a space as its word."""
    line = line.rstrip(" \t")
    if "\t" in line:
        return line.split("\t")
    return _SPACES.split(line) if line.strip() else []


@dataclass(frozen=True, slots=True)
class _Dialect:
    """`delimiter` is empty for CoNLL, which has tabs or spaces and no quoting."""

    delimiter: str = ""
    header: Sequence[str] = ()
    header_line: int = 0

    def rows(self, text: str) -> Iterator[Row]:
        lines = islice(lines_of(text), self.header_line, None)
        if not self.delimiter:
            return enumerate(map(_cells, lines), self.header_line + 1)
        return self._quoted_rows(lines)

    def _quoted_rows(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(
            (line + "\n" for line in lines),
            delimiter=self.delimiter,
            strict=True,
            skipinitialspace=self.delimiter != "\t",
        )
        number = self.header_line + 1
        try:
            for cells in reader:
                yield number, cells if "".join(cells).strip() else []
                number = self.header_line + reader.line_num + 1
        except csv.Error as error:
            cause = Phrase(
                'a cell has a stray quote or is too long ({error}); write the word " as """"',
                error=str(error),
            )
            raise on_line(number, cause) from error


def _has_bare_quotes(text: str) -> bool:
    """Most programs write tab-separated files without quoting, and spreadsheets with."""
    cells = re.finditer(r'"(?<![^\t\n]")[^\t\n]*', text)
    return any(not re.fullmatch(r'"(?:[^"]|"")*"', cell[0]) for cell in cells)


def _dialect(text: str) -> _Dialect:
    top = [line[:2_000] for line in islice(lines_of(text), LINES_ABOVE_HEADER)]
    for number, line in enumerate(top, 1):
        if line.startswith("#") and line[1:2] in " #":
            continue
        for delimiter in "\t,;|":
            if delimiter in line and is_header(
                cells := next(csv.reader([line], delimiter=delimiter))
            ):
                is_plain = delimiter == "\t" and _has_bare_quotes(text)
                return _Dialect("" if is_plain else delimiter, cells, number)
        if number == 1 and len(cells := _cells(line)) <= 4 and is_header(cells):
            return _Dialect("", cells, number)
        if any(map(schemes.is_marked, _cells(line)[1:])) and len(_cells(line)) <= 4:
            break
    filled = [line for line in top if line.strip() and not line.startswith("#")]
    filled = filled[len(filled) > 2 :]  # The first may be a title.
    if all(schemes.is_marked(_cells(line)[-1]) for line in filled):
        return _Dialect()
    if any("\t" in line for line in filled):
        return _Dialect("\t" if all('"\t"' in line for line in filled) else "")
    return _Dialect(next((sign for sign in ",;|" if all(sign in line for line in filled)), ""))


def _listed(cell: str) -> list[str]:
    """The items of a cell such as `O O B-PER` or `['O', 'O', 'B-PER']`."""
    if re.match(r"""\s*\[\s*['"\d-]""", cell) and cell.rstrip().endswith("]"):
        return [re.sub(r"\\(.)", r"\1", "".join(item)) for item in _LISTED.findall(cell)]
    return cell.split()


def _sample(text: str, dialect: _Dialect) -> tuple[list[list[str]], bool]:
    """The first rows that hold tokens, and whether there are empty lines among them."""
    rows = [cells for _, cells in islice(dialect.rows(text), SAMPLE_ROWS)]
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


def _heading_line(text: str, dialect: _Dialect, layout: Layout, sample: list[list[str]]) -> int:
    """The line of a title, or of a header in words that are not known; 0 if there is none."""
    rows = dropwhile(lambda row: row[1] != sample[0], dialect.rows(text))
    (number, first), (_, following) = islice(chain(rows, [(0, [])]), 2)
    tags = {row[layout.likeliest].strip() for row in sample[1:] if len(row) == layout.width}
    # A lone word right above other words has more likely lost its tag.
    is_heading = tags and (len(first) > 1 or not following) and layout.is_heading(first, tags)
    return number if is_heading else 0


def read_table(text: str, column: int | None, into: Collector) -> Work[None]:
    check_line_lengths(text)
    text = _without_padding(text)
    dialect = _dialect(text)
    sample, has_gaps = _sample(text, dialect)
    yield
    layout = find_layout(sample, dialect.header, column, has_gaps)
    if not dialect.header and (line := _heading_line(text, dialect, layout, sample)):
        dialect = replace(dialect, header_line=line)
        sample, has_gaps = _sample(text, dialect)
        layout = find_layout(sample, (), column, has_gaps)
    into.format = {"": "CoNLL", "\t": "TSV"}.get(dialect.delimiter, "CSV")
    into.column, into.tag_columns = layout.tag + 1, layout.tag_columns
    yield
    if dialect.header and named_columns(dialect.header)[1] and _has_lists(layout.known_tags):
        yield from _sentence_rows(dialect.rows(text), layout, into)
    else:
        yield from _word_rows(dialect.rows(text), layout, dialect, into)


def _has_lists(cells: Iterable[str]) -> bool:
    lists = (items for items in map(_listed, cells) if len(items) > 1)
    return any("O" in items or all(map(schemes.is_integer, items)) for items in lists)


def _misfit(number: int, cells: Sequence[str], layout: Layout) -> InputError:
    shown = excerpt(" ".join(cells))
    return on_line(
        number,
        '"{shown}" has {count} of the {width} columns expected',
        shown=shown,
        count=len(cells),
        width=layout.width,
    )


def _sentence_rows(rows: Iterable[Row], layout: Layout, into: Collector) -> Work[None]:
    for number, cells in rows:
        if not cells:
            continue
        if len(cells) <= max(layout.word, layout.tag):
            raise _misfit(number, cells, layout)
        words, tags = _listed(cells[layout.word]), _listed(cells[layout.tag])
        into.add(
            words if len(words) == len(tags) else split_words(cells[layout.word]), tags, number
        )
        yield


def _refitted(number: int, cells: list[str], layout: Layout, dialect: _Dialect) -> list[str]:
    """A row with more or fewer cells than the others, if it is clear where its tag is."""
    extra = len(cells) - layout.width
    if extra < 0:
        if len(cells) > max(layout.word, layout.tag) and (
            dialect.delimiter or layout.holds_token(cells)
        ):
            return cells + [""] * -extra
        raise _misfit(number, cells, layout)
    if not any(cells[layout.width :]):
        return cells
    if dialect.delimiter and extra == 1 and cells[layout.word : layout.word + 2] == ["", ""]:
        return [*cells[: layout.word], dialect.delimiter, *cells[layout.word + 2 :]]  # Not quoted.
    if not dialect.delimiter:
        start, stop = layout.word, layout.word + extra + 1
        joined = [*cells[:start], " ".join(cells[start:stop]), *cells[stop:]]
        if layout.holds_token(cells[: layout.width]) != layout.holds_token(joined):
            return joined if layout.holds_token(joined) else cells
    raise on_line(
        number,
        '"{shown}" has {count} columns, the others {width}',
        shown=excerpt(" ".join(cells)),
        count=len(cells),
        width=layout.width,
    )


def _word_rows(
    rows: Iterable[Row], layout: Layout, dialect: _Dialect, into: Collector
) -> Work[None]:
    words: list[str] = []
    tags: list[str] = []
    start, name = 0, ""
    width, word, tag, sentence = layout.width, layout.word, layout.tag, layout.sentence
    for number, cells in rows:
        if number % TOKENS_BETWEEN_YIELDS == 0:
            yield
        if not cells or is_document_start(cells[0]):
            if cells or sentence is None:
                into.add(words, tags, start)
                words, tags = [], []
            continue
        if (cells[0][:1] == "#" and not layout.holds_token(cells)) or cells == dialect.header:
            continue
        if len(cells) != width:
            cells = _refitted(number, cells, layout, dialect)
        if sentence is not None and (here := cells[sentence].strip()) and here != name:
            into.add(words, tags, start)
            words, tags, name = [], [], here
        if not cells[tag].strip():
            raise on_line(number, '"{word}" has no tag', word=excerpt(cells[word]))
        if not words:
            start = number
        words.append(cells[word])
        tags.append(cells[tag])
    into.add(words, tags, start)
