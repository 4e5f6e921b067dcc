"""How each operation is spelled in a generated NumPy or PyTorch script.

Most operations declare a template. Those whose spelling depends on their options or their shapes
have a rule here. A script handles one example, so its arrays have no axis of rows, and a sequence
stands in it as `name[t]`, with t counted from 0 up to T.
"""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from math import prod

from gradient_core.arrays import Shape
from gradient_core.notation.code import SIGNS, fill, index_text, listed, part_text, written
from gradient_core.notation.printer import ATOM, Fragment, put
from gradient_core.ops import indexing, linear, reductions, time
from gradient_core.ops.operation import Constant, Level, Term


class Library(StrEnum):
    """Each value is what a script calls that library."""

    NUMPY = "np"
    TORCH = "torch"


#: The functions that templates call and NumPy lacks. Each stands after those that it calls.
NUMPY_LACKS = {
    "sigmoid": """def sigmoid(x):
    return 1 / (1 + np.exp(-x))""",
    "leaky_relu": """def leaky_relu(x):
    return np.maximum(x, 0.01 * x)""",
    "gelu": """def gelu(x):
    return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))""",
    "softmax": """def softmax(scores, axis=-1):
    powers = np.exp(scores - scores.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)""",
    "log_softmax": """def log_softmax(scores, axis=-1):
    shifted = scores - scores.max(axis, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))""",
    "cross_entropy": """def cross_entropy(logits, right):
    return -np.take_along_axis(log_softmax(logits), np.expand_dims(right, -1), -1).sum()""",
    "binary_cross_entropy": """def binary_cross_entropy(logit, y):
    return np.sum(np.where(logit > 0, 1 - y, -y) * logit + np.log1p(np.exp(-np.abs(logit))))""",
    "one_hot": """def one_hot(right, count):
    return np.expand_dims(right, -1) == np.arange(count)""",
    "gate": '''def gate(gradient, share):
    """gradient * share, where a share of 0 also stops an infinite gradient."""
    return np.where(share == 0, 0, gradient * share)''',
    "scatter": '''def scatter(shape, place, entries):
    """Zeros, plus each entry at the place it was picked from. Repeats add up."""
    total = np.zeros(shape)
    np.add.at(total, place, entries)
    return total''',
}


def numpy_helpers(source: str) -> list[str]:
    """The definitions of the functions that this code calls and NumPy lacks."""
    needed: list[str] = []
    for name, definition in reversed(NUMPY_LACKS.items()):
        if re.search(rf"(?<![\w.]){name}\(", source):
            needed.append(definition)
            source += definition
    return needed[::-1]


