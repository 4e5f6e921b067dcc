"""Compares a user's gradients with the engine's, and says what is wrong with them.

One wrong gradient spoils all those that are computed from it. So the diagnosis looks for the first
wrong one in backward order, and then for a known mistake that gives exactly those numbers.
"""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from gradient_core.arrays import Array, format_number, largest_size, steepest_entry
from gradient_core.checking import quietly
from gradient_core.checking.blind_spots import BlindSpots, blind_spots
from gradient_core.checking.claims import Claim, constant_between, in_shape, wrong_ones
from gradient_core.checking.clipping import Clipping, Evidence, clipping_of
from gradient_core.checking.given_gradients import named_arrays, named_values, read_gradients
from gradient_core.checking.mistake_search import Fit, Search
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.nan_gradients import lost_where_flat, origin
from gradient_core.checking.observations import coarse_rounding, observations
from gradient_core.checking.precision import Claims, Precision, claims_of
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, excerpt, located
from gradient_core.explain.derivation import Derivation, Line
from gradient_core.explain.naming import Notation
from gradient_core.explain.step_order import FORWARD, Address, backward_order, completion_ranks
from gradient_core.explain.trace import Trace
from gradient_core.keys import ByName, Key
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish

UNKNOWN = "unknown"
#: At most this many hidden mistakes are described. The rest are only counted.
MOST_HIDDEN_SHOWN = 3


