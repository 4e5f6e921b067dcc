"""Which words a model's numbers belong to."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.engine.plan import analyse
from gradient_core.engine.run import Run
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import indexing, inputs, shapes
from gradient_core.ops.operation import Name, Term

#: The shapes that a run's nodes would have for a sentence with one more word.
_longer_shapes: WeakKeyDictionary[Run, dict[Key, Shape]] = WeakKeyDictionary()


def rows_in_use(run: Run, key: Key) -> Array | None:
    """For a table with a row for each word, the ids that are looked up in it; else None."""
    if not run.feed.is_word_table(key):
        return None
    used = [np.empty(0, int)]
    for user, port in run.graph.consumers[key]:
        node = run.graph.nodes[user]
        if node.op is not indexing.index or node.options or port or user not in run.plan.calls:
            return np.arange(run.plan.values[key].shape[0])
        used.append(run.rows(Name("value", node.inputs[1] or NOWHERE)).astype(int).ravel())
    # np.unique would import numpy.ma, which shows in the start-up time.
    return np.array(
        sorted(set((np.concatenate(used) % run.plan.values[key].shape[0]).tolist())), int
    )


def row_words(run: Run, key: Key) -> list[str] | None:
    """The word of each entry of a window, or of each row that a window picks from a table."""
    node = run.graph.nodes[key]
    if node.op is indexing.index and not node.options and node.inputs[1]:
        key = node.inputs[1]
    if run.graph.nodes[key].op is not inputs.window or key not in run.plan.values:
        return None
    names = inputs.window.names(run.plan.calls[key], run.feed.lexicon)
    return [names[int(number)] for number in run.value(key)]


def shown_part(run: Run, key: Key, array: Array) -> tuple[Array, Sequence[str] | None]:
    """Of a table of words only the rows in use; anything else whole. With the rows' words."""
    if array.ndim == 2 and (ids := rows_in_use(run, key)) is not None:
        return array[ids], [run.feed.lexicon.words[number] for number in ids]
    words = row_words(run, key) if array.ndim == 2 else None
    return array, words or axis_words(run, key, -2)


def step_words(run: Run, key: Key | None = None) -> tuple[str, ...] | None:
    """The word at each step, if the steps are those of the sentence.

    In a model with sequences of several lengths, `key` says whose steps are meant.
    """
    clock, words = run.plan.clock_of(key or NOWHERE), run.feed.sentences[0].words
    reads = any(
        isinstance(run.graph.nodes[each].op, inputs.FromSentence)
        for each in run.graph.sequences
        if run.plan.clock_of(each) == clock
    )
    return words if reads and len(words) == run.packing.on(clock).longest else None


def _reverses(call: Term) -> bool:
    parts = call.options["parts"] if call.op is indexing.index else ()
    steps = (part.step for part in parts or () if isinstance(part, indexing.Slice))
    return call.op is shapes.flip or any(isinstance(step, int) and step < 0 for step in steps)


def axis_words(run: Run, key: Key, axis: int) -> Sequence[str] | None:
    """The sentence's words, if this axis of a node has an entry for each. It counts from the end.

    An axis may be as long as the sentence by chance. So the test is that it grows with it.
    """
    words, shape = run.feed.sentences[0].words, run.plan.values[key].shape
    if len(shape) < -axis or shape[axis] != len(words) or not run.graph.sequences:
        return None
    if run not in _longer_shapes:
        facts = run.feed.facts
        longer = analyse(run.graph, replace(facts, words=tuple(n + 1 for n in facts.words)))
        turned = run.graph.downstream({k for k, call in run.plan.calls.items() if _reverses(call)})
        _longer_shapes[run] = {k: v.shape for k, v in longer.values.items() if k not in turned}
    grown = _longer_shapes[run].get(key, ())
    return words if len(grown) == len(shape) and grown[axis] == len(words) + 1 else None


def row_labels(run: Run, key: Key, array: Array) -> Sequence[str] | None:
    """What each row of a node's whole value stands for, where that is more than its number."""
    if not array.ndim or not array.size:
        return None
    if run.feed.is_word_table(key):
        return run.feed.lexicon.words
    if run.is_sequence(key) and len(array) == run.steps_of(key):
        return step_words(run, key) or [f"t = {t}" for t in range(1, len(array) + 1)]
    return row_words(run, key) or (axis_words(run, key, -2) if array.ndim == 2 else None)


def column_words(run: Run, key: Key) -> Sequence[str] | None:
    return axis_words(run, key, -1) if run.plan.values[key].rank > 1 else None
