"""Edits of the graph's structure: adding, wiring, renaming and deleting nodes.

Each edit takes a document and returns a new one. A port is one input of a node, counted from 0.
"""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from gradient_core.arrays import Shape
from gradient_core.document.call_repairs import dissolve, surfaced
from gradient_core.document.document import Document, Point
from gradient_core.document.draft import Draft, can_end
from gradient_core.document.draft import plan_of as plan_of
from gradient_core.document.folds import open_calls, with_hidden
from gradient_core.engine.plan import Plan, analyse
from gradient_core.errors import InputError, OperationError, Span
from gradient_core.keys import NOWHERE, Key, Step
from gradient_core.language.graph import Graph, Node, Place
from gradient_core.language.sizes import DATA_SIZES
from gradient_core.language.source import is_name
from gradient_core.ops import (
    OPERATIONS,
    Operation,
    arithmetic,
    choices,
    constants,
    convolution,
    indexing,
    inputs,
    time,
)
from gradient_core.ops.inputs import Numbers

#: What a new input holds until it is edited.
STARTING_OPTIONS: Mapping[Operation, Mapping[str, Any]] = {
    inputs.input_: {"value": Numbers([1, 2])},
    inputs.param: {"shape": (2, 2)},
    inputs.zeros: {"shape": 2},
    inputs.sequence: {"value": Numbers([[1, 0], [0, 1], [1, 1]])},
    inputs.ones: {"shape": 2},
    OPERATIONS["clip"]: {"low": -1, "high": 1},
    OPERATIONS["one_hot"]: {"count": 3},
    OPERATIONS["broadcast_to"]: {"shape": (2, -1)},
}
#: Swapping offers these only for one another.
_SPECIAL_GROUPS = (choices.GROUP, constants.GROUP, convolution.GROUP, indexing.GROUP)


def draft_of(document: Document) -> Draft:
    """Begin an edit. That is refused while the typed equations have an error."""
    if document.unparsed is not None:
        raise InputError("the equations have an error; mend or undo it before you edit the graph")
    return Draft(document)


def _new_node(op: Operation, options: Mapping[str, Any] | None = None) -> Node:
    ports = (None,) * (len(op.ports) - op.optional)
    return Node(op, ports, options or STARTING_OPTIONS.get(op, {}), named=True)


def _require_builtin(document: Document, op: Operation) -> None:
    if op.spelling in document.graph.blocks:
        raise InputError(
            "here {name} means your own block; call it in the equations", name=op.spelling
        )


def input_ports(document: Document, key: Key) -> list[tuple[Key, int]]:
    """The ports of a card, each as (node, port). Those of a closed call are at its arguments."""
    graph = document.graph
    is_closed = key in graph.scopes.calls and key not in open_calls(document)
    return _ports(graph, graph.scopes.arguments(key) if is_closed else [key])


def _ports(graph: Graph, keys: list[Key]) -> list[tuple[Key, int]]:
    return [(each, port) for each in keys for port in range(len(graph.nodes[each].inputs))]


def port_to_wire(document: Document, key: Key) -> tuple[Key, int] | None:
    """The first free port of a node or a call. Failing that, a further one, or else the first."""
    node, ports = document.graph.nodes[key], input_ports(document, key)
    takes_more = (key, 0) in ports and (node.op.variadic or len(node.inputs) < len(node.op.ports))
    further = (key, len(node.inputs)) if takes_more else None
    return _first_free(document.graph, ports) or further or next(iter(ports), None)


def _free_port(graph: Graph, key: Key) -> tuple[Key, int] | None:
    arguments = graph.scopes.arguments(key) if key in graph.scopes.calls else []
    return _first_free(graph, _ports(graph, [*arguments, key]))


def _first_free(graph: Graph, ports: list[tuple[Key, int]]) -> tuple[Key, int] | None:
    return next(((key, port) for key, port in ports if not graph.nodes[key].inputs[port]), None)


def add_node(
    document: Document,
    op: Operation,
    at: Point,
    name: str = "",
    options: Mapping[str, Any] | None = None,
) -> tuple[Document, Key]:
    """Add a node with no wires. Returns the new document and the node's key."""
    draft = draft_of(document)
    _require_builtin(document, op)
    key = draft.add(_new_node(op, options), at, name)
    if draft.output is None or (op.ports and not draft.nodes[draft.output].inputs):
        draft.output = key
    return draft.finish(), key


