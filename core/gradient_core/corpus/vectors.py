"""Word vectors from GloVe text, word2vec text or binary and fastText .vec files, gzipped or not."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import mode

import msgspec
import numpy as np
from numpy.typing import NDArray

from gradient_core import limits
from gradient_core.corpus.file_contents import (
    LINE_LENGTH,
    chunks_of,
    opened,
)
from gradient_core.errors import InputError, excerpt, located
from gradient_core.files.decoding import decoded, with_plain_line_ends
from gradient_core.files.delimited import CHUNK, on_line
from gradient_core.work import Work, finish

DIMENSIONS = 10_000
VECTOR_ENTRIES = limits.MODEL_ENTRIES
VECTOR_BYTES = 10_000_000_000
WORDS = 5_000_000
_WORD_BYTES = 2_000
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})[ \t]*(?:\r\n?|\n)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
#: A further word of a key such as "red fox", and the space after it.
_MORE_OF_KEY = re.compile(rb"[^\x00-\x20\x7f]{0,200} ")
#: No trained vector holds a number this large. Text that is read as float32 often does.
_ABSURD = 1e12
_FASTTEXT_MODEL = (793712314).to_bytes(4, "little")

Rows = NDArray[np.float32]
Batch = tuple[list[str], Rows]


@dataclass(frozen=True, slots=True, eq=False)
class Vectors:
    """Row i of `array` is the vector of word i. No word occurs twice."""

    words: tuple[str, ...]
    array: Rows


def read_vectors(path: Path, limit: int | None = None) -> Vectors:
    """The first `limit` different words. The rest of the file is not read."""
    return finish(vector_stages(path, limit))


def vector_stages(path: Path, limit: int | None = None) -> Work[Vectors]:
    if limit is not None and limit < 1:
        raise InputError("the number of words to read must be 1 or more")
    seen: dict[str, None] = {}
    numbers, count = bytearray(), 0
    with located(path), opened(Path(path)) as file:
        head = file.read(CHUNK).removeprefix(codecs.BOM_UTF8)
        promised, batches = _batches(head, chunks_of(file, VECTOR_BYTES))
        if promised:
            _check_size(min(promised[0], limit or promised[0]), promised[1])
        for words, rows in batches:
            count += len(words)
            fresh = []
            for index, word in enumerate(words):
                if word not in seen and len(seen) != limit:
                    seen[word] = None
                    fresh.append(index)
            rows = rows[fresh]
            if not (finite := np.isfinite(rows).all(axis=1)).all():
                word = excerpt(words[fresh[int(finite.argmin())]])
                raise InputError(
                    'the vector of "{word}" has a value that is not a finite number', word=word
                )
            _check_size(len(seen), rows.shape[1])
            numbers += rows.tobytes()
            if len(seen) == limit:
                break
            yield
        else:
            if promised and count < promised[0]:
                raise InputError(
                    "the file is cut short: it has {count:,} words of the {promised:,} that its "
                    "first line gives",
                    count=count,
                    promised=promised[0],
                )
        if not seen:
            raise InputError("the file holds no word vectors")
    return Vectors(tuple(seen), np.frombuffer(numbers, np.float32).reshape(len(seen), -1))


def _check_size(words: int, width: int) -> None:
    if not 1 <= width <= DIMENSIONS:
        raise InputError(
            "a vector must have 1 to {limit:,} numbers, not {width:,}",
            limit=DIMENSIONS,
            width=width,
        )
    if words > (most := min(WORDS, VECTOR_ENTRIES // width)):
        raise InputError(
            "the file is past the limit of {most:,} such vectors; read only its first words",
            most=most,
        )


def _batches(head: bytes, rest: Iterator[bytes]) -> tuple[tuple[int, int] | None, Iterator[Batch]]:
    """The number of words and their size, if the first line gives them, and the vectors."""
    if head.startswith(_FASTTEXT_MODEL):
        raise InputError("this is a whole fastText model; use its .vec file")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Its lines cannot be cut apart as bytes, so it is decoded whole.
        whole = bytearray(head)
        for chunk in rest:
            whole += chunk
            if len(whole) > limits.FILE_BYTES:
                raise InputError(
                    "a UTF-16 file is limited to {limit:,} bytes", limit=limits.FILE_BYTES
                )
        rest = chunks_of(io.BytesIO(decoded(bytes(whole)).text.encode()), VECTOR_BYTES)
        head = next(rest, b"")
    if not (header := _HEADER.match(head)):
        return None, _text(chain([head], rest), None, 1)
    count, width, body = int(header[1]), int(header[2]), head[header.end() :]
    chunks = chain([body], rest)
    first = re.split(rb"[\r\n]", body.lstrip(), maxsplit=1)[0].split()
    is_text = len(first) > width and all(map(_is_number, first[-width:]))
    if is_text or (not _CONTROL.search(body) and body.partition(b" ")[2][: 4 * width].isascii()):
        return (count, width), _text(chunks, width, 2)
    return (count, width), _binary(chunks, width)


def _is_number(text: str | bytes) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _binary(chunks: Iterator[bytes], width: int) -> Iterator[Batch]:
    """Each word, a space, its numbers as little-endian float32, and perhaps a line end."""
    data, size = b"", 4 * width
    for chunk in chain(filter(None, chunks), [b""]):
        data += chunk
        words, rows, at = [], [], 0
        # Until the file ends, enough is held back to see where the longest key would end.
        while len(data) - at > (size + _WORD_BYTES if chunk else size):
            space = data.find(b" ", at, at + _WORD_BYTES)
            if space < 0 and len(data) - at > _WORD_BYTES:
                raise InputError("this is not a word2vec binary file: a word never ends")
            if space < 0 or space + 1 + size > len(data):
                break
            start = space + 1
            if _MORE_OF_KEY.match(data, start):
                start = _start_of_numbers(data, start, width, at + _WORD_BYTES)
            # word2vec cuts long words off in the middle of a character.
            words.append(data[at : start - 1].lstrip(b"\r\n").decode(errors="replace"))
            rows.append(data[start : (at := start + size)])
        data = data[at:]
        numbers = np.frombuffer(b"".join(rows), "<f4").reshape(-1, width)
        for row in np.flatnonzero((np.abs(numbers) > _ABSURD).any(axis=1))[:1]:
            raise InputError(
                'the numbers after "{word}" make no sense; the file is damaged, or its first line '
                "gives the wrong size",
                word=excerpt(words[row]),
            )
        yield words, numbers


def _start_of_numbers(data: bytes, start: int, width: int, last: int) -> int:
    """Finds where a key such as "red fox" ends and its numbers start.

    The bytes of a number can look like a space too, so each space is tried. Read from the wrong
    one, the numbers come out absurdly large or small.
    """
    starts, last = [start], min(last, len(data) - 4 * width)
    while (more := _MORE_OF_KEY.match(data, starts[-1])) and more.end() <= last:
        starts.append(more.end())

    def oddness(start: int) -> tuple[float, bool]:
        with np.errstate(invalid="ignore"):
            sizes = np.abs(np.frombuffer(data, "<f4", width, start).astype(float))
        powers = np.log10(np.nan_to_num(sizes[sizes != 0], nan=1e38))
        far = np.abs(powers - powers.clip(-5, 1.5)).sum()
        return float(far), data[start + 4 * width : start + 4 * width + 1] not in b"\r\n"

    return min(starts, key=oddness)


def _blocks(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Whole lines, many at a time."""
    unfinished = b""
    for chunk in chunks:
        data = unfinished + chunk
        stop = data.rfind(b"\n") + 1 or data.rfind(b"\r") + 1
        if len(unfinished := data[stop:]) > LINE_LENGTH:
            raise InputError("a line is past the limit of {limit:,} bytes", limit=LINE_LENGTH)
        yield data[:stop]
    yield unfinished


