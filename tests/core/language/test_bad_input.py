"""Bad equations give the line and the cause, and odd but good ones are read as meant."""

import tracemalloc

import pytest

from gradient_core import InputError, limits, parse

X = "x = sequence([1, 2, 3])\n"

MISTAKES = [
    ("x = 1\ny = x +", 2, "not finished"),
    ("x = 1\ny = 2x", 2, "is a *, a @ or a comma missing"),
    ("x = 1\nW = 2\nz = W x + 1", 3, "is a *, a @ or a comma missing"),
    ("x = 1\nu = 2\nz = uᵀx", 3, "is a *, a @ or a comma missing"),
    ("x = 1\nW = 2\nz = Wx + 1", 3, "for a product write W @ x"),
    ("u = 1\nz = u^T @ u", 2, "a transpose is W.T"),
    ("x = 1\ny = σ(x)", 2, "did you mean sigmoid?"),
    ("x = 1\ny = e^x", 2, "write exp(...)"),
    (X + "s[t] = x_t", 2, "did you mean x[t]?"),
    (X + "s[t] = s_{t-1}", 2, "a step is written s[t-1]"),
    ("hidden = 1\nids = 2\ny = hid", 3, "did you mean hidden?"),
    ("x = 1\n\ny = (x + 1", 3, "never closed"),
    ("x = 1\ny = x)", 2, "closes nothing"),
    ("x = [1,\n  2 3]", 2, "syntax error"),
    ("x = 1\njust some words", 2, "name = expression"),
    ("x = y = 1", 1, "one `name = expression`"),
    ("x = 1; y = 2", 1, "one `name = expression`"),
    ("x = 1\nx + 1", 2, "one `name = expression`"),
    ("f(x) = 1", 1, "syntax error"),
    ("x = 1\0", 1, "syntax error"),
    ("weight = 1\ny = wieght", 2, "unknown name wieght; did you mean weight?"),
    ("W = 1\ny = w", 2, "did you mean W?"),
    ("x = 1\ny = tahn(x)", 2, "unknown function tahn; did you mean tanh?"),
    ("x = 1\ny = np.sort(x)", 2, "np.sort is not supported"),
    ("x = 1\ny = x(x + 1)", 2, "to multiply, write x * ("),
    ("x = 1\ny = tanh", 2, "it is a function"),
    ("x = 1\ny = tanh(x, x)", 2, "wrong number of inputs"),
    ("x = [1]\ny = sum(x, axes=0)", 2, "did you mean axis?"),
    ("x = 1\ny = 2\nx = 3", 3, "x is defined twice; it is also on line 1"),
    (X + "s[t] = x[t]\ns = 1", 3, "defined twice"),
    ("a = [1, 2]\nb = [1, 2, 3]\nc = a + b", 3, "a vector (2,) and a vector (3,)"),
    ("W = [[1, 2]]\nc = W @ [1, 2, 3]", 2, "a matrix (1, 2) by a vector (3,)"),
    ("x = [[1, 2], [3]]", 1, "differ in length"),
    ("x = [[[[[[[1]]]]]]]", 1, "at most 6 axes"),
    ("x = []", 1, "at least one entry"),
    ("x = [1, 2]\ny = x[2]", 2, "index 2 is out of range for a vector (2,)"),
    ("x = [1, 2]\ni = [0, -3]\ny = x[i]", 3, "index -3 is out of range"),
    ("x = [1, 2]\ny = x[0.5]", 2, "not a whole number"),
    ("x = [1, 2]\ny = x[0, 0]", 2, "too many indices"),
    ("x = [1, 2]\ny = x[::0]", 2, "a step that is not 0"),
    ("x = [1, 2]\ny = sum(x, axis=1)", 2, "axis 1 is out of range"),
    ("x = [1, 2]\ny = cross_entropy(x, 2)", 2, "class 2 is out of range"),
    ("x = [1, 2]\ny = cross_entropy(x, -1)", 2, "class -1 is out of range"),
    ("x = [1, 2]\ny = cross_entropy(x, 0 / 0)", 2, "not a whole number"),
    ("a = b + 1\nb = c\nc = a", 1, "a loop without a delay: a → c → b → a"),
    ("a = a", 1, "a loop without a delay: a → a"),
    ("n = sum(W)\nW = param(shape=n)", 1, "a loop without a delay"),
    (X + "s[t] = s[t] + x[t]", 2, "a loop without a delay: s → s"),
    (X + "s[t] = x[t] + sum(s)", 2, "a loop without a delay"),
    (X + "s[0] = s[T]\ns[t] = s[t-1] + x[t]", 2, "a loop without a delay"),
    (X + "s[0] = 0\ns[T+1] = 0\ns[t] = s[t-1] + s[t+1] + x[t]", 4, "both ways in time"),
    (X + "y = sequence([1, 2])\nz[t] = x[t] + y[t]", 2, "y has 2 steps, but x has 3"),
    (X + "s[t] = s[t-1] + x[t]", 2, "add a line s[0] = "),
    (X + "s[0] = 0\ns[t] = s[t+1] + x[t]", 3, "add a line s[T+1] = "),
    (X + "s[0] = 0\ns[t] = [[1, 2], [3, 4]] @ s[t-1] + x[t]", 3, "s[t-1] has the shape of s[0]"),
    (X + "s[0] = [0, 0]\ns[t] = sum(s[t-1]) + x[t]", 3, "a vector (2,), but each step is a scalar"),
    (X + "y = x[t]", 2, "write y[t] ="),
    (X + "y = x[4]", 2, "step 4 is out of range: T is 3"),
    (X + "y = x[0]", 2, "steps go from x[1] to x[T]"),
    (X + "y = sum(x) / T", 2, "only inside a sequence's brackets"),
    ("s[0] = 0\ns[t] = s[t-1] + 1", 2, "how many steps"),
    ("s[0] = 0", 1, "no sequence s[t]"),
    ("W = param(shape=(2, 0))", 1, "whole numbers above 0"),
    ("W = param(shape=2, init='glorot')", 1, "init is one of"),
    ("x = 1\ny = x + ...", 2, "not wired yet"),
    ("x = 1\ny = x if x else 0", 2, "`if` is not part"),
    ("x = 1\ny = x << 2", 2, "not part of the equation language"),
    ("x = 1j", 1, "not part of the equation language"),
    ("x = 1\ny = x.__class__", 2, "not part of the equation language"),
]

