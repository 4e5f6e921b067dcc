"""The project file, .gxp: a zip of project.json and the model's arrays. docs/files.md has it."""

import io
from dataclasses import dataclass, field, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from gradient_core.document.model import Document
from gradient_core.document.training import OPTIMIZERS, Training
from gradient_core.engine.program import Work, finish
from gradient_core.errors import InputError, located
from gradient_core.files.archive import open_archive, write_array, write_member
from gradient_core.files.disk import read_bytes, write_atomically
from gradient_core.files.snapshot import npz_stages, parse_npz
from gradient_core.files.stored import (
    Damaged,
    StoredModel,
    check_sentence,
    decode_versioned,
    format_name,
    model_fields,
    reporting_damage,
)
from gradient_core.files.tensors import read_npy
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence

KIND, VERSION = Phrase("project"), 1
INDEX, TRAINING = "project.json", "training.msgpack"
ON_SHOW = "snapshots/on-show.npz"


@dataclass(frozen=True, kw_only=True)
class StoredProject(StoredModel):
    #: Each node's member of the zip.
    weights: dict[str, str] = field(default_factory=dict)
    snapshots: list[str] = field(default_factory=list)
    #: The member with the snapshot whose stored numbers were on show, if one was.
    on_show: str | None = None


def project_stages(document: Document) -> Work[bytes]:
    weights = {key: f"arrays/{number}.npy" for number, key in enumerate(document.weights)}
    listed = [f"snapshots/{number}.npz" for number in range(len(document.snapshots))]
    members = dict(zip(document.snapshots, listed, strict=True))
    shown = document.snapshot_on_show
    stored = StoredProject(
        format=format_name(KIND),
        version=VERSION,
        weights=weights,
        snapshots=list(members.values()),
        on_show=members.setdefault(shown, ON_SHOW) if shown else None,
        **model_fields(document),
    )
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(INDEX), msgspec.json.encode(stored), ZIP_DEFLATED)
        yield
        training = msgspec.msgpack.encode(document.training)
        yield
        archive.writestr(ZipInfo(TRAINING), training, ZIP_DEFLATED, 1)
        for key, member in weights.items():
            yield from write_array(archive, member, document.weights[key])
        for snapshot, member in members.items():
            yield from write_member(archive, member, (yield from npz_stages(snapshot)))
    return file.getvalue()


def project_bytes(document: Document) -> bytes:
    return finish(project_stages(document))


def save_project(document: Document, path: Path | str) -> None:
    write_atomically(Path(path), project_bytes(document))


def read_project(path: Path) -> Document:
    with located(path):
        return replace(parse_project(read_bytes(path)), origin=str(path))


def parse_project(data: bytes) -> Document:
    with reporting_damage(KIND), open_archive(data) as archive:
        if INDEX not in archive.namelist():
            raise InputError("this is not a Gradient Explorer project")
        stored = decode_versioned(archive.read(INDEX), StoredProject, KIND, VERSION)
        training = _decoded_training(archive.read(TRAINING))
        _check_training(training)
        arrays = {name: read_npy(archive.read(name)) for name in set(stored.weights.values())}
        members = set(filter(None, [*stored.snapshots, stored.on_show]))
        snapshots = {name: parse_npz(archive.read(name)) for name in members}
        document = stored.document({key: arrays[name] for key, name in stored.weights.items()})
    if stored.on_show:
        shown = snapshots[stored.on_show]
        inputs = shown.document
        document = replace(document, reopened=shown, weights=inputs.weights, lexicon=inputs.lexicon)
    kept = tuple(snapshots[name] for name in stored.snapshots)
    return replace(document, training=training, snapshots=kept)


def _decoded_training(data: bytes) -> Training:
    """The corpus goes a sentence at a time: one long call would hold up every other thread."""
    decode, sentence = msgspec.msgpack.decode, msgspec.msgpack.Decoder(Sentence)
    parts = decode(data, type=dict[str, msgspec.Raw])
    corpus = decode(parts.pop("corpus"), type=list[msgspec.Raw]) if "corpus" in parts else []
    rest = decode(msgspec.msgpack.encode(parts), type=Training)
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
