"""What an edit did to the stored weights, in words for whoever made it.

Weights follow their node through every edit. Where they cannot, the user is told and can undo.
"""

from collections.abc import Iterable

from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.keys import Key, keyed
from gradient_core.ops import inputs
from gradient_core.phrases import Phrase

DRAWING_OPTIONS = ("init", "scale", "seed")


def attached(document: Document) -> dict[Key, Array]:
    """The stored weights that have a node to serve, unlike those that wait for theirs."""
    nodes = document.graph.nodes
    return {
        key: array
        for key, array in keyed(document.weights).items()
        if key in nodes and isinstance(nodes[key].op, inputs.Tensor)
        if "value" not in nodes[key].options
    }


def listed(keys: Iterable[Key]) -> str:
    names = (
        Phrase("a parameter in {line}", line=key.line) if key.is_inner else key for key in keys
    )
    return Phrase.joined(", ", *dict.fromkeys(names))


def dropped(before: Document, after: Document) -> list[Key]:
    """The nodes of `before` whose weights neither followed them nor gave way to new ones."""
    old, new = attached(before), attached(after)
    old_arrays, new_arrays = set(map(id, old.values())), set(map(id, new.values()))
    return [
        key
        for key, array in old.items()
        if id(array) not in new_arrays and (key not in new or id(new[key]) in old_arrays)
    ]


def news_of_edit(before: Document, after: Document) -> tuple[str, bool] | None:
    """What to tell the user, if anything, and whether it is a loss."""
    if lost := dropped(before, after):
        text = Phrase(
            "The stored weights of {names} are no longer in use. Undo brings them back.",
            names=listed(lost),
        )
        return text, True
    old, new = attached(before), attached(after)
    waiting = set(map(id, before.weights.values())) - set(map(id, old.values()))
    if back := [key for key, array in new.items() if id(array) in waiting]:
        return Phrase("The stored weights of {names} are back.", names=listed(back)), False
    if unmoved := [
        key
        for key, array in new.items()
        if old.get(key) is array and _drawing(before, key) != _drawing(after, key)
    ]:
        text = Phrase(
            "The stored weights of {names} are kept. For new ones, press Draw under Values.",
            names=listed(unmoved),
        )
        return text, False
    return None


def _drawing(document: Document, key: Key) -> list[object]:
    node = document.graph.nodes[key]
    return [node.options.get(name, node.op.options[name]) for name in DRAWING_OPTIONS]
