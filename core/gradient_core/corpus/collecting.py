"""Collects the words and tags that any reader finds, checks them, and makes them a corpus.

The tags are translated only at the end, since what one means can depend on the rest of the file.
"""

import re
from collections.abc import Sequence

from gradient_core.corpus import schemes
from gradient_core.corpus.corpus import Corpus, TagColumn
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import on_line
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE
from gradient_core.work import Work

TOKENS = 20_000_000
DISTINCT_TAGS = 2_000
TOKENS_BETWEEN_YIELDS = 2_000

_BREAKS = re.compile(r"[\t\n\r\0]")
#: WikiANN puts the code of its language before every word.
_WITH_LANGUAGE = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):(.+)")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_document_start(word: str) -> bool:
    return word.upper() == "-DOCSTART-"


def _on_one_line(text: str) -> str:
    """Replaces tabs, line breaks and broken characters, so that the text can be saved as CoNLL."""
    if text.isprintable():
        return text.strip(" ")
    return _SURROGATE.sub("\ufffd", _BREAKS.sub(" ", text)).strip(" ")


class _Words(dict[str, str]):
    """Keeps one tidied string for each different word, so that repeats take no more memory."""

    def __missing__(self, word: str) -> str:
        self[word] = tidy = _on_one_line(word) or " "
        return tidy


class Collector:
    def __init__(self) -> None:
        self.format = ""
        self.remarks: list[str] = []
        self.column: int | None = None
        self.tag_columns: tuple[TagColumn, ...] = ()
        self._words = _Words()
        self._tags: dict[str, str] = {}
        self._first_lines: dict[str, int] = {}
        self._sentences: list[tuple[tuple[str, ...], tuple[str, ...]]] = []
        self._tokens = 0

    def use_column(self, number: int, choices: tuple[TagColumn, ...], remark: str = "") -> None:
        self.column, self.tag_columns = number, choices
        self.remarks.append(remark or Phrase("tags in column {number}", number=number))

    def add(self, words: Sequence[str], tags: Sequence[str], line: int) -> None:
        """Keep the sentence that starts on this line."""
        if len(words) != len(tags):
            raise on_line(line, "{count} words have {tags} tags", count=len(words), tags=len(tags))
        if words and is_document_start(words[0]):
            words, tags = words[1:], tags[1:]
        if not words:
            return
        self._tokens += len(words)
        if self._tokens > TOKENS:
            raise InputError("the corpus is past the limit of {limit:,} tokens", limit=TOKENS)
        for tag in dict.fromkeys(tags):
            if tag in self._tags:
                continue
            self._tags[tag] = tidy = _on_one_line(tag)
            self._first_lines.setdefault(tidy, line)
            if not tidy:
                raise on_line(line, '"{word}" has no tag', word=excerpt(words[tags.index(tag)]))
        if len(self._tags) > DISTINCT_TAGS:
            raise on_line(
                line,
                "the corpus is past the limit of {limit:,} different tags",
                limit=DISTINCT_TAGS,
            )
        self._sentences.append(
            (tuple(map(self._words.__getitem__, words)), tuple(map(self._tags.__getitem__, tags)))
        )

    def corpus(self, tag_names: Sequence[str]) -> Work[Corpus]:
        if not self._sentences:
            raise InputError("the file holds no labelled sentences")
        names = {tag: tag for tag in self._first_lines}
        unnamed: tuple[int, ...] = ()
        if is_numbered := all(map(schemes.is_integer, names)):
            if not tag_names:
                unnamed = tuple(sorted({schemes.number_of(tag) for tag in names}))
            names = {tag: self._name(tag, tag_names) for tag in names}
        elif stray := schemes.stray(names):
            raise on_line(
                self._first_lines[stray],
                'in the sentence that starts here, "{stray}" is not a tag such as B-PER',
                stray=excerpt(stray),
            )
        by_name = schemes.meanings(dict.fromkeys(names.values()))
        meaning = {tag: by_name[name] for tag, name in names.items()}
        bare = self._without_languages()
        spellings = (bare or self._words).values()
        by_character = " " in spellings and max(map(len, spellings)) == 1
        gap = "" if by_character else " "
        sentences, done = [], 0
        self._sentences.reverse()
        while self._sentences:
            words, tags = self._sentences.pop()
            words = tuple(map(bare.__getitem__, words)) if bare else words
            labels = tuple(schemes.translated(tags, meaning))
            sentences.append(Sentence(gap.join(words), words, labels, by_character=by_character))
            if (done := done + len(words)) >= TOKENS_BETWEEN_YIELDS:
                done = 0
                yield
        return Corpus(
            tuple(sentences),
            self.format,
            self.column,
            self.tag_columns,
            unnamed,
            is_numbered,
            remarks=tuple(self.remarks),
        )

    def _without_languages(self) -> dict[str, str]:
        """Each word without its prefix such as "en:", if all of them have one."""
        words = self._words.values()
        if len(words) < 2 or not all(map(_WITH_LANGUAGE.fullmatch, words)):
            return {}
        prefix = next(iter(words)).partition(":")[0]
        self.remarks.append(Phrase('without the prefix "{prefix}:"', prefix=prefix))
        return {word: word.partition(":")[2] for word in words}

    def _name(self, tag: str, tag_names: Sequence[str]) -> str:
        if not tag_names:
            return OUTSIDE
        number = schemes.number_of(tag)
        if number >= len(tag_names) or not (name := _on_one_line(tag_names[number])):
            highest = max(map(schemes.number_of, self._first_lines))
            raise on_line(
                self._first_lines[tag],
                Phrase(
                    "tag {number} has no name: give {count} names, for the tags 0 to {last}",
                    number=number,
                    count=highest + 1,
                    last=highest,
                ),
            )
        return name
