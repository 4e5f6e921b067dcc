"""Turns equations into a graph. A call of a block becomes the nodes of the block's own lines."""

import ast
from dataclasses import replace

from gradient_core.collector import collector_paused
from gradient_core.errors import InputError, Span
from gradient_core.keys import NOW, Key
from gradient_core.language import spellings
from gradient_core.language.calls import CallReader, Pick
from gradient_core.language.dialect import Libraries
from gradient_core.language.expressions import ExpressionReader
from gradient_core.language.graph import Argument, Graph, Node, Place, Result
from gradient_core.language.names import NOT_CONSTANT, Model, Names, Scope
from gradient_core.language.option_reader import OptionReader, written_number
from gradient_core.language.outline import Block, called_name, outline, require_new
from gradient_core.language.reassignments import number_values
from gradient_core.language.sizes import Named
from gradient_core.language.source import IN_PLACE, Syntax
from gradient_core.ops import (
    arithmetic,
    constants,
    indexing,
    inputs,
    shapes,
)
from gradient_core.ops.operation import Level


@collector_paused()
def parse_graph(text: str) -> Graph:
    """Raises InputError for text that is not a graph. Shapes are checked later, by the plan."""
    found = outline(text)
    model, outside = Model(spellings.functions(), found.blocks), Scope()
    edits = number_values(found)
    targets = [_declare(model, line) for line in found.equations]
    bodies = [line for block in found.blocks.values() for line in block.body]
    model.libraries = Libraries([*found.equations, *bodies], found.imports, model.lines)
    for line, each in zip(found.equations, targets, strict=True):
        _assign(model, outside, line, each)
    for key, is_sequence, error in model.awaited:
        if key not in model.nodes or is_sequence not in (None, key in model.timed):
            raise error
    imports = tuple(line.definition.text for line in found.imports)
    graph = Graph(model.nodes, model.spans, found.blocks, imports, edits)
    for name, span in found.losses.items():
        if name != graph.output:
            raise InputError(
                "gradients start from the last equation, so {name} must be defined last",
                span,
                name=name,
            )
    return graph


def _declare(model: Model, line: Syntax) -> list[Key]:
    """Lines may stand in any order, so all names are made known before any is read."""
    keys = []
    for target in line.targets:
        if isinstance(target, ast.Name):
            key, name = Key(line.name(target)), called_name(line, line.value)
            op = None if name in model.blocks else model.functions.get(name, [None])[0]
            if isinstance(op, inputs.Leaf) and op.result_level is Level.TOKEN:
                model.timed.add(key)
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            key = Key(line.name(target.value))
            when = OptionReader(Names(model, Scope(), line, key)).step(target.slice)
            if when == NOW:
                model.timed.add(key)
            elif when and when.is_initial:
                key = key.at(when)
            elif when is None:
                raise line.error(IN_PLACE, target)
            else:
                raise line.error(
                    "left of = write {name}[t], or an initial state: {name}[0] or {name}[T+1]",
                    target,
                    name=key,
                )
        else:
            raise line.error("syntax error: left of = there must be one name", target)
        if key == "_" and len(line.targets) > 1:
            key = key.unused(model.lines)
        if key in model.lines:
            raise line.error(
                "{name} is defined twice; it is also on line {first}. Give the new value a name "
                "of its own",
                target,
                name=key,
                first=model.lines[key].definition.span.line,
            )
        model.lines[key] = line
        keys.append(key)
    if not keys:
        raise line.error("syntax error: left of = there must be one name", line.target)
    return keys


def _assign(model: Model, scope: Scope, syntax: Syntax, keys: list[Key]) -> None:
    """Adds the nodes of one line."""
    lines = [_Line(Names(model, scope, syntax, key)) for key in keys]
    value, first = syntax.value, lines[0]
    if isinstance(value, ast.Call) and (block := first.names.block(value)):
        roots = first.call_block(block, value, keys)
    elif not isinstance(syntax.target, ast.Tuple | ast.List):
        roots = [first.root(value)]
    elif isinstance(value, ast.Tuple):
        if len(value.elts) != len(keys):
            raise syntax.error("the two sides differ in their number of values", value)
        roots = [line.root(part) for line, part in zip(lines, value.elts, strict=True)]
    else:
        roots = first.unpacked(value, len(keys))
    for line, target, root in zip(lines, syntax.targets, roots, strict=True):
        written = syntax.name(target) if isinstance(target, ast.Name) else line.key.local_name
        alias = written if line.key.parent and written != line.key.local_name else ""
        line.define(replace(root, alias=alias) if alias else root, syntax.definition.span, target)


