"""The document: everything that a user makes, as one value that never changes.

An edit returns a new document. So undo only has to keep the old one, and work in the background can
read a document while the user goes on editing.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import ArrayLike

from gradient_core.arrays import Array
from gradient_core.collector import collector_paused
from gradient_core.document.training_setup import Training
from gradient_core.engine.feed import Feed, RecordedFeed, Recording
from gradient_core.engine.plan import Plan
from gradient_core.engine.ragged_run import run_batch
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, located
from gradient_core.explain.trace import Trace
from gradient_core.keys import ByName, Key, keyed
from gradient_core.language.graph import Graph
from gradient_core.language.parser import parse_graph
from gradient_core.ops import inputs
from gradient_core.text.lexicon import Lexicon
from gradient_core.text.sentence import LECTURE_SENTENCE, Sentence

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Settings:
    seed: int = 0
    #: The learning rate: α in the update θ ← θ − α∇J.
    rate: float = 0.1
    #: The largest norm of the gradient that an update uses; None for no clipping.
    clip: float | None = None
    #: On the timeline, how many steps back the gradient of each loss goes; None for all.
    truncate: int | None = None


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A model with all the numbers of its pass, and the step that was on show."""

    #: The model, without its training data and without snapshots of its own.
    document: "Document"
    recording: Recording
    step: int = 0
    name: str = ""
    note: str = ""
    #: An old file may hold equations that this release refuses. Its tensors then cannot be shown,
    #: but they are kept here, by their paths, so that saving the file again loses nothing.
    outdated: Mapping[str, Any] | None = None

    def open(self) -> "Document":
        """The model, which shows the stored numbers until an edit changes what they depend on."""
        return replace(self.document, reopened=self) if self.outdated is None else self.document


@dataclass(frozen=True, eq=False)
class Start:
    """What training began with, so that it can begin there again."""

    #: Training rewrites the numbers in the equations, so they are kept from before and after it.
    before: str
    after: str
    #: The values that the user gave to parameters of `before` that have only a shape.
    weights: Mapping[Key, Array] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Document:
    """A model with its weights, data and layout. `graph` is always what `text` parses to."""

    text: str = ""
    graph: Graph = field(default_factory=lambda: Graph({}))
    #: Text that has been typed but does not parse yet.
    unparsed: str | None = None
    #: Trained or edited values of the nodes that the text gives only a shape.
    weights: Mapping[Key, Array] = field(default_factory=dict)
    sentence: Sentence = LECTURE_SENTENCE
    lexicon: Lexicon = field(default_factory=Lexicon)
    settings: Settings = Settings()
    training: Training = field(default_factory=Training)
    start: Start | None = None
    positions: Mapping[Key, Point] = field(default_factory=dict)
    #: Groups of nodes that are drawn as one card.
    folds: tuple[frozenset[Key], ...] = ()
    title: str = ""
    guidance: str = ""
    #: The file or lesson that it came from, for messages.
    origin: str = ""
    snapshots: tuple[Snapshot, ...] = ()
    #: The snapshot that this document, or the one it was edited from, was opened from.
    reopened: Snapshot | None = None
    #: Whether a node may use random values when its stored weights have the wrong shape. The
    #: window sets this once it has told the user. It is not saved.
    allows_misfits: bool = False

    @property
    def snapshot_on_show(self) -> Snapshot | None:
        """The snapshot whose stored numbers are shown in place of a new pass, if there is one."""
        is_unchanged = self.reopened and self._has_inputs_of(self.reopened.document)
        return self.reopened if is_unchanged else None

    @property
    def first_step(self) -> int:
        """The step of the pass that is shown when the document is opened."""
        return snapshot.step if (snapshot := self.snapshot_on_show) else 0

    @property
    def typed_text(self) -> str:
        return self.text if self.unparsed is None else self.unparsed

    @property
    def reads_sentence(self) -> bool:
        return any(isinstance(node.op, inputs.FromSentence) for node in self.graph.nodes.values())

    @property
    def feed(self) -> Feed:
        """What the engine needs to give each input and parameter its numbers."""
        feed = Feed(
            self.graph, self.weights, (self.sentence,), self.lexicon, seed=self.settings.seed
        )
        snapshot = self.snapshot_on_show
        return RecordedFeed.of(feed, snapshot.recording) if snapshot else feed

    def runs_like(self, other: "Document") -> bool:
        """Whether both give the same numbers, because they differ only in layout and the like."""
        return self._has_inputs_of(other) and self.snapshot_on_show is other.snapshot_on_show

    def _has_inputs_of(self, other: "Document") -> bool:
        return (
            (self.text, self.sentence, self.settings.seed)
            == (other.text, other.sentence, other.settings.seed)
            and self.lexicon is other.lexicon
            and self.shares_weights(other)
        )

    def shares_weights(self, other: "Document", but_for: Collection[Key] = ()) -> bool:
        """Whether both hold the very same arrays. That is quicker than comparing their entries."""
        keys = (self.weights.keys() | other.weights) - set(but_for)
        return all(self.weights.get(key) is other.weights.get(key) for key in keys)

    def run(
        self,
        batch: ByName[Sequence[ArrayLike]] | None = None,
        sentences: Sequence[Sentence | str] | None = None,
    ) -> Run:
        """Run the forward and the backward pass, or raise InputError.

        To run several examples at once, give `batch`, which has a list of values for some of the
        inputs, or `sentences`.
        """
        feed = replace(self.feed, batch=keyed(batch)) if batch else self.feed
        if sentences is not None:
            feed = replace(
                feed, sentences=[Sentence.of(s) if isinstance(s, str) else s for s in sentences]
            )
        with located(self.origin):
            run = run_batch(feed)
        self.check_weights(run.plan)
        return run

    def misfits(self, plan: Plan) -> list[Key]:
        """The nodes whose stored weights no longer have the shape that the equations give."""
        feed = self.feed
        return [
            key
            for key, call in plan.calls.items()
            if key in self.weights and isinstance(call.op, inputs.Tensor)
            if call.options["value"] is None and not feed.fits(key, call.op.full_shape(call))
        ]

    def check_weights(self, plan: Plan) -> None:
        """Refuse stored weights of the wrong shape, so that none is replaced unnoticed."""
        if self.allows_misfits or self.snapshot_on_show or not (keys := self.misfits(plan)):
            return
        raise InputError(
            "the stored weights of {names} do not fit the equations ({name} has shape {stored}, "
            "not {shape}); put the sizes back, or train again from the seed",
            file=self.origin,
            names=", ".join(keys),
            name=keys[0],
            stored=self.weights[keys[0]].shape,
            shape=plan.calls[keys[0]].shape,
        )

    @collector_paused()
    def steps(self, run: Run | None = None) -> Trace:
        """Every step of the pass, in order."""
        return Trace(run or self.run(), self.settings.rate, self.settings.clip)


def parse(text: str, origin: str = "") -> Document:
    """Read equations. Raises InputError, which names the line and the cause."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    with located(origin):
        return Document(text, parse_graph(text), origin=origin)
