"""Matrix products, and operations that rearrange entries."""

from collections.abc import Sequence
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape, describe_shapes
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.arithmetic import Operator
from gradient_core.ops.indexing import Slice, index
from gradient_core.ops.local import Local, gradient_row, selection
from gradient_core.ops.operation import Kernel, Operation, Term
from gradient_core.ops.reductions import reshape
from gradient_core.phrases import Phrase

GROUP = "Vectors and matrices"


def _matrix_vector(matrix: Array, vector: Array) -> Array:
    if len(matrix) == 1:
        return np.asarray(vector @ matrix[0].T)  # One product serves all rows.
    return np.asarray((matrix @ vector[:, :, None])[:, :, 0])


class Matmul(Operator):
    name, spelling, group, letter = "matmul", "@", GROUP, "m"
    summary = "The matrix product, or the dot product of two vectors."

    def shape(self, call: Term) -> Shape:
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

    def kernel(self, call: Term) -> Kernel:
        match call.args[0].rank, call.args[1].rank:
            case 1, 1:
                return np.vecdot
            case 2, 1:
                return _matrix_vector
            case 1, 2:
                return lambda a, b: _matrix_vector(b.swapaxes(1, 2), a)
        return np.matmul

    def local(self, call: Term, out: Term, port: int) -> Local:
        a, b = call.args
        match a.rank, b.rank, port:
            case 1, 1, _:
                return gradient_row(call.args[1 - port])
            case 2, 1, 0:
                return Local("outer", lambda up: outer(up, b), b)
            case 2, 1, 1:
                return Local("matrix", lambda up: a.T @ up, a)
            case 1, 2, 0:
                return Local("matrix", lambda up: b @ up, b.T)
            case 1, 2, 1:
                return Local("outer", lambda up: outer(a, up), a, factor_first=True)
            case 2, 2, 0:
                return Local("product", lambda up: up @ b.T, b.T)
        return Local("product", lambda up: a.T @ up, a.T, factor_first=True)


class Outer(Operation):
    name, summary, group = "outer", "The matrix of all products aᵢ bⱼ of two vectors.", GROUP
    ports, letter, sums_rows = ("a", "b"), "M", True

    def shape(self, call: Term) -> Shape:
        a, b = (arg.shape for arg in call.args)
        if len(a) != 1 or len(b) != 1:
            raise OperationError(
                "outer needs two vectors, not {shape} and {other}",
                shape=describe_shape(a),
                other=describe_shape(b),
            )
        return a + b

    def kernel(self, call: Term) -> Kernel:
        def summed(a: Array, b: Array) -> Array:
            a, b = (a, b) if len(a) == len(b) else same_rows([a, b])
            return np.asarray(a.T.dot(b)[None])

        return summed if call.options.get("summed") else lambda a, b: a[:, :, None] * b[:, None, :]

    def local(self, call: Term, out: Term, port: int) -> Local:
        a, b = call.args
        if port:
            return Local("product", lambda up: a @ up, a, factor_first=True)
        return Local("product", lambda up: up @ b, b)


class Transpose(Operation):
    name, summary, group = "transpose", "Swaps rows and columns, written x.T.", GROUP
    written = "{0}.T"

    def shape(self, call: Term) -> Shape:
        return call.args[0].shape[::-1]

    def kernel(self, call: Term) -> Kernel:
        return (lambda x: x.swapaxes(1, 2)) if call.rank == 2 else (lambda x: x)

    def local(self, call: Term, out: Term, port: int) -> Local:
        return selection(lambda upstream: upstream.T)


class Flatten(Operation):
    name, summary, group, letter = "flatten", "All entries as one vector, row by row.", GROUP, "x"
    numpy, torch = "np.ravel({0})", "torch.reshape({0}, (-1,))"

    def shape(self, call: Term) -> Shape:
        return (prod(call.args[0].shape),)

    def kernel(self, call: Term) -> Kernel:
        size = call.shape[0]
        return lambda x: x.reshape(len(x), size)

    def local(self, call: Term, out: Term, port: int) -> Local:
        return selection(lambda upstream: reshape(upstream, call.args[0].shape))


def same_rows(arrays: Sequence[Array]) -> list[Array]:
    """The arrays, with shared ones repeated to as many rows as the others have."""
    rows = next((len(array) for array in arrays if len(array) != 1), 1)
    return [a if len(a) == rows else np.broadcast_to(a, (rows, *a.shape[1:])) for a in arrays]


class Concat(Operation):
    name, summary, group = "concat", "Joins scalars and vectors into one vector.", GROUP
    ports, variadic, letter = ("a", "b"), True, "x"
    numpy, torch = "np.hstack([{all}])", "torch.hstack([{all}])"

    def shape(self, call: Term) -> Shape:
        for arg in call.args:
            if arg.rank > 1:
                raise OperationError(
                    "concat joins scalars and vectors, not {shape}; flatten it first",
                    shape=describe_shape(arg.shape),
                )
        return (sum(prod(arg.shape) for arg in call.args),)

    def kernel(self, call: Term) -> Kernel:
        return lambda *parts: np.concatenate(
            [part[:, None] if part.ndim == 1 else part for part in same_rows(parts)], axis=1
        )

    def local(self, call: Term, out: Term, port: int) -> Local:
        start, part = sum(prod(arg.shape) for arg in call.args[:port]), call.args[port]
        place = Slice(start, start + part.shape[0], None) if part.rank else start
        return selection(lambda upstream: index(upstream, parts=(place,)))


class Rows(Operation):
    name, group, ports, variadic = "rows", GROUP, ("a", "b"), True
    summary = "A vector of scalars or a matrix of vectors, also written [a, b]."
    numpy, torch = "np.stack([{all}])", "torch.stack([{all}])"

    def shape(self, call: Term) -> Shape:
        shapes = list(dict.fromkeys(arg.shape for arg in call.args))
        if len(shapes) > 1:
            both = describe_shapes(shapes[:2])
            raise ShapeError("shape mismatch: one list cannot hold {both}", both=both)
        return (len(call.args), *shapes[0])

    def kernel(self, call: Term) -> Kernel:
        return lambda *parts: np.stack(same_rows(parts), axis=1)

    def local(self, call: Term, out: Term, port: int) -> Local:
        return selection(lambda upstream: index(upstream, parts=(port,)))


matmul, outer, transpose = Matmul(), Outer(), Transpose()
flatten, concat, rows = Flatten(), Concat(), Rows()
