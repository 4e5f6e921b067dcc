"""Edits of numbers: values, shapes, initialisers, named sizes and the length of sequences."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from gradient_core import limits
from gradient_core.arrays import Array, Shape
from gradient_core.document.document import Document
from gradient_core.document.draft import Draft, plan_of
from gradient_core.document.window_slots import windows, with_slots_kept
from gradient_core.document.wiring import draft_of
from gradient_core.engine.clocks import other_networks
from gradient_core.engine.plan import Plan
from gradient_core.errors import InputError, suggestion
from gradient_core.keys import NOWHERE, ByName, Key, as_keys, keyed
from gradient_core.language.sizes import Named, tidy
from gradient_core.ops import inputs
from gradient_core.ops.inputs import Numbers
from gradient_core.phrases import Phrase

#: A value with more entries than this is stored as weights, and the equations give only its shape.
MOST_WRITTEN = 100


def is_editable(document: Document, key: str) -> bool:
    key = Key(key)
    return isinstance(document.graph.nodes[key].op, inputs.Tensor)


def current_value(document: Document, key: str, plan: Plan | None = None) -> Array:
    key = Key(key)
    plan = plan or plan_of(document)
    if key not in plan.calls:
        raise InputError(plan.problems.get(key, Phrase("{key} has no value", key=key)))
    return document.feed.tensor(key, plan.calls[key])


def _checked(document: Document, name: Key) -> Key:
    if name not in document.graph.nodes or not is_editable(document, name):
        known = [key for key in document.graph.names if is_editable(document, key)]
        raise InputError(
            "{name} is not an input, parameter or size of the model{hint}",
            name=name,
            hint=suggestion(name, known),
        )
    return name


def set_values(document: Document, values: ByName[ArrayLike]) -> Document:
    """Give inputs, parameters or named sizes new values, of any shape."""
    draft, values = draft_of(document), keyed(values)
    for key, given in values.items():
        node = draft.nodes[_checked(document, key)]
        try:
            value = Numbers(given)
        except (ValueError, TypeError):
            raise InputError("the new value of {key} is not a block of numbers", key=key) from None
        shape, is_sequence = value.array.shape, node.op is inputs.sequence
        if np.isnan(value.array).any():
            raise InputError("the new value of {key} holds NaN", key=key)
        if not is_sequence <= len(shape) <= limits.RANK + is_sequence or not value.array.size:
            what = (
                Phrase(
                    "a list with a value of at most {limit} axes for each step", limit=limits.RANK
                )
                if is_sequence
                else Phrase("a number or an array of at most {limit} axes", limit=limits.RANK)
            )
            raise InputError(
                "{key} must be {what}, not of shape {shape}", key=key, what=what, shape=shape
            )
        keeps_shape = _shape_now(draft, key) == shape
        if "shape" in node.options and keeps_shape and node.op is not inputs.zeros:
            draft.weights[key] = value.array
        elif value.array.size > MOST_WRITTEN and not ("value" in node.options and keeps_shape):
            draft.set_options(key, value=None, shape=shape)
            draft.weights[key] = value.array
        else:
            draft.nodes[key] = replace(
                node, op=inputs.input_ if node.op is inputs.zeros else node.op, options={}
            )
            draft.set_options(key, value=value, frozen=node.options.get("frozen", False))
            draft.weights.pop(key, None)
        stays_truth = node.options.get("truth") and np.isin(value.array, (0, 1)).all()
        truth = bool(stays_truth or np.asarray(given).dtype == bool)
        if "truth" in node.op.options and truth != draft.nodes[key].options.get("truth", False):
            draft.set_options(key, truth=truth)  # A mask of True and False is not one to be added.
    is_same_graph = all(draft.nodes[key] is document.graph.nodes[key] for key in values)
    weights = {**document.weights, **draft.weights}
    changed = replace(document, weights=weights) if is_same_graph else draft.finish()
    if any(map(document.feed.is_word_table, values)):  # Stored rows must keep their words.
        changed = replace(changed, lexicon=document.feed.lexicon)
    return changed if is_same_graph else with_slots_kept(document, changed)


def _shape_now(draft: Draft, key: Key) -> Shape | None:
    node = draft.nodes[key]
    assert isinstance(node.op, inputs.Tensor)
    if "value" in node.options:  # This needs no plan, so dragging a number stays quick.
        return tuple(node.options["value"].array.shape)
    return node.op.full_shape(draft.plan.calls[key]) if key in draft.plan.calls else None


def _set_shape(draft: Draft, key: Key, shape: Any) -> None:
    draft.set_options(key, value=None, shape=shape[0] if len(shape) == 1 else shape)
    draft.weights.pop(key, None)


def reshape(document: Document, key: str, shape: Shape) -> Document:
    """Give a node another shape. Entries that the user gave stay if they fit; new ones are 0."""
    key = Key(key)
    if not all(size > 0 for size in shape) or np.prod(shape, dtype=float) > limits.TENSOR_ENTRIES:
        raise InputError(
            "a shape has sizes above 0, and at most {limit:,} entries", limit=limits.TENSOR_ENTRIES
        )
    draft = draft_of(document)
    if "shape" not in draft.nodes[key].options:
        return set_values(document, {key: _padded(current_value(document, key), shape)})
    _set_shape(draft, key, shape)
    if key in document.weights:
        draft.weights[key] = _padded(current_value(document, key), shape)
    return draft.finish()


def _padded(old: Array, shape: Shape) -> Array:
    """An array of this shape with the old entries that fit in it, and 0 elsewhere."""
    new = np.zeros(shape)
    while old.ndim != new.ndim:
        old = old[0] if old.ndim > new.ndim else old[None]
    common = tuple(slice(min(sizes)) for sizes in zip(old.shape, shape, strict=True))
    new[common] = old[common]
    return new


def reinitialise(
    document: Document, key: str, init: str, scale: float = 1, seed: int = 0
) -> Document:
    """Replace a node's numbers with new ones, drawn by the initialiser `init`."""
    key = Key(key)
    draft = draft_of(document)
    if "shape" not in draft.nodes[key].options:
        _set_shape(draft, key, current_value(document, key).shape)
    draft.set_options(key, init=init, scale=tidy(scale), seed=seed)
    draft.weights.pop(key, None)
    return draft.finish()


