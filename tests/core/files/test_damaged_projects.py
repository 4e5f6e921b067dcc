"""A project that is damaged, foreign, oversized or newer gives a message, never a wrong model."""

import io
import json
import zipfile

import numpy as np
import pytest

from gradient_core import InputError, limits, load, set_values
from gradient_core.files.project import parse_project, project_bytes

DOCUMENT = set_values(load("window-score"), {"u": [1, 2, 3]})
SAVED = project_bytes(DOCUMENT)


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def altered(members=None, **fields):
    with zipfile.ZipFile(io.BytesIO(SAVED)) as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    found["project.json"] = json.dumps(json.loads(found["project.json"]) | fields)
    return zipped(found | (members or {}))


def pickled():
    np.save(file := io.BytesIO(), np.array([{}]))
    return file.getvalue()


BAD = {
    "empty": (b"", "damaged, or is not a project"),
    "equations": (b"x = 1", "damaged, or is not a project"),
    "cut off": (SAVED[: len(SAVED) // 2], "damaged"),
    "another zip": (zipped({"notes.txt": "hello"}), "not a Gradient Explorer project"),
    "another format": (altered(format="drawing"), "not a Gradient Explorer project"),
    "newer": (altered(version=99, equations=["a new form"]), "newer Gradient Explorer"),
    "wrong type": (altered(equations=3), "damaged"),
    "lost array": (altered(weights={"u": "arrays/9.npy"}), "damaged"),
    "pickle": (altered({"arrays/0.npy": pickled()}), "not real numbers"),
    "bad equations": (altered(equations="x = ("), "never closed"),
}


@pytest.mark.parametrize("kind", BAD)
def test_the_message_names_the_file_and_the_cause(kind, tmp_path):
    data, words = BAD[kind]
    (path := tmp_path / "a.gxp").write_bytes(data)
    with pytest.raises(InputError, match=rf"a\.gxp.*{words}"):
        load(path)


def test_a_small_file_that_unpacks_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    assert parse_project(altered()).text == DOCUMENT.text
    with pytest.raises(InputError, match="past the limit"):
        parse_project(altered({"arrays/0.npy": bytes(200_000)}))


def test_one_changed_byte_is_noticed_or_harmless():
    noticed, intact = 0, project_bytes(parse_project(SAVED))
    for place in range(0, len(SAVED), 3):
        changed = bytearray(SAVED)
        changed[place] ^= 1 << place % 8
        try:
            assert project_bytes(parse_project(bytes(changed))) == intact
        except InputError:
            noticed += 1
    assert noticed > len(SAVED) / 6
