"""Operations that choose between values: masks, where and clip."""

from math import inf

import numpy as np

from gradient_core.arrays import Array
from gradient_core.ops.elementwise import (
    Elementwise,
    Predicate,
    at_least,
    at_most,
    equal,
    gated,
    slope_of,
    unequal,
)
from gradient_core.ops.operation import IDENTITY, Constant, Local, Locals, Operation, Term
from gradient_core.phrases import Phrase

GROUP = Predicate.group
NOTHING = gated(Constant(0))

both = Predicate(
    name="logical_and",
    function=np.logical_and,
    spelling="&",
    summary=Phrase("1 where both are true, and else 0."),
    ports=("a", "b"),
    numpy="1.0 * np.logical_and({0}, {1})",
    torch="torch.logical_and({0}, {1}).double()",
)
either = Predicate(
    name="logical_or",
    function=np.logical_or,
    spelling="|",
    summary=Phrase("1 where at least one is true, and else 0."),
    ports=("a", "b"),
    numpy="1.0 * np.logical_or({0}, {1})",
    torch="torch.logical_or({0}, {1}).double()",
)
opposite = Predicate(
    name="logical_not",
    function=np.logical_not,
    summary=Phrase("1 where x is 0, and else 0. It is written ~x."),
    written="~{0}",
    numpy="1.0 * ({0} == 0)",
    torch="({0} == 0).double()",
)
as_truth = Predicate(
    name="as_truth",
    function=lambda x: x != 0,
    summary=Phrase("True where x is not 0, as x.bool() is."),
    numpy="1.0 * ({0} != 0)",
    torch="({0} != 0).double()",
)


@Operation.declare(GROUP, function=lambda x: x, numpy="{0}", torch="{0}.clone()")
def as_number(x: Term, out: Term) -> Locals:
    """True as 1 and false as 0, as x.float() is.

    The gradient passes unchanged.
    """
    yield IDENTITY


def holds(condition: Term) -> Term:
    """1 where a condition is true, and else 0."""
    return condition if condition.is_truth else unequal(condition, 0)


def _fails(condition: Term) -> Term:
    return 1 - condition if condition.is_truth else equal(condition, 0)


@Elementwise.declare(
    GROUP,
    function=lambda condition, a, b: np.where(condition != 0, a, b),
    numpy="np.where({0} != 0, {1}, {2})",
    torch="torch.where({0} != 0, {1}, {2})",
)
def where(condition: Term, a: Term, b: Term, out: Term) -> Locals:
    """a where the condition is true, and b elsewhere.

    Each entry's gradient goes to the input that was chosen there, and the other gets 0.
    """
    yield NOTHING
    yield gated(holds(condition))
    yield gated(_fails(condition))


@Elementwise.declare(
    GROUP,
    function=lambda x, mask, value: np.where(mask != 0, value, x),
    numpy="np.where({1} != 0, {2}, {0})",
    torch="torch.where({1} != 0, {2}, {0})",
)
def masked_fill(x: Term, mask: Term, value: Term, out: Term) -> Locals:
    """x, but with `value` where the mask is true.

    An entry that was covered had no effect, so its gradient is 0.
    """
    yield gated(_fails(mask))
    yield NOTHING
    yield gated(holds(mask))


def _clipped(x: Array, low: float | None, high: float | None) -> Array:
    return np.asarray(np.clip(x, -inf if low is None else low, inf if high is None else high))


@slope_of(_clipped, GROUP)
def clip(x: Term, out: Term, low: float | None = None, high: float | None = None) -> Local:
    """Keeps each entry between `low` and `high`.

    The gradient passes where the entry was within the limits, and stops where it was cut.
    """
    ends = [
        compare(x, end) for compare, end in ((at_least, low), (at_most, high)) if end is not None
    ]
    return gated(ends[0] * ends[1] if ends[1:] else ends[0]) if ends else IDENTITY
