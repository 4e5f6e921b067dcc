"""Recognises gradients that are right, but were clipped before the user gave them.

Clipping by value cuts each entry off at a limit: at 5, [7, 2] becomes [5, 2]. Clipping by norm
scales the whole array down: at 5, [6, 8] becomes [3, 4]. Neither is a mistake in the backward pass.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from gradient_core.arrays import Array, format_number, largest_size, norm
from gradient_core.checking.claims import Claim, round_factor, wrong_ones
from gradient_core.engine.run import Run
from gradient_core.keys import Key
from gradient_core.phrases import Phrase

#: PyTorch adds 1e-6 to the norm that it divides by, so a clipped norm falls a little short.
NORM_EPSILON = 2e-6


class Evidence(IntEnum):
    #: It could be chance, since any number that is too small equals the right one clipped
    #: somewhere.
    POSSIBLE = 0
    #: It is taken for clipping unless a known mistake gives the same numbers.
    LIKELY = 1
    SURE = 2


@dataclass(frozen=True)
class Clipping:
    #: How they were clipped, as in "clipped at ±5".
    how: str
    evidence: Evidence


def clipping_of(run: Run, claims: Mapping[Key, Claim]) -> Clipping | None:
    """The best-supported way of clipping that accounts for every wrong gradient."""
    wrong = wrong_ones(claims)
    if not wrong or not all(map(_is_comparable, wrong)):
        return None
    intact = [c for c in claims.values() if c.is_right and c.name in run.parameters]
    found = (*_by_value(wrong, intact), *_by_norm(run, wrong, intact))
    return max(found, key=lambda clipping: clipping.evidence, default=None)


def _is_comparable(claim: Claim) -> bool:
    return bool(claim.has_right_shape and claim.given.any() and np.isfinite(claim.given).all())


def _round_limit(limit: float, tolerance: float) -> float | None:
    """The limit that someone probably typed, or None if the number does not look typed.

    A usual limit, such as 5 or 0.25, may match roughly. Another, such as 3.7, must match closely.
    """
    if not np.isfinite(limit):
        return None
    typed = float(f"{limit:.2g}")
    is_usual = f"{typed:.1e}"[:3] in ("1.5", "2.5") or typed == float(f"{limit:.1g}")
    is_near = abs(limit - typed) <= min(tolerance, 0.01) * limit
    return typed if is_near and (is_usual or tolerance < 1e-4) else None


def _listed(limits: Sequence[float]) -> str:
    return ", ".join(dict.fromkeys(map(format_number, limits)))


def _by_value(wrong: list[Claim], intact: list[Claim]) -> Iterator[Clipping]:
    limits = [largest_size(claim.given) for claim in wrong]
    cut, kept = [], 0
    for claim, limit in zip(wrong, limits, strict=True):
        # The entries below the limit are as noisy as they were before the others were cut.
        noise = claim.noise + claim.share * largest_size(claim.right)
        noisy = replace(claim, slack=claim.slack + min(noise, limit / 4))
        if not noisy.equals(claim.right.clip(-limit, limit)):
            return
        cut += np.abs(claim.right[claim.differences(claim.right)]).tolist()
        kept += int(((claim.given != 0) & (np.abs(claim.given) < limit)).sum())
    are_round = all(_round_limit(limit, 1e-3) for limit in limits)
    is_shared = max(limits) <= min(limits) * (1 + 1e-3)
    # One entry is needed to read each limit off, so only the other cut entries are evidence.
    repeats = len(set(cut)) - (1 if is_shared else len(wrong))
    others_obey = bool(intact) and all(largest_size(c.given) <= max(limits) for c in intact)
    if repeats >= 2 and kept:
        evidence = Evidence.SURE
    elif (are_round and (repeats > 0 or kept or others_obey)) or repeats >= 2:
        evidence = Evidence.LIKELY
    elif are_round:
        evidence = Evidence.POSSIBLE
    else:
        return
    if is_shared:
        yield Clipping(Phrase("clipped at ±{limit}", limit=format_number(limits[0], 3)), evidence)
    else:
        how = Phrase("clipped at a limit for each array ({limits})", limits=_listed(limits))
        yield Clipping(how, evidence)


def _total_norm(arrays: Sequence[Array]) -> float:
    return float(norm(np.array([norm(array) for array in arrays])))


def _by_norm(run: Run, wrong: list[Claim], intact: list[Claim]) -> Iterator[Clipping]:
    sizes = [float(norm(claim.given)) for claim in wrong]
    wholes = [float(norm(claim.right)) for claim in wrong]
    if not all(size < whole < np.inf for size, whole in zip(sizes, wholes, strict=True)):
        return
    factors = [size / whole for size, whole in zip(sizes, wholes, strict=True)]
    if not all(c.equals(f * c.right) for c, f in zip(wrong, factors, strict=True)):
        return
    if all(np.count_nonzero(claim.right) < 2 for claim in wrong) and len(wrong) < 2:
        return  # For one number, clipping by norm is clipping by value.
    tolerances = [
        float(np.max(claim.allowed(claim.given))) / largest_size(claim.given) + NORM_EPSILON / whole
        for claim, whole in zip(wrong, wholes, strict=True)
    ]
    # The array that is known most exactly gives the factor.
    tolerance, factor = min(zip(tolerances, factors, strict=True))
    is_common = all(abs(f / factor - 1) <= 2 * t for f, t in zip(factors, tolerances, strict=True))
    # A round factor, such as 1/T, suggests a mean in place of a sum, even if the norm is round too.
    is_plain_factor = is_common and round_factor(run, factor, min(tolerance, 5e-3)) is not None
    evidence = Evidence.POSSIBLE if is_plain_factor else Evidence.SURE
    if is_common and (len(wrong) > 1 or not any(claim.given.any() for claim in intact)):
        # The norm may have been taken over more gradients than were given, or over fewer.
        given = [claim.right for claim in wrong if claim.name in run.parameters]
        every = [run.gradient(name) for name in run.parameters]
        for arrays in filter(None, ([claim.right for claim in wrong], given, every)):
            if limit := _round_limit(factor * _total_norm(arrays), tolerance):
                how = Phrase("clipped to a total norm of {limit}", limit=format_number(limit))
                yield Clipping(how, evidence)
    limits = [_round_limit(size, t) for size, t in zip(sizes, tolerances, strict=True)]
    is_shared = all(
        abs(s / sizes[0] - 1) <= t + tolerances[0] for s, t in zip(sizes, tolerances, strict=True)
    )
    if all(limits) or (is_shared and not is_common and max(tolerances) < 0.02):
        shown = [limit or size for limit, size in zip(limits, sizes, strict=True)]
        listed = _listed(shown[:1] if is_shared else shown)
        if all(claim.right.size == 1 for claim in wrong):
            return
        yield Clipping(
            Phrase("clipped to a norm of {limit} for each array", limit=listed), evidence
        )
