"""Sequences of several lengths in one model."""

import itertools
import runpy
from collections import defaultdict

import numpy as np
import pytest
from chained_models import ENCODER_DECODER, chained_model, in_pytorch, networks
from numpy.testing import assert_allclose
from random_models import wrong_gradients

from gradient_core import Derivation, InputError, Jacobian, Timeline, diagnose, load, parse
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.engine.backward import forward_equations
from gradient_core.engine.program import Program
from gradient_core.explain import flow
from gradient_core.explain.recurrence import Recurrence
from gradient_core.explain.timeline import shared_across_steps, states_of
from gradient_core.export.scripts import numpy_script, torch_module
from gradient_core.ops.indexing import dense_rows
from gradient_core.work import finish
from support import command_in_process

MODELS = {"encoder-decoder": ENCODER_DECODER, **{seed: chained_model(seed) for seed in range(16)}}
each_model = pytest.mark.parametrize("text", MODELS.values(), ids=map(str, MODELS))
TWO = "x = sequence([1, 2, 3])\ny = sequence([4, 5])\n"


def assert_close(found, expected):
    assert np.shape(found) == np.shape(expected)
    assert_allclose(found, expected, rtol=1e-9, atol=1e-12)


@each_model
def test_gradients_agree_with_finite_differences(text):
    assert wrong_gradients(parse(text).run()) == []


@pytest.mark.parametrize("seed", range(40))
def test_values_and_gradients_agree_with_pytorch(seed):
    pytest.importorskip("torch")
    run = parse(chained_model(seed)).run()
    output, given = in_pytorch(seed, run.values)
    output.backward()
    assert_close(run.loss, output.item())
    for name, gradient in run.gradients.items():
        if name[0] in "EWHx":
            found = given[name].grad
            assert_close(gradient, np.zeros(gradient.shape) if found is None else found.numpy())


@pytest.mark.parametrize("seed", range(16))
def test_a_batch_that_is_ragged_on_every_clock_equals_its_examples(seed):
    document, random = parse(chained_model(seed, ragged=True)), np.random.default_rng(seed)
    batch = {
        f"x{n}": [random.normal(size=(steps, 2)) for steps in random.integers(1, 6, 4)]
        for n in range(len(networks(seed, ragged=True)))
    }
    together = document.run(batch)
    alone = [document.run({name: [each[i]] for name, each in batch.items()}) for i in range(4)]
    for name, gradient in together.gradients.items():
        if isinstance(gradient, list):
            for run, value, own in zip(alone, together.values[name], gradient, strict=True):
                assert_close(value, run.values[name])
                assert_close(own, run.gradients[name])
        else:
            assert_close(gradient, sum(run.gradients[name] for run in alone))
    equations = {**forward_equations(together.plan), **together.backward.equations}
    wanted = [name for name in equations if name.node in together.parameters]
    fast = Program(equations, wanted, optimise=True).run(together.packing, together.rows)
    for name, rows in fast.items():
        assert_close(dense_rows(rows), together.rows(name))


def test_a_batch_with_attention_equals_its_examples():
    document, normal = parse(ENCODER_DECODER), np.random.default_rng(0).standard_normal
    targets = [normal((2, 2)), normal((4, 2))]
    for lengths in [(5, 5), (2, 3), (5, 4)]:
        sources = [normal((steps, 3)) for steps in lengths]
        together = document.run({"x": sources, "y": targets})
        alone = [document.run({"x": [x], "y": [y]}) for x, y in zip(sources, targets, strict=True)]
        assert_close(together.gradient("A"), sum(run.gradient("A") for run in alone))
        assert_close(together.gradient("s")[1], alone[1].gradient("s"))
        assert together.steps_of("s") == 4


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("z[t] = x[t] * y[t]", "unequal length: y has 2 steps, but x has 3"),
        ("c[t] = 1\na[t] = c[t] * x[t]\nb[t] = c[t] * y[t]", "unequal length"),
        ("s[0] = x[T]\ns[t] = 2 * s[t-1]", r"how many steps s has.*\(x: 3, y: 2\)"),
        ("H = param(shape=(4, 2))\nz[t] = H[t]", "how many steps z has"),
        ("H = param(shape=(3, 2))\nz[t] = H[t] * y[t]", "a row for each of the 2 steps"),
        ("z = y[3]", "T is 2"),
    ],
)
def test_lengths_that_do_not_fit_are_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        parse(TWO + lines).run()


