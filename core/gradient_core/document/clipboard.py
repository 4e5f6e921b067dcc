"""Copying and pasting nodes. The clipboard holds equations, so any text editor can take them."""

from collections.abc import Collection
from dataclasses import replace

from gradient_core.document.document import Document, Point
from gradient_core.document.draft import Draft
from gradient_core.document.folds import with_hidden
from gradient_core.document.wiring import draft_of
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.parser import parse_graph
from gradient_core.language.unparser import print_declarations, print_graph


def extract(document: Document, keys: Collection[str]) -> Document:
    """A document of only these nodes, and the numbers that are written inside their formulas."""
    keys = with_hidden(document, keys)
    graph = document.graph
    literals = {
        source
        for key in keys
        for source in graph.nodes[key].sources
        if not graph.nodes[source].named and not graph.nodes[source].inputs
    }
    for call in keys & graph.scopes.calls.keys():  # Sizes have no cards, so none can pick them.
        keys |= {key for key in graph.settings if call in graph.scopes.around(key)}
    draft = Draft(replace(document, unparsed=None))
    draft.remove(graph.nodes.keys() - {*keys, *literals})
    part = draft.finish()
    text = print_graph(part.graph)
    return replace(part, text=text, graph=parse_graph(text))


def paste(document: Document, part: Document, offset: Point) -> tuple[Document, list[Key]]:
    """Add a copy of `part`, renaming nodes whose names are taken. Also returns the new keys."""
    host = draft_of(document)
    part = _apart_from(document := host.document, part)
    graph, own = part.graph, document.graph
    # A block that the document has already is used as it is. Others go above the equations.
    new = replace(
        graph,
        blocks={name: block for name, block in graph.blocks.items() if name not in own.blocks},
        imports=tuple(line for line in graph.imports if line not in own.imports),
    )
    text = document.text
    above, lines = print_declarations(new), print_graph(replace(graph, blocks={}, imports=()))
    text += "\n" if text and not text.endswith("\n") else ""
    starts = [*(own.spans[key].start for key in own.scopes.lines[NOWHERE][:1]), len(text)]
    top = text.rfind("\n", 0, starts[0]) + 1
    text = text[:top] + above + text[top:] + lines
    joined = replace(
        document,
        text=text,
        graph=parse_graph(text),
        weights={k: v for k, v in document.weights.items() if k not in graph.nodes}
        | {**part.weights},
        positions={
            **document.positions,
            **{key: (x + offset[0], y + offset[1]) for key, (x, y) in part.positions.items()},
        },
        folds=(*document.folds, *part.folds),
    )
    draft = Draft(joined)
    draft.output = host.output or graph.output
    # Each node is as its own document read it, in case the other's libraries suggest otherwise.
    for key, node in (*own.nodes.items(), *graph.nodes.items()):
        if draft.nodes.get(key, node) != node:
            draft.nodes[key] = node
    pasted = draft.finish()
    return pasted, [draft.keys[key] for key in graph.nodes if key in draft.keys]


def _apart_from(document: Document, part: Document) -> Document:
    """The part, with other names for the nodes and the blocks that the document has too."""
    draft, own = Draft(part), document.graph
    draft.reserved.update(own.names)
    for key in part.graph.names:
        if key in own.nodes and not key.parent and not key.step:
            draft.rekey(key, draft.fresh_name(key), named=True)
    part = draft.finish()
    blocks = {name: block.text for name, block in part.graph.blocks.items()}
    if all(own.blocks[name].text == blocks[name] for name in blocks.keys() & own.blocks.keys()):
        return part
    draft = Draft(part)
    draft.reserved.update(own.names)
    draft.taken_blocks = own.blocks.keys()
    return draft.finish()
