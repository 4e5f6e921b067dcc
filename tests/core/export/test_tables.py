"""CSV, copied tensors, comparisons, and what every format has in common."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from gradient_core import InputError, Sentence, load, parse, set_values
from gradient_core.export import TooLarge, compare, export
from gradient_core.export.number_tables import latex_text, numpy_text


def rows_of(document, folder, **options):
    export(document, folder / "a.csv", **options)
    with (folder / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_has_a_row_for_each_entry_with_every_digit(tmp_path):
    run, rows = load("rnn").run(), rows_of(load("rnn"), tmp_path)
    (row,) = (r for r in rows if (r["name"], r["t"], r["row"]) == ("s", "4", "2"))
    assert (row["word"], row["column"]) == ("Paris", "")
    assert (float(row["value"]), float(row["gradient"])) == (
        run.values["s"][3, 2],
        run.gradients["s"][3, 2],
    )
    assert [float(r["gradient"]) for r in rows if r["name"] == "W"] == run.gradients[
        "W"
    ].ravel().tolist()
    assert {r["gradient"] for r in rows if r["name"] == "y"} == {""}


def test_csv_keeps_embeddings_sparse_and_words_as_text(tmp_path):
    words = ["=1+1", "@x", 'a,"b"\nc', "파리", "-2", "unused"]
    sentence = replace(Sentence.from_words(words, ["O"] * 6), centre=2)
    rows = rows_of(replace(load("window-basic"), sentence=sentence), tmp_path)
    assert [r["word"] for r in rows if r["name"] == "E"][::2] == [
        "'=1+1",
        "'@x",
        words[2],
        "파리",
        "'-2",
    ]


def test_a_table_too_large_offers_the_part_at_the_step(tmp_path):
    document = parse("A = param(shape=(1100, 1000))\ns = sum(A)\ny = s * s")
    with pytest.raises(TooLarge, match="1,100,002 rows"):
        export(document, tmp_path / "a.csv")
    assert [row["name"] for row in rows_of(document, tmp_path, step=2, in_view=True)] == ["y", "s"]


@given(arrays(float, array_shapes(min_dims=0, max_dims=3, max_side=7)))
def test_a_tensor_copied_as_numpy_reads_back(array):
    np.testing.assert_array_equal(eval(numpy_text(array), {"np": np}), array, strict=True)  # noqa: S307


def test_a_tensor_copied_as_latex():
    assert latex_text(np.array([[1, -0.123456], [2e-9, np.inf]])) == (
        r"\begin{bmatrix} 1 & -0.1235 \\ 2 \times 10^{-9} & \infty \end{bmatrix}"
    )


def test_a_refused_export_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "a.json").write_text("old")
    with pytest.raises(InputError, match="no step 99"):
        export(load("slope"), path, step=99)
    with pytest.raises(InputError, match="shape mismatch"):
        export(parse("y = [1, 2] + [1, 2, 3]"), path)
    with pytest.raises(InputError, match="holds numpy or torch, not pytorch; did you mean torch"):
        export(load("slope"), tmp_path / "a.py", "pytorch")
    assert [(each.name, each.read_text()) for each in tmp_path.glob("*.*")] == [("a.json", "old")]


def test_a_run_shows_itself_as_a_table():
    page = parse("x = 4\ny = x ** 3").run()._repr_html_()
    assert "<tr><td>x</td><td>scalar</td><td>4</td><td>48</td></tr>" in page
    assert "<td>2; 4</td>" in parse("x = 4\ny = x ** 2").run(batch={"x": [1, 2]})._repr_html_()


def described(a, b, *tolerances):
    return {(d.name, d.role): (d.kind, d.detail) for d in compare(parse(a), parse(b), *tolerances)}


def test_each_kind_of_difference():
    assert described("x = [1, 2]\ny = x @ x", "x = [1, 3]\ny = x @ x") == {
        ("x", "value"): ("numbers", "[1]: 2 → 3"),
        ("x", "gradient"): ("numbers", "[1]: 4 → 6"),
        ("y", "value"): ("numbers", "5 → 10"),
    }
    assert described("x = [1, 1]", "x = [1]")["x", "value"] == ("shape", "2 → 1")
    assert described("x = 1", "z = 1")["z", "gradient"] == ("only in B", "")
    assert described("x = log(-1)", "x = log(-2)") == described("x = 1 / 0", "x = 2 / 0") == {}
    assert described("x = log(-1)", "x = 1") == {("x", "value"): ("numbers", "NaN → 1")}
    assert described("x = 1 / 0", "x = 1", 9, 9) == {("x", "value"): ("numbers", "∞ → 1")}


def test_tolerances():
    assert described("x = 100", "x = 100.001") == {("x", "value"): ("numbers", "100 → 100.001")}
    assert (
        described("x = 100", "x = 100.001", 2e-5, 0)
        == described("x = 0", "x = 0.01", 0, 0.02)
        == {}
    )
    with pytest.raises(InputError, match="tolerance"):
        described("x = 1", "x = 1", -1)


def test_two_sentences_are_compared_word_by_word():
    first = load("window-basic")
    second = replace(first, sentence=first.sentence.retyped("so the museums in Paris are dull"))
    found = {(d.name, d.role): d for d in compare(first, second)}
    assert ("E", "value") not in found
    assert found["E", "gradient"].detail.startswith("['")
    updated = set_values(first, first.steps().update.after)
    assert ("E", "value") in {(d.name, d.role) for d in compare(first, updated)}
