"""A shared matrix times rows of vectors, in the forms that BLAS is fastest with."""

from functools import cache
from math import prod
from operator import itemgetter

import numpy as np
from threadpoolctl import threadpool_info

from gradient_core.arrays import Array, Shape
from gradient_core.ops.operation import Kernel, Term, Unlisted

CACHE_LINE = 64
#: For a product up to about this size, times 32 rows, these kernels of OpenBLAS read the matrix
#: where it lies. For a larger one they first copy it, at every step of a loop.
SMALL_MATRIX, SMALL_KERNELS = 30_000, {"SkylakeX", "Cooperlake", "SapphireRapids"}
STRIP_WIDTHS = (64, 32)


class Bare(Unlisted):
    """A shared value without its axis of rows, which NumPy's fastest paths want."""

    name = "bare"

    def shape(self, call: Term) -> Shape:
        return call.args[0].shape[:: -1 if call.options.get("turned") else 1]

    def kernel(self, call: Term) -> Kernel:
        if call.options.get("turned"):
            return lambda x: x[0].T
        return itemgetter((0, ...))


class LaidOut(Unlisted):
    """A copy of a matrix that pays in a loop: row by row, from the start of a cache line.

    With `width`, it is a stack of strips of so many columns. Each run overwrites the last copy.
    """

    name = "laid_out"

    def kernel(self, call: Term) -> Kernel:
        (height, _), width = call.shape, call.options["width"]

        @cache
        def room(dtype: np.dtype[np.generic]) -> Array:
            size = prod(call.shape) * dtype.itemsize
            memory = np.empty(size + CACHE_LINE, np.uint8)
            flat = memory[-memory.ctypes.data % CACHE_LINE :][:size].view(dtype)
            return flat.reshape((-1, height, width) if width else call.shape)

        def copied(matrix: Array) -> Array:
            copy = room(matrix.dtype)
            copy[...] = matrix.reshape(height, -1, width).swapaxes(0, 1) if width else matrix
            return copy

        return copied


class Dot(Unlisted):
    """Rows of vectors times a bare matrix, or with `width` times its strips."""

    name = "dot"

    def shape(self, call: Term) -> Shape:
        return call.args[1].shape[1:]

    def kernel(self, call: Term) -> Kernel:
        (columns,), width = call.shape, call.options["width"]

        def by_strips(rows: Array, strips: Array) -> Array:
            result = np.empty((len(rows), len(strips), width), strips.dtype)
            np.matmul(rows, strips, result.swapaxes(0, 1))
            return result.reshape(len(rows), columns)

        return by_strips if width else np.ndarray.dot


bare, laid_out, dot = Bare(), LaidOut(), Dot()


@cache
def _has_small_kernels() -> bool:
    return any(pool.get("architecture") in SMALL_KERNELS for pool in threadpool_info())


def strip_width(shape: Shape) -> int:
    """0 where strips would gain nothing."""
    height, columns = shape
    if height * columns <= SMALL_MATRIX or not _has_small_kernels():
        return 0
    fitting = (w for w in STRIP_WIDTHS if height * w <= SMALL_MATRIX and not columns % w)
    return next(fitting, 0)
