"""Cuts training data into batches of arrays.

An example is a window, a sentence or a row of numbers, depending on what the model reads. A batch
depends only on the seed and the number of its update, so any update can be repeated later.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby, product
from math import ceil

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.plan import Plan
from gradient_core.keys import Key
from gradient_core.ops import inputs
from gradient_core.ops.operation import Level
from gradient_core.ops.packing import Packing
from gradient_core.text.lexicon import UNKNOWN_ID, WORD, Lexicon
from gradient_core.text.sentence import Sentence
from gradient_core.text.tokens import Tokens

#: This many batches are prepared together, which is faster than preparing each alone.
BLOCK = 32


@dataclass(frozen=True, slots=True)
class Batch:
    #: Which examples, in the order of their rows.
    examples: Array
    packing: Packing
    arrays: dict[Key, Array]

    def by_length(self, sequences: Collection[Key]) -> Iterator["Batch"]:
        """Its groups of equally long examples, longest first."""
        owners, stop = self.packing.places[1], 0
        for length, group in groupby(self.packing.lengths.tolist()):
            own = slice(first := stop, stop := stop + len(list(group)))
            steps = np.flatnonzero((owners >= first) & (owners < stop))
            arrays = {
                key: array[steps] if key in sequences else array[own]
                for key, array in self.arrays.items()
            }
            yield Batch(self.examples[own], even_packing(stop - first, length), arrays)


@lru_cache(256)
def packing_of(lengths: tuple[int, ...]) -> Packing:
    return Packing(lengths)


@lru_cache(16)
def even_packing(examples: int, *steps: int) -> Packing:
    return Packing(*(np.full(examples, each) for each in steps or (0,)))


def _cut(chosen: Array, arrays: dict[Key, Array], size: int, *steps: int) -> list[Batch]:
    slices = (slice(first, first + size) for first in range(0, len(chosen), size))
    return [
        Batch(
            part := chosen[rows],
            even_packing(len(part), *steps),
            {key: array[rows] for key, array in arrays.items()},
        )
        for rows in slices
    ]


class Examples:
    """A set of examples for one model."""

    count: int
    usual_batch: int

    def batches(self, chosen: Array, size: int) -> list[Batch]:
        """Cuts the chosen examples, in that order, into batches of `size`."""
        raise NotImplementedError

    def for_epoch(self, random: np.random.Generator, word_dropout: float) -> "Examples":
        return self

    def arranged(self, chosen: Array, size: int, random: np.random.Generator) -> Array:
        """A block's examples in the order that suits batching."""
        return chosen

    def in_order(self, size: int) -> Iterator[Batch]:
        for first in range(0, self.count, size):
            yield from self.batches(np.arange(first, min(first + size, self.count)), size)


class Text(Examples):
    """Examples that come from sentences."""

    def __init__(self, tokens: Tokens, plan: Plan) -> None:
        self.tokens, self.plan = tokens, plan
        self.readers = [
            (key, call.op, call)
            for key, call in plan.calls.items()
            if isinstance(call.op, inputs.FromSentence)
        ]
        self._read(np.empty(0, int))

    def _read(self, positions: Array, level: Level | None = None) -> dict[Key, Array]:
        return {
            key: op.read(call, self.tokens, positions)
            for key, op, call in self.readers
            if level in (None, call.level)
        }

    @cached_property
    def _frequency(self) -> Array:
        ids = self.tokens.ids(WORD)
        return np.asarray(np.bincount(ids)[ids])

    def for_epoch(self, random: np.random.Generator, word_dropout: float) -> "Text":
        """Hides some words as <unk>, mostly rare ones, so that the model learns about new words."""
        if not word_dropout or any(op is inputs.next_words for _, op, _ in self.readers):
            return self
        hidden = random.random(len(self.tokens)) * (word_dropout + self._frequency) < word_dropout
        return type(self)(self.tokens.masking(hidden), self.plan)

    def positions(self, batch: Batch) -> Array:
        """The word that each of a batch's steps reads, or without steps, each of its examples."""
        raise NotImplementedError

    def sentence(self, example: int) -> Sentence:
        raise NotImplementedError

    def _as_seen(self, number: int, centre: int) -> Sentence:
        """The sentence as the model saw it in this epoch, with the same words hidden."""
        ids = self.tokens.ids(WORD)[self.tokens.starts[number] : self.tokens.starts[number + 1]]
        masked = tuple(np.flatnonzero(ids == UNKNOWN_ID).tolist())
        return replace(
            in_own_script(self.tokens.sentences[number], self.tokens.lexicon),
            centre=centre,
            masked=masked,
        )


def in_own_script(sentence: Sentence, lexicon: Lexicon) -> Sentence:
    """Adapts a corpus's sentence to the model: for a model of characters, no spaces are added."""
    if not lexicon.by_character:
        return sentence
    return replace(sentence, text="".join(sentence.words), by_character=True)


class Windows(Text):
    """An example is one word with its neighbours."""

    usual_batch = 256

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.tokens)

    def batches(self, chosen: Array, size: int) -> list[Batch]:
        return _cut(chosen, self._read(chosen), size)

    def positions(self, batch: Batch) -> Array:
        return batch.examples

    def sentence(self, example: int) -> Sentence:
        number = int(self.tokens.owner[example])
        return self._as_seen(number, int(example - self.tokens.starts[number]))


