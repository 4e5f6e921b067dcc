"""How each operation is spelled in a generated NumPy or PyTorch script.

Most operations declare a template. Those whose spelling depends on their options or their shapes
have a rule here. A script handles one example, so its arrays have no axis of rows, and a sequence
stands in it as `name[t]`, with t counted from 0 up to T.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import reduce
from itertools import islice
from math import prod

from gradient_core.arrays import Shape
from gradient_core.notation.code import (
    SIGNS,
    fill,
    index_text,
    listed,
    option_text,
    part_text,
    written,
)
from gradient_core.notation.printer import ATOM, SIGN, Fragment, put
from gradient_core.ops import indexing, matrices, pooling, reductions, shapes, time
from gradient_core.ops.operation import Constant, Level, Term
from gradient_core.ops.options import axes_of


class Library(StrEnum):
    """Each value is what a script calls that library."""

    NUMPY = "np"
    TORCH = "torch"


#: The functions that templates call and NumPy lacks. Each stands after those that it calls.
NUMPY_LACKS = {
    "sigmoid": """def sigmoid(x):
    return 1 / (1 + np.exp(-x))""",
    "leaky_relu": """def leaky_relu(x, slope):
    return np.where(x > 0, x, slope * x)""",
    "elu": """def elu(x, alpha):
    return np.where(x > 0, x, alpha * np.expm1(x))""",
    "erf": """def erf(x):
    import math

    return np.vectorize(math.erf, otypes=[float])(x)""",
    "logsumexp": """def logsumexp(x, axis=None):
    top = np.nan_to_num(np.max(x, axis, keepdims=True), posinf=0, neginf=0)
    return np.log(np.sum(np.exp(x - top), axis)) + np.squeeze(top, axis)""",
    "others": '''def others(x, axis):
    """For each entry, the product of all the others along the axis."""
    is_zero = x == 0
    rest = np.prod(np.where(is_zero, 1, x), axis, keepdims=True) / np.where(is_zero, 1, x)
    return rest * (np.sum(is_zero, axis, keepdims=True) - is_zero == 0)''',
    "first": '''def first(winners, axis):
    """Of the 1s along the axis, only the first."""
    return winners * (np.cumsum(winners, axis).reshape(np.shape(winners)) == 1)''',
    "windows": '''def windows(over, size, stride, before, after, dilation):
    """For each entry of each window: its place in the result, the window and the input."""
    ends = zip(over, size, stride, before, after, dilation)
    for place in np.ndindex(*((n + a + b - d * (k - 1) - 1) // s + 1 for n, k, s, a, b, d in ends)):
        for offset in np.ndindex(*size):
            at = np.multiply(place, stride) + np.multiply(offset, dilation) - before
            if (at >= 0).all() and (at < over).all():
                yield (..., *place), (..., *offset), (..., *at)''',
    "correlate": """def correlate(x, kernels, window, shape):
    out = np.zeros(shape)
    for place, offset, at in windows(*window):
        out[place] += x[at] @ kernels[offset].T
    return out""",
    "conv_transpose": """def conv_transpose(upstream, kernels, window, shape):
    total = np.zeros(shape)
    for place, offset, at in windows(*window):
        total[at] += upstream[place] @ kernels[offset]
    return total""",
    "patch_sum": """def patch_sum(upstream, x, window, shape):
    total = np.zeros(shape)
    for place, offset, at in windows(*window):
        total[offset] += np.atleast_2d(upstream[place]).T @ np.atleast_2d(x[at])
    return total""",
    "max_pool": """def max_pool(x, window, shape):
    out = np.full(shape, -np.inf)
    for place, _, at in windows(*window):
        out[place] = np.maximum(out[place], x[at])
    return out""",
    "avg_pool": """def avg_pool(x, window, shape):
    out = np.zeros(shape)
    for place, _, at in windows(*window):
        out[place] += x[at] / np.prod(window[1])
    return out""",
    "unpool": """def unpool(upstream, x, window, shape):
    total, largest = np.zeros(shape), max_pool(x, window, upstream.shape)
    is_waiting = np.ones(upstream.shape, bool)
    for place, _, at in windows(*window):
        wins = is_waiting[place] & (x[at] == largest[place])
        total[at] += np.where(wins, upstream[place], 0)
        is_waiting[place] &= ~wins
    return total""",
    "share_out": """def share_out(upstream, window, shape):
    total = np.zeros(shape)
    for place, _, at in windows(*window):
        total[at] += upstream[place]
    return total""",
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
    return 1.0 * (np.expand_dims(right, -1) == np.arange(count))""",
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
        options = {name: Fragment(option_text(value), SIGN) for name, value in call.options.items()}
        return fill(template, *args, **options | {"all": listed(args), "result": call.shape})
    if isinstance(op, shapes.Picking):
        return _index(op.as_index(call), args, library)
    if isinstance(op, shapes.Permuting):
        return _permuted(op.order(call), args[0], library)
    if isinstance(op, pooling.Pooling):
        return _pooled(op, call, args[0], library)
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


def _permuted(order: Sequence[int], x: Fragment, library: Library) -> Fragment:
    if list(order) == sorted(order):
        return unchanged(x, library)
    if len(order) == 2:
        return written(shapes.transpose, [x], {})
    return Fragment(
        f"{'np.transpose' if library is Library.NUMPY else 'torch.permute'}({x.text}, {order})"
    )


