"""A parameter that is wired to a batch on the canvas serves every example."""

import pytest
from PySide6.QtCore import QPoint


@pytest.mark.parametrize(("examples", "units"), [(5, 4), (2, 2)])
@pytest.mark.parametrize("is_made_from_port", [True, False])
def test_a_bias_has_one_entry_for_each_unit(use, examples, units, is_made_from_port):
    user = use(f"X = input(shape=({examples}, 3))\nW = param(shape=(3, {units}))\nz = X @ W + ...")
    if is_made_from_port:
        user.drag(user.canvas, user.port_of("z", 1), QPoint(120, 480))
        user.type("param\n")
        bias = user.workspace.sole_selection
    else:
        bias = user.add("param", 120, 480)
        user.wire(bias, "z", 1)
    assert user.run.gradient(bias).tolist() == [examples] * units