def _decoded(block: bytes) -> str:
    """Decodes lines as UTF-8, unless most of their non-ASCII bytes are invalid in it.

    word2vec cuts long words off in the middle of a character. One such word must not make the whole
    block count as another encoding.
    """
    text = block.decode(errors="replace")
    faults = text.count("\ufffd")
    return decoded(block).text if len(block) - len(text) < faults else with_plain_line_ends(text)


def _text(chunks: Iterator[bytes], width: int | None, first_line: int) -> Iterator[Batch]:
    for block in filter(None, _blocks(chunks)):
        lines = _decoded(block).replace("\t", " ").removesuffix("\n").split("\n")
        filled = {number: line for number, line in enumerate(lines, first_line) if line.strip()}
        first_line += len(lines)
        if filled:
            width = width or _width(filled)
            yield _parsed(filled, width)


def _width(lines: dict[int, str]) -> int:
    """How many numbers most of the first lines end in."""
    widths = []
    for line in [*lines.values()][:9]:
        cells = [cell for cell in line.split(" ")[1:] if cell][::-1]
        widths.append(next((i for i, cell in enumerate(cells) if not _is_number(cell)), len(cells)))
    if not (width := mode(widths)):
        raise on_line(min(lines), "expected a word and its numbers, such as: the 0.41 -0.24 0.12")
    return width


def _parsed(lines: dict[int, str], width: int) -> Batch:
    words, numbers = [], []
    for number, line in lines.items():
        word, _, rest = line.rstrip(" ").partition(" ")
        if rest.count(" ") != width - 1 or not rest:
            word, rest = _split(number, line, width)
        words.append(word or " ")
        numbers.append(rest)
    try:
        with np.errstate(over="ignore"):
            return words, _numbers(numbers, width)
    except ValueError as error:
        cells = (
            (n, cell) for n, rest in zip(lines, numbers, strict=True) for cell in rest.split(" ")
        )
        faulty = ((n, cell) for n, cell in cells if "_" in cell or not _is_number(cell))
        number, cell = next(faulty, (min(lines), numbers[0]))
        raise on_line(
            number, '"{cell}" is not a number such as -0.25', cell=excerpt(cell)
        ) from error


def _numbers(lines: list[str], width: int) -> Rows:
    # A JSON parser is over twice as fast as NumPy's, but knows fewer spellings, such as ".5".
    with suppress(ValueError):
        listed = f"[{','.join(lines).replace(' ', ',')}]"
        values = msgspec.json.decode(listed, type=list[float])
        return np.array(values, np.float32).reshape(len(lines), width)
    return np.loadtxt(lines, np.float32, comments=None, delimiter=" ", ndmin=2)


def _split(number: int, line: str, width: int) -> tuple[str, str]:
    """A line whose word has spaces in it, or whose columns are padded."""
    cells = [cell for cell in line.split(" ") if cell]
    word = cells[:-width]
    is_short = not word and not (len(cells) == width and line.startswith(" "))
    # "Route 66" is a word, but "the 0.41" is a word and one number too many.
    if is_short or (len(word) > 1 and "." in word[-1] and _is_number(word[-1])):
        raise on_line(
            number,
            '"{word}" has {count} numbers, not {width}',
            word=excerpt(cells[0]),
            count=len(cells) - 1,
            width=width,
        )
    return " ".join(word), " ".join(cells[-width:])
