"""The nodes of a graph under edit, with the weights and places that follow them when renamed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, count
from typing import Any

from gradient_core.document.document import Document, Point
from gradient_core.engine.plan import Plan, planned
from gradient_core.errors import OperationError
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Argument, Graph, Node, Place, Result
from gradient_core.language.parser import parse_graph
from gradient_core.language.reassignments import edited
from gradient_core.language.sizes import Named, resolve, tidy
from gradient_core.ops import arithmetic


def plan_of(document: Document) -> Plan:
    """The shapes and problems of a document's nodes, found without computing any number."""
    return planned(document.graph, document.feed.facts)


def with_own_names(document: Document) -> Document:
    """With a name of its own for each value, since an edit may move or remove any line."""
    if not document.graph.numbering:
        return document
    text = edited(document.text, document.graph.numbering)
    return replace(document, text=text, graph=parse_graph(text))


class NodeTable:
    def __init__(self, document: Document) -> None:
        self.document = document = with_own_names(document)
        self.nodes = dict(document.graph.nodes)
        self.positions = dict(document.positions)
        # The weights of a deleted line are left out, or a new node of that name would get them.
        self.weights = {key: array for key, array in document.weights.items() if key in self.nodes}
        self.output = document.graph.output
        #: Maps the present key of each node that the document already had to its old key.
        self.was = {key: key for key in self.nodes}
        self._inner = count()
        #: Names that no new node may get.
        self.reserved: set[Key] = set()
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    @property
    def graph(self) -> Graph:
        return Graph(self.nodes)

    @cached_property
    def plan(self) -> Plan:
        """The plan of the document before this edit."""
        return plan_of(self.document)

    def fresh_name(self, wanted: str, call: Key = NOWHERE) -> Key:
        """`wanted` if that is free, and otherwise a numbered name such as W2.

        For a node inside a call, it must also not hide an outer name.
        """
        base = Key(wanted).name
        stem = base.rstrip("0123456789") or "v"
        names = chain([base], (f"{stem}{number}" for number in self._numbers[call.child(stem)]))
        name = next(n for n in names if self.is_free(Key(n)) and self.is_free(call.child(n)))
        self.reserved.add(call.child(name))
        return call.child(name)

    def is_free(self, name: Key) -> bool:
        call = self.nodes[name.parent].call if name.parent in self.nodes else None
        is_parameter = call and any(each.name == name.local_name for each in call.arguments)
        return not (name in self.nodes or name in self.reserved or is_parameter)

    def is_untouched(self, key: Key) -> bool:
        return self.nodes[key] is self.document.graph.nodes.get(key)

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
        if self.nodes[key].place is Place.ARGUMENT and not self.nodes[key].inputs:
            self.nodes[key] = replace(self.nodes[key], op=arithmetic.copy, options={})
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
        node = self.nodes[old]
        stays_argument = node.place is Place.ARGUMENT and named and new.parent == old.parent
        if stays_argument and (call := self.nodes[old.parent].call):
            argument = next(each for each in call.arguments if each.name == old.local_name)
            self.change_argument(old, replace(argument, name=new.local_name))
        place = Place.ARGUMENT if stays_argument else Place.LINE
        per_step = node.per_step and named and not new.parent
        self.nodes[old] = replace(node, named=named, per_step=per_step, place=place, alias="")
        followers = [
            key
            for key, node in self.nodes.items()
            if node.named and (key.is_under(old) or key.startswith(f"{old}["))
        ]
        moved = {key: Key(new + key.removeprefix(old)) for key in followers if named}
        self.rekey_all({old: new, **moved})

    def rekey_all(self, keys: Mapping[Key, Key]) -> None:
        def renamed(size: Named) -> Named:
            return size if size.of_data else replace(size, name=keys.get(size.name, size.name))

        def moved(result: Result) -> Result:
            arguments = tuple(
                replace(
                    a, written=tuple(renamed(p) if isinstance(p, Named) else p for p in a.written)
                )
                for a in result.arguments
            )
            return replace(result, first=keys.get(result.first, result.first), arguments=arguments)

        self.nodes = {
            keys.get(key, key): replace(
                node,
                inputs=tuple(source and keys.get(source, source) for source in node.inputs),
                options=resolve(node.options, renamed),
                result=node.result and moved(node.result),
            )
            if key in keys or node.result or not keys.keys().isdisjoint(node.needs)
            else node
            for key, node in self.nodes.items()
        }
        self.move_records(keys)
        self.output = self.output and keys.get(self.output, self.output)

    def move_records(self, keys: Mapping[Key, Key]) -> None:
        """Move the places, the weights and the memory of old keys to other keys."""
        tables: tuple[dict[Key, Any], ...] = (self.positions, self.weights, self.was)
        for table in tables:
            moved = {keys[old]: table.pop(old) for old in keys.keys() & table.keys()}
            for key, record in moved.items():
                if key not in table or not (key.step or key.is_inner):
                    table[key] = record

    def change_argument(self, key: Key, changed: Argument) -> None:
        """Change what a call says of the argument that has this key."""
        for result in self.graph.scopes.results[key.parent]:
            if call := self.nodes[result].call:
                arguments = tuple(
                    changed if a.name == key.local_name else a for a in call.arguments
                )
                self.nodes[result] = replace(
                    self.nodes[result], result=replace(call, arguments=arguments)
                )

    def put_in_order(self, keys: list[Key]) -> None:
        """These nodes change places among themselves, so that they stand in this order."""
        moving, following = set(keys), iter(keys)
        order = [next(following) if key in moving else key for key in self.nodes]
        self.nodes = {key: self.nodes[key] for key in order}

    def home(self, key: Key) -> Key:
        """The call in whose block a node was written before the edit, if that call remains."""
        scopes, was = self.document.graph.scopes, self.was.get(key, NOWHERE)
        call = scopes.callers.get(was) if was in scopes.calls else scopes.inside.get(was)
        heirs = (
            (k for k, old in self.was.items() if old == call and k in self.nodes) if call else ()
        )
        return next((k for k in heirs if self.nodes[k].call and not k.is_under(key)), NOWHERE)

    def named(self, key: Key) -> Key:
        """Give a node a line of its own, if it has none. Returns its key."""
        node = self.nodes[key]
        if node.named and node.place is not Place.INLINE:
            return key
        name = self.fresh_name(node.op.letter, self.home(key))
        self.rekey(key, name, named=True)
        return name

    def unnamed(self, key: Key) -> None:
        """Take a node's name away, so that it is written inside the line that uses it."""
        node = self.nodes[key]
        if node.call:  # What is inside a call is named after it, so it keeps some key.
            self.nodes[key] = replace(node, place=Place.INLINE, per_step=False, alias="")
        else:
            self.rekey(key, NOWHERE.inner("new", next(self._inner)), named=False)

    def remove(self, keys: set[Key]) -> None:
        """Remove nodes. Their wires come loose, and a size that named one becomes a number."""

        def number(size: Named) -> Any:
            if size.of_data or size.name not in keys:
                return size
            was, plan = self.was.get(size.name, NOWHERE), self.plan
            if size.which is None or was not in plan.values:
                return tidy(plan.numbers.get(was, 1))
            has_steps = was in plan.graph.sequences and not size.per_step
            try:
                return size.of((plan.steps_of(was),) * has_steps + plan.values[was].shape)
            except OperationError:
                return 1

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
