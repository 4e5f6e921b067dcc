"""The mistakes that are made in going back through a convolution, a pooling, a norm or a permute.

They are variants of more general mistakes, which ask for them wire by wire.
"""

from collections.abc import Iterator
from math import prod

from gradient_core.checking.slips import Slip, on_wire, swapped, upstream_of
from gradient_core.engine.backward import Wire
from gradient_core.engine.plan import Plan
from gradient_core.ops import (
    arithmetic,
    convolution,
    layers,
    pooling,
    reductions,
    shapes,
    statistics,
)
from gradient_core.ops.operation import Symbol, Term
from gradient_core.phrases import Phrase


def turned_wrongly(plan: Plan, wire: Wire) -> Iterator[Slip]:
    call, message = plan.calls[wire.node], wire.message
    if call.op in convolution.CONVOLUTIONS and wire.port < 2:
        kernels = call.args[1]
        axes = tuple(range(2, kernels.rank))
        if wire.port:
            flipped = shapes.flip(message, axis=axes)
            yield on_wire(Phrase("the kernel's gradient is flipped"), wire, flipped)
        elif isinstance(kernels, Symbol):
            unflipped = swapped(message, kernels.name, shapes.flip(kernels, axis=axes))
            yield on_wire(Phrase("the kernel is not flipped on the way back"), wire, unflipped)
    if isinstance(call.op, shapes.Permuting) and call.rank > 2:
        upstream = upstream_of(plan, wire)
        forced = reductions.reshaped(upstream, message.shape)
        yield on_wire(Phrase("a reshape stands for putting the axes back"), wire, forced)
        again = shapes.permute(upstream, axes=call.op.order(call))
        if again.shape == message.shape:
            yield on_wire(Phrase("the axes are permuted again, and not back"), wire, again)


def oversimplified(plan: Plan, wire: Wire) -> Iterator[Slip]:
    call, upstream = plan.calls[wire.node], upstream_of(plan, wire)
    if isinstance(call.op, pooling.Pooling):
        window = call.op.window_of(call)
        to_all = pooling.share_out(upstream, window=window, into=wire.message.shape)
        if call.op in pooling.MAX_POOLINGS:
            yield on_wire(Phrase("every entry of a window gets its gradient"), wire, to_all)
            shared = to_all / prod(window.size)
            yield on_wire(Phrase("the gradient is shared as in average pooling"), wire, shared)
    # A batch norm that is given its mean and variance rightly takes them for constants.
    if call.op in (layers.layer_norm, layers.batch_norm) and not wire.port and len(call.args) < 4:
        variant = Phrase("the mean and the variance are taken for constants")
        yield on_wire(variant, wire, upstream * _direct_slope(call))


def channels_last(plan: Plan, wire: Wire) -> Term | None:
    """For a bias or a weight with an entry for each channel: what is summed to its gradient."""
    call, message = plan.calls[wire.node], wire.message
    is_layer = call.op in (*convolution.CONVOLUTIONS, layers.batch_norm)
    if not (is_layer and message.args and message.op is reductions.sum_ and message.rank == 1):
        return None
    wide, summed = message.args[0], message.options["axis"]
    (channel,) = set(range(wide.rank)) - set(summed)
    return shapes.permute(wide, axes=(*summed, channel))


def _direct_slope(call: Term) -> Term:
    """A norm's weight over its standard deviation: the slope by x if that were all x changed."""
    x, *weights = call.args[:2]
    if call.op is layers.batch_norm:
        axes = (0, *range(2, x.rank))
        weights = [
            reductions.reshaped(each, (*each.shape, *[1] * (x.rank - 2))) for each in weights
        ]
    else:
        sizes = call.options["shape"]
        axes = tuple(range(x.rank))[-(len(sizes) if isinstance(sizes, tuple) else 1) :]
    variance = statistics.variance(x, axis=axes, keepdims=True)
    return (weights[0] if weights else 1) / arithmetic.sqrt(variance + call.options["eps"])
