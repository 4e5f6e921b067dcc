"""Corpora as annotation tools, treebanks and spreadsheets write them."""

import csv
import io
import json
import random
import zipfile

import pytest

from gradient_core.corpus.reading import read_corpus
from gradient_core.corpus.starter import starter_corpus
from gradient_core.corpus.writing import conll_text
from gradient_core.errors import InputError
from support import DATA, command, command_json

NORA = [
    ("Nora Vell flew to Oslo .", "B-PER I-PER O O B-LOC O"),
    ("Brightline hired Tomas in Porto .", "B-ORG O B-PER O B-LOC O"),
]
ANN = [("Ann Lee left", "B-PER I-PER O"), ("to Oslo", "O B-LOC")]
SAMPLES = {
    "names.conllu": [
        ("Nora Vell flew to Oslo", "B-PER I-PER O O B-LOC"),
        ("Tomas has plan B", "B-PER O O O"),
    ],
    "label-studio.csv": NORA,
    "label-studio.json": NORA,
    "spacy-pairs.json": NORA,
    "language-prefix.txt": NORA,
    "bars.iob": [NORA[0], ("Tomas left .", "B-PER O O")],
    "sentence-a-row.tsv": [
        ("김하늘 감독은 지난 3일 떠났다 .", "B-PER B-CVL B-DAT I-DAT O O"),
        ("부산에서 두 팀이 만난다 .", "B-LOC B-NUM I-NUM O O"),
    ],
    "starts-with-bracket.tsv": [
        ("부산에서 만난다 .", "B-LOC O O"),
        ("['봄 축제' 개막 . 사진 = 김하늘]", "B-EVT I-EVT O O O O B-PER"),
    ],
    "two-documents.csv": [("Bob ran", "B-PER O"), ("Ann sat", "B-PER O")],
    "emoji-offsets.jsonl": [("🎉 🎉 Nora Vell flew to Oslo today", "O O B-PER I-PER O O B-LOC O")],
    "cp1251.conll": [("Иван живёт в Москве .", "B-PER O O B-LOC O")],
}


def spelt(corpus):
    return [(" ".join(each.words), " ".join(each.labels)) for each in corpus.sentences]


@pytest.fixture
def read(tmp_path):
    def from_contents(contents, **options):
        if not isinstance(contents, str | bytes):
            contents = json.dumps(contents)
        path = tmp_path / "corpus"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return read_corpus(path, **options)

    return from_contents


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    assert spelt(read_corpus(DATA / "corpora" / name)) == SAMPLES[name]


def test_the_command_shows_the_first_sentence_and_how_the_file_was_read():
    report = command_json("corpus", DATA / "corpora" / "cp1251.conll")
    assert report["first"] == {
        "words": ["Иван", "живёт", "в", "Москве", "."],
        "labels": ["B-PER", "O", "O", "B-LOC", "O"],
    }
    assert report["read_as"] == "CoNLL, cp1251, tags in column 2"
    assert "as CoNLL-U, UTF-8" in command("corpus", DATA / "corpora" / "names.conllu").stdout


