"""Rewrites a program so that it makes fewer calls, above all inside its loops.

At classroom sizes a NumPy call costs more than its arithmetic. So whatever does not depend on the
previous step is moved out of the loop, and products that share an operand become one. The rules
know no model: they find an LSTM's gates as they would find anything of the same form.
"""

from collections.abc import Hashable

from gradient_core.engine.instructions import Code, Instruction
from gradient_core.engine.lowering import lower, merge_gates, reuse_arrays, share_softmax
from gradient_core.engine.rewriter import SUMS, Rewriter, Rule, join, part
from gradient_core.ops import arithmetic, linear, shapes
from gradient_core.ops.elementwise import Function
from gradient_core.ops.operation import Level, Name

#: Each sweep merges one more layer of operations behind a merged product.
MOST_SWEEPS = 4


def hoist_factors(at: Rewriter, instruction: Instruction) -> int | None:
    """(g ⊙ a) ⊙ b becomes g ⊙ (a ⊙ b), and g ⊙ a + g ⊙ b becomes g ⊙ (a + b)."""
    op, args = instruction.call.op, instruction.args
    if op is arithmetic.multiply and instruction.out in at.loop:
        base, factor = at.scaled(instruction.out)
        if factor is not None and base not in args:
            return at.code.apply(op, base, factor)
    if op in SUMS and all(at.together(arg, instruction) for arg in args):
        bases, factors = zip(*map(at.scaled, args), strict=True)
        if len(set(bases)) == 1 and None not in factors:
            return at.code.apply(
                arithmetic.multiply, bases[0], at.combined(arithmetic.add, factors)
            )
    return None


def _turned(at: Rewriter, matrix: int) -> int:
    made = at.made_by(matrix, shapes.transpose)
    return made.args[0] if made else at.code.apply(shapes.transpose, matrix)


def regroup_sums(at: Rewriter, instruction: Instruction) -> int | None:
    """What comes from outside a loop is added up before it, and A a + B b becomes [A B] [a; b]."""
    if instruction.call.op not in SUMS:
        return None
    summands, is_looped = at.summands(instruction), instruction.out in at.loop
    outside = [slot for slot in summands if is_looped and not at.together(slot, instruction)]
    inside = [slot for slot in summands if slot not in outside]
    products = [
        found
        for slot in dict.fromkeys(inside)
        if (found := at.shared_product(slot)) and at.alike(slot, instruction.out)
        if inside.count(slot) == 1 and (is_looped or at.made_by(found.args[1], part))
    ]
    if len(products) > 1:
        products.sort(
            key=lambda found: at.code.instructions[found.args[1]].call.options.get("start", 0)
        )
        matrix = _turned(at, at.joined([_turned(at, found.args[0]) for found in products]))
        merged = at.code.apply(
            linear.matmul, matrix, _joined_vectors(at, [found.args[1] for found in products])
        )
        inside = [
            merged,
            *(slot for slot in inside if all(slot != found.out for found in products)),
        ]
    elif len(outside) < 2:
        return None
    return at.combined(
        arithmetic.add, [*inside, *([at.combined(arithmetic.add, outside)] if outside else [])]
    )


def _joined_vectors(at: Rewriter, vectors: list[int]) -> int:
    """[g ⊙ a; h ⊙ b] is [g; h] ⊙ [a; b], of which the second half is known before the loop."""
    bases, factors = zip(*map(at.scaled, vectors), strict=True)
    if not all(
        factor and at.alike(factor, base) for base, factor in zip(bases, factors, strict=True)
    ):
        return at.joined(vectors)
    wide = at.code.apply(arithmetic.multiply, at.joined(bases), at.joined(factors))
    at.replaced_after |= at.split(wide, vectors)
    return wide


def _destination(at: Rewriter, instruction: Instruction) -> tuple[list[str], int]:
    """The operations from here to an activation, and its slot. U x and W h of one gate share it."""
    names: list[str] = []
    while (
        len(names) < MOST_SWEEPS
        and at.users[instruction.out]
        and not isinstance(instruction.call.op, Function)
    ):
        instruction = at.users[instruction.out][0]
        names.append(instruction.call.op.name)
    return names, instruction.out


