"""What the equations say after an edit in or around a block, and the ready-made blocks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from random_models import wrong_gradients

from gradient_core import InputError, parse, set_values
from gradient_core.document import clipboard, folds, wiring
from gradient_core.document.new_blocks import add_block, make_block
from gradient_core.document.retype import retype
from gradient_core.ops import OPERATIONS

DEF = """def dense(v, width=2):  # one layer
    # Its own weights.
    W = param(shape=(width,len(v)))
    z = W @ v  # before the bend
    return np.tanh(z)
"""
LINES = "x = [1, 2, 3]\nh = dense(x)\nk = dense(h, 3)\nJ = np.sum(k, axis=0)\n"
TEXT = f"import numpy as np\n{DEF}{LINES}"


def test_an_edit_in_one_call_gives_it_a_block_of_its_own():
    edited = wiring.swap(parse(TEXT), "k", OPERATIONS["relu"])
    own = DEF.replace("dense", "dense2").replace("np.tanh", "relu")
    assert edited.text == TEXT.replace(DEF, DEF + own).replace("k = dense", "k = dense2")
    assert wiring.swap(edited, "k", OPERATIONS["exp"]).text == edited.text.replace("relu", "exp")


@pytest.mark.parametrize(
    ("key", "name", "changes"),
    [
        ("x", "data", {"x =": "data =", "(x)": "(data)"}),
        ("k", "top", {"k =": "top =", "(k,": "(top,"}),
        ("h", "", {"h = dense(x)\n": "", "(h,": "(dense(x),"}),
    ],
)
def test_renaming_keeps_the_block_the_spelling_and_the_numbers(key, name, changes):
    renamed, wanted = wiring.rename(parse(TEXT), key, name), TEXT
    for old, new in changes.items():
        wanted = wanted.replace(old, new)
    assert renamed.text == wanted
    assert renamed.run().loss == parse(TEXT).run().loss


def test_a_changed_default_is_written_into_the_call():
    assert set_values(parse(TEXT), {"h.width": 5}).text == TEXT.replace("(x)", "(x, width=5)")


def test_a_node_put_into_a_wire_of_a_call_joins_its_block():
    document, key = wiring.add_node(parse(f"{DEF}x = [1]\nh = dense(x)"), OPERATIONS["exp"], (0, 0))
    text = wiring.insert(document, key, "h", 0).text
    assert f"    {key} = exp(z)\n    return np.tanh({key})\n" in text


def test_an_outer_name_is_not_hidden_by_a_local_one():
    document = wiring.connect(parse(f"{DEF}v = [5]\nx = [1]\nh = dense(x)"), "v", "h.z", 1)
    run = document.run()
    assert_allclose(run.value("h.z"), run.value("h.W") @ [5])


def test_a_name_that_a_block_assigns_again_stays_as_typed():
    text = "def f(x):\n    x = x + 1\n    x = x * 2\n    return exp(x)\ny = f(0)\n"
    assert wiring.swap(parse(text), "y", OPERATIONS["sin"]).text == text.replace("exp", "sin")


def test_without_its_result_an_open_call_becomes_plain_lines():
    document = folds.open_call(parse(f"{DEF}x = [1, 2]\nh = dense(x)"), "h")
    left = wiring.delete(document, ["h"])
    assert_array_equal(left.run().value("h_z"), document.run().value("h.z"))


def test_lines_that_unpack_survive_edits():
    text = """x = param(shape=(2, 3, 4))
