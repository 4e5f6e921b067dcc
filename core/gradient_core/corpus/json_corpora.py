"""Reads corpora in JSON. A record has tokens and tags, or a text and spans, or is DocRED's.

{"tokens": ["in", "Oslo"], "tags": ["O", "B-LOC"]}
{"text": "in Oslo", "spans": [[3, 7, "LOC"]]}
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gradient_core.corpus import schemes
from gradient_core.corpus.annotation_tools import SPACY, Record, spacy_pair, unwrapped
from gradient_core.corpus.collecting import Collector
from gradient_core.corpus.columns import described
from gradient_core.corpus.corpus import TagColumn
from gradient_core.corpus.span_offsets import other_counting
from gradient_core.corpus.spans import Annotated, check_fits, longest_first, over_words, words_for
from gradient_core.errors import InputError, Span, excerpt
from gradient_core.files.delimited import on_line
from gradient_core.phrases import Phrase
from gradient_core.text.tags import Entity
from gradient_core.work import Work

_WORDS = ("tokens", "words", "token", "sentence", "text")
_TAGS = ("ner_tags", "ner", "tags", "labels", "label", "ner_labels", "tag", "bio")
_TEXTS = ("text", "data", "sentence", "content")
_SPANS = ("spans", "entities", "label", "labels", "annotations", "ents")
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")
_START = re.compile(r'\s*(\[\s*)?\{\s*"[^\n\t"]*"\s*:')
_PAIRS = re.compile(r'\s*(\[\s*){1,2}"(?:[^"\\\n]|\\.)*+"\s*,\s*\{')
_ENDING = re.compile(r"\.(jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)


def is_json(text: str, file_name: str) -> bool:
    return bool(_START.match(text) or _PAIRS.match(text) or _ENDING.search(file_name))


def records_of(text: str) -> Iterator[tuple[int, Record]]:
    """Yields each record with its line. Parsing them one by one lets a long read be interrupted."""
    decoder = json.JSONDecoder()
    line, counted, at = 1, 0, 0
    text_of_pair = None
    while (at := _after_gap(text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            record, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise on_line(
                error.lineno, "this is not valid JSON: {error}", error=error.msg.lower()
            ) from error
        except (RecursionError, ValueError) as error:
            raise on_line(line, "this JSON is nested too deeply or has a huge number") from error
        if text_of_pair is not None:
            with _on_line(line):
                record, text_of_pair = spacy_pair([text_of_pair, record]), None
        elif isinstance(record, str):
            text_of_pair = record
            continue
        if not isinstance(record, dict):
            raise on_line(line, 'a record must be an object, such as {"tokens": …, "tags": …}')
        yield line, record
    if text_of_pair is not None or (text.lstrip()[:1] == "[" and text.rstrip()[-1:] != "]"):
        raise on_line(line, "the list of records is cut short")


def _after_gap(text: str, at: int) -> int:
    gap = _BETWEEN_RECORDS.match(text, at)
    return gap.end() if gap else at


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.span = error.span or Span(line, 0, 0)
        raise


def read_json(text: str, column: int | None, into: Collector) -> Work[None]:
    yield from read_records(records_of(text), column, into)
    if _PAIRS.match(text):
        into.format = SPACY


def read_records(
    records: Iterable[tuple[int, Record]], column: int | None, into: Collector
) -> Work[None]:
    reader, left_out = _Reader(column, into), 0
    for line, record in records:
        with _on_line(line):
            tool, inner = unwrapped(record)
            left_out += not inner
            for each in inner:
                reader.read(each, line)
                into.format = tool or into.format
                yield
    if left_out:
        into.remarks.append(Phrase("unlabelled tasks left out: {count:,}", count=left_out))
    # Only texts with an emoji or the like show how offsets are counted. They decide for the whole
    # file, since one tool wrote it.
    counts_utf16 = reader.votes_for_utf16 > 0
    if other := (yield from other_counting(reader.annotated, counts_utf16)):
        into.remarks.append(other[0])
    elif counts_utf16:
        into.remarks.append(Phrase("offsets in UTF-16 units"))
    for line, annotated in reader.annotated:
        with _on_line(line):
            settled = (
                other[1](annotated).settled(False) if other else annotated.settled(counts_utf16)
            )
            into.add(*settled.words_and_tags(), line)
        yield
    if reader.unlabelled and not reader.labelled:
        raise on_line(
            reader.unlabelled, "no record has entities in a field named {spans}", spans=_or(_SPANS)
        )


def _or(names: Sequence[str]) -> str:
    return Phrase("{listed} or {last}", listed=", ".join(names[:-1]), last=names[-1])


def _list_of(value: object, *kinds: type) -> bool:
    return isinstance(value, list) and set(map(type, value)) <= set(kinds)


def _field(record: Record, *names: str) -> Any:
    return next((record[name] for name in names if record.get(name) is not None), None)


def _whole(offset: object) -> object:
    """Turns 9.0 or "9" back into the offset 9, as data frames and forms change types."""
    if isinstance(offset, float | str) and re.fullmatch(r"[0-9]{1,9}(\.0)?", str(offset)):
        return int(float(offset))
    return offset


def _span(span: Any) -> Entity:
    if isinstance(span, dict):
        start, stop = _field(span, "start", "start_offset"), _field(span, "end", "end_offset")
        kind = _field(span, "label", "labels", "type", "entity_group", "entity")
        span = start, stop, kind[0] if kind and isinstance(kind, list) else kind
    start, stop, kind = [*span, None, None, None][:3]
    if type(start) is not int or type(stop) is not int:
        start, stop = _whole(start), _whole(stop)
    if not (type(start) is int and type(stop) is int and isinstance(kind, str) and kind.strip()):
        raise InputError("an entity needs a start and an end (whole numbers) and a label (a name)")
    return Entity(start, stop, kind.strip())


def _quote(span: object) -> str | None:
    quote = span.get("text") if isinstance(span, dict) else None
    return quote if isinstance(quote, str) else None


def _span_lists(record: Record) -> list[list[Any]]:
    """The lists that could hold spans. Label Studio's can have any name."""
    named = [record[name] for name in _SPANS if isinstance(record.get(name), list)]
    return named + [
        value
        for value in record.values()
        if value and _list_of(value, dict) and {"start", "labels"} <= value[0].keys()
    ]


