import pytest

from gradient_core import lessons, load, parse
from gradient_core.document.notices import cautions
from support import command

GIVEN = "x = [1, 2]\nW = [[1, 2], [3, 4]]\n"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("z = W·x + 1", "Line 3 multiplies entry by entry"),
        ("a = 2\nz = sum(x × x)", "Line 4 multiplies entry by entry"),
        ("z = (2 * x)·x ** 2", "Line 3 multiplies entry by entry"),
        ("J = sum(W @ x)\nrate = 0.1", "rate depends on nothing"),
    ],
)
def test_a_likely_misreading_is_pointed_out(lines, said, tmp_path):
    (path := tmp_path / "model.grad").write_text(GIVEN + lines, "utf-8")
    done = command("grad", path, "--json")
    assert (done.returncode, said in done.stderr) == (0, True)


@pytest.mark.parametrize(
    "lines", ["", "z = 2·x", "z = 2·x * x", "z = x ⊙ x", "z = 2 × (x * x)", "z = x * x # a·b"]
)
def test_what_is_plainly_meant_is_left_alone(lines):
    assert not cautions(parse(GIVEN + lines))


def test_no_lesson_has_one():
    assert not [name for name in lessons() if cautions(load(name))]
