"""What each edit does to the text and to the numbers."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gradient_core import InputError, load, parse, set_values
from gradient_core.document import clipboard, folds, values, wiring
from gradient_core.document.retype import retype
from gradient_core.ops import activations, arithmetic, inputs, linear, time

NETWORK = """\
# A layer.
W = param(shape=(2, 2))   # weights
x  =  [1.50, 2]

h = tanh(W @ x)  # hidden
J = sum(h)^2
"""


@pytest.fixture
def network():
    return parse(NETWORK)


def test_a_network_built_from_nothing_has_the_gradients_of_the_notes():
    document = parse("")
    for name, op, options, sources in [
        ("W", inputs.param, None, ""),
        ("x", inputs.input_, None, ""),
        ("b", inputs.param, {"shape": 2}, ""),
        ("u", inputs.param, {"shape": 2}, ""),
        ("m", linear.matmul, None, "Wx"),
        ("z", arithmetic.add, None, "mb"),
        ("h", activations.tanh, None, "z"),
        ("s", linear.matmul, None, "uh"),
    ]:
        document, key = wiring.add_node(document, op, (0, 0), name, options)
        for port, source in enumerate(sources):
            document = wiring.connect(document, source, key, port)
    run = document.run()
    delta = run.value("u") * (1 - run.value("h") ** 2)
    assert run.output == "s"
    assert_allclose(run.gradient("W"), np.outer(delta, run.value("x")))


def test_an_edit_rewrites_only_its_own_line(network):
    assert wiring.swap(network, "h", activations.relu).text == NETWORK.replace("tanh", "relu")
    cut = wiring.toggle_cut(network, "h#matmul1", 1)
    assert cut.text == NETWORK.replace("@ x", "@ stop_gradient(x)")
    assert not cut.run().gradient("x").any()
    assert wiring.toggle_cut(cut, "h#matmul1", 1).text == NETWORK


def test_a_line_follows_when_its_input_becomes_a_sequence():
    document = parse("x = sequence([1, 2])\nk = 3\nh = sin(k)\ny = 2 * cos(h)")
    text = wiring.connect(document, "x", "h", 0).text
    assert text.endswith("h[t] = sin(x[t])\ny[t] = 2 * cos(h[t])\n")


def test_a_new_name_stands_before_its_first_use(network):
    named = wiring.rename(network, "h#matmul1", "z")
    assert named.graph.names == ["W", "x", "z", "h", "J"]
    assert wiring.rename(named, "z", "").graph == network.graph


@pytest.mark.parametrize(("old", "new"), [("W", "A"), ("E", "table"), ("s", "h"), ("U", "")])
def test_renaming_changes_no_number(old, new):
    document = load("rnn")
    assert wiring.rename(document, old, new).run().loss == document.run().loss


@pytest.mark.parametrize("name", ["x", "2h", "a b", "h[0]", "True", "a²"])
def test_a_bad_name_is_refused(network, name):
    with pytest.raises(InputError, match="name"):
        wiring.rename(network, "h", name)


def test_a_wire_that_closes_a_loop_becomes_a_delay_of_the_right_shape():
    document = parse(
        "x = sequence([[1, 2]])\nW = param(shape=(2, 2))\nm = W @ ...\ns[t] = m + x[t]"
    )
    assert wiring.closes_loop(document.graph, "s", "m", 1)
    looped = wiring.connect_delayed(document, "s", "m", 1, time.previous)
    assert "s[0] = [0, 0]\nm[t] = W @ s[t-1]" in looped.text
    assert looped.run().is_complete


def test_only_ports_of_the_right_shape_fit():
    plan = wiring.plan_of(parse("W = param(shape=(2, 3))\na = [1, 2, 3]\nb = [1, 2]\ny = W @ ..."))
    assert [wiring.fits(plan, source, "y", 1) for source in "ab"] == [True, False]


def test_any_node_can_be_the_output(network):
    run = wiring.set_output(network, "h#matmul1").run()
    assert_array_equal(run.gradient("W"), [[1.5, 2], [1.5, 2]])
    assert run.gradient("J") == 0


def test_a_size_that_is_deleted_or_left_behind_keeps_its_number():
    document = load("window-score")
    weights = document.run().value("W")
    assert wiring.delete(document, ["slots"]).run().loss == document.run().loss
    pasted, (key,) = clipboard.paste(document, clipboard.extract(document, ["W"]), (0, 0))
    assert_array_equal(pasted.run().value(key), weights)
    assert pasted.graph.output == "s"


def test_a_duplicated_rnn_computes_the_same():
    document = load("stacked-rnn")
    part = clipboard.extract(document, document.graph.nodes)
    run = clipboard.paste(document, part, (0, 0))[0].run()
    assert run.value("total2") == run.value("total")


def test_values_are_written_out_while_they_can_be_read(network):
    assert "x = [3, 4, 5]\n" in set_values(network, {"x": [3, 4, 5]}).text
    large = set_values(network, {"x": np.arange(500)})
    assert "x = input(shape=(500,))" in large.text
    assert_array_equal(values.current_value(large, "x"), np.arange(500))
    assert set_values(network, {"W": np.eye(2)}).text == NETWORK


@pytest.mark.parametrize("value", [np.nan, [], [[1, 2], [3]], "words", np.ones([1] * 7), None])
def test_a_bad_value_is_refused(network, value):
    with pytest.raises(InputError, match="x"):
        set_values(network, {"x": value})


def test_reshaping_keeps_the_entries_that_fit(network):
    reshaped = values.reshape(network, "x", (2, 3))
    assert_array_equal(values.current_value(reshaped, "x"), [[1.5, 2, 0], [0, 0, 0]])
    with pytest.raises(InputError, match="at most"):
        values.reshape(network, "x", (100_000, 100_000))


def test_reinitialising_and_rescaling(network):
    W = values.reinitialise(network, "W", "orthogonal", scale=3, seed=1).run().value("W")
    assert_allclose(W @ W.T, 9 * np.eye(2), atol=1e-12)
    stored = values.rescale(set_values(network, {"W": np.eye(2)}), ["W"], 2)
    assert_allclose(values.rescale(stored, ["W"], 5).run().value("W"), 5 * np.eye(2))


@pytest.mark.parametrize("lesson", ["scalar-rnn", "vanishing"])
def test_changing_the_length_keeps_the_first_steps(lesson):
    before, after = load(lesson).run(), values.set_steps(load(lesson), 50).run()
    assert len(after.value("s")) == 50
    assert_allclose(after.value("s")[:3], before.value("s")[:3])


def test_typing_keeps_places_and_weights(network):
    document = replace(set_values(network, {"W": np.eye(2)}), positions={"W": (1, 2), "h": (3, 4)})
    broken, error = retype(document, NETWORK + "y = (")
    assert (broken.graph, broken.typed_text, error.span.line) == (
        network.graph,
        NETWORK + "y = (",
        7,
    )
    with pytest.raises(InputError, match="have an error"):
        wiring.delete(broken, ["h"])
    mended, error = retype(broken, NETWORK.replace("W", "A"))
    assert (error, mended.positions) == (None, {"A": (1, 2), "h": (3, 4)})
    assert_array_equal(mended.run().value("A"), np.eye(2))


def test_stepping_over_a_folded_equation(network):
    cards, trace = folds.card_of(folds.fold_equations(network)), network.steps()
    positions = [0]
    while positions[-1] < len(trace) - 1:
        positions.append(folds.step_over(trace, cards, positions[-1], +1))
    steps = [trace[position] for position in positions]
    assert [step.node for step in steps if step.phase == "forward"] == ["h", "J"]
    assert [step.message.source for step in steps if step.message] == ["h", "W", "x"]
