"""Losses. Each gives one number: the sum over its entries or rows."""

from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape, describe_shapes, largest, short_shape
from gradient_core.errors import ShapeError
from gradient_core.ops.activations import (
    FEW_CLASSES,
    log_probabilities,
    sigmoid,
    softmax,
)
from gradient_core.ops.arithmetic import subtract
from gradient_core.ops.elementwise import aligned, broadcast_shape
from gradient_core.ops.indexing import whole_numbers
from gradient_core.ops.operation import Kernel, Locals, Operation, Term, gradient_row
from gradient_core.ops.options import whole
from gradient_core.ops.reductions import spread
from gradient_core.phrases import Phrase

GROUP = "Losses"


def _total(entries: Array) -> Array:
    return entries if entries.ndim == 1 else entries.sum(axis=tuple(range(1, entries.ndim)))


def _class_numbers(classes: Array, count: int) -> Array:
    # Seen as unsigned, a negative number is too large as well, so one maximum checks both ends.
    if classes.dtype == np.intp and classes.size and largest(classes.view(np.uintp)) < count:
        return classes
    return whole_numbers(
        classes,
        0,
        count - 1,
        Phrase("class"),
        Phrase("{count} scores (0 to {last})", count=count, last=count - 1),
    )


class Loss(Operation):
    letter = "J"


def _cross_entropy_shape(call: Term) -> Shape:
    logits, classes = (arg.shape for arg in call.args)
    if not logits or logits[:-1] != classes:
        raise ShapeError(
            "shape mismatch: cross_entropy needs a vector of scores and one class number, "
            "not {shape} and {other}",
            shape=describe_shape(logits),
            other=describe_shape(classes),
        )
    return ()


def _cross_entropy_kernel(call: Term) -> Kernel:
    count = call.args[0].shape[-1]

    def loss(logits: Array, classes: Array) -> Array:
        places = np.indices(logits.shape[:-1], sparse=True)
        return 0 - _total(log_probabilities(logits)[(*places, _class_numbers(classes, count))])

    return loss


@Loss.declare(
    GROUP,
    shape=_cross_entropy_shape,
    kernel=_cross_entropy_kernel,
    first_index=1,
    symbol="CE",
    numpy="cross_entropy({0}, {1})",
    torch='F.cross_entropy({0}, {1}, reduction="sum")',
)
def cross_entropy(logits: Term, class_: Term, out: Term) -> Locals:
    """−log of the softmax probability of the right class, counted from 0."""
    chances = softmax(logits, axis=-1 if logits.shape[-1] == 1 else None)
    yield gradient_row(chances - one_hot(class_, count=logits.shape[-1]))


def _one_hot_kernel(call: Term) -> Kernel:
    count = call.shape[-1]
    if count >= FEW_CLASSES:
        return lambda classes: np.float32(
            _class_numbers(classes, count)[..., None] == np.arange(count)
        )
    table = np.eye(count, dtype=np.float32)
    return lambda classes: table.take(_class_numbers(classes, count), 0)


@Operation.declare(
    "Constants",
    shape=lambda call: (*call.args[0].shape, whole(call.options["count"], "count", 1)),
    kernel=_one_hot_kernel,
    first_index=0,
    symbol="onehot",
    numpy="one_hot({0}, {count})",
    torch="F.one_hot({0}, {count}).double()",
)
def one_hot(class_: Term, out: Term, count: int | None = None) -> Locals:
    """For each class number, `count` entries that are 1 at that class and 0 elsewhere."""
    yield from ()


def require_pairs(name: str, prediction: Term, target: Term) -> None:
    shapes, both = [prediction.shape, target.shape], broadcast_shape(name, [prediction, target])
    subtract(prediction, target)  # Refuses a broadcast that is past the limit.
    if prod(both) > max(map(prod, shapes)):
        raise ShapeError(
            "shape mismatch: {name} would compare every entry with every other, {both}, "
            "because it is given {shapes}; flatten both",
            name=name,
            both=short_shape(both),
            shapes=describe_shapes(shapes),
        )


class PairLoss(Loss):
    """The sum over all entries of `function`, a loss between a prediction and a target."""

    def shape(self, call: Term) -> Shape:
        require_pairs(self.name, *call.args)
        return ()

    def kernel(self, call: Term) -> Kernel:
        entries = aligned(self.function, call.args)
        return lambda prediction, target: _total(entries(prediction, target))


def _yes_no_loss(logit: Array, y: Array) -> Array:
    linear = np.where(logit > 0, 1 - y, -y) * logit
    return np.asarray(linear + np.log1p(np.exp(-np.abs(logit))))


@PairLoss.declare(
    GROUP,
    function=_yes_no_loss,
    symbol="BCE",
    numpy="binary_cross_entropy({0}, {1})",
    torch='F.binary_cross_entropy_with_logits(*torch.broadcast_tensors({0}, {1}), reduction="sum")',
)
def binary_cross_entropy(logit: Term, y: Term, out: Term) -> Locals:
    """The yes/no loss of σ(logit) against a target y from 0 to 1."""
    error = sigmoid(logit) - y
    yield gradient_row(error)
    via = (1,) * (error.rank - logit.rank) + logit.shape
    is_whole = logit.shape == error.shape
    yield gradient_row(-logit if is_whole else spread(-logit, via=via, shape=error.shape))


@PairLoss.declare(
    GROUP,
    function=lambda o, y: np.square(o - y) / 2,
    numpy="np.sum(({0} - {1}) ** 2) / 2",
    torch="torch.sum(({0} - {1}) ** 2) / 2",
)
def half_squared_error(o: Term, y: Term, out: Term) -> Locals:
    """Half the sum of the squared differences."""
    yield gradient_row(o - y)
    yield gradient_row(y - o)
