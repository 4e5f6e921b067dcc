"""Matrix products, and operations that rearrange entries."""

from collections.abc import Sequence
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape, describe_shapes
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.indexing import Slice, index
from gradient_core.ops.operation import (
    Kernel,
    Local,
    Locals,
    Operation,
    Term,
    gradient_row,
    selection,
)
from gradient_core.ops.reductions import reshape
from gradient_core.phrases import Phrase

GROUP = "Vectors and matrices"


def _matrix_vector(matrix: Array, vector: Array) -> Array:
    if len(matrix) == 1:
        return np.asarray(vector @ matrix[0].T)  # One product serves all rows.
    return np.asarray((matrix @ vector[:, :, None])[:, :, 0])


def _matmul_shape(call: Term) -> Shape:
    a, b = (arg.shape for arg in call.args)
    if a and b and a[-1] == b[0]:
        return a[:-1] + b[1:]
    why = (
        Phrase("the inner sizes {a} and {b} differ", a=a[-1], b=b[0])
        if a and b
        else Phrase("use * with a scalar")
    )
    raise ShapeError(
        "shape mismatch: @ cannot multiply {shape} by {other}; {why}",
        shape=describe_shape(a),
        other=describe_shape(b),
        why=why,
    )


def _matmul_kernel(call: Term) -> Kernel:
    match call.args[0].rank, call.args[1].rank:
        case 1, 1:
            return np.vecdot
        case 2, 1:
            return _matrix_vector
        case 1, 2:
            return lambda a, b: _matrix_vector(b.swapaxes(1, 2), a)
    return np.matmul


@Operation.declare(GROUP, shape=_matmul_shape, kernel=_matmul_kernel, spelling="@", letter="m")
def matmul(a: Term, b: Term, out: Term) -> Locals:
    """The matrix product, or the dot product of two vectors."""
    match a.rank, b.rank:
        case 1, 1:
            yield gradient_row(b)
            yield gradient_row(a)
        case 2, 1:
            yield Local("outer", lambda up: outer(up, b), b)
            yield Local("matrix", lambda up: a.T @ up, a)
        case 1, 2:
            yield Local("matrix", lambda up: b @ up, b.T)
            yield Local("outer", lambda up: outer(a, up), a, factor_first=True)
        case 2, 2:
            yield Local("product", lambda up: up @ b.T, b.T)
            yield Local("product", lambda up: a.T @ up, a.T, factor_first=True)


def _outer_shape(call: Term) -> Shape:
    a, b = (arg.shape for arg in call.args)
    if len(a) != 1 or len(b) != 1:
        raise OperationError(
            "outer needs two vectors, not {shape} and {other}",
            shape=describe_shape(a),
            other=describe_shape(b),
        )
    return a + b


def _outer_kernel(call: Term) -> Kernel:
    def summed(a: Array, b: Array) -> Array:
        a, b = (a, b) if len(a) == len(b) else same_rows([a, b])
        return np.asarray(a.T.dot(b)[None])

    return summed if call.options.get("summed") else lambda a, b: a[:, :, None] * b[:, None, :]


@Operation.declare(GROUP, shape=_outer_shape, kernel=_outer_kernel, sums_rows=True, letter="M")
def outer(a: Term, b: Term, out: Term) -> Locals:
    """The matrix of all products aᵢ bⱼ of two vectors."""
    yield Local("product", lambda up: up @ b, b)
    yield Local("product", lambda up: a @ up, a, factor_first=True)


@Operation.declare(
    GROUP,
    shape=lambda call: call.args[0].shape[::-1],
    kernel=lambda call: (lambda x: x.swapaxes(1, 2)) if call.rank == 2 else (lambda x: x),
    written="{0}.T",
)
def transpose(x: Term, out: Term) -> Locals:
    """Swaps rows and columns, written x.T."""
    yield selection(lambda up: up.T)


@Operation.declare(
    GROUP,
    shape=lambda call: (prod(call.args[0].shape),),
    kernel=lambda call: lambda x: x.reshape(len(x), *call.shape),
    letter="x",
    numpy="np.ravel({0})",
    torch="torch.reshape({0}, (-1,))",
)
def flatten(x: Term, out: Term) -> Locals:
    """All entries as one vector, row by row."""
    yield selection(lambda up: reshape(up, x.shape))


def same_rows(arrays: Sequence[Array]) -> list[Array]:
    """The arrays, with shared ones repeated to as many rows as the others have."""
    rows = next((len(array) for array in arrays if len(array) != 1), 1)
    return [a if len(a) == rows else np.broadcast_to(a, (rows, *a.shape[1:])) for a in arrays]


def _part_at(place: int | Slice) -> Local:
    return selection(lambda up: index(up, parts=(place,)))


def _concat_shape(call: Term) -> Shape:
    for arg in call.args:
        if arg.rank > 1:
            raise OperationError(
                "concat joins scalars and vectors, not {shape}; flatten it first",
                shape=describe_shape(arg.shape),
            )
    return (sum(prod(arg.shape) for arg in call.args),)


def _end_to_end(*parts: Array) -> Array:
    return np.concatenate([p[:, None] if p.ndim == 1 else p for p in same_rows(parts)], axis=1)


@Operation.declare(
    GROUP,
    shape=_concat_shape,
    function=_end_to_end,
    ports=("a", "b"),
    letter="x",
    numpy="np.hstack([{all}])",
    torch="torch.hstack([{all}])",
)
def concat(*parts: Term, out: Term) -> Locals:
    """Joins scalars and vectors into one vector."""
    start = 0
    for part in parts:
        yield _part_at(Slice(start, start + part.shape[0], None) if part.rank else start)
        start += prod(part.shape)


def _rows_shape(call: Term) -> Shape:
    shapes = list(dict.fromkeys(arg.shape for arg in call.args))
    if len(shapes) > 1:
        both = describe_shapes(shapes[:2])
        raise ShapeError("shape mismatch: one list cannot hold {both}", both=both)
    return (len(call.args), *shapes[0])


@Operation.declare(
    GROUP,
    shape=_rows_shape,
    function=lambda *parts: np.stack(same_rows(parts), axis=1),
    ports=("a", "b"),
    numpy="np.stack([{all}])",
    torch="torch.stack([{all}])",
)
def rows(*parts: Term, out: Term) -> Locals:
    """A vector of scalars or a matrix of vectors, also written [a, b]."""
    yield from map(_part_at, range(len(parts)))
