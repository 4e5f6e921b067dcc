"""Models whose shapes follow the sentence's length, and models in a library's notation."""

from dataclasses import replace

import numpy as np
import pytest

import gradient_core as gx
from gradient_core import InputError, Sentence
from gradient_core.corpus.reading import labelled_sentences
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.ops.indexing import dense_rows
from gradient_core.tagging.influence import influence
from gradient_core.tagging.tagger import Tagger, prediction_in
from gradient_core.training.api import trainer_with
from gradient_core.training.plain_text import sample
from support import DATA

FEW = (*labelled_sentences("starter")[:30], Sentence.of("Oslo", {"Oslo": "LOC"}))
HEAD = """
w = words()
y = labels()
E = param(shape=(vocabulary, 8))
V = param(shape=(8, classes))
"""
WHOLE, STEPS = HEAD + "o = tanh(E[w]) @ V\n", HEAD + "o[t] = tanh(E[w[t]]) @ V\n"
YES_NO = 'w = words()\ny = labels("LOC")\nE = param(shape=(vocabulary, 8))\nv = param(shape=8)\n'
BLOCKS = """
def dense(v, width=8):
    W = param(shape=(v.shape[-1], width))
    return tanh(v @ W)
h = dense(F.embedding(w, E))
k = dense(h)
J = F.cross_entropy(k @ V, y)
"""
#: Each tagger, and whether its loss is a mean over the sentence's words, and not their sum.
TAGGERS = {
    "penalty": ((DATA / "penalty.grad").read_text().replace("= 3", "= 8"), False),
    "sum": (WHOLE + "J = cross_entropy(o, y)", False),
    "mean": (WHOLE + "J = F.cross_entropy(o, y)", True),
    "rows": (WHOLE + "J = F.cross_entropy(o, y, reduction='none')", False),
    "nll": (WHOLE + "J = F.nll_loss(F.log_softmax(o, dim=1), y.long())", True),
    "channels": (WHOLE + "J = F.cross_entropy(o.T[None], y.unsqueeze(0), reduction='sum')", False),
    "back to steps": (WHOLE + "C[t] = cross_entropy(o[t], y[t])\nJ = mean(C)", True),
    "per step": (STEPS + "C[t] = F.cross_entropy(o[t], y[t])\nJ = sum(C)", False),
    "nll per step": (STEPS + "C[t] = F.nll_loss(log_softmax(o[t]), y[t])\nJ = mean(C)", True),
    "len": (STEPS + "C[t] = cross_entropy(o[t], y[t])\nJ = sum(C) / len(w)", True),
    "stacked": (STEPS + "J = F.cross_entropy(o, y)", True),
    "blocks": (HEAD + BLOCKS, True),
    "logits": (YES_NO + "J = F.binary_cross_entropy_with_logits(E[w] @ v, y.float())", True),
    "chances": (YES_NO + "J = F.binary_cross_entropy(sigmoid(E[w] @ v), y)", True),
    "second sequence": (
        "z = sequence(shape=(8, 8))\ng[0] = 0\nu = param(shape=8)\ng[t] = tanh(u * g[t-1] + z[t])\n"
        + HEAD
        + "o[t] = (E[w[t]] + g[T]) @ V\nC[t] = cross_entropy(o[t], y[t])\nJ = sum(C)",
        False,
    ),
    "positions": (
        HEAD + "P = param(shape=(60, 8))\nn = len(w)\np = P[:n]\nq = P[arange(n)]\n"
        "mask = tril(ones((n, n)))\nx = E[w] + p * q + zeros((n, 8))\n"
        "a = softmax(where(mask > 0, x @ x.T, -inf), axis=1)\n"
        "J = cross_entropy((x + a @ x) @ V, y)",
        False,
    ),
}
every_tagger = pytest.mark.parametrize("name", TAGGERS)


def close(found, expected, atol=1e-6):
    np.testing.assert_allclose(found, expected, atol=atol, rtol=1e-4)


