"""The whole backward pass as matrix calculus in the model's names.

Nothing is differentiated here. The engine's own equations are substituted into each other until
only the named nodes and the shared error signals are left.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gradient_core.engine.run import Run
from gradient_core.explain.algebra import size, substitute, symbols
from gradient_core.explain.naming import Notation
from gradient_core.explain.step_order import backward_order
from gradient_core.explain.symbols import Glyph
from gradient_core.explain.textbook import usual_backward
from gradient_core.explain.working import Working
from gradient_core.keys import NOW, NOWHERE, Key, Step
from gradient_core.notation import formulas as f
from gradient_core.notation.legend import legend
from gradient_core.notation.printer import Formula
from gradient_core.ops import arithmetic, reductions, time
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.operation import Constant, Level, Name, Symbol, Term
from gradient_core.phrases import Phrase

#: An inner node's gradient gets a line of its own once its formula is larger than this.
LARGEST_INLINE = 16


@dataclass(frozen=True)
class Line:
    """A node's gradient, or the definition of a symbol that a later line uses."""

    node: Key
    formula: Formula
    #: The gradient in the shape convention, from values and other lines' gradients.
    #: A definition has none.
    term: Term | None = None

    @property
    def left(self) -> Formula:
        """The derivative, after its short name if it is a shared error signal."""
        return f.equation(*self.formula.parts[:-1])

    @property
    def right(self) -> Formula:
        return self.formula.parts[-1]

    @property
    def latex(self) -> str:
        return self.formula.latex

    @property
    def text(self) -> str:
        return self.formula.text


