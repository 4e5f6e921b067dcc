"""Checks the options of a training run, and fills in those that were left open.

An option that would do nothing is refused with a reason. For example, `truncate` makes no sense for
a model without a recurrent state.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from math import ceil, prod
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from gradient_core.batches.examples import Examples, Rows, Sentences
from gradient_core.document.document import Document
from gradient_core.document.draft import plan_of
from gradient_core.document.notices import listed
from gradient_core.document.training_setup import OPTIMIZERS, Options
from gradient_core.document.values import named_sizes
from gradient_core.document.window_slots import windows
from gradient_core.errors import IdleOption, InputError, suggestion
from gradient_core.keys import Key
from gradient_core.ops import inputs
from gradient_core.phrases import Phrase
from gradient_core.tagging.entity_types import label_nodes
from gradient_core.text.lexicon import WORD
from gradient_core.text.sentence import types_of
from gradient_core.text.tags import folded
from gradient_core.training.datasets import dropouts, predicts_text
from gradient_core.training.restart import is_trained

USUAL_RATES = {"adam": 0.004, "momentum": 0.05, "sgd": 0.3}
#: Small datasets get smaller batches and more epochs, so that a run has about this many updates.
USUAL_UPDATES, FEWEST_EPOCHS, MOST_EPOCHS = 1800, 4, 40
#: Adam moves a weight by about its rate in each update, whatever the gradient. In a small model of
#: a table each weight has far to go, as a slope may be 20, so such a model gets a larger rate.
FEW_WEIGHTS, RATE_FOR_FEW_WEIGHTS = 1000, 0.04
LARGEST_COUNT = 10**9


def options_from(given: Mapping[str, Any]) -> Options:
    """Makes `Options` from keywords. NumPy numbers become plain ones, so that they can be saved."""
    known = [field.name for field in fields(Options)]
    for name in given.keys() - set(known):
        raise InputError("there is no option {name}{hint}", name=name, hint=suggestion(name, known))
    plain = {key: v.item() if isinstance(v, np.generic) else v for key, v in given.items()}
    plain["vectors"] = str(Path(plain["vectors"]).absolute()) if plain.get("vectors") else ""
    try:
        return msgspec.convert(plain, Options, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(
            "an option is of the wrong kind: {error}", error=str(error).replace("$.", "")
        ) from None


def check_options(options: Options) -> None:
    if options.optimizer not in OPTIMIZERS:
        raise InputError(
            "the optimizer is one of {listed}; not {optimizer}",
            listed=", ".join(OPTIMIZERS),
            optimizer=options.optimizer,
        )
    for name in ("rate", "epochs", "weight_decay", "clip", "truncate", "word_dropout"):
        if not 0 <= (getattr(options, name) or 0) < np.inf:
            raise InputError(
                "{name} must be a finite number, 0 or more", name=name.replace("_", " ")
            )
    for name in ("batch", "min_count"):
        if getattr(options, name) is not None and getattr(options, name) < 1:
            raise InputError("{name} must be 1 or more", name=name.replace("_", " "))
    for name in ("batch", "min_count", "epochs", "truncate"):
        if (getattr(options, name) or 0) > LARGEST_COUNT:
            raise InputError(
                "{name} is past the limit of {limit:,}",
                name=name.replace("_", " "),
                limit=LARGEST_COUNT,
            )


def settled(options: Options, examples: Examples, is_trained: bool) -> Options:
    """Chooses the batch size, epochs and rate that were left open, to suit this much data."""
    batch = options.batch or max(
        min(examples.usual_batch, examples.count // 100), examples.usual_batch // 8
    )
    epochs = max(FEWEST_EPOCHS, ceil(USUAL_UPDATES * batch / examples.count))
    rate = USUAL_RATES[options.optimizer] * (2 if isinstance(examples, Sentences) else 1)
    if isinstance(examples, Rows):
        epochs = min(epochs, USUAL_UPDATES)
        calls = examples.plan.calls.values()
        weights = sum(prod(call.shape) for call in calls if call.op is inputs.param)
        if options.optimizer == "adam" and weights <= FEW_WEIGHTS:
            rate = RATE_FOR_FEW_WEIGHTS
    else:
        epochs = min(epochs, MOST_EPOCHS)
    # A trained model takes smaller steps, so that a few new sentences do not undo what it knows.
    rate /= 8 if is_trained else 1
    return replace(
        options,
        batch=batch,
        epochs=epochs if options.epochs is None else options.epochs,
        rate=rate if options.rate is None else options.rate,
    )


def word_tables(document: Document) -> list[Key]:
    return [key for key in document.graph.nodes if document.feed.is_word_table(key)]


def features_read(model: Document) -> set[str]:
    """What the model looks up about each word, such as "word" and "shape"."""
    return {
        node.options.get("of", WORD)
        for node in model.graph.nodes.values()
        if isinstance(node.op, inputs.FromSentence) and not isinstance(node.op, inputs.Labels)
    }


def _reads_labelled_files(model: Document) -> bool:
    return model.reads_sentence and not predicts_text(model)


def _reads_words(model: Document) -> bool:
    return WORD in features_read(model)


def _is_recurrent(model: Document) -> bool:
    return any(node.is_delay for node in model.graph.nodes.values())


def _has_weights_to_resume(model: Document) -> bool:
    if model.reads_sentence:
        return model.lexicon.is_closed
    return is_trained(model) or bool(model.weights)


_NO_TAGS = Phrase("the model reads no labelled sentences")
_NO_TABLE = Phrase("the model has no table for word vectors")
#: For each option that some models have no use for: what it needs, and what to say without that.
NEEDS: dict[str, tuple[Callable[[Document], object], str]] = {
    "dev": (
        lambda model: model.reads_sentence,
        Phrase("a model that reads no sentences trains on one table of numbers"),
    ),
    "columns": (
        lambda model: not model.reads_sentence,
        Phrase("the model reads sentences, not a table of numbers"),
    ),
    "types": (label_nodes, _NO_TAGS),
    "column": (_reads_labelled_files, _NO_TAGS),
    "tag_names": (_reads_labelled_files, _NO_TAGS),
    "vectors": (word_tables, _NO_TABLE),
    "freeze_vectors": (word_tables, _NO_TABLE),
    "min_count": (_reads_words, Phrase("the model reads no words")),
    "word_dropout": (
        lambda model: _reads_words(model) and not predicts_text(model),
        Phrase("words are hidden only from a model that tags them"),
    ),
    "embedding": (
        lambda model: "embedding" in named_sizes(model),
        Phrase("the model has no size called {name}", name="embedding"),
    ),
    "hidden": (
        lambda model: "hidden" in named_sizes(model),
        Phrase("the model has no size called {name}", name="hidden"),
    ),
    "radius": (windows, Phrase("the model has no window")),
    "dropout": (
        dropouts,
        Phrase("the model has no dropout node; write one, as in dropout(h, 0.2)"),
    ),
    "truncate": (_is_recurrent, Phrase("the model carries no state from step to step")),
    "resume": (_has_weights_to_resume, Phrase("the model has not been trained yet")),
}


#: The options that act only while updates are taken.
FOR_UPDATES = (
    "optimizer",
    "rate",
    "batch",
    "weight_decay",
    "clip",
    "truncate",
    "anneal",
    "word_dropout",
    "freeze_vectors",
    "mistake",
)


def why_idle(model: Document, option: str) -> str:
    """Why the option would do nothing for this model. Empty if it has an effect."""
    return NEEDS[option][1] if option in NEEDS and not NEEDS[option][0](model) else ""


def refuse_idle(model: Document, options: Iterable[str]) -> None:
    for option in options:
        if reason := why_idle(model, option):
            raise IdleOption(option, reason)


def refuse_conflicts(document: Document) -> None:
    """Refuses options that suit the model, but cannot be used together."""
    training, options = document.training, document.training.options
    if options.truncate and training.mistake:
        raise IdleOption("truncate", Phrase("a known mistake brings its own backward pass"))
    if not options.resume:
        return
    if options.vectors:
        reason = Phrase("a run that resumes keeps the model's own vectors; give no file of them")
        raise IdleOption("vectors", reason)
    if unfit := document.misfits(plan_of(document)):
        reason = Phrase(
            "the trained weights of {names} do not fit the new sizes; keep the sizes, or start "
            "again from the seed",
            names=listed(unfit),
        )
        raise IdleOption("resume", reason)
    if options.types:
        others = set(map(folded, types_of(training.corpus))) - set(map(folded, options.types))
        if known := [kind for kind in document.lexicon.types if folded(kind) in others]:
            reason = Phrase(
                "a run that resumes goes on learning {listed} too", listed=", ".join(known)
            )
            raise IdleOption("types", reason)
