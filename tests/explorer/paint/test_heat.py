import numpy as np
import pytest
from PySide6.QtCore import QRectF

from gradient_explorer.paint.heat import NEARLY_0, NUMBER_WIDTH, _fitted_numbers, shows_numbers


@pytest.mark.parametrize("size", [5e-3, 9e-4, 3e-7, 2e-12, 7e-120])
def test_a_number_that_matters_never_reads_as_nearly_zero(qapp, size):
    texts, _ = _fitted_numbers(np.array([[size, -size]]), NUMBER_WIDTH - 4, 10)
    assert NEARLY_0 not in texts


def test_a_negligible_one_may(qapp):
    assert _fitted_numbers(np.array([[1, -3e-17]]), NUMBER_WIDTH - 4, 10) == (["1", NEARLY_0], 10)


def test_small_whole_numbers_fit_where_fractions_do_not():
    rect, whole = QRectF(0, 0, 104, 40), np.array([[1.0, -2, 3, 0, 5]])
    assert shows_numbers(rect, whole)
    assert not shows_numbers(rect, whole / 3)
