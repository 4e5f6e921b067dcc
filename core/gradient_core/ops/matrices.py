"""Parts of a matrix, and a border around it."""

from typing import Any

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.errors import OperationError
from gradient_core.ops.indexing import GROUP, Slice, index, scatter
from gradient_core.ops.operation import Kernel, Locals, Moving, Operation, Term, selection
from gradient_core.ops.options import real, require_rank, whole, wholes


def _triangle_shape(call: Term) -> Shape:
    require_rank(call.args[0], call.op.name, 2)
    whole(call.options["diagonal"], "diagonal")
    return call.args[0].shape


@Moving.declare(
    GROUP,
    shape=_triangle_shape,
    kernel=lambda call: lambda x: np.tril(x, call.options["diagonal"]),
    numpy="np.tril({0}, {diagonal})",
    torch="torch.tril({0}, {diagonal})",
)
def tril(x: Term, out: Term, diagonal: int = 0) -> Locals:
    """The lower triangle: entries above the diagonal become 0.

    The entries that were set to 0 get no gradient.
    """
    yield selection(lambda up: tril(up, diagonal=diagonal))


@Moving.declare(
    GROUP,
    shape=_triangle_shape,
    kernel=lambda call: lambda x: np.triu(x, call.options["diagonal"]),
    numpy="np.triu({0}, {diagonal})",
    torch="torch.triu({0}, {diagonal})",
)
def triu(x: Term, out: Term, diagonal: int = 0) -> Locals:
    """The upper triangle: entries below the diagonal become 0.

    The entries that were set to 0 get no gradient.
    """
    yield selection(lambda up: triu(up, diagonal=diagonal))


def _diagonal_of(shape: Shape, offset: int) -> tuple[range, range]:
    """The rows and the columns of one diagonal."""
    row, column = max(-offset, 0), max(offset, 0)
    length = min(shape[0] - row, shape[1] - column)
    return range(row, row + length), range(column, column + length)


def _diag_shape(call: Term) -> Shape:
    (x,), offset = call.args, whole(call.options["diagonal"], "diagonal")
    require_rank(x, "diag", 1, 2)
    if x.rank == 1:
        return (x.shape[0] + abs(offset),) * 2
    if not (length := len(_diagonal_of(x.shape, offset)[0])):
        raise OperationError("this diagonal has no entries")
    return (length,)


def _diag_kernel(call: Term) -> Kernel:
    offset = call.options["diagonal"]
    if call.rank == 1:
        return lambda x: x.diagonal(offset, 1, 2)
    place = (slice(None), *_diagonal_of(call.shape, offset))

    def placed(x: Array) -> Array:
        result = np.zeros((len(x), *call.shape), x.dtype)
        result[place] = x
        return result

    return placed


@Moving.declare(
    GROUP,
    shape=_diag_shape,
    kernel=_diag_kernel,
    numpy="np.diag({0}, {diagonal})",
    torch="torch.diag({0}, {diagonal})",
)
def diag(x: Term, out: Term, diagonal: int = 0) -> Locals:
    """Makes a diagonal matrix of a vector, and takes the diagonal of a matrix.

    The gradient goes the other way: from a matrix to its diagonal, or onto a diagonal.
    """
    if x.rank == 1 or x.shape[0] == x.shape[1]:
        yield selection(lambda up: diag(up, diagonal=diagonal))
    else:
        place = tuple(map(tuple, _diagonal_of(x.shape, diagonal)))
        yield selection(lambda up: scatter(up, parts=place, into=x.shape))


def borders(x: Term, widths: Any, from_last: bool) -> list[tuple[int, ...]]:
    """For each axis, how much is added before and after it."""
    if from_last:
        flat = wholes(widths, "the width of a border", 0)
        pairs = [flat[start : start + 2] for start in range(0, len(flat), 2)]
        pairs = [(0, 0)] * (x.rank - len(pairs)) + pairs[::-1]
    else:
        is_nested = type(widths) is tuple and all(type(each) is tuple for each in widths)
        pairs = [
            wholes(each, "the width of a border", 0) for each in (widths if is_nested else [widths])
        ]
        pairs = [pair * 2 if len(pair) == 1 else pair for pair in pairs]
        pairs *= x.rank if len(pairs) == 1 else 1
    if len(pairs) != x.rank or any(len(pair) != 2 for pair in pairs):
        raise OperationError(
            "{widths} is not a width before and after each axis of {shape}",
            widths=widths,
            shape=x.shape,
        )
    return pairs


def _pad_shape(call: Term) -> Shape:
    (x,), given = call.args, call.options
    real(given["value"], "value")
    pairs = borders(x, given["widths"], given["from_last"])
    return tuple(size + sum(pair) for size, pair in zip(x.shape, pairs, strict=True))


def _pad_kernel(call: Term) -> Kernel:
    pairs = [(0, 0), *borders(call.args[0], call.options["widths"], call.options["from_last"])]
    return lambda x: np.pad(x, pairs, constant_values=call.options["value"])


@Operation.declare(GROUP, shape=_pad_shape, kernel=_pad_kernel)
def pad(x: Term, out: Term, widths: Any = 1, value: float = 0, from_last: bool = False) -> Locals:
    """Puts a border of zeros, or of `value`, around x.

    The border is constant, so its part of the gradient is cut off.
    """
    pairs = zip(borders(x, widths, from_last), x.shape, strict=True)
    inside = tuple(Slice(before, before + size, None) for (before, _), size in pairs)
    yield selection(lambda up: index(up, parts=inside))
