"""Snapshots and projects give back what was put in, and say so when they are damaged."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_models import any_model

from gradient_core import InputError, Sentence, lessons, limits, load, parse, set_values
from gradient_core.document.training_setup import Training
from gradient_core.export import capture, compare, export
from gradient_core.files import json_reports
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.files.snapshot_formats import parse_json
from support import CASES, DATA

MODELS = {
    **{case["name"]: case["equations"] for case in CASES},
    **{f"random {seed}": any_model(seed) for seed in range(6)},
    "not finite": "x = [0, -1, 1]\nz = -x\ny = log(x) / x",
    "dropout": "x = sequence(shape=(3, 4))\nh[t] = dropout(x[t], rate=0.5)\ny = sum(h ** 2)",
    "no steps": "x = sequence([])\ns[0] = 1\ns[t] = 2 * s[t-1] + x[t]\ny = sum(s)",
    "long rows": "A = param(shape=(2, 17000))\ny = sum(A)",
}


def bits(arrays):
    return {
        name: (a.shape, np.where(np.isnan(a), np.nan, a).tobytes()) for name, a in arrays.items()
    }


def refuse_constant(word):
    raise AssertionError(f"{word} is not strict JSON")


def exported_json(document, folder, **options):
    export(document, folder / "a.json", **options)
    return json.loads((folder / "a.json").read_text("utf-8"), parse_constant=refuse_constant)


@pytest.mark.parametrize("name", [*MODELS, *lessons()])
def test_reopening_gives_the_same_bits_at_the_same_step(name, tmp_path):
    document = load(name) if name in lessons() else parse(MODELS[name])
    trace = document.steps()
    step = len(trace) * 3 // 4
    snapshot = capture(document, step, note="kept")
    for ending in (".json", ".npz", ".gxp"):
        export(snapshot, tmp_path / f"a{ending}")
        opened = load(tmp_path / f"a{ending}")
        again = opened.steps()
        assert (opened.first_step, opened.snapshot_on_show.note) == (step, "kept")
        assert bits(again.run.values) == bits(trace.run.values)
        assert bits(again.run.gradients) == bits(trace.run.gradients)
        np.testing.assert_array_equal(again[step].downstream, trace[step].downstream)


def test_json_has_the_keys_of_grad_and_each_wire(tmp_path):
    document = load("rnn")
    found, trace = exported_json(document, tmp_path), document.steps()
    assert found.items() >= json_reports.grad_report(trace).items()
    assert found["gradients"]["E"]["words"][:2] == ["the", "museums"]
    assert found["delta"] == {"s": found["gradients"]["s"]}
    step = next(step for step in trace if step.message and step.node == "s" and step.t == 2)
    wire = next(wire for wire in found["wires"] if wire["node"] == "s")
    assert (wire["upstream"][1], wire["downstream"][1]) == (
        step.upstream.tolist(),
        step.downstream.tolist(),
    )


def test_numpy_opens_an_npz_without_pickle(tmp_path):
    export(load("rnn"), tmp_path / "a.npz")
    run, arrays = load("rnn").run(), dict(np.load(tmp_path / "a.npz", allow_pickle=False))
    assert {name for name in arrays if name.startswith("value/")} == {
        f"value/{n}" for n in run.values
    }
    np.testing.assert_array_equal(arrays["gradient/s[0]"], run.gradients["s[0]"])


def test_numbers_from_another_machine_stay_until_an_edit(tmp_path):
    found = exported_json(parse("x = 0.5\nh = tanh(x)\ny = h * h"), tmp_path)
    theirs = np.nextafter(found["gradients"]["x"], 9)
    found["gradients"]["x"] = found["wires"][-1]["downstream"] = theirs
    (tmp_path / "b.json").write_text(json.dumps(found))
    opened = load(tmp_path / "b.json")
    assert opened.run().gradients["x"] == opened.steps()[-1].downstream == theirs
    assert replace(opened, positions={"x": (1, 2)}).run().gradients["x"] == theirs
    assert parse_project(project_bytes(opened)).run().gradients["x"] == theirs
    assert set_values(opened, {"x": 0}).run().gradients["x"] == 0
    assert opened.run(batch={"x": [0, 0]}).loss == 0
    assert [found.name for found in compare(opened, parse(opened.text), 0, 0)] == ["x"]


def test_an_update_of_a_reopened_snapshot_is_computed():
    document = load("neuron")
    update = capture(document).open().steps().update
    assert update.loss_after == document.steps().update.loss_after != update.loss_before


@pytest.mark.parametrize("ending", [".json", ".npz", ".gxp"])
def test_weights_keep_their_type_and_only_a_project_keeps_the_corpus(ending, tmp_path):
    document = load("window-basic")
    table = document.run().values["E"].astype(np.float32)
    document = replace(document, weights={"E": table}, training=Training((document.sentence,)))
    export(document, tmp_path / f"a{ending}")
    opened = load(tmp_path / f"a{ending}")
    assert opened.weights["E"].dtype == np.float32
    np.testing.assert_array_equal(opened.run().values["E"], table)
    assert bool(opened.training.corpus) == (ending == ".gxp")


def test_a_project_keeps_its_snapshots():
    first = load("neuron")
    snapshot = capture(first, 3, "before", "<b>note</b>")
    document = replace(load("slope"), snapshots=(snapshot,))
    (kept,) = parse_project(project_bytes(document)).snapshots
    assert (kept.name, kept.note, kept.step) == ("before", "<b>note</b>", 3)
    assert compare(kept, first, 0, 0) == []


def changed(found, path, value):
    *parents, last = path.split("/")
    for key in parents:
        found = found[key]
    found[last] = value


MODEL_DAMAGE = [
    ("version", 3, "newer Gradient Explorer"),
    ("format", "other", "not a Gradient Explorer"),
    ("sentence/labels", ["O"], "9 words but 1 labels"),
    ("sentence/centre", 9, "centre 9 is outside"),
    ("settings/seed", -1, "seed cannot be -1"),
    ("settings/rate", "fast", "settings.rate"),
    ("settings/truncate", -2, "truncate cannot be"),
    ("lexicon/classes", [], "classes is cut short"),
    ("lexicon/words", ["a", "a"], "has one twice"),
    ("equations", "y = (", "line 1"),
]


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        *MODEL_DAMAGE,
        ("step", 999, "no step 999"),
        ("values/h", [1], r"value/h has shape \(1,\)"),
        ("values/h", [1, None, 2], "not an array of numbers"),
        ("values/ids", [0, 0, 0, 0, 99], "ids at"),
        ("values/E/ids", [0, 1, 2, 3, 99], "outside its table"),
        ("inner_values", {}, "lacks inner/value"),
    ],
)
def test_a_damaged_snapshot_gives_a_message(path, value, told, tmp_path):
    changed(found := exported_json(load("window-basic"), tmp_path), path, value)
    (tmp_path / "b.json").write_text(json.dumps(found))
    with pytest.raises(InputError, match=rf"b\.json.*{told}"):
        load(tmp_path / "b.json")


@pytest.mark.parametrize(("path", "value", "told"), MODEL_DAMAGE)
def test_a_damaged_project_gives_a_message(path, value, told):
    whole, file = zipfile.ZipFile(io.BytesIO(project_bytes(load("window-basic")))), io.BytesIO()
    changed(index := json.loads(whole.read("project.json")), path, value)
    with zipfile.ZipFile(file, "w") as archive:
        for name in whole.namelist():
            archive.writestr(
                name, json.dumps(index) if name == "project.json" else whole.read(name)
            )
    with pytest.raises(InputError, match=told):
        parse_project(file.getvalue())


@given(
    st.sampled_from([("gxp", parse_project), ("json", parse_json)]),
    st.floats(0, 0.999),
    st.binary(max_size=3),
)
def test_changed_bytes_give_a_model_or_a_message(kind, place, noise):
    data = (DATA / f"format-1.{kind[0]}").read_bytes()
    start = int(place * len(data))
    try:
        found = kind[1](data[:start] + noise + data[start + 2 :])
    except InputError as error:
        found = error
    assert (
        found.cause
        if isinstance(found, InputError)
        else getattr(found, "document", found).graph.nodes
    )


def test_other_files_are_not_taken_for_snapshots(tmp_path):
    np.savez(tmp_path / "a.npz", x=[1])
    np.savez(tmp_path / "pickled.npz", snapshot=np.array([print]))
    (tmp_path / "a.json").write_text('{"x": [1]}')
    for name in ("a.npz", "a.json"):
        with pytest.raises(InputError, match="not a Gradient Explorer snapshot"):
            load(tmp_path / name)
    with pytest.raises(InputError, match="not real numbers"):
        load(tmp_path / "pickled.npz")


@pytest.mark.parametrize("ending", ["json", "npz", "gxp"])
def test_format_1_still_opens(ending):
    document = load(DATA / f"format-1.{ending}")
    snapshot = document.snapshots[0] if ending == "gxp" else document.snapshot_on_show
    assert (snapshot.step, snapshot.note) == (40, "δ at “Paris”")
    assert document.sentence == Sentence.of("we like Paris", {"Paris": "LOC"}, 2)
    assert document.weights["W"].dtype == np.float32
    stored = json.loads((DATA / "format-1.json").read_text("utf-8"))["gradients"]["W"]
    assert snapshot.open().run().gradients["W"].tolist() == stored
    assert compare(snapshot, replace(document, reopened=None)) == []


def test_the_manual_lists_every_limit():
    manual = (DATA.parents[1] / "docs" / "files.md").read_text("utf-8")
    for name, limit in vars(limits).items():
        assert not name.isupper() or f"| `{name}` | {limit:,} |" in manual
