import gzip
import json
import os
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradient_core.corpus import collecting, reading
from gradient_core.corpus.reading import corpus_stages, read_corpus
from gradient_core.corpus.writing import conll_text
from gradient_core.errors import InputError
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import as_iob2
from support import DATA

TWO = [
    ("José Müller flew to São Paulo , then Zürich .", "B-PER I-PER O O B-LOC I-LOC O O B-LOC O"),
    ('" NA " ranked # 1 in May 2021 .', "O B-ORG O O O O O B-DATE I-DATE O"),
]
ANN = [("Ann Lee left", "B-PER I-PER O"), ("to Oslo", "O B-LOC")]


def spelt(corpus):
    return [(" ".join(each.words), " ".join(each.labels)) for each in corpus.sentences]


@pytest.fixture
def read(tmp_path):
    def from_contents(contents, **options):
        if isinstance(contents, list):
            contents = "\n".join(map(json.dumps, contents))
        path = tmp_path / "corpus"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return read_corpus(path, **options)

    return from_contents


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("path", sorted(DATA.glob("two-*")), ids=lambda path: path.name)
def test_two_sentences_saved_nine_ways_are_the_same(read, path, pack):
    corpus = read(pack(path.read_bytes()))
    assert spelt(corpus) == TWO
    types = {"LOC": 2, "PER": 1, "ORG": 1, "DATE": 1}
    assert corpus.counts() == {"sentences": 2, "tokens": 20, "entities": 5, "types": types}


def test_every_published_count():
    if not (folder := os.environ.get("GRADIENT_EXPLORER_DATA")):
        pytest.skip("GRADIENT_EXPLORER_DATA is not set")
    for name, expected in json.loads(Path(folder, "counts.json").read_text("utf-8")).items():
        counts = read_corpus(Path(folder, name)).counts()
        assert {key: counts[key] for key in expected} == expected, name


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAnn B-PER\r\nLee I-PER\r\nleft O\r\n\r\n\r\nto O\r\nOslo B-LOC",
        "Ann   B-PER \nLee\tI-PER\t\nleft  O\n\t\nto O\nOslo B-LOC\n",
        "B-PER\tAnn\nI-PER\tLee\nO\tleft\n\nO\tto\nB-LOC\tOslo\n",
        "Ann NNP B-NP I-PER\nLee NNP I-NP I-PER\nleft VBD B-VP O\n\n"
        "to TO B-PP O\nOslo NNP B-NP I-LOC",
        "Ann I-PER\nLee I-PER\nleft O\n-DOCSTART- -X- O O\nto O\nOslo I-LOC\n",
        "# newdoc\n# text = Ann Lee\n1\tAnn\tB-PER\t-\n2\tLee\tI-PER\t-\n3\tleft\tO\t-\n\n"
        "#\tsource\t[2009]\n1\tto\tO\t-\n2\tOslo\tB-LOC\t-\n",
        "# newdoc\nAnn B-PER\nLee I-PER\nleft O\n\n# grade = O\nto O\nOslo B-LOC",
        "## columns : CHAR\tNE_TAG\nAnn\tB-PER\nLee\tI-PER\nleft\tO\n\nto\tO\nOslo\tB-LOC\n",
        "Ann B-PER\r\r\nLee I-PER\r\r\nleft O\r\r\n\r\r\nto O\r\r\nOslo B-LOC\r\r\n",
        "\ufeffAnn B-PER\nLee I-PER\nleft O\n\n\ufeff-docstart- O\n\nto O\nOslo B-LOC",
        "Training data\n\nAnn PER\nLee PER\nleft O\n\nto O\nOslo LOC",
        "Names of the year 1998\nAnn B-PER\nLee I-PER\nleft O\n\nto O\nOslo B-LOC",
        "Names\n\nAnn,B-PER\nLee,I-PER\nleft,O\n\nto,O\nOslo,B-LOC",
        "Wort\tKlasse\nAnn\tPER\nLee\tPER\nleft\tO\n\nto\tO\nOslo\tLOC",
        "문장번호,단어,태그\n1,Ann,B-PER\n1,Lee,I-PER\n1,left,O\n2,to,O\n2,Oslo,B-LOC",
        "word,tag,id\nAnn,B-PER,1\nLee,I-PER,1\nleft,O,1\nto,O,2\nOslo,B-LOC,2",
        'sentence, word, tag\n1, "Ann", B-PER\n1, Lee, I-PER\n1, left, O\n2, to, O\n2, Oslo, B-LOC',
        "Ann\t\tB-PER\nLee\t\tI-PER\nleft\tO\n\nto\t\tO\nOslo\tB-LOC",
        "word tag\nAnn B-PER\nLee I-PER\nleft O\n\nto O\nOslo B-LOC\n",
        "Token,Label\nAnn,B-PER\nLee,I-PER\nleft,O\n,\nto,O\nOslo,B-LOC\n",
        "My corpus\n\ntag;word;sentence_id\nB-PER;Ann;7\n;;\n"
        "I-PER;Lee;7\nO;left;7\nO;to;8\nB-LOC;Oslo;8",
        ",Sentence #,Word,POS,Tag\n0,S1,Ann,NNP,B-PER\n1,,Lee,NNP,I-PER\n2,,left,VBD,O\n"
        "3,S2,to,TO,O\n4,,Oslo,NNP,B-LOC\n",
        "1,Ann,B-PER\n1,Lee,I-PER\n1,left,O\n2,to,O\n2,Oslo,B-LOC\n",
        "s1\tAnn\tB-PER\ns1\tLee\tI-PER\ns1\tleft\tO\ns2\tto\tO\ns2\tOslo\tB-LOC\n",
        '"Ann"\t"B-PER"\n"Lee"\t"I-PER"\n"left"\t"O"\n\n"to"\t"O"\n"Oslo"\t"B-LOC"\n',
        "sentence,labels\nAnn Lee left,B-PER I-PER O\nto Oslo,O B-LOC\n",
        "tokens\tner_tags\n['Ann', 'Lee', 'left']\t['B-PER', 'I-PER', 'O']\n"
        "['to' 'Oslo']\t['O' 'B-LOC']\n",
        '[\n {"words": ["Ann", "Lee", "left"],\n  "ner": ["B-PER", "I-PER", "O"]},\n'
        ' {"words": ["to", "Oslo"], "ner": ["O", "B-LOC"]}\n]',
    ],
)
def test_layouts(read, text):
    assert spelt(read(text)) == ANN


