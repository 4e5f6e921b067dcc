"""A model's nodes and terms in its own names: as formulas, and as lines of the equation language.

A node that is written inside a line has no name. A short one is called by its formula, as in W x.
A longer one gets a stand-in, u₁ or u₂, as when one substitutes for the chain rule by hand.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from gradient_core.arrays import Array
from gradient_core.engine.plan import Plan
from gradient_core.errors import excerpt
from gradient_core.explain.symbols import Glyph, Symbols
from gradient_core.keys import NOW, NOWHERE, Key, Step
from gradient_core.language.unparser import call_of, expression_of, print_expression
from gradient_core.notation import formulas as f
from gradient_core.notation.code import term_code
from gradient_core.notation.code import written as spelled_call
from gradient_core.notation.maths import Writer
from gradient_core.notation.printer import Formula, Fragment
from gradient_core.ops import inputs, time
from gradient_core.ops.operation import Constant, Symbol, Term

#: An inner node is called by its formula if that has at most so many nodes and characters.
MOST_INLINE, LONGEST_INLINE = 4, 18
#: A whole equation writes out at most this many inner nodes; the deeper ones keep their stand-ins.
MOST_EXPANDED = 12
#: Numbers that stand inside a line are written out up to this many.
MOST_LISTED = 36

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Notation:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.graph = plan, plan.graph
        self._symbols: dict[tuple[Key, Step], Formula] = {}
        self._texts: dict[Key, Fragment] = {}
        #: For each inner node, how many nodes its formula has.
        self.sizes: dict[Key, int] = {}
        self._long: dict[Key, None] = {}
        for key, node in self.graph.nodes.items():
            if not node.named:
                size = self.sizes[key] = 1 + sum(self.sizes.get(each, 0) for each in node.sources)
                may_be_long = key.is_inner and not isinstance(plan.values.get(key), Constant)
                if may_be_long and (
                    size > MOST_INLINE or len(print_expression(self.graph, key)) > LONGEST_INLINE
                ):
                    self._long[key] = None

    # Plain text, in the equation language.

    def label(self, key: Key) -> str:
        """What a node is called."""
        return self._text_of(key).text

    def as_written(self, key: Key) -> str:
        """The same, but a node inside a line is quoted as the user wrote it."""
        is_long = key in self._long
        return excerpt(print_expression(self.graph, key), 70) if is_long else self.label(key)

    def formula_text(self, key: Key) -> str:
        """What a node computes."""
        node = self.graph.nodes[key]
        if key in self._long and key in self.plan.calls and node.inputs:
            return call_of(self.graph, node, list(map(self._text_of, node.sources))).text
        return print_expression(self.graph, key)

    def definition_text(self, key: Key) -> str:
        """`z = W @ x + b`. A node that is called by its formula gives just that."""
        label, formula = self.label(key), self.formula_text(key)
        is_given = not self.graph.nodes[key].inputs
        return label if label == formula or is_given else f"{label} = {formula}"

    def text(self, term: Term) -> str:
        def named(symbol: Symbol) -> Fragment:
            role, key = symbol.name
            if role == "value":
                return self._text_of(key)
            return Fragment(self._mask(key).formula().text if role == "noise" else role)

        return term_code(term, named).text

    def _text_of(self, key: Key) -> Fragment:
        if key not in self._texts:
            if self.graph.nodes[key].named or key in self._long:
                stand_in = "".join(self._stand_ins[key]) if key in self._long else ""
                name = Key(stand_in.translate(_SUBSCRIPTS) or key)
                found = Fragment(name.at(NOW) if key in self.graph.sequences else name)
            else:
                found = expression_of(self.graph, key)
            self._texts[key] = found
        return self._texts[key]

    # Formulas.

    @cached_property
    def names(self) -> Symbols:
        return Symbols(self.graph)

    @property
    def writer(self) -> Writer:
        first = self.plan.timekeepers
        lengths = ["".join(self.names.glyph(key.name)) for key in first] if first[1:] else []
        return Writer(self.array, self.names.letters, lengths=lengths)

    @cached_property
    def _stand_ins(self) -> dict[Key, Glyph]:
        """Every inner node has one, since a derivation may need to name even a short one."""
        letter = next((each for each in "uvwrqξζ" if each not in self.names.letters), "inner")
        while letter in self.names.letters:
            letter += "′"
        inner = self._long | dict.fromkeys(self.sizes)
        return {key: Glyph(letter, str(number)) for number, key in enumerate(inner, 1)}

    @cached_property
    def places(self) -> dict[Key, int]:
        """Each node's place in the text. An inner node stands before the one that uses it."""
        return {key: place for place, key in enumerate(self.graph.nodes)}

    def has_stand_in(self, key: Key) -> bool:
        return key in self._long or (key in self.sizes and key not in self.plan.calls)

    def at(self, glyph: Glyph, key: Key, when: Step = NOW) -> Formula:
        """A symbol for something that belongs to this node, with the step if it is a sequence."""
        return glyph.formula(*[self._step(key, when)] * (key in self.graph.sequences))

    def _step(self, key: Key, when: Step) -> Formula:
        return self.writer.step(when, self.plan.clock_of(key))

    def stand_in(self, key: Key, when: Step = NOW) -> Formula:
        return self.at(self._stand_ins[key], key, when)

    def symbol(self, key: Key, when: Step = NOW) -> Formula:
        """What a node is called."""
        if (key, when) not in self._symbols:
            if self.graph.nodes[key].named:
                found = self._name(Key(key), when)
            elif self.has_stand_in(key):
                found = self.stand_in(key, when)
            else:
                found = self.computed(key, self.writer, when)
            self._symbols[key, when] = found
        return self._symbols[key, when]

    def _name(self, name: Key, when: Step) -> Formula:
        glyph = self.names.glyph(name.name)
        return (
            glyph.formula(self._step(name.name, name.step))
            if name.step
            else self.at(glyph, name, when)
        )

    def computed(self, key: Key, writer: Writer, when: Step = NOW) -> Formula:
        """What a node computes, with its inputs as this writer writes them."""
        node, call, value = self.graph.nodes[key], self.plan.calls[key], self.plan.values[key]
        if isinstance(value, Constant):
            return writer.formula(value)
        if not node.inputs:
            return self._given(key, when)
        if isinstance(call.op, time.Delay) and self.graph.view(node):
            return writer.formula(call.args[0], when.moved(-call.op.direction))
        return writer.formula(call, when)

    def _given(self, key: Key, when: Step) -> Formula:
        node = self.graph.nodes[key]
        if self.is_literal(key) and node.options["value"].array.size <= MOST_LISTED:
            return _listed(node.options["value"].array)
        code = print_expression(self.graph, key)
        if any(name.parent for name in node.needs) and key in self.plan.calls:
            # Outside its block, the size o.T would read as a transpose.
            code = spelled_call(
                node.op, [], node.op.without_defaults(self.plan.calls[key].options)
            ).text
        written = f.upright(excerpt(code, 70).replace("-", "−"))
        if key in self.graph.sequences:
            return f.lower(f.form("round", written), self._step(key, when))
        return written

    def is_literal(self, key: Key) -> bool:
        """Whether a node is nothing but numbers that are written out."""
        node = self.graph.nodes[key]
        return node.op is inputs.input_ and set(node.options) == {"value"}

    def _mask(self, key: Key) -> Glyph:
        base = self.writer.letter("mask").characters
        return Glyph(base, str(self._random.index(key) + 1) if self._random[1:] else "")

    @cached_property
    def _random(self) -> list[Key]:
        return [key for key, node in self.graph.nodes.items() if node.op.is_random]

    def array(self, symbol: Symbol, when: Step = NOW) -> Formula:
        """One of the arrays that belong to a node."""
        role, key = symbol.name
        if role == "value":
            return self.symbol(key, when)
        if role == "noise":
            return self.at(self._mask(key), key, when)
        if role == "seed":
            return f.ones(symbol.shape) if symbol.shape else f.ONE
        return self.gradient(key, when)

    def definition(self, key: Key, whole: bool = False, hidden: Collection[Key] = ()) -> Formula:
        """`z = W x + b`. A node that is called by its formula gives just that.

        With `whole`, the stand-ins inside the equation are written out too, and so are the
        `hidden` nodes.
        """
        node = self.graph.nodes[key]
        if not node.inputs or not (node.named or key in self._long):
            return self.symbol(key)
        opened = self.inside(key, hidden) if whole else ()
        return f.equation(self.symbol(key), self.computed(key, self._opening(opened)))

    def _opening(self, opened: Collection[Key]) -> Writer:
        """A writer that writes these nodes out, where others have their symbol."""

        def array(symbol: Symbol, when: Step) -> Formula:
            if symbol.name.role == "value" and symbol.name.node in opened:
                return self.computed(symbol.name.node, self._opening(opened), when)
            return self.array(symbol, when)

        return replace(self.writer, symbol=array)

    def inside(self, root: Key, hidden: Collection[Key] = ()) -> list[Key]:
        """The nodes with stand-ins that an equation has room to write out, outermost first."""
        nodes, found = self.graph.nodes, [root]
        for key in found:
            inner = [
                each
                for each in nodes[key].sources
                if (each in self._long or each in hidden) and each not in found
                if nodes[each].inputs and not nodes[each].is_delay
            ]
            found += inner[: MOST_EXPANDED + 1 - len(found)]
        return found[1:]

    def derivative(self, of: Key, by: Key, when: Step = NOW) -> Formula:
        return f.derivative(self.symbol(of, when), self.symbol(by, when))

    def gradient(self, key: Key, when: Step = NOW) -> Formula:
        """∂J/∂x, with the output's name for J."""
        return f.derivative(self.output, self.symbol(key, when))

    @cached_property
    def output(self) -> Formula:
        """What is differentiated. For a sequence that is the sum over its steps."""
        key = self.graph.output or NOWHERE
        is_sequence = key in self.graph.sequences
        return self.names.glyph(key.line).formula() if is_sequence else self.symbol(key)

    def by_loss(self, loss: Key, state: Key) -> Formula:
        """∂C_k/∂s_t."""
        return f.derivative(self.symbol(loss, Step("k")), self.symbol(state))


def _listed(array: Array) -> Formula:
    return f.listed(map(_listed, array)) if array.ndim else f.number(float(array))
