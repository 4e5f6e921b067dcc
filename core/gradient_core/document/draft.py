"""A graph that is being edited.

Each edit on the canvas copies the document's graph into a Draft, changes it, and calls `finish`.
That writes the changes into the equations and parses them again, so the text and the graph always
agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, count
from typing import Any

from gradient_core.arrays import Array
from gradient_core.document.document import Document, Point
from gradient_core.document.rewrite import rewritten
from gradient_core.engine.plan import Plan, planned
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph, Node
from gradient_core.language.parser import parse_graph
from gradient_core.language.sizes import Named, names_in, resolve, tidy
from gradient_core.ops import inputs


def plan_of(document: Document) -> Plan:
    """The shapes and problems of a document's nodes, found without computing any number."""
    return planned(document.graph, document.feed.facts)


class Draft:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.nodes = dict(document.graph.nodes)
        self.positions = dict(document.positions)
        # The weights of a deleted line are left out, or a new node of that name would get them.
        self.weights = {key: array for key, array in document.weights.items() if key in self.nodes}
        self.output = document.graph.output
        #: Maps the present key of each node that the document already had to its old key.
        self.was = {key: key for key in self.nodes}
        self._inner = count()
        self._given: set[Key] = set()
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    @property
    def graph(self) -> Graph:
        return Graph(self.nodes)

    @cached_property
    def plan(self) -> Plan:
        """The plan of the document before this edit."""
        return plan_of(self.document)

    def fresh_name(self, wanted: str) -> Key:
        """`wanted` if that is free, and otherwise a numbered name such as W2."""
        base = Key(wanted).name
        stem = base.rstrip("0123456789") or "v"
        names = chain([base], (f"{stem}{number}" for number in self._numbers[stem]))
        name = Key(next(n for n in names if n not in self.nodes and n not in self._given))
        self._given.add(name)
        return name

    def add(self, node: Node, at: Point | None = None, name: str = "") -> Key:
        """Add a node and return its key. If `name` is taken, the node gets a similar one."""
        if node.named:
            key = (
                Key(name)
                if name and name not in self.nodes
                else self.fresh_name(name or node.op.letter)
            )
        else:
            key = NOWHERE.inner("new", next(self._inner))
        self.nodes[key] = replace(node, options=node.op.without_defaults(node.options))
        if at is not None:
            self.positions[key] = at
        return key

    def wire(self, source: Key | None, key: Key, port: int) -> None:
        ports = list(self.nodes[key].inputs)
        ports[port : port + 1] = [source]
        self.nodes[key] = replace(self.nodes[key], inputs=tuple(ports))

    def set_options(self, key: Key, **options: Any) -> None:
        node = self.nodes[key]
        self.nodes[key] = replace(
            node, options=node.op.without_defaults({**node.options, **options})
        )

    def rekey(self, old: Key, new: Key, named: bool) -> None:
        """Rename a node everywhere. If `new` exists already, the two become one."""
        self._rekey_all({old: new}, named)
        for initial in [
            key for key, node in self.nodes.items() if node.named and key.step and key.name == old
        ]:
            self.rekey(initial, initial.renamed({old: new}), named=True)

    def _rekey_all(self, keys: dict[Key, Key], named: bool) -> None:
        def renamed(size: Named) -> Named:
            return size if size.of_data else Named(keys.get(size.name, size.name))

        self.nodes = {
            keys.get(key, key): replace(
                node,
                inputs=tuple(source and keys.get(source, source) for source in node.inputs),
                options=resolve(node.options, renamed),
                named=named if key in keys else node.named,
                per_step=node.per_step and (named or key not in keys),
            )
            if key in keys or not keys.keys().isdisjoint(node.needs)
            else node
            for key, node in self.nodes.items()
        }
        tables: tuple[dict[Key, Any], ...] = (self.positions, self.weights, self.was)
        for table in tables:
            for old in keys.keys() & table.keys():
                table.setdefault(keys[old], table.pop(old))
        self.output = self.output and keys.get(self.output, self.output)

    def named(self, key: Key) -> Key:
        """Give a node a line of its own, if it has none. Returns its key."""
        if self.nodes[key].named:
            return key
        name = self.fresh_name(self.nodes[key].op.letter)
        self.rekey(key, name, named=True)
        return name

    def unnamed(self, key: Key) -> None:
        """Take a node's name away, so that it is written inside the line that uses it."""
        self.rekey(key, NOWHERE.inner("new", next(self._inner)), named=False)

    def remove(self, keys: set[Key]) -> None:
        """Remove nodes. Their wires come loose, and a size that named one becomes a number."""

        def number(size: Named) -> Any:
            if size.of_data or size.name not in keys:
                return size
            return tidy(self.plan.numbers.get(self.was.get(size.name, NOWHERE), 1))

        self.nodes = {
            key: node
            if keys.isdisjoint(node.needs)
            else replace(
                node,
                inputs=tuple(None if source in keys else source for source in node.inputs),
                options=resolve(node.options, number),
            )
            for key, node in self.nodes.items()
            if key not in keys
        }

    def finish(self) -> Document:
        """The edited document. Afterwards `keys` maps the draft's keys to the document's."""
        self._make_writable()
        graph, old = self.graph, self.document
        output = self.output if self.output in self.nodes else self._likely_output(graph)
        text = rewritten(old.text, old.graph, graph, self.was, output)
        parsed = parse_graph(text)
        self.keys = matching_keys(graph, parsed)
        now = {self.was[key]: new for key, new in self.keys.items() if key in self.was}
        drawn = self._drawn_by_name({was: new for was, new in now.items() if was != new})
        kept = {self.keys[key]: array for key, array in self.weights.items() if key in self.keys}
        either = old.graph.nodes.keys() | parsed.nodes.keys()
        kept |= {key: array for key, array in old.weights.items() if key not in either}
        has_words = any(map(old.feed.is_word_table, drawn))  # Stored rows must keep their words.
        return replace(
            old,
            text=text,
            graph=parsed,
            weights={now[key]: array for key, array in drawn.items()} | kept,
            lexicon=old.feed.lexicon if has_words else old.lexicon,
            positions={
                self.keys[key]: at for key, at in self.positions.items() if key in self.keys
            },
            folds=kept_folds(old.folds, now),
        )

    def _drawn_by_name(self, keys: Iterable[Key]) -> dict[Key, Array]:
        """The random values of these nodes. They depend on the name, so a rename stores them."""
        old, drawn = self.document, {}
        for key in keys:
            node = old.graph.nodes[key]
            init = node.options.get("init", node.op.options.get("init"))
            if "shape" in node.options and init not in ("zeros", "ones") and key in self.plan.calls:
                drawn[key] = old.feed.tensor(key, self.plan.calls[key])
        return drawn

    @staticmethod
    def _likely_output(graph: Graph) -> Key | None:
        ends = [
            name for name in graph.names if graph.nodes[name].inputs and not graph.consumers[name]
        ]
        return ends[-1] if ends else graph.output

    def _make_writable(self) -> None:
        """Change the graph until it can be written as equations.

        A node without a name is written inside the one line that uses it. So a node that has no
        use, or several, must be named or removed.
        """
        while self._mend(self.graph):
            pass

    def _mend(self, graph: Graph) -> bool:
        """Make one repair, and return whether one was needed."""
        sizes = {
            name for node in self.nodes.values() for name in names_in(tuple(node.options.values()))
        }
        unused, nameless = set(), []
        for key, node in graph.nodes.items():
            uses, view = len(graph.consumers[key]), graph.view(node)
            if node.named:
                state = key.name
                if state != key and (key in graph.sequences or state not in graph.sequences):
                    self.rekey(key, self.fresh_name(f"{state}0"), named=True)
                    return True
            elif not uses and (view or node.op is inputs.input_):
                unused.add(key)
            elif view and view != key:
                self.rekey(key, view, named=False)
                return True
            elif not view and (uses != 1 or key in sizes):
                nameless.append(key)
            elif not view and not key.is_inner:
                self.unnamed(key)
                return True
        if unused:
            self.remove(unused)
        elif nameless:
            self._rekey_all({k: self.fresh_name(self.nodes[k].op.letter) for k in nameless}, True)
        return bool(unused or nameless)


def matching_keys(before: Graph, after: Graph) -> dict[Key, Key]:
    """For two graphs of the same equations, map each node's key in the first to the second."""
    keys = {name: name for name in before.names}
    pending = list(keys)
    while pending:
        key = pending.pop()
        for old, new in zip(before.nodes[key].inputs, after.nodes[keys[key]].inputs, strict=False):
            if old and new and old not in keys and before.nodes[old].op is after.nodes[new].op:
                keys[old] = new
                pending.append(old)
    return keys


def kept_folds(
    folds: tuple[frozenset[Key], ...], keys: dict[Key, Key]
) -> tuple[frozenset[Key], ...]:
    """The folds under their nodes' new keys. One with fewer than two nodes left is dropped."""
    moved = (frozenset(keys[key] for key in fold if key in keys) for fold in folds)
    return tuple(fold for fold in moved if len(fold) > 1)
