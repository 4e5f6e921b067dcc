"""Reads and writes projects. A .gxp file is a zip of project.json and the model's arrays.

docs/files.md describes the format.
"""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO
from zipfile import ZIP_STORED, ZipFile, is_zipfile

import msgspec
import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.document import Document, Snapshot, Start
from gradient_core.document.training_setup import OPTIMIZERS, Training
from gradient_core.errors import InputError, located
from gradient_core.files.archive import ArrayPool, Packer, check_unpacked_size
from gradient_core.files.disk import write_atomically, write_keeping_old
from gradient_core.files.snapshot import (
    WEIGHT,
    StoredSnapshot,
    assemble,
    check_row_ids,
    header_of,
    tensors,
    weights_among,
)
from gradient_core.files.snapshot_formats import parse_npz
from gradient_core.files.stored_model import (
    Damaged,
    StoredModel,
    check_lexicon,
    check_sentence,
    checked_json,
    decode_versioned,
    format_name,
    model_fields,
    refusing_unreadable,
    reporting_damage,
    to_msgpack,
)
from gradient_core.keys import ByName, Key
from gradient_core.ops.indexing import SparseRows
from gradient_core.phrases import Phrase
from gradient_core.text.lexicon import Lexicon
from gradient_core.text.sentence import Sentence
from gradient_core.work import Work, finish

#: Version 2 differs from 1 only in its snapshots, so a project with none is written as 1.
KIND, VERSION = Phrase("project"), 2
INDEX, TRAINING = "project.json", "training.msgpack"


@dataclass(frozen=True)
class StoredStart:
    before: str
    after: str
    weights: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class StoredProject(StoredModel):
    #: For each node with stored weights, the file inside the zip that holds them.
    weights: dict[str, str] = field(default_factory=dict)
    snapshots: list[str] = field(default_factory=list)
    #: If a snapshot's stored numbers were being shown, the file inside the zip that holds it.
    on_show: str | None = None
    start: StoredStart | None = None


@dataclass(frozen=True)
class StoredRows:
    """The gradient of a table, stored as only the rows that were used."""

    ids: str
    rows: str
    shape: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class SharingSnapshot(StoredSnapshot):
    """A snapshot inside a project. It names the members that hold its lexicon and tensors.

    Snapshots with equal arrays name the same member, so each array is stored once.
    """

    lexicon: Lexicon = field(default_factory=Lexicon)
    lexicon_in: str
    tensors: dict[str, str | StoredRows]


def project_stages(document: Document) -> Work[bytes]:
    """Make the bytes of a project. Raises InputError if they could not be opened again."""
    packer, start, shown = Packer(), document.start, document.snapshot_on_show
    weights = yield from _pack_arrays(packer, document.weights)
    given = yield from _pack_arrays(packer, start.weights if start else {})
    members = {}
    for snapshot in dict.fromkeys([*document.snapshots, *filter(None, [shown])]):
        members[snapshot] = yield from _pack_snapshot(packer, snapshot)
    stored = StoredProject(
        format=format_name(KIND),
        version=VERSION if members else 1,
        weights=weights,
        snapshots=[members[snapshot] for snapshot in document.snapshots],
        on_show=members[shown] if shown else None,
        start=StoredStart(start.before, start.after, given) if start else None,
        **model_fields(document),
    )
    yield from packer.add(INDEX, checked_json(stored), compress=True)
    with refusing_unreadable():
        training = to_msgpack(document.training)
        yield
        _check_training(document.training)
        _decoded_training(to_msgpack(replace(document.training, corpus=())))
    yield
    yield from packer.add(TRAINING, training, compress=True)
    return packer.finish()


def _pack_arrays(packer: Packer, arrays: ByName[Array]) -> Work[dict[str, str]]:
    members: dict[str, str] = {}
    for key, array in arrays.items():
        members[key] = yield from packer.add_array(np.asarray(array))
    return members


