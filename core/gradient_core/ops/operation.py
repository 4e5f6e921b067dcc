"""What an operation is, and the terms that are built from operations.

A *term* is an expression such as `1 - out ** 2`, kept as a tree and not yet computed. An operation
says three things: the shape of its result, how to compute it, and its *rule*. The rule gives the
local gradient for each input as a term, so the same rule can be computed, typeset and printed.

The function that computes an operation is its *kernel*. Every array that a kernel sees has one
extra leading axis, of *rows*: one row for a value that the whole batch shares, and else one for
each example or each token. Shapes leave that axis out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from inspect import Parameter, signature
from itertools import takewhile
from math import inf, prod
from typing import Any, NamedTuple, Self, TypedDict, Unpack

from gradient_core import limits
from gradient_core.arrays import Array, Shape
from gradient_core.errors import OperationError
from gradient_core.keys import Key
from gradient_core.phrases import Phrase

Kernel = Callable[..., Any]
Rule = Callable[..., Iterator["Local"]]

OPERATIONS: dict[str, Operation] = {}


class Level(IntEnum):
    """What a value has one row for."""

    SHARED = 0
    EXAMPLE = 1
    TOKEN = 2


class Members(TypedDict, total=False):
    """What a declaration may say. `Operation` explains each."""

    name: str
    spelling: str
    summary: str
    ports: tuple[str, ...]
    variadic: bool
    optional: int
    letter: str
    symbol: str
    written: str
    numpy: str
    torch: str
    shape: Callable[[Term], Shape]
    kernel: Callable[[Term], Kernel]
    function: Kernel
    noise: Callable[..., Array]
    first_index: int
    result_level: Level
    sums_rows_from: int
    written_out: bool


class Operation:
    """A kind of node. Creating one registers it, and so the parser and the palette know it.

    A subclass is a family whose operations share a shape rule or a kernel.
    """

    name = ""
    #: Its name in equations, where that differs; two operations may share one.
    spelling = ""
    summary = ""
    #: What it does to a gradient, in a sentence for the step that goes back through it.
    going_back = ""
    #: Its heading in the palette and the manual. Helpers that only rules use have none.
    group = ""
    ports: tuple[str, ...] = ("x",)
    #: Whether it takes any number of inputs.
    variadic = False
    #: How many of its last ports may be left out, as a bias may.
    optional = 0
    #: Its keyword arguments, with their defaults.
    options: Mapping[str, Any] = {}
    #: What a new node on the canvas is called.
    letter = "v"
    #: What formulas call it, where that is not its name: σ for the sigmoid.
    symbol = ""
    #: Templates with {0}, {1}, ... for the inputs: for the equations, where it is not written as
    #: a function, and for scripts, where the library has no function of the same name.
    written = numpy = torch = ""
    #: The computation, from which a family makes the kernel.
    function: Kernel
    #: For an operation that needs random numbers: draws them. They are its last, hidden input.
    noise: Callable[..., Array]
    #: From this port on, the inputs pick entries or classes, and so are not quantities.
    first_index: int | None = None
    #: What its result has a row for, where that does not follow from the inputs.
    result_level: Level | None = None
    #: Whether the kernel takes the batch's `Packing` before its arrays.
    uses_packing = False
    #: For a result of this rank or more, the kernel can also sum its rows, given the option
    #: `summed`, and that costs less than summing them afterwards.
    sums_rows_from: float = inf
    rule: Rule | None = None

    def __init__(self, **members: Unpack[Members]) -> None:
        vars(self).update(members)
        self.spelling = self.spelling or self.name
        OPERATIONS[self.name] = self

    @classmethod
    def declare(cls, group: str, **members: Unpack[Members]) -> Callable[[Rule], Self]:
        """Make an operation from its rule, which yields the local gradient for each input in turn.

        The rule's name is the operation's, and its parameters are the inputs, then the result
        `out`, and then the options with their defaults. Its docstring is the summary, and in a
        second paragraph says what becomes of a gradient.
        """

        def declared(rule: Rule) -> Any:
            given = signature(rule).parameters.values()
            inputs = list(takewhile(lambda each: each.name != "out", given))
            own: Members = {
                "name": rule.__name__.rstrip("_"),
                "ports": tuple(each.name.rstrip("_") for each in inputs),
                "variadic": inputs[0].kind is Parameter.VAR_POSITIONAL,
                "optional": sum(each.default is None for each in inputs),
            }
            op = cls(**own | members)
            op.rule = rule
            op.describe(rule, group)
            return op

        return declared

    def describe(self, rule: Callable[..., object], group: str) -> None:
        """Take the words from a rule's docstring, and the options from what follows its `out`."""
        paragraphs = [" ".join(text.split()) for text in (rule.__doc__ or "").split("\n\n")]
        self.group, self.summary, self.going_back = group, *[*paragraphs, ""][:2]
        given = list(signature(rule).parameters.values())
        first = [each.name for each in given].index("out") + 1
        self.options = {each.name: each.default for each in given[first:]}

    def __repr__(self) -> str:
        return self.name

    def __call__(self, *args: Term | float, **options: Any) -> Term:
        terms = tuple(arg if isinstance(arg, Term) else Constant(arg) for arg in args)
        return Term(self, terms, {**self.options, **options})

    def shape(self, call: Term) -> Shape:
        """The result's shape. Raises OperationError, in plain words, if the inputs do not fit."""
        return call.args[0].shape

    def level(self, call: Term) -> Level:
        if self.result_level is not None:
            return self.result_level
        if call.options.get("summed"):
            return Level.SHARED
        return max(arg.level for arg in call.args)

    def kernel(self, call: Term) -> Kernel:
        """The function on arrays that computes this call. It never changes its inputs."""
        return self.function

    def locals(self, call: Term, out: Term) -> Iterator[Local]:
        """The gradient of `out` by each input in turn. An index has none."""
        if self.rule is None:
            return iter(())
        return self.rule(*call.args, out=out, **self.options_of(call))

    def options_of(self, call: Term) -> dict[str, Any]:
        """Those that it declares. A call may hold more, which the engine has added."""
        return {name: call.options[name] for name in self.options}

    def gives_truth(self, call: Term) -> bool:
        """Whether the result is true or false in each entry, which is kept as 1 or 0."""
        return False

    def without_defaults(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Leave out defaults, so that one graph has one form."""
        return {
            name: options[name]
            for name, default in self.options.items()
            if options.get(name, default) != default
        }

    def is_index(self, port: int) -> bool:
        return self.first_index is not None and port >= self.first_index

    @property
    def is_random(self) -> bool:
        return hasattr(self, "noise")


class Composed(Operation):
    """Its `function` builds it from other operations, so it needs no kernel and no spellings."""

    #: Whether formulas show what it is made of, and not its name.
    written_out = False

    def expanded(self, call: Term) -> Term:
        found: Term = self.function(*call.args, **self.options_of(call))
        return found

    def shape(self, call: Term) -> Shape:
        return self.expanded(call).shape


class Moving(Operation):
    """It only moves entries about, so what was true or false stays so."""

    def gives_truth(self, call: Term) -> bool:
        return all(arg.is_truth for port, arg in enumerate(call.args) if not self.is_index(port))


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
        if len(self.shape) > limits.RANK:
            raise OperationError(
                "the result would have shape {shape}; a value has at most {limit} axes",
                shape=self.shape,
                limit=limits.RANK,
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
    def clock(self) -> int:
        """Whose steps it has, or ranges over: a model has a clock for each length of sequence."""
        if "clock" in self.options:
            return int(self.options["clock"])
        return next((arg.clock for arg in self.args if arg.level is Level.TOKEN), 0)

    @property
    def is_truth(self) -> bool:
        return bool(self.args) and self.op.gives_truth(self)

    @property
    def T(self) -> Term:
        """A matrix with rows and columns swapped. In a stack of matrices, each of them."""
        if self.rank > 2:
            return OPERATIONS["swapaxes"](self, first=-2, second=-1)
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
    node: Key


class Symbol(Term):
    """A term that stands for a named array."""

    __slots__ = ("clock", "name")
    clock: int

    def __init__(self, name: Name, shape: Shape, level: Level, clock: int = 0) -> None:
        self.name, self.shape, self.level, self.args = name, shape, level, ()
        self.clock = clock

    def as_role(self, role: str) -> Symbol:
        return Symbol(Name(role, self.name.node), self.shape, self.level, self.clock)


class Truth(Symbol):
    """A named array that is true or false in each entry, such as a mask."""

    __slots__ = ()
    is_truth = True


class Constant(Term):
    """A number."""

    __slots__ = ("value",)
    clock = 0

    def __init__(self, value: float) -> None:
        self.value, self.shape, self.level, self.args = float(value), (), Level.SHARED, ()


@dataclass(frozen=True, slots=True)
class Local:
    """A local gradient: how the gradient of a node's result becomes that of one of its inputs.

    That is a product with a Jacobian, but the Jacobian is never built. `pull` gets the same result
    from its structure: for a diagonal one, by multiplying entry by entry. Undoing a broadcast and
    adding up at a fan-out are left to the engine.
    """

    #: "identity", "diagonal", "matrix", "outer", "product", "select", "spread" or "dense".
    structure: str
    #: From the upstream gradient to the downstream one, each in its variable's shape.
    pull: Callable[[Term], Term]
    #: The array that the upstream gradient is multiplied by, if there is just one.
    factor: Term | None = None
    #: Where there is no factor, the array that the Jacobian is made from, if there is one.
    shown: Term | None = None
    #: Whether the factor stands to the left of the upstream gradient.
    factor_first: bool = False
    #: The textbook's simpler form, which holds away from special points such as ties.
    usual: Local | None = None
    #: What happens at those points.
    remark: Phrase | None = None

    def usually(self, usual: Local, remark: Phrase) -> Local:
        return replace(self, usual=replace(usual, remark=remark), remark=remark)


#: What a rule gives: a local gradient for each input in turn.
Locals = Iterator[Local]

IDENTITY = Local("identity", lambda upstream: upstream, Constant(1))


def diagonal(slope: Term, pull: Callable[[Term], Term] | None = None) -> Local:
    """Each entry of the result depends on the same entry of the input, with this slope."""
    return Local("diagonal", pull or (lambda upstream: upstream * slope), slope)


def gradient_row(slope: Term) -> Local:
    """The result is a scalar, and `slope` is its gradient."""
    return Local("matrix", lambda upstream: upstream * slope, slope)


def selection(pull: Callable[[Term], Term]) -> Local:
    """Entries are only moved, so the Jacobian is made of zeros and ones."""
    return Local("select", pull)
