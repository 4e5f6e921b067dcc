"""Decides whether one gradient agrees with the slope that is measured by nudging.

A secant is the slope between two points a step h apart. If h is large, the curve bends away from
it. If h is tiny, rounding drowns it. So h is made smaller and smaller, and a difference counts as a
mismatch only if it stays, is the same on both sides, and is far larger than rounding.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import isfinite, isnan

import numpy as np

from gradient_core.arrays import Array, largest_size
from gradient_core.checking.kinks import kinks
from gradient_core.checking.probe import Probe, Secant
from gradient_core.keys import Key
from gradient_core.phrases import Phrase
from gradient_core.work import Work

USUAL_STEP = 1e-4
#: Relative differences. A secant within the first agrees, and none within the second is a mismatch.
AGREEMENT, SIGNIFICANT = 1e-6, 1e-4


class Verdict(StrEnum):
    """From the best to the worst."""

    AGREES = "agrees"
    NOISE = "noise"
    KINK = "kink"
    POLE = "pole"
    NAN = "nan"
    MISMATCH = "mismatch"

    @property
    def rank(self) -> int:
        return list(Verdict).index(self)


MEANINGS = {
    Verdict.AGREES: Phrase("The secant closes in on the tangent."),
    Verdict.NOISE: Phrase(
        "The output moves too little to measure: rounding drowns the difference."
    ),
    Verdict.KINK: Phrase("The function has a corner here, so it has no single slope."),
    Verdict.POLE: Phrase("The function is too steep, or not defined, next to this point."),
    Verdict.NAN: Phrase("The gradient is not a number, although the function has a finite slope."),
    Verdict.MISMATCH: Phrase("The secant settles on another slope than the gradient's."),
}


@dataclass(frozen=True)
class Slope:
    name: Key
    #: The entry's index, from 0. In a sequence the step comes first. None for a random direction.
    entry: tuple[int, ...] | None
    analytic: float
    verdict: Verdict
    #: The secant that the verdict rests on.
    secant: Secant

    @property
    def numerical(self) -> float:
        return self.secant.central

    @property
    def is_flat(self) -> bool:
        return self.secant.left == self.secant.right == 0

    @property
    def error(self) -> float:
        """The difference, relative to the larger of the two."""
        scale = max(abs(self.analytic), abs(self.numerical))
        return abs(self.analytic - self.numerical) / scale if scale else 0.0


def magnitude(probe: Probe, direction: Array) -> float:
    return largest_size(probe.value[direction != 0])


def steps(size: float) -> list[float]:
    """The steps h to try: 0.1, 0.01 and so on, scaled up for a value larger than 1.

    For a value that is itself tiny, steps that are smaller still follow.
    """
    found = [max(size, 1) * 10.0**-power for power in range(1, 15)]
    tiny = (size * 10.0**-power for power in range(1, 10))
    return found + [h for h in tiny if 1e-300 < h < found[-1] / 2]


def measure(
    probe: Probe, direction: Array, entry: tuple[int, ...] | None, gradient: Array
) -> Work[Slope]:
    with np.errstate(all="ignore"):
        analytic = float((gradient * direction)[direction != 0].sum())
    size = magnitude(probe, direction)
    first = yield from probe.secant(direction, USUAL_STEP * max(size, 1))
    slope = Slope(probe.key, entry, analytic, Verdict.AGREES, first)
    if not isfinite(analytic):
        return (yield from _without_gradient(probe, direction, slope))
    if not np.isfinite(probe.value[direction != 0]).all():  # No nudge moves an infinite value.
        return slope if slope.is_flat and not analytic else replace(slope, verdict=Verdict.POLE)
    if _agrees(first, analytic):
        return slope
    secants = []
    for h in steps(size):
        secant = yield from probe.secant(direction, h)
        if analytic and _agrees(secant, analytic):
            return replace(slope, secant=secant)
        secants.append(secant)
        if secant.noise > _spread(secant, analytic):
            break
    verdict, secant = _judged(secants, analytic)
    both_ways = (-secant.h, secant.h)
    if verdict is Verdict.MISMATCH and (yield from probe.crosses_kink(direction, both_ways)):
        verdict = Verdict.KINK  # Corners can cancel, as in relu(x) − relu(−x).
    if verdict is Verdict.MISMATCH:
        usable = (each for each in secants if isfinite(each.central + each.noise))
        secant = min(usable, key=lambda each: abs(each.left - each.right) + each.noise)
    return replace(slope, verdict=verdict, secant=secant)


def _without_gradient(probe: Probe, direction: Array, slope: Slope) -> Work[Slope]:
    """Judges a gradient that is NaN or infinite.

    At a pole, such as 1/x at 0, the secants grow as h shrinks. If they do not grow, the function
    has a finite slope, and only the arithmetic has failed.
    """
    wide = slope.secant
    fine = yield from probe.secant(direction, wide.h / 100)
    finest = yield from probe.secant(direction, fine.h / 100)
    both = {
        -wide.h: (wide.left, fine.left, finest.left),
        wide.h: (wide.right, fine.right, finest.right),
    }
    # Only a side where the function is defined counts: for sqrt(x) at 0, the right one.
    sides = {nudge: secants for nudge, secants in both.items() if not isnan(secants[0])}
    noise = fine.noise if isfinite(fine.noise) else 0
    if not sides:
        return replace(slope, verdict=Verdict.POLE)
    if not all(isfinite(a + b) and abs(b) <= 1.1 * abs(a) + noise for a, b, _ in sides.values()):
        # max(log(p), −100) is flat at 0, but turns its corner sooner than any secant can show.
        is_cut_off = (
            isnan(slope.analytic)
            and not kinks(probe.run)
            and (yield from probe.crosses_kink(direction, [*sides]))
        )
        return replace(slope, verdict=Verdict.NAN if is_cut_off else Verdict.POLE)
    if all(_is_vanishing(*secants) for secants in sides.values()):
        fine = replace(fine, left=0.0, right=0.0)
    return replace(slope, verdict=Verdict.NAN, secant=fine)


def _is_vanishing(wide: float, fine: float, finest: float) -> bool:
    """Whether secants are on their way to 0: quickly as for x² at 0, or steadily as for x√x."""
    is_steady = abs(fine) <= abs(wide) / 2 and abs(finest) <= abs(fine) / 2
    return abs(fine) <= abs(wide) / 50 or is_steady


def _spread(secant: Secant, analytic: float) -> float:
    """How far the worse of the left and the right slope is from the gradient."""
    gaps = abs(secant.left - analytic), abs(secant.right - analytic)
    return max(gaps) if isfinite(sum(gaps)) else float("inf")


def _agrees(secant: Secant, analytic: float) -> bool:
    is_close = abs(secant.central - analytic) <= AGREEMENT * abs(analytic)
    return is_close and _spread(secant, analytic) <= 1e-2 * abs(analytic)


def _judged(secants: Sequence[Secant], analytic: float) -> tuple[Verdict, Secant]:
    """The verdict on secants over shrinking steps, and the secant that it rests on."""
    clear = [
        number
        for number, secant in enumerate(secants)
        if not _spread(secant, analytic) <= 100 * secant.noise + SIGNIFICANT * abs(analytic)
    ]
    if clear:  # The smallest step at which the difference is plain decides.
        at = clear[-1]
        here, before = secants[at], secants[max(at - 1, 0)]
        wider, finer = (here, secants[at + 1]) if at + 1 < len(secants) else (before, here)
        is_closing = _spread(finer, analytic) < _spread(wider, analytic) / 2
        if not is_closing or not isfinite(_spread(finer, analytic)):
            return _lasting(here, before if at else finer, analytic), here
    usable = [secant for secant in secants if isfinite(secant.central + secant.noise)]
    best = min(usable or secants, key=lambda s: abs(s.central - analytic) + s.noise)
    is_resolved = not analytic or abs(best.central - analytic) + best.noise <= 1e-2 * abs(analytic)
    return Verdict.AGREES if is_resolved else Verdict.NOISE, best


def _lasting(here: Secant, other: Secant, analytic: float) -> Verdict:
    """Explains a difference that stays as h shrinks: it is a kink, a pole, or a real mismatch."""
    spread, gap = _spread(here, analytic), abs(here.central - analytic)
    if not isfinite(spread):
        return Verdict.POLE
    if abs(here.left - here.right) > spread / 10:
        drift = abs(here.left - other.left) + abs(here.right - other.right)
        return Verdict.KINK if drift < spread else Verdict.POLE
    is_settled = abs(here.central - other.central) <= min(gap, abs(here.central)) / 10
    return Verdict.MISMATCH if is_settled else Verdict.POLE
