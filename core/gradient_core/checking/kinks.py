"""Finds where a pass sits on a kink or a tie, where a function has no single slope.

relu has a kink at 0: its slope is 0 on the left and 1 on the right. max(a, b) has a tie at a = b.
The gradient at such a point is a convention, so it should not be asked for or called wrong.

A rule with a corner makes a comparison, such as relu's x > 0, so the corners are found by looking
for comparisons in the rules themselves. Max pooling and the user's own masks compare elsewhere.
"""

from collections import Counter
from collections.abc import Iterator
from math import prod

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.backward import Wire
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.keys import Key
from gradient_core.ops import activations, elementwise, pooling, reductions, statistics
from gradient_core.ops.operation import Constant, Name, Term

_ORDERINGS = (
    elementwise.greater,
    elementwise.less,
    elementwise.at_least,
    elementwise.at_most,
    elementwise.sign,
)
_COMPARISONS = (*_ORDERINGS, elementwise.equal)
_EXTREMES = (reductions.max_, reductions.min_, statistics.first_max, statistics.first_min)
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
        for key, count in _masks_on_edge(run):
            found[key] += count
    return found


def _are_tied(a: Array, b: Array) -> Array:
    return np.asarray(np.abs(a - b) < FOUR_DIGITS / 2 * np.abs(a + b) + ROUNDING)


def _tied(run: Run, comparison: Term) -> int:
    """At how many entries the two sides of a comparison are tied."""
    a, b = (*comparison.args, Constant(0))[:2]
    sides = (evaluate(side, run.rows, run.packing) for side in (a + 0 * b, b + 0 * a))
    return int(_are_tied(*sides).sum())


def _tied_entries(run: Run, wire: Wire) -> int:
    call, found = run.plan.calls[wire.node], list(comparisons(wire.message))
    if call.op in pooling.MAX_POOLINGS:
        return _tied_windows(run, wire)
    if found and call.op in _EXTREMES:
        # The largest entry always equals the result. Only a second such entry is a tie.
        return _tied(run, found[0]) - run.rows(Name("value", wire.node)).size
    return max((_tied(run, each) for each in found if each.op in _ORDERINGS), default=0)


def _tied_windows(run: Run, wire: Wire) -> int:
    """How many windows of a max pooling have more than one winner."""
    call = run.plan.calls[wire.node]
    assert isinstance(call.op, pooling.Pooling)
    window = call.op.window_of(call)
    seen = window.patches(run.rows(Name("value", wire.source)), -np.inf)
    seen = seen.reshape(-1, prod(window.size))
    top = seen.max(axis=1, keepdims=True)
    if _is_relu(run, wire.source):
        seen, top = seen[top[:, 0] > 0], top[top[:, 0] > 0]
    return int((_are_tied(seen, top).sum(axis=1) > 1).sum())


def tied_at_zero(run: Run) -> set[Key]:
    """The relus that are 0 in a whole window of a max pooling.

    Such a tie matters only to the relu's own gradient, since none of that goes further back.
    """
    return {
        wire.source
        for wire in run.backward.wires.values()
        if run.plan.calls[wire.node].op in pooling.MAX_POOLINGS and _is_relu(run, wire.source)
        if not run.rows(Name("value", wire.node)).all()
    }


def _is_relu(run: Run, key: Key) -> bool:
    return run.graph.nodes[key].op is activations.relu


def _masks_on_edge(run: Run) -> Iterator[tuple[Key, int]]:
    """The sides of comparisons such as the one in where(x > 0, x, 0) that a nudge would flip."""
    used = run.graph.upstream({run.output})
    for key, call in run.plan.calls.items():
        if call.op in _ORDERINGS and key in used and (count := _tied(run, call)):
            sides = run.graph.nodes[key].sources
            moving = run.graph.downstream(set(run.parameters or run.backward.arriving))
            yield from ((side, count) for side in sides if side in moving)
