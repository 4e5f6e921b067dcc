"""Turns equations into a graph. A call of a block becomes the nodes of the block's own lines."""

import ast
from collections import Counter
from collections.abc import Container, Generator, Sequence
from dataclasses import replace
from typing import Any

from gradient_core import limits
from gradient_core.collector import collector_paused
from gradient_core.errors import Span, excerpt
from gradient_core.keys import NOW, Key, Step
from gradient_core.language import spellings
from gradient_core.language.blocks import TOO_MANY_NODES, Block, outline, require_new
from gradient_core.language.calls import CallReader, Pick
from gradient_core.language.graph import Graph, Node, Result, Spelling, view_key
from gradient_core.language.libraries import Libraries
from gradient_core.language.names import NOT_CONSTANT, Model, Names, Scope
from gradient_core.language.option_reader import OptionReader, is_written_out, written_number
from gradient_core.language.sizes import Named
from gradient_core.language.source import Syntax
from gradient_core.notation.code import SIGNS
from gradient_core.ops import (
    OPERATIONS,
    arithmetic,
    choices,
    constants,
    indexing,
    inputs,
    shapes,
    time,
)
from gradient_core.ops.operation import Level

#: A node that is not in the graph yet, the key of one that is, or None for `...`.
Parsed = Node | Key | None
#: Yields the parts that it needs read, and is sent their keys: recursion without Python's stack.
Reading = Generator[ast.expr, Key | None, Parsed]


@collector_paused()
def parse_graph(text: str) -> Graph:
    """Raises InputError for text that is not a graph. Shapes are checked later, by the plan."""
    found = outline(text)
    model, outside = Model(spellings.functions(), found.blocks), Scope()
    targets = [_declare(model, line) for line in found.equations]
    bodies = [line for block in found.blocks.values() for line in block.body]
    model.libraries = Libraries([*found.equations, *bodies], found.imports, model.lines)
    for line, each in zip(found.equations, targets, strict=True):
        _assign(model, outside, line, each)
    for key, is_sequence, error in model.awaited:
        if key not in model.nodes or is_sequence not in (None, key in model.timed):
            raise error
    return Graph(model.nodes, model.spans, found.blocks)


def _targets(line: Syntax) -> list[ast.expr]:
    return line.target.elts if isinstance(line.target, ast.Tuple | ast.List) else [line.target]


def _declare(model: Model, line: Syntax) -> list[Key]:
    """Lines may stand in any order, so all names are made known before any is read."""
    keys = []
    for target in _targets(line):
        if isinstance(target, ast.Name):
            key, value = Key(line.name(target)), line.value
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Name):
                op = model.functions.get(name := line.name(value.func), [None])[0]
                is_leaf = isinstance(op, inputs.Leaf) and name not in model.blocks
                if op and is_leaf and op.result_level is Level.TOKEN:
                    model.timed.add(key)
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            key = Key(line.name(target.value))
            when = OptionReader(Names(model, Scope(), line, key)).step(target.slice)
            if when == NOW:
                model.timed.add(key)
            elif when and when.is_initial:
                key = key.at(when)
            else:
                raise line.error(
                    "left of = write {name}[t], or an initial state: {name}[0] or {name}[T+1]",
                    target,
                    name=key,
                )
        else:
            raise line.error("syntax error: left of = there must be one name", target)
        if key == "_" and len(_targets(line)) > 1:
            key = _unused(key, model.lines)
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


def _unused(key: Key, *taken: Container[Key]) -> Key:
    found, number = key, 1
    while any(found in each for each in taken):
        found = Key(f"{key}{(number := number + 1)}")
    return found


def _assign(model: Model, scope: Scope, syntax: Syntax, keys: list[Key]) -> None:
    """Adds the nodes of one line."""
    lines = [_Line(Names(model, scope, syntax, key)) for key in keys]
    value, first = syntax.value, lines[0]
    if block := first.names.block(value):
        assert isinstance(value, ast.Call)
        roots = first.call_block(block, value, keys)
    elif not isinstance(syntax.target, ast.Tuple | ast.List):
        roots = [first.root(value)]
    elif isinstance(value, ast.Tuple):
        if len(value.elts) != len(keys):
            raise syntax.error("the two sides differ in their number of values", value)
        roots = [line.root(part) for line, part in zip(lines, value.elts, strict=True)]
    else:
        roots = first.unpacked(value, len(keys))
    for line, target, root in zip(lines, _targets(syntax), roots, strict=True):
        line.define(root, syntax.definition.span, target)


