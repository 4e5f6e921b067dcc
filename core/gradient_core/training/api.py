"""Training in one call, with the options of the `train` command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gradient_core import limits
from gradient_core.corpus.reading import Data, files_in, labelled_sentences, refuse_file_options
from gradient_core.document.document import Document
from gradient_core.document.notices import dropped, listed
from gradient_core.document.training_setup import Options
from gradient_core.document.values import current_value, named_sizes, set_values
from gradient_core.errors import IdleOption, InputError
from gradient_core.keys import Key
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import types_named
from gradient_core.training import datasets, run_options, trainer
from gradient_core.training.restart import from_seed, is_trained, starting_here


def train(model: Document, corpus: Data, dev: Data | None = None, **options: Any) -> Document:
    """A trained copy of the model. `options` are the keywords of `trainer_with`."""
    ready = trainer_with(model, corpus, dev, **options)
    ready.run()
    return ready.result()


def trainer_with(
    model: Document,
    corpus: Data,
    dev: Data | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
    values: Mapping[str, ArrayLike] | None = None,
    seed: int | None = None,
    mistake: str | None = None,
    embedding: int | None = None,
    hidden: int | None = None,
    radius: int | None = None,
    dropout: float | None = None,
    say: Callable[[str], object] = lambda line: None,
    **options: Any,
) -> trainer.Trainer:
    """A trainer that is ready to run. Further `options` are the fields of `Options`.

    An option that would have no effect on this model is refused, and never silently ignored.
    """
    types = options.pop("types", None) or ()
    chosen = run_options.options_from(
        {**options, "types": () if isinstance(types, str) else list(types)}
    )
    sizes = {"embedding": embedding, "hidden": hidden, "radius": radius}
    reading = {"columns": columns, "column": column, "tag_names": tag_names, "encoding": encoding}
    others = {**reading, "dev": dev, "types": types, "dropout": dropout, "mistake": mistake}
    given = [
        *(name for name, value in others.items() if value),
        *(name for name, size in sizes.items() if size is not None),
        *(name for name, value in vars(chosen).items() if value != getattr(Options, name)),
    ]
    run_options.refuse_idle(model, given)
    for name in given:
        if chosen.epochs == 0 and name in run_options.FOR_UPDATES:
            raise IdleOption(name, Phrase("a run of 0 epochs takes no updates"))
    if seed is not None:
        if not isinstance(seed, Integral) or not 0 <= seed <= limits.SEED:
            raise InputError("a seed is a whole number from 0 to {limit:,}", limit=limits.SEED)
        model = replace(model, settings=replace(model.settings, seed=int(seed)))
    values = values or {}
    started = _started(model, values, chosen.resume, sizes, dropout)
    if not is_trained(model) and (unused := set(dropped(model, started)) - values.keys()):
        say(
            Phrase(
                "The stored values of {names} do not suit this run, so the seed replaces them.",
                names=listed(sorted(unused)),
            )
        )
    started = _with_data(started, corpus, dev, reading, say)
    if isinstance(types, str):
        chosen = replace(chosen, types=types_named(types, started.training.corpus))
    started = replace(started, training=replace(started.training, options=chosen, mistake=mistake))
    run_options.refuse_conflicts(started)
    ready = trainer.Trainer(started)
    if embedding and (width := named_sizes(ready.document)[Key("embedding")]) != embedding:
        raise IdleOption("embedding", Phrase("the vectors have {width} entries", width=width))
    _check_values_used(values, model, ready)
    return ready


def _started(
    model: Document,
    values: Mapping[str, ArrayLike],
    resume: bool,
    sizes: Mapping[str, int | None],
    dropout: float | None,
) -> Document:
    """Applies the sizes and starting values. Sizes go first, as they decide the shapes."""
    for name in ("embedding", "hidden"):
        if (size := sizes[name]) is not None and size < 1:
            raise InputError("{name} must be 1 or more", name=name)
    named = {name: values[name] for name in values.keys() & named_sizes(model).keys()}
    resized = set_values(model, named) if named else model
    resized = datasets.with_sizes(resized, **sizes, dropout=dropout)
    started = resized if resume else from_seed(resized)
    if rest := {name: value for name, value in values.items() if name not in named}:
        started = set_values(started, rest)
    return started if resume else starting_here(started)


def _with_data(
    model: Document,
    corpus: Data,
    dev: Data | None,
    reading: Mapping[str, Any],
    say: Callable[[str], object],
) -> Document:
    files, dev_files = files_in(corpus), files_in(dev or ())
    how = reading["column"], reading["tag_names"]
    if len(dev_files) > 1:
        raise InputError("the held-out sentences come from one file")
    if files:
        held_out, columns = next(iter(dev_files), None), reading["columns"]
        model = datasets.with_files(model, files, held_out, *how, columns, reading["encoding"], say)
        if dev_files:
            return model
    elif not model.reads_sentence and corpus:
        raise InputError("a model that reads no sentences trains on one table of numbers")
    else:
        if not dev_files:
            refuse_file_options(**reading)
        model = replace(model, training=replace(model.training, corpus=labelled_sentences(corpus)))
    if dev is None:
        return model
    held = labelled_sentences(dev, *how, reading["encoding"])
    return replace(model, training=replace(model.training, held_out=held))


def _check_values_used(
    values: Mapping[str, ArrayLike], model: Document, ready: trainer.Trainer
) -> None:
    """Refuses any starting value that would have no effect on the run."""
    document, plan = ready.document, ready.network.plan
    used, pending = set[Key](), [ready.network.output]
    while pending:
        if (key := pending.pop()) not in used:
            used.add(key)
            pending += document.graph.nodes[key].needs
    for name, value in values.items():
        if name not in used:
            reason = Phrase("the loss does not depend on {name}", name=name)
        elif name in ready.network.feed.batch:
            if np.shape(value) != current_value(model, name).shape:
                continue  # Its new shape says how many columns it takes.
            reason = Phrase("{name} takes its values from the table", name=name)
        elif not np.array_equal(current_value(document, name, plan), value):
            reason = Phrase("another option gives {name} its value", name=name)
        else:
            continue
        raise IdleOption("values", reason)
