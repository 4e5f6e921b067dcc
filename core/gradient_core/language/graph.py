"""Nodes and wires, with no values."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar

from gradient_core.errors import Span
from gradient_core.keys import ALL_STEPS, NOW, NOWHERE, Key, Step
from gradient_core.language.outline import Block
from gradient_core.language.sizes import Named, names_in
from gradient_core.ops import Operation, time
from gradient_core.ops.operation import Level


@dataclass(frozen=True, slots=True)
class Spelling:
    """How a node was written, such as `x.sum(dim=1)`. It holds while the node is what it was."""

    op: Operation
    options: Mapping[str, Any]
    inputs: int
    #: Text, the numbers of ports, and the names that are used as sizes.
    pieces: tuple[str | int | Named, ...]


@dataclass(frozen=True, slots=True)
class Argument:
    """What one call gives for one parameter of its block."""

    name: str
    #: A word, a shape or a function, as it is written. Any other argument is a node.
    written: tuple[str | Named, ...] = field(default=(), compare=False)
    default: str = ""
    #: False if the call leaves it to the default.
    is_given: bool = True


@dataclass(frozen=True, slots=True)
class Result:
    """Marks a node as one of the results of a line that stands for more than one node.

    What is inside a call is named after its first result. That includes a node for each argument.
    """

    first: Key
    position: int = 0
    count: int = 1
    #: The block that is called. A line that only unpacks, as in `a, b = x.chunk(2)`, has none.
    block: str = ""
    arguments: tuple[Argument, ...] = ()
    #: How many of them stand without a keyword.
    positional: int = 0
    #: What the line calls the block. That differs from its name if it came as an argument.
    called: str = ""


class Place(Enum):
    """Where a node that has a name is written."""

    LINE = auto()
    #: In the brackets of the call that it belongs to.
    ARGUMENT = auto()
    #: Inside an expression: a call of a block, or the value that a line unpacks.
    INLINE = auto()


@dataclass(frozen=True, slots=True)
class Node:
    op: Operation
    #: The key of the node that feeds each port; None where the port is not wired yet.
    inputs: tuple[Key | None, ...] = ()
    #: Only the options that were given. Sizes in them may still name other nodes.
    options: Mapping[str, Any] = field(default_factory=dict)
    #: Whether its key is a name. It then has a line of its own, unless `place` says otherwise.
    named: bool = False
    #: Whether its line reads `name[t] = ...`.
    per_step: bool = False
    result: Result | None = None
    spelling: Spelling | None = field(default=None, compare=False)
    place: Place = Place.LINE
    #: A block may assign a name again. The second x is then the node h.x2, with the alias x.
    alias: str = ""

    @property
    def call(self) -> Result | None:
        """The call of a block that it is a result of."""
        return self.result if self.result and self.result.block else None

    @property
    def is_delay(self) -> bool:
        return isinstance(self.op, time.Delay)

    @property
    def is_timeless(self) -> bool:
        """Whether it gives one value whatever feeds it, like a parameter or sum(C)."""
        return self.op.result_level in (Level.SHARED, Level.EXAMPLE)

    @property
    def sources(self) -> Iterator[Key]:
        return (key for key in self.inputs if key is not None)

    @property
    def needs(self) -> list[Key]:
        """Every node that this one depends on, by a wire or as a size."""
        sizes = names_in(tuple(self.options.values())) if self.options else []
        return [key for key in self.inputs if key is not None] + sizes


@dataclass(frozen=True)
class Graph:
    """Nodes by key, in the order of the text. The last named node is the output."""

    nodes: Mapping[Key, Node]
    #: Where each node is written.
    spans: Mapping[Key, Span] = field(default_factory=dict, compare=False)
    blocks: Mapping[str, Block] = field(default_factory=dict, compare=False)
    #: The `import` lines, as they are written.
    imports: tuple[str, ...] = field(default=(), compare=False)
    #: If the text gives a name several values: the edits that write each under its node's name.
    numbering: tuple[tuple[Span, str], ...] = field(default=(), compare=False)

    @cached_property
    def names(self) -> list[Key]:
        return [key for key, node in self.nodes.items() if node.named]

    @property
    def output(self) -> Key | None:
        return self.names[-1] if self.names else None

    @cached_property
    def scopes(self) -> "Scopes":
        return Scopes(self.nodes)

    @cached_property
    def consumers(self) -> dict[Key, list[tuple[Key, int]]]:
        """For each node, the (node, port) pairs that it feeds."""
        found: dict[Key, list[tuple[Key, int]]] = {key: [] for key in self.nodes}
        for key, node in self.nodes.items():
            for port, source in enumerate(node.inputs):
                if source is not None:
                    found[source].append((key, port))
        return found

    @cached_property
    def sequences(self) -> set[Key]:
        """The nodes that have a value for each step."""
        found = {
            key
            for key, node in self.nodes.items()
            if node.per_step or node.op.result_level is Level.TOKEN
        }
        pending = list(found)
        while pending:
            for key, _ in self.consumers[pending.pop()]:
                if key not in found and not isinstance(self.nodes[key].op, time.OfSequence):
                    found.add(key)
                    pending.append(key)
        return found

    @cached_property
    def settings(self) -> set[Key]:
        """The nodes that only give sizes and rates. They take no part in a pass."""
        sizes = {
            name
            for node in self.nodes.values()
            for name in names_in(tuple(node.options.values()), measured=False)
        }
        found = self.upstream(sizes)
        used = [key for key in found if any(c not in found for c, _ in self.consumers[key])]
        return found - self.upstream({*used, *self.names[-1:]})

    @cached_property
    def indices(self) -> set[Key]:
        """The nodes that only pick entries or classes."""
        found: set[Key] = set()

        def only_picks(key: Key) -> bool:
            uses = self.consumers[key]
            return bool(uses) and all(u in found or self.nodes[u].op.is_index(p) for u, p in uses)

        # A node inside a line or a block stands before the one that uses it.
        for key in reversed(list(self.nodes)):
            if (not self.nodes[key].named or key.parent) and only_picks(key):
                found.add(key)
        return found | set(filter(only_picks, self.names))

    def node_at(self, offset: int) -> Key | None:
        """The innermost node that is written at this place in the text."""
        around = [key for key, span in self.spans.items() if span.start <= offset <= span.end]
        return min(
            around, key=lambda key: self.spans[key].end - self.spans[key].start, default=None
        )

    def view(self, node: Node) -> Key | None:
        """The node's key as a view, if it can be written as one."""
        source = node.inputs[0] if node.inputs else None
        if source is None or source not in self.sequences:
            return None
        is_written = self.nodes[source].named or view_key(self.nodes[source]) == source
        return view_key(node) if is_written else None

    def upstream(self, keys: set[Key]) -> set[Key]:
        """These nodes, and all that feed them by wires."""
        found, pending = set(keys), list(keys)
        while pending:
            new = set(self.nodes[pending.pop()].sources) - found
            found |= new
            pending += new
        return found

    def downstream(self, keys: set[Key]) -> set[Key]:
        """These nodes, and all that they feed."""
        found, pending = set(keys), list(keys)
        while pending:
            new = {key for key, _ in self.consumers[pending.pop()]} - found
            found |= new
            pending += new
        return found


