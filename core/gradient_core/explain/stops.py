"""Where to stop while running through a trace: at chosen nodes, or at the first NaN."""

from bisect import bisect_left
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gradient_core.arrays import Array
from gradient_core.explain.step_order import BACKWARD, FORWARD, SEED, Address
from gradient_core.explain.trace import Trace
from gradient_core.keys import Key
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase


class NonFinite(NamedTuple):
    position: int
    name: Name
    t: int | None

    def describe(self, trace: Trace) -> str:
        node = trace.notation.label(self.name.node)
        if self.t:
            node = Phrase.joined("", node, Phrase(" at t = {t}", t=self.t))
        if self.name.role == "value":
            return Phrase(
                "The first infinite or undefined number is in the value of {node}.", node=node
            )
        return Phrase(
            "The first infinite or undefined number is in the gradient of {node}.", node=node
        )


_found: WeakKeyDictionary[Trace, NonFinite | None] = WeakKeyDictionary()


def first_non_finite(trace: Trace) -> NonFinite | None:
    """Where a NaN or an infinity first appears, if one does."""
    if trace not in _found:
        _found[trace] = _search(trace)
    return _found[trace]


def _search(trace: Trace) -> NonFinite | None:
    run, masks = trace.run, set[Key]()
    for role in ("value", "gradient"):
        found: NonFinite | None = None
        for key in run.plan.order if role == "value" else reversed(run.plan.order):
            name = Name(role, key)
            sparse = run.sparse_gradient(key) if role == "gradient" else None
            rows = sparse.rows[None] if sparse else run.rows(name)
            if np.isfinite(rows).all():
                continue
            if role == "value" and _is_mask(trace, key, rows, masks):
                masks.add(key)
                continue
            bad = np.flatnonzero(~np.isfinite(rows).all(axis=tuple(range(1, rows.ndim))))
            for t in (int(row) + 1 if run.is_sequence(key) else None for row in {bad[0], bad[-1]}):
                limit = found.position if found else len(trace)
                if (position := _turns_bad_at(trace, name, t, limit)) < limit:
                    found = NonFinite(position, name, t)
        if found:
            return found
    return None


def _is_mask(trace: Trace, key: Key, rows: Array, masks: set[Key]) -> bool:
    """Whether its infinities were written on purpose, as those that hide scores from a softmax."""
    node = trace.graph.nodes[key]
    if key == trace.graph.output or np.isnan(rows).any():
        return False
    if node.inputs:
        return not masks.isdisjoint(node.sources)
    return key not in trace.run.parameters and not (node.named and np.isposinf(rows).any())


def _turns_bad_at(trace: Trace, name: Name, t: int | None, limit: int) -> int:
    if name.role == "value":
        return trace.order.position(Address(FORWARD, name.node, t)) or 0

    def is_bad(cursor: int) -> bool:  # A sum that has left the finite numbers stays out.
        so_far, _ = trace.gradient_at(name.node, t, cursor)
        return so_far is not None and not np.isfinite(so_far).all()

    if not is_bad(limit - 1):
        return limit
    return bisect_left(range(limit), True, key=is_bad)


def next_step_at(trace: Trace, key: Key, after: int) -> int | None:
    """The next step at a node. An input computes nothing, so a message that reaches it counts."""
    if trace.graph.nodes[key].inputs:
        own = [(BACKWARD, key, port) for port in trace.ports_sending(key)]
        return trace.order.next_position([(FORWARD, key, 0), (SEED, key, 0), *own], after)
    found = []
    for wire in trace.run.backward.arriving.get(key, ()):
        if wire.port and trace.graph.nodes[wire.node].is_delay:
            found.append(trace.sent_at(wire.node, 1, trace.first_step(wire.node)))
        else:
            found.append(trace.order.next_position([(BACKWARD, wire.node, wire.port)], after))
    return min((position for position in found if position and position > after), default=None)
