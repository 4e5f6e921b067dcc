"""How each operation is written, and small models that use it. A new one is found by itself."""

import re
from functools import cache
from itertools import product

import numpy as np

from gradient_core import InputError, parse
from gradient_core.ops import OPERATIONS

WITH_INPUTS = [name for name, op in OPERATIONS.items() if op.group and op.ports]
LENGTHS = (2, 3, 1)
SHAPES = [(3,), (), (2, 3), (3, 2), (2, 1), (2, 1, 3), (2, 2, 3, 2)]
#: What the inputs {0}, {1}, ... are called in a model.
NAMES = "sbcde"

_REDUCED = ("", ", axis=0", ", axis=-1, keepdims=True")
_REDUCTIONS = ("sum", "mean", "prod", "logsumexp", "variance", "deviation", "norm")
_CHOICES = [[(3,), (3,), (3,)], [(), (), ()], [(2, 1), (3,), ()], [(3,), (2, 2, 1, 3), (2, 1)]]
_PAIRS = [[(3,), (3,)], [(), ()], [(2, 3), (3,)], [(2, 2, 3), (2, 1)], [(2, 2, 3, 2), ()]]
_EVERY_REDUCTION = ("", ", reduction='sum'", ", reduction='none'")


def _calls(name, *options, inputs="{0}"):
    return [f"{name}({inputs}{each})" for each in options]


def _on(forms, *shapes):
    return [(form, each) for form in forms for each in shapes]


