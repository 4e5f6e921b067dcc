"""Zip files of arrays. Both projects and .npz snapshots are stored in this way."""

import io
from collections.abc import Iterable
from hashlib import sha256
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.errors import InputError
from gradient_core.files.array_files import read_npy
from gradient_core.work import Work

BYTES_BETWEEN_YIELDS = 1 << 20


def check_readable_size(size: int) -> None:
    """Refuse to write a file that would be too large to open again."""
    if size > limits.FILE_BYTES:
        raise InputError(
            "the file would be past the limit of {limit:,} bytes, and could not be opened again; "
            "leave out some snapshots or data",
            limit=limits.FILE_BYTES,
        )


def check_unpacked_size(sizes: Iterable[int]) -> None:
    """Refuse to read a zip whose members, unpacked, would be too large."""
    if sum(sizes) > limits.FILE_BYTES:
        raise InputError(
            "unpacked, the file is past the limit of {limit:,} bytes", limit=limits.FILE_BYTES
        )


def npy_bytes(array: Array) -> memoryview:
    if array.dtype.kind not in "fiub" or array.size > limits.TENSOR_ENTRIES:
        raise InputError(
            "a file holds arrays of at most {limit:,} real numbers, not {size:,} of type {dtype}",
            limit=limits.TENSOR_ENTRIES,
            size=array.size,
            dtype=array.dtype,
        )
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    return file.getbuffer()


class Packer:
    """Writes a zip in small steps, and keeps it within the size that can be opened again.

    Its members (the files inside it) carry no date, so the same content gives the same bytes.
    """

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._archive = ZipFile(self._file, "w")
        self._unpacked = 0
        self._member_by_digest: dict[bytes, str] = {}

    @property
    def count(self) -> int:
        return len(self._archive.filelist)

    def add(self, name: str, data: bytes | memoryview, compress: bool = False) -> Work[None]:
        self._unpacked += len(data)
        check_readable_size(self._unpacked)
        member = ZipInfo(name)
        if compress:
            self._archive.writestr(member, data, ZIP_DEFLATED, 1)
            yield
            return
        member.file_size = len(data)
        with self._archive.open(member, "w") as file:
            for start in range(0, len(data), BYTES_BETWEEN_YIELDS):
                file.write(memoryview(data)[start : start + BYTES_BETWEEN_YIELDS])
                yield

    def add_once(self, pattern: str, data: bytes | memoryview, compress: bool = False) -> Work[str]:
        """Add these bytes unless the zip has them already, and return their member's name.

        A new member is named by filling a number into `pattern`.
        """
        digest = sha256(data).digest()
        if digest not in self._member_by_digest:
            self._member_by_digest[digest] = pattern.format(len(self._member_by_digest))
            yield from self.add(self._member_by_digest[digest], data, compress)
        yield
        return self._member_by_digest[digest]

    def add_array(self, array: Array) -> Work[str]:
        return self.add_once("arrays/{}.npy", npy_bytes(array))

    def finish(self) -> bytes:
        self._archive.close()
        check_readable_size(self._file.tell())
        return self._file.getvalue()


class ArrayPool:
    """Reads arrays so that equal ones share their memory, and count once towards the size limit."""

    def __init__(self) -> None:
        self._by_digest: dict[bytes, Array] = {}
        self._size = 0

    def read(self, data: bytes) -> Array:
        if (digest := sha256(data).digest()) not in self._by_digest:
            check_unpacked_size([self._size, len(data)])
            self._size += len(data)
            self._by_digest[digest] = read_npy(data)
        return self._by_digest[digest]
