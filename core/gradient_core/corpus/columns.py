"""Works out which columns of a table hold the words, the tags and the sentence numbers.

Headings are used if there are any. Otherwise the values decide: a column full of O and B-PER holds
tags. If no column clearly does, the user is asked to pick one.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby, pairwise, permutations
from statistics import mode
from typing import NamedTuple

from gradient_core.corpus import schemes
from gradient_core.corpus.corpus import TagColumn
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import headed, on_line
from gradient_core.phrases import Phrase

_WORD = re.compile(r"(word|token|term|form|char|character)s?|단어|토큰|어절|형태소|글자")
_TEXT = re.compile(r"text|sentence|문장|텍스트")
_TAG = re.compile(
    r"(ner?|bio|iob2?|entity|gold|word|token)?(tag|label|class)s?\d?|ner?|bio|iob2?|entit(y|ies)"
    r"|(개체명?)?(태그|라벨|레이블)|개체명"
)
_SENTENCE = re.compile(r"(sentence|sent)s?(id|idx|index|no|nr|num|number)?|문장(번호|id)?")
_DOCUMENT = re.compile(
    r"(doc|document|article|file|paragraph|para)s?(id|idx|index|no|nr|num|number|name)?"
    r"|(문서|문단)(번호|id)?"
)
_COUNTER = re.compile(r"\d+([-.,]\d+)?")


class UnclearTags(InputError):
    """No column is clearly that of the tags. The user may pick one of the candidates."""

    def __init__(self, candidates: Sequence[TagColumn]) -> None:
        listed = "; ".join(f"{number} ({description})" for number, description in candidates)
        cause = Phrase(
            "no column holds tags such as O and B-PER. If one of these columns is the tags, "
            "pick it (--column N): {listed}",
            listed=listed,
        )
        super().__init__(cause)
        self.candidates = tuple(candidates)


def misfit(number: int, cells: Sequence[str], width: int) -> InputError:
    """The error for a row that has too few or too many cells."""
    fields = {"shown": excerpt(" ".join(cells)), "count": len(cells), "width": width}
    if len(cells) < width:
        return on_line(number, '"{shown}" has {count} of the {width} columns expected', **fields)
    return on_line(number, '"{shown}" has {count} columns, the others {width}', **fields)


def is_header(row: Sequence[str]) -> bool:
    """Whether a row names the columns. "class O" does not: it is the word "class" with its tag."""
    if any(map(schemes.is_marked, row)):
        return False
    roles = [headed(row, _WORD) or headed(row, _TEXT), headed(row, _TAG), headed(row, _SENTENCE)]
    return len({tuple(columns) for columns in roles if columns}) >= 2


def word_column(header: Sequence[str]) -> int:
    if not (words := headed(header, _WORD) or headed(header, _TEXT)):
        raise InputError('no column is headed "word", "token" or "text"')
    return words[0]


def described(name: str, values: Sequence[str]) -> str:
    examples = ", ".join(excerpt(value, 16) for value, _ in Counter(values).most_common(4))
    return f"{excerpt(name, 20)}: {examples}" if name else examples


@dataclass(frozen=True, slots=True)
class Layout:
    """What each column of a table is for. Columns count from 0.

    `tag` is the column to read. It differs from `likeliest` only if the user has picked another.
    """

    width: int
    word: int
    tag: int
    likeliest: int
    #: The columns that name the document or sentence. A new value in one starts a new sentence.
    groups: tuple[int, ...]
    #: A column that numbers the words of each sentence. It is used if nothing else separates them.
    counter: int | None
    known_tags: frozenset[str]
    tag_columns: tuple[TagColumn, ...]
    #: The column of the types, if the column `tag` holds only B, I and O.
    types: int | None

    def holds_token(self, row: Sequence[str]) -> bool:
        """Whether a row is a word with its tag. This tells the word "#" from a comment."""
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
        if headed([cell], _TAG):
            return True
        are_unlike_words = all(
            tag.isupper() or schemes.is_marked(tag) or schemes.is_integer(tag) for tag in others
        )
        is_misspelt = bool(get_close_matches(cell.upper(), others, 1, 0.8))
        return are_unlike_words and not cell.isupper() and not is_misspelt


def _counts_up(values: Sequence[str]) -> bool:
    """Whether the values mostly go 1, 2, 3, ... Such a column numbers rows, and holds no tags."""
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
    rises = sum(after == before + 1 for before, after in pairwise(numbers))
    return len(numbers) > 1 and rises > 0.6 * (len(values) - 1)


def _is_grouping(values: Sequence[str]) -> bool:
    """Whether the values rarely change from row to row, like the name of a sentence or document."""
    changes = sum(bool(after) and after != before for before, after in pairwise(values))
    return len(values) > 2 and changes <= len(values) / 3


def _numbers_sentences(values: Sequence[str]) -> bool:
    """Whether the values come in runs and never return, as in 1 1 1 2 2 2. Tags do return."""
    runs = [value for value, _ in groupby(values)]
    return _is_grouping(values) and len(runs) == len(set(runs)) > 1


class TagChoice(NamedTuple):
    tag: int
    likeliest: int
    columns: tuple[TagColumn, ...]


def _doubts(
    columns: Sequence[Sequence[str]], header: Sequence[str], word: int | None
) -> dict[int, float]:
    """Scores each column that could hold tags. The lower its doubt, the likelier it is.

    A doubt below `schemes.NUMBERS` is low enough to use the column without asking.
    """
    named, doubts = headed(header, _TAG), dict[int, float]()
    for index, values in enumerate(columns):
        doubt = schemes.doubt([value for value in values if value])
        if index == word or index in headed(header, _SENTENCE) + headed(header, _DOCUMENT):
            continue
        if index in named:
            doubts[index] = (schemes.CAPITALS if doubt is None else doubt) - 2.5
        elif doubt is None:
            continue
        elif index > 0 or word is not None:
            if len(columns) == 2 or not _counts_up(values):
                doubts[index] = doubt
        elif doubt < schemes.NUMBERS:
            doubts[index] = schemes.DASHED + 0.5  # The first column is more often the words.
    # Among columns of numbers, the tags are the one that is mostly 0, since 0 stands for O.
    numbers = [index for index in doubts if doubts[index] == schemes.NUMBERS and not header]
    likely = [i for i in numbers if len(columns) == 2 or _is_mostly_zero(columns[i])]
    if len(likely) == 1:
        doubts[likely[0]] -= 0.25
    return doubts


def _is_mostly_zero(values: Sequence[str]) -> bool:
    counts = Counter(schemes.number_of(value) for value in values if value)
    return counts[0] == max(counts.values()) and 3 * counts[0] >= len(values)


def choose_tags(
    columns: Sequence[Sequence[str]], header: Sequence[str], word: int | None, column: int | None
) -> TagChoice:
    """Picks the column of tags: the user's `column`, counted from 1, or else the likeliest one."""
    if column is not None and not 1 <= column <= len(columns):
        raise InputError(
            "there is no column {column}: the columns are 1 to {width}",
            column=column,
            width=len(columns),
        )
    doubts = _doubts(columns, header, word)
    if len(columns) < 2 or not (doubts or column):
        raise InputError(
            "no column holds tags such as O and B-PER; a corpus has a word and its tag on each line"
        )
    choices = tuple(
        TagColumn(i + 1, described(header[i] if i < len(header) else "", columns[i]))
        for i in sorted({*doubts, *([column - 1] if column else [])})
    )
    good = [index for index in doubts if doubts[index] < schemes.NUMBERS]
    if not good and not column:
        raise UnclearTags(choices)
    likeliest = min(good, key=doubts.__getitem__) if good else (column or 1) - 1
    tag = column - 1 if column else likeliest
    if tag == word:
        raise InputError("column {tag} holds the words, not their tags", tag=tag + 1)
    return TagChoice(tag, likeliest, choices)