class Scopes:
    """Which lines and nodes belong to which call. A call is known by the key of its first result.

    NOWHERE stands for the text outside all blocks.
    """

    def __init__(self, nodes: Mapping[Key, Node]) -> None:
        self._nodes = nodes
        #: The results of each call, and of each line that unpacks.
        self.results: dict[Key, list[Key]] = {}
        #: The lines of each call, by their first results. The `return` is not among them.
        self.lines: dict[Key, list[Key]] = {NOWHERE: []}
        self.calls: dict[Key, Result] = {}
        for key, node in nodes.items():
            if node.result:
                self.results.setdefault(node.result.first, []).append(key)
                if node.result.first != key:
                    continue
                if node.result.block:
                    self.calls[key] = node.result
                    self.lines.setdefault(key, [])
            if node.named and node.place is Place.LINE:
                self.lines.setdefault(key.parent, []).append(key)
        for results in self.results.values():
            results.sort(key=lambda key: (nodes[key].result or Result(key)).position)
        #: For each call, the call in whose block it is written.
        self.callers: dict[Key, Key] = {}
        #: For each node, the call whose block computes it. Results and arguments are included.
        self.inside: dict[Key, Key] = {}
        self._follow_lines()

    def targets(self, line: Key) -> list[Key]:
        """What stands left of the = on a line."""
        return self.results.get(line, [line])

    def arguments(self, call: Key) -> list[Key]:
        """The nodes of a call's arguments."""
        return [call.child(each.name) for each in self.calls[call].arguments if not each.written]

    def around(self, key: Key) -> list[Key]:
        """The calls that a node is inside, from the innermost outwards."""
        found, call = [], self.inside.get(key, NOWHERE)
        while call:
            found.append(call)
            call = self.callers[call]
        return found

    def written_in(self, key: Key) -> Key:
        """The call whose block holds the text of a node's formula."""
        call = self.inside.get(key, NOWHERE)
        return self.callers[call] if call and self._nodes[key].place is Place.ARGUMENT else call

    def _follow_lines(self) -> None:
        pending = [(line, NOWHERE) for line in self.lines[NOWHERE]]

        def enter(key: Key, inside: Key, written_in: Key) -> None:
            self.inside[key] = inside
            for source in self._nodes[key].sources:
                node = self._nodes[source]
                if node.place is Place.INLINE or (source.is_inner and not node.named):
                    pending.append((source, written_in))

        while pending:
            line, scope = pending.pop()
            if line in self.inside:
                continue
            if line in self.calls:
                self.callers[line] = scope
                for argument in filter(self._nodes.__contains__, self.arguments(line)):
                    enter(argument, line, scope)
                pending += [(local, line) for local in self.lines[line]]
                scope = line
            for key in self.targets(line):
                enter(key, scope, scope)


