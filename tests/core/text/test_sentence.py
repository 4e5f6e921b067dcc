import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradient_core import Sentence
from gradient_core.text.lexicon import word_shape
from gradient_core.text.sentence import places_of, split_sentences, split_words
from gradient_core.text.tags import as_iob2, entities


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Last night, Paris wowed.", "Last night , Paris wowed ."),
        ("Dr. O'Neil's well-known U.S. visit", "Dr. O'Neil 's well-known U.S. visit"),
        ("3.14 or 1,000 at 9:30", "3.14 or 1,000 at 9:30"),
        ("파리에 갔다!", "파리에 갔다 !"),
        ("東京へ", "東 京 へ"),
        ("दिल्ली में 👍🏽", "दिल्ली में 👍🏽"),
    ],
)
def test_words_in_any_script(text, words):
    assert split_words(text) == tuple(words.split())


@given(st.text(max_size=40))
def test_no_character_is_lost_and_each_word_is_found_as_typed(text):
    sentence = Sentence.of(text)
    assert "".join("".join(sentence.words).split()) == "".join(text.split())
    for place, word in enumerate(sentence.words):
        assert text[slice(*places_of(sentence.words, text)[place])] == word


def test_sentences_end_at_stops_but_not_at_titles_or_initials():
    text = "Dr. Lee met J. Kim. They left! it rained\nNext line"
    assert split_sentences(text) == ["Dr. Lee met J. Kim.", "They left! it rained", "Next line"]


def test_retyping_keeps_labels_and_the_centre():
    before = Sentence.of("we saw New York", {"New": "LOC", "York": "LOC"}, centre=2)
    after = before.retyped("then we all saw New York")
    assert after.labels == ("O", "O", "O", "O", "B-LOC", "I-LOC")
    assert after.centre == 4


def test_a_label_joins_its_neighbours_unless_it_starts_an_entity():
    joined = Sentence.of("a b c", {"a": "PER", "c": "PER"}).labelled(1, "PER")
    assert joined.labels == ("B-PER", "I-PER", "I-PER")
    assert joined.labelled(1, "B-PER").labels == ("B-PER", "B-PER", "I-PER")


@given(st.lists(st.sampled_from(["O", "B-X", "I-X", "B-Y", "I-Y", "X"]), max_size=12))
def test_iob2_keeps_the_entities(tags):
    assert entities(as_iob2(tags)) == entities(tags)


def test_shapes():
    shapes = map(word_shape, ["Paris", "NASA", "McCoy", "1989", "123456", "파리"])
    assert list(shapes) == ["Xx", "XX", "XxXx", "dddd", "dddd", "o"]
