"""Writes a graph as equations. Parsing them gives the same graph."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from gradient_core.keys import ALL_STEPS, NOW, NOWHERE, Key
from gradient_core.language.graph import Graph, Node, Place
from gradient_core.language.sizes import Named, names_in, resolve
from gradient_core.notation.code import called, written
from gradient_core.notation.printer import ATOM, Fragment
from gradient_core.ops import arithmetic, indexing, reductions, time

UNWIRED = Fragment("...")
#: These are printed even at their defaults, or the call would be read in a library's order.
_TELLING_KEYWORDS = {"einsum": "subscripts", "gather": "axis"}


def print_graph(graph: Graph) -> str:
    """The imports, the blocks that are called, and the equations without their comments."""
    lines = map(Printer(graph).line, graph.scopes.lines[NOWHERE])
    return print_declarations(graph) + "".join(f"{line}\n" for line in lines)


def print_declarations(graph: Graph) -> str:
    calls = graph.scopes.calls.values()
    used: set[object] = {call.block for call in calls}
    used |= {word for call in calls for each in call.arguments for word in each.written}
    blocks = [block.text for name, block in graph.blocks.items() if name in used]
    return "".join(f"{text}\n" for text in (*graph.imports, *blocks))


def print_expression(graph: Graph, root: Key) -> str:
    """What a node computes, in terms of the names that feed it."""
    return expression_of(graph, root).text


def expression_of(graph: Graph, root: Key) -> Fragment:
    return Formulas(graph).expression(root)


def call_of(graph: Graph, node: Node, args: list[Fragment]) -> Fragment:
    """One node, from its inputs as they are printed."""
    return Formulas(graph).applied(node, args)


class Formulas:
    """Prints what single nodes compute, and calls every other node by its full name."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def name(self, key: Key) -> str:
        return key

    def mention(self, key: Key) -> Fragment:
        """What stands for a named node in another's formula."""
        name = Key(self.name(key))
        return Fragment(name.at(NOW) if key in self.graph.sequences else name)

    def expression(self, root: Key) -> Fragment:
        graph = self.graph
        printed: dict[Key | None, Fragment] = {None: UNWIRED}
        pending = [root]
        while True:
            key = pending[-1]
            node = graph.nodes[key]
            if (view := graph.view(node)) is None:
                for source in node.sources:
                    if graph.nodes[source].named and source not in printed:
                        printed[source] = self.mention(source)
                if inner := [source for source in node.sources if source not in printed]:
                    pending += inner
                    continue
            pending.pop()
            if view:
                name = Key(self.name(view.name))
                fragment = Fragment(name if view.step == ALL_STEPS else view)
            else:
                fragment = self.applied(node, [printed[source] for source in node.inputs])
            if not pending:
                return printed[node.inputs[0]] if self._is_alias(node) else fragment
            printed[key] = fragment

    def _is_alias(self, node: Node) -> bool:
        """Whether a copy reads back as one without the word."""
        if node.op is not arithmetic.copy or (node.spelling and node.spelling.op is node.op):
            return False
        key = node.inputs[0] or NOWHERE
        if (source := self.graph.nodes.get(key)) is None or node.place is Place.ARGUMENT:
            return True
        if source.place is Place.INLINE:  # Alone on a line, the call would be that line's own.
            return bool(node.call) or node.place is Place.INLINE
        is_view = bool(node.call or node.place is Place.INLINE) and self.graph.view(source) == key
        return source.named or is_view or (node.per_step and source.is_timeless)

    def applied(self, node: Node, args: list[Fragment]) -> Fragment:
        graph, source = self.graph, node.inputs[0] if node.inputs else None
        pieces = self._pieces(node)
        reads_steps = (
            node.op in (indexing.index, reductions.sum_, reductions.mean) or node.op.uses_packing
        )
        if (
            reads_steps
            and source
            and graph.nodes[source].op is time.stack
            and args[0].text in graph.sequences
        ):
            args[0] = Fragment(f"stack({args[0].text})")  # A bare name would mean the sequence.
        options = resolve(node.options, self._size) if node.options else node.options
        if keyword := _TELLING_KEYWORDS.get(node.op.name):
            options = {keyword: node.op.options[keyword], **options}
        if isinstance(node.op, time.OverSteps):
            is_named = source and graph.nodes[source].named and not source.parent
            if is_named and source in graph.sequences and node.options in ({}, {"axis": 0}):
                if pieces:
                    return _filled(pieces, [Fragment(source)])
                call = written(node.op, [Fragment(source)], options)
                return Fragment(call.text.replace("_steps", "", 1))
            pieces = None
        is_number = node.op is arithmetic.negate and args[0].text[0].isdigit()
        if is_number and args[0].binding is ATOM:
            return called(node.op.name, args, {})  # -1 would read back as one number.
        return _filled(pieces, args) if pieces else written(node.op, args, options)

    def _size(self, size: Named) -> Named:
        return size

    def _pieces(self, node: Node) -> list[str | int] | None:
        # The text of a line that unpacks gives all its results, and not just this one.
        return None if node.result and not node.call else spelled(node)


