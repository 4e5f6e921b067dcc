"""Normalisation and attention. Each is composed of simpler operations, with the textbook's rule."""

from math import inf, sqrt

from gradient_core.arrays import Shape, describe_shape
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops import arithmetic
from gradient_core.ops.activations import softmax
from gradient_core.ops.choices import NOTHING, where
from gradient_core.ops.convolution import GROUP
from gradient_core.ops.elementwise import gate, greater, unequal
from gradient_core.ops.matrices import tril
from gradient_core.ops.operation import IDENTITY, Composed, Local, Locals, Term, diagonal
from gradient_core.ops.options import real, require_rank, wholes
from gradient_core.ops.reductions import filled, max_, mean, reshaped, sum_
from gradient_core.ops.statistics import centred, norm, variance


def _spread(x: Term, axis: Shape, eps: float) -> Term:
    return arithmetic.sqrt(variance(x, axis=axis, keepdims=len(axis) < x.rank) + real(eps, "eps"))


#: x with mean 0 and variance 1 along `axis`.
standardised = Composed(
    name="standardised", function=lambda x, axis, eps: centred(x, axis) / _spread(x, axis, eps)
)
standardised.options = {"axis": None, "eps": 1e-5}


def _through_standardising(x: Term, scale: Term | None, axis: Shape, eps: float) -> Local:
    """The mean and the variance depend on every entry, and each takes one term off the gradient."""
    unit = standardised(x, axis=axis, eps=eps)

    def average(each: Term) -> Term:
        return mean(each, axis=axis, keepdims=True) if len(axis) < x.rank else mean(each)

    def pull(up: Term) -> Term:
        g = up if scale is None else up * scale
        return (g - average(g) - unit * average(g * unit)) / _spread(x, axis, eps)

    return Local("dense", pull)


def _last_axes(x: Term, shape: object) -> Shape:
    require_rank(x, "layer_norm", 1)
    sizes = x.shape[-1:] if shape is None else wholes(shape, "shape", 1)
    if not sizes or sizes != x.shape[-len(sizes) :]:
        raise ShapeError(
            "shape mismatch: {shape} does not end in {sizes}",
            shape=describe_shape(x.shape),
            sizes=sizes,
        )
    return tuple(range(x.rank - len(sizes), x.rank))


def _scaled_and_moved(unit: Term, weight: Term | None, bias: Term | None) -> Term:
    found = unit if weight is None else unit * weight
    found = found if bias is None else found + bias
    if found.shape != unit.shape:
        raise ShapeError(
            "shape mismatch: the weight or the bias does not fit {shape}",
            shape=describe_shape(unit.shape),
        )
    return found


def _layer_norm(
    x: Term, weight: Term | None = None, bias: Term | None = None, *, shape: object, eps: float
) -> Term:
    return _scaled_and_moved(standardised(x, axis=_last_axes(x, shape), eps=eps), weight, bias)


@Composed.declare(GROUP, function=_layer_norm, letter="n")
def layer_norm(
    x: Term,
    weight: Term | None = None,
    bias: Term | None = None,
    *,
    out: Term,
    shape: int | Shape | None = None,
    eps: float = 1e-5,
) -> Locals:
    """Gives each row mean 0 and variance 1, then scales it by `weight` and moves it by `bias`.

    Moving or stretching a whole row changes nothing, so those two directions are taken out of the
    gradient. What is left is divided by the row's standard deviation.
    """
    axes = _last_axes(x, shape)
    yield _through_standardising(x, weight, axes, eps)
    yield diagonal(standardised(x, axis=axes, eps=eps))
    yield IDENTITY


def _by_channel(each: Term | None, x: Term) -> Term | None:
    """A vector with an entry for each channel, in a shape that broadcasts against x."""
    if each is None or not each.rank:
        return each
    if each.shape != x.shape[1:2]:
        raise ShapeError(
            "shape mismatch: batch_norm has {count} channels, and is given {shape}",
            count=x.shape[1],
            shape=describe_shape(each.shape),
        )
    return reshaped(each, (*each.shape, *[1] * (x.rank - 2)))


def _but_channels(x: Term) -> Shape:
    require_rank(x, "batch_norm", 2)
    return (0, *range(2, x.rank))


def _batch_unit(x: Term, centre: Term | None, spread: Term | None, eps: float) -> Term:
    axes, centre, spread = _but_channels(x), _by_channel(centre, x), _by_channel(spread, x)
    if centre is None:
        return standardised(x, axis=axes, eps=eps)
    if spread is None:
        raise OperationError("batch_norm needs both a mean and a variance, or neither")
    return (x - centre) / arithmetic.sqrt(spread + real(eps, "eps"))


