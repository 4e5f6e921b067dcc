"""The recurrence that δ_t obeys, read off the graph's own backward pass."""

from dataclasses import dataclass

import numpy as np

from gradient_core.arrays import Array, short_value
from gradient_core.engine.instructions import evaluate
from gradient_core.explain.algebra import size, substitute, symbols
from gradient_core.explain.flow import step_output
from gradient_core.explain.message import array_at, rows_at
from gradient_core.explain.naming import Notation
from gradient_core.explain.symbols import Glyph
from gradient_core.explain.textbook import usual_backward
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.working import Working
from gradient_core.keys import NOW, Key, Step
from gradient_core.notation import formulas as f
from gradient_core.notation.maths import with_numbers
from gradient_core.notation.printer import Formula
from gradient_core.ops import arithmetic, time
from gradient_core.ops.operation import Name, Symbol, Term

#: A gradient is written out in place of its symbol only while the formula stays about this small.
LARGEST_PART = 16
DEEPEST = 40


@dataclass(frozen=True)
class Part:
    """One summand of δ_t. `shift` is +1 for one that comes from step t + 1, and 0 for this step."""

    term: Term
    shift: int
    formula: Formula
    #: Whether it holds nothing but this step's own loss.
    is_own: bool


class Recurrence:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.run = timeline, timeline.run
        self.notation = Notation(self.run.plan)
        self._judged = step_output(self.run, timeline.loss) if timeline.is_in_step else None
        self._equations = usual_backward(self.run).equations
        self._working = Working(self.notation, self._signal)
        state = Name("gradient", timeline.state)
        self._carriers = self.run.graph.upstream(
            {key for loop in self.run.plan.loops for key in loop}
        )
        self.parts: list[Part] = []
        if state in self._equations:
            whole = self._expanded(self._equations[state], through_names=True)
            if max(size(term) for term, _ in _summands(whole)) > LARGEST_PART:
                whole = self._expanded(self._equations[state], through_names=False)
            self.parts = sorted(
                (self._part(*summand) for summand in _summands(whole)), key=lambda p: abs(p.shift)
            )

    @property
    def is_split_by_loss(self) -> bool:
        """Whether this step's terms are its own loss, so that the others are what is carried."""
        return all(part.is_own or part.shift for part in self.parts)

    def _expanded(self, term: Term, through_names: bool, depth: int = 0) -> Term:
        def replace(symbol: Symbol) -> Term:
            role, key = symbol.name
            stops = key in (self.timeline.state, self.timeline.loss) or depth > DEEPEST
            if role != "gradient" or stops or (key == self._judged and self._is_own(key)):
                return symbol
            # What a decoder sends back to its encoder is a long sum, so it keeps its own symbol.
            if not through_names and key in self._carriers and not self.run.is_sequence(key):
                return symbol
            arriving = self.run.backward.arriving[key]
            if self.run.graph.nodes[key].named and (not through_names or len(arriving) > 1):
                return symbol
            return self._expanded(self._equations[symbol.name], through_names, depth + 1)

        return substitute(term, replace)

    def _is_own(self, key: Key) -> bool:
        """Whether all of a node's gradient comes from the loss of its own step."""
        is_loss = key in (self._judged, self.timeline.loss)
        return is_loss and self.timeline.is_in_step and key not in self._carriers

    def _part(self, term: Term, shift: int) -> Part:
        gradients = [s.name.node for s in symbols(term) if s.name.role == "gradient"]
        is_own = not shift and bool(gradients) and all(map(self._is_own, gradients))
        delayed = term
        for _ in range(abs(shift)):
            delayed = (time.following if shift > 0 else time.previous)(delayed, 0)
        return Part(term, shift, self._working.formula(delayed), is_own)

    def delta(self, when: Step = NOW) -> Formula:
        glyph = Glyph(self.notation.writer.letter("δ").characters)
        return self.notation.at(glyph, self.timeline.state, when)

    def meanings(self) -> list[Formula]:
        """The definitions of the symbols that the parts bring in."""
        return list(self._working.definitions().values())

    def _signal(self, name: Name, when: Step) -> Formula | None:
        """δ for the state's gradient, and ∂C_t/∂o_t where only the step's own loss counts."""
        (role, key), loss = name, self.timeline.loss
        if role != "gradient":
            return None
        if key == self.timeline.state:
            return self.delta(when)
        if (
            loss
            and key == self._judged
            and self._is_own(key)
            and (self.timeline.weights == 1).all()
        ):
            return f.derivative(self._working.value(loss, when), self._working.value(key, when))
        return None

    def value(self, part: Part, t: int) -> Array | None:
        """One summand at step t; None where it would come from beyond the sequence."""
        row = t - 1 + part.shift
        if not 0 <= row < self.timeline.steps:
            return None
        if self._needs_all_steps(part.term):
            return np.asarray(evaluate(part.term, self.run.rows, self.run.packing)[row])
        return np.asarray(
            evaluate(part.term, lambda name: rows_at(self.run, name, slice(row, row + 1)))[0]
        )

    def _needs_all_steps(self, term: Term) -> bool:
        return bool(term.args) and (
            term.op.uses_packing or any(map(self._needs_all_steps, term.args))
        )

    def filled_in(self, part: Part, t: int) -> str:
        """One summand with its numbers, if they are all scalars; else its value or its norm."""
        value = self.value(part, t)
        if value is None:
            return "0"
        if any(symbol.rank for symbol in symbols(part.term)) or self._needs_all_steps(part.term):
            return short_value(value)
        when = t + part.shift
        return with_numbers(part.term, lambda name: float(array_at(self.run, name, when))).text


def _summands(term: Term, shift: int = 0) -> list[tuple[Term, int]]:
    if term.args and term.op is arithmetic.add_all:
        return [summand for arg in term.args for summand in _summands(arg, shift)]
    # A step there and back again is no shift of 0: at the edge, nothing comes back.
    if term.args and isinstance(term.op, time.Delay) and shift * term.op.direction <= 0:
        return _summands(term.args[0], shift - term.op.direction)
    return [(term, shift)]
