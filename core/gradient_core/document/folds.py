"""Folds: groups of nodes that are drawn as one card, and that stepping passes in one go.

A call of a block is such a group without being listed. To open it, its first result is listed as a
group by itself.
"""

from collections.abc import Collection
from dataclasses import replace

from gradient_core.document.document import Document
from gradient_core.explain.step_order import BACKWARD, FORWARD
from gradient_core.explain.trace import Trace
from gradient_core.keys import NOWHERE, Key, as_keys
from gradient_core.language.graph import Graph
from gradient_core.ops import inputs


def open_calls(document: Document) -> set[Key]:
    return {key for fold in document.folds if len(fold) == 1 for key in fold}


def closed_calls(document: Document) -> dict[Key, list[Key]]:
    """The nodes of each call that is drawn as one card. One inside another is not listed."""
    scopes, opened, found = document.graph.scopes, open_calls(document), dict[Key, list[Key]]()
    for key in document.graph.nodes if scopes.calls else ():
        if closed := [call for call in scopes.around(key) if call not in opened]:
            found.setdefault(closed[-1], []).append(key)
    return found


def with_hidden(document: Document, keys: Collection[str]) -> set[Key]:
    """These nodes, and all that is inside the closed calls whose results are among them."""
    scopes, found = document.graph.scopes, set(as_keys(keys))
    calls = {first for first in scopes.calls if not found.isdisjoint(scopes.results[first])}
    calls -= open_calls(document)
    return found | {
        key for key in scopes.inside if calls and not calls.isdisjoint(scopes.around(key))
    }


def open_call(document: Document, call: str) -> Document:
    """Draw the nodes of a call one by one. The calls around it open too."""
    scopes = document.graph.scopes
    calls = [each for each in scopes.around(Key(call)) if each not in open_calls(document)]
    return replace(document, folds=(*document.folds, *(frozenset([each]) for each in calls)))


def close_call(document: Document, call: str) -> Document:
    return replace(document, folds=tuple(fold for fold in document.folds if fold != {call}))


def equation_of(graph: Graph, key: str) -> set[Key]:
    """The nodes that are written on the same line as this one."""
    return {other for other in graph.nodes if other.line == Key(key).line}


def fold(document: Document, *groups: Collection[str]) -> Document:
    """Make each group one card. A fold that overlaps the group becomes part of it."""
    folds = list(document.folds)
    for keys in map(as_keys, groups):
        met = [other for other in folds if len(other) > 1 and not other.isdisjoint(keys)]
        joined = frozenset(keys).union(*met)
        if len(joined) > 1:
            folds = [*(other for other in folds if other not in met), joined]
    return replace(document, folds=tuple(folds))


def fold_equations(document: Document, with_weights: Collection[str] = ()) -> Document:
    """Make each line one card. Those in `with_weights` take in the parameters only they use."""
    with_weights = as_keys(with_weights)
    graph, lines = document.graph, dict[Key, set[Key]]()
    for key, node in graph.nodes.items():
        users = {user.line for user, _ in graph.consumers[key]} if with_weights else set()
        is_taken = node.op is inputs.param and len(users) == 1 and users <= set(with_weights)
        lines.setdefault(users.pop() if is_taken else key.line, set()).add(key)
    groups = (frozenset(keys) for keys in lines.values() if len(keys) > 1)
    return replace(document, folds=(*unfold(document, graph.nodes).folds, *groups))


def has_folds(document: Document) -> bool:
    return any(len(fold) > 1 for fold in document.folds)


def unfold(document: Document, keys: Collection[str]) -> Document:
    keys = as_keys(keys)
    kept = (fold for fold in document.folds if len(fold) == 1 or fold.isdisjoint(keys))
    return replace(document, folds=tuple(kept))


def card_of(document: Document) -> dict[Key, Key]:
    """For each hidden node, the one that stands for its card.

    That is a call's first result, or a fold's last. A fold holds a closed call whole or not at all.
    """
    calls = closed_calls(document)
    cards = {key: call for call, members in calls.items() for key in members}
    if not has_folds(document):
        return cards
    graph, rank = document.graph, {key: i for i, key in enumerate(document.graph.nodes)}
    in_calls = cards.keys() - calls.keys()
    for fold in document.folds:
        if len(shown := fold - in_calls) > 1:
            members = shown.union(*(calls.get(key, ()) for key in shown))
            head = max(
                shown, key=lambda k: (all(u not in members for u, _ in graph.consumers[k]), rank[k])
            )
            cards.update(dict.fromkeys(members, head))
    return cards


def is_hidden(trace: Trace, cards: dict[Key, Key], position: int) -> bool:
    """Whether a step happens wholly inside a folded card."""
    phase, node, _, port = trace.order[position]
    if node not in cards:
        return False
    if phase == FORWARD:
        return cards[node] != node
    return (
        phase == BACKWARD
        and cards.get(trace.graph.nodes[node].inputs[port] or NOWHERE) == cards[node]
    )


def step_over(trace: Trace, cards: dict[Key, Key], cursor: int, direction: int) -> int:
    """The next step in this direction that does not happen inside a folded card."""
    position = min(max(cursor + direction, 0), len(trace) - 1)
    while 0 < position < len(trace) - 1 and is_hidden(trace, cards, position):
        position += direction
    return position
