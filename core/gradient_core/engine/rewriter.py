"""What the optimiser's rules are written with: a view of the code, and a few plain operations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import accumulate, pairwise
from operator import itemgetter

import numpy as np

from gradient_core.arrays import Shape
from gradient_core.engine.instructions import Code, Instruction, is_loop
from gradient_core.ops import arithmetic, linear
from gradient_core.ops.operation import Kernel, Level, Name, Operation, Term, Unlisted

SUMS = (arithmetic.add, arithmetic.add_all)


class Join(Unlisted):
    """Values with the same rows, end to end along their first axis."""

    name = "join"

    def shape(self, call: Term) -> Shape:
        return (sum(arg.shape[0] for arg in call.args), *call.args[0].shape[1:])

    def kernel(self, call: Term) -> Kernel:
        return lambda *parts: np.concatenate(parts, 1)


class Part(Unlisted):
    """The inverse of a join."""

    name = "part"

    def shape(self, call: Term) -> Shape:
        return (call.options["stop"] - call.options["start"], *call.args[0].shape[1:])

    def kernel(self, call: Term) -> Kernel:
        return itemgetter((slice(None), slice(call.options["start"], call.options["stop"])))


join, part = Join(), Part()


class Rewriter:
    """One sweep of one rule, which may name a slot to take the place of each instruction's."""

    def __init__(self, code: Code, outputs: dict[Name, int]) -> None:
        self.code, self.outputs = code, outputs
        groups = code.groups(outputs.values())
        self.body = [instruction for group in groups for instruction in group]
        #: For each slot on a loop, the number of that loop.
        self.loop = {i.out: n for n, group in enumerate(groups) if is_loop(group) for i in group}
        self.users: dict[int, list[Instruction]] = defaultdict(list)
        for instruction in self.body:
            for arg in instruction.args:
                self.users[arg].append(instruction)
        self.replaced: dict[int, int] = {}
        #: Replacements that hold only for users after the slot's loop.
        self.replaced_after: dict[int, int] = {}

    def sweep(self, rule: "Rule") -> bool:
        """Says whether anything changed."""
        for instruction in self.body:
            slot = None if instruction.out in self.replaced else rule(self, instruction)
            if slot is not None and slot != instruction.out:
                self.replaced[instruction.out] = slot
        for slot, other in self.replaced_after.items():
            for user in self.users[slot]:
                if not self.together(slot, user):
                    user.args = [other if arg == slot else arg for arg in user.args]
        for instruction in self.code.instructions.values():
            instruction.args = [self._final(arg) for arg in instruction.args]
        self.outputs.update({name: self._final(slot) for name, slot in self.outputs.items()})
        self.code.index(i for group in self.code.groups(self.outputs.values()) for i in group)
        return bool(self.replaced)

    def _final(self, slot: int) -> int:
        while slot in self.replaced:
            slot = self.replaced[slot]
        return slot

    def made_by(self, slot: int, *ops: Operation) -> Instruction | None:
        found = self.code.instructions.get(slot)
        return found if found and found.call.op in ops else None

    def shared_product(self, slot: int) -> Instruction | None:
        """The instruction, if it is a shared matrix times a vector that is not shared."""
        found = self.made_by(slot, linear.matmul)
        kinds = found and [(arg.rank, arg.level is Level.SHARED) for arg in found.call.args]
        return found if kinds == [(2, True), (1, False)] else None

    def term(self, slot: int) -> Term:
        return self.code.terms[slot]

    def together(self, slot: int, instruction: Instruction) -> bool:
        """Whether the slot is on the instruction's loop."""
        return slot in self.loop and self.loop[slot] == self.loop.get(instruction.out)

    def alike(self, slot: int, other: int) -> bool:
        a, b = self.term(slot), self.term(other)
        return a.shape == b.shape and a.level is b.level

    def combined(self, op: Operation, slots: Iterable[int]) -> int:
        return reduce(partial(self.code.apply, op), slots)

    def joined(self, slots: Sequence[int]) -> int:
        pieces = [piece for slot in slots if (piece := self.made_by(slot, part))]
        ends = [piece.call.options[end] for piece in pieces for end in ("start", "stop")]
        if (
            len(pieces) == len(slots)
            and len({p.args[0] for p in pieces}) == 1
            and ends[1:-1:2] == ends[2::2]
        ):
            return self.part_of(pieces[0].args[0], ends[0], ends[-1])
        return self.code.apply(join, *slots)

    def part_of(self, whole: int, start: int, stop: int) -> int:
        if stop - start == self.term(whole).shape[0]:
            return whole
        return self.code.apply(part, whole, start=start, stop=stop)

    def split(self, wide: int, slots: Sequence[int]) -> dict[int, int]:
        """For each of these slots, its part of `wide`."""
        ends = pairwise(accumulate((self.term(slot).shape[0] for slot in slots), initial=0))
        return {slot: self.part_of(wide, *span) for slot, span in zip(slots, ends, strict=True)}

    def summands(self, instruction: Instruction) -> list[int]:
        """The operands of a sum, and of the sums within it that nothing else on its loop needs."""
        found, pending = [], instruction.args[::-1]
        while pending:
            inner = self.made_by(slot := pending.pop(), *SUMS)
            uses = sum(self.together(user.out, instruction) for user in self.users[slot])
            if inner and self.together(slot, instruction) and uses == 1:
                pending += inner.args[::-1]
            else:
                found.append(slot)
        return found

    def scaled(self, slot: int) -> tuple[int, int | None]:
        """A value on a loop as another one, times a factor that is known before the loop runs."""
        factors: list[int] = []
        while made := self.made_by(slot, arithmetic.multiply, arithmetic.negate):
            looped = [arg for arg in made.args if self.together(arg, made)]
            if len(looped) != 1 or not self.alike(looped[0], slot):
                break
            slot = looped[0]
            factors += [arg for arg in made.args if arg != slot] or [self.code.constant(-1)]
        return slot, self.combined(arithmetic.multiply, factors[::-1]) if factors else None


Rule = Callable[[Rewriter, Instruction], int | None]
