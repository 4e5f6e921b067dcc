"""Safe reading and writing. A read has a size limit, and a write never leaves half a file."""

import os
import shutil
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import IO
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from gradient_core import limits
from gradient_core.errors import InputError, located


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with located(path), path.open("rb") as file:
        data = b"" if (size := path.stat().st_size) > limit else file.read(size or limit + 1)
        if max(size, len(data)) > limit:
            raise InputError("the file is past the limit of {limit:,} bytes", limit=limit)
        return data


def _target_and_partial(path: Path) -> tuple[Path, Path]:
    """The real file behind a path, and a temporary name beside it to write to first."""
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise InputError("this is not a file that can be written")
    return target, target.with_name(f".{uuid4().hex}.partial")


def check_writable(path: Path) -> None:
    """Raise InputError if the file cannot be written. Call it before long work begins."""
    with located(path):
        _, partial = _target_and_partial(path)
        partial.touch(exist_ok=False)
        partial.unlink()


def is_same_file(a: Path | str, b: Path | str) -> bool:
    """Whether two paths lead to one file, even through a link or another spelling."""
    try:
        return Path(a).samefile(b)
    except (OSError, ValueError):
        return False


def check_not_input(path: Path, inputs: Iterable[Path | str]) -> None:
    if any(is_same_file(path, each) for each in inputs if each):
        raise InputError(
            "the model or its data comes from this file, so it is not overwritten; "
            "choose another name",
            file=str(path),
        )


def fingerprint(file: Path | IO[bytes]) -> str:
    """A hash that changes when a project does. It reads only the zip's list of checksums."""
    try:
        with ZipFile(file) as archive:
            listed = [(each.filename, each.CRC, each.file_size) for each in archive.infolist()]
    except (OSError, BadZipFile, ValueError, NotImplementedError):
        listed = []
    return sha256(ascii(listed).encode()).hexdigest()


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write a file. Different old content is first copied to NAME.old-N, whose path is returned."""
    with located(path):
        size = path.stat().st_size if path.is_file() else 0
        if not size or (size == len(data) and path.read_bytes() == data):
            write_atomically(path, data)
            return None
        names = (path.with_name(f"{path.stem}.old-{number}{path.suffix}") for number in count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        copy.touch(0o600, exist_ok=False)
        try:
            shutil.copy2(path, copy)
            write_atomically(path, data)
        except (OSError, InputError):
            copy.unlink()
            raise
        return copy


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that, whatever fails, it is either the old one or the new one, whole."""
    with located(path):
        target, partial = _target_and_partial(path)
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
