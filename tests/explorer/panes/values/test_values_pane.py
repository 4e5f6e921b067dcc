import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QPushButton

TEXT = "W = param([[1, 2], [3, 4]])\nJ = sum(W ** 2)"


@pytest.fixture
def user(use):
    user = use(TEXT)
    user.select("W")
    assert user.window.docks.panes["values"].isVisible()
    return user


def click_cell(user, row, column):
    table = user.pane("values").table
    user.click(table.viewport(), table.visualRect(table.numbers.index(row, column)).center())


def test_a_cell_is_typed_over(user):
    click_cell(user, 1, 0)
    user.type("-7.5\n")
    np.testing.assert_array_equal(user.run.gradient("W"), [[2, 4], [-15, 8]])


def test_a_block_is_pasted_and_words_are_refused(user):
    for block, expected in [
        ("5\t6\r\n7\t8\r\n", [[5, 6], [7, 8]]),
        ("array([9., 1.])", [[9, 1], [7, 8]]),
        ("[[1. 2. 3.]\n [4. 5. 6.]]", [[1, 2, 3], [4, 5, 6]]),
        ("one, two", [[1, 2, 3], [4, 5, 6]]),
    ]:
        click_cell(user, 0, 0)
        QGuiApplication.clipboard().setText(block)
        user.press("Ctrl+V")
        np.testing.assert_array_equal(user.run.value("W"), expected)
        assert bool(user.said) == block.startswith("one")


def test_a_nudge_shows_the_predicted_change_beside_the_real_one(use):
    user = use("slope")
    user.select("x")
    pane = user.pane("values")
    user.click(pane.nudge_button)
    assert pane.nudged.text() == "Predicted: 48 × 0.01 = 0.48\nReal change of y: 0.481201"
    assert not user.window.isWindowModified()


def test_shape_initialiser_scale_and_file(user, tmp_path, monkeypatch):
    pane = user.pane("values")
    user.enter(pane.shape, "3 x 3")
    user.choose(pane.initialiser, "orthogonal")
    user.enter(pane.scale, "2")
    np.testing.assert_allclose(
        user.run.value("W") @ user.run.value("W").T, 4 * np.eye(3), atol=1e-9
    )
    user.enter(pane.shape, "100000 x 100000")
    assert "at most" in user.said[-1]
    np.save(path := tmp_path / "W.npy", np.ones((4, 5)))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.click(next(each for each in pane.findChildren(QPushButton) if each.text() == "Load…"))
    assert user.run.loss == 20


def test_a_named_size_is_set_with_nothing_selected(use):
    user = use("window-basic")
    user.enter(user.pane("values").settings.sizes["hidden"], "7")
    assert user.run.value("h").shape == (7,)


def test_a_trained_radius_can_go_down_and_up_again_and_a_lost_size_is_told(use):
    user = use("window")
    trained, sizes = user.run.value("W"), user.pane("values").settings.sizes
    sizes["radius"].setFocus()
    user.press("Down", "Down")
    user.enter(sizes["drop"], "0.3")
    user.enter(sizes["radius"], "4")
    assert np.array_equal(user.run.value("W"), trained)
    assert not user.said
    user.enter(sizes["hidden"], "7")
    assert "W, b, U no longer fit" in user.said[-1]
    user.enter(sizes["hidden"], "200")
    assert user.said[-1] == ""