@pytest.mark.parametrize(
    "text",
    [
        "Ann|B-PER Lee|I-PER left|O\nto|O Oslo|B-LOC\n",
        "My corpus\nAnn|NNP|I-PER Lee|NNP|I-PER left|VBD|O\n\nto|TO|O Oslo|NNP|I-LOC\n",
        "Ann/PER Lee/PER left/O\nto/O Oslo/LOC\n",
        "Ann|B-PER\nLee|I-PER\nleft|O\n\nto|O\nOslo|B-LOC\n",
        "Ann,PER-B\nLee,PER-I\nleft,O\n\nto,O\nOslo,LOC-B\n",
        "Ann PER-B\nLee PER-E\nleft O\n\nto O\nOslo LOC-S\n",
        "1, Ann, B-PER\n1, Lee, I-PER\n1, left, O\n2, to, O\n2, Oslo, B-LOC\n",
        "sep=;\nword;tag\nAnn;B-PER\nLee;I-PER\nleft;O\n;\nto;O\nOslo;B-LOC\n",
        "Ann Lee left,PER-B PER-I O\nto Oslo,O LOC-B\n",
        'text\ttags\n"Ann Lee\nleft"\tB-PER I-PER O\nto Oslo\tO B-LOC\n',
        '{"text": "Ann Lee left", "label": [[0.0, 7.0, "PER"]]}\n'
        '{"text": "to Oslo", "label": [["3", "7", "LOC"]]}',
        "B-PER I-PER O\tAnn Lee left\nO B-LOC\tto Oslo\n",
        "7\tAnn Lee left\tNNP NNP VBD\tB-PER I-PER O\n8\tto Oslo\tTO NNP\tO B-LOC\n",
        'sentence,word_labels\nAnn Lee left,"B-PER,I-PER,O"\nto Oslo,"O,B-LOC"\n',
        "Mein Korpus\nSatz;Etiketten\nAnn Lee left;PER PER O\n;\nto Oslo;O LOC\n",
        "text,spans\nAnn Lee left,\"[(0, 7, 'PER')]\"\nto Oslo,\"[(3, 7, 'LOC')]\"\n",
        'Ann Lee left\t[[0, 7, "PER"]]\nto Oslo\t[[3, 7, "LOC"]]\n',
        "1,1,Ann,B-PER\n1,1,Lee,I-PER\n1,1,left,O\n2,1,to,O\n2,1,Oslo,B-LOC\n",
        "sent,word,tag,Document\n1,Ann,B-PER,a\n1,Lee,I-PER,a\n1,left,O,a\n1,to,O,b\n1,Oslo,B-LOC,b",
        "sentence,word,tag\nS1,Ann,B-PER\n,Lee,I-PER\n,left,O\nS1,to,O\n,Oslo,B-LOC",
        "1 Ann B-PER\n2 Lee I-PER\n3 left O\n1 to O\n2 Oslo B-LOC",
        "word,tag,iob\nAnn,NNP,B-PER\nLee,NNP,I-PER\nleft,VBD,O\n,,\nto,TO,O\nOslo,NNP,B-LOC",
        '["Ann Lee left", {"entities": [[0, 7, "PER"]]}]\n'
        '["to Oslo", {"entities": [[3, 7, "LOC"]]}]',
        '{"text": "Ann Lee left", "labels": ["B-PER", "I-PER", "O"]}\n'
        '{"text": "to Oslo", "labels": ["O", "B-LOC"]}',
        '{"classes": ["PER"], "annotations": [["Ann Lee left", {"entities": [[0, 7, "PER"]]}],'
        ' null, ["to Oslo", {"entities": [[3, 7, "LOC"]]}]]}',
        '[{"paragraphs": [{"sentences": [{"tokens": [{"orth": "Ann", "ner": "B-PER"}, '
        '{"orth": "Lee", "ner": "L-PER"}, {"orth": "left", "ner": "O"}]}, '
        '{"tokens": [{"orth": "to", "ner": "O"}, {"orth": "Oslo", "ner": "U-LOC"}]}]}]}]',
        '[{"body": 1, "text": "Ann Lee left", "mine": [{"start": 0, "end": 7, "labels": ["PER"]}]},'
        ' {"text": "to Oslo", "mine": [{"start": 3, "end": 7, "labels": ["LOC"]}]}]',
        "# global.columns = ID FORM NER\n1\tAnn\tB-PER\n2\tLee\tI-PER\n3\tleft\tO\n\n"
        "1-2\ttoOslo\t_\n1\tto\tO\n2\tOslo\tB-LOC\n",
    ],
)
def test_layouts(read, text):
    assert spelt(read(text)) == ANN


def test_quotes_in_a_tab_separated_sentence_are_words(read):
    corpus = read('" Ann left\tO B-PER O\nto Oslo "\tO B-LOC O\n')
    assert [each.text for each in corpus.sentences] == ['" Ann left', 'to Oslo "']
    corpus = read('tag\tO\n\n"\tB-PER\n\ntag\tB-NP\n"\tB-work of art\n')
    assert [each.text for each in corpus.sentences] == ["tag", '"', 'tag "']


def test_a_name_with_a_space_does_not_make_a_table_of_bars_a_sentence_a_line(read):
    assert spelt(read("1|We|O\n1|like|O\n1|New York|B-LOC\n")) == [
        ("We like New York", "O O B-LOC")
    ]


def conllu(*rows):
    return "".join(f"{at}\t{word}\t_\tX\t_\t_\t0\tdep\t_\t{misc}\n" for at, word, misc in rows)


@pytest.mark.parametrize("key", ["name", "NER", "NE", "ner", "Entity"])
def test_conllu_ranges_empty_nodes_and_words_without_the_key(read, key):
    rows = [
        ("1", "Vengo", "_"),
        ("2-3", "del", "_"),
        ("2", "de", "Gloss=name=x"),
        ("3", "el", f"{key}=B-LOC"),
        ("3.1", "ghost", f"{key}=O"),
        ("4", "Gran Ebro", f"{key}=I-LOC|SpaceAfter=No"),
        ("5", "#", "_"),
    ]
    assert spelt(read(conllu(*rows))) == [("Vengo de el Gran Ebro #", "O O B-LOC I-LOC O")]


