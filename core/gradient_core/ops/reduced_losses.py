"""Losses as PyTorch has them: one for each entry or row, and then their mean, their sum or all."""

from collections.abc import Callable
from math import prod

from gradient_core.arrays import describe_shape
from gradient_core.errors import ShapeError
from gradient_core.ops.activations import log_softmax, sigmoid, softmax, softplus
from gradient_core.ops.arithmetic import abs_, log, maximum
from gradient_core.ops.elementwise import gate, sign, unequal
from gradient_core.ops.losses import GROUP, one_hot, require_pairs
from gradient_core.ops.operation import Composed, Local, Locals, Term, diagonal, gradient_row
from gradient_core.ops.options import axis_of, one_of, require_rank, whole
from gradient_core.ops.reductions import filled, kept_shape, mean, reshaped, sum_
from gradient_core.ops.shapes import permute


def _reduced(each: Term, reduction: str) -> Term:
    if one_of(reduction, "reduction", "mean", "sum", "none") == "none":
        return each
    return mean(each) if reduction == "mean" else sum_(each)


def _of_pairs(loss: Callable[[Term, Term], Term]) -> Callable[..., Term]:
    def reduced(prediction: Term, target: Term, reduction: str) -> Term:
        require_pairs("the loss", prediction, target)
        return _reduced(loss(prediction, target), reduction)

    return reduced


def _by_entry(slope: Term, error: Term, reduction: str) -> Local:
    """`error` has the shape of the losses before they are reduced."""
    if reduction == "none":
        return diagonal(slope)
    slope = slope if slope.shape == error.shape else slope * filled(1, error.shape)
    return gradient_row(slope / prod(error.shape) if reduction == "mean" else slope)


@Composed.declare(GROUP, function=_of_pairs(lambda o, y: (o - y) ** 2), letter="J", symbol="MSE")
def mse_loss(o: Term, y: Term, out: Term, reduction: str = "mean") -> Locals:
    """The mean of the squared differences.

    Each entry's slope is twice its error, divided by the number of entries for a mean.
    """
    yield _by_entry(2 * (o - y), o - y, reduction)
    yield _by_entry(2 * (y - o), o - y, reduction)


@Composed.declare(GROUP, function=_of_pairs(lambda o, y: abs_(o - y)), letter="J")
def l1_loss(o: Term, y: Term, out: Term, reduction: str = "mean") -> Locals:
    """The mean of the absolute differences.

    Each entry's slope is only the sign of its error, however large that is.
    """
    yield _by_entry(sign(o - y), o - y, reduction)
    yield _by_entry(sign(y - o), o - y, reduction)


@Composed.declare(GROUP, function=_of_pairs(lambda z, y: softplus(z) - y * z), letter="J")
def binary_cross_entropy_with_logits(
    logit: Term, y: Term, out: Term, reduction: str = "mean"
) -> Locals:
    """The mean yes/no loss of σ(logit) against targets y from 0 to 1.

    The slope is the predicted probability minus the target.
    """
    yield _by_entry(sigmoid(logit) - y, logit - y, reduction)
    yield _by_entry(-logit, logit - y, reduction)


def _bounded_log(p: Term) -> Term:
    return maximum(log(p), -100)


@Composed.declare(
    GROUP,
    function=_of_pairs(lambda p, y: -(y * _bounded_log(p) + (1 - y) * _bounded_log(1 - p))),
    letter="J",
)
def yes_no_loss(p: Term, y: Term, out: Term, reduction: str = "mean") -> Locals:
    """The mean yes/no loss of probabilities p, as F.binary_cross_entropy is.

    The slope is the error, divided by p (1 − p). The sigmoid's slope would cancel that divisor.
    """
    yield _by_entry((p - y) / maximum(p * (1 - p), 1e-12), p - y, reduction)
    yield _by_entry(_bounded_log(1 - p) - _bounded_log(p), p - y, reduction)


class Targets:
    """The right classes as an array in the shape of the scores, and how many of them count."""

    def __init__(self, scores: Term, y: Term, axis: int | None, ignore: int | None) -> None:
        require_rank(scores, "a loss over classes", 1)
        self.axis = min(1, scores.rank - 1) if axis is None else axis_of(scores, axis)
        rows = (*scores.shape[: self.axis], *scores.shape[self.axis + 1 :])
        self.kept = kept_shape(scores, self.axis)
        self.count: Term | float = prod(rows)
        #: For each row, the sum of its entries in `shares`, unless that is 1.
        self.totals: Term | None = None
        if y.shape == scores.shape:
            self.shares, self.totals = y, sum_(y, axis=self.axis, keepdims=True)
            return
        if y.shape != rows:
            raise ShapeError(
                "shape mismatch: scores of the shape {shape} need class numbers of the shape "
                "{rows}, and not {other}",
                shape=scores.shape,
                rows=rows,
                other=describe_shape(y.shape),
            )
        if ignore is not None:
            counts = unequal(y, whole(ignore, "ignore_index"))
            y, self.count, self.totals = y * counts, sum_(counts), reshaped(counts, self.kept)
        self.shares = one_hot(y, count=scores.shape[self.axis])
        if self.axis != y.rank:
            order = (*range(self.axis), y.rank, *range(self.axis, y.rank))
            self.shares = permute(self.shares, axes=order)
        if self.totals is not None:
            self.shares = self.shares * self.totals

    def loss(self, logs: Term, reduction: str) -> Term:
        """Minus the log-probabilities of the right classes."""
        each = -sum_(gate(logs, self.shares), axis=self.axis)
        return sum_(each) / self.count if reduction == "mean" else _reduced(each, reduction)

    def local(self, slope: Term, reduction: str) -> Local:
        if reduction == "none" and slope.rank > 1:
            return Local("dense", lambda up: reshaped(up, self.kept) * slope, shown=slope)
        return gradient_row(slope / self.count if reduction == "mean" else slope)


def _class_loss(
    scores: Term, y: Term, reduction: str, axis: int | None, ignore_index: int | None
) -> Term:
    targets = Targets(scores, y, axis, ignore_index)
    return targets.loss(log_softmax(scores, axis=targets.axis), reduction)


@Composed.declare(GROUP, function=_class_loss, first_index=1, letter="J")
def softmax_loss(
    scores: Term,
    y: Term,
    out: Term,
    reduction: str = "mean",
    axis: int | None = None,
    ignore_index: int | None = None,
) -> Locals:
    """The mean cross-entropy over the rows, as F.cross_entropy is.

    Each row's gradient is its probabilities minus 1 at the right class, over the number of rows.
    """
    targets = Targets(scores, y, axis, ignore_index)
    chances = softmax(scores, axis=targets.axis)
    expected = chances if targets.totals is None else chances * targets.totals
    yield targets.local(expected - targets.shares, reduction)
    if y.shape == scores.shape:
        yield targets.local(-log_softmax(scores, axis=targets.axis), reduction)


def _nll(logs: Term, y: Term, reduction: str, ignore_index: int | None) -> Term:
    if y.shape == logs.shape:
        raise ShapeError("shape mismatch: nll_loss needs a class number for each row")
    return Targets(logs, y, None, ignore_index).loss(logs, reduction)


@Composed.declare(GROUP, function=_nll, first_index=1, letter="J")
def nll_loss(
    logs: Term, y: Term, out: Term, reduction: str = "mean", ignore_index: int | None = None
) -> Locals:
    """The mean of minus the log-probability that each row gives to its right class.

    Only the right class of each row gets a gradient: −1, over the number of rows.
    """
    targets = Targets(logs, y, None, ignore_index)
    yield targets.local(-targets.shares, reduction)
