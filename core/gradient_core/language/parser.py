"""Turns equations into a graph."""

import ast
from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from itertools import islice
from typing import Any

from gradient_core import limits
from gradient_core.collector import collector_paused
from gradient_core.errors import InputError, Span, excerpt, suggestion
from gradient_core.keys import NOW, Key, Step
from gradient_core.language import hints
from gradient_core.language.graph import Graph, Node, view_key
from gradient_core.language.option_reader import OptionReader, is_written_out, written_number
from gradient_core.language.sizes import DATA_SIZES, Named
from gradient_core.language.source import Syntax, definitions
from gradient_core.notation.code import SIGNS
from gradient_core.ops import OPERATIONS, Operation, arithmetic, indexing, inputs, linear, time
from gradient_core.ops.operation import Level
from gradient_core.phrases import Phrase

#: A node that is not in the graph yet, the key of one that is, or None for `...`.
Parsed = Node | Key | None
#: Yields the parts that it needs read, and is sent their keys: recursion without Python's stack.
Reading = Generator[ast.expr, Key | None, Parsed]

ALIASES = {"ln": "log"}
TOO_MANY_NODES = Phrase("the model is past the limit of {limit:,} nodes", limit=limits.NODES)


def functions() -> dict[str, list[Operation]]:
    """The operations by the way they are written."""
    found: dict[str, list[Operation]] = {}
    for op in OPERATIONS.values():
        if op.group:
            found.setdefault(op.spelling, []).append(op)
    return found | {alias: found[name] for alias, name in ALIASES.items()}


@collector_paused()
def parse_graph(text: str) -> Graph:
    """Raises InputError for text that is not a graph. Shapes are checked later, by the plan."""
    return _Parser(text).graph


def _time_index(syntax: Syntax, part: ast.expr) -> Step | None:
    """The step that stands in a sequence's brackets, such as t-1, T or 3."""
    anchor, offset = part, written_number(part)
    if offset is not None:
        return Step("", int(offset)) if offset.is_integer() else None
    if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add | ast.Sub):
        anchor, offset = part.left, written_number(part.right)
        if offset is None or not offset.is_integer():
            return None
        offset *= 1 if isinstance(part.op, ast.Add) else -1
    if isinstance(anchor, ast.Name) and syntax.name(anchor) in ("t", "T"):
        return Step(syntax.name(anchor), int(offset or 0))
    return None


