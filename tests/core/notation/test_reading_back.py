"""What is printed, read back by someone else, gives the engine's numbers."""

import random
import re

import numpy as np
import pytest
from operation_samples import WITH_INPUTS, using
from random_models import any_model
from reading_back import READERS, Identity, Reader, Row

from gradient_core import Derivation, Jacobian, load, parse
from gradient_core.explain.working import Working
from gradient_core.ops.operation import Name
from support import command, command_json

SEEDS = range(150)
media = pytest.mark.parametrize("medium", READERS)


def calculator_model(seed):
    """Scalars, with the signs, quotients and powers whose brackets are easy to get wrong."""
    pick = random.Random(seed).choice
    forms = [
        "({}+{})",
        "({}-{})",
        "({}*{})",
        "({}/{})",
        "(-{})",
        "({}**2)",
        "({}**3)",
        "(abs({})**-1.5)",
        "(2**{})",
        "(abs({})**{})",
        "sqrt(abs({}))",
        "log(abs({}))",
        "exp(sin({}))",
        "(3*{})",
        "({}*-2)",
        "(1/{})",
        "tanh({})",
        "sigmoid({})",
        "cos({})",
        "max({},{})",
        "min({},{})",
        "relu({})",
        "(0.00001*{})",
        "(1.23456789-{})",
    ]

    def expression(depth, names):
        form = pick(forms) if depth else "{}"
        inner = (expression(pick(range(depth)), names) if depth else pick(names) for _ in "ab")
        return form.format(*inner)

    first, last = expression(3, "pqx"), expression(4, "pqxy")
    return f"p = 0.7\nq = param(1.3)\nx = -0.4\ny = {first}\nJ = {last} + {expression(2, 'yp')}"


def runs():
    for seed in SEEDS:
        for text in (re.sub(r"s(\d)_", r"s\1", any_model(seed)), calculator_model(seed)):
            run = parse(text).run()
            if all(np.isfinite(run.rows(name)).all() for name in run.arrays):
                yield text, run


RUNS = list(runs())


def assert_same(found, wanted, why):
    assert not isinstance(found, Row), why
    assert np.shape(found) == np.shape(wanted) or np.all(found == 0), why
    np.testing.assert_allclose(found, wanted, rtol=1e-7, atol=1e-9, err_msg=why)


def assert_derivation_reads_back(run, medium, text=""):
    reader, lines = Reader(run, medium), Derivation(run).lines
    why = "\n".join([text, *(line.text for line in lines)])
    for line in lines:
        if line.text.startswith("mask = the dropout mask"):  # Words define it, and no formula.
            reader.values["name", "mask"] = run.rows(Name("noise", "y"))[0]
        else:
            reader.learn(line.formula)
    for name in set(run.gradients) & set(run.backward.arriving) - {run.output}:
        if run.is_sequence(name):
            for t, wanted in enumerate(run.gradients[name], 1):
                assert_same(reader.gradient(name, t), wanted, f"{name} at {t} in\n{why}")
        else:
            assert_same(reader.gradient(name), run.gradients[name], f"{name} in\n{why}")


@media
def test_derivations(medium):
    assert len(RUNS) > 1.7 * len(SEEDS)
    with np.errstate(all="ignore"):
        for text, run in RUNS:
            assert_derivation_reads_back(run, medium, text)


@pytest.mark.parametrize("name", WITH_INPUTS)
def test_the_derivation_of_every_operation(name):
    for text in using(name):
        run = parse(text).run()
        for medium in READERS:
            assert_derivation_reads_back(run, medium, text)


@media
def test_forward_equations(medium):
    for text, run in RUNS[::2]:
        notation = Derivation(run).notation
        for name, value in run.values.items():
            if not run.graph.nodes[name].inputs:
                continue
            reader, working = Reader(run, medium), Working(notation)
            equation = working.equation(name)
            for definition in working.definitions().values():
                reader.learn(definition)
            for t, wanted in enumerate(value if run.is_sequence(name) else [value], 1):
                assert_same(reader.read(equation, t), wanted, f"{equation.text} in\n{text}")


@media
def test_jacobians(medium):
    steps = [
        "tanh({})",
        "W@{}",
        "{}@W",
        "softmax({})",
        "log_softmax({})",
        "3*{}",
        "-{}",
        "{}/v",
        "{}+v",
        "v*{}",
        "{}**2",
        "2**{}",
        "sum({})*v",
        "mean({})*v",
        "max({})*v",
        "(v@{})*v",
        "max({},v)",
    ]
    checked = 0
    for seed in SEEDS:
        pick = random.Random(seed).choice
        lines = ["x = [0.3, -0.7]", "v = [0.9, 0.4]", "W = [[0.2, -0.5], [0.8, 0.1]]"]
        lines += [f"{a} = {pick(steps).format(b)}" for a, b in ("ax", "ca")]
        last = pick(("{}", "sum({})", "v@{}", "sqrt(sum({}**2))", "cross_entropy({}, 1)"))
        run = parse("\n".join([*lines, f"y = {last.format('c')}"])).run()
        found = Jacobian(run, "y", "x")
        for is_rows in (True, False):
            formula, reader = found.formula(is_rows), Reader(run, medium)
            if formula.text.count("∂") > 2 or " = " not in formula.text:
                continue
            for meaning in found.meanings():
                reader.learn(meaning)
            read, wanted = reader.read(formula), found.block() if is_rows else found.block().T
            if isinstance(read, Identity):
                read = read.scale * np.eye(2)
            read = read.entries[None] if isinstance(read, Row) else np.reshape(read, (2, -1))
            assert_same(read, wanted, formula.text)
            checked += 1
    assert checked > len(SEEDS)


