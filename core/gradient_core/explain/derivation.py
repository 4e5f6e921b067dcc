"""The whole backward pass as matrix calculus in the model's names.

Nothing is differentiated here. The engine's own equations are substituted into each other until
only the named nodes and the shared error signals are left.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from gradient_core.engine.run import Run
from gradient_core.explain.algebra import size, substitute, symbols
from gradient_core.explain.completion import backward_order
from gradient_core.explain.notation import Notation, latex_name, shifted
from gradient_core.graph.model import owner
from gradient_core.ops import arithmetic, indexing, reductions, time
from gradient_core.ops.notation import Binding, Fragment
from gradient_core.ops.operation import Constant, Level, Name, Symbol, Term, typeset

#: An inner node's gradient gets a line of its own once its formula is larger than this.
LARGEST_INLINE = 16

_STEP = re.compile(r"(?<=[{,])t(?=\})")
_BOUND_TO_A_STEP = re.compile(r"\[t = |\\sum_t|mean\}_t|\)_\{?t")


@dataclass(frozen=True)
class Line:
    node: str
    #: The node's gradient in the shape convention, from values and other lines' gradients.
    term: Term
    #: The derivative, after its short name if it is a shared error signal.
    left: str
    #: What is added up on the right. All but the first begin with their sign.
    summands: tuple[str, ...]

    @property
    def right(self) -> str:
        return " ".join(self.summands)

    @property
    def latex(self) -> str:
        return f"{self.left} = {self.right}"


class Derivation:
    def __init__(self, run: Run) -> None:
        self.run, self.notation = run, Notation(run.plan)
        nodes = run.graph.nodes
        self._looped = {key for loop in run.plan.loops for key in loop}
        self._states = {nodes[key].inputs[0] or "" for key in self._looped if nodes[key].is_delay}
        self._terms = self._substituted()
        self._order = [key for key in backward_order(run) if key in self._terms]
        #: The short name, in LaTeX, of each error signal that several lines share.
        self.signals = self._name_signals()
        self._write_out_recurrences()

    @cached_property
    def lines(self) -> list[Line]:
        """In backward order. The output's own gradient is 1, and has a line only in a loop."""
        return [self.line(key) for key in self.nodes]

    @property
    def nodes(self) -> list[str]:
        output = self.run.output
        return [key for key in self._order if key != output or key in self._looped]

    @property
    def equations(self) -> dict[Name, Term]:
        """The lines in a form that a Program can run."""
        return {Name("gradient", key): term for key, term in self._terms.items()}

    @property
    def latex(self) -> str:
        """For a document that loads amsmath."""
        rows = (f"  {line.left} &= {line.right}" for line in self.lines)
        return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}\n"

    def line(self, key: str) -> Line:
        term, left = self._terms[key], self.notation.gradient(key)
        parts = term.args if term.args and term.op is arithmetic.add_all else (term,)
        first, *rest = (written(part, self._symbol).text for part in sorted(parts, key=_is_carried))
        return Line(
            key,
            term,
            f"{self.signals[key]} = {left}" if key in self.signals else left,
            (first, *(f"- {text[1:]}" if text.startswith("-") else f"+ {text}" for text in rest)),
        )

    def meanings(self, *lines: Line) -> list[str]:
        """In LaTeX, what each error signal is that these lines use and do not define."""
        used = dict.fromkeys(key for line in lines for key in _gradients_in(line.term))
        found = []
        for key in used:
            if key in self.signals and all(key != line.node for line in lines):
                found.append(f"{self.signals[key]} = {self.notation.gradient(key)}")
                written = self.notation.definition(key, whole=True)
                if not self.run.graph.nodes[key].named and " = " in written:
                    found.append(written)
        return found

    def line_for(self, key: str) -> str | None:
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

    def _substituted(self) -> dict[str, Term]:
        backward, nodes = self.run.backward, self.run.graph.nodes
        uses = Counter(key for term in backward.equations.values() for key in _gradients_in(term))
        inline: dict[str, Term] = {}
        terms: dict[str, Term] = {}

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
            if not is_inner or key not in inline:
                terms[key] = term
        # A state refers to its delay, whose formula is known only now.
        return {key: substitute(term, replace) for key, term in terms.items()}

    def _name_signals(self) -> dict[str, str]:
        uses = Counter(key for term in self._terms.values() for key in _gradients_in(term))
        sequences = self.run.graph.sequences

        def letter(key: str) -> str:
            if key in self._states or not self._looped:
                return r"\delta"
            return "e" if key in self._looped else "g"

        letters = {key: letter(key) for key in self._order if uses[key] > 1 or key in self._states}
        counts = Counter(letters.values())
        counts.update(r"\delta" if n in ("δ", "delta") else n for n in self.run.graph.names)
        names, taken = {}, Counter[str]()
        for key, name in letters.items():
            if counts[name] > 1:  # It is told apart by the name of the line that it is written on.
                name += f"^{{({latex_name(owner(key).partition('[')[0])})}}"
                taken[name] += 1
                if taken[name] > 1:
                    name = f"{name[:-2]},{taken[name]})}}"
            names[key] = name + ("_{t}" if key in sequences else "")
        return names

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

    def _symbol(self, symbol: Symbol) -> Fragment:
        role, key = symbol.name
        if role == "gradient" and key in self.signals:
            name = self.signals[key]
            return Fragment(name, Binding.POWER if "^" in name else Binding.ATOM)
        return self.notation.latex(symbol)


def _gradients_in(term: Term) -> Collection[str]:
    return [symbol.name.node for symbol in symbols(term) if symbol.name.role == "gradient"]


def _is_carried(term: Term) -> bool:
    return bool(term.args) and isinstance(term.op, time.Delay)


def _ones(like: Term) -> Term:
    ones: Term = Constant(1)
    if like.shape:
        ones = reductions.spread(ones, via=(1,) * like.rank, shape=like.shape)
    return time.every_step(ones) if like.level is Level.TOKEN else ones


def written(term: Term, symbol: Callable[[Symbol], Fragment]) -> Fragment:
    """Like `typeset`, with time written as by hand: Σ over t, and t + 1 on each factor."""
    if not term.args:
        return typeset(term, symbol)
    op, args = term.op, [written(arg, symbol) for arg in term.args]
    if op is indexing.gather_rows:
        pairs = zip(term.args[::2], term.args[1::2], strict=True)
        parts = [
            indexing.scatter(*pair, **indexing.index.options, into=term.shape) for pair in pairs
        ]
        sums = [written(reductions.sum_rows(part), symbol) for part in parts]
        return Fragment(" + ".join(part.text for part in sums), Binding.SUM)
    if op is reductions.spread and args[0].text == "1":
        return Fragment(r"\mathbf{1}")
    if not _BOUND_TO_A_STEP.search(args[0].text):
        if isinstance(op, time.Delay):
            return Fragment(shifted(args[0].text, -op.direction), args[0].binding)
        if op is time.at_step and not re.search(r"t[+-]\d", args[0].text):
            step = time.step_text(term.options["step"])
            return Fragment(_STEP.sub(step, args[0].text), args[0].binding)
    found = op.typeset(term, args)
    if term.level is Level.SHARED and any(arg.level is Level.TOKEN for arg in term.args):
        return Fragment(rf"\sum_t {found.within(Binding.PRODUCT)}", Binding.PRODUCT)
    return found
