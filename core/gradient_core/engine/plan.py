"""Works out every node's shape before any memory is taken, and what stops the others."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import prod

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Shape
from gradient_core.collector import collector_paused
from gradient_core.engine.clocks import Clocks, Lengths, common_length
from gradient_core.engine.misreadings import refuse_misreading
from gradient_core.errors import InputError, OperationError, ShapeError
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph, Node, components
from gradient_core.language.sizes import ARITHMETIC, Named, calculate, resolve, tidy
from gradient_core.ops import arithmetic, constants, indexing, inputs, time
from gradient_core.ops.operation import Constant, Level, Name, Symbol, Term, Truth
from gradient_core.phrases import Phrase


@dataclass(frozen=True)
class Facts:
    """What a plan needs to know of the data."""

    #: The sizes that come from the data, such as "vocabulary".
    sizes: Mapping[str, int] = field(default_factory=dict)
    #: The number of words in each sentence.
    words: tuple[int, ...] = (0,)
    #: Inputs whose values are given for each example: one step's shape, and the lengths.
    batched: Mapping[Key, tuple[Shape, tuple[int, ...]]] = field(default_factory=dict)
    examples: int = 1


@dataclass
class Plan:
    graph: Graph
    #: The nodes that can be computed, each after its inputs (a delay's source aside).
    order: list[Key] = field(default_factory=list)
    #: How other nodes refer to each value. It carries the shape and the level.
    values: dict[Key, Term] = field(default_factory=dict)
    #: Each node as its operation applied to those values, with sizes filled in.
    calls: dict[Key, Term] = field(default_factory=dict)
    #: The nodes of each loop through time.
    loops: list[list[Key]] = field(default_factory=list)
    #: For each length of sequence in the model, the number of steps in each example.
    clocks: list[Lengths] = field(default_factory=lambda: [(0,)])
    #: For each of those clocks, the first input sequence that runs on it.
    timekeepers: list[Key] = field(default_factory=list)
    problems: dict[Key, str] = field(default_factory=dict)
    #: The nodes that are plain numbers, or arithmetic on such, and so can be sizes.
    numbers: dict[Key, float] = field(default_factory=dict)

    def check(self) -> None:
        """Raise the problem that stands first in the text, if there is one."""
        if not self.graph.nodes:
            raise InputError("there are no equations; write one such as y = x ** 2")
        if self.problems:
            key = min(self.problems, key=lambda key: self.graph.spans[key].start)
            inside = Phrase(" (in {node})", node=key.line) if key.parent else ""
            raise InputError(Phrase.joined("", self.problems[key], inside), self.graph.spans[key])

    def symbol(self, role: str, key: Key) -> Symbol:
        value = self.values[key]
        return Symbol(Name(role, key), value.shape, value.level, value.clock)

    @property
    def lengths(self) -> Lengths:
        """The first clock's. Most models have no other."""
        return self.clocks[0]

    def clock_of(self, key: Key) -> int:
        """A sequence's clock. Any other node gives the first one."""
        return self.values[key].clock if key in self.values else 0

    def steps_of(self, key: Key) -> int:
        """A sequence's T; in a batch, that of the longest example."""
        return max(self.clocks[self.clock_of(key)])


@collector_paused()
def analyse(graph: Graph, facts: Facts, known_problems: Mapping[Key, str] | None = None) -> Plan:
    """Plan all that can be computed. A node with a problem blocks only what depends on it."""
    return _Analysis(graph, facts, known_problems or {}).plan


_recent: deque[tuple[Facts, Plan]] = deque(maxlen=3)


def planned(graph: Graph, facts: Facts) -> Plan:
    """The same, kept for a graph that never changes: dragging a weight asks again at each move."""
    for known, plan in tuple(_recent):
        if plan.graph is graph and known == facts:
            return plan
    _recent.append((facts, plan := analyse(graph, facts)))
    return plan


def _unwired(node: Node) -> str:
    port = min(node.inputs.index(None), len(node.op.ports) - 1)
    if node.op is indexing.index and port:
        return Phrase("an index is not wired yet; for a whole axis write :, as in A[:, 0]")
    return Phrase(
        "the input “{port}” of {operation} is not wired yet",
        port=node.op.ports[port],
        operation=node.op.spelling,
    )


