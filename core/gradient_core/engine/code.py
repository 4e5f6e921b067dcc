"""Flattens terms into instructions on numbered slots. Equal subterms are computed once."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gradient_core.arrays import Array
from gradient_core.ops import time
from gradient_core.ops.operation import Constant, Kernel, Level, Name, Symbol, Term
from gradient_core.ops.packing import Packing

#: The slot that holds the batch's Packing.
PACKING = 0

#: An instruction ready to run: its kernel, the slot it fills, the slots it reads, and its node.
Bound = tuple[Kernel, int, list[int], str]


@dataclass(slots=True)
class Instruction:
    out: int
    call: Term
    args: list[int]
    node: str

    def bound(self) -> Bound:
        return self.call.op.kernel(self.call), self.out, self.args, self.node


class Code:
    """Each equation must follow those that it uses, except as the source of a delay."""

    def __init__(self, equations: Mapping[Name, Term], dtype: DTypeLike) -> None:
        self._dtype = dtype
        #: The constants; None in all other slots.
        self.slots: list[Any] = [None]
        self.levels = [Level.SHARED]
        self.instructions: dict[int, Instruction] = {}
        self.inputs: dict[Name, int] = {}
        self.slot_of: dict[Name, int] = {}
        self._seen: dict[Hashable, int] = {}
        self._delays: list[Instruction] = []
        for name, term in equations.items():
            self.slot_of[name] = self._emit(term, name.node)
        for delay in self._delays:
            delay.args[1] = self._emit(delay.call.args[0], delay.node)

    def _new_slot(self, level: Level, value: Any = None) -> int:
        self.slots.append(value)
        self.levels.append(level)
        return len(self.slots) - 1

    def _emit(self, term: Term, node: str) -> int:
        if isinstance(term, Symbol):
            if term.name not in self.slot_of:
                self.slot_of[term.name] = self.inputs[term.name] = self._new_slot(term.level)
            return self.slot_of[term.name]
        if isinstance(term, Constant):
            if (key := repr(term.value)) not in self._seen:
                self._seen[key] = self._new_slot(Level.SHARED, np.array([term.value], self._dtype))
            return self._seen[key]
        if isinstance(term.op, time.Delay):
            args = [PACKING, -1, self._emit(term.args[1], node)]
            delay = Instruction(self._new_slot(Level.TOKEN), term, args, node)
            self._delays.append(delay)
            self.instructions[delay.out] = delay
            return delay.out
        if term.op.uses_packing:
            args = [PACKING, *(self._emit(arg, node) for arg in term.args)]
        else:
            has_tokens = any(arg.level is Level.TOKEN for arg in term.args)
            args = [
                self._emit(
                    time.every_step(arg) if has_tokens and arg.level is Level.EXAMPLE else arg, node
                )
                for arg in term.args
            ]
        signature = (term.op, *args, *term.options.items())
        if signature not in self._seen:
            out = self._seen[signature] = self._new_slot(term.level)
            self.instructions[out] = Instruction(out, term, args, node)
        return self._seen[signature]


def evaluate(term: Term, given: Callable[[Name], Array], packing: Packing | None = None) -> Array:
    """One small term's value, from the same kernels that a program runs."""
    if isinstance(term, Symbol):
        return given(term.name)
    if isinstance(term, Constant):
        return np.array([term.value])
    args = [evaluate(arg, given, packing) for arg in term.args]
    with np.errstate(all="ignore"):
        return np.asarray(term.op.kernel(term)(*([packing] if term.op.uses_packing else []), *args))
