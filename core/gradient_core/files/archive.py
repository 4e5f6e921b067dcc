"""Zips of arrays: the container of projects and of .npz snapshots."""

import io
from zipfile import ZipFile, ZipInfo

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.engine.program import Work
from gradient_core.errors import InputError

BYTES_BETWEEN_YIELDS = 1 << 20


def write_member(archive: ZipFile, name: str, data: bytes | memoryview) -> Work[None]:
    """Members carry no date, so the same content always gives the same file."""
    member = ZipInfo(name)
    member.file_size = len(data)
    with archive.open(member, "w") as file:
        for start in range(0, len(data), BYTES_BETWEEN_YIELDS):
            file.write(memoryview(data)[start : start + BYTES_BETWEEN_YIELDS])
            yield


def write_array(archive: ZipFile, name: str, array: Array) -> Work[None]:
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    yield from write_member(archive, name, file.getbuffer())


def open_archive(data: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise InputError(
            "unpacked, the file is past the limit of {limit:,} bytes", limit=limits.FILE_BYTES
        )
    return archive
