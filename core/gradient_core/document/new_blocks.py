"""Blocks that are added without typing: the ready-made ones, and those made of selected nodes."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.resources import files

from gradient_core.document.clipboard import paste
from gradient_core.document.document import Document, Point, parse
from gradient_core.document.draft import Draft
from gradient_core.document.wiring import draft_of, require_name
from gradient_core.errors import InputError
from gradient_core.keys import NOWHERE, Key, as_keys
from gradient_core.language import spellings
from gradient_core.language.graph import Argument, Graph, Node, Place, Result
from gradient_core.language.sizes import Named, resolve
from gradient_core.ops import arithmetic, inputs, time
from gradient_core.phrases import Phrase

#: Each is a file in gradient_resources/blocks, which holds the `def` and a call with free ports.
READY_MADE: Mapping[str, Phrase] = {
    "LSTMCell": Phrase("An LSTM cell with its two states. Wire a sequence to it."),
    "GRUCell": Phrase("A GRU cell with its state. Wire a sequence to it."),
    "LayerNorm": Phrase("Layer norm: standardises the features of each example."),
    "BatchNorm": Phrase("Batch norm: standardises each feature over the rows of a batch."),
    "Attention": Phrase("Scaled dot-product attention of queries over keys and values."),
}


def add_block(document: Document, name: str, at: Point) -> tuple[Document, Key]:
    """Add a ready-made block and a call of it. Returns the key of the call's first result too."""
    part = parse((files("gradient_resources") / "blocks" / f"{name}.grad").read_text("utf-8"))
    (call,) = part.graph.scopes.calls
    added, keys = paste(document, replace(part, positions={call: at}), (0, 0))
    return added, next(key for key in keys if key in added.graph.scopes.calls)


def make_block(document: Document, keys: Collection[str], name: str) -> tuple[Document, Key]:
    """Turn nodes into a block and one call of it. Returns the key of its first result too.

    What they read becomes the arguments, and what other nodes read from them the results.
    """
    draft, graph = draft_of(document), document.graph
    require_name(name := unicodedata.normalize("NFC", name.strip()))
    if name in graph.blocks or name in graph.nodes or name in spellings.functions():
        raise InputError("the name {name} is taken", name=name)
    members = _members(graph, as_keys(keys))
    outermost = [key for key in graph.nodes if key in members and _is_outermost(graph, key)]
    results = [
        key
        for key in outermost
        if key == graph.output
        or (graph.nodes[key].inputs and not graph.consumers[key])
        or any(user not in members for user, _ in graph.consumers[key])
    ]
    if not any(graph.nodes[key].inputs for key in results):
        raise InputError("select at least one operation for the block")
    for call in graph.scopes.calls:  # It is named after its line, but is to stay outside.
        is_inline = graph.nodes[call].place is Place.INLINE
        if is_inline and call not in members and call.parent in members:
            draft.named(call)
    results = [draft.named(key) for key in results]
    members = {key for key, was in draft.was.items() if was in members}
    _enclose(draft, members, results, name)
    draft.output = draft.output if graph.output not in draft.nodes else graph.output
    made = draft.finish()
    first = draft.keys[results[0]]
    folds = tuple(fold for fold in made.folds if len(fold) == 1 or first not in fold)
    return replace(made, folds=folds), first


def _is_outermost(graph: Graph, key: Key) -> bool:
    """Whether a node is written outside all blocks, or is a result of a call that is."""
    call = graph.nodes[key].call
    return not (graph.scopes.callers[call.first] if call else graph.scopes.inside.get(key))


def _members(graph: Graph, keys: Collection[Key]) -> set[Key]:
    """The nodes that go into the block. Data and steps of time stay outside, and calls go whole."""
    scopes = graph.scopes
    calls = {call for key in keys for call in scopes.around(key)[-1:]}
    found = {key for key in graph.nodes if not calls.isdisjoint(scopes.around(key))}
    for key in keys:
        node = graph.nodes[key]
        is_data = isinstance(node.op, inputs.Leaf) and node.op is not inputs.param and node.named
        if not (is_data or key.step or node.is_delay or isinstance(node.op, time.OfSequence)):
            found.add(key)
    sources = (source for key in found for source in graph.nodes[key].sources)
    return found | {s for s in sources if not (graph.nodes[s].named or graph.nodes[s].inputs)}


def _enclose(draft: Draft, members: set[Key], results: list[Key], block: str) -> None:
    graph, first = draft.graph, results[0]
    # A result that the block reads again, or that has a line to share, is copied from a local name.
    copied = [
        key
        for key in results
        if graph.nodes[key].result
        or not graph.nodes[key].inputs
        or any(user in members for user, _ in graph.consumers[key])
    ]
    lines = [
        key
        for key in members
        if graph.nodes[key].named and graph.nodes[key].place is Place.LINE and not key.parent
        if key in copied or key not in results
    ]
    moved = {
        key: first.child(key)
        for key in graph.names
        if any(key == k or key.is_under(k) for k in lines)
    }
    arguments = _wire_arguments(draft, members, first, {*lines})
    places = {key: draft.positions[key] for key in copied if key in draft.positions}
    draft.nodes.update({key: replace(draft.nodes[key], per_step=False) for key in lines})
    draft.rekey_all({**moved, **arguments})
    draft.positions.update(places)
    for key in copied:
        per_step = graph.nodes[key].per_step
        draft.nodes[key] = Node(arithmetic.copy, (moved[key],), named=True, per_step=per_step)
        for user, port in graph.consumers[key]:
            if user not in members:
                draft.wire(key, user, port)
    given = tuple(Argument(key.local_name) for key in arguments.values())
    for position, key in enumerate(results):
        call = Result(first, position, len(results), block, given, len(given), block)
        draft.nodes[key] = replace(draft.nodes[key], result=call)


def _wire_arguments(draft: Draft, members: set[Key], first: Key, taken: set[Key]) -> dict[Key, Key]:
    """Put a port into each wire that enters the block. Gives the key that each is to get."""
    graph, ports, keys = draft.graph, dict[Key, Key](), dict[Key, Key]()
    written = [k for k in graph.nodes if k in members and graph.scopes.written_in(k) == NOWHERE]
    for key in written:
        for port, source in enumerate(graph.nodes[key].inputs):
            if source is None or source in members:
                continue
            if source not in ports:
                ports[source] = draft.add(Node(arithmetic.copy, (source,)))
                draft.nodes[ports[source]] = Node(
                    arithmetic.copy, (source,), named=True, place=Place.ARGUMENT
                )
                name = graph.nodes[source].op.letter if source.is_inner else source.local_name
                taken.add(name := Key(name).unused(taken))
                keys[ports[source]] = first.child(name)
            draft.wire(ports[source], key, port)

    def measured(size: Named) -> Named:
        is_one_value = size.per_step or size.name not in graph.sequences
        is_port = size.which is not None and size.name in ports and is_one_value
        return replace(size, name=ports[size.name]) if is_port else size

    for key in written:
        draft.nodes[key] = replace(
            draft.nodes[key], options=resolve(draft.nodes[key].options, measured)
        )
    return keys
