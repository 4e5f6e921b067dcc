"""`grad`, `steps` and `timeline`, through the installed command."""

import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gradient_core import Timeline, lessons, load
from gradient_core.files.project import save_project
from support import CASES, COMMAND, command, command_json

SCALAR_RNN = next(case for case in CASES if case["name"] == "scalar rnn")


@pytest.fixture
def model(tmp_path):
    def written(text):
        (path := tmp_path / "모델 one.grad").write_text(text, "utf-8")
        return path

    return written


def test_grad_and_timeline_on_a_stored_case(model):
    path = model(SCALAR_RNN["equations"])
    found = command_json("grad", path)
    assert found["output"] == "total"
    for kind in ("values", "gradients"):
        for name, wanted in SCALAR_RNN[kind].items():
            assert_allclose(found[kind][name], wanted, rtol=1e-9)
    found, wanted = command_json("timeline", path, "--state", "s"), SCALAR_RNN["timeline"]
    assert_allclose(found["delta"], wanted["delta"])
    assert_allclose(found["by_loss"], wanted["by_loss"])
    assert_allclose(found["own"], np.diag(wanted["by_loss"]))
    assert_allclose(np.add(found["own"], found["carried"]), wanted["delta"])


def test_json_is_strict_and_says_what_needs_saying(model):
    done = command("grad", model("x = [0, -1]\nδ = log(x)"), "--json")
    found = json.loads(done.stdout, parse_constant=pytest.fail)
    assert (found["values"]["δ"], found["gradients"]["x"]) == (["-inf", "nan"], ["inf", -1])
    assert "sum of its entries" in found["notes"][0]
    assert "value of δ" in found["notes"][1]
    assert not done.stderr


def test_a_project_opens_and_a_word_table_is_written_by_its_rows_in_use(tmp_path):
    save_project(load("window-basic"), path := tmp_path / "a.gxp")
    options = "--sentence", "to be or not to be", "--centre", 3, "--set", "embedding=4"
    table = command_json("grad", path, *options)["gradients"]["E"]
    assert sorted(table["words"]) == ["be", "not", "or", "to"]
    assert np.shape(table["rows"]) == (len(table["ids"]), 4)


def test_steps_multiply_out():
    steps = command_json("steps", "fan-out")["steps"]
    backward = [step for step in steps if step["phase"] == "backward"]
    assert all(step["upstream"] * step["local"] == step["downstream"] for step in backward)
    assert sorted(step["downstream"] for step in backward if step["input"] == "y") == [2, 3]


def test_a_truncated_timeline_is_that_of_the_python_api():
    found = command_json("timeline", "lstm", "--state", "c", "--loss", "C", "--truncate", 2)
    timeline = Timeline(load("lstm").run(), "c")
    assert_allclose(found["delta"], timeline.truncated(2).delta)
    assert_allclose(found["delta"], np.sum(found["by_loss"], axis=0), atol=1e-15)
    assert_allclose(found["full_delta"], timeline.delta)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grad", "slope"], "gradient   48"),
        (["steps", "scalar-rnn"], "backward, t = 3"),
        (["timeline", "rnn", "--truncate", "1"], "Truncated"),
        (["--help"], "timeline"),
        (["--version"], version("gradient-explorer")),
    ],
)
def test_output_for_people_needs_no_qt(arguments, words):
    done = command(*arguments, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert words in done.stdout
    assert "gradient_core" in done.stderr
    assert "PySide6" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grad", "{}"], "one.grad, line 2: unknown function tahn; did you mean tanh?"),
        (["steps", "lstn"], "lstn: there is no such file or lesson; did you mean lstm?"),
        (["timeline", "rnn", "--state", "W"], "rnn: the state must be a sequence"),
        (["grad", "rnn", "--set", "hiden=2"], "did you mean hidden?"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, words, model):
    path = model("x = 1\ny = tahn(x)")
    done = command(*(argument.format(path) for argument in arguments))
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1
    assert words in done.stderr


@pytest.mark.parametrize("arguments", [["steps", "slope"], ["timeline", "lstm", "--json"]])
def test_a_closed_pipe_is_no_error_to_report(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [COMMAND, *arguments],
        stdout=writing,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONUNBUFFERED": ""},
    )
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.skipif(not find_spec("hatchling"), reason="building the wheel needs hatchling")
def test_the_wheel_runs_outside_the_checkout_with_its_lessons(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[3], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = (
        "import gradient_core as core, gradient_explorer.cli.main as cli, gradient_resources\n"
        "print(core.__file__, cli.__file__, gradient_resources.__file__, sep='\\n')\n"
        "print(sum(bool(core.load(name).graph.nodes) for name in core.lessons()))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    *files, count = done.stdout.splitlines()
    assert all(Path(file).is_relative_to(tmp_path) for file in files)
    assert int(count) == len(lessons())


def test_a_reader_that_leaves_early_is_no_difference_and_no_crash():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([COMMAND, "steps", "lstm"], **pipes) as running:
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 141)
