"""Finds the mistakes that a model's values would hide, and other values that would show them.

If W is symmetric, code that uses W where it needs Wᵀ still gives the right numbers. If the weights
are near 0, the slope of tanh is nearly 1, so leaving it out changes almost nothing. At such values,
matching gradients say little about the code that made them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from gradient_core.arrays import Array
from gradient_core.checking import quietly
from gradient_core.checking.claims import Claim
from gradient_core.checking.kinks import kinks
from gradient_core.checking.mistake_search import Fit, gradients_with, most_tries, suspects
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.precision import Precision, claims_of
from gradient_core.checking.variants import varied
from gradient_core.engine.run import Run, pass_stages
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.ops import indexing, inputs
from gradient_core.work import Work

#: The random values to try, in turn: their size, and whether they must be positive, as for a log.
DRAWS = ((1, False), (1.5, False), (1, False), (0.5, False), (1, True), (0.5, True))


@dataclass(frozen=True)
class BlindSpots:
    #: One example of each mistake that the model's values hide.
    hidden: list[Fit]
    #: New values for the inputs and parameters, at which those mistakes give wrong gradients.
    values: dict[Key, Array]


@quietly
def blind_spots(
    run: Run, claims: Mapping[Key, Claim], precision: Precision
) -> Work[BlindSpots | None]:
    """The mistakes that leave these right gradients unchanged, or None if there are none.

    A slip is reported only if other values show it. Otherwise it is harmless in this model.
    """
    alike = []
    for fit in _slips(run, claims):
        if not (yield from _shows(run, fit, claims)):
            alike.append(fit)
    best: BlindSpots | None = None
    most = 0
    for values in _other_values(run) if alike else ():
        try:
            feed = replace(run.feed, overrides={**run.feed.overrides, **values})
            other = yield from pass_stages(feed)
        except InputError:
            continue
        right = {name: other.gradient(name) for name in claims}
        is_finite = all(np.isfinite(array).all() for array in (other.loss, *right.values()))
        if not is_finite or kinks(other).total() > kinks(run).total():
            continue
        there, _ = yield from claims_of(other, right, precision)
        shown = []
        for fit in alike:
            if (yield from _shows(other, fit, there, margin=10)):
                shown.append(fit)
        if len(shown) > most:
            first_of_each = {fit.mistake: fit for fit in reversed(shown)}
            best, most = BlindSpots(list(first_of_each.values())[::-1], values), len(shown)
        if most == len(alike):
            break
    return best


def _slips(run: Run, claims: Mapping[Key, Claim]) -> Iterator[Fit]:
    reaching = run.graph.downstream(set(claims))
    right, count = suspects(run, reaching), most_tries(run) // 4 + 1
    for name, mistake in MISTAKES.items():
        slips = (slip for slip in mistake.slips(right) if slip.wire.source in reaching)
        for slip in islice(slips, count):
            yield Fit(name, slip.variant, frozenset(claims), slip)


def _shows(run: Run, fit: Fit, claims: Mapping[Key, Claim], margin: float = 1) -> Work[bool]:
    """Whether the slip changes some gradient by more than `margin` times the allowed rounding."""
    assert fit.slip
    made = yield from gradients_with(run, fit.slip.backward(run.plan, [run.output]), claims)
    return any(
        not claim.equals(claim.given + (made[name] - claim.given) / margin)
        for name, claim in claims.items()
        if np.isfinite(claim.right).all()
    )


def _other_values(run: Run) -> Iterator[dict[Key, Array]]:
    """Random values to try. They are large enough for tanh to bend, but not to flatten out."""
    random, repeats = np.random.default_rng(0), _repeated_indices(run)
    for size, is_positive in DRAWS:
        values = {}
        for key in varied(run):
            shape = run.value(key).shape
            is_matrix = run.plan.values[key].rank > 1
            scale = size * (min(1, 1.5 / np.sqrt(shape[-1])) if is_matrix else 1)
            signs = 1 if is_positive else random.choice((-1, 1), shape)
            values[key] = np.asarray((scale * signs * random.uniform(0.3, 1.3, shape)).round(2))
        yield values | repeats


def _repeated_indices(run: Run) -> dict[Key, Array]:
    """Makes each list of different indices repeat one: [0, 2, 1] becomes [0, 2, 0].

    Only a repeated index can show that a gradient is overwritten where it should be added to.
    """
    found = {}
    for key in run.graph.names:
        uses = [(run.graph.nodes[user].op, port) for user, port in run.graph.consumers[key]]
        is_index = uses and all(op is indexing.index and port for op, port in uses)
        if is_index and isinstance(run.graph.nodes[key].op, inputs.Tensor):
            indices = np.array(run.value(key), int)
            if len(np.unique(indices)) == indices.size > 1:
                indices.flat[-1] = indices.flat[0]
                found[key] = indices
    return found
