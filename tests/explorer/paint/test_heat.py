import numpy as np
import pytest

from gradient_explorer.paint.heat import NEARLY_0, NUMBER_WIDTH, _fitted_numbers


@pytest.mark.parametrize("size", [5e-3, 9e-4, 3e-7, 2e-12, 7e-120])
def test_a_number_that_matters_never_reads_as_nearly_zero(qapp, size):
    texts, _ = _fitted_numbers(np.array([[size, -size]]), NUMBER_WIDTH - 4, 10)
    assert NEARLY_0 not in texts


def test_a_negligible_one_may(qapp):
    assert _fitted_numbers(np.array([[1, -3e-17]]), NUMBER_WIDTH - 4, 10) == (["1", NEARLY_0], 10)
