"""Formulas that are read together, and so must define every symbol that is not the user's."""

from collections.abc import Callable, Collection
from dataclasses import replace

from gradient_core.explain.naming import Notation
from gradient_core.keys import NOW, Key, Step
from gradient_core.notation import formulas as f
from gradient_core.notation.maths import Writer
from gradient_core.notation.printer import Formula
from gradient_core.ops import arithmetic, inputs
from gradient_core.ops.operation import Name, Symbol, Term

#: The value of an inner node is written out, and needs no stand-in, up to this many nodes.
MOST_WRITTEN_OUT = 9


class Working:
    """Writes terms, and notes the stand-ins and masks that they use.

    `signal` may give a gradient a short name. The nodes in `kept` are never written out.
    """

    def __init__(
        self,
        notation: Notation,
        signal: Callable[[Name, Step], Formula | None] = lambda name, when: None,
        kept: Collection[Key] = (),
        sums_steps: bool = True,
    ) -> None:
        self.notation, self._signal, self._kept = notation, signal, kept
        self._sums_steps = sums_steps
        self._opened: Collection[Key] = ()
        #: What the formulas so far have used and not defined.
        self.used: dict[Name, None] = {}

    @property
    def _writer(self) -> Writer:
        # Keeping it would make a circle, which holds the run until the next full collection.
        return replace(self.notation.writer, symbol=self._array, sums_steps=self._sums_steps)

    def formula(self, term: Term, when: Step = NOW) -> Formula:
        return self._writer.formula(term, when)

    def gradient(self, key: Key, when: Step = NOW) -> Formula:
        by = self._stand_in(key, when) if key in self._kept else self.value(key, when)
        return f.derivative(self.notation.output, by)

    def value(self, key: Key, when: Step = NOW) -> Formula:
        notation = self.notation
        if notation.graph.nodes[key].named:
            return notation.symbol(key, when)
        # s[t-1] is always written out, because at another step it may be the initial state.
        is_view = notation.graph.view(notation.graph.nodes[key]) is not None
        if is_view or (key not in self._kept and self._can_write_out(key)):
            return self._computed(key, when)
        return self._stand_in(key, when)

    def _stand_in(self, key: Key, when: Step) -> Formula:
        self.used[Name("value", key)] = None
        return self.notation.stand_in(key, when)

    def _can_write_out(self, key: Key) -> bool:
        notation, node = self.notation, self.notation.graph.nodes[key]
        if node.inputs:
            return key in self._opened or notation.sizes[key] <= MOST_WRITTEN_OUT
        # Two parameters may be written alike and still differ, so each needs a name.
        is_plain = notation.is_literal(key) or isinstance(node.op, inputs.FromSentence)
        return is_plain and not notation.has_stand_in(key)

    def _computed(self, key: Key, when: Step) -> Formula:
        call = self.notation.plan.calls[key]
        if call.op.is_random:
            return self.formula(arithmetic.multiply(*call.args[::-1]), when)
        return self.notation.computed(key, self._writer, when)

    def _array(self, symbol: Symbol, when: Step) -> Formula:
        role, key = symbol.name
        if role == "value":
            return self.value(key, when)
        if short := self._signal(symbol.name, when):
            return short
        if role == "gradient":
            return self.gradient(key, when)
        if role == "noise":
            self.used[symbol.name] = None
        return self.notation.array(symbol, when)

    def definitions(self, known: Collection[Name] = ()) -> dict[Name, Formula]:
        """Of all that is used and not `known`. Each stands after those that it uses in turn."""
        found: dict[Name, Formula] = {}
        while pending := [name for name in self.used if name not in found and name not in known]:
            found |= {name: self._defined(name) for name in pending}
        places = self.notation.places
        return {
            name: found[name]
            for name in sorted(found, key=lambda name: (places[name.node], name.role == "value"))
        }

    def _defined(self, name: Name) -> Formula:
        notation, key = self.notation, name.node
        if name.role == "noise":
            mask = notation.plan.calls[key].args[-1]
            assert isinstance(mask, Symbol)
            line = notation.graph.spans[key].line
            return f.equation(notation.array(mask), f.prose(f"the dropout mask on line {line}"))
        return self.equation(key)

    def equation(self, key: Key) -> Formula:
        """A node's name or stand-in, and what it computes, written out as far as there is room."""
        notation = self.notation
        name = notation.symbol(key) if notation.graph.nodes[key].named else notation.stand_in(key)
        self._opened = notation.inside(key)
        formula = f.equation(name, self._computed(key, NOW))
        self._opened = ()
        return formula
