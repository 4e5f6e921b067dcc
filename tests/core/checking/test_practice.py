from itertools import islice

import numpy as np
import pytest
from random_models import any_model

from gradient_core import InputError, load, parse, set_values
from gradient_core.checking.practice import Practice
from gradient_core.checking.variants import variant, variants, varied

LAYER = "W = param([[1, 2], [0, -1]])\nx = [0.5, -0.5]\nz = W @ x\nh = tanh(z)\ns = [1, -2] @ h"
SMALL = ["chain-rule", "fan-out", "neuron", "softmax", "two-layers", "scalar-rnn", "window-basic"]


def asked(text, name, kind=None, t=None):
    practice = Practice((load(text) if "=" not in text else parse(text)).steps())
    fitting = (
        q for q in practice.questions if (q.name, q.t) == (name, t) and kind in (None, q.kind)
    )
    return practice, next(fitting)


@pytest.mark.parametrize(
    ("name", "kind", "answer", "mistake"),
    [
        ("z", "vector", "0.79, -1.57", None),
        ("z", "vector", "[0.786 −1.573]", None),
        ("z", "vector", "1, -2", "missing_local_gradient"),
        ("z", "vector", "-0.79 1.57", "sign"),
        ("z", "vector", "0.3, 0.9", "unknown"),
        ("z", "vector", "0.79", "unknown"),
        ("x", "vector", "-2.36, 1.57", "transposed"),
        ("W", "shape", "2 x 2", None),
        ("W", "shape", "(2, 3)", "unknown"),
        ("W", "number", "-0.79", None),
        ("W", "number", "17.3", "unknown"),
    ],
)
def test_answers_are_marked_and_mistakes_named(name, kind, answer, mistake):
    practice, question = asked(LAYER, name, kind)
    feedback = practice.mark(question, answer)
    assert (feedback.is_right, feedback.mistake) == (mistake is None, mistake)


def test_forgetting_the_carry_and_turning_a_shape():
    practice, question = asked("scalar-rnn", "s", t=2)
    own = 1.2 * practice.run.gradient("o")[1]
    assert practice.mark(question, f"{own:.3f}").mistake == "dropped_carry"
    practice, question = asked("two-layers", "W2", "shape")
    assert practice.mark(question, "3 by 2").mistake == "transposed"


@pytest.mark.parametrize("answer", ["", "seven", "1, , ]"])
def test_an_unreadable_answer_is_not_marked(answer):
    practice, question = asked(LAYER, "z")
    with pytest.raises(InputError):
        practice.mark(question, answer)


@pytest.mark.parametrize("name", SMALL)
def test_a_variant_is_fresh_friendly_and_can_be_solved(name):
    document = load(name)
    fresh = variant(document, 1)
    values, again = fresh.run().values, variant(document, 1).run().values
    assert all(np.array_equal(values[key], again[key]) for key in values)
    assert len({variant(document, seed).run().loss for seed in range(5)}) > 1
    assert all((values[key] * 10 % 1 == 0).all() for key in fresh.run().parameters)
    practice = Practice(fresh.steps())
    assert practice.questions
    for question in practice.questions:
        assert practice.mark(question, question.solution).is_right
        assert practice.hint(question)
        hidden = practice.trace.gradient_at(question.name, question.t, question.position - 1)
        assert not hidden[1]


def test_a_variant_keeps_indices_targets_and_the_domain():
    text = "x = [1, 2, 3]\ni = 2\ny = 1\nJ = binary_cross_entropy(sum(log(x)) + x[i], y)"
    values = variant(parse(text), 5).run().values
    assert (values["i"], values["y"]) == (2, 1)
    assert (values["x"] > 0).all()


def has_a_corner(document):
    """Whether the output's slopes to the left and the right differ, by the forward pass alone."""
    run, random = document.run(), np.random.default_rng(0)
    way = {key: random.uniform(-1, 1, run.value(key).shape) for key in varied(run)}

    def slope(h):
        moved = {key: run.value(key) + h * way[key] for key in way}
        return (set_values(document, moved).run().loss - run.loss) / h

    wide, fine = (abs(slope(h) - slope(-h)) for h in (1e-5, 1e-6))
    return fine > 1e-4 * max(1, abs(run.loss)) and fine > wide / 2


CORNERS = ["max(a, b)", "min(a, 1)", "relu(a + b)", "abs(a - b)", "leaky_relu(a - b)", "max(a)"]
CORNERS += ["min(max(a, -1), 1)", "max(outer(a, b), axis=1)", "max(relu(a), b)"]


@pytest.mark.parametrize("corner", CORNERS)
def test_no_variant_sits_on_a_corner(corner):
    document = parse(f"a = [1, 1, 1]\nb = [1, -1, 1]\nJ = sum({corner}) + a @ b")
    assert has_a_corner(document)
    assert not any(map(has_a_corner, islice(variants(document, 0), 8)))


def test_no_worksheet_of_the_fan_out_is_a_tie():
    runs = [fresh.run() for fresh in islice(variants(load("fan-out"), 0), 60)]
    assert all(run.value("y") != run.value("z") for run in runs)


@pytest.mark.parametrize("source", [*SMALL, *range(0, 60, 2), *range(1, 20, 2)])
def test_variants_of_lessons_and_random_models_have_no_corner(source):
    document = load(source) if source in SMALL else parse(any_model(source))
    if varied(document.run()):
        assert not has_a_corner(variant(document, 3))


def test_a_wide_layer_avoids_zero_and_a_tie_that_must_be_is_allowed():
    text = "x = input(shape=6)\nW = param(shape=(40, 6))\nz = W @ x\nJ = sum(relu(z))"
    assert np.abs(variant(parse(text), 0).run().value("z")).min() > 1e-6
    assert variant(parse("x = 7\ny = max(x, x)"), 0).run().value("x") != 7


def test_practice_asks_nothing_that_a_tie_decides():
    practice = Practice(set_values(load("fan-out"), {"z": 2}).steps())
    assert {question.name for question in practice.questions} == {"a", "b", "x"}
    assert "no question on y, z" in practice.caution
    assert not Practice(load("fan-out").steps()).caution