def test_conllu_of_stanza_and_nametag(read):
    stanza = conllu(("1-2", "Al", "ner=S-LOC"), ("1", "A", "_"), ("2", "el", "_"), ("3", "y", "_"))
    assert spelt(read(stanza)) == [("A el y", "B-LOC I-LOC O")]
    rows = [("1", "Oslo", "NE=ORG_1-LOC_2"), ("2", "Bank", "NE=ORG_1"), ("3", "BP", "NE=ORG_3")]
    assert spelt(read(conllu(*rows))) == [("Oslo Bank BP", "B-ORG I-ORG B-ORG")]


@pytest.mark.parametrize(
    ("text", "candidates", "column"),
    [
        (conllu(("1", "Ann", "_"), ("2", "left", "_")), r"4 \(UPOS: X\); 7 \(HEAD", 4),
        ("Ann NNP\nleft VBD\n", r"2 \(NNP, VBD\)", 2),
        ("Ann|NNP left|VBD\n", r"2 \(NNP, VBD\)", 2),
        ("Ann 22 3\nleft 38 3\nus 5 1\n", r"2 \(22, 38, 5\); 3 \(3, 1\)", 3),
    ],
)
def test_without_good_evidence_the_candidates_are_named(read, text, candidates, column):
    with pytest.raises(InputError, match=f"--column N\\): {candidates}"):
        read(text)
    assert read(text, column=column).sentences[0].words[:2] == ("Ann", "left")


def task(text, *annotations, field="text"):
    return {"data": {"source": "web", field: text}, "annotations": list(annotations)}


def annotation(*spans, **more):
    results = [
        {"value": {"start": start, "end": end, "text": text, "labels": [kind]}}
        for start, end, text, kind in spans
    ]
    return {"result": [*results, {"type": "relation"}, {"value": {"choices": ["x"]}}], **more}


def test_label_studio_reads_the_annotation_that_counts_and_no_unlabelled_task(read):
    right, wrong = (0, 7, "Ann Lee", "PER"), (0, 3, "Ann", "ORG")
    tasks = [
        task("Ann Lee left", annotation(right, ground_truth=True), annotation(wrong)),
        task("Not done yet"),
        task("Skipped", annotation(was_cancelled=True)),
        task("to Oslo", annotation(), annotation((3, 7, "Oslo", "LOC")), field="tweet"),
    ]
    corpus = read(tasks)
    assert spelt(corpus) == ANN
    assert corpus.read_as == "Label Studio JSON, UTF-8, unlabelled tasks left out: 2"


def test_label_studio_csv_with_line_breaks_and_an_unlabelled_task(read):
    spans = json.dumps([{"start": 4, "end": 8, "text": "Oslo", "labels": ["LOC"]}])
    rows = [
        ("annotation_id", "label", "text"),
        (1, spans, "to\r\nOslo"),
        (2, "", "No"),
        ("", "", "X"),
    ]
    csv.writer(file := io.StringIO()).writerows(rows)
    assert spelt(read(file.getvalue())) == [("to Oslo", "O B-LOC"), ("No", "O")]


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-32-le"])
@pytest.mark.parametrize("seed", range(10))
def test_offsets_in_either_unit_give_the_words_that_were_marked(read, seed, codec):
    chance, records, expected = random.Random(seed), [], []

    def offset(text):
        return len(text.encode(codec)) // len("a".encode(codec))

    for _ in range(8):
        words = chance.choices(["🎉", "𝒳y", "a", "Nora", "서울", "to"], k=6)
        at = chance.randrange(6)
        start = offset("".join(word + " " for word in words[:at]))
        label = [start, start + offset(words[at]), "X"]
        records.append({"text": " ".join(words), "label": [label]})
        expected.append((" ".join(words), " ".join("B-X" if i == at else "O" for i in range(6))))
    assert spelt(read(records)) == expected


def test_a_prefix_goes_only_if_every_word_has_one(read):
    assert read("en:a O\nde:b:c O\n").sentences[0].words == ("a", "b:c")
    assert read("re:play O\nit O\n").sentences[0].words == ("re:play", "it")


def zipped(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "a O\n")
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"PAR1\x15\x04\x15\0\0\0PAR1", "Parquet"),
        (zipped("[Content_Types].xml", "xl/workbook.xml"), r"Excel \.xlsx"),
        (zipped("train.conll"), "zip archive"),
        (b"\xfd7zXZ\0\0\4\xe6", "xz archive"),
        ("text,label\nwhat a fine film,1\nI did not like it,0\n", "a tag for each word"),
        ("Ann|B-PER Lee|I-PER a|O b|O c|O\nto Oslo|B-LOC\n", 'line 2: "to" has 1 of the 2'),
        ("Ann Lee\tB-PER I-PER\nto Oslo now\tO B-LOC\n", "line 2: 3 words have 2 tags"),
        ("text\ttags\na\tb\tO B-X\nc d\tO O\n", "line 2: .* has 3 columns"),
        ("a\tO\nb\tB-ORG|B-LOC\n", "is not a tag such as"),
        ([task("to Oslo", annotation((2, 6, "Oslo", "LOC")))], 'should be "Oslo", but is "Osl"'),
        ('text,label\na,"[{""start"": 0"\n', "line 2: .* is not a list of spans"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "other",
)
def test_what_cannot_be_read_is_named(read, contents, message):
    with pytest.raises(InputError, match=message):
        read(contents)