def merge_products(at: Rewriter, instruction: Instruction) -> None:
    """A h and B h become the parts of [A; B] h, with like uses next to each other."""
    if at.shared_product(instruction.out):
        vector, loop = instruction.args[1], at.loop.get(instruction.out)
        siblings = [
            u for u in at.users[vector] if at.shared_product(u.out) and at.loop.get(u.out) == loop
        ]
        if len(siblings) > 1:
            siblings.sort(key=lambda sibling: _destination(at, sibling))
            wide = at.code.apply(linear.matmul, at.joined([s.args[0] for s in siblings]), vector)
            at.replaced |= at.split(wide, [sibling.out for sibling in siblings])


def _kind_of_use(at: Rewriter, user: Instruction, piece: Instruction) -> Hashable:
    """Uses of parts can be merged where this is the same, and not None."""
    op, others, loop = user.call.op, [a for a in user.args if a != piece.out], at.loop.get(user.out)
    if isinstance(op, Function) or op.name == "sum_rows":
        return op, loop, *user.call.options.values()
    if len(user.args) != 2 or len(others) != 1:
        return None
    if op is linear.outer and user.args[0] == piece.out and user.call.options.get("summed"):
        return op, others[0]
    other = at.term(others[0])
    # The other operand must not depend on a use that this one is merged with.
    if loop is None:
        is_earlier = other.level is Level.SHARED and piece.call.level is not Level.SHARED
    else:
        is_earlier = not at.together(others[0], user)
    return (
        (SUMS, other.level, loop)
        if op in SUMS and is_earlier and other.shape == piece.call.shape
        else None
    )


def merge_uses(at: Rewriter, piece: Instruction) -> None:
    """The same operation on neighbouring parts of one value is done once, on all of them."""
    if piece.call.op is not part:
        return
    pieces = {p.call.options["start"]: p for p in at.users[piece.args[0]] if p.call.op is part}
    for first in at.users[piece.out]:
        run, kind = [(piece, first)], _kind_of_use(at, first, piece)
        while kind and (following := pieces.get(run[-1][0].call.options["stop"])):
            if not (
                like := [
                    u for u in at.users[following.out] if _kind_of_use(at, u, following) == kind
                ]
            ):
                break
            run.append((following, like[0]))
        is_first = not any(
            p.call.options["stop"] == piece.call.options["start"]
            and _kind_of_use(at, user, p) == kind
            for p in pieces.values()
            for user in at.users[p.out]
        )
        if len(run) < 2 or not is_first or any(user.out in at.replaced for _, user in run):
            continue
        whole = at.joined([each.out for each, _ in run])
        others = [arg for each, user in run for arg in user.args if arg != each.out]
        if first.call.op in SUMS:
            wide = at.code.apply(arithmetic.add, whole, at.joined(others))
        else:
            wide = at.code.apply(first.call.op, whole, *others[:1], **first.call.options)
        at.replaced |= at.split(wide, [user.out for _, user in run])


def rejoin(at: Rewriter, instruction: Instruction) -> int | None:
    """Parts of one value, joined in their own order, are that value."""
    return at.joined(instruction.args) if instruction.call.op is join else None


def optimised(code: Code, outputs: dict[Name, int]) -> dict[Name, int]:
    """Changes the code in place, and returns the slots that now hold the outputs."""
    outputs = dict(outputs)
    rules: tuple[Rule, ...] = (hoist_factors, regroup_sums, merge_products, merge_uses)
    for rule in (*rules, regroup_sums, rejoin, share_softmax, merge_gates):
        for _ in range(MOST_SWEEPS):
            if not Rewriter(code, outputs).sweep(rule):
                break
    Rewriter(code, outputs).sweep(lower)
    reuse_arrays(Rewriter(code, outputs))
    return outputs
