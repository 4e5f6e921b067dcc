"""The contents of a data file, gzipped or not, within limits."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from gradient_core.engine.program import Work
from gradient_core.errors import InputError, Span
from gradient_core.files.disk import read_bytes

GZIP_MAGIC = b"\x1f\x8b"
GZIP_FAULTS = (EOFError, zlib.error, gzip.BadGzipFile)
CHUNK = 1 << 18
LINE_LENGTH = 1_000_000


def on_line(number: int, cause: str, **fields: object) -> InputError:
    return InputError(cause, Span(number, 0, 0), "", **fields)


def damaged_gzip() -> InputError:
    return InputError("the gzip file is damaged or cut short")


def unpacked(path: Path, limit: int) -> Work[bytes]:
    """`limit` holds both before and after unpacking."""
    data = read_bytes(path, limit)
    if not data.startswith(GZIP_MAGIC):
        return data
    whole = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while chunk := file.read(CHUNK):
                if whole.tell() + len(chunk) > limit:
                    raise InputError(
                        "unpacked, the file is past the limit of {limit:,} bytes", limit=limit
                    )
                whole.write(chunk)
                yield
    except GZIP_FAULTS as error:
        raise damaged_gzip() from error
    return whole.getvalue()


def lines_of(text: str) -> Iterator[str]:
    """The lines without their ends, and without holding them all at once."""
    start = 0
    while start <= len(text):
        stop = end if (end := text.find("\n", start + CHUNK)) >= 0 else len(text)
        if stop - 1 - max(start - 1, text.rfind("\n", start, stop)) > LINE_LENGTH:
            number = text.count("\n", 0, stop) + 1
            raise on_line(
                number, "the line is past the limit of {limit:,} characters", limit=LINE_LENGTH
            )
        yield from text[start:stop].split("\n")
        start = stop + 1
