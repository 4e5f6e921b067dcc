"""Reads the parts of a line that are not wires: numbers, shapes, slices and words."""

import ast
from typing import Any

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.errors import OperationError, excerpt
from gradient_core.keys import NOWHERE, Key, Step
from gradient_core.language.names import NOT_CONSTANT, Function, Model, Names, Scope
from gradient_core.language.sizes import ARITHMETIC, DATA_SIZES, Arithmetic, Named, substitute, tidy
from gradient_core.language.source import Syntax
from gradient_core.notation.code import SIGNS
from gradient_core.ops.indexing import Slice
from gradient_core.ops.inputs import Numbers

WHOLE = Slice(None, None, None)
#: What PyTorch's methods ask about an array.
_MEASURES = {"size": WHOLE, "numel": "size", "nelement": "size", "dim": "ndim"}


def written_number(part: ast.expr) -> float | None:
    """The value of `3` or `-3`; None for anything else."""
    sign = 1.0
    if isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.USub | ast.UAdd):
        sign, part = -1.0 if isinstance(part.op, ast.USub) else 1.0, part.operand
    if isinstance(part, ast.Constant) and type(part.value) in (int, float):
        return sign * float(str(part.value))  # By way of text, a huge integer becomes infinity.
    return None


def _is_truth(part: ast.expr) -> bool:
    return isinstance(part, ast.Constant) and isinstance(part.value, bool)


def is_written_out(part: ast.expr) -> bool:
    """Whether this is a number, or lists that hold nothing else."""
    if isinstance(part, ast.List):
        return all(is_written_out(item) or _is_truth(item) for item in part.elts)
    return written_number(part) is not None


