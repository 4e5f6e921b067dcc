"""How each operation reads as maths. A vector is a column, and a subscript t is a step of time.

An operation that has no rule here is written as a function: tanh(x), or σ(x) if it has a `symbol`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Any

from gradient_core.arrays import Shape, format_number
from gradient_core.keys import ALL_STEPS, NOW, Step
from gradient_core.notation import formulas as f
from gradient_core.notation.code import part_text
from gradient_core.notation.printer import Formula
from gradient_core.ops import arithmetic, elementwise, indexing, reductions, shapes, time
from gradient_core.ops.operation import Composed, Constant, Level, Name, Symbol, Term

#: What stands in for a letter of ours that the model uses as a name.
SPARES = {"t": "τ", "T": "N", "I": "Id", "σ": "sigmoid", "δ": "Δ"}


@dataclass(frozen=True)
class Writer:
    """Turns terms into formulas."""

    #: How a named array is written, at some step.
    symbol: Callable[[Symbol, Step], Formula]
    #: The letters that the model uses as names.
    taken: Collection[str] = ()
    #: False for what one step adds to a shared gradient, without the Σ over all steps.
    sums_steps: bool = True
    #: If the sequences differ in length, the subscript of each clock's T.
    lengths: Sequence[str] = ()

    def formula(self, term: Term, when: Step = NOW) -> Formula:
        if isinstance(term, Symbol):
            return self.symbol(term, when)
        if isinstance(term, Constant):
            return f.number(term.value)
        if self.sums_steps and _adds_up_steps(term):
            return self.over_steps(self._call(term, NOW), term.clock)
        return self._call(term, when)

    def _call(self, call: Term, when: Step) -> Formula:
        if rule := _RULES_OVER_TERMS.get(call.op.name):
            return rule(self, call, when)
        if isinstance(call.op, Composed) and call.op.written_out:
            return self.formula(call.op.expanded(call), when)
        args = [self.formula(arg, when) for arg in call.args]
        if isinstance(call.op, shapes.Reshaping) and (
            call.op is not shapes.flatten or call.rank > 1
        ):
            return _reshaped(args[0], call.args[0].shape, call.shape)
        if isinstance(call.op, shapes.Permuting):
            return _permuted(call.op.order(call), *args)
        if simple := _RULES.get(call.op.name):
            found: Formula = simple(call, *args)
            return found
        name = self.letter(call.op.symbol) if call.op.symbol else f.upright(call.op.spelling)
        return f.call(_with_options(name, call.op.without_defaults(call.options)), *args)

    def letter(self, usual: str) -> Formula:
        """A symbol of our own, changed if the model has a name that looks the same."""
        found = SPARES.get(usual, usual) if usual in self.taken else usual
        while found in self.taken:
            found += "′"
        return f.italic(found) if len(found) == 1 else f.upright(found)

    def length(self, clock: int) -> Formula:
        """T, or where there are several T_x and T_y."""
        return f.lower(self.letter("T"), *map(f.italic, self.lengths[clock : clock + 1]))

    def step(self, when: Step, clock: int = 0) -> Formula:
        if not when.anchor:
            return f.number(when.offset)
        if when.anchor == ALL_STEPS.anchor:
            ends = Step("", 1 + when.offset), Step("T", when.offset)
            return f.separated(":", (self.step(end, clock) for end in ends))
        anchor = self.length(clock) if when.anchor == "T" else self.letter(when.anchor)
        if not when.offset:
            return anchor
        return f.run_on(anchor, f.sign("+" if when.offset > 0 else "−"), f.number(abs(when.offset)))

    def over_steps(self, each: Formula, clock: int) -> Formula:
        steps = self.step(NOW)
        if self.lengths:
            steps = f.form("round", f.form("at most", steps, self.length(clock)))
        return f.form("over steps", steps, each)


def _adds_up_steps(call: Term) -> bool:
    """Whether it is the sum, over the steps, of what it would be at one step."""
    is_sum = call.op is reductions.sum_over_rows or call.options.get("summed")
    return bool(is_sum) and any(arg.level is Level.TOKEN for arg in call.args)


def _factors(term: Term) -> list[Term]:
    if term.args and term.op in (arithmetic.multiply, elementwise.gate):
        return [factor for arg in term.args for factor in _factors(arg)]
    return [term]


def _product(writer: Writer, call: Term, when: Step) -> Formula:
    first, *rest = _factors(call)
    found, is_array = writer.formula(first, when), bool(first.rank)
    for factor in rest:
        both = is_array and bool(factor.rank)
        found = f.product(found, writer.formula(factor, when), of_arrays=both)
        is_array |= bool(factor.rank)
    return found


def _matmul(call: Term, a: Formula, b: Formula) -> Formula:
    match call.args[0].rank, call.args[1].rank:
        case 1, 1:
            return f.beside(f.transposed(a), b)
        case 1, _:  # The result is a vector, so it is a column too.
            return f.beside(f.transposed(b), a)
    return f.beside(a, b)


def _half_squared_error(call: Term, o: Formula, y: Formula) -> Formula:
    error = f.difference(o, y)
    size = f.form("norm", error) if any(arg.rank for arg in call.args) else error
    return f.product(f.form("over", f.ONE, f.number(2)), f.form("power", size, f.number(2)))


def _reshaped(x: Formula, before: Shape, after: Shape) -> Formula:
    if before == after:
        return x
    if not after:
        return f.indexed(x, [f.ZERO] * len(before))
    if len(before) == 1 and after in ((*before, 1), (1, *before)):
        places = [f.sign(":"), f.upright("None")]
        return f.indexed(x, places if after[1] == 1 else places[::-1])
    return f.call(_sized("reshape", after), x)


def _sized(name: str, shape: Shape) -> Formula:
    return f.lower(f.upright(name), f.sizes(shape))


def _with_options(name: Formula, options: Mapping[str, object]) -> Formula:
    """They stand as a subscript: sum with axis=1 under it."""
    written = (
        f.run_on(f.upright(option), f.sign("="), _option(value))
        for option, value in options.items()
    )
    return f.lower(name, *written)


def _option(value: object) -> Formula:
    if type(value) is tuple and len(value) == 1:
        return _option(value[0])
    if type(value) is tuple:
        return f.form("round", f.separated(",", map(_option, value))) if value else f.sign("()")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f.number(value)
    return f.upright(str(value).replace("->", "→").replace(" ", ""))


def _along(name: str, axis: object, *args: Formula) -> Formula:
    return f.call(_with_options(f.upright(name), {} if axis is None else {"axis": axis}), *args)


def _permuted(order: Sequence[int], x: Formula) -> Formula:
    """ᵀ swaps the last two axes, so in a stack it turns each matrix."""
    usual = list(range(len(order)))
    if list(order) == usual:
        return x
    if list(order) == [*usual[:-2], *usual[:-3:-1]]:
        return f.transposed(x)
    return f.call(_with_options(f.upright("permute"), {"axes": tuple(order)}), x)


def _concat(call: Term, *parts: Formula) -> Formula:
    if call.rank == 1:
        return f.form("square", f.form("column", *parts)) if parts[1:] else f.call("concat", *parts)
    joined, axis = shapes.joined_as(call.args, call.options["axis"])
    each = zip(parts, call.args, joined, strict=True)
    return _along("concat", axis, *(_reshaped(part, arg.shape, shape) for part, arg, shape in each))


def _convolution(call: Term, x: Formula, kernels: Formula, *bias: Formula) -> Formula:
    if options := call.op.without_defaults(call.options):
        return f.call(_with_options(f.upright(call.op.name), options), x, kernels, *bias)
    found = f.form("convolved", kernels, x)
    lifted = (call.args[1].shape[0], *[1] * (call.args[1].rank - 2))
    return f.total([found, *(_reshaped(each, lifted[:1], lifted) for each in bias)])


def _sliding(call: Term, *args: Formula) -> Formula:
    window, is_pooling = call.options["window"], call.op.name in ("unpool", "share_out")
    usual = {
        "size": None if is_pooling else window.size,
        "stride": window.size if is_pooling else 1,
        "padding": 0,
        "dilation": 1,
    }
    given = {
        "size": window.size,
        "stride": window.stride,
        "padding": window.before,
        "dilation": window.dilation,
    }
    unusual = {
        name: sizes[0] if len(set(sizes)) == 1 else sizes
        for name, sizes in given.items()
        if sizes not in (usual[name], (usual[name],) * len(sizes))
    }
    return f.call(_with_options(f.upright(call.op.name), unusual), *args)


def _reduction(call: Term, x: Formula) -> Formula:
    axis = call.options["axis"]
    bare = call.op(*call.args, axis=axis).shape
    return _reshaped(_along(call.op.name, axis, x), bare, call.shape)


def _softmax(call: Term, x: Formula) -> Formula:
    axis = call.options["axis"]
    return _along(call.op.name, axis if call.rank > 1 and isinstance(axis, int) else None, x)


def _unbroadcast(call: Term, x: Formula) -> Formula:
    wide, axes = call.args[0].shape, reductions.broadcast_axes(call)
    if prod(call.shape) == 1 and axes:
        return _reshaped(f.call("sum", x), (), call.shape)
    summed = reduce(lambda part, axis: _along("sum", axis, part), axes[::-1], x)
    return _reshaped(
        summed, tuple(n for axis, n in enumerate(wide) if axis not in axes), call.shape
    )


def _spread(call: Term, x: Formula) -> Formula:
    given, via, shape = call.args[0].shape, call.options["via"], call.shape
    if not given and shape:
        if x.form == "negative" and x.parts[0] == f.ONE:
            return f.negative(f.ones(shape))
        return f.ones(shape) if x == f.ONE else f.product(x, f.ones(shape))
    if via == shape:
        return _reshaped(x, given, shape)
    if len(given) == 1 and len(shape) == 2 and via == (shape[0], 1):
        return f.beside(x, f.transposed(f.ones(shape[1:])))
    if len(given) == 1 and len(shape) == 2 and via == (1, shape[1]):
        return f.beside(f.ones(shape[:1]), f.transposed(x))
    return f.product(_reshaped(x, given, via), f.ones(shape), of_arrays=True)


def _places(parts: Sequence[object], wires: Sequence[Formula]) -> list[Formula]:
    wired = iter(wires)
    return [
        next(wired) if part == indexing.WIRED else f.upright(part_text(part).replace("-", "−"))
        for part in parts
    ]


def _scatter(call: Term, entries: Formula, *wires: Formula) -> Formula:
    place = f.separated(",", _places(call.options["parts"], wires))
    where = f.form("spaced", place, f.upright("of"), f.sizes(call.shape))
    return f.call(f.lower(f.upright("scatter"), where), entries)


def _gather_rows(writer: Writer, call: Term, when: Step) -> Formula:
    pairs = zip(call.args[::2], call.args[1::2], strict=True)
    parts = [indexing.scatter(*pair, **indexing.index.options, into=call.shape) for pair in pairs]
    return f.total([writer.formula(reductions.sum_rows(part), when) for part in parts])


def _is_zero_beyond(term: Term, direction: int) -> bool:
    """Whether each summand has a factor that is a gradient, and so is 0 outside the sequence."""
    if isinstance(term, Symbol):
        return term.name.role == "gradient" and term.level is Level.TOKEN
    if not term.args or term.level is not Level.TOKEN:
        return False
    if isinstance(term.op, time.Delay):
        return term.op.direction == direction and _is_zero_beyond(term.args[0], direction)
    found = (_is_zero_beyond(arg, direction) for arg in term.args)
    is_sum = term.op in (arithmetic.add, arithmetic.subtract, arithmetic.add_all)
    return all(found) if is_sum else any(found)


def _delay(writer: Writer, call: Term, when: Step) -> Formula:
    assert isinstance(call.op, time.Delay)
    (x, initial), direction = call.args, call.op.direction
    moved = writer.formula(x, when.moved(-direction))
    starts_at_zero = isinstance(initial, Constant) and not initial.value
    if starts_at_zero and _is_zero_beyond(x, direction):
        return moved
    now, edge = (writer.step(each, call.clock) for each in (when, Step.counted(direction)))
    inside = f.product(f.holds("greater" if direction > 0 else "less", now, edge), moved)
    if starts_at_zero:
        return inside
    return f.total([inside, f.product(f.holds("is", now, edge), writer.formula(initial))])


def _to_step(writer: Writer, call: Term, when: Step) -> Formula:
    steps = when, Step.counted(call.options["step"])
    only_then = f.holds("is", *(writer.step(each, call.clock) for each in steps))
    x = writer.formula(call.args[0])
    return only_then if x == f.ONE else f.product(only_then, x)


def _over_entries(writer: Writer, call: Term, name: str) -> Formula:
    """What a sum or a mean over the steps takes from each step."""
    x = writer.formula(call.args[0])
    return x if call.shape == call.args[0].shape else f.call(name, x)


def _whole_sequence(writer: Writer, name: str, each: Formula) -> Formula:
    return f.call(f.lower(f.upright(name), writer.step(NOW)), each)


#: Rules that are given the call and its inputs as formulas.
_RULES: dict[str, Any] = {
    "add": lambda call, *terms: f.total(terms),
    "add_all": lambda call, *terms: f.total(terms),
    "subtract": lambda call, a, b: f.difference(a, b),
    "negate": lambda call, x: f.negative(x),
    "divide": lambda call, a, b: f.form("over", a, b),
    "power": lambda call, a, b: f.form("power", a, b),
    "sqrt": lambda call, x: f.form("root", x),
    "abs": lambda call, x: f.form("abs", x),
    "greater": lambda call, a, b: f.holds("greater", a, b),
    "equal": lambda call, a, b: f.holds("is", a, b),
    "except_at": lambda call, x, points: f.product(
        x, f.holds("is", points, f.ZERO), of_arrays=all(arg.rank for arg in call.args)
    ),
    "dropout": lambda call, x, mask: f.call("dropout", x),
    "half_squared_error": _half_squared_error,
    "matmul": _matmul,
    "outer": lambda call, a, b: f.beside(a, f.transposed(b)),
    "piece": lambda call, x: f.indexed(
        x, _places(shapes.piece.as_index(call).options["parts"], ())
    ),
    "broadcast_to": lambda call, x: f.product(
        x, f.ones(call.shape), of_arrays=bool(call.args[0].rank)
    ),
    "square": lambda call, x: f.form("power", x, f.number(2)),
    "less": lambda call, a, b: f.holds("less", a, b),
    "greater_equal": lambda call, a, b: f.holds("at least", a, b),
    "less_equal": lambda call, a, b: f.holds("at most", a, b),
    "not_equal": lambda call, a, b: f.holds("is not", a, b),
    "logical_not": lambda call, x: f.holds("is", x, f.ZERO),
    "as_truth": lambda call, x: f.holds("is not", x, f.ZERO),
    "as_number": lambda call, x: x,
    "logical_and": lambda call, *args: f.call("both", *args),
    "logical_or": lambda call, *args: f.call("either", *args),
    "remainder": lambda call, a, b: f.call("remainder", a, b),
    "floor_divide": lambda call, a, b: f.call("floor", f.form("over", a, b)),
    "one_hot": lambda call, x: f.call("onehot", x),
    "others": lambda call, x: _along("others", call.options["axis"], x),
    "first": lambda call, x: _along("first", call.options["axis"], x),
    "conv1d": _convolution,
    "conv2d": _convolution,
    "conv_transpose": _sliding,
    "patch_sum": _sliding,
    "unpool": _sliding,
    "share_out": _sliding,
    "concat": _concat,
    "rows": lambda call, *parts: (
        _along("stack", call.options["axis"], *parts) if call.options["axis"] else f.listed(parts)
    ),
    "index": lambda call, x, *wires: f.indexed(x, _places(call.options["parts"], wires)),
    "scatter": _scatter,
    "spread": _spread,
    "unbroadcast": _unbroadcast,
    "softmax": _softmax,
    "log_softmax": _softmax,
    "sum": _reduction,
    "mean": _reduction,
    "max": _reduction,
    "min": _reduction,
    "copy": lambda call, x: x,
    "sum_rows": lambda call, x: x,
    "every_step": lambda call, x: x,
}

#: Rules that look into their inputs, or write them at another step.
_RULES_OVER_TERMS: dict[str, Callable[[Writer, Term, Step], Formula]] = {
    "multiply": _product,
    "gate": _product,
    "gather_rows": _gather_rows,
    "previous": _delay,
    "following": _delay,
    "to_step": _to_step,
    "at_step": lambda w, call, when: w.formula(call.args[0], Step.counted(call.options["step"])),
    "sum_steps": lambda w, call, when: w.over_steps(_over_entries(w, call, "sum"), call.clock),
    "mean_steps": lambda w, call, when: _whole_sequence(w, "mean", _over_entries(w, call, "mean")),
    "per_step": lambda w, call, when: f.form("over", w.formula(call.args[0]), w.length(call.clock)),
    "stack": lambda w, call, when: _whole_sequence(w, "stack", w.formula(call.args[0])),
    "unstack": lambda w, call, when: f.lower(
        f.form("round", w.formula(call.args[0])), w.step(when, call.clock)
    ),
}


def with_numbers(term: Term, value: Callable[[Name], float]) -> Formula:
    """A term of scalars as arithmetic to follow by hand: (−0.169) × (1 − 0.463²)."""

    def entry(symbol: Symbol, when: Step) -> Formula:
        written = Formula("number", characters=format_number(value(symbol.name), 3))
        return f.form("round", written) if value(symbol.name) < 0 else written

    def with_times(formula: Formula) -> Formula:
        name = "times" if formula.form in ("dot", "scaled") else formula.form
        return Formula(name, tuple(map(with_times, formula.parts)), formula.characters)

    return with_times(Writer(entry).formula(term))
