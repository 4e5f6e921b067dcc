"""The results of reading: a `Corpus` is one file, and a `Dataset` is what a model trains on."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from gradient_core.errors import InputError
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence


class TagColumn(NamedTuple):
    """A column (from 1), or a field of a JSON record, that could hold the tags."""

    number: int
    description: str


@dataclass(frozen=True, slots=True)
class Corpus:
    """Sentences with IOB2 labels, and how their file was understood.

    If the file's tags are numbers and no names were given for them, `unnamed_tags` lists the
    numbers, and all the labels are O.
    """

    sentences: tuple[Sentence, ...]
    format: str = ""
    column: int | None = None
    tag_columns: tuple[TagColumn, ...] = ()
    unnamed_tags: tuple[int, ...] = ()
    has_numbered_tags: bool = False
    #: Empty for a corpus that is built in.
    encoding: str = ""
    #: What else was settled while reading, such as how offsets count.
    remarks: tuple[str, ...] = ()

    @property
    def read_as(self) -> str:
        """Such as "CoNLL, UTF-8, tags in column 2"."""
        return Phrase.joined(", ", self.format, self.encoding, *self.remarks)

    @property
    def needs_tag_names(self) -> bool:
        return bool(self.unnamed_tags)

    def labelled_sentences(self) -> tuple[Sentence, ...]:
        """The sentences, for training or scoring. Refuses if their tags have no names yet."""
        if self.needs_tag_names:
            raise InputError(
                "the tags are numbers, up to {last}: give their names in order from 0, "
                "such as O,B-PER,I-PER",
                last=max(self.unnamed_tags),
            )
        return self.sentences

    def counts(self) -> dict[str, Any]:
        """`entities` is None while the tags have no names. `types` has the commonest first."""
        labels = Counter(label for sentence in self.sentences for label in sentence.labels)
        types = {label[2:]: count for label, count in labels.most_common() if label[:2] == "B-"}
        return {
            "sentences": len(self.sentences),
            "tokens": labels.total(),
            "entities": None if self.needs_tag_names else sum(types.values()),
            "types": types,
        }


@dataclass(frozen=True, slots=True)
class Dataset:
    """What the user chose to train on: sentences, or plain text for a model of characters."""

    name: str
    train: tuple[Sentence, ...] = ()
    held_out: tuple[Sentence, ...] = ()
    text: str = ""
    credit: str = ""
    #: The user's own file, if that is where it came from.
    files: tuple[str, ...] = ()

    @property
    def source(self) -> str:
        """Where the data came from, as the plain English text that a project stores."""
        return f"{self.name}. {self.credit}".strip(". ")