def _pack_snapshot(packer: Packer, snapshot: Snapshot) -> Work[str]:
    members: dict[str, str | StoredRows] = {}
    for path, tensor in tensors(snapshot):
        if isinstance(tensor, SparseRows):
            parts = yield from _pack_arrays(packer, {"ids": tensor.ids, "rows": tensor.rows})
            members[path] = StoredRows(parts["ids"], parts["rows"], tensor.shape)
        else:
            array = tensor if path.startswith(WEIGHT) else _narrowed(tensor)
            members[path] = yield from packer.add_array(array)
    header = dict(vars(header_of(snapshot)))
    with refusing_unreadable():
        check_lexicon(lexicon := header.pop("lexicon"))
        words = msgspec.json.encode(lexicon)
    lexicon_in = yield from packer.add_once("lexicons/{}.json", words, compress=True)
    entry = checked_json(SharingSnapshot(**header, lexicon_in=lexicon_in, tensors=members))
    name = f"snapshots/{packer.count}.json"
    yield from packer.add(name, entry, compress=True)
    return name


def _narrowed(array: Array) -> Array:
    """Convert to float32 if that loses nothing.

    Trained weights are float32, so a weight and its node's value can then share one member.
    """
    with np.errstate(all="ignore"):
        wide = np.asarray(array, float)
        narrow = wide.astype(np.float32)
        return narrow if narrow.astype(float).tobytes() == wide.tobytes() else wide


def project_bytes(document: Document) -> bytes:
    return finish(project_stages(document))


def save_project(document: Document, path: Path | str) -> Path | None:
    """Save a project. If the file holds other work, keep a copy and return the copy's path."""
    path = Path(path)
    with located(path):
        data = project_bytes(document)
    if _holds_earlier_state(path, document):
        write_atomically(path, data)
        return None
    return write_keeping_old(path, data)


def _holds_earlier_state(path: Path, document: Document) -> bool:
    """Whether the file is an earlier save of this document, so that overwriting loses nothing.

    It must have no node, run, sentence, snapshot or weight that the document lacks.
    """
    try:
        old = read_project(path)
    except InputError:
        return False
    runs, nodes = old.training.runs, document.graph.nodes
    return (
        all(key in nodes and nodes[key].op is node.op for key, node in old.graph.nodes.items())
        and old.weights.keys() <= document.weights.keys()
        and [run.losses for run in runs]
        == [run.losses for run in document.training.runs[: len(runs)]]
        and set(old.training.corpus) <= set(document.training.corpus)
        and len(old.snapshots) <= len(document.snapshots)
        and (document.start is not None or old.start is None)
    )


def read_project(path: Path) -> Document:
    with located(path), path.open("rb") as file:
        if not is_zipfile(file):
            check_unpacked_size([path.stat().st_size])
        return replace(_read(file), origin=str(path))


def parse_project(data: bytes) -> Document:
    return _read(io.BytesIO(data))


def _read(file: IO[bytes]) -> Document:
    with reporting_damage(KIND), ZipFile(file) as archive:
        # Version 1 repeats the weights in each snapshot. So only the largest snapshot is counted
        # here, and the pool counts the arrays that differ as it reads them.
        sizes = {True: [0], False: [0]}
        for each in archive.infolist():
            is_whole_snapshot = each.filename.endswith(".npz") and each.compress_type == ZIP_STORED
            sizes[is_whole_snapshot].append(each.file_size)
        check_unpacked_size([*sizes[False], max(sizes[True])])
        if INDEX not in archive.namelist():
            raise InputError("this is not a Gradient Explorer project")
        stored = decode_versioned(archive.read(INDEX), StoredProject, KIND, VERSION)
        training = _decoded_training(archive.read(TRAINING))
        _check_training(training)
        members = _Members(archive, stored)
        document = stored.document(members.arrays(stored.weights))
        snapshots = tuple(map(members.snapshot, stored.snapshots))
        if stored.on_show:
            shown = members.snapshot(stored.on_show)
            inputs = shown.document
            document = replace(document, weights=inputs.weights, lexicon=inputs.lexicon)
            if shown.outdated is None:
                document = replace(document, reopened=shown)
            elif shown not in snapshots:
                snapshots += (shown,)
        start = None
        if stored.start:
            given = members.arrays(stored.start.weights)
            start = Start(stored.start.before, stored.start.after, given)
        elif training.runs:  # Earlier releases noted only the equations that each run began with.
            start = Start(training.runs[0].equations, document.text)
    return replace(document, training=training, start=start, snapshots=snapshots)