def document_sentences(record: Record) -> Iterator[tuple[list[str], list[str]]]:
    """The words and tags of a DocRED document. TIME becomes DATE; blank tokens are dropped."""
    sentences, groups = record.get("sents"), record["vertexSet"]
    if not (
        isinstance(sentences, list)
        and all(_list_of(words, str) for words in sentences)
        and isinstance(groups, list)
        and all(_list_of(group, dict) for group in groups)
    ):
        raise InputError("a document needs lists of words in sents and of mentions in vertexSet")
    marked: list[list[Entity]] = [[] for _ in sentences]
    for mention in (mention for group in groups for mention in group):
        index, place, kind = mention.get("sent_id"), mention.get("pos"), mention.get("type")
        if type(index) is not int or not 0 <= index < len(sentences) or not _list_of(place, int):
            raise InputError("a mention needs a pos, and the sent_id of one of the sentences")
        kind = "DATE" if kind == "TIME" else kind
        marked[index].append(entity := _span([*place[:2], kind]))
        check_fits(entity, len(sentences[index]), Phrase("words"))
    for words, entities in zip(sentences, marked, strict=True):
        kept = [at for at, word in enumerate(words) if word.strip()]
        over_kept = over_words(entities, [(at, at + 1) for at in kept])
        yield [words[at] for at in kept], list(longest_first(over_kept, len(kept)))


