"""Works out how many steps each sequence has.

Sequences that meet step by step form a *strand*, and must be equally long. Strands that meet only
through s[T], a sum or a whole sequence need not be. There is one *clock* for each length.
"""

from functools import cached_property

from gradient_core import limits
from gradient_core.errors import OperationError
from gradient_core.keys import Key
from gradient_core.language.graph import Graph, components
from gradient_core.ops import time

#: The number of steps in each example.
Lengths = tuple[int, ...]


def common_length(lengths: Lengths) -> int:
    """The number of steps if all examples have the same, and else 0."""
    return lengths[0] if len(set(lengths)) == 1 else 0


def strands(graph: Graph) -> list[list[Key]]:
    """The sequences, in groups that meet step by step."""
    meeting: dict[Key, list[Key]] = {key: [] for key in graph.nodes if key in graph.sequences}
    for key in meeting:
        if not isinstance(graph.nodes[key].op, time.OfSequence):
            for source in filter(meeting.__contains__, graph.nodes[key].sources):
                meeting[key].append(source)
                meeting[source].append(key)
    return components(meeting, meeting.__getitem__)


def other_networks(graph: Graph, state: Key) -> set[Key]:
    """The strands with inputs and states of their own, if the strand of `state` has both too."""
    networks = [
        keys
        for keys in strands(graph)
        if any(graph.nodes[key].is_delay for key in keys)
        and not all(graph.nodes[key].inputs for key in keys)
    ]
    others = [keys for keys in networks if state not in keys]
    return {key for keys in others for key in keys} if len(others) < len(networks) else set()


class Clocks:
    """Gives each strand its clock while a plan is made."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: For each clock, its lengths and the first input that has them.
        self.lengths: list[Lengths] = []
        self.inputs: list[Key] = []
        #: For each strand whose length is known, its clock and the node that told it.
        self._known: dict[int, tuple[int, Key]] = {}

    @cached_property
    def _strand(self) -> dict[Key, int]:
        return {key: number for number, keys in enumerate(strands(self._graph)) for key in keys}

    @cached_property
    def _with_input(self) -> set[int]:
        return {number for key, number in self._strand.items() if not self._graph.nodes[key].inputs}

    def add_input(self, key: Key, lengths: Lengths) -> None:
        if max(lengths) > limits.STEPS:
            raise OperationError(
                "{count:,} steps are past the limit of {limit:,}",
                count=max(lengths),
                limit=limits.STEPS,
            )
        if self._strand[key] not in self._known:
            if lengths not in self.lengths:
                self.lengths.append(lengths)
                self.inputs.append(key)
            self._known[self._strand[key]] = self.lengths.index(lengths), key
        clock, first = self._known[self._strand[key]]
        for own, other in zip(lengths, self.lengths[clock], strict=True):
            if own != other:
                raise OperationError(
                    "sequences of unequal length: {key} has {own} steps, but {first} has {other}",
                    key=key.line,
                    own=own,
                    first=first.line,
                    other=other,
                )

    def offer_rows(self, key: Key, rows: int) -> None:
        """H[t] that meets no input sequence takes the clock with as many steps as H has rows."""
        for clock, lengths in enumerate(self.lengths):
            if common_length(lengths) == rows and self._strand[key] not in self._with_input:
                self._known.setdefault(self._strand[key], (clock, key))

    def guess(self, key: Key) -> int:
        """A sequence's clock, or the first one while nothing has said."""
        return self._known.get(self._strand[key], (0, key))[0]

    def of(self, key: Key) -> int:
        """A sequence's clock. Where there are several, none is picked by guessing."""
        if not self.lengths:
            raise OperationError(
                "nothing says how many steps there are; an input must be a sequence([...])"
            )
        strand = self._strand[key]
        if len(self.lengths) > 1 and strand not in self._known and strand not in self._with_input:
            each = zip(self.inputs, self.lengths, strict=True)
            raise OperationError(
                "nothing says how many steps {key} has, since the sequences differ in length "
                "({lengths}); use one of them at [t] together with it",
                key=key.name,
                lengths=", ".join(f"{name.line}: {max(lengths)}" for name, lengths in each),
            )
        return self.guess(key)