class Derivation:
    def __init__(self, run: Run) -> None:
        self.run, self.notation = run, Notation(run.plan)
        nodes = run.graph.nodes
        self._looped = {key for loop in run.plan.loops for key in loop}
        self._states = {
            nodes[key].inputs[0] or NOWHERE for key in self._looped if nodes[key].is_delay
        }
        self._terms = self._substituted()
        self._order = [key for key in backward_order(run) if key in self._terms]
        #: The short name of each error signal that several lines share.
        self.signals = self._name_signals()
        self._write_out_recurrences()
        self._kept = self._needing_stand_ins()

    @cached_property
    def lines(self) -> list[Line]:
        """In backward order, each after the definitions that it needs.

        The output's own gradient is 1, and has a line only in a loop.
        """
        return list(self.lines_of(self.nodes))

    def lines_of(self, keys: Iterable[Key]) -> Iterator[Line]:
        known = set[Name]()
        for key in keys:
            known.add(Name("gradient", key))
            working = self._working()
            line = self._line(key, working)
            yield from self._definitions(working, [line], known)
            yield line

    @property
    def nodes(self) -> list[Key]:
        """Those whose gradient has a line."""
        output = self.run.output
        return [key for key in self._order if key != output or key in self._looped]

    @property
    def equations(self) -> dict[Name, Term]:
        """The lines in a form that a Program can run."""
        return {Name("gradient", key): term for key, term in self._terms.items()}

    @property
    def latex(self) -> str:
        """For a document that loads amsmath. The remarks stand above it as comments."""
        rows = (f"  {line.left.latex} &= {line.right.latex}" for line in self.lines)
        remarks = "".join(f"% {remark}\n" for remark in self.remarks(self.lines))
        return remarks + "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}\n"

    def term(self, key: Key) -> Term:
        return self._terms[key]

    def line(self, key: Key) -> Line:
        return self._line(key, self._working())

    def meanings(self, *lines: Line) -> list[Line]:
        """The definitions of the symbols that these lines use, to show them on their own."""
        working = self._working()
        for line in lines:
            self._line(line.node, working)
        return self._definitions(working, lines, {Name("gradient", line.node) for line in lines})

    def remarks(self, lines: Iterable[Line]) -> list[Phrase]:
        """What a reader of these lines must know besides the symbols."""
        run, calls = self.run, self.run.plan.calls.values()
        found = legend(line.formula for line in lines)
        found += run.remarks
        if any(isinstance(call.op, time.Delay) for call in calls):
            found.append(Phrase("A gradient from beyond the last or the first step is 0."))
        if any(_meets_rows(call) for call in calls):
            found.append(
                Phrase("Where a vector meets a matrix entry by entry, it goes with each row.")
            )
        if any(call.rank > 2 for call in calls):
            found.append(
                Phrase("In a stack of matrices, a product and ᵀ work on each matrix by itself.")
            )
        if run.plan.timekeepers[1:]:
            found += [
                Phrase(
                    "{steps} is the number of steps of {name}.",
                    steps=self.notation.writer.length(clock).text,
                    name=key.name,
                )
                for clock, key in enumerate(run.plan.timekeepers)
            ]
        elif self.notation.writer.letter("T") != f.italic("T") and run.graph.sequences:
            steps = self.notation.writer.letter("T").text
            found.append(Phrase("{steps} is the number of steps.", steps=steps))
        if run.packing.examples > 1:
            found.append(Phrase("These are for one example. A batch adds them up."))
        rules = (wire.local for wire in run.backward.wires.values())
        return found + list(dict.fromkeys(rule.remark for rule in rules if rule.remark))

    def line_for(self, key: Key) -> Key | None:
        """The node whose line holds this one's gradient: itself, or one that it is passed on to."""
        wires, pending, seen = self.run.backward.wires, [key], {key}
        for found in pending:
            if found in self._terms:
                return found
            ports = range(len(self.run.graph.nodes[found].inputs))
            sources = [wires[found, port].source for port in ports if (found, port) in wires]
            pending += [source for source in sources if source not in seen]
            seen.update(sources)
        return None

    def _working(self) -> Working:
        return Working(self.notation, self._signal, self._kept)

    def _signal(self, name: Name, when: Step = NOW) -> Formula | None:
        is_short = name.role == "gradient" and name.node in self.signals
        return self.notation.at(self.signals[name.node], name.node, when) if is_short else None

    def _left(self, key: Key, working: Working) -> list[Formula]:
        return [*filter(None, [self._signal(Name("gradient", key))]), working.gradient(key)]

    def _line(self, key: Key, working: Working) -> Line:
        term = self._terms[key]
        parts = term.args if term.args and term.op is arithmetic.add_all else (term,)
        right = f.total([working.formula(part) for part in sorted(parts, key=_is_carried)])
        return Line(key, f.equation(*self._left(key, working), right), term)

    def _definitions(self, working: Working, lines: Iterable[Line], known: set[Name]) -> list[Line]:
        """Those that are not `known` yet; then they are."""
        used = (key for line in lines if line.term for key in _gradients_in(line.term))
        signals = [
            Line(key, f.equation(*self._left(key, working)))
            for key in dict.fromkeys(used)
            if key in self.signals and Name("gradient", key) not in known
        ]
        values = working.definitions(known)
        known.update(values, (Name("gradient", line.node) for line in signals))
        return [*(Line(name.node, formula) for name, formula in values.items()), *signals]

    def _substituted(self) -> dict[Key, Term]:
        backward, nodes = usual_backward(self.run), self.run.graph.nodes
        uses = Counter(key for term in backward.equations.values() for key in _gradients_in(term))
        inline: dict[Key, Term] = {}
        terms: dict[Key, Term] = {}

        def replace(symbol: Symbol) -> Term:
            role, key = symbol.name
            if role == "seed":
                return _ones(symbol)
            return inline.get(key, symbol) if role == "gradient" else symbol

        for (_, key), equation in backward.equations.items():
            term = substitute(equation, replace)
            is_inner = not nodes[key].named and key not in self._states
            is_used_once = uses[key] < 2 or nodes[key].is_delay
            is_final = all(k in terms for k in _gradients_in(term))
            is_plain = not term.args or not symbols(term)
            if is_final and size(term) <= LARGEST_INLINE * (4 if nodes[key].is_delay else 1):
                is_alias = bool(_gradients_in(term)) and not is_inner
                if (is_plain and not is_alias) or (is_inner and is_used_once):
                    inline[key] = term
            # A parameter that is written inside a line is trained too, so its gradient is shown.
            if not is_inner or key not in inline or not nodes[key].inputs:
                terms[key] = term
        # A state refers to its delay, whose formula is known only now.
        return {key: substitute(term, replace) for key, term in terms.items()}

    def _name_signals(self) -> dict[Key, Glyph]:
        uses = Counter(key for term in self._terms.values() for key in _gradients_in(term))
        names = self.notation.names

        def letter(key: Key) -> str:
            if key in self._states or not self._looped:
                return "δ"
            return "e" if key in self._looped else "g"

        letters = {key: letter(key) for key in self._order if uses[key] > 1 or key in self._states}
        counts, taken, found = Counter([*letters.values(), *names.letters]), set(names.glyphs), {}
        for key, base in letters.items():
            # Where a letter is not enough, the name of the signal's line is its subscript.
            line = "".join(names.glyph(key.name)) if counts[base] > 1 else ""
            glyph, number = Glyph(base, line), 1
            while glyph in taken or glyph.lower in ("t", "T"):
                number += 1
                glyph = Glyph(base, f"{line}.{number}")
            taken.add(glyph)
            found[key] = glyph
        return found

    def _needing_stand_ins(self) -> set[Key]:
        """The inner nodes with a line that their formula would not name clearly.

        ∂J/∂s_{t−1} would read as the gradient of s, and two nodes may have the same formula.
        """
        nodes, notation = self.run.graph.nodes, self.notation
        inner = [key for key in self._order if not nodes[key].named]
        kept = {
            key
            for key in inner
            if notation.has_stand_in(key) or nodes[key].op.uses_packing or not nodes[key].inputs
        }
        if not (short := [key for key in inner if key not in kept]):
            return kept
        texts = {key: notation.symbol(key).text for key in self._order if key not in kept}
        counts = Counter(texts.values())
        return kept | {key for key in short if counts[texts[key]] > 1}

    def _write_out_recurrences(self) -> None:
        """δ_t in terms of δ_{t+1} itself, where that stays short."""

        def replace(symbol: Symbol) -> Term:
            role, key = symbol.name
            is_between = role == "gradient" and key in self._looped and key not in self._states
            return self._terms[key] if is_between else symbol

        for key in self._states & self._terms.keys():
            term = substitute(self._terms[key], replace)
            if size(term) <= 2 * LARGEST_INLINE and len(self._states) == len(self.run.plan.loops):
                self._terms[key] = term


def _gradients_in(term: Term) -> Collection[Key]:
    return [symbol.name.node for symbol in symbols(term) if symbol.name.role == "gradient"]


def _is_carried(term: Term) -> bool:
    return bool(term.args) and isinstance(term.op, time.Delay)


def _meets_rows(call: Term) -> bool:
    return isinstance(call.op, Elementwise) and {min(arg.rank, 2) for arg in call.args} >= {1, 2}


def _ones(like: Term) -> Term:
    ones: Term = Constant(1)
    if like.shape:
        ones = reductions.spread(ones, via=(1,) * like.rank, shape=like.shape)
    return time.every_step(ones, clock=like.clock) if like.level is Level.TOKEN else ones