def _literal(number: float) -> Node:
    return Node(inputs.input_, (), {"value": inputs.Numbers(number)})


class _Line:
    """Reads the expression that defines one named node."""

    def __init__(self, names: Names) -> None:
        self.names, self.model, self.syntax, self.key = names, names.model, names.syntax, names.own
        self.options = OptionReader(names)
        self._counts: Counter[str] = Counter()
        #: Parts that have been read already, because several results share them.
        self._shared: dict[ast.expr, Key] = {}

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

    def _check_count(self) -> None:
        if len(self.model.nodes) > limits.NODES:
            raise self.syntax.refusal(TOO_MANY_NODES)

    def root(self, whole: ast.expr) -> Node:
        return self._finish(whole, self._read(whole))

    def _finish(self, whole: ast.expr, reading: Reading) -> Node:
        stack = [(whole, reading)]
        key: Key | None = None
        while True:
            part, reading = stack[-1]
            try:
                inner = reading.send(key)
            except StopIteration as finished:
                stack.pop()
                if not stack:
                    found: Parsed = finished.value
                    return found if isinstance(found, Node) else Node(arithmetic.copy, (found,))
                key = self._add(finished.value, part)
            else:
                stack.append((inner, self._read(inner)))
                key = None

    def _is_timed(self, node: Node) -> bool:
        if node.op.result_level is not None:
            return node.op.result_level is Level.TOKEN
        return any(source in self.model.timed for source in node.inputs)

    def _add(self, node: Parsed, part: ast.expr) -> Key | None:
        if not isinstance(node, Node):
            return node
        model = self.model
        key = view_key(node) if node.inputs and node.inputs[0] in model.timed else None
        while key is None or (key.is_inner and key in model.nodes):
            self._counts[node.op.name] += 1
            key = self.key.inner(node.op.name, self._counts[node.op.name])
        if key not in model.nodes:
            model.nodes[key], model.spans[key] = node, self.syntax.span(part)
            if self._is_timed(node):
                model.timed.add(key)
        self._check_count()
        return key

    def _read(self, part: ast.expr) -> Reading:
        names = self.names
        if is_written_out(part):
            return Node(inputs.input_, (), self.options.entries(part))
        match part:
            case _ if self._shared and part in self._shared:
                return self._shared[part]
            case ast.Name() if key := names.find(self.syntax.name(part)):
                return Node(time.stack, (key,)) if names.sequence(part) else key
            case ast.BinOp(left, sign, right) if SIGNS.get(type(sign)) in names.functions:
                return Node(names.functions[SIGNS[type(sign)]][0], ((yield left), (yield right)))
            case ast.Compare(left, [sign], [right]) if type(sign) in SIGNS:
                return Node(names.functions[SIGNS[type(sign)]][0], ((yield left), (yield right)))
            case ast.UnaryOp(ast.USub() | ast.Invert() as sign, operand):
                op = arithmetic.negate if isinstance(sign, ast.USub) else choices.opposite
                return Node(op, ((yield operand),))
            case ast.UnaryOp(ast.UAdd(), operand):
                return (yield operand)
            case ast.Constant(value=value) if value is ...:
                return None
            case ast.List(items):
                return Node(shapes.rows, (yield from self._each(items)))
            case _ if (number := names.constant(part)) is not None:
                return self._spelled(_literal(number), part, [], len(self.options.used))
            case ast.Name():
                return names.node(part)
            case ast.Attribute() | ast.Subscript() | ast.Call():
                return (yield from self._read_suffixed(part))
        raise self._unknown(part)

    def _unknown(self, part: ast.expr) -> Exception:
        text = excerpt(self.syntax.text(part))
        return self.syntax.error("“{text}” is not part of the equation language", part, text=text)

    def _read_suffixed(self, part: ast.Attribute | ast.Subscript | ast.Call) -> Reading:
        names, first_size = self.names, len(self.options.used)
        if size := self.options.measured(part):
            return self._spelled(Node(constants.size, (), {"of": size}), part, [], first_size)
        match part:
            case ast.Call() if block := names.block(part):
                return self._inline(block, part)
            case ast.Call():
                return (yield from self._call(part, CallReader(names, self.options, part)))
            case ast.Attribute(value, "T"):
                return Node(shapes.transpose, ((yield value),))
            case ast.Attribute(value, "mT" | "data" as what):
                op = shapes.swapaxes if what == "mT" else arithmetic.stop_gradient
                return self._spelled(Node(op, ((yield value),)), part, [value], first_size)
            case ast.Attribute(ast.Call() as call, "values" | "indices" as what):
                reader = CallReader(names, self.options, call, Pick(what != "values", None, True))
                if reader.signature.second:
                    return (yield from self._call(part, reader))
            case ast.Attribute() if child := names.child(part):
                return child
            case ast.Subscript():
                return (yield from self._subscript(part))
        raise self._unknown(part)

    def _subscript(self, part: ast.Subscript) -> Reading:
        value, names = part.value, self.names
        if state := names.sequence(value):
            return self._step_of(state, part)
        if self.options.step(part.slice) == NOW and not names.find("t"):
            own = names.find(self.syntax.name(value)) if isinstance(value, ast.Name) else None
            if key := own if own in self.model.timed else names.child(value, is_sequence=True):
                return key
            node = Node(time.unstack, ((yield value),))
            return self._spelled(node, part, [value], len(self.options.used))
        number = written_number(part.slice)
        if (
            number is not None
            and number.is_integer()
            and isinstance(value, ast.Call)
            and not names.block(value)
        ):
            reader = CallReader(names, self.options, value, Pick(int(number)))
            if reader.has_several_results:
                return (yield from self._call(part, reader))
        return (yield from self._index(part))

    def _each(
        self, parts: Sequence[ast.expr | float]
    ) -> Generator[ast.expr, Key | None, tuple[Key | None, ...]]:
        keys = []
        for part in parts:
            if isinstance(part, ast.expr):
                keys.append((yield part))
            else:
                keys.append(self._add(_literal(part), self.syntax.value))
        return tuple(keys)

    def _step_of(self, state: Key, part: ast.Subscript) -> Parsed:
        when = self.options.step(part.slice)
        if when is None:
            raise self.syntax.error(
                "{state} is a sequence: its brackets take t, t-1, t+1, T or a step's number",
                part.slice,
                state=state,
            )
        if when.anchor == "t":
            return self._delayed(state, when.offset, part)
        if not when.is_initial:
            step = when.offset - bool(when.anchor)
            return Node(time.at_step, (state,), time.at_step.without_defaults({"step": step}))
        if (initial := state.at(when)) not in self.model.lines:
            raise self.syntax.error(
                "{initial} is not defined; steps go from {state}[1] to {state}[T]",
                part,
                initial=initial,
                state=state,
            )
        return initial

    def _delayed(self, state: Key, offset: int, part: ast.expr) -> Parsed:
        if abs(offset) > limits.DELAY:
            raise self.syntax.error("a delay is at most {limit} steps", part, limit=limits.DELAY)
        delay = time.previous if offset < 0 else time.following
        result: Parsed = state
        for steps in range(1, abs(offset) + 1):
            initial = state.at(Step.initial(delay.direction, steps))
            if initial not in self.model.lines:
                raise self.syntax.error(
                    "{part} needs an initial state: add a line {initial} = ...",
                    part,
                    part=self.syntax.text(part),
                    initial=initial,
                )
            result = Node(delay, (self._add(result, part), initial))
        return result

    def _index(self, part: ast.Subscript) -> Reading:
        wires = [(yield part.value)]
        items = part.slice.elts if isinstance(part.slice, ast.Tuple) else [part.slice]
        parts: list[Any] = []
        for item in items:
            value = self.names.value_of(item)
            if isinstance(item, ast.Slice):
                ends = (item.lower, item.upper, item.step)
                parts.append(indexing.Slice(*(end and self.options.option(end) for end in ends)))
            elif value is None or (value is ... and len(items) > 1):
                parts.append(value)
            elif written_number(item) is not None or (
                isinstance(item, ast.List | ast.Tuple)
                and all(written_number(each) is not None for each in item.elts)
            ):
                parts.append(self.options.option(item))
            else:
                parts.append(indexing.WIRED)
                wires.append((yield item))
        if not parts:
            raise self.syntax.error("the brackets hold no index", part)
        options = indexing.index.without_defaults({"parts": tuple(parts)})
        return Node(indexing.index, tuple(wires), options)

    def _call(self, whole: ast.expr, reader: CallReader) -> Reading:
        first_size = len(self.options.used)
        op, wires, options = reader.bound()
        sizes = self.options.used[first_size:]
        node = None
        if len(wires) == 1 and isinstance(wires[0], ast.expr):
            sequence, over_steps = (
                self.names.sequence(wires[0]),
                OPERATIONS.get(f"{op.name}_steps", op),
            )
            is_over_steps = over_steps is op or options in ({}, {"axis": 0})
            if sequence and isinstance(over_steps, time.OfSequence) and is_over_steps:
                node = Node(over_steps, (sequence,), options)
        node = node or Node(op, (yield from self._each(wires)), options)
        if reader.is_plain and whole is reader.call and not self.names.scope.prefix:
            return node
        first_size = len(self.options.used)
        self.options.used += sizes
        return self._spelled(node, whole, wires, first_size)

    def _spelled(
        self, node: Node, whole: ast.expr, wires: Sequence[ast.expr | float], first_size: int
    ) -> Node:
        """The node with the way in which it was written, so that an edit can keep that."""
        holes: list[tuple[ast.expr, int | Named]] = [
            *((part, port) for port, part in enumerate(wires) if isinstance(part, ast.expr)),
            *((part, Named(key)) for part, key in self.options.used[first_size:]),
        ]
        pieces = self.syntax.around(whole, holes)
        spelling = Spelling(node.op, node.options, len(node.inputs), pieces)
        is_whole = all(isinstance(part, ast.expr) for part in wires)
        return replace(node, spelling=spelling) if is_whole else node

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
        return [replace(root, result=Result("", n, count)) for n, root in enumerate(roots)]

    def _pieces(self, value: ast.expr, count: int) -> list[Node]:
        is_call = isinstance(value, ast.Call)
        readers = [
            CallReader(self.names, self.options, value, Pick(number, count))  # type: ignore[arg-type]
            for number in range(count * is_call)
        ]
        gives_several = is_call and readers[0].has_several_results
        whole = readers[0].bound().wires[0] if gives_several else value
        assert isinstance(whole, ast.expr)
        if not isinstance(whole, ast.Name) or self.names.sequence(whole):
            shared = _Line(replace(self.names, own=self.key.child("whole")))
            shared.define(shared.root(whole), self.syntax.span(whole))
            self._shared[whole] = shared.key
        if gives_several:
            return [self._finish(value, self._call(value, reader)) for reader in readers]
        source = self.root(value).inputs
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
        assert root.result is not None
        line.define(
            replace(root, result=replace(root.result, is_inline=True)), self.syntax.span(call)
        )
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

    def _bind(self, scope: Scope, name: str, part: ast.expr, names: Names) -> None:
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
            line.define(line.root(part), names.syntax.span(part))
            scope.nodes[name] = line.key

    def call_block(self, block: Block, call: ast.Call, keys: list[Key]) -> list[Node]:
        """Adds the nodes inside a call, and gives those of its results."""
        model, callers = self.model, self.names.scope.callers
        require_new(block.name, callers, self.syntax)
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
        for name, usual in block.parameters.items():
            if name in given:
                self._bind(scope, name, given[name], self.names)
            elif usual:
                self._bind(scope, name, usual, defaults)
        passed = {name: scope.given.get(name, scope.nodes.get(name)) for name in given}
        for line in block.body[:-1]:
            own = _local_names(line)
            made: list[Key] = []
            for name in own:
                made.append(_unused(scope.prefix.child(name), model.nodes, made))
            _assign(model, scope, line, made)
            scope.nodes.update(zip(own, made, strict=True))
        return [
            replace(
                _Line(Names(model, scope, block.body[-1], key)).root(part),
                result=Result(block.name, number, len(keys), passed, len(call.args)),
            )
            for number, (key, part) in enumerate(zip(keys, block.results, strict=True))
        ]


def _local_names(line: Syntax) -> list[str]:
    targets = _targets(line)
    if not targets or not all(isinstance(target, ast.Name) for target in targets):
        raise line.error(
            "inside a block, left of = there are plain names; call it as h[t] = ... to use it at "
            "every step",
            line.target,
        )
    return [line.name(target) for target in targets]  # type: ignore[arg-type]
