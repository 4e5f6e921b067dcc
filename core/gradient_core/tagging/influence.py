"""Shows how much each word pushed a tagger towards its decision, and where the gradient goes.

If "Paris" is tagged LOC and the runner-up is PER, the *margin* is score(LOC) − score(PER). A word's
*push* is its vector times the margin's gradient by that vector. In a linear model the pushes and
the bias add up to the margin exactly.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.backward import Backward
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.keys import Key
from gradient_core.ops import indexing, inputs
from gradient_core.ops.operation import Name
from gradient_core.tagging.best_tags import Prediction
from gradient_core.tagging.judgements import Judgement, origin
from gradient_core.tagging.tagger import Tagger
from gradient_core.text.lexicon import PADDING, UNKNOWN_ID, WORD
from gradient_core.text.tags import type_of

NEIGHBOURS = 6


@dataclass(frozen=True)
class Slot:
    word: str
    #: Its place, counted from the word that is judged.
    offset: int
    #: The word's push, added up over all its features. A positive one favours the chosen class.
    push: float
    #: The loss's gradient by the word's vector in this slot.
    gradient: Array | None


@dataclass(frozen=True)
class TableRow:
    word: str
    uses: int
    gradient: Array


@dataclass(frozen=True)
class Influence:
    word: str
    chosen: str
    rival: str
    confidence: float
    slots: list[Slot]
    #: The word table's gradient: for each word, the sum over the slots where it stands.
    rows: list[TableRow]
    #: The words whose vectors are nearest to the judged word's, with their cosines.
    neighbours: list[tuple[str, float]]


def _lookups(run: Run) -> dict[Key, tuple[Key, Key]]:
    """Each node that looks words up, with its table and its ids."""
    found = {}
    for key in run.plan.order:
        node = run.graph.nodes[key]
        if node.op is indexing.index and not node.options and len(node.inputs) == 2:
            table, ids = (origin(run.graph, source) for source in node.sources)
            if (
                run.graph.nodes[ids].op in (inputs.window, inputs.words)
                and len(run.plan.values[table].shape) == 2
            ):
                found[key] = table, ids
    return found


def _by_offset(run: Run, ids: Key, rows: Array, position: int) -> dict[int, Array]:
    """The vector that each word has in `rows`, which belong to a lookup of these ids."""
    slots = rows.reshape(-1, rows.shape[-1])
    return dict(enumerate(slots, -position if run.is_sequence(ids) else -(len(slots) // 2)))


def influence(run: Run, tagger: Tagger, prediction: Prediction, position: int) -> Influence:
    """Explains the decision on the word at `position`.

    `run` is the pass on the prediction's sentence. If the model has a window, it is at `position`.
    """
    kinds, scores = [type_of(name) for name in prediction.classes], prediction.scores[position]
    chosen = type_of(prediction.tags[position])
    best, rival = (
        max((i for i, kind in enumerate(kinds) if (kind == chosen) == same), key=scores.__getitem__)
        for same in (True, False)
    )
    margin = np.zeros(len(kinds))
    margin[[best, rival]] = 1, -1
    words, lookups = prediction.sentence.words, _lookups(run)
    pushes = _pushes(run, tagger.judgement, margin, lookups, position)
    gradients, rows, neighbours = {}, [], []
    found = [key for key, (_, ids) in lookups.items() if run.plan.calls[ids].options["of"] == WORD]
    if found:
        table, ids = lookups[key := found[0]]
        gradients = _by_offset(run, ids, run.rows(Name("gradient", key)), position)
        rows, neighbours = _table_rows(run, table, ids), nearest(run, table, words[position])
    slots = []
    for offset, push in sorted(pushes.items()):
        word = words[position + offset] if 0 <= position + offset < len(words) else PADDING
        slots.append(Slot(word, offset, push, gradients.get(offset)))
    confidence = prediction.confidence(position)
    return Influence(words[position], chosen, kinds[rival], confidence, slots, rows, neighbours)


def _pushes(
    run: Run,
    judged: Judgement,
    margin: Array,
    lookups: Mapping[Key, tuple[Key, Key]],
    position: int,
) -> dict[int, float]:
    """For each offset, its vectors times the gradient of `margin` · scores by those vectors."""
    scores = judged.scores
    values = run.rows(Name("value", scores))
    seed, entries = np.zeros(values.shape), np.arange(values.size).reshape(values.shape)
    own = judged.by_word(run.plan, entries)[position if run.is_sequence(judged.target) else 0]
    seed.flat[own] = margin[-len(own) :]  # A yes/no model's one score is that of the last class.
    backward = Backward(run.plan, [scores])
    wanted = [Name("gradient", key) for key in lookups if key in backward.arriving]
    program = Program(backward.equations, wanted)
    found = program.run(run.packing, lambda name: seed if name.role == "seed" else run.rows(name))
    pushes: dict[int, float] = {}
    for (_, key), slopes in found.items():
        products = slopes * run.rows(Name("value", key))
        for offset, terms in _by_offset(run, lookups[key][1], products, position).items():
            pushes[offset] = pushes.get(offset, 0) + float(terms.sum())
    return pushes


def _table_rows(run: Run, table: Key, ids: Key) -> list[TableRow]:
    if rows_in_use(run, table) is None or not run.has_gradient(table):
        return []
    uses, gradient = Counter(run.value(ids).astype(int).tolist()), run.gradient(table)
    return [
        TableRow(run.feed.lexicon.words[number], count, gradient[number])
        for number, count in uses.items()
    ]


def nearest(run: Run, table: Key, word: str) -> list[tuple[str, float]]:
    lexicon, vectors = run.feed.lexicon, run.value(table)
    number = int(lexicon.ids([word])[0])
    if len(vectors) != len(lexicon.words) or (lexicon.is_closed and number == UNKNOWN_ID):
        return []
    with np.errstate(all="ignore"):
        lengths = np.sqrt(np.vecdot(vectors, vectors))
        cosines = np.nan_to_num(vectors @ vectors[number] / (lengths * lengths[number]), nan=-1)
    order = (int(other) for other in np.argsort(-cosines)[: NEIGHBOURS + 1] if other != number)
    return [(lexicon.words[other], float(cosines[other])) for other in order][:NEIGHBOURS]
