"""Names for arrays and shapes, and how both are written for people."""

from collections.abc import Iterable
from functools import reduce
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gradient_core.phrases import Phrase

Array = NDArray[Any]
Shape = tuple[int, ...]


def describe_shape(shape: Shape) -> str:
    """A shape as part of a sentence."""
    if not shape:
        return Phrase("a scalar ()")
    if len(shape) == 1:
        return Phrase("a vector {shape}", shape=shape)
    if len(shape) == 2:
        return Phrase("a matrix {shape}", shape=shape)
    return Phrase("a tensor {shape}", shape=shape)


def describe_shapes(shapes: Iterable[Shape]) -> str:
    return reduce(lambda a, b: Phrase("{a} and {b}", a=a, b=b), map(describe_shape, shapes))


def short_shape(shape: Shape) -> str:
    return " × ".join(map(str, shape)) or Phrase("scalar")


def index_label(index: Iterable[int]) -> str:
    """An index as the equations write it. That of a scalar is empty."""
    listed = ", ".join(map(str, index))
    return listed and f"[{listed}]"


def entry_label(shape: Shape, entry: int) -> str:
    """The index of an entry that is counted row by row."""
    return index_label(map(int, np.unravel_index(entry, shape)))


def slice_count(array: Array) -> int:
    """How many matrices a tensor is shown as. They are made of its last two axes."""
    return prod(array.shape[:-2])


def slice_at(array: Array, number: int) -> tuple[str, Array]:
    """One of those matrices, and its label, such as [0, 1, :, :]."""
    index = np.unravel_index(number, array.shape[:-2])
    return f"[{', '.join(map(str, index))}, :, :]", array[index]


def format_number(value: float, digits: int = 4) -> str:
    """A number to so many significant digits. Only zero reads as 0."""
    if np.isnan(value):
        return "NaN"
    if np.isinf(value):
        return "∞" if value > 0 else "−∞"
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def exact_number(value: float) -> str:
    """A number as Python reads it back, to the last bit."""
    return repr(float(value)).removesuffix(".0").replace("inf", "1e999")


def largest(array: Array) -> Any:
    """The largest entry, or a NaN among them. On small arrays, far faster than `max`."""
    return array.item(array.argmax())


def largest_size(array: Array) -> float:
    """The largest magnitude of any finite entry."""
    top = max(float(array.max(initial=0)), -float(array.min(initial=0)))
    return top if np.isfinite(top) else float(np.abs(array[np.isfinite(array)]).max(initial=0))


def steepest_entry(array: Array) -> tuple[int, ...]:
    """The index of the entry of the largest magnitude."""
    return tuple(map(int, np.unravel_index(np.abs(array).argmax(), array.shape)))


def norm(array: Array, keep: int = 0) -> Array:
    """The Euclidean norm over all but the first `keep` axes, safe from overflow and underflow."""
    axes = tuple(range(keep, array.ndim))
    with np.errstate(all="ignore"):
        largest = np.abs(array).max(axis=axes, keepdims=True, initial=0)
        unit = np.where(np.isfinite(largest) & (largest > 0), largest, 1)
        return np.asarray(np.sqrt(np.square(array / unit).sum(axis=axes)) * unit.squeeze(axes))


def short_value(array: Array) -> str:
    """A few numbers as they are, and more by their norm."""
    if array.size > 4:
        return Phrase("(norm {norm})", norm=format_number(float(norm(array)), 3))
    entries = ", ".join(format_number(entry, 3) for entry in array.flat)
    return f"[{entries}]" if array.ndim else entries
