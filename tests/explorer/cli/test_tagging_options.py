"""Every option of `corpus`, `evaluate` and `tag` takes effect or is refused."""

import shutil

import pytest

from support import DATA, every_option, is_refused, takes_effect

FILES = {
    "two-columns.conll": "Maria B-PER O\nsaw O O\nLisbon B-LOC B-ORG\n. O O\n",
    "numbered.jsonl": '{"tokens": ["Maria", "saw", "Lisbon"], "ner_tags": [1, 0, 2]}\n',
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "cyrillic.conll").write_text("Иван B-PER\nживёт O\nв O\nМоскве B-LOC\n", "cp1251")
    for name in ("two-clean.conll", "two-tokens.jsonl", "two-spans.jsonl"):
        shutil.copy(DATA / name, folder)
    return folder


def corpus_cases(before=""):
    return [
        takes_effect(f"{before} two-clean.conll", "--json"),
        takes_effect(f"{before} two-columns.conll --column 2", "--column 3"),
        takes_effect(
            f"{before} numbered.jsonl --tag-names O,B-PER,B-LOC", "--tag-names O,B-ORG,B-PER"
        ),
        is_refused(f"{before} two-spans.jsonl", "--column 2"),
        is_refused(f"{before} two-clean.conll", "--tag-names O,B-PER"),
        is_refused(f"{before} starter", "--column 2"),
        is_refused(f"{before} starter", "--tag-names O,B-PER"),
        is_refused(f"{before} starter", "--encoding cp1251"),
        takes_effect(f"{before} cyrillic.conll", "--encoding koi8-r"),
    ]


@every_option("corpus", *corpus_cases())
def test_corpus(case, inputs):
    case.verify("corpus", inputs)


@every_option("evaluate", *corpus_cases("window"))
def test_evaluate(case, inputs):
    case.verify("evaluate", inputs)


@every_option(
    "tag",
    takes_effect("'Maria saw Lisbon.'", "--json"),
    takes_effect("'Maria saw Lisbon.'", "--model window-basic"),
    is_refused("'Maria saw Lisbon.'", "--encoding cp1251"),
    takes_effect("-", "--encoding cp1252", stdin="Maria saw Zürich."),
)
def test_tag(case):
    case.verify("tag")
