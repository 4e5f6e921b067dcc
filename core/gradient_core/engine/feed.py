"""The arrays that a pass starts from: written numbers, seeded weights, sentences and batches."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gradient_core.arrays import Array, Shape
from gradient_core.engine.plan import Facts, Plan
from gradient_core.errors import InputError, OperationError, suggestion
from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.language.sizes import Named
from gradient_core.ops import constants, inputs
from gradient_core.ops.operation import Level, Name, Term
from gradient_core.ops.packing import Packing
from gradient_core.text.lexicon import Lexicon
from gradient_core.text.sentence import LECTURE_SENTENCE, Sentence
from gradient_core.text.tokens import Tokens


@dataclass(frozen=True)
class Feed:
    graph: Graph
    #: Values that replace the seeded ones of inputs and parameters, where the shapes agree.
    weights: Mapping[Key, Array] = field(default_factory=dict)
    sentences: Sequence[Sentence] = (LECTURE_SENTENCE,)
    known: Lexicon = field(default_factory=Lexicon)
    #: For some inputs, a value for each example.
    batch: Mapping[Key, Sequence[ArrayLike]] = field(default_factory=dict)
    #: Values that replace those of any input or parameter, for trying something out.
    overrides: Mapping[Key, Array] = field(default_factory=dict)
    seed: int = 0
    #: Whether dropout drops anything. In a trained model it never does.
    training: bool = True

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.known.covering(self.sentences)

    @cached_property
    def _batched(self) -> dict[Key, list[Array]]:
        leaves = [
            key for key in self.graph.names if isinstance(self.graph.nodes[key].op, inputs.Tensor)
        ]
        for name in self.batch.keys() - set(leaves):
            raise InputError(
                "{name} is not an input of the model{hint}",
                name=name,
                hint=suggestion(name, leaves),
            )
        try:
            return {name: [np.asarray(v, float) for v in each] for name, each in self.batch.items()}
        except (ValueError, TypeError) as error:
            raise InputError(
                "each example of a batch is an array of numbers ({error})", error=str(error)
            ) from None

    @cached_property
    def facts(self) -> Facts:
        counts = {len(values) for values in self._batched.values()} | ({len(self.sentences)} - {1})
        if len(counts) > 1 or 0 in counts:
            raise InputError(
                "a batch needs the same number of examples, one or more, for each input"
            )
        examples = max(counts, default=1)
        batched = {}
        for name, values in self._batched.items():
            timed = name in self.graph.sequences
            shapes = {value.shape[timed:] for value in values if value.size or value.ndim > 1} or {
                ()
            }
            if len(shapes) > 1 or any(value.ndim < timed for value in values):
                raise InputError(
                    "the examples of {name} differ in shape: {shapes}",
                    name=name,
                    shapes=sorted(shapes),
                )
            batched[name] = shapes.pop(), tuple(len(value) if timed else 0 for value in values)
        return Facts(
            self.lexicon.sizes,
            tuple(len(s.words) for s in self.sentences) * (examples // len(self.sentences)),
            batched,
            examples,
        )

    def is_word_table(self, key: Key) -> bool:
        """Whether a node has a row for each word of the vocabulary."""
        shape = self.graph.nodes[key].options.get("shape")
        first = shape[0] if isinstance(shape, tuple) and shape else shape
        return isinstance(first, Named) and first.of_data and first.name == "vocabulary"

    def fits(self, key: Key, shape: Shape) -> bool:
        """Whether a node's stored weights serve. While the lexicon is open, its sizes may grow."""
        stored, written = self.weights[key].shape, self.graph.nodes[key].options["shape"]
        if self.known.is_closed or len(stored) != len(shape):
            return stored == shape
        if self.is_word_table(key):
            return stored[1:] == shape[1:]
        sizes = written if isinstance(written, tuple) else (written,)
        growing = {i for i, size in enumerate(sizes) if isinstance(size, Named) and size.of_data}
        return all(
            old == new or (axis in growing and old < new)
            for axis, (old, new) in enumerate(zip(stored, shape, strict=True))
        )

    def array(self, name: Name, plan: Plan, packing: Packing) -> Array:
        """An input of the forward or backward pass, with its leading axis of rows."""
        key, call, level = name.node, plan.calls[name.node], plan.values[name.node].level
        packing = packing.on(plan.clock_of(key))
        if name.role == "seed":
            return np.ones((packing.rows(level), *plan.values[key].shape))
        if name.role == "noise":
            rows, stored = packing.rows(call.args[-1].level), self.weights.get(key)
            if stored is not None and stored.shape == (rows, *call.shape):
                return np.asarray(stored, float)  # The mask of a training update that is replayed.
            is_on = self.training and not self.known.is_closed
            return call.op.noise(call, self._random(key) if is_on else None, rows)
        if isinstance(call.op, inputs.FromSentence):
            return call.op.read(call, self._tokens, self._positions(level, packing)).astype(float)
        if isinstance(call.op, constants.Made):
            return call.op.array(call)[None]
        examples = self._batched.get(key) or [self.tensor(key, call)]
        if level is Level.SHARED:
            return examples[0][None]
        examples = examples * (packing.examples // len(examples))
        if level is Level.EXAMPLE:
            return np.asarray(np.array(examples, float)[packing.order])
        return np.asarray(packing.pack(examples), float).reshape(
            packing.tokens, *plan.values[key].shape
        )

    @cached_property
    def _tokens(self) -> Tokens:
        return Tokens.of(self.sentences, self.lexicon)

    def _positions(self, level: Level, packing: Packing) -> Array:
        """The word that each row reads."""
        numbers = packing.order % len(self.sentences)
        if level is Level.TOKEN:
            step, example = packing.places
            return np.asarray(self._tokens.starts[numbers[example]] + step)
        if not all(sentence.words for sentence in self.sentences):
            raise OperationError("the sentence is empty; type some words")
        centres = np.array([sentence.centre for sentence in self.sentences])
        return np.asarray(self._tokens.starts[numbers] + centres[numbers])

    def tensor(self, key: Key, call: Term) -> Array:
        """The value of an input, parameter or sequence."""
        assert isinstance(call.op, inputs.Tensor)
        if key in self.overrides:
            return self.overrides[key]
        if call.options["value"] is not None:
            return np.asarray(call.options["value"].array * call.options["scale"])
        shape, init, stored = call.op.full_shape(call), call.options["init"], self.weights.get(key)
        if stored is not None and stored.shape == shape:
            return np.asarray(stored, float)
        if self.known.is_closed or not self.is_word_table(key):
            drawn = call.op.draw(init, shape, self._random(key, call.options["seed"]))
            drawn = np.array(drawn * call.options["scale"], float)
            if stored is not None and self.fits(key, shape):
                drawn[tuple(map(slice, stored.shape))] = stored
            return drawn
        # Each word draws from its own seed, so it keeps its vector when the sentence changes.
        kept = (
            stored
            if stored is not None and stored.shape[1:] == shape[1:]
            else np.empty((0, *shape[1:]))
        )
        rows = [
            call.op.draw(init, shape[1:], self._random(f"{key} {word}", call.options["seed"]))
            for word in self.lexicon.words[len(kept) :]
        ]
        drawn = np.reshape(rows, (-1, *shape[1:])) * call.options["scale"]
        return np.concatenate([kept[: shape[0]], drawn])

    def _random(self, name: str, seed: int = 0) -> np.random.Generator:
        return np.random.default_rng([self.seed, seed, zlib.crc32(name.encode(errors="replace"))])


@dataclass(frozen=True, eq=False)
class Recording:
    #: Values, gradients and masks, as the engine holds them.
    arrays: Mapping[Name, Any]
    #: The downstream gradient on each (node, port), with a row for each step of the node.
    messages: Mapping[tuple[Key, int], Array] = field(default_factory=dict)


@dataclass(frozen=True)
class RecordedFeed(Feed):
    """A feed whose pass is read back, not computed."""

    #: `dataclasses.replace` does not copy it, so a feed with any change is computed afresh.
    recording: Recording | None = field(default=None, init=False)

    @staticmethod
    def of(feed: Feed, recording: Recording) -> "RecordedFeed":
        recorded = RecordedFeed(**{each.name: getattr(feed, each.name) for each in fields(Feed)})
        object.__setattr__(recorded, "recording", recording)
        return recorded


def recording_of(feed: Feed) -> Recording | None:
    return feed.recording if isinstance(feed, RecordedFeed) else None
