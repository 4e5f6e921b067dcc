"""Every option takes effect or is refused. Other commands have their tables beside their tests."""

import os
import re

import numpy as np
import pytest

from support import (
    DATA,
    command,
    command_in_process,
    command_options,
    every_option,
    is_refused,
    takes_effect,
)

FILES = {
    "unused.grad": """hidden = 3
x = sequence([1, 2, 3])
w = param(0.5)
s[0] = 0
s[t] = tanh(w * s[t-1] + x[t])
J = s[T] ** 2
""",
    "two-losses.grad": """x = sequence([1, 2, 3])
w = param(0.5)
s[0] = 0
s[t] = tanh(w * s[t-1] + x[t])
A[t] = s[t] ** 2
B[t] = 3 * s[t]
J = sum(A) + sum(B)
""",
    "dropout.grad": "x = [1, 2, 3, 4, 5, 6, 7, 8]\nJ = sum(dropout(x, rate=0.5))\n",
    "zeros.grad": 'b = param(shape=3, init="zeros")\nJ = sum(exp(b))\n',
}

ONE_PASS = [
    takes_effect("neuron", "--json"),
    takes_effect("slope", "--set x=5"),
    takes_effect("window-basic", "--set hidden=7"),
    is_refused("slope", "--set q=5"),
    takes_effect("slope", "--set x=five.npy"),
    takes_effect("slope", "--set-from x.npz"),
    takes_effect("window-basic", "--sentence 'we saw Rome'"),
    is_refused("neuron", "--sentence 'we saw Rome'"),
    is_refused("scalar-rnn", "--sentence 'we saw Rome'"),
    takes_effect("window-basic", "--centre 1"),
    is_refused("neuron", "--centre 1"),
    is_refused("rnn", "--centre 1"),
    takes_effect("window-basic", "--seed 3"),
    takes_effect("dropout.grad", "--seed 3"),
    is_refused("neuron", "--seed 3"),
    is_refused("zeros.grad", "--seed 3"),
    is_refused("window", "--seed 3"),
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    np.save(folder / "five.npy", 5)
    np.savez(folder / "x.npz", x=5)
    np.savez(folder / "w.npz", w=0.9)
    return folder


def test_no_command_is_left_without_a_table():
    sources = "".join(path.read_text("utf-8") for path in DATA.parent.rglob("test_*.py"))
    with_table = set(re.findall(r'^@every_option\(\s*"([\w-]+)"', sources, re.MULTILINE))
    assert {name for name, options in command_options().items() if options} <= with_table


@every_option("grad", *ONE_PASS, takes_effect("unused.grad", "--set hidden=4"))
def test_grad(case, inputs):
    case.verify("grad", inputs)


@every_option("steps", *ONE_PASS, is_refused("unused.grad", "--set hidden=4"))
def test_steps(case, inputs):
    case.verify("steps", inputs)


@every_option(
    "timeline",
    takes_effect("lstm --state h", "--state c"),
    takes_effect("unused.grad", "--set-from w.npz"),
    is_refused("lstm --json", "--centre 1"),
    takes_effect("two-losses.grad --loss A", "--loss B"),
    takes_effect("scalar-rnn", "--truncate 0"),
    is_refused("unused.grad", "--truncate 1"),
    is_refused("unused.grad --json", "--truncate 1"),
    takes_effect("scalar-rnn --json", "--no-table"),
    is_refused("scalar-rnn", "--no-table"),
    is_refused("scalar-rnn", "--table"),
    takes_effect("scalar-rnn", "--json"),
    takes_effect("unused.grad", "--set w=2"),
    takes_effect("rnn", "--set hidden=2"),
    is_refused("unused.grad", "--set hidden=4"),
    takes_effect("rnn", "--sentence 'we saw Rome'"),
    is_refused("scalar-rnn", "--sentence 'we saw Rome'"),
    takes_effect("rnn", "--seed 3"),
    is_refused("scalar-rnn", "--seed 3"),
)
def test_timeline(case, inputs):
    case.verify("timeline", inputs)


@pytest.mark.parametrize("name", ["open", "lessons"])
def test_a_command_without_options_refuses_those_of_others(name):
    done = command_in_process(name, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--json" in done.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "cp949"])
def test_pipes_carry_utf8_whatever_the_system_prefers(encoding, tmp_path):
    system = {"env": {**os.environ, "PYTHONIOENCODING": encoding}, "encoding": "utf-8"}
    (path := tmp_path / "모델.grad").write_text("θ = 2\nJ = -θ ** 2\n", "utf-8")
    assert "∂J/∂θ" in command("derive", path, **system).stdout
    assert "ŝ∂" in command("grad", path, "--set", "ŝ∂=1", **system).stderr
    assert "You found 1 of 1" in command("practice", path, input="\ufeff−4\n", **system).stdout
