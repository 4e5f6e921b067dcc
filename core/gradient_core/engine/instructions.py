"""Flattens terms into instructions on numbered slots. Equal subterms are computed once."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gradient_core.arrays import Array
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import components
from gradient_core.ops import indexing, time
from gradient_core.ops.operation import (
    Composed,
    Constant,
    Kernel,
    Level,
    Name,
    Operation,
    Symbol,
    Term,
)
from gradient_core.ops.packing import Packing

#: The slot that holds the batch's Packing.
PACKING = 0
_OVERWRITING = (np.add, np.subtract, np.multiply, np.divide, np.negative, np.exp, np.tanh)


@dataclass(slots=True)
class Instruction:
    """Fills the slot `out` from the slots `args`. A delay's are the packing, source and initial."""

    out: int
    call: Term
    args: list[int]
    node: Key

    @property
    def is_delay(self) -> bool:
        return isinstance(self.call.op, time.Delay)


class Code:
    """Each equation must follow those that it uses, except as the source of a delay."""

    def __init__(self, equations: Mapping[Name, Term], dtype: DTypeLike) -> None:
        self._dtype = dtype
        #: The constants, and the arrays that stay; None in all other slots.
        self.slots: list[Any] = [None]
        #: What each slot holds, for its shape and its level.
        self.terms: list[Term] = [Constant(0)]
        self.instructions: dict[int, Instruction] = {}
        self.inputs: dict[Name, int] = {}
        self.slot_of: dict[Name, int] = {}
        self._seen: dict[Hashable, int] = {}
        self._delays: list[Instruction] = []
        for name, term in equations.items():
            self.slot_of[name] = self._emit(term, name.node)
        for delay in self._delays:
            delay.args[1] = self._emit(delay.call.args[0], delay.node)

    def new_slot(self, term: Term, value: Any = None) -> int:
        self.slots.append(value)
        self.terms.append(term)
        return len(self.slots) - 1

    def _emit(self, term: Term, node: Key) -> int:
        if isinstance(term, Symbol):
            if term.name not in self.slot_of:
                self.slot_of[term.name] = self.inputs[term.name] = self.new_slot(term)
            return self.slot_of[term.name]
        if isinstance(term, Constant):
            if (key := repr(term.value)) not in self._seen:
                self._seen[key] = self.new_slot(term, np.array([term.value], self._dtype))
            return self._seen[key]
        if isinstance(term.op, Composed):
            return self._emit(term.op.expanded(term), node)
        if isinstance(term.op, time.Delay):
            args = [PACKING, -1, self._emit(term.args[1], node)]
            delay = Instruction(self.new_slot(term), term, args, node)
            self._delays.append(delay)
            self.instructions[delay.out] = delay
            return delay.out
        if term.op.uses_packing:
            return self._add(term, [PACKING, *(self._emit(arg, node) for arg in term.args)], node)
        args = [self._emit(arg, node) for arg in term.args]
        for port, arg in enumerate(term.args):
            if arg.level is Level.EXAMPLE and (sequence := _sequence_beside(term, port)):
                repeated = time.every_step(arg, clock=sequence.clock)
                args[port] = self._add(repeated, [PACKING, args[port]], node)
        return self._add(term, args, node)

    def _add(self, call: Term, args: list[int], node: Key) -> int:
        signature = (call.op, *args, *call.options.items())
        if signature not in self._seen:
            out = self._seen[signature] = self.new_slot(call)
            self.instructions[out] = Instruction(out, call, args, node)
        return self._seen[signature]

    def apply(self, op: Operation, *args: int, **options: Any) -> int:
        """One more instruction, on slots that are there already."""
        return self._add(op(*(self.terms[arg] for arg in args), **options), list(args), NOWHERE)

    def constant(self, value: float) -> int:
        return self._emit(Constant(value), NOWHERE)

    def index(self, instructions: Iterable[Instruction]) -> None:
        """After a rewrite, only these are left to be found again."""
        self.instructions = {instruction.out: instruction for instruction in instructions}
        self._seen = {
            (i.call.op, *i.args, *i.call.options.items()): i.out for i in self.instructions.values()
        }

    def groups(self, wanted: Iterable[int]) -> list[list[Instruction]]:
        """What the wanted slots need, in order: single instructions, and the bodies of loops."""
        known = self.instructions
        found = components(
            (slot for slot in wanted if slot in known),
            lambda slot: [arg for arg in known[slot].args if arg in known],
        )
        return [self._in_order(group) if len(group) > 1 else [known[group[0]]] for group in found]

    def _in_order(self, loop: list[int]) -> list[Instruction]:
        known, inside = self.instructions, set(loop)
        steps = components(
            sorted(loop),
            lambda slot: () if known[slot].is_delay else inside.intersection(known[slot].args),
        )
        return [known[slot] for (slot,) in steps]


def _sequence_beside(call: Term, port: int) -> Term | None:
    """A sequence that this input meets row by row. A table's uses are pairs that do not meet."""
    first = port - port % 2
    met = call.args[first : first + 2] if call.op is indexing.gather_rows else call.args
    return next((arg for arg in met if arg.level is Level.TOKEN), None)


def kernel_of(call: Term) -> Kernel:
    """A call's kernel. One that takes a packing is handed that of the call's own clock."""
    kernel = call.op.kernel(call)
    if not call.op.uses_packing or not (clock := call.clock):
        return kernel

    def on_its_clock(packing: Packing, *arrays: Array) -> Array:
        own = packing.on(clock)
        given = (
            packing.reordered(array, own) if arg.level is Level.EXAMPLE else array
            for arg, array in zip(call.args, arrays, strict=True)
        )
        result: Array = kernel(own, *given)
        return own.reordered(result, packing) if call.level is Level.EXAMPLE else result

    return on_its_clock


def overwriting(call: Term) -> bool:
    """Whether its kernel makes a new array, unless one more argument says where the result goes."""
    return call.op.kernel(call) in _OVERWRITING


def is_loop(group: list[Instruction]) -> bool:
    return len(group) > 1 or group[0].out in group[0].args


def evaluate(term: Term, given: Callable[[Name], Array], packing: Packing | None = None) -> Array:
    """One small term's value, from the same kernels that a program runs."""
    if isinstance(term, Symbol):
        return given(term.name)
    if isinstance(term, Constant):
        return np.array([term.value])
    if isinstance(term.op, Composed):
        return evaluate(term.op.expanded(term), given, packing)
    args = [evaluate(arg, given, packing) for arg in term.args]
    with np.errstate(all="ignore"):
        return np.asarray(kernel_of(term)(*([packing] if term.op.uses_packing else []), *args))
