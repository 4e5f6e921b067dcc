"""The optimiser's last step: the same arithmetic, in the forms that NumPy is fastest with."""

from operator import itemgetter

import numpy as np

from gradient_core.arrays import Array, Shape, largest
from gradient_core.engine.code import Code, Instruction
from gradient_core.engine.rewriter import Rewriter
from gradient_core.ops import activations, arithmetic, linear, losses
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.operation import Kernel, Level, Term, Unlisted

#: Kernels that make a new array, unless one more argument says where the result goes.
OVERWRITING = (np.add, np.subtract, np.multiply, np.divide, np.negative, np.exp, np.tanh)


class Bare(Unlisted):
    """A shared value without its axis of rows, which NumPy's fastest paths want."""

    name = "bare"

    def shape(self, call: Term) -> Shape:
        return call.args[0].shape[:: -1 if call.options.get("turned") else 1]

    def kernel(self, call: Term) -> Kernel:
        if call.options.get("turned"):
            return lambda x: x[0].T
        return itemgetter((0, ...))


class ByRows(Unlisted):
    """A matrix, stored row by row. BLAS is up to twice as fast with it, which pays in a loop."""

    name = "by_rows"

    def kernel(self, call: Term) -> Kernel:
        return np.ascontiguousarray


class Dot(Unlisted):
    """Rows of vectors times a bare matrix."""

    name = "dot"

    def shape(self, call: Term) -> Shape:
        return call.args[1].shape[1:]

    def kernel(self, call: Term) -> Kernel:
        return np.ndarray.dot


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


bare, by_rows, dot = Bare(), ByRows(), Dot()
cross_entropy_of_softmax = CrossEntropyOfSoftmax()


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


def lower(at: Rewriter, instruction: Instruction) -> int | None:
    """Hands shared matrices and scalars to NumPy in the form that it is fastest with."""
    call = instruction.call
    if at.shared_product(instruction.out):
        made = at.made_by(instruction.args[0], linear.transpose)
        matrix = _bared(at.code, (made or instruction).args[0], turned=not made)
        if not made and instruction.out in at.loop:
            matrix = at.code.apply(by_rows, matrix)
        return at.code.apply(dot, instruction.args[1], matrix)
    if call.op is arithmetic.power and arithmetic.power.is_square(call):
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
        is_entrywise = call.op.kernel(call) in OVERWRITING
        if call.op is dot or (is_entrywise and out in fractional):
            fresh.add(out)
        for arg in fresh.intersection(instruction.args) - outputs if is_entrywise else ():
            is_only_use = all(user is instruction for user in at.users[arg])
            if is_only_use and at.alike(arg, out) and at.loop.get(arg) == at.loop.get(out):
                instruction.args = [*instruction.args, arg]
                break
