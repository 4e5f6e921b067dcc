"""The optimiser's last step: the same arithmetic, in the forms that NumPy is fastest with."""

import numpy as np

from gradient_core.arrays import Array, Shape, largest
from gradient_core.engine.fast_products import bare, dot, laid_out, strip_width
from gradient_core.engine.instructions import Code, Instruction, overwriting
from gradient_core.engine.rewriter import Rewriter, part
from gradient_core.ops import activations, arithmetic, losses, shapes
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.operation import Kernel, Level, Term, Unlisted


class Gates(Unlisted):
    """tanh, but sigmoid in the columns `sigmoids`, as ½ tanh(x / 2) + ½. One call serves both."""

    name = "gates"
    #: Below this x / 2, adding ½ would cancel most of a sigmoid's digits in float32.
    LOWEST = -4.5

    def kernel(self, call: Term) -> Kernel:
        row = np.ones(call.shape, np.float32)
        row[sigmoids := slice(*call.options["sigmoids"])] = 0.5
        tall = np.empty((2, 0, *call.shape), np.float32)
        # NumPy is faster with operands of one shape than with a row to broadcast.
        by_count: dict[int, tuple[Array, ...]] = {}

        def squashed(x: Array) -> Array:
            nonlocal tall
            if (count := len(x)) not in by_count:
                if count > tall.shape[1]:
                    tall = np.array([[row], [1 - row]]).repeat(count, 1)
                    by_count.clear()
                by_count[count] = tuple(tall[:, :count])
            scale, shift = by_count[count]
            result = np.multiply(x, scale)
            is_safe = count and result.item(result.argmin()) > self.LOWEST
            np.tanh(result, result)
            if not is_safe:
                result[:, sigmoids] = activations.sigmoid.function(x[:, sigmoids])
                return result
            np.multiply(result, scale, result)
            return np.add(result, shift, result)

        return squashed


class CrossEntropyOfSoftmax(Unlisted):
    """Cross-entropy from the softmax and the one-hot class, which its gradient needs anyway."""

    name = "cross_entropy_of_softmax"
    #: Past this the probability is near float32's smallest, and has lost digits.
    LARGEST_LOSS = 80

    def shape(self, call: Term) -> Shape:
        return ()

    def kernel(self, call: Term) -> Kernel:
        usual, ones = losses.cross_entropy.kernel(call), np.ones(call.args[0].shape, np.float32)

        def loss(logits: Array, classes: Array, probabilities: Array, right: Array) -> Array:
            found: Array = -np.log((probabilities * right).dot(ones))
            is_exact = found.size and largest(found) < self.LARGEST_LOSS
            return found if is_exact else usual(logits, classes)

        return loss


gates, cross_entropy_of_softmax = Gates(), CrossEntropyOfSoftmax()


def _bared(code: Code, slot: int, turned: bool = False) -> int:
    """It is a view, so that of an array which stays in its slot is made only once."""
    if code.slots[slot] is None:
        return code.apply(bare, slot, turned=turned)
    call = bare(code.terms[slot], turned=turned)
    return code.new_slot(call, bare.kernel(call)(code.slots[slot]))


def share_softmax(at: Rewriter, instruction: Instruction) -> int | None:
    """Cross-entropy is worked out from what its gradient is made of."""
    if instruction.call.op is not losses.cross_entropy:
        return None
    logits, classes = instruction.args
    scores = at.term(logits)
    if scores.rank > 1 or not any(u.call.op is activations.softmax for u in at.users[logits]):
        return None
    probabilities = at.code.apply(activations.softmax, logits)
    right = at.code.apply(losses.one_hot, classes, count=scores.shape[0])
    return at.code.apply(cross_entropy_of_softmax, logits, classes, probabilities, right)


def merge_gates(at: Rewriter, instruction: Instruction) -> int | None:
    """A loop's sigmoid becomes a tanh, together with a tanh of the columns beside it."""
    call = instruction.call
    if call.op is not activations.sigmoid or call.rank != 1 or instruction.out not in at.loop:
        return None
    own = at.made_by(instruction.args[0], part)
    for piece in at.users[own.args[0]] if own else ():
        user = next((u for u in at.users[piece.out] if u.call.op is activations.tanh), None)
        if own and piece.call.op is part and user and user.out not in at.replaced:
            pair = sorted(
                [(own, instruction), (piece, user)], key=lambda p: p[0].call.options["start"]
            )
            (first, _), (second, _) = pair
            is_adjacent = first.call.options["stop"] == second.call.options["start"]
            if is_adjacent and at.together(user.out, instruction):
                start = 0 if first is own else first.call.shape[0]
                whole = at.joined([first.out, second.out])
                wide = at.code.apply(gates, whole, sigmoids=(start, start + call.shape[0]))
                at.replaced |= at.split(wide, [each.out for _, each in pair])
                return None
    return at.code.apply(gates, instruction.args[0], sigmoids=(0, call.shape[0]))


def lower(at: Rewriter, instruction: Instruction) -> int | None:
    """Hands shared matrices and scalars to NumPy in the form that it is fastest with."""
    call = instruction.call
    if at.shared_product(instruction.out):
        made = at.made_by(instruction.args[0], shapes.transpose)
        matrix = _bared(at.code, (made or instruction).args[0], turned=not made)
        width = 0
        if instruction.out in at.loop:
            width = strip_width(at.term(matrix).shape)
            matrix = at.code.apply(laid_out, matrix, width=width)
        return at.code.apply(dot, instruction.args[1], matrix, width=width)
    if call.op is arithmetic.power and arithmetic.is_square(call):
        return at.code.apply(arithmetic.multiply, instruction.args[0], instruction.args[0])
    if isinstance(call.op, Elementwise) and call.level is not Level.SHARED:
        scalars = [not arg.rank and arg.level is Level.SHARED for arg in call.args]
        if all(
            is_scalar or arg.rank == call.rank
            for is_scalar, arg in zip(scalars, call.args, strict=True)
        ):
            instruction.args = [
                _bared(at.code, arg) if is_scalar else arg
                for is_scalar, arg in zip(scalars, instruction.args, strict=True)
            ]
    return None


def reuse_arrays(at: Rewriter) -> None:
    """An entrywise result overwrites an operand that was made for it alone."""
    # Ids are whole numbers, and cannot be overwritten with fractions. Products never are ids.
    fractional: set[int] = set()
    fresh: set[int] = set()
    outputs = set(at.outputs.values())
    for instruction in at.body:
        call, out = instruction.call, instruction.out
        if call.op is dot or fractional.intersection(instruction.args):
            fractional.add(out)
        is_entrywise = overwriting(call)
        if call.op is dot or (is_entrywise and out in fractional):
            fresh.add(out)
        for arg in fresh.intersection(instruction.args) - outputs if is_entrywise else ():
            is_only_use = all(user is instruction for user in at.users[arg])
            if is_only_use and at.alike(arg, out) and at.loop.get(arg) == at.loop.get(out):
                instruction.args = [*instruction.args, arg]
                break
