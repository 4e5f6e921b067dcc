"""What to tell the user about a model or an edit that is valid, but may not be what was meant.

`cautions` looks at a model. `news_of_edit` looks at what an edit did to the stored weights: they
follow their node wherever they can, and otherwise the user is told and can undo.
"""

from collections.abc import Iterable

from gradient_core.document.document import Document
from gradient_core.document.draft import plan_of
from gradient_core.document.matching import attached
from gradient_core.engine.plan import Plan
from gradient_core.keys import Key
from gradient_core.ops import arithmetic
from gradient_core.phrases import Phrase

DRAWING_OPTIONS = ("init", "scale", "seed")


def listed(keys: Iterable[Key]) -> str:
    """Name these nodes in a message. One without a name is described by its line."""
    names = (
        Phrase("a parameter in {line}", line=key.line) if key.is_inner else key for key in keys
    )
    return Phrase.joined(", ", *dict.fromkeys(names))


def dropped(before: Document, after: Document) -> list[Key]:
    """The nodes of `before` whose weights the edit lost, without putting new ones in place."""
    old, new = attached(before), attached(after)
    old_arrays, new_arrays = set(map(id, old.values())), set(map(id, new.values()))
    return [
        key
        for key, array in old.items()
        if id(array) not in new_arrays and (key not in new or id(new[key]) in old_arrays)
    ]


def news_of_edit(before: Document, after: Document) -> tuple[str, bool] | None:
    """What to tell the user about the stored weights, if anything, and whether any are lost."""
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


#: Lecture notes use these signs for dot and matrix products, but here they work entry by entry.
DOTS = frozenset("·⋅×")


def cautions(document: Document, plan: Plan | None = None) -> list[Phrase]:
    """Warnings about a model that runs, but probably not as its writer meant."""
    if document.unparsed is not None:
        return [Phrase("The equations have an error. This is the last model that could be read.")]
    graph, found = document.graph, []
    is_constant = graph.output and not graph.nodes[graph.output].inputs
    if is_constant and any(node.inputs for node in graph.nodes.values()):
        found.append(
            Phrase(
                "The last line is the output, and {name} depends on nothing. Move it above the "
                "loss.",
                name=graph.output,
            )
        )
    if line := _line_with_dot(document, plan):
        found.append(
            Phrase(
                "Line {line} multiplies entry by entry. For a dot or matrix product write @; "
                "otherwise write ⊙ or *.",
                line=line,
            )
        )
    return found


def _line_with_dot(document: Document, plan: Plan | None) -> int | None:
    """The first line where a sign such as · multiplies two arrays entry by entry."""
    if not any(dot in document.text for dot in DOTS):
        return None
    for key, call in (plan or plan_of(document)).calls.items():
        is_entrywise = call.op is arithmetic.multiply and all(arg.rank for arg in call.args)
        if is_entrywise and DOTS.intersection(_text_without_operands(document, key)):
            return document.graph.spans[key].line
    return None


def _text_without_operands(document: Document, key: Key) -> str:
    graph = document.graph
    spans = [graph.spans[each] for each in (key, *graph.nodes[key].sources)]
    own, *operands = (document.text[span.start : span.end] for span in spans)
    for operand in sorted(operands, key=len, reverse=True):
        own = own.replace(operand, "", 1)
    return own