TOO_LARGE = [
    "W = param(shape=(100000, 100000))",
    "W = param(shape=10 ** 10 ** 10)",
    "x = " + "(" * 10_000 + "1" + ")" * 10_000,
    "x = " + "[" * 10_000 + "1" + "]" * 10_000,
    "x = " + "-" * 100_000 + "1",
    "x = sequence(shape=10 ** 9)",
    "x = sequence(shape=(100000, 100000))",
    "x = sequence(shape=(10000, 10000))",
    "v = param(shape=100000)\nM = outer(v, v)",
    "v = param(shape=(100000, 1))\nM = v + v.T",
    "v = param(shape=(100000, 1))\nJ = half_squared_error(v, v.T)",
    "v = param(shape=(5000, 5000))\nJ = " + " + ".join(["sum(2 * v)"] * 20),
    "ids = window(10 ** 9)",
    X + "y[t] = x[t-1000000]",
]


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(InputError) as caught:
        parse(text, "model.grad").run()
    assert str(caught.value).startswith(f"model.grad, line {line}: ")
    assert cause in caught.value.cause


@pytest.mark.parametrize("text", ["", "\n\n", "# only a note"])
def test_no_equations(text):
    with pytest.raises(InputError, match="no equations"):
        parse(text).run()


@pytest.mark.parametrize("text", TOO_LARGE, ids=lambda text: text[:40])
def test_past_a_limit_nothing_is_allocated(text):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"limit|at most|too deeply|finite|from 0 to"):
            parse(text).run()
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("text", ["a = 1\nb = 2\nc = 3\nd = 4", "a = sin(sin(sin(sin(1))))"])
def test_too_many_nodes(text, monkeypatch):
    monkeypatch.setattr(limits, "NODES", 3)
    with pytest.raises(InputError, match=r"past the limit of .* nodes"):
        parse(text)


@pytest.mark.parametrize(
    "code", ["open({!r}, 'w')", "__import__('pathlib').Path({!r}).touch()", "[open({!r}, 'w')]"]
)
def test_code_is_never_run(code, tmp_path):
    marker = tmp_path / "made"
    for form in ("x = {}", "x = param({})", "x = param(shape={})", "{}"):
        with pytest.raises(InputError):
            parse(form.format(code.format(str(marker)))).run()
    assert not marker.exists()


def test_the_place_of_an_error_is_counted_in_the_text_as_typed():
    text = "δ = 2\n가중치 = δ² × δ^2 − nope + 1"
    with pytest.raises(InputError) as caught:
        parse(text)
    assert text[caught.value.span.start : caught.value.span.end] == "nope"


NAMES = "δ 가중치 lambda in if class t T e pi sum tanh param ϵ µ x₁ x′ _ é vocabulary"


@pytest.mark.parametrize("name", NAMES.split())
def test_any_identifier_is_a_name(name):
    run = parse(f"{name} = [3]\nout = sum({name}.T * {name})").run()
    assert run.gradients[name] == [6]


def test_names_that_python_would_merge_stay_apart():
    assert parse("ϵ = 1\nε = 2\ny = 10 * ϵ + ε").run().loss == 12


def test_t_and_capital_t_are_special_only_in_a_sequence_s_brackets():
    run = parse(X + "t = 1\nT = 0\nv = [5, 7]\ns[t] = t * x[t] + v[t]\ny = s[T] + v[T]").run()
    assert run.loss == 3 + 7 + 5
    assert run.gradient("t") == 3


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("y = 2 × x − 1", 5),
        ("y = −x²", -9),
        ("y = x³ ÷ 9", 3),
        ("y = 1e−1 · x", 0.3),
        ("y = 2 * x ^ 2 + 1", 19),
        ("y = 2 ^ -x", 0.125),
        ("y = [x, 1]ᵀ @ [1, 1]", 4),
        ("\ty\u00a0=\u2009x  # a note, with ( and ' in it", 3),
        ("y = (x +  # first\n     1)", 4),
        ("y = x\r\n", 3),
        ("y = ln(exp(x))", 3),
        ("y = x ^ 2 ^ 0.5", 3**2**0.5),
        ("y = x⁴ * x⁻¹ + 10⁻¹", 27.1),
        ("y = x²³ + x", 3**23 + 3),
    ],
)
def test_pasted_signs_and_loose_layout(typed, value):
    assert parse(f"x = 3\n{typed}").run().loss == pytest.approx(value)
