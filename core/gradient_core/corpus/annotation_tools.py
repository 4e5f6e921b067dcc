"""Unwraps the JSON of Label Studio and spaCy into the plain records that `json_corpora` reads."""

from collections.abc import Iterator
from typing import Any

from gradient_core.errors import InputError, excerpt
from gradient_core.phrases import Phrase

Record = dict[str, Any]

LABEL_STUDIO, SPACY = Phrase("Label Studio JSON"), Phrase("spaCy JSON")


def unwrapped(record: Record) -> tuple[str, list[Record]]:
    """The tool that wrote this record, if it is known, and the plain records inside it."""
    if isinstance(record.get("data"), dict):
        return LABEL_STUDIO, [*_label_studio_task(record)]
    if "paragraphs" in record:
        return SPACY, [*_spacy_sentences(record)]
    pairs = record.get("annotations")
    if "classes" in record and isinstance(pairs, list):  # The NER Annotator for spaCy.
        return SPACY, [spacy_pair(pair) for pair in pairs if pair is not None]
    return "", [record]


def spacy_pair(pair: object) -> Record:
    match pair:
        case [str(text), dict(annotations)]:
            return {**annotations, "text": text}
    raise InputError('a text must be followed by its entities, as in ["Oslo", {"entities": […]}]')


def _objects(value: object) -> list[Record]:
    if value is None:
        return []
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        return value
    raise InputError("{value} should be a list of objects", value=excerpt(str(value)))


def _spacy_sentences(document: Record) -> Iterator[Record]:
    """The training format of spaCy 2."""
    for paragraph in _objects(document["paragraphs"]):
        for sentence in _objects(paragraph.get("sentences")):
            tokens = _objects(sentence.get("tokens"))
            yield {
                "tokens": [token.get("orth") for token in tokens],
                "ner": [token.get("ner") for token in tokens],
            }


def _label_studio_task(task: Record) -> Iterator[Record]:
    """Yields the task's text and spans.

    A task that nobody has labelled is skipped. Otherwise all its names would be taken for O.
    """
    annotations = _objects(task.get("annotations") or task.get("completions"))
    done = [each for each in annotations if not each.get("was_cancelled")]
    if not done:
        return
    chosen = next((each for each in done if each.get("ground_truth")), done[-1])
    values = (result.get("value") for result in _objects(chosen.get("result")))
    # Results also hold relations, and choices or notes, which have no labels.
    spans = [value for value in values if isinstance(value, dict) and value.get("labels")]
    yield {"text": _labelled_text(task["data"], spans), "spans": spans}


def _labelled_text(data: Record, spans: list[Record]) -> str:
    """Finds the text that was labelled. Its field can have any name, so the quotes decide."""
    texts = {name: text for name, text in data.items() if isinstance(text, str)}
    quotes = [span["text"] for span in spans if isinstance(span.get("text"), str)]
    quoted = {name: text for name, text in texts.items() if all(quote in text for quote in quotes)}
    for candidates in (quoted, texts):
        if "text" in candidates:
            return candidates["text"]
        if len(candidates) == 1 or (candidates and not spans):
            return max(candidates.values(), key=len)
    raise InputError(
        'name the labelled field of the task\'s data "text"; it has {names}',
        names=excerpt(", ".join(data), 80),
    )
