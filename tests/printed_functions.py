"""What each function in a printed formula means, written with none of the product's code."""

import math

import numpy as np


def log_softmax(x, axis=-1):
    return x - np.log(np.exp(x).sum(axis, keepdims=True))


def _others(x, axis=None):
    return np.prod(x, axis, keepdims=True) / x


def _standardised(x, axis=None, eps=1e-5):
    return (x - x.mean(axis, keepdims=True)) / np.sqrt(x.var(axis, keepdims=True) + eps)


def _weights(query, key, mask=None, causal=False, scale=None):
    scores = query @ key.swapaxes(-1, -2) * (scale or query.shape[-1] ** -0.5)
    if causal:
        scores = np.where(np.tri(*scores.shape[-2:]), scores, -np.inf)
    if mask is not None:
        is_truth = np.isin(mask, (0, 1)).all()
        scores = np.where(mask, scores, -np.inf) if is_truth else scores + mask
    return np.exp(log_softmax(scores))


def _first(winners, axis=None):
    return winners * (np.cumsum(winners, axis).reshape(np.shape(winners)) == 1)


FUNCTIONS = {
    **{
        name: getattr(np, name)
        for name in (
            *("tanh", "exp", "log", "sqrt", "sin", "cos", "abs", "sign", "where", "flip"),
            *("sum", "mean", "max", "min", "var", "cumsum", "floor"),
        )
    },
    **{
        name: lambda x, diagonal=0, name=name: getattr(np, name)(x, diagonal)
        for name in ("diag", "tril", "triu")
    },
    "σ": lambda x: 1 / (1 + np.exp(-x)),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "relu": lambda x: np.maximum(x, 0),
    "softplus": lambda x: np.logaddexp(0, x),
    "gelu": lambda x: x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))),
    "erf": np.vectorize(math.erf),
    "softmax": lambda x, axis=-1: np.exp(log_softmax(x, axis)),
    "logsoftmax": log_softmax,
    "flatten": np.ravel,
    "concat": np.ravel,
    "permute": np.transpose,
    "einsum": lambda *arrays, subscripts: np.einsum(subscripts.replace("→", "->"), *arrays),
    "stop": lambda x: x,
    "norm": lambda x, p=2, **along: np.sum(np.abs(x) ** p, **along) ** (1 / p),
    "others": _others,
    "first": _first,
    "standardised": _standardised,
    "weights": _weights,
    "CE": lambda o, y: -log_softmax(o)[int(y)],
    "BCE": lambda o, y: np.sum(np.logaddexp(0, o) - y * o),
}


def _seen(result, image, size, stride=1, padding=0, dilation=1):
    """Each place of a sliding window, each offset in it, and the image's entry that is there."""
    for place in np.ndindex(*result[-len(size) :]):
        for offset in np.ndindex(*size):
            at = np.multiply(place, stride) + np.multiply(offset, dilation) - padding
            if (at >= 0).all() and (at < image[-len(size) :]).all():
                yield (..., *place), (..., *offset), (..., *at)


def _conv_transpose(shape, upstream, kernels, **window):
    total = np.zeros(shape)
    for place, offset, at in _seen(upstream.shape, shape, kernels.shape[2:], **window):
        total[at] += upstream[place] @ kernels[offset]
    return total


def _patch_sum(shape, upstream, x, **window):
    total = np.zeros(shape)
    for place, offset, at in _seen(upstream.shape, x.shape, shape[2:], **window):
        total[offset] += np.atleast_2d(upstream[place]).T @ np.atleast_2d(x[at])
    return total


def _pooled(upstream, shape, size, stride=None, padding=0):
    """Two axes were pooled if the last but one has changed its length."""
    sizes = (size,) * (1 + (upstream.shape[-2] != shape[-2]))
    return list(_seen(upstream.shape, shape, sizes, stride or size, padding))


def _share_out(shape, upstream, **window):
    total = np.zeros(shape)
    for place, _, at in _pooled(upstream, shape, **window):
        total[at] += upstream[place]
    return total


def _unpool(shape, upstream, x, **window):
    total, largest = np.zeros(shape), np.full(upstream.shape, -np.inf)
    seen = _pooled(upstream, shape, **window)
    for place, _, at in seen:
        largest[place] = np.maximum(largest[place], x[at])
    for place, _, at in seen:
        total[at] += upstream[place] * (x[at] == largest[place])
    return total


#: These give a gradient in the shape of its variable, which the reader passes first.
INTO_A_SHAPE = {
    "convtranspose": _conv_transpose,
    "patchsum": _patch_sum,
    "shareout": _share_out,
    "unpool": _unpool,
}
