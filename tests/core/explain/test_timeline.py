"""δ_t and its parts, against the course's closed forms and against brute force."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from random_models import timed_model

from gradient_core import InputError, Timeline, load, parse, set_values
from gradient_core.engine.run import run_pass
from gradient_core.explain import flow
from gradient_core.explain.recurrence import Recurrence
from gradient_core.explain.timeline import shared_across_steps, states_of
from gradient_core.explain.word_labels import step_words
from gradient_core.files import json_reports, terminal_text
from gradient_core.work import finish

RNN = """
x = sequence(shape=({steps}, 2))
y = sequence(shape=({steps}, 2))
U = param(shape=({units}, 2))
W = param(shape=({units}, {units}))
V = param(shape=(2, {units}))
b = param(shape={units})
c = param(shape=2)
s[0] = param(shape={units})
a[t] = b + W @ s[t-1] + U @ x[t]
s[t] = tanh(a[t])
o[t] = V @ s[t] + c
C[t] = half_squared_error(o[t], y[t])
total = sum(C)
"""


def rnn(steps=5, units=3, seed=0, changes=()):
    text = RNN.format(steps=steps, units=units)
    for old, new in changes:
        text = text.replace(old, new)
    document = parse(text)
    return replace(document, settings=replace(document.settings, seed=seed)).run()


def assert_close(got, wanted):
    assert_allclose(got, wanted, rtol=1e-9, atol=1e-12)


@settings(max_examples=15)
@given(st.integers(1, 7), st.integers(1, 4), st.integers(0, 99))
def test_the_plain_rnn_follows_the_closed_forms(steps, units, seed):
    run = rnn(steps, units, seed)
    W, V, s, o, x, y, C = map(run.value, "WVsoxyC")
    g, delta, carried = o - y, np.zeros_like(s), np.zeros_like(s)
    for t in reversed(range(steps)):
        if t + 1 < steps:
            carried[t] = W.T @ ((1 - s[t + 1] ** 2) * delta[t + 1])
        delta[t] = V.T @ g[t] + carried[t]
    timeline, e = Timeline(run), (1 - s**2) * delta
    assert (timeline.state, timeline.loss) == ("s", "C")
    assert_close(timeline.delta, delta)
    assert_close(timeline.own, g @ V)
    assert_close(timeline.carried, carried)
    assert_close(timeline.remaining, [C[t:].sum() for t in range(steps)])
    assert_close(Timeline(run, "a").delta, e)
    before = np.vstack([run.value("s[0]"), s[:-1]])
    for name, left, right in (("W", e, before), ("U", e, x), ("V", g, s)):
        shares = left[:, :, None] * right[:, None]
        assert_close(flow.share_rows(run, name, slice(None)), shares)
        assert_close(run.gradient(name), shares.sum(axis=0))
        norms = finish(flow.share_norms(run, name, +1))
        assert_close(norms.each, np.linalg.norm(shares, axis=(1, 2)))
        assert_close(norms.running, [np.linalg.norm(shares[t:].sum(0)) for t in range(steps)])
    assert_close(run.gradient("b"), e.sum(axis=0))
    assert_close(run.gradient("c"), g.sum(axis=0))
    stretch = [np.linalg.norm((1 - row[:, None] ** 2) * W, 2) for row in s[1:]]
    assert_close(finish(flow.jacobian_norms(timeline, range(steps))), [*stretch, np.nan])
    assert_close(flow.saturation(run, "s"), (1 - s**2 < flow.SATURATED_SLOPE).mean(axis=1))


def one_loss_at_a_time(text, timeline):
    """For each k, a run of the same model whose output is just loss k, times its weight."""
    return [
        parse(f"{text}\nalone = sum(C[{k + 1}] * {weight.tolist()})").run()
        for k, weight in enumerate(timeline.weights)
    ]


@pytest.mark.parametrize("seed", range(24))
def test_random_model_against_one_run_for_each_loss(seed):
    text = timed_model(seed)
    run = parse(text).run()
    steps = range(run.packing.longest)
    alone = one_loss_at_a_time(text, Timeline(run, loss="C"))
    for state in states_of(run)[:3]:
        timeline = Timeline(run, state, "C")
        table = np.array([each.gradient(state) for each in alone])
        assert_close(timeline.by_loss(), table)
        assert_close(table.sum(axis=0) + timeline.other, timeline.delta)
        assert_close(timeline.own, [table[t, t] for t in steps])
        assert_close(finish(timeline.block(steps[1:], steps[::2])), table[1:, ::2])
        reach = seed % 3
        near = [table[max(t - reach, 0) : t + reach + 1, t].sum(axis=0) for t in steps]
        truncated = timeline.truncated(reach)
        assert_close(truncated.delta, near + timeline.other)
        assert_close(timeline.by_loss(reach).sum(axis=0), near)
    for key, gradient in truncated.parameters.items():
        shares = np.array([flow.share_rows(each, key, slice(None)) for each in alone])
        too_far = shares[abs(np.subtract.outer(steps, steps)) > reach].sum(axis=0)
        assert_close(gradient, run.gradient(key) - too_far)


@pytest.mark.parametrize("seed", range(24))
def test_the_recurrence_and_the_shares_add_up(seed):
    run = parse(timed_model(seed)).run()
    steps = range(run.packing.longest)
    for state in states_of(run)[:4]:
        timeline = Timeline(run, state)
        assert_close(timeline.by_loss().sum(axis=0) + timeline.other, timeline.delta)
        recurrence = Recurrence(timeline)
        for t in {1, len(steps)}:
            values = [recurrence.value(part, t) for part in recurrence.parts]
            total = sum(value for value in values if value is not None)
            assert_close(total, timeline.delta[t - 1])
            assert all(recurrence.filled_in(part, t) for part in recurrence.parts)
    for key in shared_across_steps(run):
        assert_close(finish(flow.summed_shares(run, key, steps)), run.gradient(key))


def test_truncated_weights_against_a_loop_written_by_hand():
    run = rnn(steps=6)
    W, V, s, o, y = map(run.value, "WVsoy")
    before = np.vstack([run.value("s[0]"), s[:-1]])
    for reach in range(7):
        wanted = np.zeros_like(W)
        for k in range(6):
            delta = V.T @ (o[k] - y[k])
            for t in range(k, max(k - reach, 0) - 1, -1):
                wanted += np.outer(e := (1 - s[t] ** 2) * delta, before[t])
                delta = W.T @ e
        parameters = Timeline(run).truncated(reach).parameters
        assert_close(parameters["W"], wanted)
        assert_close(parameters["V"], run.gradient("V"))


def test_the_scalar_recurrence_reads_as_in_the_notes():
    recurrence = Recurrence(Timeline(load("scalar-rnn").run()))
    own, carried = recurrence.parts
    assert (own.is_own, own.shift, carried.is_own, carried.shift) == (True, 0, False, 1)
    assert own.formula.latex == r"\frac{\partial C_{t}}{\partial o_{t}} \cdot V"
    plain = re.sub(r"[{} ]|\\cdot", "", carried.formula.latex)
    assert plain == r"\delta_t+1(1-s_t+1^2)w"
    for part in recurrence.parts:
        by_hand = recurrence.filled_in(part, 1).replace("×", "*").replace("−", "-")
        worked = parse(f"y = {by_hand}").run().loss
        assert worked == pytest.approx(recurrence.value(part, 1), rel=0.02)
    assert recurrence.filled_in(carried, 3) == "0"


def test_a_right_to_left_state_carries_from_the_past():
    run = rnn(changes=[("s[0]", "s[T+1]"), ("s[t-1]", "s[t+1]")])
    timeline, (W, s) = Timeline(run), map(run.value, "Ws")
    assert timeline.direction == -1
    assert_close(timeline.carried[1:], ((1 - s**2) * timeline.delta)[:-1] @ W)
    assert_close(timeline.carried[0], 0)
    assert_close(timeline.remaining, np.cumsum(run.value("C")))
    assert np.isnan(finish(flow.jacobian_norms(timeline, range(5)))).tolist() == [1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("total", "weights"),
    [
        ("mean(C)", [0.2] * 5),
        ("C[T]", [0, 0, 0, 0, 1]),
        ("3 * sum(C) + sum(W * W)", [3] * 5),
        ("C[T] + 0.1 * sum(W * W)", [0, 0, 0, 0, 1]),
        ("C[1] + 2 * C[T]", [1, 0, 0, 0, 2]),
        ("sum(C) + sum(s ** 2)", [1] * 5),
        ("C @ [1, 2, 3, 4, 5]", [1, 2, 3, 4, 5]),
    ],
)
def test_each_loss_counts_by_its_weight_in_the_output(total, weights):
    timeline, summed = Timeline(rnn(changes=[("sum(C)", total)])), Timeline(rnn())
    assert timeline.loss == "C"
    assert_close(timeline.by_loss(), summed.by_loss() * np.reshape(weights, (5, 1, 1)))
    assert_close(timeline.remaining[0], timeline.losses[np.flatnonzero(weights)].sum())
    assert timeline.other.any() == ("s ** 2" in total)


def test_a_loss_outside_time_is_all_other():
    timeline = Timeline(rnn(changes=[("sum(C)", "cross_entropy(V @ s[T], 1)")]))
    assert timeline.loss is None
    assert timeline.delta.all()
    assert_close(timeline.other, timeline.delta)
    assert not timeline.by_loss().any()


def test_the_jacobian_of_an_lstm_state_goes_through_the_other_state():
    text = load("lstm-memory").text.replace("= 40", "= 3").replace("= 16", "= 2")
    rows = [parse(f"{text}\nentry = c[3][{i}]").run().gradient("c")[1] for i in range(2)]
    norms = finish(flow.jacobian_norms(Timeline(parse(text).run(), "c"), [1]))
    assert_close(norms, [np.linalg.norm(rows, 2)])


@pytest.mark.parametrize("lesson", ["rnn", "lstm", "both-directions"])
@pytest.mark.parametrize("sentence", ["", "Paris"])
def test_no_step_and_one_step(lesson, sentence):
    run = load(lesson).run(sentences=[sentence])
    timeline, steps = Timeline(run), len(sentence.split())
    found = json_reports.timeline_report(timeline, truncate=1)
    assert [len(found[key]) for key in ("delta", "own", "carried", "by_loss")] == [steps] * 4
    assert not timeline.carried.any()
    assert flow.breakdown(timeline) is None
    assert len(list(terminal_text.timeline_lines(timeline, None))) == 2 + steps
    assert len(finish(flow.share_norms(run, "V", timeline.direction)).each) == steps


def test_steps_of_another_length_are_not_named_by_the_sentence():
    document = parse("x = sequence(shape=40)\nw = words()\ny = sum(x)")
    assert step_words(run_pass(document.feed, strict=False)) is None


LINEAR = "x = sequence(shape=400, init='zeros')\nw = param(1)\ns[0] = 0\n"
LINEAR += "s[t] = w * s[t-1] + x[t]\nC[t] = 1 * s[t]\nJ = C[T]"


@pytest.mark.parametrize(
    ("w", "found"),
    [
        (10, flow.Breakdown(400 - 309, "overflows")),
        (0.1, flow.Breakdown(400 - 308, "underflows")),
        (1e-60, flow.Breakdown(394, "underflows")),
        (0, None),
        (0.5, None),
    ],
)
def test_the_first_overflow_or_underflow_is_marked(w, found):
    timeline = Timeline(set_values(parse(LINEAR), {"w": w}).run())
    assert flow.breakdown(timeline) == found
    assert_close(timeline.own, np.arange(400) == 399)
    assert np.isfinite(timeline.truncated(1).delta).all()
    assert not timeline.by_loss()[:-1].any()
    assert_close(timeline.by_loss()[-1], timeline.delta)


def test_losses_that_overflow_leave_the_earlier_rows_readable():
    text = LINEAR.replace("s[0] = 0", "s[0] = 1").replace("1 * s[t]", "s[t] ** 2")
    timeline = Timeline(set_values(parse(text.replace("C[T]", "sum(C)")), {"w": -10}).run())
    assert np.isfinite(timeline.by_loss()[:100]).all()
    assert np.isfinite(timeline.own[:100]).all()
    assert "overflows at t = 400" in list(terminal_text.timeline_lines(timeline, 2))[-1]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Timeline(load("slope").run()), "no sequence"),
        (lambda: Timeline(rnn(), "W"), "the state must be a sequence"),
        (lambda: Timeline(rnn(), "s", "total"), "the loss must be a sequence"),
        (lambda: Timeline(rnn()).truncated(-1), "0 or more"),
        (lambda: Timeline(rnn()).by_loss(-1), "0 or more"),
        (lambda: Timeline(rnn(300, 600)).by_loss(), "past the limit"),
    ],
)
def test_what_cannot_be_shown_is_refused(make, words):
    with pytest.raises(InputError, match=words):
        make()


@pytest.mark.parametrize(
    ("loss", "of_step"),
    [
        ("sum((s - y) ** 2)", lambda s, y: (s - y) ** 2),
        ("mean((s - y) * (s - y))", lambda s, y: (s - y) ** 2),
        ("half_squared_error(s, y)", lambda s, y: (s - y) ** 2 / 2),
        ("max(softmax(s))", None),
    ],
)
def test_a_loss_on_all_steps_at_once_is_shown_by_step_or_not_at_all(loss, of_step):
    run = parse(
        "x = sequence([1, 2, 3])\ny = sequence([0, 1, 0])\ns[0] = 0\n"
        f"s[t] = tanh(0.5 * s[t-1] - x[t])\nJ = {loss}"
    ).run()
    timeline = Timeline(run, "s")
    if of_step:
        assert_allclose(timeline.losses, of_step(run.values["s"], run.values["y"]))
    else:
        assert timeline.losses is None
    assert_allclose(timeline.by_loss().sum(axis=0), timeline.delta, atol=1e-15)


@pytest.mark.parametrize(
    ("lesson", "state"), product(["rnn", "gru", "lstm", "stacked-rnn"], [0, 1])
)
def test_terms_that_are_called_own_and_carried_have_those_numbers(lesson, state):
    run = load(lesson).run()
    recurrence = Recurrence(timeline := Timeline(run, states_of(run)[state]))
    own = sum(recurrence.value(part, 5) for part in recurrence.parts if not part.shift)
    assert recurrence.is_split_by_loss == np.allclose(own, timeline.own[4])
