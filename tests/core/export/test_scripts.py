"""The generated scripts run alone, and give the engine's gradients."""

import runpy
import subprocess
import sys
import warnings
from dataclasses import replace

import numpy as np
import pytest
from operation_samples import WITH_INPUTS, using
from random_models import any_model

from gradient_core import Sentence, lessons, load, parse
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.export.scripts import numpy_script, torch_module
from support import CASES

AWKWARD = {
    "names of the script": "np = [1, 2]\nT = 3\nt = param(2)\nrange = np * T\nd_t = t * 2\n"
    "sigmoid_ = sigmoid(d_t)\nvalues = range * sigmoid_\n__x = 2\nx = 5\ntraining = param(1)\n"
    "forward = param(2)\nself = 3\nisinstance = 2\n"
    "print = sum(values) * __x * x * training * forward * self * isinstance",
    "other alphabets": "δ = param([1, 2])\n가중치 = 3\ny = sum(δ * 가중치)",
    "bare numbers": "a = 2 * 3\nb = exp(1) + (-8) ** 2\nc = a\ny = c * b + max(a, 1) + 2 ** -a",
    "stopped": "x = 2\nc = stop_gradient(x * x)\ny = c * x",
    "masks": "x = param([1, -2])\nm = x > 0\nn = sum(x < 0) * 2\nw = where(m, x > 1, x < 1)\n"
    "i = argmax(x)\ny = sum(sin(m * x + w)) * n * x[i] + i",
    "frozen": "W = param([1, 2], frozen=True)\ny = W @ W",
    "backward slices": "A = param(shape=(3, 4))\ny = sum(A[::-1, [0, 0]] * A[:, 3:0:-2])",
    "computed index": "x = [1, 2, 3]\ni = 1\ny = x[i + 1] * x[i] * i",
    "dropout": "x = sequence(shape=(3, 4))\nh[t] = dropout(x[t], rate=0.5)\ny = sum(h ** 2)",
    "both neighbours": "x = sequence([1, 2, 3])\nx[0] = 5\nx[T+1] = 7\np[t] = x[t-1]\n"
    "y[t] = p[t] * x[t+1] + x[t-1]",
    "large": "W = param(shape=(50, 50))\nx = param(shape=50)\ny = sum(tanh(W @ x))",
    "long": "x = 1.5\ny = " + " + ".join(["x * x"] * 400),
    "no steps": "x = sequence([])\nw = param(2)\ns[0] = 1\ns[t] = w * s[t-1] + x[t]\ny = sum(s)",
}


MODELS = {
    **{case["name"]: case["equations"] for case in CASES},
    **AWKWARD,
    **{f"random {seed}": any_model(seed) for seed in range(12)},
    **{name: name for name in lessons()},
}


def executed(source, folder):
    (path := folder / "script.py").write_text(source, "utf-8")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # Some cases are infinite on purpose.
        return runpy.run_path(str(path), run_name="__main__")


def assert_same(model, found, expected):
    # That lesson is chaotic: it magnifies the last bit of a sum taken in another order.
    relative = 1e-5 if model == "exploding" else 1e-9
    assert found.keys() == expected.keys()
    for name, array in expected.items():
        assert np.shape(found[name]) == array.shape or not array.size, name
        scale = np.abs(array[np.isfinite(array)]).max(initial=0)
        np.testing.assert_allclose(
            np.ravel(found[name]), array.ravel(), relative, 1e-12 * scale + 1e-15, err_msg=name
        )


def run_of(name):
    return (load(name) if name in lessons() else parse(MODELS[name])).run()


def assert_numpy_agrees(name, run, folder):
    left = executed(numpy_script(run), folder)
    values = dict(run.values)
    for table in filter(run.feed.is_word_table, values):  # Only the rows in use need be there.
        rows = rows_in_use(run, table)
        left["values"][table], values[table] = left["values"][table][rows], values[table][rows]
    assert_same(name, left["values"], values)
    assert_same(name, left["gradients"], run.gradients)


def assert_torch_agrees(name, run, folder):
    pytest.importorskip("torch")
    left = executed(torch_module(run), folder)
    assert_same(name, left["gradients"], run.gradients)
    assert len(list(left["model"].parameters())) == len(run.parameters)


each_library = pytest.mark.parametrize(
    "assert_agrees", [assert_numpy_agrees, assert_torch_agrees], ids=["numpy", "torch"]
)


@each_library
@pytest.mark.parametrize("name", MODELS)
def test_a_script_gives_the_engines_numbers(name, assert_agrees, tmp_path):
    assert_agrees(name, run_of(name), tmp_path)


@each_library
@pytest.mark.parametrize("name", WITH_INPUTS)
def test_a_script_can_use_every_operation(name, assert_agrees, tmp_path):
    for text in using(name):
        assert_agrees(name, parse(text).run(), tmp_path)


def test_a_script_needs_only_numpy_whatever_the_sentence_says(tmp_path):
    sentence = Sentence.from_words(['"""', "\nimport", "os\r1/0", "\\"], ["O"] * 4)
    run = replace(load("rnn"), sentence=sentence).run()
    source = numpy_script(run)
    assert [line for line in source.split("\n") if line.startswith("import")] == [
        "import numpy as np"
    ]
    (tmp_path / "alone.py").write_text(source, "utf-8")
    done = subprocess.run(
        [sys.executable, "-I", tmp_path / "alone.py"], capture_output=True, text=True
    )
    assert float(done.stdout.split()[2]) == pytest.approx(run.loss, rel=1e-12)


def test_a_script_reads_like_the_notes():
    source = numpy_script(load("rnn").run())
    assert (
        source.count("\nfor t in range(T):") == source.count("\nfor t in reversed(range(T)):") == 1
    )
    assert "    s[t] = np.tanh(a[t])\n" in source
    assert "    d_a[t] = d_s[t] * (1 - s[t] ** 2)\n" in source
    assert "d_W = sum(np.outer(d_a[t], s_before[t]) for t in range(T))\n" in source
