"""The options of training that would do nothing for a model, and why."""

from collections.abc import Callable, Iterable

from gradient_core.document.document import Document
from gradient_core.document.draft import plan_of
from gradient_core.document.slots import windows
from gradient_core.document.values import named_sizes
from gradient_core.document.weights import listed
from gradient_core.errors import IdleOption
from gradient_core.ops import inputs
from gradient_core.phrases import Phrase
from gradient_core.text.features import WORD
from gradient_core.text.tags import folded, type_of
from gradient_core.training.datasets import dropouts, predicts_text
from gradient_core.training.prepare import word_tables
from gradient_core.training.restart import is_trained


def _reads_labels(model: Document) -> bool:
    return any(isinstance(node.op, inputs.Labels) for node in model.graph.nodes.values())


def _reads_labelled_files(model: Document) -> bool:
    return model.reads_sentence and not predicts_text(model)


def _reads_words(model: Document) -> bool:
    return any(
        isinstance(node.op, inputs.FromSentence)
        and not isinstance(node.op, inputs.Labels)
        and node.options.get("of", WORD) == WORD
        for node in model.graph.nodes.values()
    )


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
    "types": (_reads_labels, _NO_TAGS),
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


def why_idle(model: Document, option: str) -> str:
    """Empty if the model has a use for the option."""
    return NEEDS[option][1] if option in NEEDS and not NEEDS[option][0](model) else ""


def refuse_idle(model: Document, options: Iterable[str]) -> None:
    for option in options:
        if reason := why_idle(model, option):
            raise IdleOption(option, reason)


def refuse_conflicts(document: Document) -> None:
    """Options that each suit the model, but of which one would undo another."""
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
        tags = {tag for sentence in training.corpus for tag in sentence.labels}
        others = {folded(type_of(tag)) for tag in tags} - set(map(folded, options.types))
        if known := [kind for kind in document.lexicon.types if folded(kind) in others]:
            reason = Phrase(
                "a run that resumes goes on learning {listed} too", listed=", ".join(known)
            )
            raise IdleOption("types", reason)
