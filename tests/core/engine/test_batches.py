"""Random models against finite differences, and a batch against its examples run alone."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from random_models import any_model, timed_model, wrong_gradients

from gradient_core import InputError, Sentence, Timeline, lessons, load, parse
from gradient_core.engine.ragged_run import run_batch
from gradient_core.engine.run import run_pass
from gradient_core.ops import time


@pytest.mark.parametrize("seed", range(16))
def test_random_model_agrees_with_finite_differences(seed):
    assert not wrong_gradients(parse(any_model(seed)).run())


def assert_is_sum_of(batch, alone):
    assert_allclose(batch.loss, sum(run.loss for run in alone), atol=1e-12)
    for name, gradient in batch.gradients.items():
        if not isinstance(gradient, list):
            assert_allclose(gradient, sum(run.gradient(name) for run in alone), atol=1e-12)
            continue
        for number, run in enumerate(alone):
            assert_allclose(batch.value(name)[number], run.value(name), atol=1e-12)
            assert_allclose(gradient[number], run.gradient(name), atol=1e-12)


def check_batch(text, lengths):
    document, random = parse(text), np.random.default_rng(0)
    shape = document.run().value("x").shape[1:]
    examples = [random.uniform(-1, 1, (length, *shape)) for length in lengths]
    alone = [document.run({"x": [example]}) for example in examples]
    assert_is_sum_of(document.run({"x": examples}), alone)


@pytest.mark.parametrize("seed", range(15))
def test_ragged_batch_with_empty_examples(seed):
    check_batch(timed_model(seed, ragged=True), [(2, 0, 4, 1, 4), (0, 1), (0, 0)][seed % 3])


@pytest.mark.parametrize("seed", range(15))
def test_ragged_batch_with_ends_and_means(seed):
    check_batch(timed_model(seed), (2, 1, 4, 2))


@pytest.mark.parametrize("lesson", [name for name in lessons() if load(name).reads_sentence])
def test_sentences_in_one_batch(lesson):
    texts = ["Paris is in France", "Hilton", "the museums in Paris are in Paris"]
    graph = load(lesson).graph
    is_whole = any(node.op is time.stack for node in graph.nodes.values())
    texts += [""] if graph.sequences and not is_whole else []
    sentences = [Sentence.of(text, {"Paris": "LOC"}) for text in texts]
    feed = replace(load(lesson).feed, sentences=sentences, training=False)
    alone = (replace(feed, sentences=[sentence], known=feed.lexicon) for sentence in sentences)
    assert_is_sum_of(run_batch(feed), list(map(run_pass, alone)))


@pytest.mark.parametrize(
    ("batch", "words"),
    [
        ({"z": [[1]]}, "z is not an input"),
        ({"x": [[1], [2]], "y": [[1]]}, "same number of examples"),
        ({"x": [[1], [2, 3]], "y": [[1], [2]]}, "unequal length"),
        ({"x": [[1], [[2, 3]]], "y": [[1], [2]]}, "differ in shape"),
    ],
)
def test_a_bad_batch_is_refused(batch, words):
    with pytest.raises(InputError, match=words):
        load("scalar-rnn").run(batch)


def test_steps_and_timelines_are_of_one_example():
    document = load("scalar-rnn")
    run = document.run({"x": [[1], [2, 3]], "y": [[1], [2, 3]]})
    for explain in (document.steps, Timeline):
        with pytest.raises(InputError, match="one example"):
            explain(run)