def set_option(document: Document, key: str, option: str, value: Any) -> Document:
    """Set an option of a node. If it is written as a named size, that size changes instead."""
    key = Key(key)
    named = document.graph.nodes[key].options.get(option)
    if _is_number(named, document):
        return set_values(document, {named.name: value})
    draft = draft_of(document)
    draft.set_options(key, **{option: value})
    return with_slots_kept(document, draft.finish())


def _is_number(size: Any, document: Document) -> TypeGuard[Named]:
    return isinstance(size, Named) and not size.of_data and is_editable(document, size.name)


def rescale(document: Document, keys: Collection[str], scale: float) -> Document:
    """Set the `scale` of these parameters. Stored weights grow or shrink in proportion."""
    keys = as_keys(keys)
    calls = plan_of(document).calls
    for key in keys:
        if key in document.weights and key in calls and calls[key].options["scale"]:
            scaled = document.weights[key] * (scale / calls[key].options["scale"])
            document = replace(document, weights={**document.weights, key: scaled})
        document = set_option(document, key, "scale", tidy(scale))
    return document


def set_steps(document: Document, steps: int, of: Key = NOWHERE) -> Document:
    """Change T. A sequence with given numbers is cut or repeated; a random one is redrawn.

    Only sequences as long as `of` change. A decoder keeps its length when its encoder gets another.
    """
    if not 1 <= steps <= limits.STEPS:
        raise InputError("a sequence has from 1 to {limit:,} steps", limit=limits.STEPS)
    before, plan = document, plan_of(document)
    clock, kept = plan.clock_of(of), other_networks(before.graph, of)
    for key, node in before.graph.nodes.items():
        if node.op is not inputs.sequence or plan.clock_of(key) != clock or key in kept:
            continue
        shape = node.options.get("shape")
        length, *rest = shape if shape and isinstance(shape, tuple) else (shape,)
        if shape is None or key in document.weights:
            old = current_value(before, key, plan)
            document = set_values(document, {key: np.resize(old, (steps, *old.shape[1:]))})
        elif _is_number(length, document):
            document = set_values(document, {length.name: steps})
        else:
            document = set_option(document, key, "shape", (steps, *rest) if rest else steps)
    return document


def named_sizes(document: Document) -> dict[Key, float]:
    """The lines such as `hidden = 8`, whose numbers are used in shapes, rates and radii."""
    graph = document.graph
    written = {
        name: graph.nodes[name].options.get("value")
        for name in graph.names
        if name in graph.settings and not name.parent
    }
    return {
        name: tidy(float(value.array))
        for name, value in written.items()
        if value and not value.array.shape
    }


def set_radius(document: Document, radius: int) -> Document:
    """Give every window this many words on each side of its centre."""
    # The weights are moved once, since a model fits together again only after its last window.
    changed = replace(document, weights={})
    for key in windows(document):
        changed = set_option(changed, key, "radius", radius)
    return with_slots_kept(document, replace(changed, weights=document.weights))
