"""Nodes and wires, with no values."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from gradient_core.errors import Span
from gradient_core.language.sizes import names_in
from gradient_core.ops import Operation, time
from gradient_core.ops.operation import Level


@dataclass(frozen=True, slots=True)
class Node:
    op: Operation
    #: The key of the node that feeds each port; None where the port is not wired yet.
    inputs: tuple[str | None, ...] = ()
    #: Only the options that were given. Sizes in them may still name other nodes.
    options: Mapping[str, Any] = field(default_factory=dict)
    #: Whether it has a line of its own. Its key is then its name.
    named: bool = False
    #: Whether its line reads `name[t] = ...`.
    per_step: bool = False

    @property
    def is_delay(self) -> bool:
        return isinstance(self.op, time.Delay)

    @property
    def is_timeless(self) -> bool:
        """Whether it gives one value whatever feeds it, like a parameter or sum(C)."""
        return self.op.result_level in (Level.SHARED, Level.EXAMPLE)

    @property
    def sources(self) -> Iterator[str]:
        return (key for key in self.inputs if key is not None)

    @property
    def needs(self) -> list[str]:
        """Every node that this one depends on, by a wire or as a size."""
        sizes = names_in(tuple(self.options.values())) if self.options else []
        return [key for key in self.inputs if key is not None] + sizes


@dataclass(frozen=True)
class Graph:
    """Nodes by key, in the order of the text. The last named node is the output."""

    nodes: Mapping[str, Node]
    #: Where each node is written.
    spans: Mapping[str, Span] = field(default_factory=dict, compare=False)

    @cached_property
    def names(self) -> list[str]:
        return [key for key, node in self.nodes.items() if node.named]

    @property
    def output(self) -> str | None:
        return self.names[-1] if self.names else None

    @cached_property
    def consumers(self) -> dict[str, list[tuple[str, int]]]:
        """For each node, the (node, port) pairs that it feeds."""
        found: dict[str, list[tuple[str, int]]] = {key: [] for key in self.nodes}
        for key, node in self.nodes.items():
            for port, source in enumerate(node.inputs):
                if source is not None:
                    found[source].append((key, port))
        return found

    @cached_property
    def sequences(self) -> set[str]:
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
    def settings(self) -> set[str]:
        """The nodes that only give sizes and rates. They take no part in a pass."""
        sizes = {n for node in self.nodes.values() for n in names_in(tuple(node.options.values()))}
        found = self.upstream(sizes)
        used = [key for key in found if any(c not in found for c, _ in self.consumers[key])]
        return found - self.upstream({*used, *self.names[-1:]})

    @cached_property
    def indices(self) -> set[str]:
        """The nodes that only pick entries or classes."""
        inner: set[str] = set()

        def only_picks(key: str) -> bool:
            uses = self.consumers[key]
            return bool(uses) and all(u in inner or self.nodes[u].op.is_index(p) for u, p in uses)

        for key in reversed(list(self.nodes)):  # An inner node stands before the one that uses it.
            if not self.nodes[key].named and only_picks(key):
                inner.add(key)
        return inner | set(filter(only_picks, self.names))

    def node_at(self, offset: int) -> str | None:
        """The innermost node that is written at this place in the text."""
        around = [key for key, span in self.spans.items() if span.start <= offset <= span.end]
        return min(
            around, key=lambda key: self.spans[key].end - self.spans[key].start, default=None
        )

    def view(self, node: Node) -> str | None:
        """The node's key as a view, if it can be written as one."""
        source = node.inputs[0] if node.inputs else None
        if source is None or source not in self.sequences:
            return None
        is_written = self.nodes[source].named or view_key(self.nodes[source]) == source
        return view_key(node) if is_written else None

    def upstream(self, keys: set[str]) -> set[str]:
        """These nodes, and all that feed them by wires."""
        found, pending = set(keys), list(keys)
        while pending:
            new = set(self.nodes[pending.pop()].sources) - found
            found |= new
            pending += new
        return found

    def downstream(self, keys: set[str]) -> set[str]:
        """These nodes, and all that they feed."""
        found, pending = set(keys), list(keys)
        while pending:
            new = {key for key, _ in self.consumers[pending.pop()]} - found
            found |= new
            pending += new
        return found


def owner(key: str) -> str:
    """The name on whose line an inner node is written; the key of such a node is `name#op1`."""
    return key.partition("#")[0]


def initial_name(state: str, direction: int, steps_before: int = 1) -> str:
    """The name of a state's value before its first step: s[0], or s[T+1] from the right."""
    return f"{state}[{1 - steps_before}]" if direction > 0 else f"{state}[T+{steps_before}]"


def view_key(node: Node) -> str | None:
    """The key of `s[t-1]`, `s[T]` and the like. All lines that write one share a single node."""
    source = node.inputs[0] if node.inputs else None
    if source is None or "#" in source:
        return None
    if isinstance(node.op, time.Delay):
        state, _, when = source.partition("[t")
        steps = abs(int(when[:-1])) + 1 if when else 1
        if "[" in state or node.inputs[1] != initial_name(state, node.op.direction, steps):
            return None
        if when and int(when[:-1]) * node.op.direction > 0:
            return None
        return f"{state}[t{-steps * node.op.direction:+d}]"
    if "[" in source:
        return None
    if node.op is time.at_step:
        step = node.options.get("step", -1)
        return f"{source}[{time.step_text(step)}]" if type(step) is int and step else None
    return f"{source}[:]" if node.op is time.stack else None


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
