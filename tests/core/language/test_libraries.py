"""NumPy's and PyTorch's spellings mean what they mean there, at every rank and level."""

import re
import runpy
from dataclasses import replace

import numpy as np
import pytest
from library_programs import EXPRESSIONS, arrays_of, by_numpy, by_torch, equations, random_program
from numpy.testing import assert_allclose
from random_models import wrong_gradients

from gradient_core import Derivation, InputError, parse
from gradient_core.engine.backward import forward_equations
from gradient_core.engine.program import Program
from gradient_core.explain.narration import Narrator
from gradient_core.explain.stops import first_non_finite
from gradient_core.export import numpy_script, torch_module
from gradient_core.language.graph import Graph
from gradient_core.language.unparser import print_expression, print_graph
from gradient_core.ops.indexing import dense_rows

PROGRAMS = {
    **{
        f"{library}: {each}": (library, f"out = {each}", arrays_of(each))
        for library, each in EXPRESSIONS
    },
    **{
        f"{library} {seed}": (library, *random_program(seed, library))
        for seed in range(40)
        for library in ("np", "torch")
    },
}
every_program = pytest.mark.parametrize("name", PROGRAMS)


def run_of(name):
    return parse(equations(*PROGRAMS[name])).run()


def assert_close(found, wanted):
    assert np.shape(found) == np.shape(wanted)
    assert_allclose(found, wanted, rtol=1e-8, atol=1e-10)


def assert_script_agrees(source, run, folder):
    (folder / "script.py").write_text(source, "utf-8")
    with np.errstate(all="ignore"):
        found = runpy.run_path(str(folder / "script.py"), run_name="__main__")
    for key in run.parameters:
        assert_close(np.asarray(found["gradients"][key]), run.gradients[key])


@every_program
def test_against_numpy_and_finite_differences(name, tmp_path):
    (library, lines, arrays), run = PROGRAMS[name], run_of(name)
    if library == "np":
        assert_close(run.values["out"], by_numpy(lines, arrays))
    assert not wrong_gradients(run)
    assert_script_agrees(numpy_script(run), run, tmp_path)


@pytest.mark.parametrize("name", [name for name in PROGRAMS if name.startswith("torch")])
def test_against_pytorch(name, tmp_path):
    torch = pytest.importorskip("torch")
    (_, lines, arrays), run, usual = PROGRAMS[name], run_of(name), torch.get_default_dtype()
    torch.set_default_dtype(torch.float64)
    try:
        out, gradients = by_torch(torch, lines, arrays)
    finally:
        torch.set_default_dtype(usual)
    assert_close(run.values["out"], out)
    for key, gradient in gradients.items():
        assert_close(run.gradients[key], gradient)


@every_program
def test_the_torch_module_agrees(name, tmp_path):
    pytest.importorskip("torch")
    assert_script_agrees(torch_module(run := run_of(name)), run, tmp_path)


@every_program
def test_each_example_and_each_token_is_computed_as_if_alone(name):
    """One array differs by example or by token, and the others are shared."""
    library, lines, arrays = PROGRAMS[name]
    text = equations(library, lines, arrays)
    for key in list(arrays)[:3]:
        document = parse(text.replace(f"{key} = param(", f"{key} = input("))
        examples = [arrays[key], arrays[key] * 0.7, -arrays[key] / 3]
        alone = [document.run({key: [each]}) for each in examples]
        if not alone[0].gradients[key].any():
            continue
        given, _, rest = text.replace(lines, "@@").partition("@@")
        body = "".join(f"    {line}\n" for line in lines.splitlines())
        steps = f"z = sequence({np.array(examples).tolist()})\n"
        timed = f"{given}def f({key}):\n{body}    return out\n{steps}"
        tokens = parse(f"{timed}out[t] = f(z[t]){rest}").run()
        batch = document.run({key: examples})
        for run, own in ((batch, key), (tokens, "z")):
            assert_close(np.array(run.gradients[own]), [each.gradients[key] for each in alone])
            for shared in arrays.keys() - {key}:
                assert_close(run.gradients[shared], sum(each.gradients[shared] for each in alone))
        all_of_it = {**forward_equations(batch.plan), **batch.backward.equations}
        wanted = [each for each in batch.backward.equations if each.node in arrays]
        for each, rows in (
            Program(all_of_it, wanted, optimise=True).run(batch.packing, batch.rows).items()
        ):
            assert_close(dense_rows(rows), batch.rows(each))


