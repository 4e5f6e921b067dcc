"""Local gradients: how the gradient of a node's result becomes that of one of its inputs.

That is a product with a Jacobian, but the Jacobian is never built. A `Local` says how to get the
same result from the Jacobian's structure: for a diagonal one, multiply entry by entry. Undoing a
broadcast and adding up at a fan-out are left to the engine.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from gradient_core.ops.operation import Constant, Term
from gradient_core.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Local:
    #: "identity", "diagonal", "matrix", "outer", "product", "select", "spread" or "dense".
    structure: str
    #: From the upstream gradient to the downstream one, each in its variable's shape.
    pull: Callable[[Term], Term]
    #: The array that the upstream gradient is multiplied by, if there is just one.
    factor: Term | None = None
    #: Where there is no factor, the array that the Jacobian is made from, if there is one.
    shown: Term | None = None
    #: Whether the factor stands to the left of the upstream gradient.
    factor_first: bool = False
    #: The textbook's simpler form, which holds away from special points such as ties.
    usual: "Local | None" = None
    #: What happens at those points.
    remark: Phrase | None = None

    def usually(self, usual: "Local", remark: Phrase) -> "Local":
        return replace(self, usual=replace(usual, remark=remark), remark=remark)


#: What a rule gives: a local gradient for each input in turn.
Locals = Iterator[Local]

IDENTITY = Local("identity", lambda upstream: upstream, Constant(1))


def diagonal(slope: Term, pull: Callable[[Term], Term] | None = None) -> Local:
    """Each entry of the result depends on the same entry of the input, with this slope."""
    return Local("diagonal", pull or (lambda upstream: upstream * slope), slope)


def gradient_row(slope: Term) -> Local:
    """The result is a scalar, and `slope` is its gradient."""
    return Local("matrix", lambda upstream: upstream * slope, slope)


def selection(pull: Callable[[Term], Term]) -> Local:
    """Entries are only moved, so the Jacobian is made of zeros and ones."""
    return Local("select", pull)