class _Line(ExpressionReader):
    """Reads what defines one named node, with the calls of blocks that stand in it."""

    def define(self, root: Node, span: Span, target: ast.expr | None = None) -> None:
        """Without a `target`, or inside a block, the node is a sequence if what it reads is one."""
        key, model = self.key, self.model
        is_declared = target is not None and key in model.lines
        per_step = is_declared and isinstance(target, ast.Subscript) and not key.step
        if key.step and key.name not in model.timed:
            assert target is not None
            raise self.syntax.error(
                "{name} is an initial state, but there is no sequence {state}[t]",
                target,
                name=key,
                state=key.name,
            )
        if per_step and root.is_timeless:  # c[t] = s[T] repeats one value.
            inner = self._add(replace(root, result=None), self.syntax.value)
            root = Node(arithmetic.copy, (inner,), result=root.result)
        is_timed = self._is_timed(root)
        if is_timed and is_declared and key not in model.timed:
            assert target is not None
            raise self.syntax.error(
                "{name} has a value for each step: write {state}[t] = ..., or use sum, mean or [T]",
                target,
                name=key,
                state=key.name,
            )
        if is_timed:
            model.timed.add(key)
        per_step = per_step and not (is_timed and not root.inputs)
        model.nodes[key] = replace(root, named=True, per_step=per_step)
        model.spans[key] = span
        self._check_count()

    def unpacked(self, value: ast.expr, count: int) -> list[Node]:
        """The nodes for a line such as `B, T, C = x.shape` or `q, k, v = x.split(4, dim=2)`."""
        size = self.options.measured(value)
        if size and isinstance(size.which, indexing.Slice):
            parts = [replace(size, unpacked=(number, count)) for number in range(count)]
            roots = [
                self._spelled(Node(constants.size, (), {"of": p}), value, [], 0) for p in parts
            ]
        else:
            roots = self._pieces(value, count)
        return [replace(root, result=Result(self.key, n, count)) for n, root in enumerate(roots)]

    def _pieces(self, value: ast.expr, count: int) -> list[Node]:
        readers = [
            CallReader(self.names, self.options, value, Pick(number, count))
            for number in range(count)
            if isinstance(value, ast.Call)
        ]
        gives_several = bool(readers) and readers[0].has_several_results
        whole = readers[0].bound().wires[0] if gives_several else value
        assert isinstance(whole, ast.expr)
        if not isinstance(whole, ast.Name) or self.names.sequence(whole):
            shared = _Line(replace(self.names, own=self.key.child("whole")))
            shared.define(replace(shared.root(whole), place=Place.INLINE), self.syntax.span(whole))
            self._shared[whole] = shared.key
        if gives_several:
            return [self.picked(reader) for reader in readers]
        source = (self._shared[value],) if value in self._shared else self.root(value).inputs
        rows = ({"number": n, "by": "entries", "of": count} for n in range(count))
        nodes = (Node(shapes.piece, source, shapes.piece.without_defaults(row)) for row in rows)
        return [self._spelled(node, value, [value], len(self.options.used)) for node in nodes]

    def _inline(self, block: Block, call: ast.Call) -> Key:
        """A call inside an expression is named after its line and its block: s.heads1."""
        key = None
        while key is None or key in self.model.nodes:
            self._counts[block.name] += 1
            key = self.key.child(f"{block.name}{self._counts[block.name]}")
        line = _Line(replace(self.names, own=key))
        (root,) = line.call_block(block, call, [key])
        line.define(replace(root, place=Place.INLINE), self.syntax.span(call))
        return key

    def _arguments(self, block: Block, call: ast.Call) -> dict[str, ast.expr]:
        given = dict(zip(block.parameters, call.args, strict=False))
        keywords = {self.syntax.keyword_name(each): each.value for each in call.keywords}
        is_known = keywords.keys() <= block.parameters.keys() - given.keys()
        given |= keywords
        lacking = [
            name for name, usual in block.parameters.items() if not usual and name not in given
        ]
        if lacking or not is_known or len(call.args) > len(block.parameters):
            usage = f"{block.name}({', '.join(block.parameters)})"
            raise self.syntax.error("wrong number of inputs; write {usage}", call, usage=usage)
        return given

    def _bind(self, scope: Scope, name: str, part: ast.expr, names: Names) -> Argument:
        """An argument becomes a node of the call, unless it is a word, a shape or a function."""
        line = _Line(replace(names, own=scope.prefix.child(name)))
        value, path = names.value_of(part), names.syntax.path(part) or []
        is_number = written_number(part) is not None or value is ...
        callable_names = names.functions.keys() | names.model.blocks.keys()
        is_free = bool(path) and not names.find(path[0]) and names.constant(part) is None
        is_function = is_free and (names.member(part) or ".".join(path) in callable_names)
        if value is not NOT_CONSTANT and not is_number:
            scope.given[name] = value
        elif line.options.is_shape(part):
            scope.given[name] = line.options.option(part)
        elif is_function:
            scope.given[name] = names.function(part)
        else:
            # The copy is the call's port: what is wired to it can change, and the call stays whole.
            root = line.root(part) if is_number else line.copy_of(part)
            line.define(replace(root, place=Place.ARGUMENT), names.syntax.span(part))
            scope.nodes[name] = line.key
            return Argument(name)
        sizes = [(where, Named(key)) for where, key in line.options.used]
        return Argument(name, names.syntax.around(part, sizes))

    def call_block(self, block: Block, call: ast.Call, keys: list[Key]) -> list[Node]:
        """Adds the nodes inside a call, and gives those of its results."""
        model, callers = self.model, self.names.scope.callers
        require_new(block.name, callers, self.syntax)
        if len(block.results) < len(keys) and isinstance(block.results[0], ast.Call):
            raise block.body[-1].refusal(
                "give each result a name first, as in a, b = ...; return a, b"
            )
        if len(block.results) != len(keys):
            raise self.syntax.error(
                "{name} returns {count} values, and the line takes {taken}",
                call,
                name=block.name,
                count=len(block.results),
                taken=len(keys),
            )
        if keys[0].step:
            raise self.syntax.error("give the result a name, and make that the initial state", call)
        given, scope = self._arguments(block, call), Scope(keys[0], callers=(*callers, block.name))
        defaults = Names(model, Scope(), block.header, keys[0])
        arguments = []
        for name, usual in block.parameters.items():
            part, names = (
                (usual, defaults) if usual and name not in given else (given[name], self.names)
            )
            default = block.header.text(usual) if usual else ""
            bound = self._bind(scope, name, part, names)
            arguments.append(replace(bound, default=default, is_given=name in given))
        called = self.syntax.text(call.func)
        first = Result(keys[0], 0, len(keys), block.name, tuple(arguments), len(call.args), called)
        for line in block.body[:-1]:
            own = _local_names(line)
            made: list[Key] = []
            for name in own:
                made.append(scope.prefix.child(name).unused(model.nodes, made))
            _assign(model, scope, line, made)
            scope.nodes.update(zip(own, made, strict=True))
        return [
            replace(
                _Line(Names(model, scope, block.body[-1], key)).root(part),
                result=replace(first, position=number),
            )
            for number, (key, part) in enumerate(zip(keys, block.results, strict=True))
        ]


def _local_names(line: Syntax) -> list[str]:
    targets = line.targets
    names = [line.name(target) for target in targets if isinstance(target, ast.Name)]
    if not names or len(names) < len(targets):
        raise line.error(
            "inside a block, left of = there are plain names; call it as h[t] = ... to use it at "
            "every step",
            line.target,
        )
    return names
