"""A project holds each array once, opens again, and takes no other work with it."""

import io
import json
import os
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import gradient_core as gx
from gradient_core import InputError, Sentence, limits
from gradient_core.document.document import Settings
from gradient_core.document.training_setup import Options, Training
from gradient_core.export import capture, compare, export
from support import DATA, command_in_process

CORPUS = DATA / "two-clean.conll"


def reopened(document, tmp_path):
    gx.save_project(document, tmp_path / "again.gxp")
    return gx.load(tmp_path / "again.gxp")


def snapshot_members(path):
    """The snapshots of a version 1 project, as NumPy itself reads them."""
    with zipfile.ZipFile(path) as archive:
        names = json.loads(archive.read("project.json"))["snapshots"]
        return [dict(np.load(io.BytesIO(archive.read(name)))) for name in names]


def test_snapshots_of_the_tagger_share_its_weights_on_disk_and_in_memory(tmp_path):
    tagger = gx.load("window")
    texts = ["Ann flew to Oslo", "Bob left Rome in May", "Eve is at Acme"]
    taken = tuple(capture(replace(tagger, sentence=Sentence.of(text))) for text in texts)
    gx.save_project(tagger, tmp_path / "bare.gxp")
    opened = reopened(replace(tagger, snapshots=taken + taken[:1] * 5), tmp_path)
    added = (tmp_path / "again.gxp").stat().st_size - (tmp_path / "bare.gxp").stat().st_size
    assert added < 3 * 1.2 * 8 * tagger.weights["W"].size, "little but each gradient of W"
    runs = [snapshot.open().run() for snapshot in opened.snapshots[:3]]
    for before, after, run in zip(taken, opened.snapshots, runs, strict=False):
        assert compare(before, after, 0, 0) == []
        assert after.document.weights["E"] is opened.weights["E"]
        assert after.document.lexicon is opened.lexicon
        assert np.shares_memory(run.values["E"], runs[0].values["E"])


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_trained_project_of_format_1_opens_whole(saved_again, tmp_path):
    opened = gx.load(path := DATA / "format-1-trained.gxp")
    opened = reopened(opened, tmp_path) if saved_again else opened
    assert [(each.name, each.step) for each in opened.snapshots] == [("s0", 5), ("s1", 6)]
    assert opened.snapshot_on_show is opened.snapshots[1]
    assert (len(opened.training.corpus), len(opened.training.runs)) == (2, 1)
    for snapshot, arrays in zip(opened.snapshots, snapshot_members(path), strict=True):
        run = snapshot.open().run()
        for name, weight in snapshot.document.weights.items():
            assert weight is opened.weights[name]
            assert weight.tobytes() == arrays[f"weight/{name}"].tobytes()
        for name, gradient in run.gradients.items():
            assert np.array_equal(gradient, arrays[f"gradient/{name}"])
            assert np.array_equal(run.values[name], arrays[f"value/{name}"])
    assert gx.replay(opened, 2).loss == opened.training.runs[0].losses[1]


def test_a_snapshot_that_was_read_from_a_file_adds_as_little(tmp_path):
    tagger = gx.load("window")
    export(tagger, tmp_path / "a.npz")
    read = gx.load(tmp_path / "a.npz").snapshot_on_show
    sizes = []
    for snapshot in (capture(tagger), read):
        assert (
            compare(
                reopened(replace(tagger, snapshots=(snapshot,)), tmp_path).snapshots[0], read, 0, 0
            )
            == []
        )
        sizes.append((tmp_path / "again.gxp").stat().st_size)
    assert sizes[1] < 1.01 * sizes[0]


