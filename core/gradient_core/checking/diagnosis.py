"""Compares a user's gradients with the engine's, and says what is wrong with them."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from gradient_core.arrays import Array, format_number, largest_size, steepest_entry
from gradient_core.checking.claims import Claim, claims_of, in_shape
from gradient_core.checking.factors import constant_between
from gradient_core.checking.given import named_arrays, named_values, read_gradients
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.observations import observations
from gradient_core.checking.search import Fit, Search
from gradient_core.engine.program import Work, finish
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, located
from gradient_core.explain.completion import backward_order, completion_ranks
from gradient_core.explain.derivation import Derivation, Line
from gradient_core.explain.notation import Notation
from gradient_core.explain.order import FORWARD, Address
from gradient_core.explain.trace import Trace
from gradient_core.phrases import Phrase

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Diagnosis:
    run: Run
    #: The given gradients in backward order.
    claims: Mapping[str, Claim]
    first_wrong: str | None = None
    #: The known mistakes that reproduce the first wrong gradient, the likeliest first.
    fits: list[Fit] = field(default_factory=list)
    #: False if the model is so large that some places for a mistake were not tried.
    is_exhaustive: bool = True
    #: Of the values that were given beside wrong gradients, the first that is not the model's.
    first_wrong_value: str | None = None

    @property
    def ok(self) -> bool:
        return self.first_wrong is None

    @property
    def wrong(self) -> list[str]:
        return [name for name, claim in self.claims.items() if not claim.is_right]

    @property
    def mistake(self) -> str | None:
        return None if self.ok else self.fits[0].mistake if self.fits else UNKNOWN

    @property
    def unexplained(self) -> list[str]:
        """The wrong gradients that the named mistake does not reproduce."""
        explained = self.fits[0].reproduced if self.fits else ()
        return [name for name in self.wrong if name not in explained]

    @property
    def site(self) -> str | None:
        """The node whose formula the mistake is in. It may come before `first_wrong`."""
        slip = self.fits[0].slip if self.fits else None
        return slip.wire.source if slip and slip.places == 1 else self.first_wrong

    @cached_property
    def _derivation(self) -> Derivation:
        return Derivation(self.run)

    def formulas(self) -> list[Line]:
        """The right formulas: where the mistake sits, and for the first wrong one."""
        found = map(self._derivation.line_for, filter(None, [self.site, self.first_wrong]))
        return [self._derivation.line(key) for key in dict.fromkeys(found) if key]

    def meanings(self) -> list[str]:
        """In LaTeX, what the short names in those formulas stand for."""
        return self._derivation.meanings(*self.formulas())

    def evidence(self) -> str:
        """What is wrong with the first wrong gradient."""
        claim = self.claims[self.first_wrong or ""]
        if not claim.has_right_shape:
            shapes = {"given": claim.given.shape, "right": claim.right.shape}
            return Phrase("It has shape {given}, and should have shape {right}.", **shapes)
        with np.errstate(all="ignore"):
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

    def explanation(self) -> list[str]:
        """The likely mistake in a few sentences."""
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
            return [verdict, self._advice()]
        fit, mistake = self.fits[0], MISTAKES[self.fits[0].mistake]
        how = Phrase("Your numbers come out if {how}.", how=self._how(fit))
        lines = [mistake.description, how, mistake.remedy]
        if names := ", ".join(self.unexplained):
            lines.append(Phrase("That does not account for {names}.", names=names))
        return lines

    def _advice(self) -> str:
        if noticed := next(observations(self.run, self.claims[self.first_wrong or ""]), None):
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


def diagnose(run: Run, given: Mapping[str, Any] | Path | str) -> Diagnosis:
    """`given` maps any of the model's names to gradients, or is an .npz or .json file of such."""
    return finish(diagnosis_stages(run, given))


def diagnosis_stages(run: Run, given: Mapping[str, Any] | Path | str) -> Work[Diagnosis]:
    if run.packing.examples > 1:
        raise InputError("gradients are compared for one example at a time, not for a batch")
    with nullcontext() if isinstance(given, Mapping) else located(given):
        everything = given if isinstance(given, Mapping) else read_gradients(given)
        arrays = named_arrays(run, everything)
        yield
        claims = yield from claims_of(
            run, {key: arrays[key] for key in backward_order(run) if key in arrays}
        )
        found = yield from judge(run, claims)
        if not found.unexplained:
            return found
        name = _first_wrong_value(run, named_values(run, everything))
    # A slip in the backward pass that happens to fit a part would only mislead.
    return replace(found, fits=[], first_wrong_value=name) if name else found


def _first_wrong_value(run: Run, given: Mapping[str, Array]) -> str | None:
    """In the order of the forward pass. Around a loop, the earliest step decides."""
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


def judge(run: Run, claims: Mapping[str, Claim]) -> Work[Diagnosis]:
    wrong = [claim for claim in claims.values() if not claim.is_right]
    if not wrong:
        return Diagnosis(run, claims)
    ranks = completion_ranks(run)
    together = [claim for claim in wrong if ranks[claim.name] == ranks[wrong[0].name]]
    first = wrong[0].name if len(together) == 1 else _first_in_time(run, together)
    if run.graph.sequences and not run.packing.tokens:  # With no steps, no slip changes anything.
        return Diagnosis(run, claims, first)
    search = Search(run, claims, first)
    fits = yield from search.stages()
    return Diagnosis(run, claims, first, fits, search.is_exhaustive)


def _first_in_time(run: Run, claims: list[Claim]) -> str:
    """Around a loop each is wrong because of the other, so the unrolled order decides."""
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