def closes_loop(graph: Graph, source: Key, key: Key, port: int) -> bool:
    """Whether this wire would make a node depend on itself within one step of time."""
    if graph.nodes[key].is_delay and port == 0:
        return False
    found, pending = {source}, [source]
    while pending:
        node = graph.nodes[pending.pop()]
        new = {other for other in node.inputs[node.is_delay :] if other} - found
        found |= new
        pending += new
    return key in found


def fits(plan: Plan, source: Key, key: Key, port: int) -> bool:
    """Whether a wire could go to this port, as far as the shapes known so far can tell."""
    node = plan.graph.nodes[key]
    wired = [*node.inputs[:port], source, *node.inputs[port + 1 :]]
    if not all(other in plan.values for other in wired):
        return True
    options = (
        plan.calls[key].options
        if key in plan.calls
        else {"steps": plan.steps_of(source), **node.options}
    )
    try:
        node.op(*(plan.values[other or NOWHERE] for other in wired), **options)
    except OperationError:
        return False
    return True


def _follow_output(draft: Draft, source: Key) -> None:
    """When the output is wired into another node, the end of that path becomes the output."""
    graph = draft.graph
    loose_end = draft.output is not None and not any(graph.nodes[draft.output].sources)
    if source == draft.output or (loose_end and not graph.consumers[draft.output or NOWHERE]):
        later = graph.downstream({source})
        ends = [name for name in graph.names if name in later and not graph.consumers[name]]
        ends = [name for name in ends if can_end(graph, name)]
        draft.output = ends[-1] if ends else draft.output


def connect(
    document: Document, source: str, key: str, port: int, replacing: tuple[str, int] | None = None
) -> Document:
    """Wire `source` to a port. `replacing` is the port that the wire is taken from."""
    source, key = Key(source), Key(key)
    draft = draft_of(document)
    if replacing:
        draft.wire(None, Key(replacing[0]), replacing[1])
    draft.wire(source, key, port)
    _follow_output(draft, source)
    return draft.finish()


def connect_delayed(
    document: Document, source: str, key: str, port: int, delay: time.Delay
) -> Document:
    """Wire the previous or next step of `source` to a port. A new initial state is all zeros."""
    source, key = Key(source), Key(key)
    draft = draft_of(document)
    state = surfaced(draft, source)
    key = next(now for now, was in draft.was.items() if was == key)
    draft.nodes[state] = replace(draft.nodes[state], per_step=True)
    initial = state.at(Step.initial(delay.direction))
    is_new = initial not in draft.nodes
    if is_new:
        draft.nodes[initial] = Node(inputs.input_, (), {"value": Numbers(0)}, named=True)
    draft.wire(draft.add(Node(delay, (state, initial))), key, port)
    if is_new:
        draft.set_options(initial, value=Numbers(np.zeros(_state_shape(draft, state, initial))))
    return draft.finish()


def _state_shape(draft: Draft, state: Key, initial: Key) -> Shape:
    """Find the shape of a new initial state, by trying the sizes that occur around its loop."""
    facts, known = draft.document.feed.facts, draft.plan.values
    nearby = (known[key].shape for key in draft.graph.upstream({state}) if key in known)
    spans = dict.fromkeys(draft.nodes, Span(0, 0, 0))
    for shape in [(), *((size,) for size in sorted(set(chain(*nearby))))]:
        trial = Node(inputs.zeros, (), {"shape": shape}, named=True)
        plan = analyse(Graph({**draft.nodes, initial: trial}, spans), facts)
        if state in plan.values:
            return plan.values[state].shape
    return ()


def disconnect(document: Document, key: str, port: int) -> Document:
    key = Key(key)
    draft = draft_of(document)
    node = draft.nodes[key]
    is_optional = port == len(node.inputs) - 1 >= len(node.op.ports) - node.op.optional
    if is_optional or (node.op.variadic and len(node.inputs) > len(node.op.ports)):
        draft.nodes[key] = replace(node, inputs=node.inputs[:port] + node.inputs[port + 1 :])
    else:
        draft.wire(None, key, port)
    return draft.finish()


def delete(document: Document, keys: Collection[str]) -> Document:
    """Delete nodes, and with a sequence s also its views, such as s[t-1].

    The result of a call that is drawn as one card stands for the whole call.
    """
    keys = with_hidden(document, keys)
    draft, graph = draft_of(document), document.graph
    views = {
        user
        for key in keys
        for user, _ in graph.consumers[key]
        if graph.view(graph.nodes[user]) == user
    }
    # A call that stays keeps its arguments, and only their wires go.
    ports = {k for k in keys if graph.nodes[k].place is Place.ARGUMENT and k.parent not in keys}
    for key in ports:
        draft.wire(None, key, 0)
    draft.remove({*keys, *views} - ports)
    return draft.finish()


