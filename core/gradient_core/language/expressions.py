"""Reads an expression into nodes: signs, functions, methods, indices and steps of time."""

import ast
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from gradient_core import limits
from gradient_core.errors import excerpt
from gradient_core.keys import NOW, Key, Step
from gradient_core.language.calls import CallReader, Pick
from gradient_core.language.graph import Node, Spelling, view_key
from gradient_core.language.names import Names, Scope
from gradient_core.language.option_reader import OptionReader, is_written_out, written_number
from gradient_core.language.outline import TOO_MANY_NODES, Block
from gradient_core.language.sizes import Named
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


def _literal(number: float) -> Node:
    return Node(inputs.input_, (), {"value": inputs.Numbers(number)})


def _as_node(found: Parsed) -> Node:
    return found if isinstance(found, Node) else Node(arithmetic.copy, (found,))


class ExpressionReader(ABC):
    """Reads the expression that defines one named node."""

    def __init__(self, names: Names) -> None:
        self.names, self.model, self.syntax, self.key = names, names.model, names.syntax, names.own
        self.options = OptionReader(names)
        self._counts: Counter[str] = Counter()
        #: Parts that have been read already, because several results share them.
        self._shared: dict[ast.expr, Key] = {}

    @abstractmethod
    def _inline(self, block: Block, call: ast.Call) -> Key:
        """Adds the nodes of a call of a block, and gives the key of its result."""

    def _check_count(self) -> None:
        if len(self.model.nodes) > limits.NODES:
            raise self.syntax.refusal(TOO_MANY_NODES)

    def root(self, whole: ast.expr) -> Node:
        """The node for a whole expression. It is not in the graph yet, but its inputs are."""
        return _as_node(self._finish(whole, self._read(whole)))

    def copy_of(self, whole: ast.expr) -> Node:
        """The same as `root`, but the expression gets a node of its own, which this one copies."""
        return _as_node(self._add(self._finish(whole, self._read(whole)), whole))

    def picked(self, reader: CallReader) -> Node:
        """The node for one of the several results of a function."""
        return _as_node(self._finish(reader.call, self._call(reader.call, reader)))

    def _finish(self, whole: ast.expr, reading: Reading) -> Parsed:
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
                    return found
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
        if (number := written_number(part)) is not None:
            return _literal(number)
        if is_written_out(part):
            return Node(inputs.input_, (), self.options.entries(part))
        match part:
            case _ if self._shared and part in self._shared:
                return self._shared[part]
            case ast.Name() if key := names.find(self.syntax.name(part)):
                return Node(time.stack, (key,)) if names.sequence(part) else key
            case ast.BinOp(left, sign, right) if SIGNS.get(type(sign)) in names.functions:
                self._refuse_list_arithmetic(part)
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

    def _refuse_list_arithmetic(self, part: ast.BinOp) -> None:
        """In code, + joins two lists and * repeats one. In equations they work entry by entry."""
        names = self.names
        for one, other in ((part.left, part.right), (part.right, part.left)):
            if not isinstance(one, ast.List) or not names.libraries.shown:
                continue
            if isinstance(part.op, ast.Add) and names.is_list(other):
                raise self.syntax.error(
                    "Python would join these lists; write concatenate([a, b]) to join them, or "
                    "array([...]) to add them",
                    part,
                )
            if isinstance(part.op, ast.Mult) and names.is_whole_number(other):
                raise self.syntax.error(
                    "Python would repeat this list; write full(n, value) to repeat a number, or "
                    "array([...]) to multiply",
                    part,
                )

    def _unknown(self, part: ast.expr) -> Exception:
        if isinstance(part, ast.Tuple):
            return self.syntax.error(
                "a tuple is not a value; write [a, b] for an array, and leave out a cache for the "
                "backward pass",
                part,
            )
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
            match part.slice.elts[:1] if isinstance(part.slice, ast.Tuple) else [part.slice]:
                # Steps count from 1 and rows from 0, so an index must keep all steps.
                case [ast.Slice(None, None) | ast.Constant(None)]:
                    return (yield from self._index(part))
            return self._step_of(state, part)
        if self.options.step(part.slice) == NOW and not names.find("t"):
            own = names.find(self.syntax.name(value)) if isinstance(value, ast.Name) else None
            if key := own if own in self.model.timed else names.child(value, is_sequence=True):
                return key
            node = Node(time.unstack, ((yield value),))
            return self._spelled(node, part, [value], len(self.options.used))
        number = written_number(part.slice)
        if number is not None and self._names_a_pair(value):
            raise self.syntax.error(
                "in PyTorch {name} is a pair; write values, indices = ... where it is defined",
                part,
                name=self.syntax.text(value),
            )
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

    def _names_a_pair(self, part: ast.expr) -> bool:
        """After r = x.max(1), r[0] would be the first value here, and all values in PyTorch."""
        key = self.names.find(self.syntax.name(part)) if isinstance(part, ast.Name) else None
        line = self.model.lines.get(key) if key else None
        if not (key and line and isinstance(line.value, ast.Call) and len(line.targets) == 1):
            return False
        names = Names(self.model, Scope(), line, key)
        if names.block(line.value) or names.function(line.value.func).name not in ("max", "min"):
            return False
        return CallReader(names, OptionReader(names), line.value).has_several_results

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
                "{state} is a sequence: its brackets take t, t-1, t+1, T or a step's number; for "
                "rows counted from 0, write stack({state})[...]",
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

    def _is_number(self, part: ast.expr) -> bool:
        return written_number(part) is not None or self.names.constant(part) is not None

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
            elif self._is_number(item) or (
                isinstance(item, ast.List | ast.Tuple) and all(map(self._is_number, item.elts))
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