def _groups(
    columns: Sequence[Sequence[str]], header: Sequence[str], word: int, others: list[int]
) -> list[int]:
    """Of the `others`, the columns that name the sentence, and the document that it is in."""
    left = [i for i in others if i < word and _is_grouping(columns[i])]
    sentence = [i for i in headed(header, _SENTENCE) if i != word][:1] or left[-1:]
    sentence = sentence or [i for i in others if _numbers_sentences(columns[i])][:1]
    # Sentence numbers may start again in each document, so its name counts too.
    documents = headed(header, _DOCUMENT) + [
        i for i in left if len(set(columns[i])) == 1 or _numbers_sentences(columns[i])
    ]
    return sorted({*sentence, *documents})


def _halves(sample: Sequence[Sequence[str]], width: int, tag: int) -> tuple[int, int] | None:
    """If column `tag` has half of each tag, the columns with its B or I and with its type.

    spaCy writes them so, as ent_iob and ent_type. Both are filled on just the same rows.
    """
    filled = [
        {at: cell for at, row in enumerate(sample) if not schemes.is_blank(cell := _cell(row, i))}
        for i in range(width)
    ]
    for other in range(width):
        for places, types in permutations((tag, other)):
            if (
                0 < len(filled[places]) < len(sample)
                and filled[places].keys() == filled[types].keys()
                and all(map(schemes.is_place, filled[places].values()))
                and not any(map(schemes.is_place, filled[types].values()))
                and not any(map(schemes.is_marked, filled[types].values()))
            ):
                return places, types
    return None


