"""Edits of the sentences that a document holds."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from gradient_core.batches.examples import in_own_script
from gradient_core.document.document import Document
from gradient_core.explain.trace import Trace
from gradient_core.explain.update import Update
from gradient_core.tagging.tagger import Tagger
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, Entity, as_iob2, entities, tags_of, type_of

MOST_HALVINGS = 8


def relabelled(document: Document, tagger: Tagger, text: str) -> Sentence:
    """A retyped sentence takes a trained model's labels, except those that were corrected."""
    old = document.sentence
    new = old.retyped(text)
    before, after = tagger.predict([old, new])
    differs = (
        type_of(label) != type_of(tag) for label, tag in zip(old.labels, before.tags, strict=True)
    )
    corrected = (
        replace(old, labels=tuple("B-yes" if is_own else OUTSIDE for is_own in differs))
        .retyped(text)
        .labels
    )
    return replace(
        new,
        labels=as_iob2(
            [
                tag if mark == OUTSIDE else label
                for mark, label, tag in zip(corrected, new.labels, after.tags, strict=True)
            ]
        ),
    )


def with_own_sentence(document: Document) -> Document:
    """The current sentence joins the training set, in place of any with the same words."""
    added = replace(document.sentence, centre=0, masked=())
    training = document.training
    corpus, own = (
        (*(sentence for sentence in old if sentence.words != added.words), added)
        for old in (training.corpus, training.own)
    )
    return replace(document, training=replace(training, corpus=corpus, own=own))


def without_sentences(document: Document, numbers: Collection[int]) -> Document:
    kept = tuple(s for number, s in enumerate(document.training.corpus) if number not in numbers)
    own = tuple(sentence for sentence in document.training.own if sentence in kept)
    return replace(document, training=replace(document.training, corpus=kept, own=own))


def showing(document: Document, sentence: Sentence, position: int = 0) -> Document:
    """With a sentence of a corpus in the stepper."""
    return replace(
        document, sentence=replace(in_own_script(sentence, document.lexicon), centre=position)
    )


def gentle_update(trace: Trace) -> Update:
    """The trace's update, with its rate halved until the loss falls: a large model overshoots."""
    update = trace.update
    for _ in range(MOST_HALVINGS):
        if update.loss_after < update.loss_before:
            break
        update = replace(update, rate=update.rate / 2)
    return update


#: This share of people's names gets a word from any name, so that only the context can tell.
CROSSED = 0.5


def with_other_names(
    sentences: Sequence[Sentence], copies: int, seed: int = 0
) -> tuple[Sentence, ...]:
    """So many copies of each sentence, with its entities swapped for others of the corpus."""
    random, mentions = np.random.default_rng(seed), defaultdict(list)
    for sentence in sentences:
        for start, stop, kind in entities(sentence.labels):
            mentions[kind].append(sentence.words[start:stop])
    names = [
        words[0]
        for kind in mentions.keys() - {"DATE"}
        for words in mentions[kind]
        if words[0].istitle()
    ]
    names.sort()

    def other(kind: str) -> tuple[str, ...]:
        words = mentions[kind][random.integers(len(mentions[kind]))]
        if kind == "PER" and random.random() < CROSSED:
            place = random.integers(len(words))
            return (*words[:place], names[random.integers(len(names))], *words[place + 1 :])
        return words

    def swapped(sentence: Sentence) -> Sentence:
        words: list[str] = []
        marked, end = [], 0
        for start, stop, kind in entities(sentence.labels):
            words += sentence.words[end:start]
            marked.append(Entity(len(words), len(words) + len(name := other(kind)), kind))
            words += name
            end = stop
        words += sentence.words[end:]
        return Sentence.from_words(words, tags_of(marked, len(words)))

    return tuple(swapped(sentence) for _ in range(copies) for sentence in sentences)
