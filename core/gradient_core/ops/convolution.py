"""Convolution, which slides a window over the last one or two axes of its input.

The input has a shape (channels, length) or (channels, height, width), with or without an axis for
a batch before that. As in every library, "convolution" does not flip its kernel going forward.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gradient_core import limits
from gradient_core.arrays import Array, Shape, describe_shape
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.operation import Composed, Kernel, Local, Locals, Operation, Term
from gradient_core.ops.options import require_rank, wholes
from gradient_core.ops.reductions import reshaped, sum_
from gradient_core.ops.shapes import same_rows

GROUP = "Layers"


def in_last_axes(places: Iterable[int | slice]) -> Any:
    """An index into the last axes."""
    return (..., *places)


class Window(NamedTuple):
    """How a window slides. Each field has an entry for each axis that it slides along."""

    #: The size of the input.
    over: Shape
    size: Shape
    stride: Shape
    #: The zeros that are added before and after the input.
    before: Shape
    after: Shape
    dilation: Shape

    @property
    def reach(self) -> Shape:
        return tuple(
            gap * (size - 1) + 1 for gap, size in zip(self.dilation, self.size, strict=True)
        )

    @property
    def padded(self) -> Shape:
        return tuple(map(sum, zip(self.over, self.before, self.after, strict=True)))

    @property
    def places(self) -> Shape:
        """How many places it stops at, which is the size of the result."""
        each = zip(self.padded, self.reach, self.stride, strict=True)
        return tuple((size - reach) // stride + 1 for size, reach, stride in each)

    @property
    def _inside(self) -> tuple[Any, ...]:
        return (
            ...,
            *(slice(at, at + size) for at, size in zip(self.before, self.over, strict=True)),
        )

    def patches(self, x: Array, border: float = 0) -> Array:
        """What the window sees at each place: (..., *over) becomes (..., *places, *size)."""
        count = len(self.over)
        if self.padded != self.over:
            wide = np.full((*x.shape[:-count], *self.padded), border, x.dtype)
            wide[self._inside] = x
            x = wide
        seen = sliding_window_view(x, self.reach, tuple(range(-count, 0)))
        return np.asarray(
            seen[in_last_axes(slice(None, None, n) for n in self.stride + self.dilation)]
        )

    def overlaid(self, patches: Array) -> Array:
        """The way back: each patch is added at the place where it was seen."""
        total = np.zeros((*patches.shape[: -2 * len(self.over)], *self.padded), patches.dtype)
        for offset in product(*map(range, self.size)):
            total[in_last_axes(self._strided(offset))] += patches[in_last_axes(offset)]
        return np.asarray(total[self._inside])

    def _strided(self, offset: Shape) -> Iterator[slice]:
        """The entries that one entry of the window meets, over all its places."""
        for at, gap, stride, count in zip(
            offset, self.dilation, self.stride, self.places, strict=True
        ):
            yield slice(at * gap, at * gap + stride * (count - 1) + 1, stride)


def window_over(
    x: Term, count: int, size: object, stride: object, padding: object, dilation: object = 1
) -> Window:
    def each_axis(value: object, name: str, least: int = 1) -> Shape:
        given = wholes(value, name, least)
        if len(given) not in (1, count):
            raise OperationError("{name} is one number, or one for each axis", name=name)
        return given * (count // len(given))

    sizes, gaps = each_axis(size, "the size of a window"), each_axis(dilation, "dilation")
    found = Window(x.shape[-count:], sizes, each_axis(stride, "stride"), (), (), gaps)
    if padding == "same" and max(found.stride) == 1:
        before = tuple((reach - 1) // 2 for reach in found.reach)
        found = found._replace(before=before, after=tuple(reach // 2 for reach in found.reach))
    else:
        border = each_axis(0 if padding == "valid" else padding, "padding", 0)
        found = found._replace(before=border, after=border)
    if min(found.places) < 1:
        raise ShapeError(
            "shape mismatch: a window of {size} does not fit into {shape}",
            size=found.reach,
            shape=describe_shape(x.shape),
        )
    seen = max(prod(found.places) * prod(found.size), prod(found.padded))
    if prod(x.shape[:-count]) * seen > limits.MODEL_ENTRIES:
        raise OperationError(
            "the windows together are past the limit of {limit:,} entries",
            limit=limits.MODEL_ENTRIES,
        )
    return found


def _columns(window: Window, x: Array) -> Array:
    """For each image, a matrix with a column for each patch. A convolution is a product with it."""
    count = len(window.over)
    patches = window.patches(x.reshape(-1, *x.shape[-count - 1 :]))
    by_offset = np.moveaxis(patches, range(2, 2 + count), range(-count, 0))
    return by_offset.reshape(
        len(patches), x.shape[-count - 1] * prod(window.size), prod(window.places)
    )


def _for_each_kernel(work: Callable[[Array, Array], Array], shape: Shape) -> Kernel:
    """`work` takes any number of images and one set of kernels, which the rows usually share."""

    def worked(x: Array, kernels: Array) -> Array:
        if len(kernels) == 1:
            return work(x, kernels[0]).reshape(len(x), *shape)
        return np.reshape(list(map(work, *same_rows([x, kernels]))), (len(kernels), *shape))

    return worked


def _correlate_shape(call: Term) -> Shape:
    (x, kernels), window = call.args, call.options["window"]
    return (*x.shape[: 1 - kernels.rank], kernels.shape[0], *window.places)


def _correlate_kernel(call: Term) -> Kernel:
    window = call.options["window"]
    return _for_each_kernel(lambda x, k: k.reshape(len(k), -1) @ _columns(window, x), call.shape)


def _to_input_kernel(call: Term) -> Kernel:
    window = call.options["window"]
    count = len(window.over)

    def spread(up: Array, kernels: Array) -> Array:
        flat = up.reshape(-1, len(kernels), prod(window.places))
        columns = kernels.reshape(len(kernels), -1).T @ flat
        by_offset = columns.reshape(len(flat), *kernels.shape[1:], *window.places)
        return np.asarray(
            window.overlaid(np.moveaxis(by_offset, range(2, 2 + count), range(-count, 0)))
        )

    return _for_each_kernel(spread, call.shape)


def _to_kernels_kernel(call: Term) -> Kernel:
    window, shape = call.options["window"], call.shape
    images = prod(call.args[0].shape[: 1 - call.rank])

    def gathered(up: Array, x: Array) -> Array:
        up, x = same_rows([up, x])
        each = up.reshape(-1, shape[0], prod(window.places)) @ _columns(window, x).swapaxes(1, 2)
        if call.options.get("summed"):
            return np.asarray(each.sum(axis=0).reshape(1, *shape))
        return np.asarray(each.reshape(len(up), images, *shape).sum(axis=1))

    return gathered


def shape_into(call: Term) -> Shape:
    return tuple(call.options["into"])


#: A convolution without its bias, and its gradients by the input and by the kernels.
correlate = Operation(
    name="correlate",
    shape=_correlate_shape,
    kernel=_correlate_kernel,
)
to_input = Operation(
    name="conv_transpose",
    shape=shape_into,
    kernel=_to_input_kernel,
)
to_kernels = Operation(
    name="patch_sum",
    shape=shape_into,
    kernel=_to_kernels_kernel,
    sums_rows_from=0,
)


def _convolution(count: int) -> Callable[..., Term]:
    def convolved(x: Term, weight: Term, bias: Term | None = None, **sliding: object) -> Term:
        require_rank(x, f"conv{count}d", count + 1, count + 2)
        if weight.rank != count + 2 or weight.shape[1] != x.shape[-count - 1]:
            raise ShapeError(
                "shape mismatch: the input has {channels} channels, so the kernels need the shape "
                "(outputs, {channels}, {sizes}), and not {shape}",
                channels=x.shape[-count - 1],
                sizes=", ".join(["size"] * count),
                shape=weight.shape,
            )
        if bias is not None and bias.shape != weight.shape[:1]:
            raise ShapeError(
                "shape mismatch: the bias needs one entry for each of {count} kernels, not {shape}",
                count=weight.shape[0],
                shape=describe_shape(bias.shape),
            )
        found = correlate(x, weight, window=window_over(x, count, weight.shape[2:], **sliding))
        return found if bias is None else found + reshaped(bias, (*bias.shape, *[1] * count))

    return convolved


def _back_through_convolution(x: Term, weight: Term, *sliding: object) -> Locals:
    window = window_over(x, weight.rank - 2, weight.shape[2:], *sliding)
    yield Local("dense", lambda up: to_input(up, weight, window=window, into=x.shape))
    yield Local("dense", lambda up: to_kernels(up, x, window=window, into=weight.shape))
    but_channels = tuple(axis for axis in range(x.rank) if axis != x.rank - weight.rank + 1)
    yield Local("spread", lambda up: sum_(up, axis=but_channels))


@Composed.declare(
    GROUP,
    function=_convolution(1),
    letter="z",
    torch="F.conv1d({all}, stride={stride}, padding={padding}, dilation={dilation})",
)
def conv1d(
    x: Term,
    weight: Term,
    bias: Term | None = None,
    *,
    out: Term,
    stride: int | Shape = 1,
    padding: int | Shape | str = 0,
    dilation: int | Shape = 1,
) -> Locals:
    """Slides each kernel along x, which has a row for each channel.

    An input gets the upstream gradient convolved with the flipped kernel. A weight gets the sum,
    over all places, of the input that it met there times that place's gradient.
    """
    return _back_through_convolution(x, weight, stride, padding, dilation)


@Composed.declare(
    GROUP,
    function=_convolution(2),
    letter="z",
    torch="F.conv2d({all}, stride={stride}, padding={padding}, dilation={dilation})",
)
def conv2d(
    x: Term,
    weight: Term,
    bias: Term | None = None,
    *,
    out: Term,
    stride: int | Shape = 1,
    padding: int | Shape | str = 0,
    dilation: int | Shape = 1,
) -> Locals:
    """Slides each kernel over an image x of the shape (channels, height, width).

    An input gets the upstream gradient convolved with the flipped kernel. A weight gets the sum,
    over all places, of the input that it met there times that place's gradient.
    """
    return _back_through_convolution(x, weight, stride, padding, dilation)


CONVOLUTIONS = (conv1d, conv2d)
