from collections import defaultdict
from difflib import SequenceMatcher

from gradient_core.corpus.reading import labelled_sentences, read_corpus
from gradient_core.corpus.starter import starter_corpus
from gradient_core.text.sentence import split_words
from gradient_core.text.tags import type_of
from support import DATA

LECTURE = [
    "Last night, Paris Hilton wowed in a sequin gown.",
    "Samuel Quinn was arrested in the Hilton Hotel in Paris in April 1989.",
    "the museums in Paris are amazing to see .",
]
STARTER = starter_corpus().sentences
PLAIN = read_corpus(DATA / "plain-sentences.conll").sentences


def likeness(words, others):
    return max(SequenceMatcher(None, words, other.words).ratio() for other in others)


def test_it_is_split_as_typed_text_is_and_has_four_types():
    assert len({sentence.words for sentence in STARTER}) == len(STARTER) >= 600
    assert [s.text for s in STARTER if s.words != split_words(s.text) or "[" in s.text] == []
    assert set(starter_corpus().counts()["types"]) == {"PER", "LOC", "ORG", "DATE"}


def test_many_names_need_their_context():
    types = defaultdict(set)
    for sentence in STARTER:
        for word, label in zip(sentence.words, sentence.labels, strict=True):
            types[word].add(type_of(label))
    ambiguous = {word for word, kinds in types.items() if "PER" in kinds and kinds & {"LOC", "ORG"}}
    assert {"Jordan", "Washington", "Florence", "Ford", "Chelsea"} <= ambiguous
    assert len(ambiguous) >= 60


def test_the_lecture_stays_out():
    words = {word.lower() for sentence in (*STARTER, *PLAIN) for word in sentence.words}
    assert words.isdisjoint({"hilton", "samuel", "quinn", "wowed"})
    assert max(likeness(split_words(text), STARTER) for text in LECTURE) < 0.6


def test_the_plain_sentences_are_new():
    assert len(PLAIN) == 60
    assert max(likeness(sentence.words, STARTER) for sentence in PLAIN) < 0.75


def test_varied_sentences_keep_their_contexts_and_the_lectures_names_stay_out():
    starter, varied = labelled_sentences("starter"), labelled_sentences("starter-varied")

    def context(sentence):
        pairs = zip(sentence.words, sentence.labels, strict=True)
        return [word if tag == "O" else tag for word, tag in pairs if not tag.startswith("I-")]

    assert list(map(context, varied)) == list(map(context, starter)) * 12
    assert len(set(varied)) > 5 * len(starter)
    assert not {"Hilton", "Samuel", "Quinn"} & {word for each in varied for word in each.words}
