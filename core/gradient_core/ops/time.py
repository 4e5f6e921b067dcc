"""The operations that know about steps. The gradient of a delay is a delay the other way."""

from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape
from gradient_core.errors import OperationError, ShapeError
from gradient_core.keys import Step
from gradient_core.ops.operation import Kernel, Level, Local, Locals, Operation, Term, selection
from gradient_core.ops.packing import Packing
from gradient_core.ops.reductions import spread

GROUP = "Time"


class Timed(Operation):
    uses_packing = True
    result_level = Level.TOKEN


class Delay(Timed):
    """A sequence, one step late."""

    letter = "d"

    @property
    def direction(self) -> int:
        """The way in which values travel: +1 to later steps, −1 to earlier ones."""
        return +1 if self is previous else -1

    def shape(self, call: Term) -> Shape:
        x, initial = call.args
        if x.level is not Level.TOKEN or initial.level is Level.TOKEN:
            raise OperationError("a delay needs a sequence, and one initial value that is not one")
        if not fits_into(initial.shape, x.shape):
            raise ShapeError(
                "shape mismatch: the initial state is {shape}, but each step is {other}",
                shape=describe_shape(initial.shape),
                other=describe_shape(x.shape),
            )
        return x.shape

    def kernel(self, call: Term) -> Kernel:
        def delayed(packing: Packing, x: Array, initial: Array) -> Array:
            step, example = packing.places
            source = step - self.direction
            inside = (source >= 0) & (source < packing.lengths[example])
            result = initial_rows(packing, initial, call.shape)[example]
            result[inside] = x[packing.starts[source[inside]] + example[inside]]
            return np.asarray(result)

        return delayed


@Delay.declare(GROUP)
def previous(x: Term, initial: Term, out: Term) -> Locals:
    """The value one step earlier, written s[t-1]."""
    yield selection(lambda up: following(up, 0))
    yield selection(lambda up: at_step(up, step=1, or_zero=True))


@Delay.declare(GROUP)
def following(x: Term, initial: Term, out: Term) -> Locals:
    """The value one step later, written s[t+1]."""
    yield selection(lambda up: previous(up, 0))
    yield selection(lambda up: at_step(up, step=-1, or_zero=True))


def initial_rows(packing: Packing, initial: Array, shape: Shape) -> Array:
    """An initial state, broadcast to one full row for each example."""
    missing = [1] * (len(shape) + 1 - initial.ndim)
    lifted = initial.reshape(len(initial), *missing, *initial.shape[1:])
    rows = np.empty((packing.examples, *shape), initial.dtype)
    rows[...] = lifted
    return rows


def fits_into(small: Shape, large: Shape) -> bool:
    """Whether `small` broadcasts to `large`."""
    pairs = zip(small[::-1], large[::-1], strict=False)
    return len(small) <= len(large) and all(a in (1, b) for a, b in pairs)


class OfSequence(Timed):
    """Makes one value of a whole sequence."""

    result_level = Level.EXAMPLE

    def level(self, call: Term) -> Level:
        if call.args[0].level is not Level.TOKEN:
            raise OperationError("{name} needs a sequence", name=self.name)
        return Level.EXAMPLE


def _rows_at(packing: Packing, step: int) -> Array:
    """The row of that step, for each example that is long enough."""
    lengths = packing.lengths[packing.lengths >= abs(step)]
    steps = np.full_like(lengths, step - 1) if step > 0 else lengths + step
    return np.asarray(packing.starts[steps] + np.arange(len(lengths)))


def _at_step_shape(call: Term) -> Shape:
    step = call.options["step"]
    if not isinstance(step, int) or step == 0:
        raise OperationError("step is 1, 2, ... from the start, or -1, -2, ... from the end")
    return call.args[0].shape


def _at_step_kernel(call: Term) -> Kernel:
    step = call.options["step"]

    def picked(packing: Packing, x: Array) -> Array:
        rows, shortest = _rows_at(packing, step), packing.lengths[-1]
        if len(rows) < packing.examples and not call.options.get("or_zero"):
            raise OperationError(
                "step {step} is out of range: T is {shortest}",
                step=Step.counted(step),
                shortest=shortest,
            )
        result = np.zeros((packing.examples, *call.shape), x.dtype)
        result[: len(rows)] = x[rows]
        return result

    return picked


@OfSequence.declare(GROUP, shape=_at_step_shape, kernel=_at_step_kernel)
def at_step(x: Term, out: Term, step: int = -1) -> Locals:
    """One step of a sequence, written s[1] or s[T]."""
    yield selection(lambda up: to_step(up, step=step, clock=x.clock))


#: These only hand a value from one step to another.
TO_ANOTHER_STEP = (previous, following, at_step)


