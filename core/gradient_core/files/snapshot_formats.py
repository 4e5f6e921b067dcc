"""The two kinds of snapshot file, .json and .npz.

The JSON form has the keys that `grad --json` prints, and all else that it takes to reopen the
snapshot. The .npz form has one array for each path, so NumPy can load it.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal
from zipfile import BadZipFile, ZipFile

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.document import Snapshot
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, located
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.files import json_reports
from gradient_core.files.archive import (
    ArrayPool,
    Packer,
    check_readable_size,
    check_unpacked_size,
    npy_bytes,
)
from gradient_core.files.array_files import read_npy
from gradient_core.files.decoding import decode
from gradient_core.files.disk import read_bytes
from gradient_core.files.snapshot import (
    KIND,
    VERSION,
    StoredSnapshot,
    assemble,
    check_row_ids,
    dense,
    header_of,
    message_path,
    tensors,
    weights_among,
)
from gradient_core.files.stored_model import (
    Damaged,
    checked_json,
    decode_versioned,
    reporting_damage,
    to_json,
)
from gradient_core.keys import Key
from gradient_core.phrases import Phrase
from gradient_core.work import Work

#: The array of an .npz that holds the header, as JSON in UTF-8.
HEADER = "snapshot"
ENTRIES_BETWEEN_YIELDS = 16_000
#: Maps the start of a tensor's path to the key under which the JSON form lists such tensors.
SECTIONS = {
    "value": "values",
    "gradient": "gradients",
    "inner/value": "inner_values",
    "inner/gradient": "inner_gradients",
    "noise": "masks",
}


@dataclass(frozen=True)
class Weight:
    dtype: Literal["float32", "float64"]
    entries: Any


@dataclass(frozen=True)
class Wire:
    node: str
    port: int
    downstream: Any = None


@dataclass(frozen=True, kw_only=True)
class JsonSnapshot(StoredSnapshot):
    values: dict[str, Any]
    gradients: dict[str, Any]
    inner_values: dict[str, Any] = field(default_factory=dict)
    inner_gradients: dict[str, Any] = field(default_factory=dict)
    masks: dict[str, Any] = field(default_factory=dict)
    wires: list[Wire] = field(default_factory=list)
    weights: dict[str, Weight] = field(default_factory=dict)
    #: `values` lists only the used rows of a table of words. If `weights` lacks the table, all of
    #: its rows are here.
    tables: dict[str, Any] = field(default_factory=dict)


def _pieces(item: Any, indent: bytes = b"\n") -> Iterator[bytes]:
    """Encode JSON with a line for each key. A large array comes in pieces, to allow cancelling."""
    if isinstance(item, np.ndarray) and item.size > ENTRIES_BETWEEN_YIELDS:
        rows = ENTRIES_BETWEEN_YIELDS * len(item) // item.size
        for start in range(0, len(item), rows or 1):
            yield b"," if start else b"["
            if rows:
                yield to_json(json_reports.exact(item[start : start + rows]))[1:-1]
            else:
                yield from _pieces(item[start])
        yield b"]"
    elif isinstance(item, dict) and item:
        for number, (key, value) in enumerate(item.items()):
            yield (b"," if number else b"{") + indent + b" " + to_json(key) + b": "
            yield from _pieces(value, indent + b" ")
        yield indent + b"}"
    elif isinstance(item, list) and item and isinstance(item[0], dict):
        for number, value in enumerate(item):
            yield b", " if number else b"["
            yield from _pieces(value, indent)
        yield b"]"
    else:
        yield to_json(json_reports.exact(item) if isinstance(item, np.ndarray) else item)


def _wires(run: Run, by_path: dict[str, Array]) -> Iterator[dict[str, Any]]:
    for (key, port), wire in run.backward.wires.items():
        yield {
            "node": key,
            "port": port,
            "input": wire.source,
            "upstream": np.asarray(run.gradient(key)),
            "downstream": by_path.get(message_path(key, port)),
        }


def json_stages(snapshot: Snapshot) -> Work[bytes]:
    trace, weights = snapshot.open().steps(), snapshot.document.weights
    run, header = trace.run, header_of(snapshot)
    checked_json(header)
    by_path = {path: dense(tensor) for path, tensor in tensors(snapshot)}
    yield
    sections: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS.values()}
    tables = {}
    for path, array in by_path.items():
        start, _, name = path.rpartition("/")
        key = Key(name)
        if start not in SECTIONS:
            continue
        sections[SECTIONS[start]][key] = array
        if start in ("value", "gradient") and (ids := rows_in_use(run, key)) is not None:
            sections[SECTIONS[start]][key] = json_reports.tensor(run, key, array) | {
                "rows": array[ids]
            }
            if start == "value" and not (key in weights and np.array_equal(weights[key], array)):
                tables[key] = array
        yield
    states = {node.inputs[0] for node in run.graph.nodes.values() if node.is_delay}
    whole = {
        **{name: getattr(header, name) for name in ("format", "version", "name", "note", "step")},
        "output": run.output,
        **sections,
        "notes": json_reports.notes(trace),
        "delta": {name: array for name, array in run.gradients.items() if name in states},
        "wires": list(_wires(run, by_path)),
        **vars(header),
        "weights": {
            key: {"dtype": "float32" if array.dtype == np.float32 else "float64", "entries": array}
            for key, array in weights.items()
        },
        "tables": tables,
    }
    file = io.BytesIO()
    for piece in _pieces(whole):
        file.write(piece)
        check_readable_size(file.tell() + 1)
        yield
    file.write(b"\n")
    return file.getvalue()


def _array(entries: Any, what: str) -> Array:
    try:
        array = np.array(entries)
        if array.dtype.kind == "O":
            raise TypeError
        return array.astype(float)
    except (ValueError, TypeError):
        raise Damaged("{what} is not an array of numbers", what=what) from None


def _with_rows(sparse: dict[str, Any], table: Array | None, path: str) -> Array:
    """A copy of the table, with the rows that the file lists put into it."""
    if table is None or not table.ndim:
        raise Damaged("it lacks the table that {path} has rows of", path=path)
    ids, rows = _array(sparse["ids"], path), _array(sparse["rows"], path)
    check_row_ids(ids, len(table), path)
    whole = np.array(table, float)
    whole[ids.astype(int)] = rows.reshape(len(ids), *table.shape[1:])
    return whole


def parse_json(data: bytes) -> Snapshot:
    with reporting_damage(KIND):
        stored = decode_versioned(decode(data), JsonSnapshot, KIND, VERSION)
        weights = {
            key: _array(weight.entries, f"weight/{key}").astype(weight.dtype)
            for key, weight in stored.weights.items()
        }
        tables = weights | {key: _array(rows, key) for key, rows in stored.tables.items()}
        found = {
            message_path(Key(wire.node), wire.port): _array(
                wire.downstream, Phrase("a wire of {node}", node=wire.node)
            )
            for wire in stored.wires
            if wire.downstream is not None
        }
        for start, section in SECTIONS.items():
            for key, entries in getattr(stored, section).items():
                path, table = f"{start}/{key}", tables.get(key)
                if not isinstance(entries, dict):
                    found[path] = _array(entries, path)
                elif start == "gradient" and table is not None:
                    found[path] = _with_rows(entries, np.zeros(table.shape), path)
                else:
                    found[path] = _with_rows(entries, table, path)
        return assemble(stored, stored.document(weights), found)


def npz_stages(snapshot: Snapshot) -> Work[bytes]:
    packer, header = Packer(), np.frombuffer(checked_json(header_of(snapshot)), np.uint8)
    yield from packer.add(f"{HEADER}.npy", npy_bytes(header))
    for path, tensor in tensors(snapshot):
        yield from packer.add(f"{path}.npy", npy_bytes(dense(tensor)))
    return packer.finish()


def parse_npz(data: bytes, pool: ArrayPool | None = None) -> Snapshot:
    """Snapshots that are read through one `pool` share their equal arrays."""
    pool = pool or ArrayPool()
    with reporting_damage(KIND), ZipFile(io.BytesIO(data)) as archive:
        check_unpacked_size(member.file_size for member in archive.infolist())
        members = {name.removesuffix(".npy"): name for name in archive.namelist()}
        if HEADER not in members:
            raise InputError("this .npz holds arrays, but it is not a Gradient Explorer snapshot")
        header = read_npy(archive.read(members.pop(HEADER))).tobytes()
        stored = decode_versioned(header, StoredSnapshot, KIND, VERSION)
        arrays = {path: pool.read(archive.read(name)) for path, name in members.items()}
        return assemble(stored, stored.document(weights_among(arrays)), arrays)


def is_snapshot(path: Path) -> bool:
    """Whether an .npz file is a snapshot, and not only arrays."""
    try:
        with ZipFile(path) as archive:
            return f"{HEADER}.npy" in archive.namelist()
    except (OSError, BadZipFile):
        return False


def read_snapshot(path: Path) -> Snapshot:
    with located(path):
        return (parse_npz if path.suffix.lower() == ".npz" else parse_json)(read_bytes(path))
