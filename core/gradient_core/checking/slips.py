"""Makes a backward pass go wrong on purpose.

A *mistake* is a kind of error, such as a transposed matrix. A *slip* is one way to make it in one
place, such as using W for Wᵀ on the way back from z to x. A slip lists the wrong messages, and the
engine runs its usual backward pass with those in place of the right ones.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from gradient_core.engine.backward import Backward, Wire
from gradient_core.engine.plan import Plan
from gradient_core.keys import Key
from gradient_core.ops.operation import Name, Symbol, Term
from gradient_core.phrases import Phrase

#: A wire, by its node and port.
Site = tuple[Key, int]
#: The role of a gradient that an earlier pass left behind.
STALE = "stale"


class Scope(Enum):
    """Which part of a loop's backward pass a slip is in.

    Hand-written code for a recurrent network often has the same factor twice: once for the gradient
    that is carried to the neighbouring step, and once for the rest. Only one of the two may be
    wrong.
    """

    BOTH = ""
    CARRY = Phrase("only in what is carried between steps")
    REST = Phrase("except in what is carried between steps")


@dataclass(frozen=True)
class Slip:
    #: What is done wrong, as a clause: "the result is transposed". Slips with the same words can be
    #: made together.
    variant: str
    #: The wire that is named when the user is told where the slip is.
    wire: Wire
    #: The wrong message for each wire. None means that no message is sent.
    messages: Mapping[Site, Term | None]
    scope: Scope = Scope.BOTH
    #: With Scope.CARRY, how many steps the gradient travels rightly before the slip is made.
    depth: int = 1
    #: In how many places it is made; 0 if it belongs to no one place.
    places: int = 1
    #: Whether to name this slip first when another mistake gives the same numbers.
    is_preferred: bool = False
    #: Whether its messages also read the gradients that an earlier, right pass left behind.
    reads_stale: bool = False

    def alter(self, wire: Wire) -> Term | None:
        return self.messages.get((wire.node, wire.port), wire.message)

    def backward(self, plan: Plan, seeded: Collection[Key]) -> Backward:
        if self.reads_stale:
            return _Second(plan, seeded, self.alter)
        if self.scope is Scope.BOTH:
            return Backward(plan, seeded, self.alter)
        return _Layered(plan, seeded, self)


def on_wire(variant: str, wire: Wire, message: Term | None) -> Slip:
    return Slip(variant, wire, {(wire.node, wire.port): message})


def together(slips: Iterable[Slip]) -> Slip:
    """Joins slips of one variant into a single slip, which is made in all their places."""
    every = list(slips)
    if every[0].reads_stale:  # It is made everywhere already.
        return every[0]
    messages = {site: message for slip in every for site, message in slip.messages.items()}
    return replace(every[0], messages=messages, places=len(every))


def _substituted(term: Term, new: Callable[[Symbol], Term]) -> Term:
    """The same formula, with `new(symbol)` in place of each symbol. Nothing is simplified."""
    if isinstance(term, Symbol):
        return new(term)
    if not term.args:
        return term
    return term.op(*(_substituted(arg, new) for arg in term.args), **term.options)


def swapped(term: Term, old: Name, new: Term) -> Term:
    return _substituted(term, lambda symbol: new if symbol.name == old else symbol)


def upstream_of(plan: Plan, wire: Wire) -> Symbol:
    """The gradient that arrives at the wire's node from the output's side."""
    return plan.symbol("gradient", wire.node)


def with_upstream(wire: Wire, upstream: Term) -> Term:
    """The wire's message, if it were worked out from this upstream gradient."""
    return swapped(wire.message, Name("gradient", wire.node), upstream)


def _in_layer(term: Term, role: str) -> Term:
    """The same formula, reading its gradients from the pass that has this role."""
    return _substituted(term, lambda s: s.as_role(role) if s.name.role == "gradient" else s)


def _as_role(equations: Mapping[Name, Term], role: str) -> dict[Name, Term]:
    return {Name(role, key): _in_layer(term, role) for (_, key), term in equations.items()}


class _Second(Backward):
    """A second backward pass, which can read the gradients that a right first pass left."""

    @cached_property
    def equations(self) -> Mapping[Name, Term]:
        first = _as_role(Backward(self.plan, self.seeded).equations, STALE)
        return {**first, **super().equations}


class _Layered(Backward):
    """A backward pass with a slip only in what a loop carries between steps, or only in the rest.

    Each node then needs both a right and a wrong gradient. So several passes are stacked in layers.
    Each takes its carried gradients from the layer below, and the top layer gives the result.
    """

    def __init__(self, plan: Plan, seeded: Collection[Key], slip: Slip) -> None:
        self._slip = slip
        super().__init__(plan, seeded, lambda wire: self._message(wire, slip.depth))

    def _message(self, wire: Wire, layer: int) -> Term | None:
        slip = self._slip
        errs = (layer == 0) == (slip.scope is Scope.CARRY)
        message = slip.alter(wire) if errs else wire.message
        if message is None or not layer or not self.plan.graph.nodes[wire.node].is_delay:
            return message
        carried = slip.alter(wire) if slip.scope is Scope.CARRY else None
        return _in_layer(carried or message, f"layer {layer - 1}")

    def _layer(self, layer: int) -> dict[Name, Term]:
        # A dropped message becomes zero, since the next layer needs a gradient for every node.
        def alter(wire: Wire) -> Term:
            return self._message(wire, layer) or wire.message * 0

        role = "gradient" if layer == self._slip.depth else f"layer {layer}"
        return _as_role(Backward(self.plan, self.seeded, alter).equations, role)

    @cached_property
    def equations(self) -> Mapping[Name, Term]:
        layers = map(self._layer, range(self._slip.depth + 1))
        return {name: term for layer in layers for name, term in layer.items()}