def _cell(row: Sequence[str], index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def find_layout(
    sample: Sequence[Sequence[str]], header: Sequence[str], column: int | None, has_gaps: bool
) -> Layout:
    """Works out the layout from the first rows. `has_gaps` says if empty lines part them."""
    width = mode(map(len, sample))
    rows = [row for row in sample if len(row) == width]
    width = max(width, len(header))
    columns = [[_cell(row, i) for row in rows] for i in range(width)]
    word = word_column(header) if header else None
    tag, likeliest, choices = choose_tags(columns, header, word, column)
    types = None
    # Rows with O may stop short of the column of types, so one more column is looked at.
    if halves := _halves(sample, width + 1, tag):
        tag, types = halves
        likeliest = tag if likeliest == types else likeliest
        width = max(width, tag + 1, types + 1)
        columns = [[_cell(row, i) for row in sample] for i in range(width)]
    if word is None:
        others = [index for index in range(width) if index not in (likeliest, types)]
        wordlike = (
            index
            for index in others
            if not (all(map(_COUNTER.fullmatch, columns[index])) or _is_grouping(columns[index]))
        )
        word = next(wordlike, others[0])
    _check_words([row[word] if word < len(row) else "" for row in rows], columns[tag], word, tag)
    rest = [
        i
        for i in range(width)
        if i not in (word, tag, likeliest, types) and not _are_tags(columns[i])
    ]
    is_grouped = not has_gaps or any(i != word for i in headed(header, _SENTENCE))
    groups = _groups(columns, header, word, rest) if is_grouped else []
    counters = (i for i in rest if i < word and not has_gaps and _starts_again(columns[i]))
    is_by_document = set(groups) <= set(headed(header, _DOCUMENT))
    counter = next(counters, None) if is_by_document else None
    choices = tuple(choice for choice in choices if choice.number != word + 1)
    known = frozenset(columns[likeliest])
    return Layout(width, word, tag, likeliest, tuple(groups), counter, known, choices, types)


def _are_tags(values: Sequence[str]) -> bool:
    return (doubt := schemes.doubt(values)) is not None and doubt < schemes.NUMBERS


def _starts_again(values: Sequence[str]) -> bool:
    """Whether the values count up and start again, as in 1 2 3 1 2."""
    if not all(value.isdecimal() and len(value) < 10 for value in values):
        return False
    steps = [(int(after) - int(before), after) for before, after in pairwise(values)]
    return all(step == 1 or after == values[0] for step, after in steps) and len(set(values)) > 1


def _check_words(words: Sequence[str], tags: Sequence[str], word: int, tag: int) -> None:
    if not any(words):
        raise InputError("column {word} should hold the words, but is empty", word=word + 1)
    if tag == word:
        raise InputError("column {tag} holds the words, not their tags", tag=tag + 1)
    are_sentences = sum(len(each.split()) > 2 for each in words) > len(words) / 2
    if are_sentences and not any(map(schemes.is_marked, tags)):
        raise InputError(
            "column {word} holds whole sentences with one label each; a tagger needs a tag for "
            "each word",
            word=word + 1,
        )