def spelled(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    """One call in a script."""
    op = call.op
    if rule := _RULES.get(op.name):
        return rule(call, args, library)
    if template := op.numpy if library is Library.NUMPY else op.torch:
        return fill(template, *args, all=listed(args), **call.options)
    if op.written or op.spelling in SIGNS.values():
        return written(op, args, {})
    return Fragment(f"{library}.{op.name}({listed(args)})")


def zeros(shape: Shape, library: Library) -> Fragment:
    if library is Library.TORCH:
        return Fragment(f"torch.zeros({shape}, dtype=torch.float64)")
    return Fragment(f"np.zeros({shape[0] if len(shape) == 1 else shape})")


def unchanged(value: Fragment, library: Library) -> Fragment:
    """In PyTorch a value needs a tensor of its own to have a gradient of its own."""
    return fill("{0}.clone()", value) if library is Library.TORCH else value


def sum_over_steps(entry: Fragment) -> Fragment:
    return fill("sum({0} for t in range(T))", entry)


def _at(entry: Fragment, step: object) -> Fragment:
    """`name[t]`, at another step."""
    return Fragment(f"{entry.text.removesuffix('[t]')}[{step}]")


def _reduction(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    name = {"max": "amax", "min": "amin"}.get(call.op.name, call.op.name)
    axis, keyword = call.options["axis"], "axis" if library is Library.NUMPY else "dim"
    along = "" if axis is None else f", {keyword}={axis}"
    kept = f".reshape({call.shape})" if call.options["keepdims"] else ""
    return Fragment(f"{library}.{name}({args[0].text}{along}){kept}")


def _softmax(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    name, axis = call.op.name, call.options["axis"]
    if library is Library.TORCH:
        return Fragment(f"F.{name}({args[0].text}, dim={-1 if axis is None else axis})")
    return Fragment(f"{name}({args[0].text}{'' if axis is None else f', axis={axis}'})")


def _spread(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    via, x = call.options["via"], args[0].text
    if not call.args[0].rank:
        return Fragment(f"np.full({call.shape}, {x})")
    if via == call.args[0].shape == call.shape:
        return args[0]
    x = x if via == call.args[0].shape else f"np.reshape({x}, {via})"
    return Fragment(x if via == call.shape else f"np.broadcast_to({x}, {call.shape})")


def _unbroadcast(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    if not call.rank:
        return fill("np.sum({0})", *args)
    axes = reductions.broadcast_axes(call)
    total = f"np.sum({args[0].text}, axis={axes[0] if len(axes) == 1 else axes})"
    is_in_shape = call.args[0].rank - len(axes) == call.rank
    return Fragment(total if is_in_shape else f"{total}.reshape({call.shape})")


def _index(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    if library is Library.NUMPY:
        return written(call.op, args, call.options)
    x, parts, sizes = args[0].within(ATOM), [], enumerate(call.args[0].shape)
    for part in call.options["parts"]:
        axis, size = (0, 0) if part is None else next(sizes)
        if isinstance(part, indexing.Slice) and (part.step or 1) < 0:
            # PyTorch slices only forwards.
            picked, x = range(size)[slice(*part)], f"{x}.flip({axis})"
            part = indexing.Slice(size - 1 - picked.start, size - 1 - picked.stop, -picked.step)
        elif isinstance(part, tuple) and not isinstance(part, indexing.Slice):
            part = f"torch.tensor({part_text(part)})"
        parts.append(part)
    return Fragment(f"{x}[{index_text(parts, args[1:])}]")


def _scatter(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    place = index_text(call.options["parts"], args[1:])
    return Fragment(f"scatter({call.shape}, np.s_[{place}], {args[0].text})")


def _gather_rows(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    parts = []
    for port in range(0, len(args), 2):
        rows, ids = args[port : port + 2]
        if call.args[port].level is Level.TOKEN:
            rows, ids = (fill("np.array([{0} for t in range(T)])", each) for each in (rows, ids))
        parts.append(fill("scatter({shape}, {0}, {1})", ids, rows, shape=call.shape))
    return put("+", parts)


def _add_all(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    # Python cannot compile a very long chain of +.
    return put("+", args) if len(args) <= 20 else Fragment(f"sum([{listed(args)}])")


def _delay(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    first, initial = call.args[1], args[1]
    if isinstance(first, Constant) and not first.value:
        initial = zeros(call.shape, library)
    elif first.shape != call.shape:
        initial = Fragment(f"{library}.broadcast_to({initial.text}, {call.shape})")
    if call.op is time.previous:
        return fill("{0} if t > 0 else {1}", _at(args[0], "t - 1"), initial)
    return fill("{0} if t < T - 1 else {1}", _at(args[0], "t + 1"), initial)


def _at_step(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    step = call.options["step"]
    return unchanged(_at(args[0], step - (step > 0)), library)


def _to_step(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    step = call.options["step"]
    when = step - 1 if step > 0 else f"T - {-step}"
    return fill("{0} if t == {when} else {1}", args[0], zeros(call.shape, library), when=when)


def _sum_steps(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    over_entries = call.shape != call.args[0].shape
    return sum_over_steps(Fragment(f"{library}.sum({args[0].text})") if over_entries else args[0])


def _mean_steps(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    entries = prod(call.args[0].shape) // prod(call.shape)
    template = "{0} / T" if entries == 1 else "{0} / ({entries} * T)"
    return fill(template, _sum_steps(call, args, library), entries=entries)


_RULES: dict[str, Callable[[Term, Sequence[Fragment], Library], Fragment]] = {
    **dict.fromkeys(("sum", "mean", "max", "min"), _reduction),
    **dict.fromkeys(("previous", "following"), _delay),
    **dict.fromkeys(
        ("copy", "every_step"), lambda call, args, library: unchanged(args[0], library)
    ),
    **dict.fromkeys(("softmax", "log_softmax"), _softmax),
    "spread": _spread,
    "unbroadcast": _unbroadcast,
    "index": _index,
    "scatter": _scatter,
    "gather_rows": _gather_rows,
    "add_all": _add_all,
    "at_step": _at_step,
    "to_step": _to_step,
    "sum_steps": _sum_steps,
    "mean_steps": _mean_steps,
    "transpose": lambda call, args, library: (
        written(linear.transpose, args, {}) if call.rank == 2 else unchanged(args[0], library)
    ),
    "sum_rows": lambda call, args, library: (
        sum_over_steps(args[0]) if call.args[0].level is Level.TOKEN else args[0]
    ),
}