def _batch_norm(
    x: Term,
    weight: Term | None = None,
    bias: Term | None = None,
    mean: Term | None = None,
    variance: Term | None = None,
    *,
    eps: float,
) -> Term:
    unit = _batch_unit(x, mean, variance, eps)
    return _scaled_and_moved(unit, _by_channel(weight, x), _by_channel(bias, x))


@Composed.declare(GROUP, function=_batch_norm, letter="n")
def batch_norm(
    x: Term,
    weight: Term | None = None,
    bias: Term | None = None,
    mean: Term | None = None,
    variance: Term | None = None,
    *,
    out: Term,
    eps: float = 1e-5,
) -> Locals:
    """Gives each column or channel mean 0 and variance 1 over the batch, then scales and moves it.

    The mean and the variance come from the whole batch, so each example's gradient depends on all
    the others. With a `mean` and a `variance` that are given, it does not.
    """
    axes, scale, unit = (
        _but_channels(x),
        _by_channel(weight, x),
        _batch_unit(x, mean, variance, eps),
    )
    if (spread := _by_channel(variance, x)) is None or scale is None:
        yield _through_standardising(x, scale, axes, eps)
    else:
        yield diagonal(slope := scale / arithmetic.sqrt(spread + eps))
    yield Local("dense", lambda up: sum_(up * unit, axis=axes))
    yield Local("spread", lambda up: sum_(up, axis=axes))
    assert spread is not None
    assert scale is not None
    yield Local("dense", lambda up: -sum_(up * slope, axis=axes))
    yield Local("dense", lambda up: -sum_(up * scale * unit / (2 * (spread + eps)), axis=axes))


def _length(x: Term, axis: int, eps: float) -> Term:
    return arithmetic.maximum(norm(x, axis=axis, keepdims=True), real(eps, "eps"))


@Composed.declare(GROUP, function=lambda x, axis, eps: x / _length(x, axis, eps), letter="u")
def normalize(x: Term, out: Term, axis: int = -1, eps: float = 1e-12) -> Locals:
    """Each vector along `axis`, divided by its length, or by `eps` if that is larger.

    Only its direction counts, so the gradient loses the part that points along the vector.
    """
    length = _length(x, axis, eps)
    along = gate(out, greater(length, eps))
    yield Local(
        "dense", lambda up: (up - along * sum_(up * out, axis=axis, keepdims=True)) / length
    )


def _scale(query: Term, scale: float | None) -> float:
    return 1 / sqrt(query.shape[-1]) if scale is None else real(scale, "scale")


def _attention_weights(
    query: Term, key: Term, mask: Term | None = None, *, causal: bool, scale: float | None
) -> Term:
    for each in (query, key):
        require_rank(each, "attention", 2)
    scores = query @ key.T * _scale(query, scale)
    if causal:
        scores = where(tril(filled(1, scores.shape[-2:])), scores, -inf)
    if mask is None:
        return softmax(scores, axis=-1)
    scores = where(mask, scores, -inf) if mask.is_truth else scores + mask
    # A query that may look nowhere, such as padding, gets zeros, as it does in PyTorch.
    looks = unequal(max_(scores, axis=-1, keepdims=True), -inf)
    return looks * softmax(where(looks, scores, 0), axis=-1)


#: How much each query attends to each key. Every row adds up to 1.
attention_weights = Composed(
    name="attention_weights", function=_attention_weights, symbol="weights"
)
attention_weights.options = {"causal": False, "scale": None}


def _attention(query: Term, key: Term, value: Term, *mask: Term, **options: object) -> Term:
    require_rank(value, "attention", 2)
    return attention_weights(query, key, *mask, **options) @ value


@Composed.declare(GROUP, function=_attention, symbol="attention", letter="a")
def scaled_dot_product_attention(
    query: Term,
    key: Term,
    value: Term,
    mask: Term | None = None,
    *,
    out: Term,
    causal: bool = False,
    scale: float | None = None,
) -> Locals:
    """softmax(query @ key.T / √d) @ value. A mask is true where a query may look, or is added.

    A value gets the gradient of each query that attended to it, by that weight. The gradient of
    the weights goes back through the softmax to the scores, and from there to queries and keys.
    """
    weights = attention_weights(query, key, *filter(None, [mask]), causal=causal, scale=scale)

    def of_scores(up: Term) -> Term:
        of_weights = up @ value.T
        return weights * (of_weights - sum_(of_weights * weights, axis=-1, keepdims=True))

    yield Local("dense", lambda up: _scale(query, scale) * (of_scores(up) @ key), shown=weights)
    yield Local("dense", lambda up: _scale(query, scale) * (of_scores(up).T @ query), shown=weights)
    yield Local("dense", lambda up: weights.T @ up, shown=weights)
    yield NOTHING if mask is None or mask.is_truth else Local("dense", of_scores, shown=weights)