W = param(shape=(4, 12))
B, T, C = x.shape
q, k, v = (x @ W).split(4, dim=2)
J = (q * k * v).view(B * T, C).sum()
"""
    document = wiring.rename(wiring.rename(parse(text), "x", "X"), "T", "n")
    assert document.text == text.replace("x", "X").replace("T", "n")
    left = wiring.delete(document, ["k"])
    assert "v = m.split(4, dim=2)[2]" in left.text


def test_a_method_keeps_its_meaning_when_the_sign_of_its_library_goes():
    document = parse("x = [1, 2, 4]\ny = torch.exp(x)\nJ = x.var()")
    assert wiring.delete(document, ["y"]).run().loss == pytest.approx(np.var([1, 2, 4], ddof=1))


def test_a_pasted_call_shares_an_equal_block_and_not_another_of_that_name():
    document = parse(TEXT)
    part = clipboard.extract(document, ["x", "h"])
    assert clipboard.paste(document, part, (0, 0))[0].text.count("def ") == 1
    pasted, _ = clipboard.paste(parse("def dense(v):\n    return -v\ny = dense(1)"), part, (0, 0))
    assert pasted.run().loss == -1
    assert_array_equal(pasted.run().value("h"), document.run().value("h"))


def test_weights_and_open_calls_follow_a_call_that_is_renamed_by_typing():
    document = folds.open_call(set_values(parse(TEXT), {"k.W": np.ones((3, 2))}), "k")
    typed, _ = retype(document, TEXT.replace("k =", "top =").replace("(k,", "(top,"))
    assert typed.run().loss == document.run().loss
    assert folds.open_calls(typed) == {"top"}


def test_weights_stay_with_their_call_when_another_is_typed_before_it():
    text = f"{DEF}x = [1, 2]\nu = [3, 4]\nJ = sum(dense(x))\n"
    document = set_values(parse(text), {"J.dense1.W": np.ones((2, 2))})
    typed, _ = retype(document, text.replace("sum(dense(x))", "sum(dense(u) + dense(x))"))
    assert list(typed.weights) == ["J.dense2.W"]
    assert retype(typed, text)[0].run().loss == document.run().loss


def test_an_update_gives_each_call_its_own_written_numbers():
    text = "def f(v):\n    w = param(2)\n    return w * v\na = f(3)\nJ = f(a * a)\n"
    document = parse(text)
    after = document.steps().update.after
    run = set_values(document, after).run()
    assert run.value("a.w") == pytest.approx(2 - 0.1 * 72)
    assert run.value("J.w") == pytest.approx(2 - 0.1 * 36)


def test_a_recurrence_becomes_a_cell():
    document = parse(
        "x = sequence(shape=(3, 2))\nW = param(shape=(2, 2))\ns[0] = zeros(2)\n"
        "s[t] = tanh(W @ s[t-1] + x[t])\nJ = sum(s[T])"
    )
    made, _ = make_block(document, ["W", *folds.equation_of(document.graph, "s")], "cell")
    assert "s[t] = cell(s[t-1], x[t])" in made.text
    assert_allclose(made.run().gradient("s.W"), document.run().gradient("W"))
    with pytest.raises(InputError, match="taken"):
        make_block(made, ["J"], "cell")


def ready(name, shapes, kind="input"):
    """A run of the block on random inputs and weights, and the key of its result."""
    lines = [f"x{n} = {kind}(shape={shape})" for n, shape in enumerate(shapes)]
    document, key = add_block(parse("\n".join(lines)), name, (0, 0))
    for n in range(len(shapes)):
        document = wiring.connect(document, f"x{n}", *wiring.port_to_wire(document, key))
    loss = (
        f"s[t] = sum({key}[t] ** 3)\nJ = sum(s)" if kind == "sequence" else f"J = sum({key} ** 3)"
    )
    run, pick = (document := parse(document.text + loss)).run(), np.random.default_rng(0)
    drawn = {each: pick.normal(size=run.value(each).shape) for each in run.parameters}
    run = set_values(document, drawn).run()
    assert not wrong_gradients(run)
    return run, key


@pytest.mark.parametrize("name", ["LSTM", "GRU"])
def test_the_cells_agree_with_pytorch(name):
    torch = pytest.importorskip("torch")
    run, key = ready(f"{name}Cell", [(5, 3)], "sequence")
    layer = getattr(torch.nn, name)(3, 4).double()
    second_bias = run.value("h.d") if name == "GRU" else np.zeros(16)
    values = [*(run.value(f"h.{each}") for each in "WUb"), second_bias]
    for parameter, value in zip(layer.parameters(), values, strict=True):
        parameter.data = torch.tensor(value)
    assert_allclose(run.value(key), layer(torch.tensor(run.value("x0")))[0].detach())


@pytest.mark.parametrize(("name", "axis"), [("LayerNorm", 1), ("BatchNorm", 0)])
def test_the_norms_agree_with_numpy(name, axis):
    run, key = ready(name, [(4, 3)])
    x = run.value("x0")
    standard = (x - x.mean(axis, keepdims=True)) / np.sqrt(x.var(axis, keepdims=True) + 1e-5)
    assert_allclose(run.value(key), run.value("y.gamma") * standard + run.value("y.beta"))


def test_attention_agrees_with_numpy():
    run, key = ready("Attention", [(2, 4, 3), (2, 5, 3), (2, 5, 6)])
    q, k, v = (run.value(f"x{n}") for n in range(3))
    weights = np.exp(np.einsum("bqd,bkd->bqk", q, k) / np.sqrt(3))
    assert_allclose(run.value(key), weights / weights.sum(-1, keepdims=True) @ v)


def test_a_call_inside_the_selected_line_stays_outside_the_new_block():
    text = "def f(v):\n    w = param(3)\n    return w * v\nx = 2\nh = tanh(f(x))\nJ = h * h"
    made, _ = make_block(parse(text), ["h"], "squash")
    assert made.run().loss == parse(text).run().loss
    assert "f(" not in made.graph.blocks["squash"].text
