"""Works out how exact a user's numbers are, and so how far they may be from the right ones.

A fixed tolerance would not do. An error in the fourth digit is a mistake in float64, but is normal
in float16, or in numbers that were copied with three decimals. So the tolerance is read from the
numbers themselves: from their floating-point format, and from how many digits they have.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from gradient_core.arrays import Array, largest_size
from gradient_core.checking.claims import FLOAT64_SHARE, Claim, in_shape
from gradient_core.checking.nan_gradients import true_gradient
from gradient_core.engine.backward import forward_equations
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.errors import OperationError
from gradient_core.keys import Key
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.work import Work

#: At most this many entries of an array are looked at to count its digits.
SAMPLE = 200
#: A float32 prints with at most so many digits.
FLOAT32_DIGITS = 9
#: A sum that is this much smaller than its terms is really 0. What is left is rounding error.
CANCELLED = 1e-14


@dataclass(frozen=True)
class Arithmetic:
    """A floating-point format, and how much a right pass may lose in it."""

    name: str
    #: The bits of a number's mantissa.
    bits: int
    #: An entry may be off by this share of the array's largest.
    share: float
    #: The user's pass may have this many times the rounding error that ours has in this format.
    margin: float
    #: That allowance is capped at this fraction of the array's largest entry.
    most: float = np.inf
    #: Each entry may also be off by this much, since smaller numbers underflow.
    smallest: float = 0.0


FLOAT64 = Arithmetic("float64", 53, FLOAT64_SHARE, 1000)
FLOAT32 = Arithmetic("float32", 24, 3e-6, 30)
FLOAT16 = Arithmetic("float16", 11, 4e-3, 6, most=0.1, smallest=2e-7)
BFLOAT16 = Arithmetic("bfloat16", 8, 3e-2, 6, most=0.1)
#: The format for the lenient tolerance. Numbers can be less exact than they look: a float64 may
#: have been a float32 on the way.
_AT_WORST = {FLOAT64: replace(FLOAT32, most=0.01), FLOAT32: replace(FLOAT32, share=3e-5)}


@dataclass(frozen=True)
class Digits:
    """The most decimals, and the most significant digits, that any of some numbers has."""

    decimals: int
    significant: int

    @classmethod
    def of(cls, arrays: Collection[Array]) -> "Digits":
        written = [Decimal(str(x)).normalize() for array in arrays for x in _sample(array)]
        significant = [len(number.as_tuple().digits) for number in written]
        decimals = [n - 1 - x.adjusted() for n, x in zip(significant, written, strict=True)]
        return cls(max([0, *decimals]), max(significant, default=0))

    @property
    def look_rounded(self) -> bool:
        """Whether the numbers seem rounded. Short ones, such as 0.5 or 12, may well be exact."""
        enough = 2 if self.decimals >= 3 else 3
        return self.decimals > 0 and self.significant >= enough

    def rounding(self, array: Array) -> Array:
        """How far rounding may have moved each entry: half a unit in its last place.

        It is not known whether the decimals or the significant digits were fixed, so the larger
        allowance is taken.
        """
        leading = np.floor(np.log10(np.abs(np.where(np.isfinite(array), array, 0))))
        return np.asarray(0.51 * 10.0 ** np.maximum(leading + 1 - self.significant, -self.decimals))


def _sample(array: Array) -> Array:
    entries = array[np.isfinite(array) & (array != 0)]
    return np.asarray(entries[:: len(entries) // SAMPLE + 1])


def _arithmetic(arrays: Collection[Array], digits: Digits) -> Arithmetic:
    """The format that these numbers were computed in.

    Lists and JSON have no dtype, so the format is also told from how many bits the numbers use.
    """
    sizes = {array.dtype.itemsize for array in arrays}
    if 2 in sizes:
        return FLOAT16
    mantissas = np.unique(np.frexp(np.concatenate([_sample(a).astype(float) for a in arrays]))[0])

    def longer_than(bits: int) -> int:
        return int(np.count_nonzero(mantissas * 2.0**bits % 1))

    for short in (BFLOAT16, FLOAT16):
        # 0.5 fits any format. So several numbers must use nearly all the bits of this one.
        is_filled = longer_than(short.bits - 3) >= 3 and digits.significant >= 7
        if is_filled and not longer_than(short.bits):
            return short
    is_single = 4 in sizes or digits.significant <= FLOAT32_DIGITS or not longer_than(FLOAT32.bits)
    return FLOAT32 if is_single else FLOAT64


@dataclass(frozen=True)
class Precision:
    arithmetic: Arithmetic
    digits: Digits

    @classmethod
    def of(cls, arrays: Collection[Array]) -> "Precision":
        digits = Digits.of(
            [array.astype(float) if array.itemsize == 2 else array for array in arrays]
        )
        return cls(_arithmetic(arrays, digits), digits)

    @property
    def name(self) -> str:
        if not self.digits.look_rounded or self.digits.significant >= 7:
            return self.arithmetic.name
        return Phrase("{count} digits", count=self.digits.significant)

    def at_worst(self, array: Array) -> "Precision":
        """The lenient precision for one array, which may have fewer digits than the others."""
        own = Digits.of([array])
        digits = own if own.look_rounded and own.significant >= 3 else self.digits
        return Precision(_AT_WORST.get(self.arithmetic, self.arithmetic), digits)

    def claim(self, run: Run, name: Key, given: Array, right: Array, float32_loss: float) -> Claim:
        arithmetic = self.arithmetic
        given = in_shape(np.asarray(given, float), right.shape)
        noise = arithmetic.margin * float32_loss * 2.0 ** (FLOAT32.bits - arithmetic.bits)
        if np.isfinite(arithmetic.most):
            noise = min(noise, arithmetic.most * largest_size(right))
        slack: float | Array = arithmetic.smallest + arithmetic.share * cancelled(run, name)
        if self.digits.look_rounded and self.digits.significant < 15:
            slack = slack + self.digits.rounding(given)
        return Claim(name, given, right, slack, share=arithmetic.share, noise=noise)


Claims = dict[Key, Claim]


def claims_of(
    run: Run, arrays: Mapping[Key, Array], precision: Precision
) -> Work[tuple[Claims, Claims]]:
    """Two sets of claims: strict ones, for numbers as exact as they look, and lenient ones."""
    losses = yield from _float32_losses(run, arrays)
    strict, lenient = {}, {}
    for name, array in arrays.items():
        right, loss = (yield from true_gradient(run, name)), losses.get(name, 0)
        strict[name] = precision.claim(run, name, array, right, loss)
        yield
        lenient[name] = precision.at_worst(array).claim(run, name, array, right, loss)
        yield
    return strict, lenient


def _float32_losses(run: Run, names: Collection[Key]) -> Work[dict[Key, float]]:
    """How much rounding each gradient is prone to, found by repeating our own pass in float32."""
    equations = {**forward_equations(run.plan), **run.backward.equations}
    wanted = [Name("gradient", name) for name in names if name in run.backward.arriving]

    def given(name: Name) -> Array:
        array = run.rows(name)
        return array.astype(np.float32) if array.dtype.kind == "f" else array

    try:
        found = yield from Program(equations, wanted, np.float32).stages(run.packing, given)
    except OperationError:  # An index that float32 cannot hold.
        return {}
    return {n.node: largest_size(dense_rows(rows) - run.rows(n)) for n, rows in found.items()}


def cancelled(run: Run, name: Key) -> float:
    """The size of a gradient's messages, if they cancel each other out; otherwise 0.

    In floating point, 0.1 + 0.2 − 0.3 gives 6e-17. Such a result is all rounding error, so its
    tolerance has to come from the size of the terms, and not from its own size.
    """

    def size(key: Key) -> float:
        return largest_size(run.rows(Name("gradient", key)))

    def before_cancelling(key: Key) -> float:
        upstream = max((size(wire.node) for wire in run.backward.arriving.get(key, ())), default=0)
        return upstream if max(own, size(key)) <= CANCELLED * upstream else 0.0

    own = size(name)
    # That error is passed back, so the messages may have cancelled nearer to the output.
    places = run.graph.downstream({name}) & run.backward.arriving.keys() if own < CANCELLED else ()
    return max(map(before_cancelling, {name, *places}))
