"""Models that run, but probably not as their writer meant."""

from gradient_core.document.document import Document
from gradient_core.document.draft import plan_of
from gradient_core.engine.plan import Plan
from gradient_core.keys import Key
from gradient_core.ops import arithmetic
from gradient_core.phrases import Phrase

#: Notes write these for a dot or a matrix product, but here they work entry by entry.
DOTS = frozenset("·⋅×")


def cautions(document: Document, plan: Plan | None = None) -> list[Phrase]:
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
