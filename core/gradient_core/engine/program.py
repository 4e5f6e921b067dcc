"""Executes equations between terms. Forward and backward are the same kind of work here.

Instructions on a loop through time run step by step. All others run once over all rows, so a
local gradient is computed outside the loop, and ∂C/∂W is a single matrix product.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gradient_core.arrays import Array
from gradient_core.collector import collector_paused
from gradient_core.engine.instructions import (
    PACKING,
    Code,
    Instruction,
    is_loop,
    kernel_of,
    overwriting,
)
from gradient_core.errors import OperationError
from gradient_core.language.graph import components
from gradient_core.ops import time
from gradient_core.ops.operation import Level, Name, Term
from gradient_core.ops.packing import Packing
from gradient_core.work import Work, finish

#: An instruction, bound to its kernel and its slots.
Step = Callable[[list[Any]], None]

INSTRUCTIONS_BETWEEN_YIELDS = 16
STEPS_BETWEEN_YIELDS = 32


def _bound(instruction: Instruction) -> Step:
    """Building a list of arguments costs as much as small arithmetic, so it is avoided."""
    kernel, out, args = kernel_of(instruction.call), instruction.out, instruction.args
    first, second, last = args[0], args[len(args) > 1], args[-1]

    def of_one(slots: list[Any]) -> None:
        slots[out] = kernel(slots[first])

    def of_two(slots: list[Any]) -> None:
        slots[out] = kernel(slots[first], slots[last])

    def of_three(slots: list[Any]) -> None:
        slots[out] = kernel(slots[first], slots[second], slots[last])

    def of_any(slots: list[Any]) -> None:
        slots[out] = kernel(*[slots[arg] for arg in args])

    return (of_one, of_two, of_three, of_any)[min(len(args), 4) - 1]


class Block:
    """Instructions that run one after the other."""

    def __init__(self, body: list[Instruction]) -> None:
        self.body = body
        self.steps = [_bound(instruction) for instruction in body]

    def execute(self, slots: list[Any]) -> None:
        try:
            for step in self.steps:
                step(slots)
        except OperationError as error:
            error.node = self.body[self.steps.index(step)].node
            raise


class Loop:
    """Instructions that feed each other through delays."""

    def __init__(self, body: list[Instruction], code: Code, kept: Collection[int]) -> None:
        self.delays = [instruction for instruction in body if instruction.is_delay]
        # In s[t-2] one delay reads another, and has to do so before that one moves on.
        by_slot = {delay.out: delay for delay in self.delays}
        readers = components(
            by_slot, lambda slot: [d.out for d in self.delays if d.args[1] == slot]
        )
        self.delays = [by_slot[slot] for group in readers for slot in group]
        steps = [instruction for instruction in body if not instruction.is_delay]
        #: Kept results that are written straight into their rows of the whole, with no copy.
        self.filled = {i.out for i in steps if i.out in kept and overwriting(i.call)}
        self.block = Block(
            [
                replace(i, args=[*i.args[: len(i.call.args)], i.out]) if i.out in self.filled else i
                for i in steps
            ]
        )
        outside = {arg for i in self.block.body for arg in i.args} - {i.out for i in body}
        self.sliced = [slot for slot in outside if code.terms[slot].level is Level.TOKEN]
        self.kept = [(i.out, i.call.shape) for i in body if i.out in kept]
        self.direction = 1 if self.delays[0].call.op is time.previous else -1
        self.clock = self.delays[0].call.clock

    def run(self, slots: list[Any], dtype: DTypeLike) -> Work[None]:
        first: Packing = slots[PACKING]
        packing = first.on(self.clock)
        now, execute, before = slots.copy(), self.block.execute, 0
        delays = [
            (d.out, d.args[1], time.initial_rows(packing, initial, d.call.shape))
            for d in self.delays
            for initial in [first.reordered(slots[d.args[2]], packing)]
        ]
        sliced = [(slot, slots[slot]) for slot in self.sliced]
        kept = [(slot, np.empty((packing.tokens, *shape), dtype)) for slot, shape in self.kept]
        sliced += [(slot, whole) for slot, whole in kept if slot in self.filled]
        copied = [(slot, whole) for slot, whole in kept if slot not in self.filled]
        for number, rows in enumerate(packing.slices[:: self.direction], 1):
            count = rows.stop - rows.start
            for out, source, initial in delays:
                last = now[source]
                now[out] = last if count == before else _carried(last, initial, before, count)
            before = count
            for slot, whole in sliced:
                now[slot] = whole[rows]
            execute(now)
            for slot, whole in copied:
                whole[rows] = now[slot]
            if not number % STEPS_BETWEEN_YIELDS:
                yield
        for slot, whole in kept:
            slots[slot] = whole


def _carried(last: Any, initial: Array, before: int, count: int) -> Any:
    """A delay's rows when their number changes. Examples that begin now get their initial state."""
    if count < before:
        return last[:count]
    return np.concatenate([last, initial[before:count]]) if before else initial[:count]