@every_program
def test_it_is_printed_as_it_was_written_and_can_be_explained(name):
    document = parse(equations(*PROGRAMS[name]))
    graph, head = document.graph, document.text.partition("\n")[0]
    assert parse(f"{head}\n{print_graph(graph)}").graph == graph
    functions = re.findall(r"[\w.]*\w\(", PROGRAMS[name][1].splitlines()[-1])
    assert all(each in print_expression(graph, "out") for each in functions)
    plain = Graph({key: replace(node, spelling=None) for key, node in graph.nodes.items()})
    assert_close(parse(print_graph(plain)).run().values["out"], document.run().values["out"])
    trace = document.steps()
    assert all(line.text and line.latex for line in Derivation(trace.run).lines)
    assert all(Narrator(trace).page(step) for step in trace)


GIVEN = "x = [[1, 5, 2, 2], [4, 0, 7, 3]]\n"
X = np.array([[1, 5, 2, 2], [4, 0, 7, 3]])


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("import numpy as np\ny = x.var()", X.var()),
        ("import torch\ny = x.var()", X.var(ddof=1)),
        ("z = torch.sin(x)\ny = x.var(0, keepdims=True)", X.var(0, ddof=1, keepdims=True)),
        ("y = x.var(axis=0)", X.var(0)),
        ("z = np.sin(x)\ny = x.var(dim=0)", X.var(0, ddof=1)),
        ("z = x.view(-1)\ny = std(x)", X.std(ddof=1)),
        ("y = max(x, 1)", np.maximum(X, 1)),
        ("y = np.max(x, 1)", [5, 7]),
        ("d = 1\ny = torch.max(x, d).values", [5, 7]),
        ("_, y = x.max(1)", [1, 2]),
        ("z = np.sin(x)\ny = x.max(1)[0]", 5),
        ("z = torch.sin(x)\ny = x.max(1)[0]", [5, 7]),
        ("y = x.transpose(1, 0)", X.T),
        ("z, y = x.split(2, dim=1)", X[:, 2:]),
        ("z, y = np.split(x, 2)", X[1:]),
        ("z, y = 2 * x", 2 * X[1]),
        ("B, T = x.size()\ny = x.view(T, B) / T", X.reshape(4, 2) / 4),
        ("F = [[2, 0], [0, 1]]\ny = F.dot(x)", X * [[2], [1]]),
        ("from math import pi as p, sqrt\nimport numpy as xp\ny = xp.sum(x) * p", 24 * np.pi),
        ("y = cross_entropy(x, [0, 0], reduction='none') * 0", [0, 0]),
        ("y = F.layer_norm(x, [4], bias=x[0], eps=0).mean(1)", [2.5, 2.5]),
        ("y = sum([x, 2 * x[0:2]]) + np.sin(0)", 3 * X),
        ("a = x[0]\ny = sum([a, 2 * a])", 30),
        ("y = x + \\ \r\n    x \\\n * 2\nz = y", 3 * X),
        ("y, z = np.vsplit(x, 2)", X[:1]),
        ("y = [1, 2] * 2 + [3, 4]", [5, 8]),
        ("y = param(np.ones((2, 2)) * 3)", [[3, 3], [3, 3]]),
        ("y = x * np.array([True, False, True, True])", X * [1, 0, 1, 1]),
    ],
)
def test_the_spelling_or_the_file_decides(lines, wanted):
    assert_close(parse(GIVEN + lines).run().values["y"], wanted)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("y = x.var()", "np.var(x) or torch.var(x)"),
        ("y = x.max(1)", "np.max(x, 1) or torch.max(x, 1).values"),
        ("y = x.transpose(0, 1)", "np.transpose(x, (0, 1)) or torch.transpose(x, 0, 1)"),
        ("y, z = x.split(2)", "np.split(x, 2), for 2 pieces or torch.split(x, 2), for pieces of 2"),
        ("y = np.sin(torch.cos(x)).std()", "np.std(x) or torch.std(x)"),
        ("y = x[x > 1]", "where(mask, x, 0)"),
        ("y = x[[True, False]]", "where(mask, x, 0)"),
        ("y = (x > 1) + (x > 2)", "write a | b"),
        ("y = x.view_as(x)", ".view_as() is not supported; the same is written x.view(y.shape)"),
        ("y = x.gather(1, [0, 1])", "as many axes in both"),
        ("y = np.sum([1] + [2, 3])", "Python would join these lists"),
        ("y = np.sum(x + [[1]])", "Python would join these lists"),
        ("y = np.array([1] * 3)", "Python would repeat this list"),
        ("y = (x, x)", "a tuple is not a value"),
        ("y = [v for v in x]", "`for` is not part"),
        ("y = x if x else 2", "`if` is not part"),
        ("f = lambda v: v", "`lambda` is not part"),
        ("y = torch.Tensor(2, 3)", "wrong number of inputs"),
        ("y = np.eye(3, k=1)", "eye does not support k=1"),
        ("y = np.sort(x)", "np.sort is not supported"),
        ("y = torch.range(0, 3)", "torch.range is not supported"),
        ("y = np.linalg.norm(x, 2)", "leave the order out"),
        ("y = F.cross_entropy(x, [0, 1], label_smoothing=0.1)", "does not support label_smoothing"),
        ("y = F.pad(x, (1, 1), mode='reflect')", "does not support mode"),
        ("y = F.relu(x, inplace=True)", "cannot be changed in place"),
        ("y = F.softmax(x[None])", "say along which axis"),
        ("a, b, c = x.shape", "has no such sizes"),
        ("a, b, c = x.chunk(2)", "there are 2 pieces, not 3"),
        ("y = x.reshape(1, 1, 1, 1, 1, 2, 4)", "at most 6 axes"),
        ("y = x.reshape(3, -1)", "do not fill"),
        ("y = F.pad(x, (10 ** 7, 10 ** 7, 9, 9))", "past the limit"),
        ("import os", "os cannot be imported"),
        ("for t in range(3):", "write a loop over time with s[t-1]"),
    ],
)
def test_what_is_unclear_or_lacking_is_named(line, told):
    with pytest.raises(InputError, match=re.escape(told)) as refusal:
        parse(GIVEN + line).run()
    assert refusal.value.span.line == 2


