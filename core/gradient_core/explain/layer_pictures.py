"""The pictures that explain convolution, pooling and attention, as blocks of a page."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from gradient_core.arrays import Array, format_number, index_label
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.explain.entry_sums import Feeders
from gradient_core.explain.message import Message, array_at
from gradient_core.explain.page import Block, Note, Numbers, Overlay, Patch, Routes, Tone
from gradient_core.explain.product import DOWNSTREAM, LOCAL, UPSTREAM, VALUE
from gradient_core.explain.word_labels import axis_words, step_words
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import activations, convolution, layers, pooling
from gradient_core.ops.convolution import Window
from gradient_core.ops.operation import Name, Term
from gradient_core.phrases import Phrase

MOST_PATCHES = 3


def _input(run: Run, key: Key, port: int, t: int | None) -> Array:
    return array_at(run, Name("value", run.graph.nodes[key].inputs[port] or NOWHERE), t)


def _window(call: Term) -> Window:
    x, kernels = call.args[:2]
    sliding = call.op.options_of(call)
    return convolution.window_over(x, kernels.rank - 2, kernels.shape[2:], **sliding)


def _as_batch(array: Array, window: Window) -> Array:
    """The array with an axis for the examples, which a single one lacks."""
    return array.reshape(-1, *array.shape[-len(window.size) - 1 :])


def _index(shape: tuple[int, ...], entry: int) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(entry, shape)))


def _patches(captions: Sequence[str], lefts: Array, rights: Array) -> list[Patch]:
    """The first few pairs with their products, and one sum for all the others."""
    with np.errstate(all="ignore"):
        products = lefts * rights + 0.0
        sums = products.reshape(len(products), -1).sum(axis=1)
        drawn = len(sums) if len(sums) <= MOST_PATCHES else MOST_PATCHES - 1
        rest = float(sums[drawn:].sum())
    found = [
        Patch(captions[at], (lefts[at], rights[at], products[at]), float(sums[at]))
        for at in range(drawn)
    ]
    if more := len(sums) - drawn:
        found.append(Patch(Phrase("{count} more", count=more), None, rest))
    return found


def forward_patch(run: Run, key: Key, t: int | None, entry: int, name: str) -> Overlay:
    """One entry of a convolution's result: the patch under the kernel, times the kernel."""
    call, result = run.plan.calls[key], array_at(run, Name("value", key), t)
    window = _window(call)
    example, kernel, *place = _index(_as_batch(result, window).shape, entry)
    channels = window.patches(_as_batch(_input(run, key, 0, t), window)[example])
    seen = np.array([channel[tuple(place)] for channel in channels])
    captions = [Phrase("input channel {number}", number=n) for n in range(len(seen))]
    patches = _patches(captions, seen, _input(run, key, 1, t)[kernel])
    if len(call.args) > 2:
        patches.append(Patch(Phrase("bias"), None, float(_input(run, key, 2, t)[kernel])))
    headings = (Phrase("input patch"), ""), (Phrase("kernel"), ""), (Phrase("products"), VALUE)
    return Overlay(name, headings, patches, float(result.flat[entry]))


def _covering(window: Window, at: Sequence[int]) -> Array:
    """For each weight of the flipped kernel, the place at which it lies on this input, or −1."""
    along = []
    for axis, index in enumerate(at):
        weights = np.arange(window.size[axis])[::-1]
        start = index + window.before[axis] - weights * window.dilation[axis]
        place, between = np.divmod(start, window.stride[axis])
        along.append(np.where((between == 0) & (place < window.places[axis]), place, -1))
    grids = np.array(np.meshgrid(*along, indexing="ij"))
    flat = np.ravel_multi_index(tuple(np.maximum(grids, 0)), window.places)
    return np.where((grids >= 0).all(axis=0), flat, -1)


