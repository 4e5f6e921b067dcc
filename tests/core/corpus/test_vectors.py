import gzip

import numpy as np
import pytest

from gradient_core.corpus.vectors import read_vectors
from gradient_core.errors import InputError

WORDS = ("the", "café", "#", "1990", "서울")
ARRAY = np.random.default_rng(0).normal(size=(5, 3)).astype(np.float32)


def text(words=WORDS, array=ARRAY, gap=" ", end="\n"):
    rows = zip(words, array.tolist(), strict=True)
    return "".join(gap.join([word, *map(repr, row)]) + end for word, row in rows)


def binary(words=WORDS, array=ARRAY, end=b"\n"):
    rows = (
        w.encode() + b" " + r.astype("<f4").tobytes() + end
        for w, r in zip(words, array, strict=True)
    )
    return b"%d %d\n" % array.shape + b"".join(rows)


FORMS = {
    "GloVe": text().encode(),
    "word2vec text": f"5 3\n{text()}".encode(),
    "fastText": ("5 3\n" + text(end=" \n")).encode(),
    "Windows": ("5 3\r\n" + text(end="\r\n")).encode("utf-8-sig"),
    "old Mac": ("5 3\r" + text(end="\r")).encode(),
    "UTF-16": text().encode("utf-16"),
    "tabs": text(gap="\t", end="\n\n").encode(),
    "padded": text(gap="   ").rstrip().encode(),
    "word2vec binary": binary(),
    "binary without line ends": binary(end=b""),
}


@pytest.fixture
def read(tmp_path):
    def from_contents(contents, limit=None):
        path = tmp_path / "vectors"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return read_vectors(path, limit)

    return from_contents


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_bits(read, form, pack):
    vectors = read(pack(FORMS[form]))
    assert vectors.words == WORDS
    np.testing.assert_array_equal(vectors.array, ARRAY, strict=True)
    assert read(pack(FORMS[form]), limit=2).words == WORDS[:2]


@pytest.mark.parametrize("write", [text, binary])
def test_no_word_is_lost_between_chunks(read, write):
    array = np.random.default_rng(1).normal(size=(3000, 50)).astype(np.float32)
    words = tuple(f"wörd{number}" for number in range(3000))
    vectors = read(write(words, array))
    assert vectors.words == words
    np.testing.assert_array_equal(vectors.array, array)


def test_words_with_spaces_and_repeated_words(read):
    vectors = read(". . . 1 2\na 3 4\nRoute 66 5 6\na 7 8\n\u00a0 9 10\n  11 12\n")
    assert vectors.words == (". . .", "a", "Route 66", "\u00a0", " ")
    assert vectors.array.tolist() == [[1, 2], [3, 4], [5, 6], [9, 10], [11, 12]]


def test_other_spellings_of_numbers(read):
    assert read("a .5 +2 -1E1 3.\n").array.tolist() == [[0.5, 2, -10, 3]]


def test_a_word_cut_mid_character_leaves_the_others_alone(read):
    assert read("café 1 2\nnaïve 1 2\n".encode() + b"caf\xc3 3 4\n").words[:2] == ("café", "naïve")


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "no word vectors"),
        ("just some words\n", "line 1: expected a word and its numbers"),
        ("a 1 2\nb 1 2\nc 1\n", 'line 3: "c" has 1 numbers, not 2'),
        ("a 1 2\nb 1 2\nc 0.5 1 2\n", 'line 3: "c" has 3 numbers, not 2'),
        ("2 2\na 1 2\nb 0,5 2\n", 'line 3: "0,5" is not a number'),
        ("a 1 2\nb nan 2\n", '"b" has a value that is not a finite number'),
        ("a 1 2\nb 1e99 2\n", '"b" has a value that is not a finite number'),
        ("3 2\na 1 2\n", "cut short: it has 1 words of the 3"),
        (binary()[:-6], "cut short: it has 4 words of the 5"),
        (gzip.compress(binary())[:-12], "damaged or cut short"),
        ("3000000 300\na 1 2\n", "past the limit of 666,666"),
        ("1 0\n\n", "1 to 10,000 numbers"),
        (gzip.compress(b"a" * 3_000_000), "a line is past the limit"),
        ((793712314).to_bytes(4, "little") + bytes(9), "use its .vec file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_faults_are_named(read, contents, message):
    with pytest.raises(InputError, match=f"vectors.*{message}"):
        read(contents)


@pytest.mark.parametrize("end", [b"\n", b""])
@pytest.mark.parametrize("width", [4, 50])
def test_binary_keys_may_hold_spaces(read, width, end):
    random = np.random.default_rng(width)
    parts = ["a", "of", "red", "here", "서울", "66", "New York"]
    words = tuple(
        " ".join([f"w{number}", *random.choice(parts, random.integers(3))])
        for number in range(3000)
    )
    array = random.normal(size=(3000, width)).astype(np.float32)
    vectors = read(binary(words, array, end))
    assert vectors.words == words
    np.testing.assert_array_equal(vectors.array, array)


def test_binary_with_the_wrong_size_in_its_first_line_is_refused(read):
    array = np.random.default_rng(0).normal(size=(50, 8)).astype(np.float32)
    data = binary([f"word{number}" for number in range(50)], array)
    with pytest.raises(InputError, match="make no sense"):
        read(data.replace(b"50 8", b"20 11", 1))
