"""Applies typed equations to a document. Nodes that remain keep their places and weights."""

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
    """Parse a text. The last result is cached, so a long text can be parsed in the background."""
    try:
        return parse_graph(text)
    except InputError as error:
        # The error is copied, because its traceback would keep the whole parser in memory.
        return InputError(error.cause, error.span)


def retype(
    document: Document, text: str, caret: int | None = None
) -> tuple[Document, InputError | None]:
    """Return the document with this text, and the error if the text does not parse.

    A text with an error is kept beside the last good graph. `caret` is where the typing ended. It
    helps to tell a new unnamed parameter from an equal one beside it.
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
    """Move the stored weights to their nodes' new keys.

    The weights of a node that is gone are kept, because its line may only have been cut in order to
    be pasted. They go back to the node when it returns.
    """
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
    """The key under which the weights of a deleted unnamed node are kept.

    The node's own key will not do: it is a position in a line, which another node may take.
    """
    return NOWHERE.inner(sha256(description(graph, key).encode()).hexdigest()[:16], f"-{number}")
