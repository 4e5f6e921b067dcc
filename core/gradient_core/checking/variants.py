"""Makes new exercises from a model, by giving it other numbers that are easy to work with."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf, prod

import numpy as np

from gradient_core.checking.kinks import kinks
from gradient_core.document.document import Document
from gradient_core.document.values import set_values
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.ops import choices, inputs, layers, losses, reduced_losses
from gradient_core.ops.operation import Operation
from gradient_core.phrases import Phrase

#: A variant is made only of a model whose inputs and parameters have at most so many entries.
MOST_VARIED = 2000
FRIENDLY = (
    (-2, -1, -0.5, 0.5, 1, 2),
    (-1, -0.5, 0.5, 1),
    (-0.5, -0.2, 0.1, 0.2, 0.5),
    (0.5, 1, 2, 3),
)
#: More numbers, for when the friendly ones fail. A tiny model soon uses up all their combinations,
#: and in a large model they nearly always give a tie.
SPARE = tuple(
    tuple(k / parts for k in range(-most, most + 1) if k)
    for parts, most in ((2, 12), (10, 10), (10, 60), (20, 160), (100, 100))
)


_REDUCED_LOSSES = (
    reduced_losses.mse_loss,
    reduced_losses.l1_loss,
    reduced_losses.binary_cross_entropy_with_logits,
    reduced_losses.yes_no_loss,
    reduced_losses.softmax_loss,
)
#: The input of each of these that is a mask.
_MASK_PORTS = {choices.where: 0, choices.masked_fill: 1, layers.scaled_dot_product_attention: 3}


def _is_loss(op: Operation) -> bool:
    return isinstance(op, losses.Loss) or op in _REDUCED_LOSSES


def _masks(run: Run) -> set[Key]:
    """The masks, and the inputs that they are made from."""
    graph = run.graph
    masks = {
        key
        for key in graph.nodes
        if any(_MASK_PORTS.get(graph.nodes[user].op) == port for user, port in graph.consumers[key])
    }
    made_from_data = graph.downstream(set(run.parameters))
    truths = {key for key, call in run.plan.calls.items() if call.op.gives_truth(call)}
    return graph.upstream(masks - made_from_data - _compared(run, masks)) | truths


def _compared(run: Run, masks: set[Key]) -> set[Key]:
    """Those masks that are made from a value which they then choose from, as x > 0 is."""
    graph = run.graph
    return {
        mask
        for mask in masks
        for user, _ in graph.consumers[mask]
        if graph.upstream({mask}) & graph.upstream(set(graph.nodes[user].sources) - {mask})
    }


def is_target(run: Run, key: Key) -> bool:
    """Whether this input is used only as the right answer of a loss."""
    uses = run.graph.consumers[key]
    is_input = not run.graph.nodes[key].inputs and key not in run.parameters
    return is_input and all(port and _is_loss(run.graph.nodes[user].op) for user, port in uses)


def varied(run: Run) -> list[Key]:
    """The nodes that get new numbers: the parameters, and the inputs that are combined with one.

    Targets, rates, masks, indices and sizes keep their values.
    """
    graph, parameters = run.graph, set(run.parameters)
    picks = {k for k in graph.nodes for u, p in graph.consumers[k] if graph.nodes[u].op.is_index(p)}
    named = {name for node in graph.nodes.values() for name in set(node.needs) - set(node.sources)}
    # An array that only lends its shape, as in x.shape[0], may have other numbers.
    sizes = {key for key in named if key in run.plan.values and not run.plan.values[key].rank}
    fixed = sizes | (graph.upstream(picks) | _masks(run)) - parameters

    def is_data(key: Key) -> bool:
        users = (graph.nodes[user] for user, _ in graph.consumers[key])
        return not parameters or any(parameters.intersection(user.sources) for user in users)

    return [
        key
        for key in graph.names
        if isinstance(op := graph.nodes[key].op, inputs.Tensor) and op is not inputs.zeros
        if key in run.backward.arriving and key not in fixed and not is_target(run, key)
        if key in parameters or is_data(key)
    ]


def variant(document: Document, seed: int) -> Document:
    return next(variants(document, seed))


def variants(document: Document, seed: int) -> Iterator[Document]:
    """Yields variants that all differ, avoiding kinks and ties wherever that is possible.

    A lesson's guidance is removed, since it speaks of the old numbers.
    """
    run, document = document.run(), replace(document, guidance="")
    shapes = {key: run.value(key).shape for key in varied(run)}
    if not 0 < (entries := sum(map(prod, shapes.values()))) <= MOST_VARIED:
        raise InputError(
            "a variant needs from 1 to {limit:,} numbers to vary, not {entries:,}",
            limit=MOST_VARIED,
            entries=entries,
        )
    random, used = np.random.default_rng(seed), set[bytes]()
    # The kinks that the best variant so far could not avoid, such as those of max(x, x).
    unavoidable = 0
    while True:
        best, best_mark, best_score, fewest, tried = document, b"", 0.0, inf, 0
        for numbers in (*FRIENDLY * 6, *(pool for pool in SPARE for _ in range(40))):
            values = {key: random.choice(numbers, shape) for key, shape in shapes.items()}
            if (mark := b"".join(value.tobytes() for value in values.values())) in used:
                continue
            fresh, tried = set_values(document, values), tried + 1
            if score := _friendliness(run := fresh.run()):
                count = kinks(run).total()
                if (-count, score) > (-fewest, best_score):
                    best, best_mark, best_score, fewest = fresh, mark, score, count
            if fewest <= unavoidable and (best_score == 2 or tried >= 6 * len(FRIENDLY)):
                break
        if not best_score:
            raise InputError(
                Phrase("this model has only {count} variants", count=len(used))
                if used
                else Phrase("no friendly numbers keep this model finite")
            )
        unavoidable = min(unavoidable, int(fewest)) if used else int(fewest)
        used.add(best_mark)
        yield best


def _friendliness(run: Run) -> float:
    """Scores a pass for working by hand: 1, plus the share of gradients that have a handy size.

    The score is 0 if any value or gradient is not finite.
    """
    if not all(np.isfinite(a).all() for a in (*run.values.values(), *run.gradients.values())):
        return 0
    reached = (np.abs(a) for key, a in run.gradients.items() if key in run.backward.arriving)
    # One tiny entry, from a saturated unit say, makes a gradient as awkward as a huge one does.
    handy = [0.02 <= a.max(initial=0) <= 200 and not ((a > 0) & (a < 1e-3)).any() for a in reached]
    return 1 + float(np.mean(handy))