def test_a_comma_that_was_not_quoted_is_a_word(read):
    assert spelt(read("word,tag\nAnn,B-PER\n,,O\nLee,B-PER\n")) == [("Ann , Lee", "B-PER O B-PER")]


@pytest.mark.parametrize(
    ("tags", "labels"),
    [
        ("I-PER I-PER B-PER O I-LOC I-ORG", "B-PER I-PER B-PER O B-LOC B-ORG"),
        ("S-PER S-PER B-PER E-PER O", "B-PER B-PER B-PER I-PER O"),
        ("U-PER B-PER I-PER L-PER O", "B-PER B-PER I-PER I-PER O"),
        ("I-PER E-PER I-PER E-PER O", "B-PER I-PER B-PER I-PER O"),
        ("B-LOC M-LOC E-LOC O", "B-LOC I-LOC I-LOC O"),
        ("PER_B PER_I PER_B - -", "B-PER I-PER B-PER O O"),
        ("B I O B", "B-ENTITY I-ENTITY O B-ENTITY"),
        ("BRAND ITEM ITEM O LOC", "B-BRAND B-ITEM I-ITEM O B-LOC"),
        ("E-MAIL E-MAIL O PERSON", "B-E-MAIL I-E-MAIL O B-PERSON"),
        ("B-creative-work I-creative-work O", "B-creative-work I-creative-work O"),
        ("B-PER i-per o B-Per", "B-PER I-PER O B-PER"),
    ],
)
def test_schemes_become_iob2(read, tags, labels):
    text = "".join(f"word{at}\t{tag}\n" for at, tag in enumerate(tags.split()))
    assert spelt(read(text))[0][1] == labels


@pytest.mark.parametrize("gap", ["\t", " "])
def test_hashes_spaces_and_quotes_are_tokens(read, gap):
    words = ("#", "#tag", " ", '"', "NA", "\u00a0", "New York", "\u2028", "null")
    corpus = read("".join(f"{word}{gap}O\n" for word in ("a", "b", *words)) + f"\n#{gap}B-X\n")
    assert [each.words for each in corpus.sentences] == [("a", "b", *words), ("#",)]


def test_a_corpus_of_characters_keeps_its_text(read):
    (sentence,) = read("서\tB-LC\n울\tI-LC\n \tO\n역\tO\n").sentences
    assert (sentence.text, sentence.by_character) == ("서울 역", True)


