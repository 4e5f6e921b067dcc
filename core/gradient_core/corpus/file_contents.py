"""Reads a data file that may be gzipped, and refuses one that is too large."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gradient_core.errors import InputError
from gradient_core.files.delimited import CHUNK, on_line
from gradient_core.files.disk import read_bytes
from gradient_core.work import Work

GZIP_MAGIC = b"\x1f\x8b"
LINE_LENGTH = 1_000_000


@contextmanager
def _gunzipped(file: io.BufferedIOBase) -> Iterator[io.BufferedIOBase]:
    try:
        yield gzip.GzipFile(fileobj=file)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError("the gzip file is damaged or cut short") from error


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedIOBase]:
    """The file, to be read a piece at a time. If it is gzipped, it is unpacked on the way."""
    with path.open("rb") as file:
        is_gzipped = file.peek(2).startswith(GZIP_MAGIC)
        with _gunzipped(file) if is_gzipped else file as contents:
            yield contents


def chunks_of(file: io.BufferedIOBase, limit: int) -> Iterator[bytes]:
    size = 0
    while chunk := file.read(CHUNK):
        if (size := size + len(chunk)) > limit:
            raise InputError("the file is past the limit of {limit:,} bytes", limit=limit)
        yield chunk


def unpacked(path: Path, limit: int) -> Work[bytes]:
    """The whole file. It may have at most `limit` bytes, both before and after unpacking."""
    data = read_bytes(path, limit)
    if not data.startswith(GZIP_MAGIC):
        return data
    whole = io.BytesIO()
    with _gunzipped(io.BytesIO(data)) as file:
        while chunk := file.read(CHUNK):
            if whole.tell() + len(chunk) > limit:
                raise InputError(
                    "unpacked, the file is past the limit of {limit:,} bytes", limit=limit
                )
            whole.write(chunk)
            yield
    return whole.getvalue()


def check_line_lengths(text: str) -> None:
    start = 0
    while len(text) - start > LINE_LENGTH:
        if (end := text.rfind("\n", start, start + LINE_LENGTH + 1)) < 0:
            number = text.count("\n", 0, start) + 1
            raise on_line(
                number, "the line is past the limit of {limit:,} characters", limit=LINE_LENGTH
            )
        start = end + 1
