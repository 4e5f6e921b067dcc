"""Executes equations between terms. Forward and backward are the same kind of work here.

Instructions on a loop through time run step by step. All others run once over all rows, so a
local gradient is computed outside the loop, and ∂C/∂W is a single matrix product.
"""

from collections.abc import Callable, Collection, Generator, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from gradient_core.arrays import Array
from gradient_core.engine.code import PACKING, Bound, Code, Instruction
from gradient_core.errors import OperationError
from gradient_core.graph.order import components
from gradient_core.ops import time
from gradient_core.ops.operation import Level, Name, Term
from gradient_core.ops.packing import Packing

T = TypeVar("T")
#: Long work that yields now and then, so that its caller can stay responsive or give up.
Work = Generator[None, None, T]

INSTRUCTIONS_BETWEEN_YIELDS = 16
STEPS_BETWEEN_YIELDS = 32


def finish(work: Work[T]) -> T:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]


def _execute(instructions: list[Bound], slots: Any) -> None:
    for kernel, out, args, node in instructions:
        try:
            slots[out] = kernel(*[slots[arg] for arg in args])
        except OperationError as error:
            error.node = node
            raise


class Loop:
    """Instructions that feed each other through delays."""

    def __init__(self, body: list[Instruction], levels: list[Level], kept: Collection[int]) -> None:
        inside = {instruction.out for instruction in body}
        self.delays = [i for i in body if isinstance(i.call.op, time.Delay)]
        self.steps = [i.bound() for i in body if not isinstance(i.call.op, time.Delay)]
        outside = {arg for _, _, args, _ in self.steps for arg in args} - inside
        self.sliced = [slot for slot in outside if levels[slot] is Level.TOKEN]
        self.shared = [slot for slot in outside if levels[slot] is not Level.TOKEN]
        self.kept = [(i.out, i.call.shape) for i in body if i.out in kept]
        self.is_forward = self.delays[0].call.op is time.previous

    def run(self, slots: list[Any], dtype: DTypeLike) -> Work[None]:
        packing: Packing = slots[PACKING]
        now = {slot: slots[slot] for slot in self.shared}
        delays = []
        for delay in self.delays:
            _, source, initial = delay.args
            delays.append(
                (delay.out, source, time.initial_rows(packing, slots[initial], delay.call.shape))
            )
        results = [(slot, np.empty((packing.tokens, *shape), dtype)) for slot, shape in self.kept]
        slices = packing.slices if self.is_forward else packing.slices[::-1]
        before = 0
        for first in range(0, len(slices), STEPS_BETWEEN_YIELDS):
            with np.errstate(all="ignore"):
                for rows in slices[first : first + STEPS_BETWEEN_YIELDS]:
                    count = rows.stop - rows.start
                    now.update(
                        [
                            (out, _carried(now.get(source), initial, before, count))
                            for out, source, initial in delays
                        ]
                    )
                    before = count
                    for slot in self.sliced:
                        now[slot] = slots[slot][rows]
                    _execute(self.steps, now)
                    for slot, result in results:
                        result[rows] = now[slot]
            yield
        for slot, result in results:
            slots[slot] = result


def _carried(last: Any, initial: Array, before: int, count: int) -> Any:
    """A delay's rows at this step. Examples that only now begin start from their initial state."""
    if count <= before:
        return last if count == before else last[:count]
    return np.concatenate([last, initial[before:count]]) if before else initial[:count]


class Program:
    """The instructions that compute the `wanted` names. Names without an equation are inputs."""

    def __init__(
        self,
        equations: Mapping[Name, Term],
        wanted: Collection[Name],
        dtype: DTypeLike = np.float64,
    ) -> None:
        self.dtype = dtype
        code = Code(equations, dtype)
        self._constants = code.slots
        self._outputs = {name: code.slot_of[name] for name in wanted}
        groups = components(
            (slot for slot in self._outputs.values() if slot in code.instructions),
            lambda slot: [arg for arg in code.instructions[slot].args if arg in code.instructions],
        )
        last_use = dict.fromkeys(self._outputs.values(), len(groups))
        for position in reversed(range(len(groups))):
            for slot in groups[position]:
                for arg in code.instructions[slot].args:
                    last_use.setdefault(arg, position)
        self.inputs = {name: slot for name, slot in code.inputs.items() if slot in last_use}
        self._stages: list[tuple[list[Bound] | Loop, list[int]]] = []
        stage_of = []
        for position, group in enumerate(groups):
            body = [code.instructions[slot] for slot in sorted(group)]
            last = self._stages[-1][0] if self._stages else None
            if len(body) > 1 or body[0].out in body[0].args:
                kept = {slot for slot in group if last_use[slot] > position}
                self._stages.append((Loop(body, code.levels, kept), []))
            elif isinstance(last, list) and len(last) < INSTRUCTIONS_BETWEEN_YIELDS:
                last.append(body[0].bound())
            else:
                self._stages.append(([body[0].bound()], []))
            stage_of.append(self._stages[-1][1])
        for slot, position in last_use.items():
            if position < len(groups):
                stage_of[position].append(slot)

    def run(self, packing: Packing, given: Callable[[Name], Array]) -> dict[Name, Any]:
        return finish(self.stages(packing, given))

    def stages(self, packing: Packing, given: Callable[[Name], Array]) -> Work[dict[Name, Any]]:
        slots = self._constants.copy()
        slots[PACKING] = packing
        for name, slot in self.inputs.items():
            slots[slot] = given(name)
        for stage, spent in self._stages:
            if isinstance(stage, Loop):
                yield from stage.run(slots, self.dtype)
            else:
                with np.errstate(all="ignore"):
                    _execute(stage, slots)
                yield
            for slot in spent:
                slots[slot] = None
        return {name: slots[slot] for name, slot in self._outputs.items()}
