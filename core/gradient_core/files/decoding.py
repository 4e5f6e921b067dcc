"""Turns the bytes of users' files into text."""

import re
from contextlib import suppress
from pathlib import Path

from gradient_core import limits
from gradient_core.errors import InputError, located
from gradient_core.files.disk import read_bytes


def decode(data: bytes) -> str:
    """Text with \\n line ends, from UTF-8, UTF-16, or the Western or Korean Windows code page."""
    # Windows doubles the \r of text that is converted twice, and joined files keep their BOMs.
    return re.sub(r"\r\r?\n|\r", "\n", _as_text(data)).replace("\n\ufeff", "\n")


def _as_text(data: bytes) -> str:
    # Valid UTF-8 is not left to a guess, which takes a short "×" for Korean.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    encodings = ["utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp949"]
    best = from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if best is None or "\0" in str(best):
        raise InputError("this is not a text file")
    return str(best)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    with located(path):
        return decode(read_bytes(path, limit))