#: The ways to write each operation that is no plain call, or that has options to try. A form alone
#: is tried on all of SHAPES that it accepts. One that comes with its inputs' shapes must take them.
FORMS = {
    "index": [
        *("{0}[1]", "{0}[::-2]", "{0}[[0, 0, -1]]", "{0}[ids]", "{0}[:, ids]", "{0}[None]"),
        *("{0}[1, :1]", "{0}[ids, ids]", "{0}[ids, 0]", "{0}[..., ids]", "{0}[ids, :, ids]"),
    ],
    **{name: _calls(name, "", ", axis=0") for name in ("softmax", "log_softmax", "cumsum", "flip")},
    **{name: _calls(name, *_REDUCED, ", axis=(0, 2)") for name in (*_REDUCTIONS, "max", "min")},
    **{name: _calls(name, *_REDUCED) for name in ("first_max", "first_min", "argmax", "argmin")},
    **{name: _calls(name, "", ", diagonal=1") for name in ("tril", "triu", "diag")},
    "norm": _calls("norm", *_REDUCED, ", p=1", ", axis=0, p=3"),
    "variance": _calls("variance", *_REDUCED, ", axis=(0, 2), ddof=1"),
    "deviation": _calls("deviation", *_REDUCED, ", axis=(0, 2), ddof=1"),
    "gather": [
        ("gather({0}, 0, ids)", [(2,)]),
        ("{0}.gather(1, [[0, 0], [2, 1]])", [(2, 3)]),
        ("gather({0}, 0, [[[ids]]])", [(2, 2, 1, 3)]),
        ("np.take_along_axis({0}, np.array([[1, 1]]), 1)", [(2, 3)]),
    ],
    "tile": _calls("tile", "", ", (2, 1)", ", 1"),
    "repeat_interleave": _calls("repeat_interleave", "", ", 3, axis=0"),
    "normalize": _calls("normalize", ", axis=-1", ", axis=0, eps=9"),
    "dropout": ["dropout({0}, 0.3)"],
    "clip": _calls("clip", ", 0.6, 1.1", ", low=0.6", ", high=1.1", ""),
    "logical_not": ["~({0} > 0.8)", "logical_not({0})"],
    "logical_and": ["({0} > 0.5) & ({1} > 0.5)"],
    "logical_or": ["({0} > 1) | ({1} > 1)"],
    "where": _on(["where({0} > 0.8, {1}, {2})", "where({0}, {1}, {2})"], *_CHOICES),
    "masked_fill": _on(["masked_fill({0}, {1} > 0.8, {2})"], *_CHOICES),
    "reshape": _calls("reshape", ", -1", ", (3, 1, -1)"),
    "flatten": _calls("flatten", "", ", 1", ", 1, 2"),
    "squeeze": _calls("squeeze", "", ", 1"),
    "unsqueeze": _calls("unsqueeze", ", 0", ", -1"),
    "broadcast_to": _calls("broadcast_to", ", (2, 2, 3)", ", (2, 2, 2, 3, 2)"),
    "permute": _calls("permute", "", ", (1, 2, 0)", ", (2, 0, 3, 1)"),
    "swapaxes": _calls("swapaxes", "", ", 0, 2"),
    "concat": _calls("concat", "", ", axis=0", ", axis=-1", inputs="{0}, {1}"),
    "rows": _calls("rows", "", ", axis=-1", inputs="{0}, {1}"),
    "piece": _calls("piece", "", ", number=1, cut=2, axis=-1", ", number=1, by='entries'"),
    "pad": ["pad({0})", "np.pad({0}, (1, 2), constant_values=0.5)", "F.pad({0}, (0, 1))"],
    "einsum": [
        ("einsum('ij,jk->ik', {0}, {1})", [(2, 3), (3, 2)]),
        ("einsum('...i,i->...', {0}, {1})", [(2, 1, 2, 3), (3,)]),
        ("einsum('bij,bjk->kbi', {0}, {1})", [(2, 2, 3), (1, 3, 2)]),
        ("einsum('i,j,ij->', {0}, {1}, {2})", [(2,), (3,), (2, 3)]),
        ("einsum(',i', {0}, {1})", [(), (3,)]),
        ("einsum('ii->i', {0})", [(3, 3)]),
        ("einsum('ijk->j', {0})", [(2, 3, 2)]),
    ],
    "linear": [
        "linear({0}, {1})",
        *_on(["linear({0}, {1}, {2})"], [(3,), (2, 3), (2,)], [(2, 1, 2, 3), (2, 3), ()]),
    ],
    "conv1d": [
        ("conv1d({0}, {1})", [(2, 4), (3, 2, 2)]),
        *_on(
            _calls("conv1d", "", ", stride=2, padding=1", ", dilation=2", inputs="{0}, {1}, {2}"),
            [(2, 2, 5), (3, 2, 2), (3,)],
        ),
    ],
    "conv2d": [
        ("conv2d({0}, {1}, padding='same')", [(2, 3, 3), (1, 2, 2, 3)]),
        *_on(
            _calls("conv2d", "", ", stride=(1, 2), padding=1, dilation=2", inputs="{0}, {1}, {2}"),
            [(2, 2, 3, 4), (3, 2, 2, 2), (3,)],
        ),
    ],
    **{
        name: _on(_calls(name, ", 2", ", 3, stride=2, padding=1"), [shape], [(2, *shape)])
        for kind in ("max", "avg")
        for name, shape in ((f"{kind}_pool1d", (2, 5)), (f"{kind}_pool2d", (2, 4, 3)))
    },
    "layer_norm": [
        *_on(["layer_norm({0})"], [(3,)], [(2, 1, 2, 4)]),
        *_on(["layer_norm({0}, {1}, {2})"], [(3,), (3,), (3,)], [(2, 2, 3), (3,), ()]),
        ("layer_norm({0}, {1}, shape=(3, 2), eps=0.1)", [(2, 2, 3, 2), (3, 2)]),
    ],
    "batch_norm": [
        *_on(["batch_norm({0})"], [(3, 2)], [(2, 2, 3)]),
        *_on(["batch_norm({0}, {1}, {2})"], [(4, 3), (3,), (3,)], [(2, 2, 3, 2), (2,), (2,)]),
        *_on(
            ["batch_norm({0}, {1}, {2}, {3}, {4})"],
            [(2, 3), *[(3,)] * 4],
            [(2, 3, 2), *[(3,)] * 4],
        ),
    ],
    "scaled_dot_product_attention": [
        *_on(
            _calls("scaled_dot_product_attention", "", ", causal=True", inputs="{0}, {1}, {2}"),
            [(3, 2), (3, 2), (3, 1)],
            [(2, 2, 3, 2), (2, 4, 2), (4, 3)],
        ),
        *_on(
            _calls(
                "scaled_dot_product_attention", ", scale=0.3", " > 0.3", inputs="{0}, {1}, {2}, {3}"
            ),
            [(2, 3, 2), (2, 4, 2), (2, 4, 3), (3, 4)],
        ),
    ],
    "cross_entropy": ["cross_entropy({0}, 1)", "cross_entropy({0}, [2, 2])"],
    "one_hot": ["one_hot(argmax({0}, axis=-1), 3)"],
    **{
        name: _on(_calls(name, *_EVERY_REDUCTION, inputs=inputs), *_PAIRS)
        for name, inputs in (
            ("mse_loss", "{0}, {1}"),
            ("l1_loss", "{0}, {1}"),
            ("binary_cross_entropy_with_logits", "{0}, {1}"),
            ("yes_no_loss", "sigmoid({0}), {1}"),
        )
    },
    **{
        name: [
            *_on(_calls(name, *_EVERY_REDUCTION, inputs="{0}, ids"), [(3, 2)]),
            *_on(_calls(name, *_EVERY_REDUCTION, inputs="{0}, [ids, ids]"), [(2, 2, 3)]),
            (f"{name}({{0}}, 1)", [(3,)]),
            (f"{name}({{0}}, ids, ignore_index=0)", [(3, 2)]),
        ]
        for name in ("softmax_loss", "nll_loss")
    },
    "unstack": _on(["({0} * 2)[t]"], [(2,)], [(2, 3)], [(2, 1, 3, 2)]),
    "previous": ["s[t-1]", "s[t-2]"],
    "following": ["s[t+1]"],
    "at_step": ["s[1]", "s[T]"],
    "sum_steps": ["sum(s)", "sum(s, axis=0)"],
    "mean_steps": ["mean(s)", "mean(s, axis=0)"],
    "stack": ["stack(s)"],
}
# Its target may also be a probability for each class.
FORMS["softmax_loss"] += _on(
    _calls("softmax_loss", *_EVERY_REDUCTION, inputs="{0}, {1}"), [(2, 3), (2, 3)]
)


