"""Changes the weights, given their gradients: by SGD, momentum or Adam.

Two things make it fast. The ordinary parameters lie side by side in one array, so one operation
updates them all. And in a table of word vectors, only the rows that the batch used are updated.
"""

from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from math import sqrt
from typing import Any

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.training_setup import Options
from gradient_core.explain.trace import Trace
from gradient_core.explain.update import Update, clip_factor
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops.indexing import SparseRows, dense_rows

MOMENTUM, BETA2, EPSILON = 0.9, 0.999, 1e-8
MOST_HALVINGS = 8
MOMENTS = {"sgd": 0, "momentum": 1, "adam": 2}
#: The key of the shared buffer in `state`.
DENSE = NOWHERE


class Optimiser:
    def __init__(
        self,
        arrays: MutableMapping[Key, Array],
        dense: list[Key],
        sparse: list[Key],
        options: Options,
    ) -> None:
        """Replaces these entries of `arrays` with views that every step changes in place."""
        self.options, self.sparse = options, sparse
        flat = np.concatenate([arrays[key].ravel() for key in dense] or [np.zeros(0, np.float32)])
        #: For the shared array and for each table: the weights, and then the optimiser's *moments*,
        #: which are running sums of past gradients and of their squares.
        self.state: dict[Key, list[Array]] = {}
        for key, weights in {DENSE: flat, **{key: arrays[key][0] for key in sparse}}.items():
            moments = range(MOMENTS[options.optimizer])
            self.state[key] = [weights, *(np.zeros(weights.shape, weights.dtype) for _ in moments)]
        ends = np.cumsum([0, *(arrays[key].size for key in dense)])
        self._slices = {key: slice(ends[i], ends[i + 1]) for i, key in enumerate(dense)}
        for key, place in self._slices.items():
            arrays[key] = flat[place].reshape(arrays[key].shape)
        self._gradient = np.empty_like(flat)
        self._gradient_parts = [
            (key, self._gradient[place].reshape(arrays[key].shape))
            for key, place in self._slices.items()
        ]
        #: The same tables, with each row as one item. NumPy writes those several times faster.
        self._by_row = {
            key: [array.view(f"V{array.strides[0]}") for array in self.state[key]] for key in sparse
        }

    def step(
        self, gradients: Mapping[Key, Any], rate: float, number: int, measure: bool
    ) -> dict[Key, tuple[float, float]] | None:
        """Takes update `number`. If the gradient is not finite, changes nothing and returns None.

        With `measure`, it returns two numbers for each parameter: the norm of its gradient, and the
        norm of its update divided by its own norm.
        """
        flat = self._gradient
        for key, part in self._gradient_parts:
            part[...] = gradients[key]
        squares = float(flat.dot(flat))
        for key in self.sparse:
            entries = gradients[key].rows.ravel()
            squares += float(entries.dot(entries))
        if not squares < np.inf:
            return None
        scale, measured = clip_factor(sqrt(squares), self.options.clip), {}
        weights, *moments = self.state[DENSE]
        change = self._change(flat, scale, weights, moments, rate, number)
        if measure:
            measured = {
                key: _measured(flat[place], change[place], weights[place])
                for key, place in self._slices.items()
            }
        weights -= change
        for key in self.sparse:
            rows: SparseRows = gradients[key]
            used, *moments = taken = [array.take(rows.ids, 0) for array in self.state[key]]
            change = self._change(rows.rows, scale, used, moments, rate, number)
            if measure:
                measured[key] = _measured(rows.rows, change, used)
            used -= change
            for array, part in zip(self._by_row[key], taken, strict=True):
                array.put(rows.ids, part.view(array.dtype))
        return measured

    def _change(
        self,
        gradient: Array,
        scale: float,
        weights: Array,
        moments: list[Array],
        rate: float,
        number: int,
    ) -> Array:
        """What to subtract from the weights. The moments are brought up to date in place."""
        if not moments:
            change = gradient * (rate * scale)
        elif len(moments) == 1:
            moments[0] *= MOMENTUM
            moments[0] += gradient * scale
            change = moments[0] * rate
        else:
            # Adam's usual factors 1 − β are applied once, in the constants below. That saves two
            # passes over the arrays.
            mean, square = moments
            gradient = gradient if scale == 1 else gradient * scale
            mean *= MOMENTUM
            mean += gradient
            square *= BETA2
            change = gradient * gradient
            square += change
            spread = sqrt((1 - BETA2) / (1 - BETA2**number))
            np.sqrt(square, out=change)
            change += EPSILON / spread
            np.divide(mean, change, out=change)
            change *= rate * (1 - MOMENTUM) / (1 - MOMENTUM**number) / spread
            if not number % 64:  # Moments that decay into subnormal numbers slow every step.
                mean[abs(mean) < 1e-20] = 0
        if self.options.weight_decay:
            change += weights * (rate * self.options.weight_decay)
        return change


def added(gradients: list[Any], as_rows: bool) -> Array | SparseRows:
    """The sum of one parameter's gradients from the parts of a batch."""
    if not as_rows:
        return np.asarray(sum(map(dense_rows, gradients)))
    parts = [
        each
        if isinstance(each, SparseRows)
        else SparseRows(np.arange(each.shape[1]), each[0], each.shape[1:])
        for each in gradients
    ]
    if len(parts) == 1:
        return parts[0]
    ids = np.unique(np.concatenate([part.ids for part in parts]))
    rows = np.zeros((len(ids), *parts[0].rows.shape[1:]), parts[0].rows.dtype)
    for part in parts:
        rows[ids.searchsorted(part.ids)] += part.rows
    return SparseRows(ids, rows, parts[0].shape)


def _measured(gradient: Array, change: Array, weights: Array) -> tuple[float, float]:
    length, moved, size = (sqrt(np.vdot(array, array)) for array in (gradient, change, weights))
    return length, moved / size if size else float("nan")


def gentle_update(trace: Trace) -> Update:
    """The trace's update, with its rate halved until the loss falls, as it may overshoot."""
    update = trace.update
    for _ in range(MOST_HALVINGS):
        if update.loss_after < update.loss_before:
            break
        update = replace(update, rate=update.rate / 2)
    return update
