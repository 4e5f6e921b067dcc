"""Writes a graph as equations. Parsing them gives the same graph."""

from dataclasses import replace

from gradient_core.keys import ALL_STEPS, NOW, NOWHERE, Key
from gradient_core.language.graph import Graph, Node
from gradient_core.language.sizes import Named, names_in, resolve
from gradient_core.notation.code import called, written
from gradient_core.notation.printer import ATOM, Fragment
from gradient_core.ops import arithmetic, indexing, reductions, time

UNWIRED = Fragment("...")


def print_graph(graph: Graph) -> str:
    return "".join(f"{print_definition(graph, name)}\n" for name in graph.names)


def print_definition(graph: Graph, name: Key) -> str:
    node = graph.nodes[name]
    is_timed_formula = name in graph.sequences and (node.inputs or node.per_step)
    return f"{name.at(NOW) if is_timed_formula else name} = {print_expression(graph, name)}"


def print_expression(graph: Graph, root: Key) -> str:
    """What a node computes, in terms of the names that feed it."""
    return expression_of(graph, root).text


def expression_of(graph: Graph, root: Key) -> Fragment:
    printed: dict[Key | None, Fragment] = {None: UNWIRED}
    pending = [root]
    while True:
        key = pending[-1]
        node = graph.nodes[key]
        if (view := graph.view(node)) is None:
            for source in node.sources:
                if graph.nodes[source].named:
                    printed[source] = Fragment(
                        source.at(NOW) if source in graph.sequences else source
                    )
            if inner := [source for source in node.sources if source not in printed]:
                pending += inner
                continue
        pending.pop()
        if view:
            fragment = Fragment(view.name if view.step == ALL_STEPS else view)
        else:
            fragment = call_of(graph, node, [printed[source] for source in node.inputs])
        if not pending:
            return printed[node.inputs[0]] if _is_alias(graph, node) else fragment
        printed[key] = fragment


def _is_alias(graph: Graph, node: Node) -> bool:
    """Whether a copy reads back as one without the word."""
    if node.op is not arithmetic.copy:
        return False
    source = graph.nodes.get(node.inputs[0] or NOWHERE)
    return source is None or source.named or (node.per_step and source.is_timeless)


def call_of(graph: Graph, node: Node, args: list[Fragment]) -> Fragment:
    """One node, from its inputs as they are printed."""
    source = node.inputs[0] if node.inputs else None
    pieces = _pieces(node)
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
        isinstance(node.op, time.OverSteps)
        and source in graph.sequences
        and graph.nodes[source].named
        and node.options in ({}, {"axis": 0})
    ):
        if pieces:
            return _filled(pieces, [Fragment(source)])
        call = written(node.op, [Fragment(source)], node.options)
        return Fragment(call.text.replace("_steps", "", 1))
    if node.op is arithmetic.negate and args[0].text[0].isdigit() and args[0].binding is ATOM:
        return called(node.op.name, args, {})  # -1 would read back as one number.
    return _filled(pieces, args) if pieces else written(node.op, args, node.options)


def _pieces(node: Node) -> list[str | int] | None:
    """How the user wrote a node, unless more has changed since than its inputs and names."""
    was = node.spelling
    if was is None or was.op is not node.op or was.inputs != len(node.inputs):
        return None
    if node.result and not node.result.block:
        return None  # Its text gives all the results of its line.
    before, now = (names_in(tuple(each.values())) for each in (was.options, node.options))
    names = dict(zip(before, now, strict=False))

    def renamed(size: Named) -> Named:
        return size if size.of_data else replace(size, name=names.get(size.name, size.name))

    if resolve(was.options, renamed) != node.options:
        return None
    return [renamed(each).name if isinstance(each, Named) else each for each in was.pieces]


def _filled(pieces: list[str | int], args: list[Fragment]) -> Fragment:
    text = ""
    for place, piece in enumerate(pieces):
        if isinstance(piece, int):
            arg, is_receiver = args[piece], str(pieces[place + 1]).startswith((".", "["))
            is_number = arg.text[0] in "0123456789."
            piece = (
                f"({arg.text})" if is_receiver and (is_number or arg.binding < ATOM) else arg.text
            )
        text += piece
    return Fragment(text)