def forms_of(name):
    op = OPERATIONS[name]
    inputs = [f"{{{port}}}" for port in range(len(op.ports))]
    is_call = op.spelling.isidentifier()
    usual = f"{op.spelling}({', '.join(inputs)})" if is_call else f" {op.spelling} ".join(inputs)
    return FORMS.get(name, [usual])


def is_of_sequence(form):
    """Whether it reads the whole sequence s, and has no inputs to fill in."""
    return "{0}" not in form


def model(form, shapes, levels=None, lengths=LENGTHS):
    """The equations of `form` on inputs that are shared, or given for each example or for each
    token, and the batch that gives them. The result is y."""
    random = np.random.default_rng(1)
    levels = levels or ["token" if is_of_sequence(form) else "shared"] * len(shapes)
    lines, batch, names = ["ids = [1, 0, 1]"], {}, []
    for name, shape, level in zip(NAMES, shapes, levels, strict=False):
        # Positive numbers suit log and sqrt; the other signs are tried where they give a number.
        written = random.uniform(0.2, 1.5, (2, *shape)).tolist()
        lines.append(
            f"{name} = " + (f"sequence({written})" if level == "token" else f"{written[0]}")
        )
        names.append(f"{name}[t]" if level == "token" else name)
        if level != "shared":
            sizes = [(n, *shape) if level == "token" else shape for n in lengths]
            batch[name] = [random.uniform(0.2, 1.5, size) for size in sizes]
    formula = form.format(*names)
    if "s[t-" in formula or "s[t+" in formula:
        lines += ["s[0] = 0.3", f"s[-1] = {written[0]}", f"s[T+1] = {written[0]}"]
    if form.endswith("[t]"):  # Rows become steps only where a sequence says how many there are.
        lines.append("clock = sequence([0, 0])")
        batch |= {"clock": [np.zeros(2) for _ in lengths]} if batch else {}
    when = "[t]" if "[t" in formula else ""
    lines += [f"y{when} = {formula}", f"J{when} = sin(3 * y{when})"]
    return "\n".join(lines), batch


def _accepts(form, shapes):
    try:
        parse(model(form, shapes)[0]).run()
    except InputError:
        return False
    return True


@cache
def samples(name):
    """The (form, shapes) pairs to try an operation on."""
    found = []
    for form in forms_of(name):
        if isinstance(form, tuple):
            found.append(form)
            continue
        count = len(set(re.findall(r"\{\d\}", form))) or 1
        assert count < 3, f"{name} has many inputs: give their shapes in FORMS"
        fitting = [each for each in product(SHAPES, repeat=count) if _accepts(form, each)]
        assert fitting, f"no shape fits {form}: add a way to write {name} to FORMS"
        found += [(form, shapes) for shapes in fitting]
    return found


def using(name):
    """For each way to write an operation, a model with its first shapes and one with its last."""
    by_form = {}
    for form, shapes in samples(name):
        by_form.setdefault(form, []).append(model(form, shapes)[0])
    return [text for texts in by_form.values() for text in dict.fromkeys([texts[0], texts[-1]])]
