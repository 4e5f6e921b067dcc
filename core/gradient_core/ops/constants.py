"""Arrays that are made from sizes alone, such as an identity matrix. They have no gradient."""

from collections.abc import Callable, Mapping
from math import ceil, isfinite
from typing import Any

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array, Shape
from gradient_core.errors import OperationError
from gradient_core.ops.inputs import Leaf
from gradient_core.ops.operation import Locals, Operation, Term
from gradient_core.ops.options import real, whole, wholes
from gradient_core.phrases import Phrase

GROUP = "Constants"


class Made(Leaf):
    """Its options give its shape, by `measure`, and its entries, by `function`."""

    group, letter = GROUP, "c"

    def __init__(
        self,
        name: str,
        summary: str,
        options: Mapping[str, Any],
        measure: Callable[..., Shape],
        make: Callable[..., Any],
    ) -> None:
        super().__init__(name=name, summary=summary, function=make)
        self.options, self._measure = options, measure

    def shape(self, call: Term) -> Shape:
        return self._measure(**self.options_of(call))

    def array(self, call: Term) -> Array:
        return np.asarray(self.function(**self.options_of(call)), float)


def _eye_shape(rows: int, columns: int | None) -> Shape:
    return whole(rows, "rows", 1), whole(rows if columns is None else columns, "columns", 1)


def _range_shape(start: float, stop: float | None, step: float) -> Shape:
    first, last = (0, start) if stop is None else (start, stop)
    count = (real(last, "stop") - real(first, "start")) / (real(step, "step") or np.inf)
    if not isfinite(count) or not 0 < count <= limits.TENSOR_ENTRIES:
        raise OperationError("this range has no entries, or too many")
    return (ceil(count),)


def _full_shape(shape: object, value: object) -> Shape:
    real(value, "value")
    return wholes(shape, "shape", 1)


def _number_shape(of: object) -> Shape:
    if type(of) is tuple:
        raise OperationError("a whole shape is no number; pick one size, as in x.shape[0]")
    real(of, "a size")
    return ()


eye = Made(
    "eye",
    Phrase("The identity matrix."),
    {"rows": 2, "columns": None},
    _eye_shape,
    lambda rows, columns: np.eye(rows, columns),
)
arange = Made(
    "arange",
    Phrase("0, 1, 2, ... up to a number; or from `start` up to `stop`."),
    {"start": 3, "stop": None, "step": 1},
    _range_shape,
    lambda start, stop, step: (
        np.arange(0, start, step) if stop is None else np.arange(start, stop, step)
    ),
)
full = Made(
    "full",
    Phrase("An array in which every entry is `value`."),
    {"shape": 2, "value": 1},
    _full_shape,
    lambda shape, value: np.full(shape, value),
)
size = Made(
    "size",
    Phrase("A size as a number, written x.shape[0] or len(x)."),
    {"of": 1},
    _number_shape,
    lambda of: of,
)


@Operation.declare(GROUP, function=np.zeros_like, letter="c")
def zeros_like(x: Term, out: Term) -> Locals:
    """Zeros in the shape of x."""
    yield from ()


@Operation.declare(GROUP, function=np.ones_like, letter="c")
def ones_like(x: Term, out: Term) -> Locals:
    """Ones in the shape of x."""
    yield from ()
