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


def on_line(number: int, cause: str) -> InputError:
    return InputError(cause, Span(number, 0, 0))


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
                    raise InputError(f"unpacked, the file is past the limit of {limit:,} bytes")
                whole.write(chunk)
                yield
    except GZIP_FAULTS as error:
        raise damaged_gzip() from error
    return whole.getvalue()


def lines_of(text: str) -> Iterator[str]:
    """The lines without their ends, and without holding them all at once."""
    start = 0
    while (stop := text.find("\n", start + CHUNK)) >= 0:
        yield from text[start:stop].split("\n")
        start = stop + 1
    yield from text[start:].split("\n")