def test_a_batch_norm_with_given_statistics_reads_them():
    given = "x = param(shape=(3, 2, 2))\nm = param([1, 2])\nv = param([4, 9])\ng = param([2, 3])\n"
    run = parse(f"{given}y = F.batch_norm(x, m, v, g, eps=0)\nJ = sum(sin(y))").run()
    assert_close(run.values["y"], (run.values["x"] - [[1], [2]]) / [[2], [3]] * [[2], [3]])
    assert not wrong_gradients(run)


def test_a_sequence_takes_an_index_that_keeps_all_its_steps():
    run = parse("s = sequence([[1, 2], [3, 4]])\na = s[:, 1]\nb = s[None]\nJ = sum(a * b)").run()
    assert_close(run.values["a"], [2, 4])
    assert_close(run.values["b"], [[[1, 2], [3, 4]]])
    with pytest.raises(InputError, match=re.escape("stack(s)[...]")):
        parse("s = sequence([1, 2])\na = s[1:]")


@pytest.mark.parametrize(
    ("masked", "first"),
    [
        ("x.masked_fill(x > 4, float('-inf'))", None),
        ("x + np.where(x > 4, -np.inf, 0)", None),
        ("x.masked_fill(x > 0, -inf)", "p"),
        ("log(x)", "z"),
    ],
)
def test_the_infinities_of_a_mask_are_no_alarm(masked, first):
    found = first_non_finite(parse(f"{GIVEN}z = {masked}\np = softmax(z)\nJ = sum(p * p)").steps())
    assert (found and found.name.node) == first
