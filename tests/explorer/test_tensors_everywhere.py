"""Every feature is driven over tensors of higher rank, the libraries' operations and blocks."""

import csv
import json
import shutil
import subprocess

import numpy as np
import pytest
from library_programs import EXPRESSIONS, arrays_of, equations

from gradient_core import load, parse, set_values
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.practice import Practice
from gradient_core.checking.switch import with_mistake
from gradient_core.checking.variants import variant
from gradient_core.explain import page
from gradient_core.explain.entry_sums import feeders
from gradient_core.explain.jacobian import Jacobian
from gradient_core.explain.narration import Narrator
from gradient_explorer.exporting.formats import export
from gradient_explorer.paint.page_blocks import PageDrawer
from gradient_explorer.widgets.sheet import Sheet
from support import DATA, command_in_process

CASES = {c["name"]: c["equations"] for c in json.loads((DATA / "tensors.json").read_text("utf-8"))}
CASES["two lengths"] = """x = sequence([1, -2])
y = sequence([0.5, 1, -1])
w = param(0.7)
h[0] = 0.2
h[t] = tanh(w * h[t-1] + x[t])
s[0] = h[T]
s[t] = tanh(w * s[t-1] + y[t])
J = sum(s)"""
CASES["a decoder that attends to words"] = """y = sequence(shape=(2, 2))
w = words()
E = param(shape=(vocabulary, 2))
e[t] = E[w[t]]
s[0] = mean(e, axis=0)
a[t] = softmax(e @ s[t-1])
s[t] = tanh(a[t] @ e + y[t])
J = sum(s ** 2)"""
PROGRAMS = {
    f"{library}: {each}": equations(library, f"out = {each}", arrays_of(each))
    for library, each in EXPRESSIONS
}
LAYERS = [name for name in PROGRAMS if "conv" in name or "pool" in name or "attention" in name]
#: Samples of the layers and of the rest.
MODELS = CASES | {name: PROGRAMS[name] for name in [*LAYERS[1::2], *list(PROGRAMS)[::20]]}

each_model = pytest.mark.parametrize("text", MODELS.values(), ids=MODELS)
each_case = pytest.mark.parametrize("text", CASES.values(), ids=CASES)


def ran(*arguments, status=0):
    done = command_in_process(*arguments)
    assert done.returncode == status, done.stderr + done.stdout
    return done.stdout


@pytest.fixture
def model(text, tmp_path):
    (path := tmp_path / "model.grad").write_text(text, "utf-8")
    return path


def check_worked_entry(block, wanted):
    match block:
        case page.Multiplication(product, entry) if product.kind:
            lefts, rights = product.sources(entry)
            total = product.left.array.flat[lefts] @ product.right.array.flat[rights]
            assert total == pytest.approx(wanted, abs=1e-9)
        case page.Summands(_, rows, total):
            assert all(row.product == np.prod(row.factors) for row in rows if row.factors)
            assert sum(row.product for row in rows) == pytest.approx(wanted, abs=1e-9)
            assert total == wanted
        case page.Overlay(_, _, patches, total):
            for left, right, products in (patch.grids for patch in patches if patch.grids):
                np.testing.assert_array_equal(left * right, products)
            assert sum(patch.total for patch in patches) == pytest.approx(wanted, abs=1e-9)
            assert total == wanted
        case page.Routes(upstream, _, _, winners, entry):
            assert upstream.array.flat[winners == entry].sum() == pytest.approx(wanted, abs=1e-9)
        case _:
            return False
    return True


@each_model
def test_each_step_is_drawn_and_its_worked_entry_adds_up(qtbot, text):
    trace, sheet, random = parse(text).steps(), Sheet("step"), np.random.default_rng(0)
    sheet.resize(368, 900)
    for step in trace:
        narrator = Narrator(trace, jacobian_form=bool(step.index % 2))
        result = step.message.downstream if step.message else step.value
        for entry in random.integers(result.size, size=3) if result is not None else [0]:
            blocks = narrator.page(step, int(entry))
            if result is not None:
                checked = [check_worked_entry(block, result.flat[entry]) for block in blocks]
                assert any(checked) or not step.message or step.message.source == "E"
        sheet.show_page(PageDrawer().draw(blocks))
        sheet.grab()