class Sentences(Text):
    """An example is a sentence."""

    usual_batch = 32

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.tokens.sentences)

    @cached_property
    def _lengths(self) -> Array:
        return np.diff(self.tokens.starts)

    @cached_property
    def _starts(self) -> Array:
        return self.tokens.starts

    def arranged(self, chosen: Array, size: int, random: np.random.Generator) -> Array:
        """Puts sentences of similar length in the same batch.

        A batch's loop runs for as many steps as its longest sentence, so this about halves the
        steps. A model whose shapes follow the length runs once for each length in the batch.
        """
        whole = len(chosen) // size * size
        by_length = chosen[:whole][np.argsort(-self._lengths[chosen[:whole]], kind="stable")]
        return np.concatenate(
            [random.permutation(by_length.reshape(-1, size)).ravel(), chosen[whole:]]
        )

    def batches(self, chosen: Array, size: int) -> list[Batch]:
        found, lengths = [], self._lengths[chosen].tolist()
        for first in range(0, len(chosen), size):
            packing = packing_of(tuple(sorted(own := lengths[first : first + size], reverse=True)))
            order = sorted(range(len(own)), key=own.__getitem__, reverse=True)
            found.append(Batch(chosen[first : first + size].take(order), packing, {}))
        positions = np.concatenate([self.positions(batch) for batch in found])
        arrays, start = self._read(positions, Level.TOKEN), 0
        for batch in found:
            rows = slice(start, start := start + batch.packing.tokens)
            batch.arrays.update({key: array[rows] for key, array in arrays.items()})
        return found

    def positions(self, batch: Batch) -> Array:
        step, example = batch.packing.places
        return np.asarray(self._starts.take(batch.examples).take(example) + step)

    def sentence(self, example: int) -> Sentence:
        return self._as_seen(example, 0)


class WordsInSentences(Windows, Sentences):
    """An example is one word with its whole sentence, as for a model of words() and label()."""

    usual_batch = Sentences.usual_batch

    @cached_property
    def _lengths(self) -> Array:
        return np.asarray(np.diff(self.tokens.starts)[self.tokens.owner])

    @cached_property
    def _starts(self) -> Array:
        return np.asarray(self.tokens.starts[self.tokens.owner])

    def batches(self, chosen: Array, size: int) -> list[Batch]:
        found = Sentences.batches(self, chosen, size)
        for batch in found:
            batch.arrays.update(self._read(batch.examples, Level.EXAMPLE))
        return found

    def positions(self, batch: Batch) -> Array:
        return Sentences.positions(self, batch)


def levels_read(plan: Plan) -> set[Level]:
    """Whether the model reads every word of a sentence, or one centre word, or both."""
    return {call.level for call in plan.calls.values() if isinstance(call.op, inputs.FromSentence)}


def text_examples(sentences: Sequence[Sentence], lexicon: Lexicon, plan: Plan) -> Text:
    levels = levels_read(plan)
    kind: type[Text] = Windows
    if Level.TOKEN in levels:
        kind = WordsInSentences if Level.EXAMPLE in levels else Sentences
    return kind(Tokens.of([sentence for sentence in sentences if sentence.words], lexicon), plan)


class Rows(Examples):
    """An example is a row of a table of numbers."""

    usual_batch = 32

    def __init__(self, values: dict[Key, Array], plan: Plan) -> None:
        self.values, self.plan = values, plan
        self.count = len(next(iter(values.values())))

    def batches(self, chosen: Array, size: int) -> list[Batch]:
        arrays = {key: values[chosen] for key, values in self.values.items()}
        found = _cut(chosen, arrays, size, *map(max, self.plan.clocks))
        for batch, key in product(found, arrays.keys() & self.plan.graph.sequences):
            batch.arrays[key] = np.concatenate(batch.arrays[key].swapaxes(0, 1))
        return found


class Schedule:
    """Which examples each update sees."""

    def __init__(self, examples: Examples, size: int, seed: int, word_dropout: float) -> None:
        self.examples, self.size, self.seed, self.word_dropout = examples, size, seed, word_dropout
        self.per_epoch = ceil(examples.count / size)
        self._epoch: tuple[int, Examples, Array] | None = None
        self._block: tuple[tuple[int, int], list[Batch]] | None = None

    def epoch(self, number: int) -> tuple[Examples, Array]:
        """The examples as that epoch sees them, and their order."""
        if self._epoch is None or self._epoch[0] != number:
            random = np.random.default_rng([self.seed, 1, number])
            self._epoch = (
                number,
                self.examples.for_epoch(random, self.word_dropout),
                random.permutation(self.examples.count),
            )
        return self._epoch[1:]

    def batch(self, done: int) -> Batch:
        """The batch that comes after so many updates."""
        epoch, number = divmod(done, self.per_epoch)
        block, place = divmod(number, BLOCK)
        if self._block is None or self._block[0] != (epoch, block):
            examples, order = self.epoch(epoch)
            chosen = order[block * BLOCK * self.size : (block + 1) * BLOCK * self.size]
            chosen = examples.arranged(
                chosen, self.size, np.random.default_rng([self.seed, 2, epoch, block])
            )
            self._block = (epoch, block), examples.batches(chosen, self.size)
        return self._block[1][place]
