from dataclasses import replace

import numpy as np
import pytest

import gradient_core as gx
from gradient_core import InputError, Sentence
from gradient_core.corpus.reading import labelled_sentences
from gradient_core.document.training_setup import Options, Training
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.ops.indexing import dense_rows
from gradient_core.training import curves
from gradient_core.training.plain_text import sample
from gradient_core.training.replay import Checkpoints, land, replay
from gradient_core.training.trainer import Trainer
from support import DATA

STARTER = labelled_sentences("starter")
FEW = STARTER[:40]


def model(name, **sizes):
    return gx.set_values(gx.load(name), sizes or {"embedding": 6, "hidden": 8})


def trainer(document, corpus=FEW, **options):
    return Trainer(replace(document, training=Training(tuple(corpus), options=Options(**options))))


@pytest.mark.parametrize(
    "name",
    ["window-basic", "window-yes-no", "window", "rnn", "gru", "lstm", "bilstm", "both-directions"],
)
def test_every_tagger_learns_its_training_set(name):
    trained = gx.train(
        model(name, embedding=12, hidden=24), FEW, epochs=30, rate=0.03, word_dropout=0
    )
    assert gx.evaluate(trained, FEW).f1 > 0.85


@pytest.mark.parametrize("name", ["window-basic", "gru", "lstm", "stacked-rnn"])
def test_a_batch_has_the_mean_over_tokens_of_its_examples_stepped_alone(name):
    running = trainer(model(name), batch=5, word_dropout=0)
    batch, document = running.schedule.batch(0), running.model()
    loss, gradients = running.gradients(batch)
    runs = [replace(document, sentence=running.examples.sentence(i)).run() for i in batch.examples]
    tokens = batch.packing.tokens or len(runs)
    assert loss == pytest.approx(sum(run.loss for run in runs) / tokens, rel=1e-5)
    for key, gradient in gradients.items():
        expected = sum(run.gradients[key] for run in runs) / tokens
        np.testing.assert_allclose(dense_rows(gradient)[0], expected, atol=1e-6)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_optimisers_follow_their_textbook_rules(optimizer):
    options = {"rate": 0.05, "anneal": False, "clip": 0.2, "weight_decay": 0.1, "batch": 8}
    running = trainer(model("window-basic"), optimizer=optimizer, **options)
    weights, mean, square = running.network.arrays["W"][0].astype(float), 0, 0
    for number in range(1, 6):
        gradients = {
            k: dense_rows(g)[0]
            for k, g in running.gradients(running.schedule.batch(number - 1))[1].items()
        }
        length = np.sqrt(sum((each**2).sum() for each in gradients.values()))
        change = gradient = gradients["W"] * min(1, 0.2 / length)
        if optimizer == "momentum":
            change = mean = 0.9 * mean + gradient
        elif optimizer == "adam":
            mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
            change = mean / (1 - 0.9**number) / (np.sqrt(square / (1 - 0.999**number)) + 1e-8)
        weights -= 0.05 * (change + 0.1 * weights)
        running.update()
        np.testing.assert_allclose(running.network.arrays["W"][0], weights, atol=1e-5)


def test_the_same_seed_gives_the_same_run():
    runs = [gx.train(model("window"), FEW, epochs=2, seed=seed) for seed in (1, 1, 2)]
    a, b, c = (run.training.runs[0].losses for run in runs)
    assert a == b != c
    assert all(
        np.array_equal(runs[0].weights[key], array) for key, array in runs[1].weights.items()
    )


def test_each_epoch_sees_each_example_once():
    for name in ("window-basic", "rnn"):
        running = trainer(model(name), STARTER, batch=7, epochs=3)
        size = running.schedule.per_epoch
        assert running.total == 3 * size
        seen = np.concatenate([running.schedule.batch(size + n).examples for n in range(size)])
        assert sorted(seen) == list(range(running.examples.count))