class _Members:
    """Reads each member once, so that what the file shares is shared in memory too."""

    def __init__(self, archive: ZipFile, stored: StoredProject) -> None:
        self._archive, self._version, self._pool = archive, stored.version, ArrayPool()
        self._lexicons = [stored.lexicon]
        self._arrays: dict[tuple[str, bool], Array] = {}
        self._lexicon_by_member: dict[str, Lexicon] = {}
        self._snapshots: dict[str, Snapshot] = {}

    def array(self, name: str, as_float64: bool = False) -> Array:
        if (name, as_float64) not in self._arrays:
            self._arrays[name, as_float64] = (
                np.asarray(self.array(name), float)
                if as_float64
                else self._pool.read(self._archive.read(name))
            )
        return self._arrays[name, as_float64]

    def arrays(self, members: Mapping[str, str]) -> dict[Key, Array]:
        return {Key(key): self.array(name) for key, name in members.items()}

    def snapshot(self, name: str) -> Snapshot:
        if name not in self._snapshots:
            read = self._whole_snapshot if self._version == 1 else self._sharing_snapshot
            self._snapshots[name] = read(self._archive.read(name))
        return self._snapshots[name]

    def _whole_snapshot(self, data: bytes) -> Snapshot:
        snapshot = parse_npz(data, self._pool)
        lexicon = self._shared(snapshot.document.lexicon)
        return replace(snapshot, document=replace(snapshot.document, lexicon=lexicon))

    def _sharing_snapshot(self, data: bytes) -> Snapshot:
        stored = msgspec.json.decode(data, type=SharingSnapshot)
        if (member := stored.lexicon_in) not in self._lexicon_by_member:
            lexicon = msgspec.json.decode(self._archive.read(member), type=Lexicon)
            self._lexicon_by_member[member] = self._shared(lexicon)
        stored = replace(stored, lexicon=self._lexicon_by_member[member])
        found = {
            path: self._rows(path, place)
            if isinstance(place, StoredRows)
            else self.array(place, not path.startswith(WEIGHT))
            for path, place in stored.tensors.items()
        }
        return assemble(stored, stored.document(weights_among(found)), found)

    def _shared(self, lexicon: Lexicon) -> Lexicon:
        self._lexicons += [] if lexicon in self._lexicons else [lexicon]
        return self._lexicons[self._lexicons.index(lexicon)]

    def _rows(self, path: str, stored: StoredRows) -> SparseRows:
        ids, rows, shape = self.array(stored.ids), self.array(stored.rows, True), stored.shape
        is_gradient = "gradient" in path.split("/")[:2] and len(shape) > 0
        if not is_gradient or ids.dtype.kind != "i" or rows.shape != (ids.size, *shape[1:]):
            raise Damaged("{path} has an id outside its table", path=path)
        check_row_ids(ids, shape[0], path)
        return SparseRows(ids, rows, shape)


def _as_key(_: type, name: object) -> Key:
    """msgspec calls this to make a Key, which it does not know, from a stored name."""
    return Key(msgspec.convert(name, str))


def _decoded_training(data: bytes) -> Training:
    """Decode the corpus a sentence at a time, since one long call would stall the other threads."""
    decode, sentence = msgspec.msgpack.decode, msgspec.msgpack.Decoder(Sentence)
    parts = decode(data, type=dict[str, msgspec.Raw])
    corpus = decode(parts.pop("corpus"), type=list[msgspec.Raw]) if "corpus" in parts else []
    rest = decode(to_msgpack(parts), type=Training, dec_hook=_as_key)
    return replace(rest, corpus=tuple(sentence.decode(each) for each in corpus))


def _check_training(training: Training) -> None:
    for sentence in (*training.corpus, *training.held_out, *training.own):
        check_sentence(sentence)
    if training.options.optimizer not in OPTIMIZERS:
        raise Damaged("it names an optimizer that does not exist")
    if numeric := training.numeric:
        widths = {len(row) for row in numeric.rows}
        columns = [column for used in numeric.columns.values() for column in used]
        if len(widths) > 1 or not all(0 <= c < width for c in columns for width in widths):
            raise Damaged("the rows of its training data do not fit its columns")
    for history in training.runs:
        for series in (history.rates, *history.series.values()):
            if len(series.updates) != len(series.values):
                raise Damaged("a training curve has lost some of its points")