def backward_patch(message: Message, entry: int, name: str) -> tuple[Overlay, Feeders, list[Block]]:
    """One entry of the gradient of a convolution's input or kernels, its feeders, and remarks."""
    run, key, down = message.run, message.node, message.downstream
    window = _window(run.plan.calls[key])
    up = _as_batch(message.upstream, window)
    numbered = np.arange(up.size).reshape(up.shape)
    notes: list[Block] = []
    if message.port == 0:
        example, channel, *at = _index(_as_batch(down, window).shape, entry)
        covering = _covering(window, at)
        places = numbered[example].reshape(up.shape[1], -1)[:, covering]
        is_met = np.broadcast_to(covering >= 0, places.shape)
        kernels = _input(run, key, 1, message.t)[:, channel]
        slopes = np.flip(kernels, tuple(range(1, kernels.ndim)))
        captions = [Phrase("output channel {number}", number=n) for n in range(len(places))]
        factors = Phrase("upstream patch"), Phrase("flipped kernel")
        if not is_met.all():
            text = Phrase("The patch has a 0 for each weight that never lay on this entry.")
            notes.append(Note(text))
    else:
        kernel, channel, *offset = _index(down.shape, entry)
        x = _as_batch(_input(run, key, 0, message.t), window)
        at_offset: Any = (..., *offset)
        places, slopes = numbered[:, kernel], window.patches(x[:, channel])[at_offset]
        is_met = np.ones(places.shape, bool)
        captions = [Phrase("example {number}", number=n) for n in range(len(places))]
        captions = captions if len(captions) > 1 else [Phrase("all places")]
        factors = Phrase("upstream"), Phrase("inputs it met")
    headings = (factors[0], UPSTREAM), (factors[1], LOCAL), (Phrase("products"), DOWNSTREAM)
    patches = _patches(captions, np.where(is_met, up.flat[places], 0), slopes)
    overlay = Overlay(name, headings, patches, float(down.flat[entry]))
    feeds = is_met & (slopes != 0)
    return overlay, Feeders(places[feeds], slopes[feeds]), notes


def pooling_routes(message: Message, entry: int, name: str) -> Routes:
    """The way from each output to its winner, in the channel that holds the entry."""
    call = message.run.plan.calls[message.node]
    assert isinstance(call.op, pooling.Pooling)
    window, x = call.op.window_of(call), _input(message.run, message.node, 0, message.t)
    channel = _index(x.shape, entry)[: -len(window.over)]
    count = prod(window.places)
    seen = window.patches(x[channel], -np.inf).reshape(count, -1)
    numbered = np.arange(prod(window.over)).reshape(window.over)
    members = window.patches(numbered, -1).reshape(count, -1)
    winners = members[np.arange(count), seen.argmax(axis=1)]
    where = index_label(channel)
    return Routes(
        Numbers(Phrase("upstream {slice}", slice=where), message.upstream[channel], UPSTREAM),
        Numbers(Phrase("values of {node}{slice}", node=name, slice=where), x[channel]),
        members,
        winners,
        entry % prod(window.over),
        entry - entry % prod(window.over),
    )


def attention_weights(run: Run, key: Key, t: int | None) -> Iterator[Block]:
    """The weights of an attention, or of a softmax over the scores of a sentence's words."""
    call = run.plan.calls[key]
    if call.op not in (layers.scaled_dot_product_attention, activations.softmax):
        return
    is_by_step = call.op is activations.softmax and call.rank == 1
    if call.op is activations.softmax:
        keys = axis_words(run, key, -1)
        queries = step_words(run, key) if is_by_step else axis_words(run, key, -2)
        is_along_keys = keys and call.options["axis"] in (None, -1, call.rank - 1)
        if not is_along_keys or not (t if is_by_step else queries):
            return
        weights = array_at(run, Name("value", key), None if is_by_step else t)
    else:
        queries, keys = (axis_words(run, each, -2) for each in [*run.graph.nodes[key].sources][:2])
        query, key_, _, *mask = call.args
        term = layers.attention_weights(query, key_, *mask, **call.op.options_of(call))
        with np.errstate(all="ignore"):
            weights = evaluate(term, lambda name: array_at(run, name, t)[None])[0]
    rows, columns = weights.shape[-2:]
    yield Numbers(
        Phrase("Attention weights"),
        weights,
        LOCAL,
        queries or [f"t = {row + 1}" if is_by_step else str(row) for row in range(rows)],
        keys or [str(column) for column in range(columns)],
        lit=range((t - 1) * columns, t * columns) if is_by_step and t else (),
        are_shares=True,
    )
    yield Note(Phrase("Each row is a query. It shares out a weight of 1 among the keys above."))
    if queries and keys and weights.ndim == 2 and np.isfinite(weights).all():
        row, column = _index(weights.shape, int(weights.argmax()))
        if is_by_step and t:
            row, column = t - 1, int(weights[t - 1].argmax())
        strongest = Phrase(
            "“{query}” attends most to “{key}”, with a weight of {weight}.",
            query=queries[row],
            key=keys[column],
            weight=format_number(weights[row, column], 2),
        )
        yield Note(strongest, Tone.PLAIN)
