"""The LaTeX compiles, users' text stays text in it, and the answer key is right."""

import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from gradient_core import InputError, lessons, load, parse
from gradient_core.explain.derivation import Derivation
from gradient_core.export import export
from support import CASES, command

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
HOSTILE = r"""\input{x} 50% a_b #1 $x$ & ~^ <script> "q" `a' [1] }{ 파리 δ é ^^5c \end{document}"""


def written(document, folder, kind=None, **options):
    export(document, folder / "a.tex", kind, **options)
    return (folder / "a.tex").read_text("utf-8")


def compiled(source, folder):
    (folder / "b.tex").write_text(source, "utf-8")
    words = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "b.tex"]
    done = subprocess.run(words, cwd=folder, capture_output=True, errors="replace", timeout=120)
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Missing character" not in (folder / "b.log").read_text("latin-1")
    return folder / "b.pdf"


@needs_tex
def test_the_derivation_of_every_case_and_lesson_compiles(tmp_path):
    documents = [*(parse(case["equations"]) for case in CASES), *map(load, lessons())]
    documents.append(
        parse("δ = param([1, 2])\n가중치 = 3\nW_hh_2 = 1\né = 2\ny = δ * 가중치 * W_hh_2 * é")
    )
    parts = [
        re.split(r"\\(?:begin|end)\{document\}", written(each, tmp_path)) for each in documents
    ]
    bodies = "\n".join(body for _, body, _ in parts)
    assert compiled(rf"{parts[0][0]}\begin{{document}}{bodies}\end{{document}}", tmp_path).exists()


@needs_tex
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_a_worksheet_prints_notes_as_they_were_typed(tmp_path):
    document = replace(load("scalar-rnn"), title=HOSTILE)
    pdf = compiled(written(document, tmp_path, "worksheet", note=HOSTILE, variants=2), tmp_path)
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, encoding="utf-8").stdout
    for typed in (
        r"\input{x} 50%",
        "#1 $x$ &",
        "<script>",
        "[U+D30C]",
        r"\end{document}",
        "answer key",
    ):
        assert typed in " ".join(text.split())


def test_the_document_has_the_derivation_as_the_window_shows_it(tmp_path):
    source = written(load("rnn"), tmp_path)
    for line in Derivation(load("rnn").run()).lines:
        assert rf"\formula{{{line.latex}}}" in source
    source = written(parse("x = 2\ny = exp(x) + sin(x) + log(x) + cos(x) + x * x"), tmp_path)
    assert re.search(r"\\qquad \{\} [+-] [^+-]", source)


def test_variants_are_seeded_and_the_key_answers_each(tmp_path):
    document = parse("x = 4\nw = param(2)\ny = w * x * x ** 2")
    source = written(document, tmp_path, "worksheet", variants=5)
    assert source == written(document, tmp_path, "worksheet", variants=5)
    reseeded = replace(document, settings=replace(document.settings, seed=1))
    assert source != written(reseeded, tmp_path, "worksheet", variants=5)

    def numbers(symbol):
        return np.array(re.findall(rf"[{{ ]{re.escape(symbol)} = ([-\d.]+)\}}", source), float)

    x, w = numbers("x"), numbers("w")
    assert len(set(zip(x, w, strict=True))) == 5
    np.testing.assert_allclose(numbers(r"\frac{\partial y}{\partial x}"), 3 * w * x**2, 1e-3)
    assert "y = -" not in source.partition("answer key")[0]


def test_thirty_sheets_of_a_tiny_model_all_differ(tmp_path):
    source = written(load("slope"), tmp_path, "worksheet", variants=30)
    assert len(set(re.findall(r"\\formula\{x = ([-\d.]+)\}", source))) == 30


def test_a_sheet_keeps_the_targets_the_rates_and_the_lines_as_written(tmp_path):
    text = (
        "x = [1, 2]\nk = 1\nr = 0.1\nw = param([1, -1])\np = sigmoid(w @ x)\n"
        "J = -(k * log(p) + (1 - k) * log(1 - p)) + r * sum(w ** 2)"
    )
    source = written(parse(text), tmp_path, "worksheet", variants=8)
    assert source.count(r"\formula{k = 1}") == source.count(r"\formula{r = 0.1}") == 8
    assert r"\partial k}" not in source.partition("answer key")[0]
    assert "{(1)}" not in source


def test_a_model_too_large_for_a_worksheet_is_refused(tmp_path):
    with pytest.raises(InputError, match="W is 20 × 2, too large to work by hand"):
        written(parse("W = param(shape=(20, 2))\ny = sum(W)"), tmp_path, "worksheet")


def test_the_first_sheet_can_keep_the_model_s_own_numbers(tmp_path):
    source = written(load("slope"), tmp_path, "worksheet", variants=2, own_numbers=True)
    first, second = re.findall(r"\\formula\{x = ([-\d.]+)\}", source)
    assert first == "4" != second
    command("export", "slope", tmp_path / "set.tex", "--as", "worksheet", "--set", "x=7")
    assert r"\formula{x = 7}" in (tmp_path / "set.tex").read_text("utf-8")
