import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from gradient_core.notation.formulas import italic
from gradient_explorer.paint.typeset import Formula


def picture(latex):
    image = QImage(300, 80, QImage.Format.Format_Grayscale8)
    image.fill(255)
    with QPainter(image) as painter:
        Formula(latex, "#000000").draw(painter, 0, 0, 1)
    return np.array(image.constBits())


def test_korean_names_are_written_and_not_left_as_blocks(qapp):
    formula = Formula(rf"\frac{{\partial J}}{{\partial {italic('가중치').latex}_t}}", "#000000")
    assert [text for text, place in formula._runs if place.width() > 30] == ["가중치"]
    ink = (picture(italic("가중치").latex) < 128).sum()
    assert 0 < ink < (picture(r"\text{■■■}") < 128).sum() / 2


@pytest.mark.parametrize(
    "latex",
    [
        r"\left(\frac{\partial J}{\partial (Ux_{t})}\right)_{\text{via } z}",
        r"\left\| \left(\frac{a}{\sqrt{b^{2}}} + c\right)^{\top} \right\| \sum_{i} |x_{i}|",
    ],
)
def test_the_quick_row_sets_what_ziamath_itself_does(qapp, monkeypatch, latex):
    from gradient_explorer.paint.typeset_rows import Row

    quick = picture(latex)
    monkeypatch.delattr(Row, "_get_height_nostretch")
    np.testing.assert_array_equal(quick, picture(latex))


def test_deep_nesting_does_not_double_the_work_at_each_level(qapp, monkeypatch):
    from gradient_explorer.paint.typeset_rows import Row

    rows, build = [], Row._setup
    monkeypatch.setattr(Row, "_setup", lambda row, **more: rows.append(build(row, **more)))
    Formula(r"\left(\frac{1}{" * 5 + "x" + r"}\right)" * 5, "#000000")
    assert 5 < len(rows) < 200
