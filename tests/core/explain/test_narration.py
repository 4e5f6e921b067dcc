"""Every medium tells a step from the same page, and what the page says adds up."""

import json
import re

import numpy as np
import pytest
from random_models import any_model
from reading_back import Reader, parsed

from gradient_core import load, parse
from gradient_core.explain.narration import Narrator
from gradient_core.explain.page import Formulas, Multiplication, Sum
from support import command

MODELS = [
    *(re.sub(r"s(\d)_", r"s\1", any_model(seed)) for seed in range(30)),
    "x = 1.5\ny = " + " + ".join(f"{n} * x" for n in range(2, 20)),
    "x = sequence([1, 2, 3])\ns[0] = 1\ns[t] = sin(s[t-1] * x[t])",
]


@pytest.mark.parametrize("model", MODELS, ids=range(len(MODELS)))
def test_the_parts_of_each_sum_add_up_to_its_total(model):
    trace = parse(model).steps()
    narrator = Narrator(trace)
    for step in trace:
        for block in narrator.page(step):
            if isinstance(block, Sum) and block.total:
                added = sum(part.array for part in block.parts)
                np.testing.assert_allclose(added, block.total.array, atol=1e-10)


def test_no_command_of_latex_runs_into_a_name():
    trace = parse("J = sigmoid(delta * x) ** 2\ndelta = param(2)\nx = 1\nL = J / x").steps()
    pages = (block for step in trace for block in Narrator(trace).page(step))
    latex = " ".join(
        f.latex for page in pages if isinstance(page, Formulas) for f, _ in page.pieces
    )
    known = "frac partial cdot delta sigma nabla leftarrow left right text"
    assert set(re.findall(r"\\([a-zA-Z]+)", latex)) == set(known.split())


def test_the_formula_under_a_downstream_gradient_gives_its_numbers():
    checked = 0
    for model in MODELS[:30:2]:
        trace = parse(model).steps()
        notation, narrator = trace.notation, Narrator(trace, jacobian_form=False)
        reader = Reader(trace.run, "text")
        for key in trace.run.plan.order:
            if notation.has_stand_in(key):
                reader.values[reader.bound(parsed(notation.symbol(key).text), 1)] = trace.run.value(
                    key
                )
        for step in (step for step in trace if step.message):
            shown = next(b for b in narrator.page(step) if isinstance(b, Multiplication)).product
            upstream = reader.bound(parsed(notation.gradient(step.node).text), 1)
            reader.values[upstream] = step.upstream
            np.testing.assert_allclose(
                reader.read(shown.result.formula), step.downstream, 1e-7, 1e-9
            )
            checked += 1
    assert checked > 150


def test_the_terminal_and_the_web_page_show_the_sum_at_a_fan_out(tmp_path):
    title = "y is used more than once, so its messages add up:"
    listed = command("steps", "fan-out").stdout.partition(title)[2].split()
    assert listed == ["from", "b", "3", "from", "a", "2", "=", "sum", "5"]
    command("export", "fan-out", tmp_path / "page.html")
    recorded = re.search(
        r'application/json">(.*?)</script>', (tmp_path / "page.html").read_text("utf-8")
    )
    last = json.loads(recorded[1])["steps"][len(load("fan-out").steps()) - 1]
    (row,) = (block for block in last["blocks"] if block.get("title") == title)
    assert [part["grid"]["cells"] for part in row["parts"] if part != "+"] == [
        [["3"]],
        [["2"]],
        [["5"]],
    ]