class _Analysis:
    def __init__(self, graph: Graph, facts: Facts, known_problems: Mapping[Key, str]) -> None:
        self.graph, self.facts = graph, facts
        self.plan = Plan(graph, clocks=[(0,) * facts.examples], problems=dict(known_problems))
        self.numbers = self.plan.numbers
        self.clocks = Clocks(graph)
        self.entries: dict[Key, int] = {}
        self.total_entries = 0
        needs = {key: node.needs for key, node in graph.nodes.items()}
        # Input sequences go first: they settle T, which the size of everything timed depends on.
        leaves = [
            key for key, node in graph.nodes.items() if not node.inputs and key in graph.sequences
        ]
        done: set[Key] = set()

        def add_from(roots: list[Key]) -> None:
            for group in components(roots, needs.__getitem__):
                if group[0] in done:
                    continue
                done.update(group)
                if len(group) > 1 or group[0] in needs[group[0]]:
                    self._add_loop(group)
                elif self._attempt(group[0]):
                    self.plan.order.append(group[0])

        add_from(leaves)
        if len(self.plan.clocks) > 1:  # H[t] may be all that tells a sequence its length.
            add_from([key for key, node in graph.nodes.items() if node.op is time.unstack])
        add_from(list(graph.nodes))

    def _attempt(self, key: Key, delay_shape: Shape | None = None) -> bool:
        node, plan = self.graph.nodes[key], self.plan
        if key in plan.problems:
            return False
        if None in node.inputs:
            plan.problems[key] = _unwired(node)
            return False
        if delay_shape is not None:
            clock = self.clocks.guess(key)
            plan.values[key] = Symbol(Name("value", key), delay_shape, Level.TOKEN, clock)
            return True
        if not all(needed in plan.values for needed in node.needs):
            return False
        try:
            self._add(key, node)
        except OperationError as error:
            hint = self._hint(node) if isinstance(error, ShapeError) else ""
            plan.problems[key] = Phrase.joined("", error.cause, hint)
            return False
        return True

    def _hint(self, node: Node) -> str:
        """A state that is still being worked out takes its shape from a line elsewhere."""
        for key in node.sources:
            source = self.graph.nodes[key]
            if source.is_delay and key not in self.plan.calls and not key.is_inner:
                return Phrase(
                    " ({key} has the shape of {initial})", key=key, initial=source.inputs[1]
                )
        return ""

    def _add(self, key: Key, node: Node) -> None:
        args = [self.plan.values[source] for source in node.sources]
        options = resolve(node.options, self._size) if node.options else {}
        is_sequence = key in self.graph.sequences
        if node.op is time.stack:
            options["steps"] = common_length(self.plan.clocks[args[0].clock])
        elif node.op is time.unstack:
            self.clocks.offer_rows(key, args[0].shape[0] if args[0].shape else -1)
            options["clock"] = clock = self.clocks.of(key)
            options["steps"] = common_length(self.plan.clocks[clock])
        if node.op.is_random:
            rows = (Level.TOKEN, self.clocks.guess(key)) if is_sequence else (Level.EXAMPLE, 0)
            args.append(Symbol(Name("noise", key), args[0].shape, *rows))
        call = node.op(*args, **options)
        refuse_misreading(call, self.plan.calls)
        shape, level = call.shape, call.level
        if key in self.facts.batched:
            shape, level = self.facts.batched[key][0], max(level, Level.EXAMPLE)
        if level is Level.TOKEN and not node.inputs:
            self._add_input_sequence(key, call)
        level, clock = (Level.TOKEN, self.clocks.of(key)) if is_sequence else (level, 0)
        self._count(key, shape, level, clock)
        self._fold(key, node, call)
        is_literal = (
            not node.named and node.op in (inputs.input_, constants.size) and key in self.numbers
        )
        self.plan.calls[key] = call
        kind = Truth if call.op.gives_truth(call) else Symbol
        self.plan.values[key] = (
            Constant(self.numbers[key])
            if is_literal
            else kind(Name("value", key), shape, level, clock)
        )

    def _size(self, named: Named) -> int | float | Shape:
        if named.of_data:
            return self.facts.sizes[named.name]
        if named.which is not None:
            return named.of(self._whole_shape(named))
        if named.name not in self.numbers:
            raise OperationError(
                "{name} is used as a size, so it must be a plain number", name=named.name
            )
        return tidy(self.numbers[named.name])

    def _whole_shape(self, named: Named) -> Shape:
        value = self.plan.values[named.name]
        if named.per_step or named.name not in self.graph.sequences:
            return value.shape
        return time.stack(value, steps=common_length(self.plan.clocks[value.clock])).shape

    def _fold(self, key: Key, node: Node, call: Term) -> None:
        """Note the value of a plain number, or of arithmetic on such, for use as a size."""
        if call.shape or key in self.graph.sequences or key in self.facts.batched:
            return
        if node.op is inputs.input_ and call.options["value"] is not None:
            self.numbers[key] = float(call.options["value"].array) * call.options["scale"]
        elif node.op is constants.size:
            self.numbers[key] = call.options["of"]
        elif node.inputs and all(source in self.numbers for source in node.inputs):
            operands = [self.numbers[source] for source in node.sources]
            if node.op in (arithmetic.copy, arithmetic.negate):
                self.numbers[key] = operands[0] if node.op is arithmetic.copy else -operands[0]
            elif node.op.spelling in ARITHMETIC:
                with suppress(OperationError):
                    self.numbers[key] = calculate(node.op.spelling, *operands)
            elif node.op in (arithmetic.sqrt, arithmetic.trunc) and operands[0] >= 0:
                self.numbers[key] = float(node.op.function(np.float64(operands[0])))

    def _add_input_sequence(self, key: Key, call: Term) -> None:
        if key in self.facts.batched:
            lengths = self.facts.batched[key][1]
        elif isinstance(call.op, inputs.Tensor):
            lengths = call.op.full_shape(call)[:1] * self.facts.examples
        else:
            lengths = self.facts.words
        self.clocks.add_input(key, lengths)
        self.plan.clocks, self.plan.timekeepers = self.clocks.lengths, self.clocks.inputs

    def _count(self, key: Key, shape: Shape, level: Level, clock: int) -> None:
        entries = prod(shape) * (
            sum(self.plan.clocks[clock]) if level is Level.TOKEN else self.facts.examples**level
        )
        if self.facts.examples == 1 and entries > limits.TENSOR_ENTRIES:
            raise OperationError(
                "all steps together are past the limit of {limit:,} entries",
                limit=limits.TENSOR_ENTRIES,
            )
        total = self.total_entries + entries - self.entries.get(key, 0)
        if total > limits.MODEL_ENTRIES:
            raise OperationError(
                "the model is past the limit of {limit:,} entries", limit=limits.MODEL_ENTRIES
            )
        self.total_entries, self.entries[key] = total, entries

    def _add_loop(self, group: list[Key]) -> None:
        nodes, inside, plan = self.graph.nodes, set(group), self.plan

        def undelayed(key: Key) -> list[Key]:
            return [k for k in nodes[key].needs[nodes[key].is_delay :] if k in inside]

        parts = components(sorted(group, key=lambda key: self.graph.spans[key].start), undelayed)
        delays = [key for key in group if nodes[key].is_delay]
        if stuck := next((p for p in parts if len(p) > 1 or p[0] in undelayed(p[0])), None):
            self._refuse(stuck, Phrase("a loop without a delay: {names}"))
        elif len({nodes[key].op for key in delays}) > 1:
            self._refuse(
                group, Phrase("this loop runs both ways in time, so no step can go first: {names}")
            )
        elif any(isinstance(nodes[key].op, time.OfSequence) for key in group):
            self._refuse(
                group, Phrase("a loop without a delay, by way of a whole sequence: {names}")
            )
        elif self._settle_loop(order := [part[0] for part in parts], delays):
            # A weight whose size is read off a state depends on the loop, but is not part of it.
            timed = [key for key in order if key in self.graph.sequences]
            plan.order += [*(key for key in order if key not in self.graph.sequences), *timed]
            plan.loops.append(timed)
            return
        for key in group:
            plan.values.pop(key, None)
            plan.calls.pop(key, None)

    def _settle_loop(self, order: list[Key], delays: list[Key]) -> bool:
        """Guess each state's shape from its initial value, and widen it if the loop broadcasts."""
        nodes, values = self.graph.nodes, self.plan.values
        initial = {key: values.get(nodes[key].inputs[1] or NOWHERE) for key in delays}
        guesses = {key: term.shape if term else () for key, term in initial.items()}
        while True:
            if not all([self._attempt(key, guesses.get(key)) for key in order]):  # noqa: C419
                return False
            found = {key: values[nodes[key].inputs[0] or NOWHERE].shape for key in delays}
            wider = {
                key: shape
                for key, shape in found.items()
                if shape != guesses[key] and time.fits_into(guesses[key], shape)
            }
            if not wider:
                return all(self._attempt(key) for key in delays)
            guesses |= wider

    def _refuse(self, keys: list[Key], cause: Phrase) -> None:
        named = [key for key in reversed(keys) if self.graph.nodes[key].named] or keys
        first = min(named, key=lambda key: self.graph.spans[key].start)
        start = named.index(first)
        names = [*named[start:], *named[: start + 1]]
        shown = names if len(names) <= 12 else [*names[:10], "…", first]
        self.plan.problems.update(
            dict.fromkeys(named, Phrase(cause.template, names=" → ".join(shown)))
        )
