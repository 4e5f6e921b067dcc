"""Reads the user's own gradients from an .npz file, from JSON, or from a dict."""

import io
import json
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.document.values import is_editable
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, Span, excerpt, located, suggestion
from gradient_core.files.archive import check_unpacked_size
from gradient_core.files.array_files import read_npy
from gradient_core.files.decoding import decode
from gradient_core.files.disk import read_bytes, write_atomically
from gradient_core.keys import ByName, Key
from gradient_core.phrases import Phrase

VALUE = "value/"
_UNREADABLE_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def read_gradients(path: Path | str) -> dict[str, Any]:
    """The file's arrays, by name. A name such as `value/h` holds a result of the forward pass."""
    with located(path):
        data = read_bytes(Path(path))
        is_archive = data.startswith(b"PK") or Path(path).suffix.lower() == ".npz"
        return _from_archive(data) if is_archive else _from_json(data)


def read_values(path: Path, document: Document) -> dict[str, Any]:
    """Reads values for inputs and parameters, named either `W` or, as in an export, `value/W`."""
    found = read_gradients(path)
    if any(name.startswith(VALUE) for name in found):
        names = (name for name in document.graph.names if is_editable(document, name))
        found = {name: found[VALUE + name] for name in names if VALUE + name in found}
    if not found:
        raise InputError("there are no values here; give some by the model's names", file=str(path))
    return found


def write_values(path: Path, values: Mapping[Key, Array]) -> None:
    """Writes an .npz file. `np.savez` is not used, since it cannot take an array named `file`."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, array in values.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)
    write_atomically(path, data.getvalue())


def _from_archive(data: bytes) -> dict[str, Any]:
    found = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            check_unpacked_size(member.file_size for member in members)
            names = [member.filename.partition("/")[0] for member in members]
            is_exported = "value" in names and "gradient" in names
            for member in members:
                name = member.filename.removesuffix(".npy")
                if name.startswith(("gradient/", VALUE)) or not is_exported:
                    try:
                        found[name.removeprefix("gradient/")] = read_npy(archive.read(member))
                    except InputError as error:
                        raise InputError(Phrase.joined(": ", excerpt(name), error.cause)) from None
    except _UNREADABLE_ZIP:
        raise InputError("this is not a readable .npz file; write it with np.savez") from None
    return found


def _from_json(data: bytes) -> dict[str, Any]:
    if data.startswith(b"\x93NUMPY"):
        raise InputError("a .npy file holds no name; write np.savez(path, W=dW) instead")
    try:
        found = json.loads(decode(data), object_pairs_hook=_without_repeats, parse_int=float)
    except json.JSONDecodeError as error:
        raise InputError(
            "this is not JSON ({error})", Span(error.lineno, 0, 0), error=error.msg
        ) from None
    except RecursionError:
        raise InputError("the lists are nested too deeply") from None
    if not isinstance(found, dict):
        raise InputError('this must map names to arrays, as in {"W": [[1, 2]]}')
    inner, values = found.get("gradients"), found.get("values")
    if not isinstance(inner, dict):
        return found
    return inner | {VALUE + k: v for k, v in (values if isinstance(values, dict) else {}).items()}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise InputError("{name} is given twice", name=excerpt(name))
        found[name] = value
    return found


def named_arrays(run: Run, given: ByName[Any]) -> dict[Key, Array]:
    """Checks that each name has a gradient and each value is numbers."""
    given = {key: value for key, value in given.items() if not str(key).startswith(VALUE)}
    if not given:
        raise InputError("there are no gradients here; give some by the model's names")
    arrays = {}
    for key, value in given.items():
        name = known_name(run, str(key).removeprefix("gradient/"))
        if name in arrays:
            raise InputError("{name} is given twice", name=name)
        arrays[name] = _numbers(name, value)
    return arrays


def named_values(run: Run, given: ByName[Any]) -> dict[Key, Array]:
    """The forward values that were given. They only help to explain, so bad ones are skipped."""
    found, by_path = {}, {str(path): value for path, value in given.items()}
    for name in run.graph.names:
        with suppress(InputError):
            # Of a table of words, an export has only the rows in use.
            if VALUE + name in by_path and not isinstance(by_path[VALUE + name], Mapping):
                found[name] = _numbers(name, by_path[VALUE + name])
    return found


def known_name(run: Run, name: str) -> Key:
    name = unicodedata.normalize("NFC", name)
    names = [key for key in run.graph.names if run.has_gradient(key)]
    if name in names:
        return Key(name)
    if name in run.graph.names:
        raise InputError(
            "{name} has no gradient: it is only an index, a class or a size", name=name
        )
    bare = (name.removeprefix(start) for start in ("d", "d_", "grad", "grad_", "g"))
    if name.startswith("arr_"):
        hint: str = Phrase("; name the arrays, as in np.savez(path, W=dW)")
    elif word := next((word for word in bare if word in names), ""):
        hint = Phrase(
            "; did you mean {word}? Use the model's own names, as in np.savez(path, {word}={name})",
            word=word,
            name=name,
        )
    else:
        listed = excerpt(", ".join(names), 80)
        hint = suggestion(name, names) or Phrase("; its names are {listed}", listed=listed)
    raise InputError("the model has no {name}{hint}", name=excerpt(name), hint=hint)


def _numbers(name: str, value: Any) -> Array:
    try:
        if isinstance(value, Mapping):
            return _table(value)
        array = np.asarray(value)
        if array.dtype.kind not in "fiubU":
            raise TypeError
        # Going by way of text reads "nan" and "inf", and refuses True and False.
        return array if array.dtype.kind == "f" else array.astype(str).astype(float)
    except (ValueError, TypeError, KeyError, IndexError, OverflowError):
        raise InputError(
            "the gradient of {name} is not a number, or a list of numbers with rows of equal "
            "length",
            name=name,
        ) from None


def _table(sparse: Mapping[str, Any]) -> Array:
    """Rebuilds a word table's gradient from its used rows, which is how `grad --json` writes it."""
    shape = tuple(map(int, sparse["shape"]))
    if prod(shape) > limits.TENSOR_ENTRIES:
        raise ValueError
    table = np.zeros(shape)
    np.add.at(table, np.asarray(sparse["ids"], int), np.asarray(sparse["rows"], float))
    return table
