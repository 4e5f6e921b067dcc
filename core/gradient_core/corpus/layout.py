"""Which columns of a table hold the words, the tags and the sentence."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby, pairwise

from gradient_core.corpus import schemes
from gradient_core.corpus.model import TagColumn
from gradient_core.errors import InputError, excerpt

_WORD = re.compile(r"(word|token|term|form|char|character)s?|단어|토큰|어절|형태소|글자")
_TEXT = re.compile(r"text|sentence|문장|텍스트")
_TAG = re.compile(
    r"(ner?|bio|iob2?|entity|gold)?(tag|label|class)s?\d?|ner?|bio|iob2?|entit(y|ies)"
    r"|(개체명?)?(태그|라벨|레이블)|개체명"
)
_SENTENCE = re.compile(r"(sentence|sent)s?(id|idx|index|no|nr|num|number)?|문장(번호|id)?")
_COUNTER = re.compile(r"\d+([-.,]\d+)?")


def _named(header: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    names = [re.sub(r"[\W_]", "", name.lower()) for name in header]
    return [index for index, name in enumerate(names) if pattern.fullmatch(name)]


def is_header(row: Sequence[str]) -> bool:
    """In "class O" or "text B-PER" the first cell is a word, and no name of a column."""
    if any(map(schemes.is_marked, row)):
        return False
    roles = [_named(row, _WORD) or _named(row, _TEXT), _named(row, _TAG), _named(row, _SENTENCE)]
    return len({tuple(columns) for columns in roles if columns}) >= 2


def named_columns(header: Sequence[str]) -> tuple[int, list[int]]:
    """The column of the words, and those named as tags."""
    tags = _named(header, _TAG)
    if not (words := _named(header, _WORD) or _named(header, _TEXT)):
        raise InputError('no column is headed "word", "token" or "text"')
    return words[0], tags


def described(name: str, values: Sequence[str]) -> str:
    examples = ", ".join(excerpt(value, 16) for value, _ in Counter(values).most_common(4))
    return f"{excerpt(name, 20)}: {examples}" if name else examples


@dataclass(frozen=True, slots=True)
class Layout:
    """Columns count from 0. `likeliest` is the tag column that is read unless the user picks."""

    width: int
    word: int
    tag: int
    likeliest: int
    sentence: int | None
    known_tags: frozenset[str]
    tag_columns: tuple[TagColumn, ...]

    def holds_token(self, row: Sequence[str]) -> bool:
        """Tells the token "#" from a comment."""
        if len(row) <= self.likeliest or (len(row) > self.width and row[0] == "#"):
            return False
        tag = row[self.likeliest].strip()
        if tag in self.known_tags or schemes.is_marked(tag):
            return True
        if schemes.is_integer(tag):
            return all(map(schemes.is_integer, self.known_tags))
        may_be_bare = self.known_tags == {"O"} or not all(map(schemes.is_marked, self.known_tags))
        return may_be_bare and tag.isupper() and " " not in row[0]

    def is_heading(self, row: Sequence[str], others: Collection[str]) -> bool:
        """Whether a row at the top is a title or a header, given the tags of the rows below it."""
        cell = row[min(self.likeliest, len(row) - 1)].strip()
        if cell in others or any(map(schemes.is_marked, row[1:])) or schemes.is_integer(cell):
            return False
        if _named([cell], _TAG):
            return True
        are_unlike_words = all(
            tag.isupper() or schemes.is_marked(tag) or schemes.is_integer(tag) for tag in others
        )
        is_misspelt = bool(get_close_matches(cell.upper(), others, 1, 0.8))
        return are_unlike_words and not cell.isupper() and not is_misspelt


def _counts_up(values: Sequence[str]) -> bool:
    """Numbers of words or rows, as opposed to integer tags."""
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
    rises = sum(after == before + 1 for before, after in pairwise(numbers))
    return len(numbers) > 1 and rises > 0.6 * (len(values) - 1)


def _is_grouping(values: Sequence[str]) -> bool:
    """The same value, or none, row after row: the name of a sentence or of a document."""
    changes = sum(bool(after) and after != before for before, after in pairwise(values))
    return len(values) > 2 and changes <= len(values) / 3


def _numbers_sentences(values: Sequence[str]) -> bool:
    """Runs of one value, of which none comes back. No tag or feature of a word is like that."""
    runs = [value for value, _ in groupby(values)]
    return _is_grouping(values) and len(runs) == len(set(runs)) > 1


def _ranked(columns: Sequence[Sequence[str]], header: Sequence[str]) -> list[int]:
    """The columns that could hold tags, the likeliest first."""
    word, named = named_columns(header) if header else (None, [])
    doubts = {}
    for index, values in enumerate(columns):
        doubt = schemes.doubt([value for value in values if value])
        if index in named:
            doubts[index] = (9 if doubt is None else doubt) - 10
        elif doubt is None or index == word or index in _named(header, _SENTENCE):
            continue
        elif index > 0 and (len(columns) == 2 or not _counts_up(values)):
            doubts[index] = doubt
        elif index == 0 and doubt < 6:
            doubts[index] = doubt + 5
    # Of columns of numbers, those of entities follow those of parts of speech.
    return sorted(doubts, key=lambda i: (doubts[i], -i if doubts[i] >= 6 else i))


def find_layout(
    sample: Sequence[Sequence[str]], header: Sequence[str], column: int | None, has_gaps: bool
) -> Layout:
    """`has_gaps` says that empty lines separate rows of the sample."""
    width = Counter(map(len, sample)).most_common(1)[0][0]
    rows = [row for row in sample if len(row) == width]
    width = max(width, len(header))
    columns = [[row[i].strip() if i < len(row) else "" for row in rows] for i in range(width)]
    if column is not None and not 1 <= column <= width:
        raise InputError(
            "there is no column {column}: the columns are 1 to {width}", column=column, width=width
        )
    ranked = _ranked(columns, header) or ([] if column is None else [column - 1])
    if width < 2 or not ranked:
        raise InputError(
            "no column holds tags such as O and B-PER; a corpus has a word and its tag on each line"
        )
    tag = ranked[0] if column is None else column - 1
    if header:
        word = named_columns(header)[0]
        sentence = next((i for i in _named(header, _SENTENCE) if i != word), None)
    else:
        others = [index for index in range(width) if index != ranked[0]]
        wordlike = (
            index
            for index in others
            if not (all(map(_COUNTER.fullmatch, columns[index])) or _is_grouping(columns[index]))
        )
        word, sentence = next(wordlike, others[0]), None
    if not any("".join(row[word : word + 1]) for row in rows):
        raise InputError("column {word} should hold the words, but is empty", word=word + 1)
    if tag == word:
        raise InputError("column {tag} holds the words, not their tags", tag=tag + 1)
    if sentence is None and not has_gaps:
        sentence = next((i for i in reversed(range(word)) if _is_grouping(columns[i])), None)
        sentence = None if sentence in ranked else sentence
        later = (i for i in range(word + 1, width) if i not in (tag, ranked[0]))
        if sentence is None:
            sentence = next((i for i in later if _numbers_sentences(columns[i])), None)
    choices = tuple(
        TagColumn(i + 1, described(header[i] if i < len(header) else "", columns[i]))
        for i in sorted({*ranked, tag} - {word})
    )
    return Layout(width, word, tag, ranked[0], sentence, frozenset(columns[ranked[0]]), choices)
