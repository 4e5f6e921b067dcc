"""Copying and pasting nodes. The clipboard holds equations, so any text editor can take them."""

from collections.abc import Collection
from dataclasses import replace

from gradient_core.document.document import Document, Point
from gradient_core.document.draft import Draft, plan_of
from gradient_core.document.retype import retype
from gradient_core.document.wiring import draft_of
from gradient_core.keys import NOWHERE, Key, as_keys
from gradient_core.language.sizes import Named, resolve
from gradient_core.language.unparser import print_graph


def extract(document: Document, keys: Collection[str]) -> Document:
    """A document of only these nodes, and the numbers that are written inside their formulas."""
    keys = as_keys(keys)
    graph = document.graph
    literals = {
        source
        for key in keys
        for source in graph.nodes[key].sources
        if not graph.nodes[source].named and not graph.nodes[source].inputs
    }
    draft = Draft(replace(document, unparsed=None))
    draft.remove(graph.nodes.keys() - {*keys, *literals})
    part = draft.finish()
    bare, _ = retype(part, print_graph(part.graph))
    return bare


def paste(document: Document, part: Document, offset: Point) -> tuple[Document, list[Key]]:
    """Add a copy of `part`, renaming nodes whose names are taken. Also returns the new keys."""
    draft = draft_of(document)
    keys: dict[Key, Key] = {}
    for key, node in sorted(part.graph.nodes.items(), key=lambda item: bool(item[0].step)):
        name = key.renamed(keys) if node.named and key.step else key
        keys[key] = draft.add(node, name=name)
        if key in part.positions:
            draft.positions[keys[key]] = (
                part.positions[key][0] + offset[0],
                part.positions[key][1] + offset[1],
            )
    plan = plan_of(part)
    for key, node in part.graph.nodes.items():
        draft.nodes[keys[key]] = replace(
            node,
            inputs=tuple(source and keys[source] for source in node.inputs),
            options=resolve(
                node.options, lambda size: size if size.of_data else Named(keys[size.name])
            ),
        )
        # Random values depend on a node's name, so a renamed copy stores the original's numbers.
        if (
            key in plan.calls
            and "shape" in node.options
            and (keys[key] != key or key in part.weights)
        ):
            draft.weights[keys[key]] = part.feed.tensor(key, plan.calls[key])
    draft.output = draft.output or keys.get(part.graph.output or NOWHERE)
    pasted = draft.finish()
    return pasted, [draft.keys[key] for key in keys.values() if key in draft.keys]