class OverSteps(OfSequence):
    """A sum or a mean over the steps, and without an axis over the entries too."""

    letter = "total"

    def shape(self, call: Term) -> Shape:
        if call.options["axis"] not in (None, 0):
            raise OperationError("the axis of {name} is 0, or left out", name=self.name)
        return () if call.options["axis"] is None else call.args[0].shape


def _sum_kernel(call: Term) -> Kernel:
    axes = (0, *range(2, 2 + call.args[0].rank - call.rank))
    return lambda packing, x: packing.padded(x).sum(axis=axes)


def _mean_kernel(call: Term) -> Kernel:
    total, entries = _sum_kernel(call), prod(call.args[0].shape) // prod(call.shape)
    return lambda packing, x: _per_step(packing, total(packing, x)) / entries


def _to_all(upstream: Term, x: Term) -> Term:
    """The same gradient for every step and every entry of x."""
    if upstream.shape != x.shape:
        upstream = spread(upstream, via=(1,) * x.rank, shape=x.shape)
    return every_step(upstream, clock=x.clock)


@OverSteps.declare(GROUP, kernel=_sum_kernel)
def sum_steps(x: Term, out: Term, axis: int | None = None) -> Locals:
    """The sum over steps and entries, written sum(C); with axis=0, over steps alone."""
    yield Local("spread", lambda up: _to_all(up, x))


@OverSteps.declare(GROUP, kernel=_mean_kernel)
def mean_steps(x: Term, out: Term, axis: int | None = None) -> Locals:
    """The mean over steps and entries, written mean(C); with axis=0, over steps alone."""
    entries = prod(x.shape) // prod(out.shape)

    def pull(up: Term) -> Term:
        return _to_all(per_step(up if entries == 1 else up / entries, clock=x.clock), x)

    yield Local("spread", pull)


def _stack_shape(call: Term) -> Shape:
    steps = call.options["steps"]
    if not steps:
        raise OperationError(
            "a whole sequence can be one value only if it has steps, and as many in every "
            "example; write [t] after its name, or use sum or mean"
        )
    return (steps, *call.args[0].shape)


@OfSequence.declare(
    GROUP,
    shape=_stack_shape,
    function=lambda packing, x: packing.padded(x).swapaxes(0, 1),
    letter="S",
    numpy="np.stack([{0} for t in range(T)])",
    torch="torch.stack([{0} for t in range(T)])",
)
def stack(x: Term, out: Term) -> Locals:
    """A whole sequence as one value with a row for each step, written s."""
    yield selection(lambda up: unstack(up, clock=x.clock))


def _unstack_shape(call: Term) -> Shape:
    (x,), steps = call.args, call.options.get("steps")
    if x.level is Level.TOKEN or not x.rank or steps not in (None, x.shape[0]):
        raise ShapeError(
            "shape mismatch: [t] needs one value with a row for each of the {steps} steps, "
            "not {shape}",
            steps=steps,
            shape=describe_shape(x.shape),
        )
    return x.shape[1:]


def _unstack_kernel(call: Term) -> Kernel:
    def by_step(packing: Packing, x: Array) -> Array:
        each = np.broadcast_to(x, (packing.examples, *x.shape[1:]))
        return each.swapaxes(0, 1).reshape(packing.tokens, *call.shape)

    return by_step


@Timed.declare(
    GROUP, shape=_unstack_shape, kernel=_unstack_kernel, numpy="{0}[t]", torch="{0}[t].clone()"
)
def unstack(x: Term, out: Term) -> Locals:
    """The rows of one value as a sequence, written H[t].

    Each step's gradient goes back to its own row.
    """
    yield selection(lambda up: stack(up, steps=x.shape[0]))


# What follows is for writing rules with, and is not part of the equation language. Where no input
# is a sequence, the option `clock` says whose steps are meant.


def _to_step_kernel(call: Term) -> Kernel:
    def placed(packing: Packing, x: Array) -> Array:
        result = np.zeros((packing.tokens, *call.shape), x.dtype)
        result[_rows_at(packing, call.options["step"])] = x
        return result

    return placed


def _every_step_kernel(call: Term) -> Kernel:
    def repeated(packing: Packing, x: Array) -> Array:
        if len(x) == 1 and call.shape:
            return np.broadcast_to(x, (packing.tokens, *call.shape))
        return np.asarray(x.take(packing.places[1], 0, mode="clip"))

    return repeated


def _per_step(packing: Packing, x: Array) -> Array:
    return np.asarray(x / packing.lengths.astype(x.dtype).reshape(-1, *[1] * (x.ndim - 1)))


#: A sequence that is zero but for one step.
to_step = Timed(name="to_step", kernel=_to_step_kernel)
#: The same value at every step.
every_step = Timed(name="every_step", kernel=_every_step_kernel)
#: A value divided by its example's number of steps.
per_step = Timed(name="per_step", function=_per_step, result_level=Level.EXAMPLE, numpy="{0} / T")