class _Parser:
    def __init__(self, text: str) -> None:
        self.functions = functions()
        self.nodes: dict[Key, Node] = {}
        self.spans: dict[Key, Span] = {}
        self.lines: dict[Key, Syntax] = {}
        self.per_step: set[Key] = set()
        #: Names of sequences, and then also the inner nodes that have a value for each step.
        self.timed: set[Key] = set()
        written = list(islice(definitions(text), limits.NODES + 1))
        if len(written) > limits.NODES:
            raise InputError(TOO_MANY_NODES, written[-1].span)
        for definition in written:
            self._declare(Syntax(definition))
        for name, syntax in self.lines.items():
            self._define(name, syntax)
        self.graph = Graph(self.nodes, self.spans)

    def _declare(self, syntax: Syntax) -> None:
        target, value = syntax.target, syntax.value
        if isinstance(target, ast.Name):
            name = Key(syntax.name(target))
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Name):
                op = self.functions.get(syntax.name(value.func), [None])[0]
                if isinstance(op, inputs.Leaf) and op.result_level is Level.TOKEN:
                    self.timed.add(name)
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            name, when = Key(syntax.name(target.value)), _time_index(syntax, target.slice)
            if when == NOW:
                self.per_step.add(name)
                self.timed.add(name)
            elif when and when.is_initial:
                name = name.at(when)
            else:
                cause = Phrase(
                    "left of = write {name}[t], or an initial state: {name}[0] or {name}[T+1]",
                    name=name,
                )
                raise syntax.error(cause, target)
        else:
            raise syntax.error("syntax error: left of = there must be one name", target)
        if name in self.lines:
            first = self.lines[name].definition.span.line
            raise syntax.error(
                "{name} is defined twice; it is also on line {first}",
                target,
                name=name,
                first=first,
            )
        self.lines[name] = syntax

    def _define(self, name: Key, syntax: Syntax) -> None:
        self.name, self.syntax = name, syntax
        state = name.name
        if state != name and state not in self.timed:
            cause = Phrase(
                "{name} is an initial state, but there is no sequence {state}[t]",
                name=name,
                state=state,
            )
            raise syntax.error(cause, syntax.target)
        self.counts: Counter[str] = Counter()
        self.options = OptionReader(syntax, self._size_named)
        root = self._read_all(syntax.value)
        if not isinstance(root, Node):
            root = Node(arithmetic.copy, (root,))
        elif name in self.per_step and root.is_timeless:  # c[t] = s[T] repeats one value.
            root = Node(arithmetic.copy, (self._add(root, syntax.value),))
        if self._is_timed(root) and name not in self.timed:
            cause = Phrase(
                "{name} has a value for each step: write {state}[t] = ..., or use sum, mean or [T]",
                name=name,
                state=state,
            )
            raise syntax.error(cause, syntax.target)
        per_step = name in self.per_step and not (self._is_timed(root) and not root.inputs)
        self.nodes[name] = replace(root, named=True, per_step=per_step)
        self.spans[name] = syntax.definition.span

    def _read_all(self, root: ast.expr) -> Parsed:
        stack = [(root, self._read(root))]
        key: Key | None = None
        while True:
            part, reading = stack[-1]
            try:
                inner = reading.send(key)
            except StopIteration as finished:
                stack.pop()
                if not stack:
                    return finished.value  # type: ignore[no-any-return]
                key = self._add(finished.value, part)
            else:
                stack.append((inner, self._read(inner)))
                key = None

    def _is_timed(self, node: Node) -> bool:
        level = node.op.result_level
        if level is not None:
            return level is Level.TOKEN
        return any(source in self.timed for source in node.inputs)

    def _add(self, node: Parsed, part: ast.expr) -> Key | None:
        if not isinstance(node, Node):
            return node
        key = view_key(node) if node.inputs and node.inputs[0] in self.timed else None
        if key is None:
            self.counts[node.op.name] += 1
            key = self.name.inner(node.op.name, self.counts[node.op.name])
        if key not in self.nodes:
            self.nodes[key], self.spans[key] = node, self.syntax.span(part)
            if self._is_timed(node):
                self.timed.add(key)
        if len(self.nodes) > limits.NODES:
            raise self.syntax.error(TOO_MANY_NODES, part)
        return key

    def _known(self, part: ast.Name) -> Key:
        name = Key(self.syntax.name(part))
        if name in self.lines:
            return name
        hint = hints.for_name(name, self.lines.keys() - {self.name}, self.timed, self.functions)
        raise self.syntax.error("unknown name {name}{hint}", part, name=excerpt(name), hint=hint)

    def _size_named(self, part: ast.Name) -> Named:
        name = Key(self.syntax.name(part))
        if name in DATA_SIZES and name not in self.lines:
            return Named(name, of_data=True)
        return Named(self._known(part))

    def _sequence(self, part: ast.expr) -> Key | None:
        """The sequence that this part names, if it is just a sequence's name."""
        name = Key(self.syntax.name(part)) if isinstance(part, ast.Name) else None
        return name if name in self.timed else None

    def _read(self, part: ast.expr) -> Reading:
        if is_written_out(part):
            return Node(inputs.input_, (), {"value": self.options.numbers(part)})
        match part:
            case ast.Name():
                name = self._known(part)
                return Node(time.stack, (name,)) if name in self.timed else name
            case ast.Constant(value=value) if value is ...:
                return None
            case ast.BinOp(left, sign, right) if SIGNS.get(type(sign)) in self.functions:
                return Node(self.functions[SIGNS[type(sign)]][0], ((yield left), (yield right)))
            case ast.UnaryOp(ast.USub(), operand):
                return Node(arithmetic.negate, ((yield operand),))
            case ast.UnaryOp(ast.UAdd(), operand):
                return (yield operand)
            case ast.Attribute(value, "T"):
                return Node(linear.transpose, ((yield value),))
            case ast.List(items):
                return Node(linear.rows, (yield from self._each(items)))
            case ast.Subscript(value) if state := self._sequence(value):
                return self._step_of(state, part)
            case ast.Subscript():
                return (yield from self._index(part))
            case ast.Call(ast.Name()):
                return (yield from self._call(part))
            case ast.Call(ast.Attribute(_, name)) if name in self.functions:
                raise self.syntax.error("unknown function; write just {name}(...)", part, name=name)
        text = excerpt(self.syntax.text(part))
        raise self.syntax.error("“{text}” is not part of the equation language", part, text=text)

    def _each(
        self, parts: list[ast.expr]
    ) -> Generator[ast.expr, Key | None, tuple[Key | None, ...]]:
        keys = []
        for part in parts:
            keys.append((yield part))
        return tuple(keys)

    def _step_of(self, state: Key, part: ast.Subscript) -> Parsed:
        when = _time_index(self.syntax, part.slice)
        if when is None:
            cause = Phrase(
                "{state} is a sequence: its brackets take t, t-1, t+1, T or a step's number",
                state=state,
            )
            raise self.syntax.error(cause, part.slice)
        anchor, offset = when
        if anchor == "t":
            return self._delayed(state, offset, part)
        if when.is_initial:
            if (initial := state.at(when)) not in self.lines:
                cause = Phrase(
                    "{initial} is not defined; steps go from {state}[1] to {state}[T]",
                    initial=initial,
                    state=state,
                )
                raise self.syntax.error(cause, part)
            return initial
        return Node(
            time.at_step, (state,), {} if when == ("T", 0) else {"step": offset - bool(anchor)}
        )

    def _delayed(self, state: Key, offset: int, part: ast.expr) -> Parsed:
        if abs(offset) > limits.DELAY:
            raise self.syntax.error("a delay is at most {limit} steps", part, limit=limits.DELAY)
        delay = time.previous if offset < 0 else time.following
        result: Parsed = state
        for steps in range(1, abs(offset) + 1):
            initial = state.at(Step.initial(delay.direction, steps))
            if initial not in self.lines:
                cause = Phrase(
                    "{part} needs an initial state: add a line {initial} = ...",
                    part=self.syntax.text(part),
                    initial=initial,
                )
                raise self.syntax.error(cause, part)
            result = Node(delay, (self._add(result, part), initial))
        return result

    def _index(self, part: ast.Subscript) -> Reading:
        wires = [(yield part.value)]
        parts: list[Any] = []
        for item in part.slice.elts if isinstance(part.slice, ast.Tuple) else [part.slice]:
            if isinstance(item, ast.Slice):
                ends = (item.lower, item.upper, item.step)
                parts.append(indexing.Slice(*(end and self.options.size(end) for end in ends)))
            elif isinstance(item, ast.Constant) and item.value is None:
                parts.append(None)
            elif written_number(item) is not None or (
                isinstance(item, ast.List) and all(written_number(i) is not None for i in item.elts)
            ):
                parts.append(self.options.option(item))
            else:
                parts.append(indexing.WIRED)
                wires.append((yield item))
        if not parts:
            raise self.syntax.error("the brackets hold no index", part)
        return Node(
            indexing.index, tuple(wires), indexing.index.without_defaults({"parts": tuple(parts)})
        )

    def _operation(self, call: ast.Call) -> Operation:
        name = self.syntax.text(call.func)
        if name not in self.functions:
            hint = hints.for_function(name, self.lines, self.functions)
            raise self.syntax.error(
                "unknown function {name}{hint}", call.func, name=excerpt(name), hint=hint
            )
        candidates = self.functions[name]
        return next((op for op in candidates if len(op.ports) == len(call.args)), candidates[0])

    def _call(self, call: ast.Call) -> Reading:
        op, name = self._operation(call), self.syntax.text(call.func)
        args = call.args
        if op.variadic and len(args) == 1 and isinstance(args[0], ast.List | ast.Tuple):
            args = args if is_written_out(args[0]) else args[0].elts  # NumPy's concat([a, b]).
        count = max(len(args), 1) if op.variadic else len(op.ports)
        if not count <= len(args) <= count + len(op.options) or op is indexing.index:
            usage = (
                "x[...]"
                if op is indexing.index
                else f"{name}({', '.join([*op.ports, *op.options])})"
            )
            raise self.syntax.error("wrong number of inputs; write {usage}", call, usage=usage)
        given = dict(zip(op.options, args[count:], strict=False))
        for keyword in call.keywords:
            option = keyword.arg or "**"
            if option not in op.options or option in given:
                hint = suggestion(option, op.options.keys() - given.keys())
                raise self.syntax.error(
                    "{name} cannot take {option}= here{hint}",
                    keyword,
                    name=name,
                    option=option,
                    hint=hint,
                )
            given[option] = keyword.value
        options = op.without_defaults(
            {
                option: self.options.numbers(value, value not in args)
                if option == "value"
                else self.options.option(value)
                for option, value in given.items()
            },
        )
        if count == 1 and (whole := self._sequence(args[0])):
            over_steps = OPERATIONS.get(f"{op.name}_steps", op)
            if isinstance(over_steps, time.OfSequence) and (
                over_steps is op or options in ({}, {"axis": 0})
            ):
                return Node(over_steps, (whole,), options)
        return Node(op, (yield from self._each(args[:count])), options)