@pytest.mark.parametrize("rows", [2, 3])
def test_rows_that_meet_no_sequence_take_the_length_that_fits(rows):
    run = parse(f"{TWO}c[t] = 2\nH = param(shape=({rows}, 4))\nz[t] = c[t] * H[t]").run()
    assert_close(run.value("z"), 2 * run.value("H"))


def test_each_sequence_has_its_own_size_and_last_step():
    run = parse(f"{TWO}a = len(x)\nb = len(y)\nJ = a * x[T] + b * y[T] + mean(y)").run()
    assert run.loss == 3 * 3 + 2 * 5 + 4.5
    assert_close(run.gradient("y"), [0.5, 2.5])


def test_a_table_that_is_read_both_at_each_step_and_once():
    lines = "E = param(shape=(3, 1))\ni = sequence([0, 1, 2])\nk = i[T]\ne[t] = E[i[t]]\n"
    assert_close(parse(lines + "J = sum(e) + sum(E[k])").run().gradient("E"), [[1], [1], [2]])


def test_the_steps_go_through_the_encoder_then_the_decoder_and_back():
    trace = parse(ENCODER_DECODER).steps()
    visited = [(step.phase, step.node, step.t) for step in trace if step.node in ("h", "s")]
    there = [*(("h", t) for t in range(1, 6)), *(("s", t) for t in range(1, 4))]
    assert visited == [
        *(("forward", *each) for each in there),
        *(("backward", *each) for each in there[::-1]),
    ]
    times = [t for t, _ in itertools.groupby(step.t for step in trace) if t]
    assert times == [1, 2, 3, 4, 5, 1, 2, 3, 3, 2, 1, 5, 4, 3, 2, 1]
    lengths = (trace.steps_at(cursor) for cursor in range(len(trace)))
    assert [steps for steps, _ in itertools.groupby(lengths)] == [5, 3, 5]
    decoding = next(step.index for step in trace if (step.node, step.t) == ("s", 2))
    assert (trace.t_of("h", decoding), trace.t_of("s", decoding)) == (5, 2)
    assert trace[trace.at_time(decoding, 3)].node == "s"


@each_model
def test_the_messages_of_the_steps_add_up_to_the_gradients(text):
    trace = parse(text).steps()
    run, so_far = trace.run, defaultdict(float)
    for step in trace:
        if step.phase == "forward":
            for key, t in trace.inputs_of(step.node, step.t):
                assert trace.value_at(key, t, step.index - 1) is not None
        if message := step.message:
            key, t = message.source, message.source_t
            so_far[key] = total = np.array(so_far[key] + np.zeros(run.value(key).shape))
            total[t - 1 if t else ...] += step.downstream
            when = t or (run.steps_of(key) if run.is_sequence(key) else None)
            shown, _ = trace.gradient_at(key, when, step.index)
            assert_close(shown, total[when - 1] if when else total)
    for name in run.gradients.keys() - {"J"}:
        assert_close(so_far[name] + np.zeros(run.value(name).shape), run.gradient(name))


@each_model
def test_the_timeline_of_every_state_adds_up(text):
    run = parse(text).run()
    states = [name for name in states_of(run) if name[0] in "hs"]
    for state, loss in itertools.product(states, (n for n in states_of(run) if n[0] == "C")):
        timeline = Timeline(run, state, loss)
        table, recurrence = timeline.by_loss(), Recurrence(timeline)
        assert_close(table.sum(axis=0) + timeline.other, run.gradient(state))
        for k, row in enumerate(table):
            alone = Jacobian(run, f"{loss}[{k + 1}]", state).block().reshape(row.shape)
            assert_close(row, timeline.weights[k] * alone)
        for t, delta in enumerate(timeline.delta, 1):
            parts = [recurrence.value(part, t) for part in recurrence.parts]
            assert_close(sum((p for p in parts if p is not None), 0 * delta), delta)
        for key in shared_across_steps(run, timeline.clock):
            shares = finish(flow.summed_shares(run, key, range(timeline.steps)))
            assert_close(shares, run.gradient(key))
        if timeline.is_in_step:
            assert_close(timeline.truncated(1).delta, timeline.by_loss(1).sum(0) + timeline.other)