class OptionReader:
    def __init__(self, names: Names) -> None:
        self.names, self.syntax = names, names.syntax
        #: Each name that has been read as a size, so that it can be renamed in the text.
        self.used: list[tuple[ast.expr, Key]] = []

    def step(self, part: ast.expr) -> Step | None:
        """The step that stands in a sequence's brackets, such as t-1, T or 3."""
        anchor, offset = part, written_number(part)
        if offset is not None:
            return Step("", int(offset)) if offset.is_integer() else None
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add | ast.Sub):
            anchor, offset = part.left, written_number(part.right)
            if offset is None or not offset.is_integer():
                return None
            offset *= 1 if isinstance(part.op, ast.Add) else -1
        if isinstance(anchor, ast.Name) and self.syntax.name(anchor) in ("t", "T"):
            return Step(self.syntax.name(anchor), int(offset or 0))
        return None

    def option(self, part: ast.expr) -> Any:
        """A number or a size, a tuple of those, a word in quotes, True, False or None."""
        match part:
            case ast.Tuple(items) | ast.List(items):
                return tuple(each for item in items for each in self._items(item))
            case ast.BinOp(left, ast.Add(), right) if self.is_shape(left) or self.is_shape(right):
                return (*self._items(ast.Starred(left)), *self._items(ast.Starred(right)))
        value = self.names.value_of(part)
        is_number = value is NOT_CONSTANT or written_number(part) is not None
        if is_number or value is ... or isinstance(value, Function | complex | bytes):
            return self.size(part)
        return value

    def _items(self, part: ast.expr) -> tuple[Any, ...]:
        """A starred shape gives its sizes. Until they are known, it stands as one item."""
        if isinstance(part, ast.Starred):
            inner = self.option(part.value)
            return inner if type(inner) is tuple else (inner,)
        return (self.option(part) if isinstance(part, ast.Tuple | ast.List) else self.size(part),)

    def is_shape(self, part: ast.expr) -> bool:
        """Whether this is several sizes: (2, 3), x.shape or x.shape[:-1]."""
        match part:
            case ast.Tuple():
                return True
            case ast.BinOp(left, ast.Add(), right):
                return not isinstance(left, ast.BinOp) and any(map(self.is_shape, (left, right)))
        return bool((asked := self._asked(part)) and isinstance(asked[1], Slice))

    def _asked(self, part: ast.expr) -> tuple[ast.expr, Any] | None:
        """For x.shape[0] and its like: the array, and which of its sizes is asked for."""
        found: tuple[ast.expr, Any]
        match part:
            case ast.Attribute(array, "shape" | "size" | "ndim" as what):
                found = array, WHOLE if what == "shape" else what
            case ast.Call(ast.Name("len"), [array], []):
                return array, 0
            case ast.Call(ast.Attribute(library, "shape" | "size" as what), [array], []) if (
                self.syntax.path(library) and self.names.member(part.func)
            ):
                return array, WHOLE if what == "shape" else what
            case ast.Call(ast.Attribute(array, "size"), [axis], []) | ast.Call(
                ast.Attribute(array, "size"), [], [ast.keyword("dim", axis)]
            ):
                found = array, self._axis(axis)
            case ast.Call(ast.Attribute(array, what), [], []) if what in _MEASURES:
                found = array, _MEASURES[what]
            case ast.Subscript(ast.Attribute() | ast.Call() as shape, which):
                if not (whole := self._asked(shape)) or whole[1] != WHOLE:
                    return None
                if not isinstance(which, ast.Slice):
                    return whole[0], self._axis(which)
                ends = (which.lower, which.upper, which.step)
                return whole[0], Slice(*(end and self._axis(end) for end in ends))
            case _:
                return None
        return found

    def _axis(self, part: ast.expr) -> int:
        if (number := written_number(part)) is None or not number.is_integer():
            raise self.syntax.error("which size is meant must be a whole number", part)
        return int(number)

    def measured(self, part: ast.expr) -> Named | None:
        """The size that x.shape[0], len(x) or x.size(0) stands for."""
        if not (asked := self._asked(part)):
            return None
        (array, which), when = asked, None
        if isinstance(array, ast.Subscript) and self._is_timed(array.value):
            when, array = self.step(array.slice), array.value
            if when is None:
                raise self.syntax.error(
                    "give this value a name, and ask for the size of that", part
                )
        key = (
            self.names.node(array) if isinstance(array, ast.Name) else self.names.child(array, None)
        )
        if key is None:
            raise self.syntax.error("give this value a name, and ask for the size of that", array)
        self.used.append((array, key))
        is_one_step = when is not None or (
            key in self.names.model.timed and not self.names.sequence(array)
        )
        return Named(key, which=which, per_step=is_one_step)

    def _is_timed(self, part: ast.expr) -> bool:
        key = self.names.find(self.syntax.name(part)) if isinstance(part, ast.Name) else None
        return key in self.names.model.timed

    def _named(self, part: ast.Name) -> Named:
        name = self.syntax.name(part)
        if name in DATA_SIZES and not self.names.find(name):
            return Named(Key(name), of_data=True)
        self.used.append((part, key := self.names.node(part)))
        return Named(key)

    def size(self, part: ast.expr, depth: int = 0) -> Any:
        if (number := written_number(part)) is not None:
            return tidy(number)
        if (number := self.names.constant(part)) is not None:
            return number
        if isinstance(part, ast.Name):
            return self._named(part)
        if measured := self.measured(part):
            return measured
        if child := self.names.child(part):
            self.used.append((part, child))
            return Named(child)
        if depth > limits.BRACKET_DEPTH:
            raise self.syntax.error(
                "a size has at most {limit} operations", part, limit=limits.BRACKET_DEPTH
            )
        match part:
            case ast.UnaryOp(ast.USub(), operand):
                size = Arithmetic("*", -1, self.size(operand, depth + 1))
            case ast.BinOp(left, sign, right) if SIGNS.get(type(sign)) in ARITHMETIC:
                size = Arithmetic(
                    SIGNS[type(sign)], *(self.size(x, depth + 1) for x in (left, right))
                )
            case ast.Call(function, [x], []) if self.names.function(function).name == "sqrt":
                size = Arithmetic("**", self.size(x, depth + 1), 0.5)
            case ast.Call(ast.Name("int"), [x], []):
                size = Arithmetic("//", self.size(x, depth + 1), 1)
            case _:
                written = excerpt(self.syntax.text(part))
                raise self.syntax.error("expected a number, not “{part}”", part, part=written)
        try:
            return substitute(size, lambda named: named)
        except OperationError as error:
            raise self.syntax.error(error.cause, part) from None

    def is_numbers(self, part: ast.expr) -> bool:
        """Whether this is numbers and nothing else, in lists or in tuples."""
        if isinstance(part, ast.List | ast.Tuple):
            return all(map(self.is_numbers, part.elts))
        return written_number(part) is not None or _is_truth(part)

    def entries(self, part: ast.expr, has_keyword: bool = True) -> dict[str, Any]:
        """The options of an input whose numbers are written out."""
        nested = self._nested(part, 0)
        reads_as_shape = (
            not has_keyword
            and isinstance(part, ast.Tuple)
            and bool(nested)
            and "." not in self.syntax.text(part)
            and all(isinstance(n, int | float) and 0 < n < 2**53 and n % 1 == 0 for n in nested)
        )
        try:
            options: dict[str, Any] = {"value": Numbers(nested, reads_as_shape)}
        except ValueError:
            raise self.syntax.error("the rows of this list differ in length", part) from None
        first = part
        while isinstance(first, ast.List | ast.Tuple) and first.elts:
            first = first.elts[0]
        if _is_truth(first) and all(
            _is_truth(x) for x in ast.walk(part) if type(x) is ast.Constant
        ):
            options["truth"] = True
        return options

    def _nested(self, part: ast.expr, depth: int) -> Any:
        if isinstance(part, ast.List | ast.Tuple):
            if depth > limits.RANK:
                raise self.syntax.error("a value has at most {limit} axes", part, limit=limits.RANK)
            return [self._nested(item, depth + 1) for item in part.elts]
        number = written_number(part)
        if number is None and _is_truth(part):
            return float(self.names.value_of(part) is True)
        if number is None and not isinstance(number := self.size(part), int | float):
            raise self.syntax.error(
                "write numbers here, not {number}; for a size, write shape={number}",
                part,
                number=number,
            )
        return number


def written_array(syntax: Syntax) -> Array:
    """The numbers of a line that holds nothing else."""
    names = Names(Model({}, {}), Scope(), syntax, NOWHERE)
    numbers: Numbers = OptionReader(names).entries(syntax.value)["value"]
    return numbers.array
