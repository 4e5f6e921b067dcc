"""Typing in the equations: a new graph that keeps the places and weights of what stayed."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import count

from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.document.draft import kept_folds
from gradient_core.document.matching import description, holds_weights, same_nodes
from gradient_core.document.window_slots import with_slots_kept
from gradient_core.errors import InputError
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph
from gradient_core.language.parser import parse_graph


@lru_cache(maxsize=1)
def read_ahead(text: str) -> Graph | InputError:
    """Remembers its last answer, so that a long text can be read before its edit is made."""
    try:
        return parse_graph(text)
    except InputError as error:
        return InputError(error.cause, error.span)  # Without the parser that its traceback holds.


def retype(
    document: Document, text: str, caret: int | None = None
) -> tuple[Document, InputError | None]:
    """While the text does not parse it is kept beside the last good graph, with the reason.

    `caret`, where the typing ended, tells a new unnamed parameter from an equal one beside it.
    """
    if isinstance(graph := read_ahead(text), InputError):
        return replace(document, unparsed=text), graph
    return with_equations(document, Document(text, graph), caret), None


def with_equations(document: Document, typed: Document, caret: int | None = None) -> Document:
    """The document with the equations of `typed`. Its weights and places follow their nodes."""
    keys = same_nodes(document, typed, caret)
    changed = replace(
        document,
        text=typed.text,
        graph=typed.graph,
        unparsed=None,
        weights=_following(document, typed.graph, keys),
        positions={keys[key]: at for key, at in document.positions.items() if key in keys},
        folds=kept_folds(document.folds, keys),
    )
    return with_slots_kept(document, changed)


def _following(document: Document, graph: Graph, keys: Mapping[Key, Key]) -> dict[Key, Array]:
    """The weights of a node that is gone wait for it: it may only have been cut, to be pasted."""
    old, weights = document.graph, {}
    for key, array in document.weights.items():
        if key not in old.nodes or (key not in keys and old.nodes[key].named):
            weights[key] = array
    for key, array in document.weights.items():
        if key in keys:
            weights[keys[key]] = array
        elif key in old.nodes and not old.nodes[key].named:
            places = (_waiting_key(old, key, number) for number in count())
            weights[next(place for place in places if place not in weights)] = array
    waiting = [key for key in weights if key.line == NOWHERE]
    for key in sorted(graph.nodes.keys() - keys.values()) if waiting else ():
        if holds_weights(graph.nodes[key]) and key not in weights:
            places = (_waiting_key(graph, key, number) for number in range(len(waiting)))
            if place := next((place for place in places if place in weights), None):
                weights[key] = weights.pop(place)
    return weights


def _waiting_key(graph: Graph, key: Key, number: int) -> Key:
    """An unnamed node's own key is a position, which another node may take meanwhile."""
    return NOWHERE.inner(sha256(description(graph, key).encode()).hexdigest()[:16], f"-{number}")
