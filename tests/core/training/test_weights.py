"""Trained weights follow their node, and a run from the seed begins where the first did."""

import random
from dataclasses import replace

import numpy as np
import pytest

import gradient_core as gx
from gradient_core import InputError, Sentence
from gradient_core.document import wiring
from gradient_core.document.retype import retype
from gradient_core.document.training_setup import Training
from gradient_core.export import export
from gradient_core.ops import inputs
from support import DATA, command_in_process

CORPUS = DATA / "two-clean.conll"
P = "param(shape=1)"
INPUTS = "a = [1]\nb = [2]\nc = [3]\nd = [4]\ne = [5]\n"


def numbered(text):
    """Each parameter holds its number, from 1 in the order of the text."""
    document = gx.parse(INPUTS + text)
    return gx.set_values(document, {key: [n] for n, key in enumerate(parameters(document), 1)})


def parameters(document):
    keys = [key for key, node in document.graph.nodes.items() if node.op is inputs.param]
    return sorted(keys, key=lambda key: document.graph.spans[key].start)


def numbers(document):
    """With 0 for a parameter that holds no stored weights."""
    return [int(document.weights.get(key, [0])[0]) for key in parameters(document)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("y = P * a + P * b", "y = P * c + P * a + P * b", [0, 1, 2]),
        ("y = P * a + P * b", "y = P * b", [2]),
        ("y = P * a + P * b", "y = P * b + P * a", [2, 1]),
        ("y = P * a + P * b", "y = P * c + P * b", [1, 2]),
        ("y = P * a + P * b", "z = tanh(a * P) + P * b", [1, 2]),
        ("y = P * a + P * b", "h = P * b\ny = P * a + h", [2, 1]),
        ("y = P * a + P * b", "W = P\ny = P * a + W * b", [2, 1]),
        ("W = P\ny = P * a + W * b", "y = P * a + P * b", [2, 1]),
        ("y = a * P + P", "y = P + a * P + P", [0, 1, 2]),
        ("W = P\nV = P\ny = W * a + V * b", "B = P\nA = P\nq = 1\ny = A * a + B * b", [2, 1]),
        ("W = P\ny = W * a", "W = param(shape=1, scale=0.3, seed=2)\ny = W * a", [1]),
        ("y = P * a + P * b", "y = param(shape=1, scale=0.3) * a + P * b", [1, 2]),
        ("W = P\ny = W * a", "V = param(shape=1, init='ones')\nz = V + b", [0]),
    ],
)
def test_weights_follow_their_node_through_one_edit(old, new, expected):
    typed, error = retype(numbered(old.replace("P", P)), INPUTS + new.replace("P", P))
    assert (error, numbers(typed)) == (None, expected)


@pytest.mark.parametrize("seed", range(25))
def test_terms_that_are_added_cut_and_pasted_keep_their_own_weights(seed):
    pick, terms, trained = random.Random(seed), list("abc"), {"a": 1, "b": 2, "c": 3}

    def text():
        return "y = " + " + ".join(f"{P} * {name}" for name in terms)

    document = numbered(text())
    for _ in range(12):
        absent = sorted(set("abcde") - set(terms))
        if absent and (len(terms) == 1 or pick.random() < 0.5):
            terms.insert(pick.randint(0, len(terms)), pick.choice(absent))
        else:
            terms.remove(pick.choice(terms))
        document = retype(document, INPUTS + text())[0]
        assert numbers(document) == [trained.get(name, 0) for name in terms]


def test_a_new_node_on_the_canvas_does_not_inherit_from_a_deleted_line():
    cut = retype(numbered(f"W = {P}\ny = a * 2"), INPUTS + "y = a * 2")[0]
    assert wiring.add_node(cut, inputs.param, (0, 0), "W", {"shape": 1})[0].weights == {}
    edited = wiring.rename(cut, "y", "z")
    assert numbers(retype(edited, f"W = {P}\n{edited.text}")[0]) == [1], "they still wait"


def test_updated_features_stay_when_a_new_sentence_brings_more():
    model = gx.load("bilstm")
    model = gx.set_values(model, model.steps().update.after)
    run = replace(model, sentence=Sentence.of("Zyx 42 !?", {"Zyx": "KING"})).run()
    assert any(run.values[key].shape != array.shape for key, array in model.weights.items())
    for key, array in model.weights.items():
        assert np.array_equal(run.values[key][tuple(map(slice, array.shape))], array), key


@pytest.fixture
def rows(tmp_path):
    lines = (f"{i / 4},{3 * i / 4 + 2}\n" for i in range(8))
    (path := tmp_path / "line.csv").write_text("x,y\n" + "".join(lines))
    return path


