"""Matches the nodes of retyped equations to the old nodes, so that each keeps its weights.

A node whose name has not changed is easy. A parameter that was renamed, or that has no name as in
`y = param(shape=2) * x`, is recognised by clues such as its place in the text and what it feeds.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import chain
from os.path import commonprefix

from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.keys import Key, keyed
from gradient_core.language.graph import Graph, Node, Place
from gradient_core.ops import inputs

#: How many operations deep the operands beside a node are compared.
DEPTH = 3


@dataclass(frozen=True)
class _Clues:
    """What tells a parameter from the others, when it has no name or its name has changed."""

    #: Its key, with the renames of this edit applied.
    key: Key
    #: The line that uses it.
    line: Key
    options: str
    #: `port` is the operation and the input that it feeds. `context` adds the other operands.
    port: Hashable
    context: Hashable
    #: Its distance from either end of the text, if nothing has changed on that side of it.
    from_start: int | None
    from_end: int | None


Clue = Callable[[_Clues], tuple[Hashable, ...]]
_PLACE: tuple[Clue, ...] = (lambda c: (c.from_start,), lambda c: (c.from_end,))
#: An old and a new node that agree in one of these are matched. The strongest evidence is first.
_EVIDENCE: tuple[Clue, ...] = (
    lambda c: (c.from_start, c.context),
    lambda c: (c.from_end, c.context),
    lambda c: (c.line, c.options, c.context),
    lambda c: (c.options, c.context),
    lambda c: (c.line, c.context),
    lambda c: (c.from_start, c.options, c.port),
    lambda c: (c.from_end, c.options, c.port),
    lambda c: (c.from_start, c.options),
    lambda c: (c.from_end, c.options),
    lambda c: (c.line, c.options, c.port),
    lambda c: (c.line, c.options),
    lambda c: (c.key, c.options),
    lambda c: (c.key, c.line, c.port),
)


def holds_weights(node: Node) -> bool:
    """Whether a node is of a kind that can have stored weights."""
    is_sized = isinstance(node.op, inputs.Tensor) and "shape" in node.options
    return is_sized or node.op is inputs.param


def same_nodes(before: Document, after: Document, caret: int | None = None) -> dict[Key, Key]:
    """Map old keys to new ones. `caret` is where the typing ended in the new text."""
    keys = _matched(before, after, caret)
    if calls := _shifted_calls(before, after):
        # These keys only count the calls in a line, so they say nothing of which call is which.
        keys = {key: new for key, new in keys.items() if key.renamed(calls) == key}
        moved = {key: key.renamed(calls) for key in before.graph.nodes}
        moved = {key: new for key, new in moved.items() if new != key and new in after.graph.nodes}
        taken = set(moved.values())
        keys = {key: new for key, new in keys.items() if new not in taken} | moved
    return keys


def _shifted_calls(before: Document, after: Document) -> dict[Key, Key]:
    """Calls inside an expression whose numbers have changed, as one before them came or went."""

    def by_text(document: Document) -> dict[tuple[Key, str], list[Key]]:
        graph, found = document.graph, defaultdict(list)
        for key in graph.scopes.calls:
            if graph.nodes[key].place is Place.INLINE:
                span = graph.spans[key]
                found[key.parent, document.text[span.start : span.end]].append(key)
        return found

    olds, news = by_text(before), by_text(after)
    pairs = (zip(keys, news.get(text, ()), strict=False) for text, keys in olds.items())
    return {old: new for old, new in chain(*pairs) if old != new}


def _matched(before: Document, after: Document, caret: int | None) -> dict[Key, Key]:
    renamed = _renamed(before.graph, after.graph)
    old = [key for key in before.graph.nodes if _is_in_doubt(key, before, after)]
    new = [key for key in after.graph.nodes if _is_in_doubt(key, after, before)]
    keys = {key: key.renamed(renamed) for key in before.graph.nodes.keys() - old}
    settled = after.graph.nodes.keys() - new
    keys = {key: moved for key, moved in keys.items() if moved in settled}
    if not (old and new):
        return keys
    start, end, is_certain = _unchanged_ends(before.text, after.text, caret)
    sides = [
        {key: _clues(document, key, names, start, end) for key in doubtful}
        for document, doubtful, names in ((before, old, renamed), (after, new, {}))
    ]
    found: dict[Key, Key] = {}
    for clue in (*(_PLACE if is_certain else ()), *_EVIDENCE):
        free = defaultdict(list)
        for key, clues in reversed(sides[1].items()):
            free[clue(clues)].append(key)
        for key, clues in list(sides[0].items()):
            if None not in (value := clue(clues)) and free[value]:
                found[key] = free[value].pop()
                del sides[0][key], sides[1][found[key]]
    return keys | found


def description(graph: Graph, key: Key) -> str:
    """Describe an unnamed node by its options and neighbours, to know it if it comes back."""
    return repr((_options(graph.nodes[key]), _context(graph, key, {})))


def _is_in_doubt(key: Key, here: Document, there: Document) -> bool:
    """Whether a node with weights cannot be matched by its key alone.

    That is so if the other text lacks the key. It is also so for an unnamed node whose line has
    changed, because its key only tells its position in that line.
    """
    node = here.graph.nodes[key]
    if not holds_weights(node):
        return False
    if key not in there.graph.nodes:
        return True
    return not node.named and _line_text(here, key) != _line_text(there, key)


def _line_text(document: Document, key: Key) -> str:
    span = document.graph.spans[key.line]
    return document.text[span.start : span.end]


def _renamed(before: Graph, after: Graph) -> dict[Key, Key]:
    """Guess the renames: a new name in the place of an old one, with the same operation."""
    gone = [name for name in before.names if name not in after.nodes]
    come = [name for name in after.names if name not in before.nodes]
    return {
        old: new
        for old, new in zip(gone, come, strict=False)
        if len(gone) == len(come) and before.nodes[old].op is after.nodes[new].op
    }


def _unchanged_ends(old: str, new: str, caret: int | None) -> tuple[int, int, bool]:
    """Count the characters that are the same at the start and at the end of the two texts.

    The third result says whether the caret shows that the edit was one insertion or deletion.
    """
    start, end = len(commonprefix([old, new])), len(commonprefix([old[::-1], new[::-1]]))
    shorter = min(len(old), len(new))
    if caret is not None and shorter - start <= (tail := len(new) - caret) <= end:
        return shorter - tail, tail, True
    return start, end, False


def _clues(
    document: Document, key: Key, renamed: Mapping[Key, Key], start: int, end: int
) -> _Clues:
    graph, offset = document.graph, document.graph.spans[key].start
    user, port = next(iter(graph.consumers[key]), (key, -1))
    to_end = len(document.text) - offset
    return _Clues(
        key.renamed(renamed),
        user.line.renamed(renamed),
        _options(graph.nodes[key]),
        (graph.nodes[user].op.name, port),
        _context(graph, key, renamed),
        offset if offset < start else None,
        to_end if to_end <= end else None,
    )


def _options(node: Node) -> str:
    return repr((node.op.name, sorted(node.options.items())))


def _context(graph: Graph, key: Key, renamed: Mapping[Key, Key]) -> Hashable:
    def written(other: Key | None, depth: int) -> Hashable:
        if other is None or other == key:
            return other and "here"
        if (node := graph.nodes[other]).named and depth < DEPTH:
            return other.renamed(renamed)
        if not node.inputs and not holds_weights(node):
            return _options(node)
        return node.op.name, *(written(source, depth - 1) for source in node.inputs if depth)

    return next((written(user, DEPTH) for user, _ in graph.consumers[key]), None)


def attached(document: Document) -> dict[Key, Array]:
    """The stored weights that are in use. The others are kept in case their node comes back."""
    nodes = document.graph.nodes
    return {
        key: array
        for key, array in keyed(document.weights).items()
        if key in nodes and isinstance(nodes[key].op, inputs.Tensor)
        if "value" not in nodes[key].options
    }
