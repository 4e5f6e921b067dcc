"""Finds the constant by which a gradient is off, where the numbers bear one out."""

from collections.abc import Mapping
from math import prod

import numpy as np

from gradient_core.arrays import Array, largest_size
from gradient_core.checking.claims import Claim
from gradient_core.engine.run import Run
from gradient_core.keys import Key

#: With the model's own sizes, the numbers that people multiply or divide by.
ROUND = (*range(2, 11), 1.5, 100, 1000)


def constant_between(
    run: Run, claims: Mapping[Key, Claim], claim: Claim, rest: Array | float = 0.0
) -> float | None:
    """The c in given = rest + c × (right − rest).

    Any one number is some multiple of another, so c must show twice, or else be a round number.
    """
    with np.errstate(all="ignore"):
        unit = largest_size(np.asarray(claim.right - rest))
        given, right = (np.asarray((array - rest) / unit) for array in (claim.given, claim.right))
        factor = float(np.vdot(given, right) / np.vdot(right, right))
        if not np.isfinite(factor) or abs(factor) < 1e-7 or abs(factor - 1) < 1e-3:
            return None
        rounding = np.max(claim.allowed(claim.given), initial=0)
        telling = np.abs(right[np.abs(factor * right) * unit > 10 * rounding])
        if telling.size and ((telling > 1e-3) & (telling < telling.max() - 1e-3)).any():
            return factor
        others = (other for other in claims.values() if other is not claim and not other.is_right)
        if any(other.is_reproduced_by(factor * other.right) for other in others):
            return factor
    return round_factor(run, factor, 5e-3)


def round_factor(run: Run, factor: float, tolerance: float) -> float | None:
    """The round number or size of the model, or one over it, that the factor is near to."""
    shapes = {value.shape for value in run.plan.values.values()}
    sizes = {size for shape in shapes for size in (*shape, prod(shape))}
    counts = {*ROUND, run.packing.longest, *sizes} - {0}
    rounds = (sign * count**way for count in counts for way in (1, -1) for sign in (1, -1))
    return next((c for c in rounds if c != 1 and abs(factor / c - 1) < tolerance), None)
