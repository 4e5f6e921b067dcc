"""Nudges one node and runs the forward pass from there, to measure a slope without calculus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from gradient_core.arrays import Array
from gradient_core.checking.kinks import comparisons
from gradient_core.engine.backward import forward_equations
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.errors import OperationError
from gradient_core.keys import Key
from gradient_core.ops import activations, arithmetic, losses
from gradient_core.ops.operation import Name
from gradient_core.work import Work

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Secant:
    """The slopes over a step h to each side of the point."""

    h: float
    left: float
    right: float
    #: How far rounding alone could move these slopes.
    noise: float

    @property
    def central(self) -> float:
        """(f(x + h) − f(x − h)) / 2h"""
        return self.left / 2 + self.right / 2


class Probe:
    """Measures how the output changes when the node `key` is nudged.

    Only the nodes between it and the output are run again. The result of a stop_gradient is held
    fixed, because the gradient treats it as a constant.
    """

    def __init__(self, run: Run, key: Key) -> None:
        self.run, self.key, plan = run, key, run.plan
        self._output, own = Name("value", run.output), Name("value", key)
        moved = run.graph.downstream({key}) & run.backward.arriving.keys()
        self._moved = {k for k in moved if plan.calls[k].op is not arithmetic.stop_gradient} | {key}
        forward = forward_equations(plan)
        forward[own] = forward.get(own, plan.symbol("stored", key)) + plan.symbol("nudge", key)
        names = (Name("value", k) for k in plan.order if k in self._moved)
        self._equations = {name: forward[name] for name in names if name in forward}
        self._reaches = self._output in self._equations
        self._program = Program(self._equations, [self._output] * self._reaches)
        self.value, self.gradient = (run.rows(Name(role, key)) for role in ("value", "gradient"))

    def _given(self, nudge: Array, name: Name) -> Array:
        if name.role == "nudge":
            return nudge
        return self.value if name.role == "stored" else self.run.rows(name)

    def change(self, nudge: Array) -> Work[float]:
        """How much the output moves. NaN where the model is not defined."""
        if not self._reaches:
            return 0.0
        try:
            stages = self._program.stages(self.run.packing, partial(self._given, nudge))
            found = yield from stages
        except OperationError:  # The node is also used as an index.
            return float("nan")
        with np.errstate(all="ignore"):
            return float((found[self._output] - self.run.rows(self._output)).sum())

    def secant(self, direction: Array, h: float) -> Work[Secant]:
        below = yield from self.change(-h * direction)
        above = yield from self.change(h * direction)
        rounding = self._rounding + EPSILON * (abs(below) + abs(above))
        return Secant(h, -below / h, above / h, rounding / h)

    @cached_property
    def _rounding(self) -> float:
        """An estimate of the rounding error in the output.

        Each value on the way may be off in its last bit. That moves the output by the error times
        the value's gradient, and these effects are added up.
        """
        total = 0.0
        for key in self._moved:
            op = self.run.plan.calls[key].op
            # These take the log of a sum near 1, so even a tiny result has the rounding error of 1.
            floor = isinstance(op, losses.Loss) or op is activations.log_softmax
            value, slope = (
                np.abs(self.run.rows(Name(role, key))) for role in ("value", "gradient")
            )
            with np.errstate(all="ignore"):
                total += float(np.nansum(slope * (value + floor)))
        return 2 * EPSILON * total

    def crosses_kink(self, direction: Array, nudges: Sequence[float]) -> Work[bool]:
        """Whether one of these nudges flips a comparison in a rule, such as relu's x > 0."""
        wires = (wire for wire in self.run.backward.wires.values() if wire.node in self._moved)
        terms = [term for wire in wires for term in comparisons(wire.message)]
        sides = {Name(f"side {number}", self.key): term for number, term in enumerate(terms)}
        program, found = Program(self._equations | sides, sides.keys()), []
        for nudge in (0, *nudges):
            stages = program.stages(self.run.packing, partial(self._given, nudge * direction))
            found.append((yield from stages))
        return any((found[0][name] != end[name]).any() for end in found[1:] for name in sides)
