"""Text in rows and columns. Corpora and tables of numbers are both cut into cells here."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from gradient_core.errors import InputError, Span
from gradient_core.phrases import Phrase

#: The number of its line, and its cells. An empty line has none.
Row = tuple[int, list[str]]

#: A comma comes last, since it also stands inside sentences and decimal numbers.
SEPARATORS = "\t;|,"
FORMAT_NAMES = {"\t": "TSV", ";": "CSV", "|": "CSV", ",": "CSV"}
CHUNK = 1 << 18
_SPACES = re.compile(" +")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\t;,]*\n')


def on_line(number: int, cause: str, **fields: object) -> InputError:
    return InputError(cause, Span(number, 0, 0), "", **fields)


def lines_of(text: str) -> Iterator[str]:
    """Yields the lines without their ends. They are split in batches, to save memory."""

    def batches() -> Iterator[list[str]]:
        start, size = 0, 1 << 10  # Small at first, since many callers want only the top.
        while start <= len(text):
            stop = end if (end := text.find("\n", start + size)) >= 0 else len(text)
            yield text[start:stop].split("\n")
            start, size = stop + 1, min(2 * size, CHUNK)

    return chain.from_iterable(batches())


def declared_separator(text: str) -> tuple[str, str]:
    """Reads Excel's hint `sep=;`. Returns the separator, and the text with that line made blank."""
    hint = _EXCEL_HINT.match(text)
    return (hint[1], text[hint.end() - 1 :]) if hint else ("", text)


def likeliest_separator(lines: Iterable[str]) -> str:
    """The separator that is on the most lines, outside quotes. Empty if there is none."""
    unquoted = [re.sub(r'"[^"]*"', "", line.rstrip()) for line in lines]
    counts = {sign: sum(sign in line for line in unquoted) for sign in SEPARATORS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""


def headed(headings: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    """The columns whose headings match, without regard to case, spaces and punctuation."""
    names = (re.sub(r"[\W_]", "", heading.lower()) for heading in headings)
    return [index for index, name in enumerate(names) if pattern.fullmatch(name)]


def plain_cells(line: str) -> list[str]:
    """Splits a line at tabs, or else at spaces. One at its start gives an empty first cell."""
    line = line.rstrip(" \t")
    if "\t" in line:
        return line.split("\t")
    return _SPACES.split(line) if line.strip() else []


@dataclass(frozen=True, slots=True)
class Delimited:
    """Without a separator, cells are parted by tabs or spaces and a quote is a character."""

    text: str
    separator: str = ""
    #: How many lines at the top are left out.
    skipped: int = 0

    def rows(self) -> Iterator[Row]:
        lines = islice(lines_of(self.text), self.skipped, None)
        if not self.separator:
            return enumerate(map(plain_cells, lines), self.skipped + 1)
        return self._quoted_rows(lines)

    def _quoted_rows(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(
            (line + "\n" for line in lines),
            delimiter=self.separator,
            strict=True,
            skipinitialspace=self.separator != "\t",
        )
        number = self.skipped + 1
        try:
            for cells in reader:
                yield number, cells if "".join(cells).strip() else []
                number = self.skipped + reader.line_num + 1
        except csv.Error as error:
            cause = Phrase(
                'a cell has a stray quote or is too long ({error}); write the word " as """"',
                error=str(error),
            )
            raise on_line(number, cause) from error
