"""What a user says a gradient is, and how near to it counts as the same."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array, Shape, largest_size, norm
from gradient_core.engine.backward import forward_equations
from gradient_core.engine.program import Program, Work
from gradient_core.engine.run import Run
from gradient_core.errors import OperationError
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Name

#: An entry may be off by this share of itself, plus that share of the array's largest entry.
OF_ENTRY, OF_LARGEST = 1e-4, 1e-5
#: Another float32 pass may be this many times further from the truth than ours is.
FLOAT32_MARGIN = 30


@dataclass(frozen=True)
class Claim:
    name: str
    #: In the right gradient's shape, unless its own shape is a mistake.
    given: Array
    right: Array
    #: The rounding that is allowed in each entry, besides the relative shares.
    slack: float | Array = 0.0
    #: The part of the node's whole gradient that `given` and `right` stand for.
    part: tuple[int, ...] = ()

    @property
    def has_right_shape(self) -> bool:
        return self.given.shape == self.right.shape

    def differences(self, other: Array) -> Array:
        """Where the given entries differ from these by more than rounding."""
        with np.errstate(all="ignore"):
            allowed = OF_ENTRY * np.abs(other) + OF_LARGEST * largest_size(other) + self.slack
            near = (np.abs(self.given - other) <= allowed) & np.isfinite(other)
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
        return not self._distance(other) > self._distance(self.right) / 3

    def _distance(self, other: Array) -> float:
        with np.errstate(all="ignore"):
            return float(norm(np.asarray(self.given - other)))

    @property
    def error(self) -> float:
        """‖given − right‖ over the larger norm: 0 if equal, 2 for a wrong sign, NaN if unlike."""
        if not self.has_right_shape:
            return float("nan")
        scale = max(float(norm(self.given)), float(norm(self.right)))
        return self._distance(self.right) / scale if scale else 0.0


def in_shape(given: Array, shape: Shape) -> Array:
    """A row, a column or a flattened array is put in the gradient's shape. Others stay."""
    sizes, wanted = ([size for size in each if size != 1] for each in (given.shape, shape))
    is_flat = min(len(sizes), len(wanted)) <= 1 and given.size == np.prod(shape)
    return given.reshape(shape) if sizes == wanted or is_flat else given


def claims_of(run: Run, arrays: Mapping[str, Array]) -> Work[dict[str, Claim]]:
    rounding = _written_rounding(arrays)
    single = yield from _in_float32(run, arrays)
    bare = [
        Claim(
            name, in_shape(np.asarray(array, float), run.gradient(name).shape), run.gradient(name)
        )
        for name, array in arrays.items()
    ]
    is_single = False
    for claim in bare:
        is_single = is_single or _shows_float32(claim)
        yield
    claims = {}
    for claim in bare:
        name, right = claim.name, claim.right
        with np.errstate(all="ignore"):
            noise = largest_size(single[name].reshape(right.shape) - right) if name in single else 0
        slack = FLOAT32_MARGIN * noise
        if not is_single:  # Then only a little of a difference can be float32's doing.
            slack = min(slack, 0.01 * largest_size(right))
        if arrays[name].dtype == np.float16:
            slack += 1e-3 * largest_size(right)
        claims[name] = replace(claim, slack=slack + rounding + _cancellation(run, name))
        yield
    return claims


def _shows_float32(claim: Claim) -> bool:
    """Its numbers are float32's, or are printed as such, or are right to about 7 digits."""
    sample = claim.given[claim.given != 0][:20].tolist()
    with np.errstate(all="ignore"):
        are_short = all(x in (float(np.float32(x)), float(f"{x:.9g}")) for x in sample)
    return are_short or 1e-10 < claim.error < 1e-4


def _in_float32(run: Run, names: Mapping[str, Array]) -> Work[dict[str, Array]]:
    """Our own pass in float32 shows how much rounding each gradient is prone to."""
    equations = {**forward_equations(run.plan), **run.backward.equations}
    wanted = [Name("gradient", name) for name in names if name in run.backward.arriving]

    def given(name: Name) -> Array:
        array = run.rows(name)
        with np.errstate(all="ignore"):
            return array.astype(np.float32) if array.dtype.kind == "f" else array

    try:
        found = yield from Program(equations, wanted, np.float32).stages(run.packing, given)
    except OperationError:  # An index that float32 cannot hold.
        return {}
    return {name.node: dense_rows(rows) for name, rows in found.items()}


def _cancellation(run: Run, name: str) -> float:
    """A gradient whose messages cancel to nothing is all rounding, in any precision."""
    wires = run.backward.arriving.get(name, ())
    upstream = max(
        (largest_size(run.rows(Name("gradient", wire.node))) for wire in wires), default=0
    )
    return 1e-6 * upstream if largest_size(run.gradient(name)) <= 1e-14 * upstream else 0.0


def _written_rounding(arrays: Mapping[str, Array]) -> float:
    """Half a unit in the last place, if all entries were rounded to from 3 to 8 decimals."""
    entries = np.concatenate(
        [array[np.isfinite(array) & (array != 0)] for array in arrays.values()]
    )
    with np.errstate(all="ignore"):
        for decimals in range(9):
            if np.array_equal(entries.round(decimals), entries):
                # Few digits may as well be exact, so they earn no allowance.
                has_digits = decimals >= 3 and largest_size(entries) >= 10.0 ** (2 - decimals)
                return 0.51 * 10.0**-decimals if has_digits else 0.0
    return 0.0
