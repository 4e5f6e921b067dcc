"""What a document holds for training: its data, its options, and the curves of past runs."""

from dataclasses import dataclass

from gradient_core.text.sentence import Sentence


@dataclass(frozen=True)
class Training:
    corpus: tuple[Sentence, ...] = ()
    held_out: tuple[Sentence, ...] = ()
    #: A known mistake to make in the backward pass, to see what it does to training.
    mistake: str | None = None