def test_the_first_of_two_tag_columns_unless_another_is_picked(read):
    text = "1\tReal\tB-ORG\tO\n2\tMadrid\tI-ORG\tB-LOC\n3\twon\tO\tO\n"
    assert spelt(first := read(text)) == [("Real Madrid won", "B-ORG I-ORG O")]
    assert (first.column, [choice.number for choice in first.tag_columns]) == (3, [3, 4])
    assert spelt(read(text, column=4)) == [("Real Madrid won", "O B-LOC O")]
    for column, message in [(5, "no column 5"), (0, "no column 0"), (2, "holds the words")]:
        with pytest.raises(InputError, match=message):
            read(text, column=column)


@pytest.mark.parametrize(
    "contents",
    [
        [{"tokens": ["Ann", "Lee", "left"], "pos_tags": [22, 22, 38], "ner_tags": [1, 2, 0]}],
        "Ann\t1\nLee\t2\nleft\t0\n",
        "sentence,word,label\n0,Ann,1.0\n0,Lee,2.0\n0,left,0.0\n",
    ],
)
def test_integer_tags_are_counted_without_names_and_labelled_with_them(read, contents):
    unnamed = read(contents)
    assert unnamed.needs_tag_names
    assert unnamed.counts() == {"sentences": 1, "tokens": 3, "entities": None, "types": {}}
    with pytest.raises(InputError, match="give their names"):
        unnamed.labelled_sentences()
    assert spelt(read(contents, tag_names=["O", "B-PER", "I-PER"])) == ANN[:1]
    with pytest.raises(InputError, match="tag 2 has no name: give 3 names"):
        read(contents, tag_names=["O", "B-PER"])


def test_spans_as_doccano_and_prodigy_write_them(read):
    tokens = [{"text": "U.K.-based", "start": 0, "end": 10}, {"text": "x", "start": 11, "end": 12}]
    records = [
        {
            "text": "a U.K.-based firm",
            "entities": [{"start_offset": 2, "end_offset": 6, "label": "LOC"}],
        },
        {
            "text": "U.K.-based x",
            "tokens": tokens,
            "spans": [{"start": 0, "end": 10, "label": "LOC"}],
        },
        {"text": "wrong", "spans": [{"start": 0, "end": 5, "label": "LOC"}], "answer": "reject"},
        {"data": "New York Times ", "label": [[0, 8, "LOC"], [0, 15, "ORG"]]},
        {"text": "ParisRome", "labels": [[5, 9, "LOC"], [0, 5, "LOC"]]},
        {"text": "nothing here"},
    ]
    assert spelt(read(records)) == [
        ("a U.K. - based firm", "O B-LOC O O O"),
        ("U.K.-based x", "B-LOC O"),
        ("New York Times", "B-ORG I-ORG I-ORG"),
        ("Paris Rome", "B-LOC B-LOC"),
        ("nothing here", "O O"),
    ]


def test_docred_documents(read):
    mentions = [("ORG", 0, 3), ("LOC", 0, 1), ("TIME", 4, 5), ("TIME", 4, 5)]
    document = {
        "sents": [["Oslo", "\u00a0", "Bank", "in", "1990"], ["No", "."]],
        "vertexSet": [[{"type": kind, "pos": pos, "sent_id": 0}] for kind, *pos in mentions],
    }
    expected = [("Oslo Bank in 1990", "B-ORG I-ORG O B-DATE"), ("No .", "O O")]
    assert spelt(read(json.dumps([document]))) == expected


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "no labelled sentences"),
        ("-DOCSTART- O\n", "no labelled sentences"),
        ("Just some prose.\nAnd more of it, too.\n", "no column holds tags"),
        (b"\x89PNG\0\0\0\1\xff", "not a text file"),
        (gzip.compress(b"a O\n" * 50)[:-9], "damaged or cut short"),
        ("a O\nb B-X\nlost\nc O\n", 'line 3: "lost" has 1 of the 2 columns'),
        ("a Bper\nb B-PER\nc O\n", 'line 1: .* "Bper" is not a tag'),
        ("lost\nb B-X\nc O\n", 'line 1: "lost" has 1 of the 2 columns'),
        ("word,tag\na,O\nb,\n", 'line 3: "b" has no tag'),
        ('word,tag\na,O\n",O\nb,O\n', "line 3: a cell has a stray quote"),
        ("word,tag\na,O\nb,O\nc,d,O\n", "line 4: .* has 3 columns"),
        ("sentence_id,tag\n1,O\n", 'no column is headed "word"'),
        ("sentence,word,tag\n1,,O\n1,,O\n", "should hold the words"),
        ('{"tokens": ["a"], "tags": ["O"]}\n{"tokens": ["a', "line 2: this is not valid JSON"),
        ('[{"tokens": ["a"], "tags": ["O"]},', "cut short"),
        pytest.param('{"a": ' + "[" * 100_000, "nested too deeply", id="deep"),
        ([{"tokens": ["a", "b"], "tags": ["O"]}], "line 1: 2 words have 1 tags"),
        ([{"text": "ab", "label": [[0, 9, "X"]]}], "line 1: the X from 0 to 9 does not fit"),
        ([{"text": "a review", "label": "positive"}], "no record has entities"),
    ],
)
def test_faults_are_named_with_their_file_and_line(read, contents, message):
    with pytest.raises(InputError, match=f"corpus.*{message}"):
        read(contents)


