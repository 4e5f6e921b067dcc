"""What the guidance of the lessons on deep networks and attention says is true of their numbers."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gradient_core import Sentence, lessons, load, set_values


def numbers(name):
    run = load(name).run()
    return run.values, run.gradients


def rows_reached(gradient):
    return np.flatnonzero(np.abs(gradient).sum(axis=1)).tolist()


def test_the_lessons_of_a_chapter_stand_together():
    chapters = [lesson.chapter for lesson in lessons().values()]
    assert chapters == sorted(chapters, key=chapters.index)


def test_a_minibatch_adds_up_a_quarter_of_each_example():
    values, gradients = numbers("minibatch")
    assert_allclose(values["error"], errors := np.array([1, -1, 3, 1]))
    assert_allclose(gradients["losses"], [0.25] * 4)
    assert gradients["b"] == pytest.approx(1) == gradients["error"].sum()
    assert_allclose(gradients["w"], values["X"].T @ errors / 4)


def test_batch_norm_reaches_every_example_and_ignores_a_shift():
    values, gradients = numbers("batch-norm")
    assert_allclose(gradients["y"], [1, 0, 0, 0])
    assert_allclose(gradients["x"], [0.104, -0.128, -0.072, 0.096], atol=1e-6)
    assert gradients["x"].sum() == pytest.approx(0)
    moved = set_values(load("batch-norm"), {"x": values["x"] + 3}).run()
    assert_allclose(moved.values["y"], values["y"])


def test_convolution_sums_the_patches_and_the_kernels_where_pooling_chose():
    values, gradients = numbers("convolution")
    x, kernel = values["x"][0], values["K"][0, 0]
    assert values["p"].ravel().tolist() == [6, 8]
    assert np.argwhere(gradients["y"][0]).tolist() == [[0, 1], [1, 2]]
    assert_allclose(gradients["K"][0, 0], x[0:2, 1:3] + x[1:3, 2:4])
    first, second = np.pad(kernel, ((0, 1), (1, 2))), np.pad(kernel, ((1, 0), (2, 1)))
    assert_allclose(gradients["x"][0], first + second)
    assert (first[1, 2], second[1, 2]) == (1, 1)


def test_the_skip_keeps_the_gradient_from_vanishing():
    assert numbers("residual")[1]["x"] == pytest.approx(1.331)
    assert set_values(load("residual"), {"skip": 0}).run().gradients["x"] == pytest.approx(0.001)


def test_word2vec_pulls_the_neighbour_and_pushes_the_random_words():
    values, gradients = numbers("word2vec")
    centre = values["v_c"]
    assert (rows_reached(gradients["V"]), rows_reached(gradients["U"])) == ([1], [0, 2, 4])
    assert values["noise"][0] == 2
    assert_allclose(gradients["U"][[0, 2, 4]], np.outer([-0.5, 0.88, 0.12], centre), atol=0.005)
    updated = values["U"] - lessons()["word2vec"].rate * gradients["U"]
    before, after = (np.linalg.norm(table - centre, axis=1) for table in (values["U"], updated))
    assert np.sign(after - before).tolist() == [-1, 0, 1, 0, 1]


@pytest.mark.parametrize("sentence", ["the cat sat", "a cat saw a dog", "cats"])
def test_each_value_gets_the_weight_that_the_last_word_gave_it(sentence):
    run = replace(load("attention"), sentence=Sentence.of(sentence)).run()
    weights = run.values["A"]
    assert weights.shape == (len(sentence.split()),) * 2
    assert_allclose(weights.sum(axis=1), 1)
    assert_allclose(run.gradients["V"].T, [weights[-1]] * 2)


def test_only_attention_mixes_tokens_and_never_from_a_later_one():
    gradients = numbers("transformer-block")[1]
    assert rows_reached(gradients["y"]) == rows_reached(gradients["h"]) == [1]
    assert rows_reached(gradients["x"]) == [0, 1]
