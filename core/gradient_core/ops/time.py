"""The operations that know about steps. The gradient of a delay is a delay the other way."""

from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.local import Local, selection
from gradient_core.ops.operation import Kernel, Level, Operation, Term
from gradient_core.ops.packing import Packing
from gradient_core.ops.reductions import spread


class Timed(Operation):
    uses_packing = True
    result_level = Level.TOKEN

    def level(self, call: Term) -> Level:
        return self.result_level


class Delay(Timed):
    """A sequence, one step late. `direction` is the way in which values travel."""

    group, ports, letter = "Time", ("x", "initial"), "d"

    def __init__(self, name: str, direction: int, summary: str) -> None:
        self.name, self.direction, self.summary = name, direction, summary
        super().__init__()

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

    def local(self, call: Term, out: Term, port: int) -> Local:
        if port:
            edge = 1 if self.direction > 0 else -1
            return selection(lambda upstream: at_step(upstream, step=edge, or_zero=True))
        return selection(
            lambda upstream: (following if self is previous else previous)(upstream, 0)
        )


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

    group, result_level = "Time", Level.EXAMPLE

    def level(self, call: Term) -> Level:
        if call.args[0].level is not Level.TOKEN:
            raise OperationError("{name} needs a sequence", name=self.name)
        return Level.EXAMPLE


def step_text(step: int) -> str:
    """1, 2, ... count from the first step; −1, −2, ... are T, T-1, ..."""
    return str(step) if step > 0 else "T" if step == -1 else f"T{step + 1}"


def _rows_at(packing: Packing, step: int) -> Array:
    """The row of that step, for each example that is long enough."""
    lengths = packing.lengths[packing.lengths >= abs(step)]
    steps = np.full_like(lengths, step - 1) if step > 0 else lengths + step
    return np.asarray(packing.starts[steps] + np.arange(len(lengths)))


class AtStep(OfSequence):
    name, summary = "at_step", "One step of a sequence, written s[1] or s[T]."
    options = {"step": -1}

    def shape(self, call: Term) -> Shape:
        step = call.options["step"]
        if not isinstance(step, int) or step == 0:
            raise OperationError("step is 1, 2, ... from the start, or -1, -2, ... from the end")
        return call.args[0].shape

    def kernel(self, call: Term) -> Kernel:
        step = call.options["step"]

        def picked(packing: Packing, x: Array) -> Array:
            rows, shortest = _rows_at(packing, step), packing.lengths[-1]
            if len(rows) < packing.examples and not call.options.get("or_zero"):
                raise OperationError(
                    "step {step} is out of range: T is {shortest}",
                    step=step_text(step),
                    shortest=shortest,
                )
            result = np.zeros((packing.examples, *call.shape), x.dtype)
            result[: len(rows)] = x[rows]
            return result

        return picked

    def local(self, call: Term, out: Term, port: int) -> Local:
        return selection(lambda upstream: to_step(upstream, step=call.options["step"]))


class ToStep(Timed):
    """A sequence that is zero but for one step."""

    name = "to_step"

    def kernel(self, call: Term) -> Kernel:
        def placed(packing: Packing, x: Array) -> Array:
            result = np.zeros((packing.tokens, *call.shape), x.dtype)
            result[_rows_at(packing, call.options["step"])] = x
            return result

        return placed


class EveryStep(Timed):
    """The same value at every step."""

    name = "every_step"

    def kernel(self, call: Term) -> Kernel:
        def repeated(packing: Packing, x: Array) -> Array:
            if len(x) == 1 and call.shape:
                return np.broadcast_to(x, (packing.tokens, *call.shape))
            return np.asarray(x.take(packing.places[1], 0, mode="clip"))

        return repeated


class SumSteps(OfSequence):
    name, letter = "sum_steps", "total"
    summary = "The sum over steps and entries, written sum(C); with axis=0, over steps alone."
    options = {"axis": None}

    def shape(self, call: Term) -> Shape:
        if call.options["axis"] not in (None, 0):
            raise OperationError("the axis of {name} is 0, or left out", name=self.name)
        return () if call.options["axis"] is None else call.args[0].shape

    def kernel(self, call: Term) -> Kernel:
        axes = (0, *range(2, 2 + call.args[0].rank - call.rank))
        return lambda packing, x: packing.padded(x).sum(axis=axes)

    def to_entries(self, call: Term, upstream: Term) -> Term:
        shape = call.args[0].shape
        if upstream.shape != shape:
            upstream = spread(upstream, via=(1,) * len(shape), shape=shape)
        return every_step(upstream)

    def local(self, call: Term, out: Term, port: int) -> Local:
        return Local("spread", lambda up: self.to_entries(call, up))


class MeanSteps(SumSteps):
    name = "mean_steps"
    summary = "The mean over steps and entries, written mean(C); with axis=0, over steps alone."

    def _entries(self, call: Term) -> int:
        return prod(call.args[0].shape) // prod(call.shape)

    def kernel(self, call: Term) -> Kernel:
        total, entries = super().kernel(call), self._entries(call)
        return lambda packing, x: _per_step(packing, total(packing, x)) / entries

    def local(self, call: Term, out: Term, port: int) -> Local:
        entries = self._entries(call)
        return Local(
            "spread",
            lambda up: self.to_entries(call, per_step(up if entries == 1 else up / entries)),
        )


def _per_step(packing: Packing, x: Array) -> Array:
    return np.asarray(x / packing.lengths.astype(x.dtype).reshape(-1, *[1] * (x.ndim - 1)))


class PerStep(Timed):
    """A value divided by its example's number of steps."""

    name, numpy, result_level = "per_step", "{0} / T", Level.EXAMPLE

    def kernel(self, call: Term) -> Kernel:
        return _per_step


class Stack(OfSequence):
    name, letter = "stack", "S"
    summary = "A whole sequence as one value with a row for each step, written s."
    numpy = "np.stack([{0} for t in range(T)])"
    torch = "torch.stack([{0} for t in range(T)])"

    def shape(self, call: Term) -> Shape:
        steps = call.options["steps"]
        if not steps:
            raise OperationError(
                "a whole sequence can be one value only if it has steps, and as many in every "
                "example; write [t] after its name, or use sum or mean"
            )
        return (steps, *call.args[0].shape)

    def kernel(self, call: Term) -> Kernel:
        return lambda packing, x: packing.padded(x).swapaxes(0, 1)

    def local(self, call: Term, out: Term, port: int) -> Local:
        return selection(unstack)


class Unstack(Timed):
    name, numpy = "unstack", "{0}[t]"

    def shape(self, call: Term) -> Shape:
        return call.args[0].shape[1:]

    def kernel(self, call: Term) -> Kernel:
        return lambda packing, x: x.swapaxes(0, 1).reshape(packing.tokens, *call.shape)


previous = Delay("previous", +1, "The value one step earlier, written s[t-1].")
following = Delay("following", -1, "The value one step later, written s[t+1].")
at_step, sum_steps, mean_steps, stack = AtStep(), SumSteps(), MeanSteps(), Stack()
to_step, every_step, per_step, unstack = ToStep(), EveryStep(), PerStep(), Unstack()