@dataclass(frozen=True)
class Diagnosis:
    run: Run
    #: The given gradients in backward order.
    claims: Mapping[Key, Claim]
    first_wrong: Key | None = None
    #: The known mistakes that reproduce the first wrong gradient, the likeliest first.
    fits: list[Fit] = field(default_factory=list)
    #: False if the model is so large that some places for a mistake were not tried.
    is_exhaustive: bool = True
    #: If the user also gave forward values, the first of them that differs from the model's.
    first_wrong_value: Key | None = None
    #: How the right gradients could be clipped to give these numbers.
    clipping: Clipping | None = None
    #: How exact the given numbers are.
    precision: Precision | None = None

    @property
    def ok(self) -> bool:
        return self.first_wrong is None

    @property
    def wrong(self) -> list[Key]:
        return [name for name, claim in self.claims.items() if not claim.is_right]

    @property
    def mistake(self) -> str | None:
        return None if self.ok else self.fits[0].mistake if self.fits else UNKNOWN

    @property
    def unexplained(self) -> list[Key]:
        """The wrong gradients that the named mistake does not reproduce."""
        explained = self.fits[0].reproduced if self.fits else ()
        return [name for name in self.wrong if name not in explained and not self.clipped]

    @property
    def clipped(self) -> str | None:
        """How the gradients were clipped, if that is all that is wrong with them."""
        is_shown = self.clipping and self.clipping.evidence > Evidence.POSSIBLE and not self.fits
        return self.clipping.how if self.clipping and is_shown else None

    def blind_spot_stages(self) -> Work[BlindSpots | None]:
        """Looks for mistakes that these values would hide. It is slow, so it runs only once."""
        if "_blind_spots" not in vars(self):
            found = None
            if self.ok and self.precision:
                found = yield from blind_spots(self.run, self.claims, self.precision)
            vars(self)["_blind_spots"] = found
        return self._blind_spots

    @cached_property
    def _blind_spots(self) -> BlindSpots | None:
        return finish(self.blind_spot_stages())

    @property
    def cannot_tell(self) -> list[str]:
        """For a right pass, the known mistakes that would give the same numbers here."""
        return [fit.mistake for fit in self._blind_spots.hidden] if self._blind_spots else []

    @property
    def telling_values(self) -> dict[Key, Array]:
        """Values for `set_values` at which those mistakes give other numbers."""
        return self._blind_spots.values if self._blind_spots else {}

    @property
    def site(self) -> Key | None:
        """The node whose formula the mistake is in. It may come before `first_wrong`."""
        slip = self.fits[0].slip if self.fits else None
        return slip.wire.source if slip and slip.places == 1 else self.first_wrong

    @cached_property
    def _derivation(self) -> Derivation:
        return Derivation(self.run)

    def formulas(self) -> list[Line]:
        """The right formulas for the node with the mistake and for the first wrong gradient."""
        if self.ok or self.clipped:
            return []
        found = map(self._derivation.line_for, filter(None, [self.site, self.first_wrong]))
        return [self._derivation.line(key) for key in dict.fromkeys(found) if key]

    def meanings(self) -> list[Line]:
        """What the short names in those formulas stand for."""
        return self._derivation.meanings(*self.formulas())

    @np.errstate(all="ignore")
    def evidence(self) -> str:
        """What is wrong with the first wrong gradient; nothing for a right pass."""
        if self.first_wrong is None:
            return ""
        claim = self.claims[self.first_wrong]
        if not claim.has_right_shape:
            shapes = {"given": claim.given.shape, "right": claim.right.shape}
            return Phrase("It has shape {given}, and should have shape {right}.", **shapes)
        gaps = np.where(claim.differences(claim.right), np.abs(claim.given - claim.right), 0)
        entry, when = steepest_entry(gaps), ""
        if self.run.is_sequence(claim.name) and not claim.part:
            t = _first_wrong_step(Trace(self.run), claim)
            entry = (t - 1, *steepest_entry(gaps[t - 1]))
            when = Phrase("It first goes wrong at t = {t}.", t=t)
        given, right = (format_number(array[entry], 6) for array in (claim.given, claim.right))
        if not entry:
            return Phrase("It is {given}, and should be {right}.", given=given, right=right)
        found = Phrase(
            "Entry {entry} is {given}, and should be {right}.",
            entry=list(entry),
            given=given,
            right=right,
        )
        found = Phrase.joined(" ", when, found)
        factor = constant_between(self.run, self.claims, claim)
        if factor is None or not claim.equals(factor * claim.right):
            return found
        times = Phrase("All of it is {factor} times the right one.", factor=format_number(factor))
        return Phrase.joined(" ", found, times)

    @np.errstate(all="ignore")
    def explanation(self) -> list[str]:
        """The outcome in a sentence, and then the likely mistake or what else is known."""
        if self.first_wrong is None:
            return self._approval()
        if self.clipped:
            return [
                Phrase("Your backward pass is right, but its results were clipped."),
                Phrase("They are the right gradients, {clipped}.", clipped=self.clipped),
                Phrase("Give them before clipping, so that every entry can be checked."),
            ]
        lines = self._blame(self.claims[self.first_wrong])
        if self.clipping:
            how = self.clipping.how
            lines.append(
                Phrase("The right gradients, {clipped}, are the same numbers.", clipped=how)
            )
        return lines

    def _approval(self) -> list[str]:
        if not (self._blind_spots and self.precision):
            return [Phrase("Every gradient that you gave is right.")]
        hidden = self._blind_spots.hidden
        lines: list[str] = [
            Phrase(
                "Your gradients match, but these values cannot tell whether your pass is right."
            ),
            Phrase(
                "At their precision ({precision}), your numbers would also come out:",
                precision=self.precision.name,
            ),
        ]
        lines += (Phrase("• if {how}", how=self._how(fit)) for fit in hidden[:MOST_HIDDEN_SHOWN])
        if more := hidden[MOST_HIDDEN_SHOWN:]:
            lines.append(Phrase("• with {count} more of the known mistakes", count=len(more)))
        names = excerpt(", ".join(self.telling_values), 80)
        return [*lines, Phrase("Other values of {names} can tell.", names=names)]

    def _blame(self, first: Claim) -> list[str]:
        if _is_undefined(self.run, first):
            return [lost_where_flat(first.name, np.nan), *origin(self.run, first.name)]
        if np.isnan(first.right).any():
            unknown = Phrase(
                "The model's own gradient of {name} is NaN at these values.", name=first.name
            )
            return [unknown, *origin(self.run, first.name)]
        if self.first_wrong_value:
            name = self.first_wrong_value
            return [
                Phrase("Your forward pass differs from the model's, first at {name}.", name=name),
                Phrase("Mend that, or the model, before you look at the backward pass."),
            ]
        if not self.fits:
            verdict = Phrase("No known mistake reproduces these numbers.")
            if not self.is_exhaustive:
                verdict = Phrase(
                    "No known mistake reproduces these numbers in the places that were tried."
                )
            return [verdict, self._advice(first)]
        lines = MISTAKES[self.fits[0].mistake].feedback(self._how(self.fits[0]))
        if names := ", ".join(self.unexplained):
            lines.append(Phrase("That does not account for {names}.", names=names))
        return lines

    def _advice(self, first: Claim) -> str:
        if noticed := coarse_rounding(self.claims) or next(observations(self.run, first), None):
            return noticed
        if len(self.wrong) == len(self.claims) > 1:
            return Phrase(
                "Every one is wrong: see that your forward pass starts from the model's values. "
                'To have it compared, also give its results under names such as "value/{name}".',
                name=self.run.output,
            )
        return Phrase("The more nodes you give gradients for, the closer the place can be told.")

    def _how(self, fit: Fit) -> str:
        if fit.slip is None or not fit.slip.places:
            return fit.variant
        wire, written = fit.slip.wire, Notation(self.run.plan).as_written
        ends = {"node": written(wire.node), "source": written(wire.source)}
        place = Phrase("on the way back from {node} to {source}", **ends)
        if fit.slip.places > 1:
            place = Phrase("in {count} places, such as {place}", count=fit.slip.places, place=place)
        return Phrase.joined(", ", fit.variant, place, fit.slip.scope.value)


def diagnose(run: Run, given: ByName[Any] | Path | str) -> Diagnosis:
    """Checks your gradients against those of `run`, as in `diagnose(run, {"W": dW})`.

    `given` maps any of the model's names to gradients. It may also be an .npz or .json file.
    """
    return finish(diagnosis_stages(run, given))


