"""Training in one call, with the options of the `train` command."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gradient_core.document.model import Document
from gradient_core.document.training import Options
from gradient_core.text.sentence import Sentence
from gradient_core.training import data, scores, trainer

#: A file, the word "starter", or sentences.
Data = str | Path | Sequence[Sentence]


def train(
    model: Document,
    corpus: Data,
    dev: Data | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    seed: int | None = None,
    mistake: str | None = None,
    **options: Any,
) -> Document:
    """A trained copy of the model. `options` are the fields of `Options`."""
    if isinstance(corpus, str | Path):
        model = data.with_files(model, [corpus], mapping=columns)
        corpus = model.training.corpus
    options |= {
        "types": tuple(options.get("types", ())),
        "vectors": str(options.get("vectors") or ""),
    }
    held_out = model.training.held_out if dev is None else _sentences(dev)
    training = replace(
        model.training,
        corpus=tuple(corpus),
        held_out=held_out,
        options=Options(**options),
        mistake=mistake,
    )
    settings = model.settings if seed is None else replace(model.settings, seed=seed)
    return trainer.train(replace(model, training=training, settings=settings))


def evaluate(model: Document, corpus: Data) -> scores.Evaluation:
    """Precision, recall and F1 by entity, over the model's types."""
    return scores.evaluate(model, _sentences(corpus))


def _sentences(corpus: Data) -> tuple[Sentence, ...]:
    return data.labelled_sentences(corpus) if isinstance(corpus, str | Path) else tuple(corpus)
