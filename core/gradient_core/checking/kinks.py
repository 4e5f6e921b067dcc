"""Finds where a pass sits on a kink or a tie, where a function has no single slope.

relu has a kink at 0: its slope is 0 on the left and 1 on the right. max(a, b) has a tie at a = b.
The gradient at such a point is a convention, so it should not be asked for or called wrong.

No list of such operations is kept. A rule with a corner always makes a comparison, such as relu's x
> 0, so the corners are found by looking for comparisons in the rules themselves.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.backward import Wire
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.keys import Key
from gradient_core.ops import elementwise, reductions
from gradient_core.ops.operation import Constant, Name, Term

_COMPARISONS = (elementwise.greater, elementwise.equal, elementwise.sign)
#: Two numbers count as tied if they agree to four digits, or differ only by rounding.
FOUR_DIGITS, ROUNDING = 1e-3, 1e-12


def comparisons(term: Term) -> Iterator[Term]:
    """Every comparison, such as x > 0, inside a formula."""
    if term.args and term.op in _COMPARISONS:
        yield term
    for arg in term.args:
        yield from comparisons(arg)


def kinks(run: Run) -> Counter[Key]:
    """Counts the entries that sit on a kink or a tie, for each node that is the input of one."""
    found = Counter[Key]()
    with np.errstate(all="ignore"):
        for wire in run.backward.wires.values():
            if count := _tied_entries(run, wire):
                found[wire.source] += count
    return found


def _tied_entries(run: Run, wire: Wire) -> int:
    """At how many entries the two sides of a comparison in this wire's rule are tied."""

    def value(term: Term) -> Array:
        return evaluate(term, run.rows, run.packing)

    def tied(comparison: Term) -> int:
        a, b = (*comparison.args, Constant(0))[:2]
        size = np.abs(value(a + b))
        return int((np.abs(value(a - b)) < FOUR_DIGITS / 2 * size + ROUNDING).sum())

    found = list(comparisons(wire.message))
    if found and run.plan.calls[wire.node].op in (reductions.max_, reductions.min_):
        # The largest entry always equals the result. Only a second such entry is a tie.
        return tied(found[0]) - run.rows(Name("value", wire.node)).size
    return max((tied(each) for each in found if each.op is not elementwise.equal), default=0)
