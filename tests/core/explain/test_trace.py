"""What a step shows is true: the products multiply out, and the messages add up."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from random_models import any_model

from gradient_core import lessons, load, parse
from gradient_core.explain.naming import Notation
from gradient_core.explain.product import chain_rule, product
from gradient_core.explain.stops import next_step_at
from gradient_core.files import json_reports, terminal_text

SMALL_LESSONS = ["fan-out", "softmax", "window-basic", "scalar-rnn"]
MODELS = [*SMALL_LESSONS, *range(14)]


def trace_of(model):
    return (load(model) if model in lessons() else parse(any_model(model))).steps()


def assert_close(got, wanted):
    assert_allclose(got, wanted, rtol=1e-9, atol=1e-12)


def check_product(shown, message):
    left, right, result = shown.left.array, shown.right.array, shown.result.array
    assert_close(result.ravel(), message.downstream.ravel())
    if not shown.kind:
        return
    if shown.kind == "@":
        assert_allclose(left @ right, result, atol=1e-12, strict=True)
    for entry in {0, result.size - 1}:
        lefts, rights = shown.sources(entry)
        assert_close(left.flat[lefts] @ right.flat[rights], result.flat[entry])
        assert " = " in shown.worked(entry)


@pytest.mark.parametrize("model", MODELS)
def test_upstream_times_local_is_downstream(model):
    trace = trace_of(model)
    messages = [step.message for step in trace if step.message and (step.t or 1) <= 2]
    assert messages
    for message in messages:
        assert_close(message.upstream.ravel() @ message.jacobian, message.downstream.ravel())
        assert all(r"\partial" in part.latex for part in chain_rule(message, trace.notation))
        for jacobian_form in (True, False):
            check_product(product(message, trace.notation, jacobian_form), message)


@pytest.mark.parametrize("model", MODELS)
def test_messages_add_up_to_the_gradients(model):
    """Backpropagation by hand, from nothing but what the steps show."""
    trace = trace_of(model)
    run = trace.run
    so_far = defaultdict(float)
    for step in trace:
        if step.phase == "seed":
            so_far[step.node] = step.value
        if not (message := step.message):
            continue
        rows = slice(None) if step.t is None else step.t - 1
        if step.node not in so_far:  # Such as a loss at a step that the output leaves out.
            assert not step.upstream.any()
        else:
            assert_close(step.upstream, so_far[step.node][rows] if step.t else so_far[step.node])
        key, t = message.source, message.source_t
        total = np.array(so_far[key] + np.zeros(run.value(key).shape))
        total[t - 1 if t else ...] += step.downstream
        so_far[key] = total
        for when in [t] if t or not run.is_sequence(key) else [1, run.packing.longest]:
            shown, is_whole = trace.gradient_at(key, when, step.index)
            assert_close(shown, total[when - 1] if when else total)
            if is_whole:
                assert_close(shown, run.gradient(key)[when - 1] if when else run.gradient(key))
    for name, gradient in run.gradients.items():
        assert_close(so_far[name] + np.zeros(gradient.shape), gradient)


@pytest.mark.parametrize("model", MODELS)
def test_each_node_is_computed_after_what_it_reads(model):
    trace = trace_of(model)
    for step in trace:
        assert trace.same_step(trace, step.index) == step.index
        if step.phase == "forward":
            assert trace.value_at(step.node, step.t, step.index - 1) is None
            assert_close(trace.value_at(step.node, step.t, step.index), step.value)
            assert trace.gradient_at(step.node, step.t, step.index) == (None, False)
            for key, t in trace.inputs_of(step.node, step.t):
                assert trace.value_at(key, t, step.index - 1) is not None


@pytest.mark.parametrize("model", MODELS[:12])
def test_every_step_can_be_written(model):
    trace = trace_of(model)
    assert len(list(json_reports.step_reports(trace))) == len(trace)
    assert sum(line.split(".")[0].isdigit() for line in terminal_text.step_lines(trace)) == len(
        trace
    )
    for key in trace.run.plan.order:
        latex = trace.notation.definition(key, whole=True).latex
        assert latex.count("{") == latex.count("}")


@pytest.mark.parametrize(
    "formula",
    [
        "(-x) ** 3",
        "(-2) ** 2 * x",
        "3 / (x ** 2)",
        "(x - 1) ** 3",
        "2 ** -x",
        "1 / -x",
        "x / 2 / x",
    ],
)
def test_a_local_gradient_s_formula_gives_its_number(formula):
    trace = parse(f"x = 3\ny = {formula}").steps()
    for step in json_reports.step_reports(trace):
        if step["phase"] == "backward":
            text = f"x = 3\ny = {formula}\nlocal = {step['local_formula']}"
            assert_close(parse(text).run().loss, step["local"])


def test_a_message_to_an_empty_sequence_has_no_entries_to_work_out():
    trace = parse("x = sequence([])\ny = sum(x)").steps()
    shown = product(trace[-1].message, trace.notation)
    assert (shown.result.array.size, shown.worked(0)) == (0, "")


def test_time_runs_forward_and_then_back():
    trace = load("scalar-rnn").steps()
    visits = [(step.phase, step.t) for step in trace if step.node == "s"]
    assert visits == [*(("forward", t) for t in (1, 2, 3)), *(("backward", t) for t in (3, 2, 1))]
    assert [step.phase for step in (trace[0], trace[-1])] == ["start", "update"]


def test_running_to_a_node_visits_all_its_steps():
    trace = load("scalar-rnn").steps()
    stops = [0]
    while stop := next_step_at(trace, "w", stops[-1]):
        stops.append(stop)
    assert stops[1:] == [s.index for s in trace if s.message and s.message.source == "w"]
    assert len(stops) == 4


def test_a_whole_equation_is_written_out_up_to_a_bound():
    notation = load("rnn").steps().notation
    assert notation.definition("a", whole=True).latex == "a_{t} = b + U x_{t} + W s_{t-1}"
    notation = parse("x = 1\ny = " + " + ".join(["sin(x)"] * 500)).steps().notation
    assert (
        len(notation.definition("y").latex) < len(notation.definition("y", whole=True).latex) < 400
    )


@pytest.mark.parametrize(
    ("name", "latex"),
    [("W1", "W_{1}"), ("W_hh", r"W_{\mathit{hh}}"), ("alpha", "α"), ("s[0]", "s_{0}")],
)
def test_names_are_typeset_as_in_notes(name, latex):
    run = parse(f"{name} = 1\ns[t] = sequence([1]) + {name}").run()
    assert Notation(run.plan).symbol(name).latex == latex


def test_jacobian_form_writes_the_formulas_of_the_notes():
    trace = load("window-score").steps()
    to_w, to_x = (s.message for s in trace if s.message and s.message.source in ("W", "x"))
    delta = trace.notation.gradient(to_w.node).latex
    rows, columns = (
        [product(each, trace.notation, form).result.formula.latex for each in (to_w, to_x)]
        for form in (True, False)
    )
    assert rows == [rf"\left({delta}\right)^\top x^\top", f"{delta} W"]
    assert columns == [rf"{delta} x^\top", rf"W^\top {delta}"]


def test_the_lesson_on_exploding_gradients_shows_what_it_says():
    update = load("exploding").steps().update
    assert 1500 < update.gradient_norm < 2500
    assert replace(update, clip=1).loss_after < update.loss_before < update.loss_after
