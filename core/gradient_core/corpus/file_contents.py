"""The contents of a data file, gzipped or not, within limits."""

import gzip
import io
import zlib
from pathlib import Path

from gradient_core.errors import InputError
from gradient_core.files.delimited import CHUNK, on_line
from gradient_core.files.disk import read_bytes
from gradient_core.work import Work

GZIP_MAGIC = b"\x1f\x8b"
GZIP_FAULTS = (EOFError, zlib.error, gzip.BadGzipFile)
LINE_LENGTH = 1_000_000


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


def check_line_lengths(text: str) -> None:
    start = 0
    while len(text) - start > LINE_LENGTH:
        if (end := text.rfind("\n", start, start + LINE_LENGTH + 1)) < 0:
            number = text.count("\n", 0, start) + 1
            raise on_line(
                number, "the line is past the limit of {limit:,} characters", limit=LINE_LENGTH
            )
        start = end + 1