class _Reader:
    def __init__(self, column: int | None, into: Collector) -> None:
        self._column = column
        self._into = into
        self._tag_field = ""
        #: The line of the first text without a field for entities, and whether any has one.
        self.unlabelled = 0
        self.labelled = False
        #: Texts with spans, each with its line. They wait here until it is known how offsets are
        #: counted.
        self.annotated: list[tuple[int, Annotated]] = []
        self.votes_for_utf16 = 0

    def read(self, record: Record, line: int) -> None:
        if "vertexSet" in record:
            self._into.format = "DocRED JSON"
            for words, tags in document_sentences(record):
                self._into.add(words, tags, line)
            return
        record = {name.lower(): value for name, value in record.items()}
        if record.get("answer") in ("reject", "ignore"):
            return
        key = next((name for name in _WORDS if _list_of(record.get(name), str)), None)
        text, tags = _field(record, *_TEXTS), _field(record, *_TAGS)
        if (
            key is None
            and isinstance(text, str)
            and _list_of(tags, str)
            and any(map(schemes.is_marked, tags))
        ):
            record[key := "tokens"] = list(words_for(text, len(tags)))
        if key is not None and (self._tag_field or self._choose_tag_field(record, key)):
            self._tagged(record[key], record.get(self._tag_field), line)
        elif isinstance(text, str):
            self._spanned(text, record, line)
            has_spans = any(_list_of(spans, dict, list) for spans in _span_lists(record))
            self.labelled |= has_spans or "answer" in record
            self.unlabelled = self.unlabelled or line
        elif key is None:
            raise InputError("a record needs a list of tokens and their tags, or a text and spans")
        elif record[key]:
            raise InputError(
                "the {count} tokens need as many tags, in {tags}",
                count=len(record[key]),
                tags=_or(_TAGS),
            )

    def _choose_tag_field(self, record: Record, key: str) -> bool:
        numbers = {name: number for number, name in enumerate(record, 1)}
        fields = [
            name
            for name, value in record.items()
            if name != key and value and _list_of(value, str, int)
            if name in _TAGS or len(value) == len(record[key])
        ]
        named = [name for name in _TAGS if name in fields] or [
            name for name in fields if re.search("ner|entit|label|bio|iob", name)
        ]
        if self._column is not None and fields:
            named = [name for name in fields if numbers[name] == self._column]
            if not named:
                choices = ", ".join(f"{numbers[name]} ({excerpt(name)})" for name in fields)
                raise InputError(
                    "field {field} holds no tags; these could: {choices}",
                    field=self._column,
                    choices=choices,
                )
        if named:
            self._tag_field = named[0]
            self._into.format = Phrase("JSON with tags")
            columns = tuple(
                TagColumn(numbers[name], described(name, [*map(str, record[name])]))
                for name in fields
            )
            remark = Phrase("tags in the field {name}", name=excerpt(named[0]))
            self._into.use_column(numbers[named[0]], columns, remark)
        return bool(named)

    def _tagged(self, words: list[str], tags: Any, line: int) -> None:
        if not _list_of(tags, str, int):
            raise InputError(
                "{field} must be a list of names or whole numbers",
                field=excerpt(self._tag_field),
            )
        self._into.add(words, [*map(str, tags)], line)

    def _spanned(self, text: str, record: Record, line: int) -> None:
        self._into.format = Phrase("JSON with spans")
        lists = _span_lists(record)
        spans: list[Any] = next((each for each in lists if each and _list_of(each, dict, list)), [])
        if not spans and any(isinstance(span, dict | list) for spans in lists for span in spans):
            raise InputError("each entity must be [start, end, label] or an object with those")
        own = record["tokens"] if _list_of(record.get("tokens"), dict) else []
        tokens = [_span({**token, "label": "token"}) for token in own]
        words = next((record[name] for name in _WORDS if _list_of(record.get(name), str)), ())
        annotated = Annotated(text, [*map(_span, spans)], [*map(_quote, spans)], tokens, words)
        self.votes_for_utf16 += annotated.vote_for_utf16()
        self.annotated.append((line, annotated))