@pytest.mark.parametrize("word", ["PAR1", "BM", "MZ", "ID3", "RIFF", "P1", "BZh", "+ZeVnLIqe-"])
def test_a_first_word_is_no_signature_of_a_binary_file(read, word):
    assert read(f"{word} O\n1 O\n").sentences[0].words == (word, "1")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Иван живёт в Москве", "koi8-r"),
        ("Łukasz mieszka w Łodzi i często jeździ do Gdańska", "cp1250"),
        ("Ο Γιώργος μένει στην Αθήνα", "cp1253"),
        ("Ayşe İstanbul'da yaşıyor ve çalışıyor", "cp1254"),
        ("田中 さん は 東京 に 住ん で い ます", "cp932"),
        ("김하늘 은 서울 에 산다", "cp949"),
        ("François habite à Orléans près du château", "cp1252"),
    ],
)
def test_legacy_encodings_are_detected(read, text, encoding):
    corpus = read("".join(f"{word}\tO\n" for word in text.split()).encode(encoding))
    assert corpus.sentences[0].text == text
    assert text.encode(encoding).decode(corpus.encoding) == text


def test_an_encoding_that_is_given_is_used_or_refused(read):
    data = "El\tO\nniño\tO\n".encode("cp850")
    assert read(data, encoding="IBM850").read_as == "CoNLL, cp850, tags in column 2"
    assert read(data, encoding="cp850").sentences[0].text == "El niño"
    with pytest.raises(InputError, match="line 2: this is not utf-8 text"):
        read(data, encoding="utf-8")
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match=f"no encoding named {name}"):
            read(data, encoding=name)


def test_a_few_accents_in_an_english_corpus_are_not_taken_for_chinese(read):
    text = conll_text(starter_corpus().sentences) + "São\tB-LOC\nPaulo\tI-LOC\nMuñoz\tB-PER\n"
    assert read(text.encode("cp1252")).sentences[-1].text == "São Paulo Muñoz"


#: For each way of counting, the offsets of words[first:stop].
COUNTING = {
    "UTF-8": lambda words, first, stop: (
        len(" ".join([*words[:first], ""])),
        len(" ".join(words[:stop])),
    ),
    "bytes": lambda words, first, stop: (
        len(" ".join([*words[:first], ""]).encode()),
        len(" ".join(words[:stop]).encode()),
    ),
    "last character": lambda words, first, stop: (
        len(" ".join([*words[:first], ""])),
        len(" ".join(words[:stop])) - 1,
    ),
    "count words": lambda words, first, stop: (first, stop),
    "last word": lambda words, first, stop: (first, stop - 1),
}


@pytest.mark.parametrize("way", COUNTING)
@pytest.mark.parametrize("seed", range(10))
def test_each_way_of_counting_gives_the_words_that_were_marked(read, seed, way):
    chance, records, expected = random.Random(seed), [], []
    for _ in range(12):
        words = chance.choices(["Zoë", "Müller", "flew", "Nora", "Москва", "to"], k=7)
        first, size = chance.randrange(6), chance.randint(1, 2)
        span = [*COUNTING[way](words, first, first + size), "X"]
        records.append({"text": " ".join(words), "tokens": words, "entities": [span]})
        tags = ["O"] * first + ["B-X", "I-X"][:size] + ["O"] * (7 - first - size)
        expected.append((" ".join(words), " ".join(tags)))
    corpus = read(records)
    assert spelt(corpus) == expected
    assert corpus.read_as.endswith(way)


def test_spans_that_mostly_cut_words_are_refused_except_where_that_is_usual(read):
    with pytest.raises(InputError, match='line 1: most spans cut a word apart, as "ra f"'):
        read([{"text": "Nora flew to Oslo today", "label": [[2, 6, "PER"], [15, 19, "LOC"]]}])
    korean = read([{"text": "김하늘은 간다", "label": [[0, 3, "PER"]]}])
    assert spelt(korean) == [("김하늘 은 간다", "B-PER O O")]


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("outside", ["", "O"])
@pytest.mark.parametrize("order", [1, -1])
def test_tags_in_two_halves_are_joined(read, separator, outside, order):
    rows = [["sent", "text", *["ent_iob", "ent_type"][::order]]]
    for number, (words, tags) in enumerate(NORA):
        for word, tag in zip(words.split(), tags.split(), strict=True):
            rows.append([str(number), word, *[tag[0], tag[2:] or outside][::order]])
    assert spelt(read("\n".join(map(separator.join, rows)))) == NORA