def test_an_encoder_has_no_loss_of_its_own_and_cannot_be_truncated():
    run = parse(ENCODER_DECODER).run()
    timeline = Timeline(run, "h")
    assert timeline.by_loss().shape == (3, 5, 4)
    assert timeline.delta.all()
    assert not timeline.own.any()
    assert [shared_across_steps(run, clock) for clock in (0, 1)] == [["A", "B"], ["W", "U", "V"]]
    assert [flow.recurrent_weights(run, clock) for clock in (0, 1)] == [["A"], ["W"]]
    with pytest.raises(InputError, match="C and h are sequences of different lengths"):
        timeline.truncated(1)


def test_a_jacobian_runs_from_the_decoder_to_the_encoder():
    run = parse(f"{TWO}s[0] = x[T] * x[1]\ns[t] = s[t-1] * y[t]\nJ = sum(s)").run()
    assert_close(Jacobian(run, "s", "x").block(), [[12, 0, 4], [60, 0, 20]])
    assert_close(Jacobian(run, "s[T]", "x[T]").block(), [[20]])
    with pytest.raises(InputError, match="s has no step 3: T is 2"):
        Jacobian(run, "s[3]", "x")


def test_what_attention_sends_to_the_encoder_is_one_short_term():
    recurrence = Recurrence(Timeline(parse(ENCODER_DECODER).run(), "h"))
    assert max(len(part.formula.text) for part in recurrence.parts) < 60


def test_a_mistake_is_named_on_either_clock():
    run = parse(ENCODER_DECODER).run()
    for name in ("h", "s"):
        found = diagnose(run, {name: run.gradient(name)[::-1]})
        assert (found.first_wrong, found.mistake) == (name, "wrong_time_step")
    for mistake in MISTAKES.values():
        for slip in mistake.slips(run.backward):
            equations = slip.backward(run.plan, [run.output]).equations
            for name, rows in Program(equations, equations).run(run.packing, run.rows).items():
                assert name.role != "gradient" or dense_rows(rows).shape == run.rows(name).shape


@pytest.mark.parametrize("ending", ["json", "npz"])
def test_a_snapshot_keeps_both_lengths(ending, tmp_path):
    (model := tmp_path / "model.grad").write_text(ENCODER_DECODER)
    path = tmp_path / f"kept.{ending}"
    assert command_in_process("export", model, path).returncode == 0
    for kept, fresh in zip(load(path).steps(), parse(ENCODER_DECODER).steps(), strict=True):
        if fresh.message:
            assert_close(kept.downstream, fresh.downstream)


def test_each_length_has_its_own_letter_in_the_derivation():
    derivation = Derivation(parse(f"{TWO}w = 2\nz[t] = w * y[t]\nJ = w * x[T] + mean(z)").run())
    lines = {line.node: line.text for line in derivation.lines}
    assert "T_x" in lines["x"]
    assert "t ≤ T_y" in lines["w"]
    assert "T_y is the number of steps of y." in derivation.remarks(derivation.lines)


@each_model
@pytest.mark.parametrize("write", [numpy_script, torch_module])
def test_the_scripts_give_the_same_gradients(text, write, tmp_path):
    if write is torch_module:
        pytest.importorskip("torch")
    run = parse(text).run()
    (path := tmp_path / "script.py").write_text(write(run), "utf-8")
    found = runpy.run_path(str(path), run_name="__main__")["gradients"]
    for name, gradient in run.gradients.items():
        assert_close(found[name], gradient)