def test_a_stored_weight_of_the_wrong_shape_is_refused(tmp_path, rows):
    tagger = gx.set_values(gx.train(gx.load("window-basic"), CORPUS, epochs=1), {"hidden": 9})
    numeric = replace(gx.parse("w = param(shape=3)\nJ = sum(w)"), weights={"w": np.ones(2)})
    for call in (
        numeric.run,
        tagger.run,
        tagger.steps,
        lambda: gx.tag(tagger, "a b"),
        lambda: gx.evaluate(tagger, CORPUS),
        lambda: gx.train(tagger, CORPUS, resume=True),
        lambda: export(tagger, tmp_path / "a.py"),
    ):
        with pytest.raises(InputError, match="do not fit"):
            call()
    gx.save_project(tagger, path := tmp_path / "a.gxp")
    for typed in (f"grad {path}", f"check {path}", f"tag a --model {path}", f"diff {path} rnn"):
        done = command_in_process(*typed.split())
        assert (done.returncode, "do not fit" in done.stderr) == (2, True), typed
    assert gx.train(gx.load(path), CORPUS, epochs=1).weights["b"].shape == (9,)


LINE = "x = 1\ny = 1\nw = {}\nJ = (w * x + {} - y) ** 2"
MODELS = {
    "written": LINE.format("param(0.25, scale=2)", "param(0)"),
    "seeded": LINE.format(P, P),
    "mixed": LINE.format("param(0.5)", P),
}


def losses(trained):
    return trained.training.runs[-1].losses


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize("between", ["nothing", "forget", "resume", "rename"])
def test_training_again_from_the_seed_repeats_the_first_run(kind, between, rows, tmp_path):
    options = {"epochs": 2, "rate": 0.1}
    first = later = gx.train(gx.parse(MODELS[kind]), rows, **options)
    if between == "forget":
        later = replace(first, training=Training())
    elif between == "resume":
        later = gx.train(first, rows, resume=True, **options)
        assert losses(later)[0] < losses(first)[0]
    elif between == "rename":
        later = retype(first, "# fitted\n" + first.text.replace("w", "slope"))[0]
    gx.save_project(later, tmp_path / "a.gxp")
    again = gx.train(gx.load(tmp_path / "a.gxp"), rows, **options)
    if (between, kind) == ("rename", "seeded"):  # Seeds go by name.
        first = gx.train(gx.parse(later.text), rows, **options)
    assert losses(again) == losses(first)
    assert gx.replay(again, 3).loss == losses(first)[2]


def test_a_project_of_format_1_also_starts_again_from_its_written_numbers(rows):
    old = gx.load(DATA / "format-1-written.gxp")
    assert losses(gx.train(old, rows, epochs=3, rate=0.1)) == pytest.approx(losses(old), rel=1e-4)


def test_a_number_retyped_since_the_run_is_the_new_start(rows):
    trained = gx.train(gx.parse(LINE.format("param(0.5)", "param(0)")), rows, epochs=2)
    assert gx.train(gx.set_values(trained, {"w": 7}), rows, epochs=0).text == (
        LINE.format("param(7)", "param(0)") + "\n"
    )


def test_given_values_are_where_every_run_from_the_seed_starts():
    model, given = gx.load("window-basic"), [1, 2, 3, 4]
    first = gx.train(gx.set_values(gx.set_values(model, {"hidden": 4}), {"b": given}), CORPUS)
    assert first.weights["b"].tolist() != given
    assert gx.train(first, CORPUS, epochs=0).weights["b"].tolist() == given
    assert gx.replay(first, 2).loss == losses(first)[1]
    anew = gx.train(first, CORPUS, epochs=0, values={"b": [5, 6, 7, 8]})
    assert anew.weights["b"].tolist() == [5, 6, 7, 8]
    with pytest.raises(InputError, match="U do not fit"):
        gx.train(model, CORPUS, values={"U": model.run().values["U"]})


def test_a_model_that_was_only_renamed_trains_at_any_size():
    renamed, said = wiring.rename(wiring.rename(gx.load("rnn"), "V", "A"), "W", "B"), []
    assert gx.train(renamed, CORPUS, epochs=1, hidden=9, say=said.append).weights["B"].size == 81
    assert "values of A, B do not suit" in said[0]


def test_frozen_weights_and_inputs_keep_their_values_from_run_to_run(rows):
    model = gx.parse(LINE.format("param(shape=1, frozen=True)", P))
    trained = gx.train(gx.set_values(model, {"w": [3]}), rows, epochs=1)
    assert gx.train(trained, rows, epochs=1).run().values["w"] == 3
