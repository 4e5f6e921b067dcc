"""Models that run, but probably not as their writer meant."""

from gradient_core.document.draft import plan_of
from gradient_core.document.model import Document
from gradient_core.engine.plan import Plan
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
        if call.op is arithmetic.multiply and all(arg.rank for arg in call.args):
            graph, text = document.graph, document.text
            own = text[graph.spans[key].start : graph.spans[key].end]
            operands = (
                text[s.start : s.end]
                for s in map(graph.spans.__getitem__, graph.nodes[key].sources)
            )
            for operand in sorted(operands, key=len, reverse=True):
                own = own.replace(operand, "", 1)
            if DOTS.intersection(own):
                return graph.spans[key].line
    return None
