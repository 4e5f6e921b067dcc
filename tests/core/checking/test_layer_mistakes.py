"""Wrong backward passes through layers, written in plain NumPy, are named."""

import numpy as np
import pytest

from gradient_core import parse
from gradient_core.checking.diagnosis import diagnose

RANDOM = np.random.default_rng(3)
X, G = RANDOM.normal(size=(2, 4, 4, 4)).round(2)
K = RANDOM.normal(size=(4, 4, 3)).round(2)


def unflipped():
    padded = np.pad(G, ((0, 0), (0, 0), (1, 1)))
    return sum(np.einsum("nol,oc->ncl", padded[..., k : k + 4], K[..., k]) for k in range(3))


def spread(axes):
    return np.sqrt(X.var(axes, keepdims=True) + 1e-5)


@pytest.mark.parametrize(
    ("layer", "wrong", "mistake", "words"),
    [
        ("F.conv1d(x, K, padding=1)", unflipped(), "transposed", "not flipped"),
        ("x.permute(1, 2, 0)", G.transpose(1, 2, 0), "transposed", "permuted again"),
        ("x.permute(1, 2, 0)", G, "transposed", "a reshape"),
        (
            "F.pad(F.max_pool1d(x, 2), (0, 2))",
            G[..., :2].repeat(2, 2),
            "wrong_slope",
            "every",
        ),
        ("F.layer_norm(x, (4,))", G / spread(2), "wrong_slope", "constants"),
        ("F.layer_norm(x, (4, 4))", G / spread((1, 2)), "wrong_slope", "constants"),
        ("batch_norm(x, K[0, :, 0])", G * K[0, :, :1] / spread((0, 2)), "wrong_slope", "constants"),
    ],
)
def test_the_mistake_is_named(layer, wrong, mistake, words):
    text = f"x = param({X.tolist()})\nK = {K.tolist()}\nJ = sum({layer} * {G.tolist()})"
    fit = diagnose(parse(text).run(), {"x": wrong}).fits[0]
    assert fit.mistake == mistake
    assert words in fit.variant


@pytest.mark.parametrize("layer", ["F.conv1d(x, K, b, padding=1)", "batch_norm(x, K[0, :, 0], b)"])
@pytest.mark.parametrize(
    ("wrong", "words"),
    [(G, "not summed"), (G.sum(0), "wrong axis"), (G[0, :, 0], "first copy")],
)
def test_a_bias_for_each_channel_that_is_not_summed(layer, wrong, words):
    given = f"x = {X.tolist()}\nK = {K.tolist()}\nb = param({K[0, :, 1].tolist()})\n"
    text = f"{given}J = sum({layer} * {G.tolist()})"
    fit = diagnose(parse(text).run(), {"b": wrong}).fits[0]
    assert fit.mistake == "unsummed_broadcast"
    assert words in fit.variant
