"""Writes a graph as equations. Parsing them gives the same graph."""

from collections.abc import Mapping
from typing import Any

from gradient_core.graph.model import Graph, Node
from gradient_core.ops import Operation, arithmetic, indexing, reductions, time
from gradient_core.ops.notation import Binding, Fragment, number

UNWIRED = Fragment("...")


def print_graph(graph: Graph) -> str:
    return "".join(f"{print_definition(graph, name)}\n" for name in graph.names)


def print_definition(graph: Graph, name: str) -> str:
    node = graph.nodes[name]
    is_timed_formula = name in graph.sequences and (node.inputs or node.per_step)
    return f"{name}{'[t]' if is_timed_formula else ''} = {print_expression(graph, name)}"


def print_expression(graph: Graph, root: str) -> str:
    """What a node computes, in terms of the names that feed it."""
    return expression_of(graph, root).text


def expression_of(graph: Graph, root: str) -> Fragment:
    written: dict[str | None, Fragment] = {None: UNWIRED}
    pending = [root]
    while True:
        key = pending[-1]
        node = graph.nodes[key]
        if (view := graph.view(node)) is None:
            for source in node.sources:
                if graph.nodes[source].named:
                    written[source] = Fragment(
                        f"{source}[t]" if source in graph.sequences else source
                    )
            if inner := [source for source in node.sources if source not in written]:
                pending += inner
                continue
        pending.pop()
        if view:
            fragment = Fragment(view.removesuffix("[:]"))
        else:
            fragment = _call(graph, node, [written[source] for source in node.inputs])
        if not pending:
            return written[node.inputs[0]] if _is_alias(graph, node) else fragment
        written[key] = fragment


def _is_alias(graph: Graph, node: Node) -> bool:
    """Whether a copy reads back as one without the word."""
    if node.op is not arithmetic.copy:
        return False
    source = graph.nodes.get(node.inputs[0] or "")
    return source is None or source.named or (node.per_step and source.is_timeless)


def _call(graph: Graph, node: Node, args: list[Fragment]) -> Fragment:
    options = node.options if node.op is indexing.index else print_options(node.options)
    source = node.inputs[0] if node.inputs else None
    reads_steps = (
        node.op in (indexing.index, reductions.sum_, reductions.mean) or node.op.uses_packing
    )
    if (
        reads_steps
        and source
        and graph.nodes[source].op is time.stack
        and args[0].text in graph.sequences
    ):
        args[0] = Fragment(f"stack({args[0].text})")  # A bare name would mean the sequence itself.
    if (
        isinstance(node.op, time.SumSteps)
        and source in graph.sequences
        and graph.nodes[source].named
        and node.options in ({}, {"axis": 0})
    ):
        call = node.op.write([Fragment(source)], options)
        return Fragment(call.text.replace("_steps", "", 1))
    if (
        node.op is arithmetic.negate
        and args[0].text[0].isdigit()
        and args[0].binding is Binding.ATOM
    ):
        return Operation.write(node.op, args, options)  # -1 would read back as one number.
    return node.op.write(args, options)


def print_options(options: Mapping[str, Any]) -> dict[str, str]:
    return {name: print_option(value) for name, value in options.items()}


def print_option(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}'" if '"' in value else f'"{value}"'
    return number(value).text if isinstance(value, float) else repr(value)