@quietly
def diagnosis_stages(run: Run, given: ByName[Any] | Path | str) -> Work[Diagnosis]:
    if run.packing.examples > 1:
        raise InputError("gradients are compared for one example at a time, not for a batch")
    with nullcontext() if isinstance(given, Mapping) else located(given):
        everything = given if isinstance(given, Mapping) else read_gradients(given)
        arrays = named_arrays(run, everything)
        yield
        ordered = {key: arrays[key] for key in backward_order(run) if key in arrays}
        precision = Precision.of(ordered.values())
        strict, lenient = yield from claims_of(run, ordered, precision)
        found = replace((yield from _likeliest(run, strict, lenient)), precision=precision)
        if not found.unexplained:
            return found
        name = _first_wrong_value(run, named_values(run, everything))
    # If the forward pass is already wrong, naming a mistake in the backward pass would mislead.
    return replace(found, fits=[], first_wrong_value=name) if name else found


def _likeliest(run: Run, strict: Claims, lenient: Claims) -> Work[Diagnosis]:
    """Decides between rounding, clipping and a mistake.

    A gradient may fail the strict tolerance, yet pass the lenient one. It then counts as wrong only
    if a known mistake gives the same numbers.
    """
    clipping = clipping_of(run, lenient)
    first = _first_wrong(run, lenient)
    if first and clipping and clipping.evidence is Evidence.SURE:
        return Diagnosis(run, lenient, first, clipping=clipping)
    if first and (coarse_rounding(lenient) or _is_undefined(run, lenient[first])):
        return Diagnosis(run, lenient, first)
    found = yield from judge(run, strict)
    if found.unexplained:
        found = yield from judge(run, lenient)
    if found.unexplained and clipping and clipping.evidence is Evidence.LIKELY:
        found = replace(found, fits=[])
    return replace(found, clipping=clipping)


def _is_undefined(run: Run, claim: Claim) -> bool:
    """Whether the user has NaN where the true gradient is 0, as the engine's own 0 × ∞ gives."""
    if not claim.has_right_shape:
        return False
    lost = np.isnan(run.gradient(claim.name)) & ~np.isnan(claim.right)
    return bool((lost & np.isnan(claim.given)).any())


def _first_wrong_value(run: Run, given: Mapping[Key, Array]) -> Key | None:
    """The first given value, in the order of the forward pass, that differs from the model's.

    Nodes in a loop depend on each other, so the one that goes wrong at the earliest step is first.
    """
    trace, wrong = Trace(run), {}
    for name, array in given.items():
        right = run.value(name)
        decimals = next((n for n in range(1, 9) if np.array_equal(array, array.round(n))), 9)
        slack = 1e-3 * largest_size(right) + 0.5 * 10.0**-decimals
        claim = Claim(name, in_shape(array, right.shape), right, slack)
        if claim.has_right_shape and not claim.is_right:
            steps = _wrong_ends(claim) if run.is_sequence(name) else [None]
            wrong[name] = min(trace.order.position(Address(FORWARD, name, t)) or 0 for t in steps)
    return min(wrong, key=wrong.__getitem__, default=None)


def _first_wrong(run: Run, claims: Mapping[Key, Claim]) -> Key | None:
    wrong = wrong_ones(claims)
    if not wrong:
        return None
    ranks = completion_ranks(run)
    together = [claim for claim in wrong if ranks[claim.name] == ranks[wrong[0].name]]
    return wrong[0].name if len(together) == 1 else _first_in_time(run, together)


@quietly
def judge(run: Run, claims: Mapping[Key, Claim]) -> Work[Diagnosis]:
    """Finds the first wrong claim, and the known mistakes that reproduce it."""
    if (first := _first_wrong(run, claims)) is None:
        return Diagnosis(run, claims)
    if run.graph.sequences and not run.most_steps:  # With no steps, no slip changes anything.
        return Diagnosis(run, claims, first)
    search = Search(run, claims, first)
    fits = yield from search.stages()
    return Diagnosis(run, claims, first, fits, search.is_exhaustive)


def _first_in_time(run: Run, claims: list[Claim]) -> Key:
    """Of wrong gradients in one loop, the one that the unrolled backward pass gets wrong first."""
    trace = Trace(run)

    def position(claim: Claim) -> int:
        if not claim.has_right_shape or not run.is_sequence(claim.name):
            return 0
        return trace.completed_at(claim.name, _first_wrong_step(trace, claim))

    return min(claims, key=position).name


def _wrong_ends(claim: Claim) -> list[int]:
    """The earliest and the latest step at which a sequence is wrong."""
    wrong = claim.differences(claim.right).reshape(len(claim.right), -1).any(axis=1)
    return [int(row) + 1 for row in np.flatnonzero(wrong)[[0, -1]]]


def _first_wrong_step(trace: Trace, claim: Claim) -> int:
    return min(_wrong_ends(claim), key=partial(trace.completed_at, claim.name))