def view_key(node: Node) -> Key | None:
    """The key of `s[t-1]`, `s[T]` and the like. All lines that write one share a single node."""
    source = node.inputs[0] if node.inputs else None
    if source is None or source.is_inner or source.parent:
        return None
    if isinstance(node.op, time.Delay):
        before, direction = source.step or NOW, node.op.direction
        when = before.moved(-direction)
        is_further = before.anchor == "t" and before.offset * direction <= 0
        starts_right = node.inputs[1] == source.name.at(Step.initial(direction, abs(when.offset)))
        return source.name.at(when) if is_further and starts_right else None
    if source.step:
        return None
    if node.op is time.at_step:
        step = node.options.get("step", -1)
        return source.at(Step.counted(step)) if type(step) is int and step else None
    return source.at(ALL_STEPS) if node.op is time.stack else None


K = TypeVar("K", bound=Hashable)


def components(roots: Iterable[K], needs: Callable[[K], Iterable[K]]) -> list[list[K]]:
    """The strongly connected components that `roots` depend on, each after all that it needs.

    This is Tarjan's algorithm with its own stack, as graphs are deeper than Python may recurse.
    """
    found: list[list[K]] = []
    lowest: dict[K, float] = {}
    open_nodes: list[K] = []
    done = float("inf")
    for root in roots:
        if root in lowest:
            continue
        lowest[root] = 0
        open_nodes.append(root)
        path = [(root, 0, iter(needs(root)))]
        while path:
            node, depth, remaining = path[-1]
            for other in remaining:
                if other not in lowest:
                    lowest[other] = len(open_nodes)
                    path.append((other, len(open_nodes), iter(needs(other))))
                    open_nodes.append(other)
                    break
                lowest[node] = min(lowest[node], lowest[other])
            else:
                path.pop()
                if lowest[node] == depth:
                    found.append(open_nodes[depth:])
                    lowest.update(dict.fromkeys(found[-1], done))
                    del open_nodes[depth:]
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
    return found
