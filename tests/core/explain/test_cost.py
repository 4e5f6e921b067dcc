from gradient_core import load, parse
from gradient_core.document.values import set_steps
from gradient_core.explain.cost import cost


def test_one_layer_counted_by_hand():
    text = "W = param(shape=(2, 3))\nb = param(shape=2)\nx = [1, 2, 3]\ny = sum(tanh(W @ x + b))"
    found = cost(parse(text).run())
    assert found.forward == 2 * 5 + 2 + 2 + 2
    delta = 2 + 2 + 2  # h², 1 − h², and the product with the upstream gradient.
    assert (found.backward, found.unshared) == (delta + 6, 2 * delta + 6)
    assert found.numerical == 2 * 8 * found.forward


def test_backward_stays_a_fixed_multiple_of_forward_through_time():
    short, long = (cost(set_steps(load("scalar-rnn"), steps).run()) for steps in (10, 1000))
    assert long.forward == 100 * short.forward
    assert long.forward < long.backward < 3 * long.forward < long.unshared