@pytest.mark.parametrize("state", ["s[t-1]", "s[t+1]"])
def test_chunks_pass_the_state_on_and_not_its_gradient(state, tmp_path):
    initial = "s[0]" if "-" in state else "s[T+1]"
    text = f"x = sequence([1, 1, 1, 1])\nu = param(1)\n{initial} = 0\n"
    text += f"s[t] = {state} + u * x[t]\nJ = sum(s)"
    (tmp_path / "rows.csv").write_text("1,1,1,1\n")
    options = {"optimizer": "sgd", "rate": 1, "epochs": 1, "clip": 0}
    # The loss is (1 + 2 + 3 + 4) u / 4. Cut after two steps, its slope is (1 + 2 + 1 + 2) / 4.
    for truncate, slope in ((0, 2.5), (2, 1.5)):
        trained = gx.train(gx.parse(text), tmp_path / "rows.csv", truncate=truncate, **options)
        assert trained.training.runs[0].losses == [2.5]
        assert trained.run().values["u"] == 1 - slope


def test_a_table_of_numbers_trains_any_graph(tmp_path):
    x = np.random.default_rng(0).normal(size=(200, 2))
    rows = "".join(f"{3 * a - b + 1};{a};{b}\n" for a, b in x)
    (tmp_path / "rows.csv").write_text(f"price;size;age\n{rows}")
    text = "x = [0, 0]  # kept\ny = 0\nw = param([0, 0])\nb = param(0)\n"
    text += "J = half_squared_error(w @ x + b, y)"
    columns = {"x": "size, 3", "y": "Price"}
    trained = gx.train(gx.parse(text), tmp_path / "rows.csv", columns=columns, rate=0.1, epochs=10)
    assert trained.run().values["w"] == pytest.approx([3, -1], abs=0.01)
    assert "# kept" in trained.text
    with pytest.raises(InputError, match="x takes 2 columns, not 1"):
        gx.train(gx.parse(text), tmp_path / "rows.csv", columns={"x": "size"})


def test_vectors_set_the_width_reach_unseen_words_and_can_be_frozen(tmp_path):
    (tmp_path / "vectors.txt").write_text("the 1 0 0\nzebra 0 1 0\nokapi 0 1 0.1\n")
    options = {"vectors": tmp_path / "vectors.txt", "epochs": 1}
    frozen, free = (
        gx.train(model("window-basic"), FEW, freeze_vectors=f, **options) for f in (True, False)
    )
    the, zebra = frozen.lexicon.ids(["The", "zebra"])
    assert frozen.weights["E"].shape[1] == 3
    assert np.sign(frozen.weights["E"][[the, zebra]]).tolist() == [[1, 0, 0], [0, 1, 0]]
    assert free.weights["E"][the, 1] != 0


def test_a_trained_model_starts_again_unless_told_to_resume():
    first = gx.train(model("window-basic"), FEW, epochs=5, rate=0.03)
    new = (*FEW, Sentence.of("Zyx rules", {"Zyx": "KING"}))
    again, resumed = (gx.train(first, new, epochs=1, resume=resume) for resume in (False, True))
    assert resumed.training.runs[-1].losses[0] < 0.7 * again.training.runs[-1].losses[0]
    assert resumed.lexicon.words[: len(first.lexicon.words)] == first.lexicon.words
    assert "KING" in resumed.lexicon.types
    assert len({run.name for run in resumed.training.runs}) == 2


def test_a_known_mistake_trains_differently():
    right, wrong = (
        gx.train(model("rnn"), FEW, epochs=4, mistake=m).training.runs[0] for m in (None, "sign")
    )
    assert right.losses[0] == wrong.losses[0]
    assert right.losses[-1] < right.losses[0] < wrong.losses[-1]


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (FEW, {"types": ["PERSON"]}, "no PERSON; did you mean PER"),
        (FEW, {"optimizer": "lion"}, "one of adam"),
        (FEW, {"rate": float("nan")}, "rate must be"),
        (FEW, {"optimizer": "sgd", "rate": 1e9, "clip": 0}, "diverged at update"),
        ([], {}, "no sentences"),
        ([Sentence.of("no labels here")], {}, "no labelled entities"),
    ],
)
def test_bad_input(corpus, options, message):
    with pytest.raises(InputError, match=message):
        gx.train(model("window-basic"), corpus, **options)