@every_tagger
def test_an_update_has_the_mean_over_words_of_its_sentences_run_alone(name):
    text, is_mean = TAGGERS[name]
    running = trainer_with(gx.parse(text), FEW, batch=len(FEW), word_dropout=0)
    loss, gradients = running.gradients(running.schedule.batch(0))
    document, words = running.model(), sum(len(sentence.words) for sentence in FEW)
    runs = [document.run(sentences=[sentence]) for sentence in FEW]
    shares = np.array([len(sentence.words) if is_mean else 1 for sentence in FEW]) / words
    assert loss == pytest.approx(shares @ [run.loss for run in runs], rel=1e-5)
    assert running.network.mean_loss(running.examples) == pytest.approx(loss, rel=1e-5)
    assert set(gradients) == set(runs[0].parameters)
    for key, gradient in gradients.items():
        expected = np.tensordot(shares, [run.gradients[key] for run in runs], 1)
        close(dense_rows(gradient)[0], expected)


@every_tagger
def test_a_ragged_pass_is_its_sentences_run_alone(name):
    sentences = [*FEW[:4], FEW[-1], FEW[1]]
    document = gx.parse(TAGGERS[name][0])
    document = replace(document, lexicon=document.lexicon.covering(sentences))
    whole, runs = (
        document.run(sentences=sentences),
        [document.run(sentences=[s]) for s in sentences],
    )
    assert whole.loss == pytest.approx(sum(run.loss for run in runs))
    assert list(whole.gradients) == list(runs[0].gradients)
    for kind in ("values", "gradients"):
        for key, found in getattr(whole, kind).items():
            alone = [getattr(run, kind)[key] for run in runs]
            if isinstance(found, list):
                for own, expected in zip(found, alone, strict=True):
                    close(own, expected, 1e-12)
            else:
                close(found, alone[-1] if kind == "values" else sum(alone), 1e-12)


@pytest.mark.parametrize("name", ["cnn-tagger", "attention-tagger"])
def test_the_lessons_that_read_whole_sentences(name):
    lesson = gx.load(name)
    lesson = replace(lesson, lexicon=lesson.lexicon.covering(FEW))
    alone = sum(lesson.run(sentences=[sentence]).gradients["E"] for sentence in FEW[-8:])
    close(lesson.run(sentences=FEW[-8:]).gradients["E"], alone, 1e-12)
    trained = gx.train(lesson, FEW, embedding=12, hidden=24, epochs=20, rate=0.02, word_dropout=0)
    assert gx.evaluate(trained, FEW).f1 > 0.85


def test_a_ragged_batch_of_sequences_by_hand():
    document = gx.parse(
        "x = sequence([1])\nw = param(2)\nh[t] = w * x[t]\nn = len(x)\nJ = h @ h / n"
    )
    run = document.run({"x": [[1, 2], [3], [0, 4]]})
    assert run.values["n"] == [2, 1, 2]
    assert run.values["J"] == [10, 36, 32]
    assert (run.loss, run.gradients["w"]) == (78, 78)
    assert [each.tolist() for each in run.gradients["x"]] == [[4, 8], [24], [0, 16]]


@every_tagger
def test_it_learns_tags_explains_and_is_saved(name):
    trained = gx.train(gx.parse(TAGGERS[name][0]), FEW, FEW[:5], epochs=8, rate=0.1, word_dropout=0)
    trained = parse_project(project_bytes(trained))
    assert gx.evaluate(trained, FEW).f1 > 0.5
    tagger, run = Tagger(trained), trained.run(sentences=FEW[:1])
    together = tagger.predict(FEW)
    for sentence, prediction in zip(FEW[:6], together, strict=False):
        close(tagger.predict([sentence])[0].scores, prediction.scores, 1e-4)
    if name != "penalty":
        right = together[0].scores[range(len(FEW[0].words)), run.values["y"].astype(int)]
        close(-right.mean() if TAGGERS[name][1] else -right.sum(), run.loss, 1e-4)
    if held := prediction_in(run):
        close(held.scores, together[0].scores, 1e-3)
    slots = influence(run, tagger, together[0], 2).slots
    assert [slot.word for slot in slots] == list(FEW[0].words)
    assert slots[2].push
    if name not in ("penalty", "positions"):  # The others judge each word by itself.
        assert [slot.offset for slot in slots if slot.push] == [0]


