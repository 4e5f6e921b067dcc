"""What a document holds for training: its data, its options, and the curves of past runs."""

from dataclasses import dataclass, field

from gradient_core.keys import Key
from gradient_core.text.sentence import Sentence

OPTIMIZERS = ("adam", "momentum", "sgd")


@dataclass(frozen=True)
class Options:
    """How to train. An option that is None is chosen from the data; see docs/training.md."""

    optimizer: str = "adam"
    rate: float | None = None
    #: How many windows, sentences or rows go into one update.
    batch: int | None = None
    epochs: int | None = None
    weight_decay: float = 0
    #: The largest norm of the gradient; 0 for no clipping.
    clip: float = 5
    #: The gradient is stopped after every so many steps, but the state goes on; 0 for never.
    truncate: int = 0
    #: Whether the rate falls to zero over the run.
    anneal: bool = True
    #: Call this a. A word that occurs n times is replaced by <unk> with probability a / (a + n),
    #: so that the model learns what to do with unknown words.
    word_dropout: float = 1
    #: A word that occurs fewer times than this gets no vector of its own.
    min_count: int = 1
    #: The file of word vectors to start from.
    vectors: str = ""
    freeze_vectors: bool = False
    #: The kinds of entity to learn; empty for all that the corpus has.
    types: tuple[str, ...] = ()
    #: Whether a trained model goes on from its weights, or starts again.
    resume: bool = False


@dataclass(frozen=True)
class NumericData:
    """Rows of numbers, and the columns that go to each input."""

    headings: tuple[str, ...]
    rows: tuple[tuple[float, ...], ...]
    columns: dict[Key, tuple[int, ...]]


@dataclass(frozen=True)
class Series:
    """A curve: the values of one measure, and the updates at which they were taken."""

    updates: list[int] = field(default_factory=list)
    values: list[float] = field(default_factory=list)

    def add(self, update: int, value: float) -> None:
        self.updates.append(update)
        self.values.append(float(value))


@dataclass(frozen=True)
class History:
    """One run's curves, and what it takes to replay it. Updates count from 1."""

    name: str
    equations: str
    options: Options
    seed: int
    mistake: str | None = None
    planned: int = 0
    #: The loss of each update's batch, before that update.
    losses: list[float] = field(default_factory=list)
    #: "held-out loss", "F1", "gradient norm/W", "update ratio/W" and so on.
    series: dict[str, Series] = field(default_factory=dict)
    #: The changes that the user made to the learning rate during the run.
    rates: Series = field(default_factory=Series)


@dataclass(frozen=True)
class Training:
    corpus: tuple[Sentence, ...] = ()
    held_out: tuple[Sentence, ...] = ()
    numeric: NumericData | None = None
    #: Where the data came from, with its credit.
    source: str = ""
    options: Options = Options()
    #: A known mistake to make in the backward pass, to see what it does to training.
    mistake: str | None = None
    runs: tuple[History, ...] = ()
    #: The sentences that the user added one by one. Loading a corpus does not replace them.
    own: tuple[Sentence, ...] = ()
    #: The absolute paths of the files that the data was read from. No export overwrites them.
    files: tuple[str, ...] = ()
