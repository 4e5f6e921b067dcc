"""What a user says a gradient is, and how near to it counts as the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, largest_size, norm
from gradient_core.engine.run import Run
from gradient_core.keys import Key

#: Two float64 passes may differ by this share of an array's largest entry.
FLOAT64_SHARE = 1e-12


@dataclass(frozen=True)
class Claim:
    name: Key
    #: In the right gradient's shape, unless its own shape is a mistake.
    given: Array
    right: Array
    #: The rounding that is allowed in each entry, besides `share` and `noise`.
    slack: float | Array = 0.0
    #: The part of the node's whole gradient that `given` and `right` stand for.
    part: tuple[int, ...] = ()
    #: An entry may be off by this share of the array's largest.
    share: float = FLOAT64_SHARE
    #: How far rounding on the way, as in a difference of close numbers, may move the right one.
    noise: float = 0.0

    @property
    def has_right_shape(self) -> bool:
        return self.given.shape == self.right.shape

    def allowed(self, other: Array) -> float | Array:
        """How far the given entries may be from these. A smaller array has less noise in it."""
        size, whole = largest_size(other), largest_size(self.right) if self.noise else 0
        return self.share * size + self.noise * (size / whole if size < whole else 1) + self.slack

    def differences(self, other: Array) -> Array:
        """Where the given entries differ from these by more than rounding."""
        with np.errstate(all="ignore"):
            near = (np.abs(self.given - other) <= self.allowed(other)) & np.isfinite(other)
            # Where a gradient is infinite or undefined, the order of the arithmetic decides which.
            return np.asarray(~(near | ~(np.isfinite(self.given) | np.isfinite(other))))

    def equals(self, other: Array) -> bool:
        return self.given.shape == other.shape and not self.differences(other).any()

    @cached_property
    def is_right(self) -> bool:
        return self.equals(self.right)

    def is_reproduced_by(self, other: Array) -> bool:
        """A wrong gradient must also be much nearer to `other` than to the right one."""
        if not self.equals(other):
            return False
        if self.is_right or not self.has_right_shape:
            return True
        return not self.distance(other) > self.distance(self.right) / 3

    def distance(self, other: Array) -> float:
        with np.errstate(all="ignore"):
            return float(norm(np.asarray(self.given - other)))

    @property
    def error(self) -> float:
        """‖given − right‖ over the larger norm: 0 if equal, 2 for a wrong sign, NaN if unlike."""
        if not self.has_right_shape:
            return float("nan")
        with np.errstate(all="ignore"):
            scale = max(float(norm(self.given)), float(norm(self.right)))
        return self.distance(self.right) / scale if scale else 0.0


def wrong_ones(claims: Mapping[Key, Claim]) -> list[Claim]:
    return [claim for claim in claims.values() if not claim.is_right]


def in_shape(given: Array, shape: Shape) -> Array:
    """A row, a column or a flattened array is put in the gradient's shape. Others stay."""
    sizes, wanted = ([size for size in each if size != 1] for each in (given.shape, shape))
    is_flat = min(len(sizes), len(wanted)) <= 1 and given.size == np.prod(shape)
    return given.reshape(shape) if sizes == wanted or is_flat else given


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