def test_an_update_with_dropout_is_replayed_exactly():
    text = HEAD + "J = cross_entropy(dropout(E[w], 0.5) @ V, y)"
    trained = gx.train(gx.parse(text), FEW, epochs=1, batch=5)
    landings = [gx.replay(trained, update=3, example=place) for place in range(5)]
    words = sum(len(each.document.sentence.words) for each in landings)
    total = sum(each.document.run().loss for each in landings)
    assert total / words == pytest.approx(landings[0].loss, rel=1e-5)


def test_a_model_may_read_the_whole_sentence_to_judge_its_centre_word():
    text = HEAD.replace("labels", "label") + (
        "o = (mean(E[w], axis=0) + E[window(0)][0]) @ V\nJ = F.cross_entropy(o, y)"
    )
    running = trainer_with(gx.parse(text), FEW, batch=9, epochs=6, rate=0.05, word_dropout=0)
    batch, document = running.schedule.batch(0), running.model()
    runs = [document.run(sentences=[running.examples.sentence(i)]) for i in batch.examples]
    close(running.gradients(batch)[1]["V"][0], sum(run.gradients["V"] for run in runs) / 9)
    running.run()
    assert gx.evaluate(running.result(), FEW).f1 > 0.8


def test_a_language_model_with_a_table_of_positions_writes_a_sample(tmp_path):
    (file := tmp_path / "text.txt").write_text("Once upon a time. Once upon a hill it was. " * 9)
    text = (
        "w = words()\nE = param(shape=(vocabulary, vocabulary))\nP = param(shape=(7, vocabulary))\n"
        "y = next_words()\nJ = F.cross_entropy(E[w] + P[:len(w)], y)"
    )
    running = trainer_with(replace(gx.parse(text), sentence=Sentence.of("once")), file, rate=0.1)
    running.run()
    assert sample(running.document, running.network).startswith("once upon a ")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            "u = param(shape=len(w))\nJ = u @ E[w] @ V",
            "line 6: the shape of u depends on the number",
        ),
        ("J = max_pool1d(E[w].T, 2)", "line 6: .*length 1: .*a window of"),
    ],
)
def test_what_cannot_run_at_every_length_is_refused_before_training(lines, message):
    with pytest.raises(InputError, match=message):
        trainer_with(gx.parse(HEAD + lines), FEW)
    with pytest.raises(InputError, match=message.replace(".*length 1: ", "")):
        gx.parse(HEAD + lines).run(sentences=FEW)


def table(tmp_path, rows, headings):
    np.savetxt(file := tmp_path / "rows.csv", rows, delimiter=",", header=headings, comments="")
    return file