def insert(document: Document, inserted: str, key: str, port: int) -> Document:
    """Put a node into the wire that goes to this port."""
    inserted, key = Key(inserted), Key(key)
    draft = draft_of(document)
    entrance = _free_port(document.graph, inserted) or (inserted, 0)
    draft.wire(draft.nodes[key].inputs[port], *entrance)
    draft.wire(inserted, key, port)
    _follow_output(draft, inserted)
    return draft.finish()


def can_insert(graph: Graph, inserted: Key, key: Key, port: int) -> bool:
    is_free = _free_port(graph, inserted) is not None and not graph.consumers[inserted]
    is_own = inserted == key or inserted in graph.scopes.around(key)
    return is_free and not is_own and graph.nodes[key].inputs[port] is not None


def is_cut(graph: Graph, key: Key, port: int) -> bool:
    source = graph.nodes[key].inputs[port]
    return source is not None and graph.nodes[source].op is arithmetic.stop_gradient


def toggle_cut(document: Document, key: str, port: int) -> Document:
    """Stop the gradient on one wire, or let it through again."""
    key = Key(key)
    draft = draft_of(document)
    source = draft.nodes[key].inputs[port]
    if source and is_cut(document.graph, key, port):
        draft.wire(draft.nodes[source].inputs[0], key, port)
        if not draft.nodes[source].named:
            draft.remove({source})
    else:
        draft.wire(draft.add(Node(arithmetic.stop_gradient, (source,))), key, port)
    return draft.finish()


def swap_choices(node: Node) -> list[Operation]:
    """The operations that can take a node's place and keep its wires."""
    if isinstance(node.op, inputs.Tensor):
        return [
            op
            for op in (inputs.input_, inputs.param)
            if op is not node.op and node.op is not inputs.sequence
        ]
    same = [
        op
        for op in OPERATIONS.values()
        if op.group
        and op not in (node.op, indexing.index)
        and node.inputs
        and len(op.ports) - op.optional <= len(node.inputs) <= len(op.ports)
        and (op.group == node.op.group or op.group not in _SPECIAL_GROUPS)
    ]
    return sorted(same, key=lambda op: op.group != node.op.group)


def swap(document: Document, key: str, op: Operation) -> Document:
    """Give a node another operation, and keep its wires."""
    key = Key(key)
    draft = draft_of(document)
    node = draft.nodes[key]
    _require_builtin(document, op)
    is_tensor = isinstance(op, inputs.Tensor)
    options = {} if is_tensor else dict(STARTING_OPTIONS.get(op, {}))
    options |= {name: value for name, value in node.options.items() if name in op.options}
    if (
        is_tensor and "shape" in options
    ):  # Keep the initialiser, so that the random numbers stay the same.
        options["init"] = node.options.get("init", node.op.options["init"])
    draft.nodes[key] = replace(node, op=op, options={})
    draft.set_options(key, **options)
    return draft.finish()


def require_name(name: str) -> None:
    if not is_name(name):
        raise InputError(
            "“{name}” cannot be a name: use letters, digits and _, and start with a letter",
            name=name,
        )


def rename(document: Document, key: str, name: str) -> Document:
    """Rename a node. With an empty name, it is written inside the line that uses it."""
    key = Key(key)
    draft, name = draft_of(document), Key.typed(unicodedata.normalize("NFC", name.strip()))
    graph, node = document.graph, document.graph.nodes[key]
    has_line = node.named and node.place is not Place.INLINE
    call = key.parent if has_line else draft.home(key)
    if name == key or (has_line and name == key.local_name) or not (name or has_line):
        return document
    name = Key(name.within(call))
    if not name:
        if (
            len(graph.consumers[key]) != 1
            or node.place is Place.ARGUMENT
            or (node.call and node.call.count > 1)
            or key == graph.output
            or key in graph.upstream(set(graph.nodes[key].sources))
        ):
            raise InputError(
                "{key} needs a name: only a node with one use, outside a loop, can go without",
                key=key,
            )
        if node.result and not node.call:
            dissolve(draft, node.result.first)
        draft.unnamed(key)
    else:
        require_name(name)
        if not draft.is_free(call.child(name)) or name in DATA_SIZES:
            raise InputError("the name {name} is taken", name=name)
        draft.rekey(key, call.child(name), named=True)
    return draft.finish()


def set_output(document: Document, key: str) -> Document:
    key = Key(key)
    draft = draft_of(document)
    draft.output = draft.named(key)
    return draft.finish()