@pytest.mark.parametrize("text", [PROGRAMS[name] for name in LAYERS], ids=LAYERS)
def test_the_lit_entries_are_those_that_a_nudge_of_the_input_moves(text):
    document = parse(text)
    trace = document.steps()
    for step in trace:
        message = step.message
        if message and message.node == "out" and message.source in trace.run.parameters:
            if trace.graph.nodes["out"].inputs.count(message.source) > 1:
                continue
            if len(trace.graph.consumers[message.source]) > 1:
                continue
            entry = message.downstream.size // 2
            nudged = np.array(trace.run.value(message.source))
            nudged.flat[entry] += 1e-7
            moved = set_values(document, {message.source: nudged}).run().value("out")
            slopes = ((moved - trace.run.value("out")) / 1e-7).ravel()
            shown = next(b for b in Narrator(trace).page(step, entry) if hasattr(b, "feeders"))
            assert sorted(shown.feeders) == list(np.flatnonzero(np.abs(slopes) > 1e-7))
            found = feeders(message, entry)
            np.testing.assert_allclose(found.slopes, slopes[found.places], atol=1e-5)


@each_model
def test_the_commands_print_it_and_the_checks_pass(model):
    for command in ("grad", "steps", "derive", "cost"):
        assert ran(command, model)
    assert json.loads(ran("steps", model, "--json"))["steps"]
    assert json.loads(ran("check", model, "--json"))["ok"]
    run = load(model).run()
    for name in run.parameters:
        found = Jacobian(run, "J", name).block(slice(None), slice(None))
        np.testing.assert_allclose(found.ravel(), np.ravel(run.gradient(name)), atol=1e-12)


@pytest.mark.parametrize("text", list(CASES.values())[3::4], ids=list(CASES)[3::4])
def test_each_known_mistake_is_found_in_a_users_gradients(model):
    run, mine = load(model).run(), model.with_name("mine.npz")
    np.savez(mine, **run.gradients)
    assert json.loads(ran("check", model, "--against", mine, "--json"))["ok"]
    for mistake in MISTAKES:
        wrong = with_mistake(run, mistake).gradients
        if not all(np.allclose(wrong[name], run.gradients[name]) for name in wrong):
            np.savez(mine, **wrong)
            report = json.loads(ran("check", model, "--against", mine, "--json", status=1))
            assert report["mistake"] != "unknown", mistake


@each_model
def test_practice_accepts_its_own_answers_on_a_variant(model):
    document = load(model)
    practice = Practice(variant(document, 1).steps())
    assert practice.questions or practice.caution
    for question in practice.questions:
        assert practice.hint(question)
        assert practice.formula(question)
        practice.ingredients(question)
        assert practice.mark(question, question.solution).is_right


@each_case
def test_files_keep_every_entry(model):
    document = load(model)
    run = document.run()
    for ending in (".json", ".npz", ".gxp"):
        export(document, saved := model.with_suffix(ending))
        assert ran("diff", model, saved).startswith("The same")
    export(document, table := model.with_suffix(".csv"))
    read = {name: np.full(np.shape(value), np.nan) for name, value in run.values.items()}
    for row in csv.DictReader(table.read_text("utf-8-sig").splitlines()):
        step = [int(row["t"]) - 1] if row["t"] else []
        inner = [int(row[axis]) for axis in ("row", "column") if row[axis]]
        read[row["name"]][*step, *json.loads(row.get("slice") or "[]"), *inner] = float(
            row["value"]
        )
    read.pop("E", None)  # Of a table of words, only the rows in use are written.
    np.testing.assert_equal(read, {name: run.values[name] for name in read})


@pytest.mark.parametrize("text", [CASES["convolution and pooling"]], ids=["convolution"])
def test_pictures_and_pages_are_written(qapp, model):
    document = load(model)
    last = len(document.steps()) - 2
    export(document, model.with_suffix(".png"), "graph", step=last)
    export(document, model.with_suffix(".svg"), "inspector", step=last)
    export(document, model.with_suffix(".pdf"), "steps", step=last, in_view=True)
    export(document, model.with_suffix(".html"))
    for ending in (".png", ".svg", ".pdf", ".html"):
        assert model.with_suffix(ending).stat().st_size > 2000


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    ("kind", "texts"), [("derivation", MODELS.values()), ("worksheet", [CASES["causal heads"]])]
)
def test_the_latex_compiles(tmp_path, kind, texts):
    bodies, one = [], tmp_path / "one.tex"
    for text in texts:
        export(parse(text), one, kind)
        preamble, _, rest = one.read_text("utf-8").partition(r"\begin{document}")
        bodies.append(rest.partition(r"\end{document}")[0])
    whole = "\n".join([preamble, r"\begin{document}", *bodies, r"\end{document}"])
    (tmp_path / "all.tex").write_text(whole, "utf-8")
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, timeout=100)
    assert done.returncode == 0, done.stdout[-1500:].decode(errors="replace")
    assert "[1, 1, :, :]" in whole
    assert not any(r"\glyph" in body for body in bodies), "a sign of ours has no LaTeX"
