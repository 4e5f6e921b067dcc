"""Compares a gradient that the user gives with the right one, allowing for rounding.

A *claim* is the pair of them, with the tolerance that suits the user's numbers. This module also
finds out whether a wrong gradient is simply a multiple of the right one, such as twice it.
"""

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
    #: The user's array. It has been put in the right gradient's shape, if that could be done.
    given: Array
    right: Array
    #: A fixed allowance for each entry, as for numbers that were rounded to three decimals.
    slack: float | Array = 0.0
    #: An index, if the claim is about only one step or one entry of the node's gradient.
    part: tuple[int, ...] = ()
    #: Each entry may also be off by this fraction of the array's largest entry.
    share: float = FLOAT64_SHARE
    #: A further allowance for digits that are lost on the way, as when close numbers are
    #: subtracted.
    noise: float = 0.0

    @property
    def has_right_shape(self) -> bool:
        return self.given.shape == self.right.shape

    def allowed(self, other: Array) -> float | Array:
        """How far each given entry may be from `other`, and still count as equal.

        If `other` is smaller than the right gradient, the allowance for noise shrinks in
        proportion.
        """
        size, whole = largest_size(other), largest_size(self.right) if self.noise else 0
        return self.share * size + self.noise * (size / whole if size < whole else 1) + self.slack

    def differences(self, other: Array) -> Array:
        """True at each entry where the given array differs from `other` by more than rounding."""
        with np.errstate(all="ignore"):
            near = (np.abs(self.given - other) <= self.allowed(other)) & np.isfinite(other)
            # Infinity and NaN count as equal: which of them comes out depends on the order of the
            # arithmetic.
            return np.asarray(~(near | ~(np.isfinite(self.given) | np.isfinite(other))))

    def equals(self, other: Array) -> bool:
        return self.given.shape == other.shape and not self.differences(other).any()

    @cached_property
    def is_right(self) -> bool:
        return self.equals(self.right)

    def is_reproduced_by(self, other: Array) -> bool:
        """Whether `other`, the result of some mistake, is the array that the user gave.

        Being within the tolerance is not enough for a wrong gradient. It must also be at least
        three times nearer to `other` than to the right one.
        """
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
        """The relative error: ‖given − right‖ divided by the larger of their norms.

        It is 0 for equal arrays, 2 for a wrong sign, and NaN if the shapes differ.
        """
        if not self.has_right_shape:
            return float("nan")
        with np.errstate(all="ignore"):
            scale = max(float(norm(self.given)), float(norm(self.right)))
        return self.distance(self.right) / scale if scale else 0.0


def wrong_ones(claims: Mapping[Key, Claim]) -> list[Claim]:
    return [claim for claim in claims.values() if not claim.is_right]


def in_shape(given: Array, shape: Shape) -> Array:
    """Puts a row, a column or a flattened array in this shape. Any other array is left as it is."""
    sizes, wanted = ([size for size in each if size != 1] for each in (given.shape, shape))
    is_flat = min(len(sizes), len(wanted)) <= 1 and given.size == np.prod(shape)
    return given.reshape(shape) if sizes == wanted or is_flat else given


#: Numbers that people often multiply or divide by. The model's own sizes count as round too.
ROUND = (*range(2, 11), 1.5, 100, 1000)


def constant_between(
    run: Run, claims: Mapping[Key, Claim], claim: Claim, rest: Array | float = 0.0
) -> float | None:
    """The factor c for which given = c × right, or None if the numbers give no evidence of one.

    `rest` is a part of the gradient that is not scaled: given = rest + c × (right − rest). Any
    single number is some multiple of another. So c is believed only if it shows in two different
    entries or gradients, or if it is a round number.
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
    """The round number that the factor is close to, such as 2, −1 or 1/T. None if there is none."""
    shapes = {value.shape for value in run.plan.values.values()}
    sizes = {size for shape in shapes for size in (*shape, prod(shape))}
    counts = {*ROUND, *map(max, run.plan.clocks), *sizes} - {0}
    rounds = (sign * count**way for count in counts for way in (1, -1) for sign in (1, -1))
    return next((c for c in rounds if c != 1 and abs(factor / c - 1) < tolerance), None)
