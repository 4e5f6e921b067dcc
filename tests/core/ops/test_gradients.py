"""Every operation of the language against finite differences. A new one is found by itself."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from random_models import wrong_gradients

from gradient_core import InputError, parse
from gradient_core.ops import OPERATIONS, activations, arithmetic, linear
from gradient_core.ops.operation import Local, Name

SHAPES = [(), (3,), (2, 3), (3, 2), (2, 1)]
LENGTHS = (2, 3, 1)
TESTED = [
    name for name, op in OPERATIONS.items() if op.group and op.ports and name != "stop_gradient"
]

#: How to write the operations that are not plain calls, and those that have options to try.
FORMS = {
    "cross_entropy": ["cross_entropy({0}, 1)", "cross_entropy({0}, [2, 2])"],
    "index": [
        *("{0}[1]", "{0}[::-2]", "{0}[[0, 0, -1]]", "{0}[ids]", "{0}[:, ids]", "{0}[None]"),
        *("{0}[1, :1]", "{0}[ids, ids]", "{0}[ids, 0]"),
    ],
    **{name: [f"{name}({{0}})", f"{name}({{0}}, axis=0)"] for name in ("softmax", "log_softmax")},
    "dropout": ["dropout({0}, 0.3)"],
    **{
        name: [f"{name}({{0}}{options})" for options in ("", ", axis=0", ", -1, keepdims=True")]
        for name in ("sum", "mean", "max", "min")
    },
}
#: The same for the operations on a whole sequence s.
OF_SEQUENCES = {
    "previous": ["s[t-1]", "s[t-2]"],
    "following": ["s[t+1]"],
    "at_step": ["s[1]", "s[T]"],
    "sum_steps": ["sum(s)", "sum(s, axis=0)"],
    "mean_steps": ["mean(s)", "mean(s, axis=0)"],
    "stack": ["stack(s)"],
}


def forms_of(op):
    inputs = [f"{{{port}}}" for port in range(len(op.ports))]
    is_call = op.spelling.isidentifier()
    usual = f"{op.spelling}({', '.join(inputs)})" if is_call else f" {op.spelling} ".join(inputs)
    return FORMS.get(op.name, [usual])


def sample(form, shapes, levels, lengths=LENGTHS):
    """A run of `form` on inputs that are shared, or given for each example or for each token."""
    random = np.random.default_rng(1)
    lines, batch, names = ["ids = [1, 0, 1]"], {}, []
    for name, shape, level in zip("sb", shapes, levels, strict=False):
        # Positive numbers suit log and sqrt; the other signs are tried where they give a number.
        written = random.uniform(0.2, 1.5, (1, *shape)).tolist()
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
    when = "[t]" if "[t" in formula else ""
    lines += [f"y{when} = {formula}", f"J{when} = sin(3 * y{when})"]
    return parse("\n".join(lines)).run(batch)


@cache
def fitting(name):
    """The (form, shapes) pairs that an operation accepts."""
    found = []
    for form in forms_of(OPERATIONS[name]):
        for shapes in product(SHAPES, repeat=1 + ("{1}" in form)):
            try:
                sample(form, shapes, ["shared"] * 2)
            except InputError:
                continue
            found.append((form, shapes))
    return found


def runs_of(name):
    if name in OF_SEQUENCES:
        lengths = (3, 3) if name == "stack" else LENGTHS
        for form, shape in product(OF_SEQUENCES[name], SHAPES[: 2 + (name != "stack")]):
            yield sample(form, [shape], ["token"], lengths)
        return
    pairs = list(product(("shared", "example", "token"), repeat=2))
    for number, (form, shapes) in enumerate(fitting(name)):
        if len(shapes) == 1:
            choices = [["shared"], ["example"], ["token"]]
        else:
            # Each pair of shapes gets some of the nine pairs of levels, in turn.
            count = max(2, 18 // len(fitting(name)))
            choices = [pairs[(number * count + turn) % 9] for turn in range(count)]
        yield from (sample(form, shapes, levels) for levels in choices)


def failures(name):
    runs = list(runs_of(name))
    assert runs, f"no sample fits {name}: add a way to write it to FORMS"
    assert all(run.graph.nodes["y"].op.name == name for run in runs)
    return [run.plan.calls["y"].args for run in runs if wrong_gradients(run)]


@pytest.mark.parametrize("name", TESTED)
def test_rule_agrees_with_finite_differences(name):
    assert not failures(name)


@pytest.mark.parametrize(
    "name",
    [name for name in TESTED if len(OPERATIONS[name].ports) == 1 and name not in OF_SEQUENCES],
)
def test_rule_holds_for_negative_numbers_where_there_is_a_value(name):
    formula = forms_of(OPERATIONS[name])[0].format("x")
    run = parse(f"x = [-2.5, -0.4, 0.7, 3]\nJ = sin(3 * {formula})").run()
    assert np.isnan(run.loss) if name in ("log", "sqrt") else not wrong_gradients(run)


def test_stop_gradient_passes_nothing_back():
    runs = list(runs_of("stop_gradient"))
    assert not any(run.rows(Name("gradient", "s")).any() for run in runs)
    assert all(map(wrong_gradients, runs))


def test_a_wrong_slope_fails(monkeypatch):
    monkeypatch.setattr(activations.tanh, "slope", lambda x, out: 1 - x**2)
    assert failures("tanh")


def test_a_wrong_sign_on_one_port_fails(monkeypatch):
    monkeypatch.setattr(arithmetic.subtract, "rule", arithmetic.add.rule)
    assert failures("subtract")


def test_a_rule_that_is_off_by_a_thousandth_fails(monkeypatch):
    right = linear.outer.rule

    def off(a, b, out):
        for local in right(a, b, out):
            yield Local("product", lambda upstream, local=local: 1.001 * local.pull(upstream))

    monkeypatch.setattr(linear.outer, "rule", off)
    assert failures("outer")
