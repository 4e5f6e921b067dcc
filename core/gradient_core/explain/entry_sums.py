"""One entry of a downstream gradient, as a sum over the upstream entries that feed it.

The slopes are one column of the local Jacobian. They are found by sending unit gradients back
through the operation's own rule, so every operation is explained in this one way.
"""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from gradient_core.arrays import Array, entry_label
from gradient_core.explain.message import Message
from gradient_core.explain.page import Summand, Summands
from gradient_core.phrases import Phrase

#: The search for one entry's slopes sends back at most this many numbers, so that a click is quick.
MOST_SENT = 4_000_000
#: Up to this many upstream entries, each is simply tried.
FEW_ENTRIES = 64
MOST_SUMMANDS = 8


@dataclass(frozen=True)
class Feeders:
    """The upstream entries, counted row by row, whose slope by one downstream entry is not 0."""

    places: Array
    slopes: Array


def _reaching(message: Message, entry: int, upstreams: Array) -> Array:
    """What each of these upstream gradients would send to the entry."""
    with np.errstate(all="ignore"):
        sent = message.pull(upstreams.reshape(len(upstreams), *message.upstream.shape))
    return sent.reshape(len(upstreams), -1)[:, entry]


def _one_index_at_a_time(shape: tuple[int, ...], axis: int) -> Array:
    """For each index along the axis, a gradient that is 0 at every other index.

    Its other entries are random, so that their messages do not cancel.
    """
    size = shape[axis]
    chosen = np.eye(size).reshape(size, *(n if at == axis else 1 for at, n in enumerate(shape)))
    return np.asarray(chosen * np.random.default_rng(0).uniform(1, 2, shape))


def _prime_factors(size: int) -> list[int]:
    factor = next((n for n in range(2, isqrt(size) + 1) if not size % n), None)
    return [factor, *_prime_factors(size // factor)] if factor else [size]


def _candidates(message: Message, entry: int, shape: tuple[int, ...]) -> Array:
    """The places whose index along every axis of `shape` is one that reaches the entry."""
    tries = (_one_index_at_a_time(shape, axis) for axis in range(len(shape)))
    reached = (np.flatnonzero(_reaching(message, entry, each)) for each in tries)
    return np.asarray(np.ravel_multi_index(np.ix_(*reached), shape)).ravel()


def feeders(message: Message, entry: int) -> Feeders | None:
    """None if the search would take too long, or if the slopes are not all finite."""
    up = message.upstream
    most_tries = MOST_SENT // (up.size + message.downstream.size)
    places = np.arange(up.size)
    # Seen as many short axes, the gradient takes fewer tries: 2 + 2 + 2 + 2 in place of 16.
    short = tuple(factor for size in up.shape for factor in _prime_factors(size))
    if up.size > FEW_ENTRIES and sum(short) <= most_tries:
        places = _candidates(message, entry, short)
    if len(places) > most_tries:
        return None
    if not len(places):
        return Feeders(places, np.empty(0))
    units = np.zeros((len(places), up.size))
    units[np.arange(len(places)), places] = 1
    slopes = _reaching(message, entry, units)
    return Feeders(places[slopes != 0], slopes[slopes != 0]) if np.isfinite(slopes).all() else None


def summands(message: Message, entry: int, found: Feeders, name: str) -> Summands:
    """The sum, with its largest terms written out. `name` is that of the downstream entry."""
    up = message.upstream

    with np.errstate(all="ignore"):
        products = up.flat[found.places] * found.slopes + 0.0
        count = len(products) if len(products) <= MOST_SUMMANDS else MOST_SUMMANDS - 1
        listed, rest = np.split(np.argsort(-np.abs(products), kind="stable"), [count])
        rows = [
            Summand(entry_label(up.shape, place), (up.flat[place], found.slopes[at]), products[at])
            for at in np.sort(listed)
            for place in [found.places[at]]
        ]
        if len(rest):  # What is listed must still add up to the total.
            more = Phrase("{count} more", count=len(rest))
            rows.append(Summand(more, None, float(products[rest].sum())))
    return Summands(name, rows, float(message.downstream.flat[entry]))
