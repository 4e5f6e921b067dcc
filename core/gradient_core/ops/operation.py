"""What an operation is, and the terms that are built from operations.

A term is an expression such as `1 - out ** 2`. Local gradients are terms, so one definition can
be computed, typeset and printed.

Every array that a kernel sees has one extra leading axis, of *rows*: one row for a value that the
whole batch shares, else one for each example or each token. Shapes leave that axis out.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import IntEnum
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from gradient_core import limits
from gradient_core.arrays import Array, Shape
from gradient_core.errors import OperationError

if TYPE_CHECKING:
    from gradient_core.ops.local import Local

Kernel = Callable[..., Any]

OPERATIONS: dict[str, Operation] = {}


class Level(IntEnum):
    """What a value has one row for."""

    SHARED = 0
    EXAMPLE = 1
    TOKEN = 2


class Operation:
    """A kind of node. Creating an instance registers it."""

    name = ""
    #: Its name in equations, where that differs; two operations may share one.
    spelling = ""
    summary = ""
    #: Its heading in the palette and the manual. Helpers that only rules use have none.
    group = ""
    ports: tuple[str, ...] = ("x",)
    #: Whether it takes any number of inputs.
    variadic = False
    #: Its keyword arguments, with their defaults.
    options: Mapping[str, Any] = {}
    #: What formulas call it, where that is not its name: σ for the sigmoid.
    symbol = ""
    #: Templates with {0}, {1}, ... for the inputs: for the equations, where it is not written as
    #: a function, and for scripts, where the library has no function of the same name.
    written = numpy = torch = ""
    #: What a new node on the canvas is called.
    letter = "v"
    #: Whether the kernel takes the batch's `Packing` before its arrays.
    uses_packing = False
    #: Whether the kernel can also sum its rows, given the option `summed`, at less cost.
    sums_rows = False

    def __init__(self) -> None:
        self.spelling = self.spelling or self.name
        OPERATIONS[self.name] = self

    def __repr__(self) -> str:
        return self.name

    def __call__(self, *args: Term | float, **options: Any) -> Term:
        terms = tuple(arg if isinstance(arg, Term) else Constant(arg) for arg in args)
        return Term(self, terms, {**self.options, **options})

    def shape(self, call: Term) -> Shape:
        """The result's shape. Raises OperationError, in plain words, if the inputs do not fit."""
        return call.args[0].shape

    def level(self, call: Term) -> Level:
        if call.options.get("summed"):
            return Level.SHARED
        return max(arg.level for arg in call.args)

    def kernel(self, call: Term) -> Kernel:
        """The function on arrays that computes this call. It never changes its inputs."""
        raise NotImplementedError

    def local(self, call: Term, out: Term, port: int) -> Local | None:
        """The gradient of `out` by one input; None for an input that takes none, like an index."""
        return None

    def noise(
        self, call: Term, random: np.random.Generator | None, rows: int, dtype: DTypeLike = float
    ) -> Array:
        """For an operation that needs random numbers: they reach it as a last, hidden input."""
        raise NotImplementedError

    def without_defaults(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Leave out defaults, so that one graph has one form."""
        return {
            name: options[name]
            for name, default in self.options.items()
            if options.get(name, default) != default
        }

    def is_index(self, port: int) -> bool:
        """Whether an input picks entries or a class, and so is not a quantity."""
        return False

    @property
    def is_random(self) -> bool:
        return type(self).noise is not Operation.noise


class Unlisted(Operation):
    """An operation that is only ever computed, so that it needs no gradient and no notation."""

    def __init__(self) -> None:
        self.spelling = self.name


class Term:
    """An operation applied to other terms. Its shape is known before any value is."""

    __slots__ = ("args", "level", "op", "options", "shape")

    def __init__(self, op: Operation, args: tuple[Term, ...], options: Mapping[str, Any]) -> None:
        self.op = op
        self.args = args
        self.options = options
        self.shape: Shape = op.shape(self)
        self.level: Level = op.level(self)
        if len(self.shape) > 2:
            raise OperationError(
                "the result would have shape {shape}; values are scalars, vectors or matrices",
                shape=self.shape,
            )
        if prod(self.shape) > limits.TENSOR_ENTRIES:
            raise OperationError(
                "shape {shape} is past the limit of {limit:,} entries",
                shape=self.shape,
                limit=limits.TENSOR_ENTRIES,
            )

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def T(self) -> Term:
        return OPERATIONS["transpose"](self)

    def __neg__(self) -> Term:
        return OPERATIONS["negate"](self)

    def __add__(self, other: Term | float) -> Term:
        return OPERATIONS["add"](self, other)

    def __radd__(self, other: float) -> Term:
        return OPERATIONS["add"](other, self)

    def __sub__(self, other: Term | float) -> Term:
        return OPERATIONS["subtract"](self, other)

    def __rsub__(self, other: float) -> Term:
        return OPERATIONS["subtract"](other, self)

    def __mul__(self, other: Term | float) -> Term:
        return OPERATIONS["multiply"](self, other)

    def __rmul__(self, other: float) -> Term:
        return OPERATIONS["multiply"](other, self)

    def __truediv__(self, other: Term | float) -> Term:
        return OPERATIONS["divide"](self, other)

    def __rtruediv__(self, other: float) -> Term:
        return OPERATIONS["divide"](other, self)

    def __pow__(self, other: Term | float) -> Term:
        return OPERATIONS["power"](self, other)

    def __matmul__(self, other: Term) -> Term:
        return OPERATIONS["matmul"](self, other)


class Name(NamedTuple):
    """One of the arrays that belong to a node: its "value", "gradient", "seed" or "noise"."""

    role: str
    node: str


class Symbol(Term):
    """A term that stands for a named array."""

    __slots__ = ("name",)

    def __init__(self, name: Name, shape: Shape, level: Level) -> None:
        self.name, self.shape, self.level, self.args = name, shape, level, ()

    def as_role(self, role: str) -> Symbol:
        return Symbol(Name(role, self.name.node), self.shape, self.level)


class Constant(Term):
    """A number."""

    __slots__ = ("value",)

    def __init__(self, value: float) -> None:
        self.value, self.shape, self.level, self.args = float(value), (), Level.SHARED, ()