#: What NumPy and PyTorch call each, where that is not its name.
_REDUCTIONS = {
    **dict.fromkeys(("sum", "mean", "prod", "logsumexp", "argmax", "argmin"), ""),
    **{f"{first}{name}": f"a{name}" for first in ("", "first_") for name in ("max", "min")},
}


def _reduction(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    name, axis, x = call.op.name, call.options["axis"], args[0].text
    axes, function = axes_of(call.args[0], axis), _REDUCTIONS[name] or name
    if library is Library.NUMPY:
        along = "" if axis is None else f", axis={axis}"
        found = f"{'' if name == 'logsumexp' else 'np.'}{function}({x}{along})"
    elif name == "prod":  # It takes one axis at a time.
        found = reduce(lambda inner, each: f"torch.prod({inner}, {each})", sorted(axes)[::-1], x)
    elif name.startswith("first_"):
        flat = f"torch.ravel({x}), 0" if axis is None else f"{x}, {axis}"
        found = f"torch.{name.removeprefix('first_')}({flat}).values"
    elif axis is None:
        found = f"torch.{function}({f'torch.ravel({x}), 0' if name == 'logsumexp' else x})"
    else:
        found = f"torch.{function}({x}, dim={axis})" if axes else f"{args[0].within(ATOM)}.clone()"
    if name.startswith("arg"):
        found += ".astype(float)" if library is Library.NUMPY else ".double()"
    return Fragment(found + (f".reshape({call.shape})" if call.options["keepdims"] else ""))


def _softmax(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    name, axis = call.op.name, call.options["axis"]
    axis = axis if isinstance(axis, int) else -1
    if library is Library.TORCH:
        return Fragment(f"F.{name}({args[0].text}, dim={axis})")
    return Fragment(f"{name}({args[0].text}{'' if axis == -1 else f', axis={axis}'})")


def _cumsum(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    axis, x = call.options["axis"], args[0].text
    flat = f"{library}.ravel({x}), 0" if axis is None else f"{x}, {axis}"
    return Fragment(f"{library}.cumsum({flat})")


def _clip(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    low, high = call.options["low"], call.options["high"]
    if low is None and high is None:
        return unchanged(args[0], library)
    return Fragment(f"{library}.clip({args[0].text}, {option_text(low)}, {option_text(high)})")


def _concat(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    given = call.options["axis"]
    if given == "down" or call.rank == 1:
        return Fragment(f"{library}.{'v' if given == 'down' else 'h'}stack([{listed(args)}])")
    return Fragment(
        f"{library}.concatenate([{listed(args)}], {shapes.joined_as(call.args, given)[1]})"
    )


def _pad(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    given, x = call.options, args[0].text
    pairs, value = (
        matrices.borders(call.args[0], given["widths"], given["from_last"]),
        option_text(given["value"]),
    )
    if library is Library.NUMPY:
        return Fragment(f"np.pad({x}, {pairs}, constant_values={value})") if pairs else args[0]
    return Fragment(f"F.pad({x}, {tuple(n for pair in pairs[::-1] for n in pair)}, value={value})")


def _sliding(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    return Fragment(
        f"{call.op.name}({listed(args)}, {tuple(call.options['window'])}, {call.shape})"
    )


def _pooled(op: pooling.Pooling, call: Term, x: Fragment, library: Library) -> Fragment:
    window = op.window_of(call)
    if library is Library.NUMPY:
        return Fragment(f"{op.name[:-2]}({x.text}, {tuple(window)}, {call.shape})")
    return Fragment(f"F.{op.name}({x.text}, {window.size}, {window.stride}, {window.before})")


def _spread(call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
    via, x = call.options["via"], args[0].text
    if library is Library.TORCH:
        return Fragment(f"torch.broadcast_to(torch.reshape({x}, {via}), {call.shape})")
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
    x, parts = args[0].within(ATOM), list[object]()
    sizes: Iterator[tuple[int, int]] = enumerate(call.args[0].shape)
    given = call.options["parts"]
    has_lists = any(type(part) is tuple or part == indexing.WIRED for part in given)
    for part in given:
        if part is ...:
            rest = sum(each is not None and each is not ... for each in given)
            parts.append(part)
            sizes = islice(sizes, call.args[0].rank - rest, None)
            continue
        axis, size = (0, 0) if part is None else next(sizes)
        if isinstance(part, indexing.Slice) and (part.step or 1) < 0:
            # PyTorch slices only forwards.
            picked, x = range(size)[slice(*part)], f"{x}.flip({axis})"
            part = indexing.Slice(size - 1 - picked.start, size - 1 - picked.stop, -picked.step)
        elif type(part) is tuple:
            part = f"torch.tensor({part_text(part)})"
        elif type(part) is int and has_lists:  # NumPy counts it as a list, and PyTorch does not.
            part = f"torch.tensor([{part}])"
        parts.append(part)
    found = f"{x}[{index_text(parts, args[1:])}]"
    is_lifted = has_lists and any(type(part) is int for part in given)
    return Fragment(f"{found}.reshape({call.shape})" if is_lifted else found)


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
    **dict.fromkeys(_REDUCTIONS, _reduction),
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
    "concat": _concat,
    "pad": _pad,
    "cumsum": _cumsum,
    "clip": _clip,
    **dict.fromkeys(("correlate", "conv_transpose", "patch_sum", "unpool", "share_out"), _sliding),
    "sum_rows": lambda call, args, library: (
        sum_over_steps(args[0]) if call.args[0].level is Level.TOKEN else args[0]
    ),
}
