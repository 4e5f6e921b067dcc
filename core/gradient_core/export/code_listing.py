"""Writes a pass as lines of Python, for NumPy or for PyTorch.

The lines are made from the very terms that the engine evaluates, so the script computes the same.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from gradient_core.engine.backward import forward_equations
from gradient_core.engine.run import Run
from gradient_core.export.python_source import Identifiers, plain_identifier
from gradient_core.keys import Key
from gradient_core.language.graph import components
from gradient_core.language.sizes import ARITHMETIC
from gradient_core.notation.code import fill, number
from gradient_core.notation.libraries import Library, spelled, unchanged, zeros
from gradient_core.notation.printer import Fragment, put
from gradient_core.ops import indexing, time
from gradient_core.ops.operation import Composed, Constant, Level, Name, Symbol, Term
from gradient_core.ops.reduced_losses import softmax_loss
from gradient_core.ops.reductions import sum_over_rows

#: A node inside a formula gets a line of its own once its text is longer than this.
LONGEST_INLINE = 64
LOOPS = {+1: "for t in range({T}):", -1: "for t in reversed(range({T})):"}
#: The T of a template. Quoted text is matched too, so that the letters of an einsum are skipped.
_LENGTH = re.compile(r"""(['"]).*?\1|(?<![\w.])T\b""")

#: A line that another line reads, with the direction of the delay between them (0 for none).
Need = tuple[Name, int]


@dataclass
class Line:
    text: Fragment
    needs: set[Need] = field(default_factory=set)


def _symbols(term: Term) -> Iterator[tuple[Symbol, bool]]:
    """Each symbol in a term, and whether it is read at another step than t."""
    pending = [(term, False)]
    while pending:
        term, is_shifted = pending.pop()
        if isinstance(term, Symbol):
            yield term, is_shifted
        for port, arg in enumerate(term.args):
            pending.append((arg, not port and term.op in time.TO_ANOTHER_STEP))


def _picks(call: Term, port: int) -> bool:
    """A loss's target is no index where it has a probability for each of the scores."""
    is_soft = call.op is softmax_loss and call.args[1].shape == call.args[0].shape
    return call.op.is_index(port) and not is_soft


class Listing:
    """The forward lines of a script. For NumPy, which has no autograd, also the backward lines."""

    def __init__(self, run: Run, library: Library) -> None:
        self.run, self.library, self.identifiers = run, library, Identifiers()
        graph, calls = run.graph, run.plan.calls
        # Names that are valid in Python already go first, so that they keep their spelling.
        by_need = sorted(graph.names, key=lambda name: plain_identifier(name) != name)
        self._variables = {Name("value", name): self.identifiers.new(name) for name in by_need}
        #: What the script calls each clock's number of steps: T, or else T_x, T_y, ...
        self.lengths = ["T"] * len(run.plan.timekeepers)
        if self.lengths[1:]:
            self.lengths = [self.identifiers.new(f"T_{key.name}") for key in run.plan.timekeepers]
        forward = forward_equations(run.plan)
        backward = run.backward.equations if library is Library.NUMPY else {}
        #: The arrays that the lines start from.
        self.given = [
            Name("value", key)
            for key in graph.nodes
            if not calls[key].args and isinstance(run.plan.values[key], Symbol)
        ] + [Name("noise", key) for key in graph.nodes if calls[key].op.is_random]
        self.whole_numbers = {
            name for name in self.given if name.role == "value" and self._only_picks(name.node)
        }
        read = [pair for term in (*forward.values(), *backward.values()) for pair in _symbols(term)]
        self._uses = Counter(symbol.name for symbol, _ in read)
        self._shifted = {symbol.name for symbol, is_shifted in read if is_shifted}
        self._inlined: dict[Name, Line] = {}
        self.forward, self.backward = self._lines(forward), self._lines(backward)

    def _only_picks(self, key: Key) -> bool:
        """Whether a value is only ever used as an index, so that it can be written as integers."""
        calls, uses = self.run.plan.calls, self.run.graph.consumers[key]
        picks = bool(uses) and all(_picks(calls[user], port) for user, port in uses)
        return picks and key != self.run.output and key not in self.run.parameters

    def _starts_history(self, key: Key, text: Fragment) -> bool:
        """Whether a node gets a gradient but passes none on, so that autograd would skip it."""
        backward, ports = self.run.backward, range(len(self.run.graph.nodes[key].inputs))
        is_end = key in backward.arriving and not any((key, p) in backward.wires for p in ports)
        return is_end and "requires_grad_" not in text.text

    def variable(self, name: Name) -> str:
        if name not in self._variables:
            value = self._variables.get(Name("value", name.node)) or plain_identifier(name.node)
            wanted = {"gradient": f"d_{value}", "noise": f"{value}_mask"}.get(name.role, value)
            self._variables[name] = self.identifiers.new(wanted)
        return self._variables[name]

    def _entry(self, name: Name) -> str:
        return self.variable(name) + "[t]" * self.run.is_sequence(name.node)

    def _lines(self, equations: Mapping[Name, Term]) -> dict[Name, Line]:
        """Spell each equation. A short inner node with one use gets no line of its own."""
        lines, aliases = {}, set()
        for name, term in equations.items():
            needs: set[Need] = set()
            line, node = Line(self._spell(term, needs), needs), self.run.graph.nodes[name.node]
            if self.library is Library.TORCH and self._starts_history(name.node, line.text):
                line.text = Fragment(f"({line.text.text}).double().requires_grad_()")
            if isinstance(term, Symbol) and (
                term.name in aliases or term.name not in self._inlined
            ):
                aliases.add(name)
            is_brief = self._uses[name] <= 1 and len(line.text.text) <= LONGEST_INLINE
            # What reads a sequence from outside time has to wait for the end of its loop.
            waits = not self.run.is_sequence(name.node) and (
                " for t in " in line.text.text
                or any(self.run.is_sequence(n.node) for n, _ in needs)
            )
            needs_line = node.named or node.is_delay or name in self._shifted or waits
            if needs_line or not (is_brief or name in aliases):
                if node.named and node.is_delay:
                    line.text = unchanged(line.text, self.library)
                lines[name] = line
            else:
                self._inlined[name] = line
        return lines

    def _spell(self, term: Term, needs: set[Need]) -> Fragment:
        """Write a term as code, and add the lines that it reads to `needs`."""
        if isinstance(term, Constant):
            return number(term.value)
        if isinstance(term, Symbol):
            return self._spell_symbol(term, needs)
        has_template = term.op.torch if self.library is Library.TORCH else term.op.numpy
        if isinstance(term.op, Composed) and not has_template:
            return self._spell(term.op.expanded(term), needs)
        if term.op is indexing.gather_rows and len(term.args) > 2 and self.lengths[1:]:
            pairs = zip(term.args[::2], term.args[1::2], strict=True)
            return put("+", [self._spell(term.op(*pair, **term.options), needs) for pair in pairs])
        sums_steps = term.level < Level.TOKEN and any(a.level is Level.TOKEN for a in term.args)
        if sums_steps and not self.run.packing.on(term.clock).longest:
            nothing = zeros(term.shape, Library.NUMPY).text
            nothing = nothing if self.library is Library.NUMPY else f"tensor({nothing})"
            return Fragment(f"({nothing} / 0)" if term.op is time.mean_steps else nothing)
        if term.options.get("summed"):
            each = term.op(*term.args, **{**term.options, "summed": False})
            return self._written(sum_over_rows(each), [self._spell(each, needs)])
        args = []
        for port, arg in enumerate(term.args):
            if isinstance(term.op, time.Delay) and isinstance(arg, Symbol) and not port:
                needs.add((arg.name, term.op.direction))
                args.append(Fragment(self._entry(arg.name)))
            else:
                args.append(self._as_input(term, port, self._spell(arg, needs)))
        return self._written(term, args)

    def _written(self, call: Term, args: list[Fragment]) -> Fragment:
        """Templates say T. Where there are several lengths, it becomes the call's own."""
        found = spelled(call, args, self.library)
        if not self.lengths[1:]:
            return found
        own = self.lengths[call.clock]
        return found._replace(text=_LENGTH.sub(lambda at: at[0] if at[1] else own, found.text))

    def _spell_symbol(self, symbol: Symbol, needs: set[Need]) -> Fragment:
        if symbol.name.role == "seed":
            return Fragment(f"np.ones({symbol.shape})" if symbol.shape else "np.float64(1)")
        if inlined := self._inlined.get(symbol.name):
            needs |= inlined.needs
            return inlined.text
        needs.add((symbol.name, 0))
        return Fragment(self._entry(symbol.name))

    def _as_input(self, call: Term, port: int, text: Fragment) -> Fragment:
        """Convert an operand where needed: an index to integers, and a bare number to an array.

        Python's own numbers behave differently. For example, 1 / 0 raises an error.
        """
        arg, is_numpy = call.args[port], self.library is Library.NUMPY
        if call.op.is_index(port):
            if isinstance(arg, Constant):
                return text if is_numpy else fill("torch.tensor({0})", text)
            if isinstance(arg, Symbol) and arg.name in self.whole_numbers:
                return text
            return fill("{0}.astype(int)" if is_numpy else "{0}.long()", text)
        if not isinstance(arg, Constant):
            return text
        is_alone = all(isinstance(other, Constant) for other in call.args)
        if is_numpy:
            return fill("np.float64({0})", text) if is_alone and not port else text
        return (
            text if call.op.spelling in ARITHMETIC and not is_alone else fill("tensor({0})", text)
        )

    def _stages(self, lines: dict[Name, Line], usual: int) -> list[tuple[int, list[Name]]]:
        """Group the lines into stages, each with the direction of its loop over t, or 0 for none.

        The stages take turns: no loop, a loop in the usual direction, and a loop against it. Each
        line goes into the earliest stage where all that it reads is ready. Sequences of different
        lengths get a loop each.
        """
        directions, stage_of = (0, usual, -usual), dict[Name, int]()
        place = {name: position for position, name in enumerate(lines)}

        def needed(name: Name) -> list[Name]:
            return sorted((n for n, _ in lines[name].needs if n in lines), key=place.__getitem__)

        stages: dict[tuple[int, int], list[Name]] = {}
        for group in components(lines, needed):
            inside, is_timed = set(group), self.run.is_sequence(group[0].node)
            needs = [need for name in group for need in lines[name].needs if need[0] in lines]
            stage = max((stage_of[name] for name, _ in needs if name not in inside), default=0)
            while bool(directions[stage % 3]) != is_timed or any(
                delay not in (0, directions[stage % 3])
                for name, delay in needs
                if stage_of.get(name, stage) == stage
            ):
                stage += 1
            stage_of.update(dict.fromkeys(group, stage))
            clock = self.run.plan.clock_of(group[0].node)
            stages.setdefault((stage, clock), []).extend(sorted(group, key=place.__getitem__))
        return [(directions[stage % 3], names) for (stage, _), names in sorted(stages.items())]

    def source(self, lines: dict[Name, Line], usual: int) -> Iterator[str]:
        """The lines, with a loop around those of sequences. `usual` is +1 forward, −1 backward."""
        for direction, names in self._stages(lines, usual):
            if direction:
                steps = self.lengths[self.run.plan.clock_of(names[0].node)]
                for name in names:
                    shape = ", ".join(map(str, self.run.plan.values[name.node].shape))
                    room = f"np.zeros(({steps}, {shape}))" if shape else f"np.zeros({steps})"
                    is_numpy = self.library is Library.NUMPY
                    yield f"{self.variable(name)} = {room if is_numpy else f'[None] * {steps}'}"
                yield LOOPS[direction].format(T=steps)
            for name in names:
                yield f"{'    ' * bool(direction)}{self._entry(name)} = {lines[name].text.text}"
