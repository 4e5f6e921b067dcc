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
from gradient_core.ops.elementwise import aligned, broadcast_shape
from gradient_core.ops.indexing import whole_numbers
from gradient_core.ops.local import Local, gradient_row
from gradient_core.ops.operation import Kernel, Operation, Term
from gradient_core.ops.reductions import spread
from gradient_core.phrases import Phrase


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
    group, letter = "Losses", "J"


class CrossEntropy(Loss):
    name, ports = "cross_entropy", ("logits", "class")
    summary = "−log of the softmax probability of the right class, counted from 0."
    symbol = "CE"
    numpy, torch = "cross_entropy({0}, {1})", 'F.cross_entropy({0}, {1}, reduction="sum")'

    def shape(self, call: Term) -> Shape:
        logits, classes = (arg.shape for arg in call.args)
        if not logits or logits[:-1] != classes:
            raise ShapeError(
                "shape mismatch: cross_entropy needs a vector of scores and one class number, "
                "not {shape} and {other}",
                shape=describe_shape(logits),
                other=describe_shape(classes),
            )
        return ()

    def kernel(self, call: Term) -> Kernel:
        count = call.args[0].shape[-1]

        def loss(logits: Array, classes: Array) -> Array:
            places = np.indices(logits.shape[:-1], sparse=True)
            return 0 - _total(log_probabilities(logits)[(*places, _class_numbers(classes, count))])

        return loss

    def local(self, call: Term, out: Term, port: int) -> Local | None:
        logits, classes = call.args
        if port:
            return None
        return gradient_row(
            softmax(logits, axis=-1 if logits.shape[1:] == (1,) else None)
            - one_hot(classes, count=logits.shape[-1])
        )

    def is_index(self, port: int) -> bool:
        return port == 1


class OneHot(Operation):
    """`count` entries, true at the class."""

    name, symbol, numpy = "one_hot", "onehot", "one_hot({0}, {count})"

    def shape(self, call: Term) -> Shape:
        return (*call.args[0].shape, call.options["count"])

    def kernel(self, call: Term) -> Kernel:
        count = call.shape[-1]
        if count >= FEW_CLASSES:
            return lambda classes: _class_numbers(classes, count)[..., None] == np.arange(count)
        table = np.eye(count, dtype=np.float32)
        return lambda classes: table.take(_class_numbers(classes, count), 0)

    def is_index(self, port: int) -> bool:
        return True


class PairLoss(Loss):
    """The sum, over entries, of a loss between a prediction and a target."""

    def entries(self, prediction: Array, target: Array) -> Array:
        raise NotImplementedError

    def slope(self, prediction: Term, target: Term, port: int) -> Term:
        raise NotImplementedError

    def shape(self, call: Term) -> Shape:
        shapes = [arg.shape for arg in call.args]
        both = broadcast_shape(self.name, call.args)
        self.slope(call.args[0], call.args[1], 0)  # Refuses a broadcast that is too large.
        if prod(both) > max(map(prod, shapes)):
            raise ShapeError(
                "shape mismatch: {name} would compare every entry with every other, {both}, "
                "because it is given {shapes}; flatten both",
                name=self.name,
                both=short_shape(both),
                shapes=describe_shapes(shapes),
            )
        return ()

    def kernel(self, call: Term) -> Kernel:
        entries = aligned(self.entries, call.args)
        return lambda prediction, target: _total(entries(prediction, target))

    def local(self, call: Term, out: Term, port: int) -> Local:
        slope = self.slope(call.args[0], call.args[1], port)
        shape = broadcast_shape(self.name, call.args)
        if slope.shape != shape:
            slope = spread(slope, via=(1,) * (len(shape) - slope.rank) + slope.shape, shape=shape)
        return gradient_row(slope)


class BinaryCrossEntropy(PairLoss):
    name, ports = "binary_cross_entropy", ("logit", "y")
    summary = "The yes/no loss of σ(logit) against a target y from 0 to 1."
    symbol = "BCE"
    numpy = "binary_cross_entropy({0}, {1})"
    torch = (
        'F.binary_cross_entropy_with_logits(*torch.broadcast_tensors({0}, {1}), reduction="sum")'
    )

    def entries(self, prediction: Array, target: Array) -> Array:
        linear = np.where(prediction > 0, 1 - target, -target) * prediction
        return np.asarray(linear + np.log1p(np.exp(-np.abs(prediction))))

    def slope(self, prediction: Term, target: Term, port: int) -> Term:
        return -prediction if port else sigmoid(prediction) - target


class HalfSquaredError(PairLoss):
    name, ports = "half_squared_error", ("o", "y")
    summary = "Half the sum of the squared differences."
    numpy, torch = "np.sum(({0} - {1}) ** 2) / 2", "torch.sum(({0} - {1}) ** 2) / 2"

    def entries(self, prediction: Array, target: Array) -> Array:
        return np.asarray(np.square(prediction - target) / 2)

    def slope(self, prediction: Term, target: Term, port: int) -> Term:
        return target - prediction if port else prediction - target


cross_entropy, one_hot = CrossEntropy(), OneHot()
binary_cross_entropy, half_squared_error = BinaryCrossEntropy(), HalfSquaredError()