@pytest.mark.parametrize("name", ["window", "bilstm"])
def test_landing_gives_the_very_batch_with_its_dropout(name):
    running = trainer(model(name), batch=3, epochs=4, word_dropout=5)
    checkpoints = Checkpoints(running)
    for number in range(50):
        if number == 20:
            running.set_rate(0.05)
        running.update()
        checkpoints.offer(running)
    before = running.model().weights
    runs = [land(running, checkpoints, running.history, 37, i).document.run() for i in range(3)]
    tokens = sum(run.packing.tokens or 1 for run in runs)
    assert sum(run.loss for run in runs) / tokens == pytest.approx(
        running.history.losses[36], rel=1e-5
    )
    assert all(np.array_equal(before[key], array) for key, array in running.model().weights.items())
    reopened = parse_project(project_bytes(running.result()))
    assert replay(reopened, 37, 1).document.run().loss == runs[1].loss
    with pytest.raises(InputError, match="cannot be replayed"):
        replay(replace(reopened, training=replace(reopened.training, corpus=FEW[1:])), 37)


def test_checkpoints_stay_few():
    running = trainer(model("window-basic"), batch=1, epochs=10)
    checkpoints = Checkpoints(running)
    for _ in range(1200):
        running.update()
        checkpoints.offer(running)
    assert 8 <= len(checkpoints.kept) <= 32
    assert 1200 - checkpoints.before(1200).done <= 64


def test_a_model_of_characters_learns_to_spell(tmp_path):
    (tmp_path / "text.txt").write_text("once upon a time " * 300)
    trained = gx.train(model("characters", hidden=24), tmp_path / "text.txt", epochs=12, rate=0.02)
    running = Trainer(
        replace(trained, training=replace(trained.training, options=Options(resume=True)))
    )
    assert "once upon a time once" in sample(running.document, running.network)


def test_curves_are_recorded_and_exported():
    trained = gx.train(model("window-basic"), FEW, DATA / "two-clean.conll", epochs=3)
    found = curves.curves_of(trained.training.runs[0])
    assert {"training loss", "held-out loss", "F1", "gradient norm/W", "update ratio/E"} <= set(
        found
    )
    assert found["F1"][1][-1] == gx.evaluate(trained, DATA / "two-clean.conll").f1
    assert len(curves.curves_csv(trained).splitlines()) == 1 + sum(
        len(x) for x, _ in found.values()
    )
    assert curves.smoothed(np.array([0.0, 2, 4, 6]), 0.5).tolist() == [0, 1, 3, 5]


def test_options_from_numpy_give_a_project_that_reopens():
    options = {"rate": np.float64(0.1), "epochs": 1.0, "anneal": 0, "seed": np.int64(3)}
    trained = gx.train(gx.load("window-basic"), FEW, hidden=4, **options)
    assert parse_project(project_bytes(trained)).training.runs[0].options.rate == 0.1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"epoch": 1}, "did you mean epochs"),
        ({"epochs": 1.5}, "wrong kind"),
        ({"batch": 2**64}, "past the limit"),
        ({"seed": -1}, "a seed is"),
        ({"mistake": "dropped_carry"}, "no place"),
    ],
)
def test_bad_options_are_refused_before_the_run(options, said):
    with pytest.raises(InputError, match=said):
        gx.train(gx.load("window-basic"), FEW, **options)


@pytest.mark.parametrize(
    "option", [{"rate": 3}, {"optimizer": "sgd"}, {"mistake": "sign"}, {"batch": 4}, {"clip": 1}]
)
def test_a_run_without_updates_refuses_options_for_them(option):
    with pytest.raises(InputError, match=f"{next(iter(option))} does not apply: a run of 0 epochs"):
        gx.train(model("window-basic"), FEW, epochs=0, **option)