TIMED = "x = sequence([0.5, -1, 2])\nw = param(0.7)\nx[0] = 0.3\n"


@media
@pytest.mark.parametrize(
    "model",
    [
        "y = 2\nz = 2\na = 3\nJ = a * max(y, z)",
        "x = [1, 3, 3]\nJ = 2 * max(x)",
        "x = [[1, 3, 3], [4, 0, 2]]\nJ = sum(sin(max(x, axis=1)))",
        "x = [0, 2]\ny = [0, 3]\nJ = sum((x + 1) ** y)",
        "X = [[1, 2], [3, 5]]\nJ = sum(sin(X / sum(X, axis=1, keepdims=True)))",
        "x = [1, 2]\ny = [3, 1]\nJ = sin(x.T @ y) * sin(x.T @ y)",
        "x = 2\ny = 3\nJ = sin(x * y) * cos(x * y) * tanh(x * y + x) * copy(x) * copy(x)",
        TIMED + "c[t] = w * x[t-1]\nJ = sum(c)",
        TIMED + "c[t] = sin(previous(x[t] * w, w)) * following(x[t], 0)\nJ = sum(c)",
        TIMED + "c[t] = sin(following(previous(w * x[t], 0), 0))\nJ = sum(c)",
        TIMED + "d[t] = x[t-1]\nc[t] = d[t] * x[T] * sin(x[T]) * x[t]\nJ = mean(c) ** 2",
    ],
)
def test_ties_edges_and_twins(model, medium):
    assert_derivation_reads_back(parse(model).run(), medium, model)


@pytest.mark.parametrize(
    ("model", "line"),
    [
        ("x = 4\nJ = 3*sqrt(x)", "∂J/∂x = 3/(2 sqrt(x))"),
        ("p = 2\nq = 3\nJ = log(p/q)", "δ = ∂J/∂(p/q) = 1/(p/q)"),
        ("y = 2\nz = 2\na = 3\nJ = a * max(y, z)", "∂J/∂z = a · ([z > y] + [z = y]/2)"),
        ("x = [1, 2]\nW = [[1, 2], [3, 4]]\nh = x @ W\nJ = sum(h**2)", "∂J/∂x = W δ"),
    ],
)
def test_the_command_prints(tmp_path, model, line):
    (tmp_path / "model.grad").write_text(model)
    assert line in command("derive", tmp_path / "model.grad").stdout.splitlines()


def test_away_from_a_tie_max_is_a_router_and_the_tie_is_a_remark():
    report = command_json("derive", "fan-out")
    assert "∂f/∂z = a · [z > y]" in [line["text"] for line in report["lines"]]
    assert any("tie" in remark for remark in report["remarks"])
    steps = [step for step in load("fan-out").steps() if step.message and step.node == "b"]
    assert [load("fan-out").steps().notation.text(s.message.rule.factor) for s in steps] == [
        "y > z",
        "z > y",
    ]


@pytest.mark.parametrize(
    "names",
    [("W1", "W_1", "W₁"), ("alpha", "α", "a"), ("x1", "x_1", "x_t"), ("delta", "u1", "δ_J")],
)
def test_no_two_things_are_written_alike(names):
    lines = [f"{name} = param({number + 2})" for number, name in enumerate(names)]
    inner = f"sin(exp({' * '.join(names)}) + x[1] + {names[0]})"
    run = parse("\n".join(["x = sequence([1, 2])", *lines, f"J = {inner}"])).run()
    derivation = Derivation(run)
    ours = [line.formula.parts[0] for line in derivation.lines if line.formula.text[0] != "∂"]
    symbols = [*map(derivation.notation.symbol, (*names, "x", "x[1]")), *dict.fromkeys(ours)]
    assert len(symbols) > 5
    for medium in READERS:
        assert len({getattr(symbol, medium) for symbol in symbols}) == len(symbols)


def test_a_letter_of_ours_gives_way_to_the_users():
    model = (
        "x = sequence([1, 2])\nT = 0.5\nsigma = 2\nc[t] = softplus(x[t] / T) * sigma\nJ = mean(c)"
    )
    text = " ".join(line.text for line in Derivation(parse(model).run()).lines)
    assert "sigmoid(x_t/T)" in text
    assert "1/N" in text
