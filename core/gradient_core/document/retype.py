"""Typing in the equations: a new graph that keeps the places and weights of what stayed."""

from dataclasses import replace
from functools import lru_cache

from gradient_core.document.draft import kept_folds
from gradient_core.document.model import Document
from gradient_core.document.slots import with_slots_kept
from gradient_core.errors import InputError
from gradient_core.graph.model import Graph, owner
from gradient_core.graph.parser import parse_graph


@lru_cache(maxsize=1)
def read_ahead(text: str) -> Graph | InputError:
    """Remembers its last answer, so that a long text can be read before its edit is made."""
    try:
        return parse_graph(text)
    except InputError as error:
        return InputError(error.cause, error.span)  # Without the parser that its traceback holds.


def retype(document: Document, text: str) -> tuple[Document, InputError | None]:
    """While the text does not parse it is kept beside the last good graph, with the reason."""
    if isinstance(graph := read_ahead(text), InputError):
        return replace(document, unparsed=text), graph
    keys = _same_nodes(document.graph, graph)
    # The weights of a line that is gone wait for it: it may only have been cut, to be pasted.
    weights = {keys.get(key, key): array for key, array in document.weights.items()}
    for old, new in keys.items():
        if new in weights and _draws_afresh(document.graph, old, graph, new):
            del weights[new]
    changed = replace(
        document,
        text=text,
        graph=graph,
        unparsed=None,
        weights=weights,
        positions={keys[key]: at for key, at in document.positions.items() if key in keys},
        folds=kept_folds(document.folds, keys),
    )
    return with_slots_kept(document, changed), None


def _draws_afresh(before: Graph, old: str, after: Graph, new: str) -> bool:
    """Whoever types another seed, scale or initialiser wants to see its effect."""
    a, b = before.nodes[old].options, after.nodes[new].options
    return any(a.get(option) != b.get(option) for option in ("init", "seed", "scale", "value"))


def _same_nodes(before: Graph, after: Graph) -> dict[str, str]:
    """Old keys to new ones. A name that took the place of another, on the same operation, is it."""
    gone = [name for name in before.names if name not in after.nodes]
    come = [name for name in after.names if name not in before.nodes]
    renamed = {
        old: new
        for old, new in zip(gone, come, strict=False)
        if len(gone) == len(come) and before.nodes[old].op is after.nodes[new].op
    }
    keys = {}
    for key in before.nodes:
        head = owner(key) if owner(key) in renamed else key.partition("[")[0]
        candidate = renamed.get(head, head) + key.removeprefix(head)
        if candidate in after.nodes:
            keys[key] = candidate
    return keys