def test_limits(read, monkeypatch):
    with pytest.raises(InputError, match="line 2: the line is past the limit"):
        read("a O\n" + "b " * 600_000)
    monkeypatch.setattr(reading, "CORPUS_BYTES", 1000)
    with pytest.raises(InputError, match="unpacked, the file is past the limit of 1,000"):
        read(gzip.compress(b"a O\n" * 10_000))
    with pytest.raises(InputError, match="past the limit of 1,000"):
        read("a O\n" * 300)
    monkeypatch.setattr(collecting, "TOKENS", 10)
    with pytest.raises(InputError, match="limit of 10 tokens"):
        read("a O\n" * 11)


def test_a_long_file_is_read_in_stages_and_shares_its_strings(tmp_path):
    (path := tmp_path / "long.conll").write_text("Anna\tB-PER\nleft\tO\n\n" * 20_000)
    assert sum(1 for _ in corpus_stages(path)) > 30
    first, *_, last = sentences = read_corpus(path).sentences
    assert len(sentences) == 20_000
    assert first.words[0] is last.words[0]


WORDS = st.one_of(
    st.sampled_from(["#", "##", " ", '"', ",", "O", "B-PER", "1", "word", "tag", "{", "a b"]),
    st.text(st.characters(categories="LNPS"), min_size=1, max_size=5),
)
TAGS = st.sampled_from(["O", "B-PER", "I-PER", "B-NP", "B-E-MAIL", "B-work of art"])


@given(st.lists(st.lists(st.tuples(WORDS, TAGS), min_size=1, max_size=5), min_size=1, max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, rows):
    sentences = [
        Sentence.from_words([word for word, _ in row], as_iob2([tag for _, tag in row]))
        for row in rows
    ]
    path = tmp_path_factory.getbasetemp() / "written.conll"
    path.write_text(conll_text(sentences), "utf-8")
    found = read_corpus(path).sentences
    assert [(s.words, s.labels) for s in found] == [(s.words, s.labels) for s in sentences]


PIECES = [
    "\n",
    "\n",
    "\t",
    " ",
    ",",
    '"',
    "#",
    "O",
    "B-X",
    "E-X",
    "1",
    "a",
    "word",
    "tag",
    "sentence",
]
KEYS = st.sampled_from(
    [
        "tokens",
        "tags",
        "text",
        "label",
        "spans",
        "start",
        "end",
        "sents",
        "vertexSet",
        "pos",
        "answer",
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, 0, 1, 2, 1.5, True, "", "O", "a b", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
    | st.dictionaries(KEYS, VALUES, min_size=1, max_size=4).map(json.dumps),
    st.none() | st.integers(1, 3),
)
def test_any_file_gives_valid_labels_or_an_input_error(tmp_path_factory, text, column):
    (path := tmp_path_factory.getbasetemp() / "any").write_text(text, "utf-8")
    try:
        corpus = read_corpus(path, column)
    except InputError:
        return
    assert conll_text(corpus.sentences).encode()
    for sentence in corpus.sentences:
        assert len(sentence.words) == len(sentence.labels) > 0
        assert as_iob2(sentence.labels) == sentence.labels


@pytest.mark.parametrize("span", [[12, 16], [14, 18]])
def test_offsets_into_decomposed_text_are_taken_as_they_fit_its_words(read, span):
    text = unicodedata.normalize("NFD", "José Müller Oslo left")
    (sentence,) = read([{"text": text, "label": [[*span, "LOC"]]}]).sentences
    assert sentence.labels == ("O", "O", "B-LOC", "O")