class Program:
    """The instructions that compute the `wanted` names. Names without an equation are inputs.

    `optimise` pays for a program that runs many times. It may change the last bits of results.
    Inputs in `staying` are the same arrays in every run, though their entries may change.
    """

    @collector_paused()
    def __init__(
        self,
        equations: Mapping[Name, Term],
        wanted: Collection[Name],
        dtype: DTypeLike = np.float64,
        optimise: bool = False,
        staying: Mapping[Name, Array] | None = None,
    ) -> None:
        self.dtype = dtype
        code = Code(equations, dtype)
        self._outputs = {name: code.slot_of[name] for name in wanted}
        for name in code.inputs.keys() & (staying := staying or {}):
            code.slots[code.inputs.pop(name)] = staying[name]
        if optimise:
            from gradient_core.engine.speedups import optimised

            self._outputs = optimised(code, self._outputs)
        self._constants = code.slots
        stages: list[list[Instruction]] = []
        loops: set[int] = set()
        for group in code.groups(self._outputs.values()):
            has_room = stages and len(stages[-1]) < INSTRUCTIONS_BETWEEN_YIELDS
            if is_loop(group):
                loops.add(len(stages))
            elif has_room and len(stages) - 1 not in loops:
                stages[-1] += group
                continue
            stages.append(group)
        last_use = {arg: n for n, stage in enumerate(stages) for i in stage for arg in i.args}
        last_use |= dict.fromkeys(self._outputs.values(), len(stages))
        self.inputs = {name: slot for name, slot in code.inputs.items() if slot in last_use}
        spent: list[list[int]] = [[] for _ in range(len(stages) + 1)]
        for slot, number in last_use.items():
            spent[number].append(slot)
        self._stages: list[tuple[Block | Loop, list[int]]] = []
        for number, stage in enumerate(stages):
            kept = {i.out for i in stage if last_use[i.out] > number}
            runner = Loop(stage, code, kept) if number in loops else Block(stage)
            self._stages.append((runner, spent[number]))

    @np.errstate(all="ignore")
    def run(self, packing: Packing, given: Callable[[Name], Array]) -> dict[Name, Any]:
        return finish(self._work(packing, given))

    def stages(self, packing: Packing, given: Callable[[Name], Array]) -> Work[dict[Name, Any]]:
        """The same in short pieces. NumPy's warnings are off only while one of them runs."""
        work = self._work(packing, given)
        while True:
            try:
                with np.errstate(all="ignore"):
                    next(work)
            except StopIteration as finished:
                return finished.value  # type: ignore[no-any-return]
            yield

    def _work(self, packing: Packing, given: Callable[[Name], Array]) -> Work[dict[Name, Any]]:
        slots = self._constants.copy()
        slots[PACKING] = packing
        for name, slot in self.inputs.items():
            slots[slot] = given(name)
        for stage, spent in self._stages:
            if isinstance(stage, Loop):
                yield from stage.run(slots, self.dtype)
            else:
                stage.execute(slots)
                yield
            for slot in spent:
                slots[slot] = None
        return {name: slots[slot] for name, slot in self._outputs.items()}
