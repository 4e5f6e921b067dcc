"""The project file, .gxp: a zip of project.json and one .npy for each array. docs/files.md has it."""

import io
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from math import isfinite
from pathlib import Path

import msgspec
import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.document.draft import kept_folds
from gradient_core.document.model import Document, Point, Settings, parse
from gradient_core.document.training import Training
from gradient_core.errors import InputError, located
from gradient_core.files.disk import read_bytes, write_atomically
from gradient_core.files.tensors import read_npy
from gradient_core.text.lexicon import Lexicon
from gradient_core.text.sentence import Sentence

FORMAT = "gradient-explorer project"
VERSION = 1
INDEX = "project.json"
TRAINING = "training.msgpack"


@dataclass(frozen=True)
class Header:
    format: str
    version: int


@dataclass(frozen=True)
class Stored(Header):
    equations: str
    sentence: Sentence
    lexicon: Lexicon
    settings: Settings
    unparsed: str | None = None
    #: Each node's member of the zip.
    weights: dict[str, str] = field(default_factory=dict)
    positions: dict[str, Point] = field(default_factory=dict)
    folds: list[list[str]] = field(default_factory=list)
    title: str = ""
    guidance: str = ""


def _npy(array: Array) -> bytes:
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    return file.getvalue()


def project_bytes(document: Document) -> bytes:
    members = {key: f"arrays/{number}.npy" for number, key in enumerate(document.weights)}
    stored = Stored(
        FORMAT,
        VERSION,
        document.text,
        document.sentence,
        document.lexicon,
        document.settings,
        document.unparsed,
        members,
        dict(document.positions),
        [sorted(fold) for fold in document.folds],
        document.title,
        document.guidance,
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(INDEX), msgspec.json.encode(stored), zipfile.ZIP_DEFLATED)
        training = msgspec.msgpack.encode(document.training)
        archive.writestr(zipfile.ZipInfo(TRAINING), training, zipfile.ZIP_DEFLATED, 1)
        for key, member in members.items():
            archive.writestr(zipfile.ZipInfo(member), _npy(document.weights[key]))
    return file.getvalue()


def save_project(document: Document, path: Path | str) -> None:
    write_atomically(Path(path), project_bytes(document))


def read_project(path: Path) -> Document:
    with located(path):
        return replace(parse_project(read_bytes(path)), origin=str(path))


def parse_project(data: bytes) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                raise InputError(
                    f"unpacked, the project is past the limit of {limits.FILE_BYTES:,} bytes"
                )
            if INDEX not in archive.namelist():
                raise InputError("this is not a Gradient Explorer project")
            stored = _decode(archive.read(INDEX))
            training = msgspec.msgpack.decode(archive.read(TRAINING), type=Training)
            arrays = {
                member: read_npy(archive.read(member)) for member in set(stored.weights.values())
            }
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, msgspec.MsgspecError, *_DAMAGE) as error:
        raise InputError(f"this project is damaged, or is not a project ({error})") from None
    document = parse(stored.equations)
    nodes = document.graph.nodes
    return replace(
        document,
        unparsed=stored.unparsed,
        weights={key: arrays[member] for key, member in stored.weights.items()},
        sentence=stored.sentence,
        lexicon=stored.lexicon,
        settings=stored.settings,
        training=training,
        positions={
            key: at for key, at in stored.positions.items() if key in nodes and isfinite(sum(at))
        },
        folds=kept_folds(tuple(map(frozenset, stored.folds)), {key: key for key in nodes}),
        title=stored.title,
        guidance=stored.guidance,
    )


#: What zipfile raises for bytes that were changed or cut off.
_DAMAGE = (KeyError, EOFError, ValueError, RuntimeError, OverflowError, OSError)


def _decode(index: bytes) -> Stored:
    header = msgspec.json.decode(index, type=Header)
    if header.format != FORMAT:
        raise InputError("this is not a Gradient Explorer project")
    if header.version > VERSION:
        raise InputError(
            f"this project has format {header.version}, from a newer Gradient Explorer; "
            f"this one reads up to format {VERSION}, so please update it"
        )
    return msgspec.json.decode(index, type=Stored)
