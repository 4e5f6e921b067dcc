"""Bytes in, with a limit; bytes out, all or nothing."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from gradient_core import limits
from gradient_core.errors import InputError, located


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with located(path), path.open("rb") as file:
        data = b"" if (size := path.stat().st_size) > limit else file.read(size or limit + 1)
        if max(size, len(data)) > limit:
            raise InputError("the file is past the limit of {limit:,} bytes", limit=limit)
        return data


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


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever fails, and whenever, the file is either the old one or the new one, whole."""
    with located(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("this is not a file that can be written")
        partial = target.with_name(f".{uuid4().hex}.partial")
        try:
            with partial.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, partial)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
