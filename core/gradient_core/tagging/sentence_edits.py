"""Edits of the sentences that a document holds."""

from collections.abc import Collection
from dataclasses import replace

from gradient_core.batches.examples import in_own_script
from gradient_core.corpus.corpus import Dataset
from gradient_core.document.document import Document
from gradient_core.errors import InputError
from gradient_core.tagging.entity_types import can_resume_on
from gradient_core.tagging.tagger import Tagger
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, as_iob2, type_of


def relabelled(document: Document, tagger: Tagger, text: str) -> Sentence:
    """The sentence after retyping, labelled by the model. The user's corrections are kept."""
    old = document.sentence
    new = old.retyped(text)
    before, after = tagger.predict([old, new])
    # The corrected words are marked with a made-up tag, which follows them through the edit.
    marks = tuple(
        OUTSIDE if type_of(label) == type_of(tag) else "B-corrected"
        for label, tag in zip(old.labels, before.tags, strict=True)
    )
    moved_marks = replace(old, labels=marks).retyped(text).labels
    labels = [
        tag if mark == OUTSIDE else label
        for mark, label, tag in zip(moved_marks, new.labels, after.tags, strict=True)
    ]
    return replace(new, labels=as_iob2(labels))


def with_labelled_data(document: Document, dataset: Dataset) -> Document:
    """Replaces the training or the held-out sentences, or both. Those added by hand are kept."""
    if dataset.text:
        raise InputError(
            "this text has no labels; it suits the lesson on predicting the next character"
        )
    training = document.training
    files = tuple(dict.fromkeys(training.files + dataset.files))
    training = replace(training, held_out=dataset.held_out or training.held_out, files=files)
    if dataset.train:
        resume = training.options.resume and can_resume_on(document, dataset.train)
        added = tuple(sentence for sentence in training.own if sentence not in dataset.train)
        options = replace(training.options, resume=resume)
        training = replace(
            training, corpus=dataset.train + added, source=dataset.source, options=options
        )
    return replace(document, training=training)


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
    """Makes a sentence from a corpus the document's current one, centred on `position`."""
    return replace(
        document, sentence=replace(in_own_script(sentence, document.lexicon), centre=position)
    )