def test_images_in_a_table_train_as_in_pytorch(tmp_path):
    torch = pytest.importorskip("torch")
    random, functional = np.random.default_rng(0), torch.nn.functional
    images, classes = random.normal(size=(6, 1, 4, 4)), random.integers(3, size=6)
    headings = ",".join([*(f"pixel{n}" for n in range(16)), "digit"])
    file = table(tmp_path, np.c_[images.reshape(6, -1), classes], headings)
    model = gx.parse("""
def dense(v, width=3, gain=2):
    half = 0.5
    W = param(shape=(width, len(v)))
    return gain * half * W @ v
image = input(shape=(1, 4, 4))
digit = 0
K = param(shape=(2, 1, 3, 3))
o = dense(F.max_pool2d(F.conv2d(image, K, padding=1), 2).flatten())
J = F.cross_entropy(o[None], digit[None])
""")
    weights = {
        key: torch.tensor(model.run().values[key], requires_grad=True) for key in ("K", "o.W")
    }
    optimiser = torch.optim.SGD(weights.values(), 0.1)
    for _ in range(5):
        optimiser.zero_grad()
        maps = functional.conv2d(torch.tensor(images), weights["K"], padding=1)
        scores = functional.max_pool2d(maps, 2).flatten(1) @ weights["o.W"].T
        functional.cross_entropy(scores, torch.tensor(classes)).backward()
        optimiser.step()
    options = {"optimizer": "sgd", "rate": 0.1, "anneal": False, "clip": 0}
    trained = gx.train(model, file, epochs=5, batch=6, **options)
    for key, expected in weights.items():
        close(trained.run().values[key], expected.detach(), 1e-5)
    landing = gx.replay(trained, update=2).document.run()
    assert any(np.allclose(landing.values["image"], image, atol=1e-6) for image in images)


@pytest.mark.parametrize(
    "text",
    [
        "x = np.zeros(1)\ny = np.ones(1)\nw = param(0.5)\nJ = F.mse_loss(w * x, y)",
        "x = [[1]]\ny = [0]\nw = param(0.5)\nx = x.flatten()\nJ = F.l1_loss(y, w * x)",
        "def times(v):\n    w = param(0.5)\n    return w * v\n"
        "x = 1\ny = 0\nh = times(x)\nk = times(1)\nJ = F.mse_loss(h + k, y)",
    ],
)
def test_code_from_a_course_fits_a_table(tmp_path, text):
    file = table(tmp_path, [[1, 6], [2, 12], [3, 18]], "x,y")
    trained = parse_project(project_bytes(gx.train(gx.parse(text), file)))
    name = "x_1" if "x_1" in trained.graph.nodes else "x"
    x, y = (np.full(trained.run().values[key].shape, v) for key, v in ((name, 4), ("y", 24)))
    assert trained.run({name: [x], "y": [y]}).loss < 0.01
    assert gx.replay(trained, update=1).document.run().loss > 1
    again = gx.train(trained, file, epochs=1).training.runs
    assert again[1].losses[0] == again[0].losses[0]


def test_an_encoder_and_a_decoder_train_on_a_table(tmp_path):
    rows = np.random.default_rng(0).normal(size=(4, 5))
    file, text = table(tmp_path, rows, "x1,x2,x3,y1,y2"), gx.load("encoder-decoder").text

    def loss(a, w):
        encoded = (a * rows[:, 0] + rows[:, 1]) * a + rows[:, 2]
        return np.mean((np.outer(encoded, [w, w * w]) - rows[:, 3:]) ** 2) / 2

    running = trainer_with(gx.parse(text), file)
    found, gradients = running.gradients(running.schedule.batch(0))
    close(found, loss(0.5, 2))
    close(gradients["a"], (loss(0.5001, 2) - loss(0.4999, 2)) / 2e-4)
    close(gradients["w"], (loss(0.5, 2.0001) - loss(0.5, 1.9999)) / 2e-4)
    dropping = text.replace("x[t]", "dropout(x[t], 0.5)").replace("(s[t],", "(dropout(s[t], 0.5),")
    trained = gx.train(gx.parse(dropping), file, epochs=3)
    landings = [gx.replay(trained, update=3, example=place) for place in range(4)]
    close(sum(each.document.run().loss for each in landings) / 8, landings[0].loss)


@pytest.mark.parametrize(("count", "slope"), [(3, 3), (300, 20)])
def test_a_line_is_fitted_with_the_default_options(tmp_path, count, slope):
    x = np.linspace(0.5, 2, count)
    model = gx.parse("x = 1\nprice = 0\nw = param(0.5)\nJ = F.mse_loss(w * x + 2, price)")
    trained = gx.train(model, table(tmp_path, np.c_[x, slope * x + 2], "x,target"))
    assert trained.run().values["w"] == pytest.approx(slope, abs=0.01)
