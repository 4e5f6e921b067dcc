"""Presents CoNLL-U, and lines of `word|tag`, as plain tables with a word in each row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from gradient_core.corpus import schemes
from gradient_core.files.delimited import Delimited, Row, lines_of

ROWS_EXAMINED = 200
_CONLLU_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_DECLARED_COLUMNS = re.compile(r"\s*#\s*global\.columns\s*=(.+)")
_TOKEN_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?")
_MISC_KEYS = ("ner", "ne", "name", "entity", "tag", "label")
#: NameTag numbers each entity, as in PER_1, and lists the entities inside it after a hyphen.
_NUMBERED_ENTITY = re.compile(r"([^\W_]+)_(\d+)(-[^\W_]+_\d+)*")


@dataclass(frozen=True, slots=True)
class ConllU(Delimited):
    """A CoNLL-U file. Rows with a range such as 1-2, or an empty node such as 8.1, are left out."""

    header: Sequence[str] = ()
    #: The key in the MISC column whose value is the tag, if there is one.
    key: str = ""

    def rows(self) -> Iterator[Row]:
        misc = self.header.index("NER") if self.key else 0
        attribute = re.compile(rf"(?:^|\|){self.key}=([^|]+)", re.IGNORECASE)
        inherited: dict[str, str] = {}
        previous = ""
        for number, cells in Delimited.rows(self):
            if not cells:
                inherited, previous = {}, ""
                yield number, cells
            elif not cells[0].startswith("#"):
                token = _TOKEN_ID.fullmatch(cells[0])
                found = attribute.search(cells[misc]) if self.key and misc < len(cells) else None
                if token and token[2]:
                    if found and token[2] == "-":  # Stanza tags the range, and not its words.
                        ids = range(int(token[1]), min(int(token[3]), int(token[1]) + 99) + 1)
                        tags = schemes.spread(found[1], len(ids))
                        inherited = dict(zip(map(str, ids), tags, strict=True))
                    continue
                if self.key and misc < len(cells):
                    tag = found[1] if found else inherited.get(cells[0], "O")
                    cells[misc], previous = _without_number(tag, previous)
                yield number, cells


def _without_number(tag: str, previous: str) -> tuple[str, str]:
    """Turns PER_1 into B-PER, or into I-PER if it goes on from `previous`. Also returns PER_1."""
    if not (found := _NUMBERED_ENTITY.fullmatch(tag)) or schemes.is_marked(tag):
        return tag, ""
    entity = f"{found[1]}_{found[2]}"
    return f"{'I' if entity == previous else 'B'}-{found[1]}", entity


def as_conllu(text: str) -> ConllU | None:
    declared = _DECLARED_COLUMNS.match(text)
    header = (declared[1].upper() if declared else _CONLLU_COLUMNS).split()
    top = enumerate(islice(Delimited(text).rows(), ROWS_EXAMINED))
    rows = [(at, cells) for at, (_, cells) in top if cells and not cells[0].startswith("#")]
    tokens = [
        at
        for at, cells in rows
        if len(cells) >= len(header) and _TOKEN_ID.fullmatch(cells[0])
        if declared or re.fullmatch(r"\d+|_", cells[6])
    ]
    if "FORM" not in header or 2 * len(tokens) <= len(rows):
        return None
    key = _tag_key(text) if "MISC" in header else ""
    names = ["NER" if key and name == "MISC" else name for name in header]
    # Lines above the first word are skipped as a title, unless one looks like a faulty word.
    above = [cells for at, cells in rows if at < tokens[0]]
    skipped = 0 if any(_TOKEN_ID.fullmatch(cells[0]) for cells in above) else tokens[0]
    return ConllU(text, skipped=skipped, header=names, key=key)


def _tag_key(text: str) -> str:
    """The key in the MISC column that holds the tags, such as NER in NER=B-PER.

    Many treebanks give it only on the words of entities, so the whole file is searched.
    """
    for key in _MISC_KEYS:
        for spelt in (key, key.upper(), key.title()):
            for found in islice(re.finditer(rf"{spelt}=(?<=[\t |]{spelt}=)([^|\s]+)", text), 100):
                is_comment = text[text.rfind("\n", 0, found.start()) + 1] == "#"
                if not is_comment and (key in _MISC_KEYS[:3] or schemes.is_marked(found[1])):
                    return spelt
    return ""


@dataclass(frozen=True, slots=True)
class Inline(Delimited):
    """A sentence a line, whose words carry their tags: `Nora|NNP|B-PER` or `Nora/PERSON`."""

    width: int = 2

    def rows(self) -> Iterator[Row]:
        for number, line in islice(enumerate(lines_of(self.text), 1), self.skipped, None):
            if self.separator not in line or line.startswith("# "):
                yield from [(number, [line])] if line.strip() else []
            else:
                for item in line.replace("\t", " ").split(" "):
                    if item:
                        yield number, item.rsplit(self.separator, self.width - 1)
            yield number, []


def as_inline(text: str) -> Inline | None:
    top = [line[:20_000] for line in islice(lines_of(text), ROWS_EXAMINED)]
    for sign in "|/":
        lines = [line.split() for line in top if sign in line and not line.startswith("# ")]
        items = [item for line in lines for item in line]
        joined = [item for item in items if sign in item[1:]]
        filled = sum(bool(line.strip()) and not line.startswith("#") for line in top)
        # A table with a word a row has a space only in the odd name, such as New York.
        is_one_a_line = 3 * sum(len(line) > 1 for line in lines) <= len(lines)
        if is_one_a_line or len(joined) < 0.8 * len(items) or 2 * len(lines) < filled:
            continue
        width = 1 + mode(item.count(sign) for item in joined)
        if schemes.doubt([item.rpartition(sign)[2] for item in joined]) is not None or width > 2:
            return Inline(text, sign, width=width)
    return None
