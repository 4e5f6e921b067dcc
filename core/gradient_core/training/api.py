"""Training in one call, with the options of the `train` command."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from numbers import Integral
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from gradient_core import limits
from gradient_core.document.model import Document
from gradient_core.document.training import Options
from gradient_core.errors import InputError, suggestion
from gradient_core.text.sentence import Sentence, types_named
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
    embedding: int | None = None,
    hidden: int | None = None,
    radius: int | None = None,
    dropout: float | None = None,
    **options: Any,
) -> Document:
    """A trained copy of the model. `options` are the fields of `Options`."""
    types = options.pop("types", None) or ()
    chosen = _options({**options, "types": () if isinstance(types, str) else list(types)})
    data.check_start(chosen.resume, chosen.vectors)
    model = data.with_sizes(model, embedding, hidden, radius, dropout)
    if isinstance(corpus, str | Path):
        dev_file = dev if isinstance(dev, str | Path) else None
        model = data.with_files(model, [corpus], dev_file, mapping=columns)
        corpus, dev = model.training.corpus, None if dev_file else dev
    corpus = tuple(corpus)
    if isinstance(types, str):
        chosen = replace(chosen, types=types_named(types, corpus))
    held_out = model.training.held_out if dev is None else _sentences(dev)
    training = replace(
        model.training, corpus=corpus, held_out=held_out, options=chosen, mistake=mistake
    )
    if seed is not None:
        if not isinstance(seed, Integral) or not 0 <= seed <= limits.SEED:
            raise InputError("a seed is a whole number from 0 to {limit:,}", limit=limits.SEED)
        model = replace(model, settings=replace(model.settings, seed=int(seed)))
    return trainer.train(replace(model, training=training))


def _options(given: Mapping[str, Any]) -> Options:
    """With plain Python values, such as a project can hold."""
    known = [field.name for field in fields(Options)]
    for name in given.keys() - set(known):
        raise InputError("there is no option {name}{hint}", name=name, hint=suggestion(name, known))
    plain = {key: v.item() if isinstance(v, np.generic) else v for key, v in given.items()}
    plain["vectors"] = str(plain.get("vectors") or "")
    try:
        return msgspec.convert(plain, Options, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(
            "an option is of the wrong kind: {error}", error=str(error).replace("$.", "")
        ) from None


def evaluate(model: Document, corpus: Data) -> scores.Evaluation:
    """Precision, recall and F1 by entity, over the model's types."""
    return scores.evaluate(model, _sentences(corpus))


def _sentences(corpus: Data) -> tuple[Sentence, ...]:
    return data.labelled_sentences(corpus) if isinstance(corpus, str | Path) else tuple(corpus)