def test_a_format_1_project_that_only_its_repeats_took_past_the_limit_opens(monkeypatch, tmp_path):
    with zipfile.ZipFile(DATA / "format-1-trained.gxp") as old:
        members = {name: old.read(name) for name in old.namelist()}
    index = json.loads(members["project.json"])
    index["snapshots"] = [f"snapshots/{number}.npz" for number in range(12)]
    members |= dict.fromkeys(index["snapshots"][2:], members["snapshots/0.npz"])
    with zipfile.ZipFile(path := tmp_path / "large.gxp", "w") as new:
        for name, data in (members | {"project.json": json.dumps(index)}).items():
            new.writestr(name, data)
    monkeypatch.setattr(limits, "FILE_BYTES", path.stat().st_size // 2)
    assert len(reopened(gx.load(path), tmp_path).snapshots) == 12


def test_a_snapshot_with_a_line_that_is_refused_today_keeps_its_numbers(tmp_path):
    path = DATA / "format-1-refused-line.gxp"
    again = reopened(gx.load(path), tmp_path)
    assert [each.name for each in again.snapshots] == ["old"]
    with zipfile.ZipFile(tmp_path / "again.gxp") as archive:
        entry = json.loads(archive.read(json.loads(archive.read("project.json"))["snapshots"][0]))
        assert np.load(io.BytesIO(archive.read(entry["tensors"]["gradient/x"]))).tolist() == [2, 3]


def test_only_a_project_that_the_first_release_would_misread_has_version_2(tmp_path):
    model = gx.load("neuron")
    for snapshots, version in (((), 1), ((capture(model),), 2)):
        gx.save_project(replace(model, snapshots=snapshots), tmp_path / "a.gxp")
        with zipfile.ZipFile(tmp_path / "a.gxp") as archive:
            assert json.loads(archive.read("project.json"))["version"] == version


@pytest.mark.parametrize("ending", ["gxp", "json", "npz"])
def test_a_file_past_the_limit_is_not_written(ending, monkeypatch, tmp_path):
    model, path = gx.load(DATA / "format-1-trained.gxp"), tmp_path / f"a.{ending}"
    export(gx.load("slope"), path)
    old = path.read_bytes()
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    with pytest.raises(InputError, match="could not be opened again"):
        export(model, path)
    assert [each.read_bytes() for each in tmp_path.glob("a.*")] == [old]


@pytest.mark.parametrize(
    "change",
    [
        {"settings": Settings(rate=-1)},
        {"settings": Settings(rate=float("nan"))},
        {"positions": {"x": (float("inf"), 0)}},
        {"sentence": replace(Sentence.of("a b"), centre=7)},
        {"title": "\udc80"},
        {"weights": {"w": np.array([1j])}},
        {"training": Training(options=Options(optimizer="lion"))},
        {"training": Training(options=Options(epochs=1.5))},
    ],
)
def test_what_the_reader_would_refuse_is_not_written(change, tmp_path):
    with pytest.raises(InputError, match=r"a\.gxp"):
        gx.save_project(replace(gx.load("neuron"), **change), tmp_path / "a.gxp")
    assert not list(tmp_path.iterdir())


def test_saving_keeps_a_copy_only_of_other_work(tmp_path):
    path, model = tmp_path / "a.gxp", gx.load("window-basic")
    trained = gx.train(model, CORPUS, epochs=1)
    further = gx.train(trained, CORPUS, epochs=1, resume=True)
    assert [gx.save_project(each, path) for each in (model, trained, further)] == [None] * 3
    for other, name in ((model, "a.old-1.gxp"), (gx.load("neuron"), "a.old-2.gxp")):
        old = path.read_bytes()
        assert gx.save_project(other, path) == tmp_path / name
        assert (tmp_path / name).read_bytes() == old


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rows.csv").write_text("x,y\n1,5\n2,8\n")
    (tmp_path / "line.grad").write_text("x = 1\ny = 1\nw = param(0)\nJ = (w * x - y) ** 2")
    (tmp_path / "vectors.csv").write_text("the 1 0\nto 0 1\n")
    for name in ("dev.csv", "corpus.gxp"):
        (tmp_path / name).write_bytes((DATA / "two-sentence-column.csv").read_bytes())
    for typed in (
        "train line.grad --corpus rows.csv --epochs 1 --out line.gxp",
        "train line.grad --corpus rows.csv --epochs 1 --out bare.gxp --no-keep-data",
        f"train rnn --corpus {CORPUS} --dev dev.csv --vectors vectors.csv --epochs 1 --out rnn.gxp",
        "export neuron shot.json",
    ):
        assert command_in_process(*typed.split()).returncode == 0
    os.link("rows.csv", "hard.csv")
    (tmp_path / "link.gxp").symlink_to("line.gxp")
    return tmp_path


def test_no_command_overwrites_an_input(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for typed in (
        "export line.gxp rows.csv",
        "export line.gxp hard.csv",
        "export bare.gxp rows.csv",
        "export rnn.gxp vectors.csv",
        "export rnn.gxp dev.csv",
        "export shot.json ./shot.json --set x=5,7",
        "export line.gxp link.gxp --set w=4",
        "train line.gxp --corpus rows.csv --out line.gxp",
        "train rnn --corpus corpus.gxp --out corpus.gxp",
        "train rnn --corpus starter --dev corpus.gxp --out corpus.gxp",
        "train rnn --corpus starter --vectors corpus.gxp --out corpus.gxp",
    ):
        done = command_in_process(*typed.split())
        assert (done.returncode, "not overwritten" in done.stderr) == (2, True), typed
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_command_keeps_the_project_that_it_replaces_and_says_where(folder):
    for number, typed in enumerate(
        ("export neuron rnn.gxp", "train line.grad --corpus rows.csv --out rnn.gxp"), 1
    ):
        old, copy = (folder / "rnn.gxp").read_bytes(), f"rnn.old-{number}.gxp"
        done = command_in_process(*typed.split(), "--json")
        assert json.loads(done.stdout)["old_copy"] == copy
        assert f"kept as {copy}" in done.stderr
        assert (folder / copy).read_bytes() == old
        assert "kept as" not in command_in_process(*typed.split()).stderr, "it is the same now"
