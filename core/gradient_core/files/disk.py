"""Bytes in, with a limit; bytes out, all or nothing."""

import os
import shutil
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