class Printer(Formulas):
    """Prints lines as they stand in one call's block, or with no `scope` outside all blocks.

    `blocks` gives the name of the block for each call that no longer uses the one it was read from.
    """

    def __init__(
        self, graph: Graph, scope: Key = NOWHERE, blocks: Mapping[Key, str] | None = None
    ) -> None:
        super().__init__(graph)
        self.scope, self._blocks = scope, blocks or {}
        #: The named nodes that the text so far has mentioned.
        self.mentioned: list[Key] = []

    def name(self, key: Key) -> str:
        self.mentioned.append(key)
        first, dot, rest = key.within(self.scope).partition(".")
        if not (self.scope and key.is_under(self.scope)):
            return key
        return (self.graph.nodes[self.scope.child(first)].alias or first) + dot + rest

    def mention(self, key: Key) -> Fragment:
        node = self.graph.nodes[key]
        if node.place is Place.INLINE:
            return self._call(key) if node.call else self.expression(key)
        is_own = self.scope and key.parent == self.scope  # It means one step without a [t].
        return Fragment(self.name(key)) if is_own else super().mention(key)

    def _size(self, size: Named) -> Named:
        if size.of_data:
            return size
        per_step = size.per_step and size.name in self.graph.sequences and not size.name.parent
        return replace(size, name=Key(self.name(size.name)), per_step=per_step)

    def _pieces(self, node: Node) -> list[str | int] | None:
        return spelled(node, self.name)

    def line(self, first: Key) -> str:
        scopes = self.graph.scopes
        value = self._call(first) if first in scopes.calls else self.expression(first)
        return f"{', '.join(map(self._target, scopes.targets(first)))} = {value.text}"

    def _target(self, key: Key) -> str:
        node = self.graph.nodes[key]
        if self.scope:
            return node.alias or key.local_name
        return (
            key.at(NOW) if key in self.graph.sequences and (node.inputs or node.per_step) else key
        )

    def _call(self, first: Key) -> Fragment:
        call = self.graph.scopes.calls[first]
        texts: list[str] = []
        for place, argument in enumerate(call.arguments):
            if not argument.is_given:
                continue
            text = "".join(
                self.name(piece.name) if isinstance(piece, Named) else piece
                for piece in argument.written
            )
            text = text or self.expression(first.child(argument.name)).text
            texts.append(text if place < call.positional else f"{argument.name}={text}")
        return Fragment(f"{self._blocks.get(first, call.called)}({', '.join(texts)})")

    def parameters(self) -> str:
        """What stands in the brackets of the block's first line."""
        arguments = self.graph.scopes.calls[self.scope].arguments
        return ", ".join(f"{a.name}={a.default}" if a.default else a.name for a in arguments)

    def last_line(self) -> str:
        results = self.graph.scopes.results[self.scope]
        return f"return {', '.join(self.expression(key).text for key in results)}"


def spelled(node: Node, name: Callable[[Key], str] = str) -> list[str | int] | None:
    """How the user wrote a node, unless more has changed since than its inputs and names."""
    was = node.spelling
    if was is None or was.op is not node.op or was.inputs != len(node.inputs):
        return None
    before, now = (names_in(tuple(each.values())) for each in (was.options, node.options))
    names = dict(zip(before, now, strict=False))

    def renamed(size: Named) -> Named:
        return size if size.of_data else replace(size, name=names.get(size.name, size.name))

    if resolve(was.options, renamed) != node.options:
        return None
    return [name(renamed(each).name) if isinstance(each, Named) else each for each in was.pieces]


def _filled(pieces: list[str | int], args: list[Fragment]) -> Fragment:
    text = ""
    for place, piece in enumerate(pieces):
        if isinstance(piece, int):
            arg, is_receiver = args[piece], str(pieces[place + 1]).startswith((".", "["))
            is_number = arg.text[0] in "0123456789."
            needs_brackets = is_number or arg.binding < ATOM
            piece = f"({arg.text})" if is_receiver and needs_brackets else arg.text
            if text == "(" and str(pieces[place + 1]).startswith(").") and not needs_brackets:
                text, pieces[place + 1] = "", str(pieces[place + 1])[1:]
        text += piece
    return Fragment(text)
