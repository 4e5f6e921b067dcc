"""Finds the known mistakes that reproduce a wrong gradient, by making each one and comparing.

The search runs the backward pass many times, each time with one slip in it. A slip that gives the
user's numbers is a *fit*. The more of the user's gradients a fit reproduces, the likelier it is.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from math import prod

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array, format_number, largest_size
from gradient_core.checking.claims import Claim, constant_between, in_shape
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.slips import Scope, Slip, on_wire, together
from gradient_core.checking.slips_in_factors import scaled
from gradient_core.engine.backward import Backward, Wire
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import reductions
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.work import Work

#: The work that each mistake may take, counted in wires that are run. Loops count for more.
EFFORT = 40_000
FEWEST_TRIES = 4
#: In a large model, only this many wires are searched: those nearest to the wrong gradient.
MOST_SUSPECTS = 200
#: These mistakes are also tried only in the gradient that is carried between steps, and everywhere
#: except there. See `Scope`.
SCOPED = ("wrong_time_step", "missing_local_gradient", "wrong_slope")


@dataclass(frozen=True)
class Fit:
    mistake: str
    variant: str
    #: The given gradients that it reproduces, the right ones included.
    reproduced: frozenset[Key]
    #: None if the mistake was made after the backward pass, as by negating its result.
    slip: Slip | None = None
    #: The distance between its result and the user's first wrong gradient.
    miss: float = 0.0


def most_tries(run: Run) -> int:
    """How many slips of one mistake there is time for."""
    looped = sum(map(len, run.plan.loops))
    work = len(run.backward.wires) + looped * run.most_steps // 8
    return max(FEWEST_TRIES, EFFORT // (work + 1))


def suspects(run: Run, reaching: Collection[Key]) -> Backward:
    """The wires to search for a slip. In a large model, only the first that lead to `reaching`."""
    right, nearest, count = run.backward, set[Key](), 0
    if len(right.wires) <= MOST_SUSPECTS:
        return right
    for key in run.plan.order:
        if key in reaching and key in right.arriving and count < MOST_SUSPECTS:
            nearest.add(key)
            count += len(right.arriving[key])
    cut = copy(right)
    cut.wires = {site: wire for site, wire in right.wires.items() if wire.source in nearest}
    cut.arriving = {key: wires for key, wires in right.arriving.items() if key in nearest}
    return cut


def gradients_with(
    run: Run, altered: Backward, claims: Mapping[Key, Claim]
) -> Work[dict[Key, Array]]:
    """What an altered backward pass gives for each of the claims."""
    equations = altered.equations
    yield
    wanted = [name for key in claims if (name := Name("gradient", key)) in equations]
    found = yield from Program(equations, wanted).stages(run.packing, run.rows)
    yield
    arrays = {key: np.zeros_like(claim.right) for key, claim in claims.items()}
    for (_, key), rows in found.items():
        whole = dense_rows(rows) if run.is_sequence(key) else dense_rows(rows)[0]
        arrays[key] = np.asarray(whole[claims[key].part])
    return arrays


class Search:
    """Looks for the mistakes that reproduce `claims[first]`, which is the first wrong gradient."""

    def __init__(self, run: Run, claims: Mapping[Key, Claim], first: Key) -> None:
        self.run, self.claims, self.first = run, claims, claims[first]
        self.fits: dict[str, Fit] = {}
        self._looped = {key for loop in run.plan.loops for key in loop}
        self._reaching = run.graph.downstream({first})
        self._most_tries = most_tries(run)
        self._suspects = suspects(run, self._reaching)
        #: False if the model is so large that some places were not tried.
        self.is_exhaustive = self._suspects is run.backward
        self._parameters = set(run.parameters)

    def stages(self) -> Work[list[Fit]]:
        """The best fit of each mistake that has one, the likeliest first."""
        if self.first.has_right_shape:
            for name in MISTAKES:
                yield from self._try_mistake(name)
            yield from self._fit_factor()
        else:
            yield from self._try_unsummed_shapes()
        yield from self._try_finished()
        order = list(MISTAKES)
        # Within the tolerance, one mistake can still be far nearer than another.
        nearest = min((fit.miss for fit in self.fits.values() if fit.slip), default=0)
        rounding = np.max(self.first.slack, initial=0) + 1e-10 * largest_size(self.first.given)

        def rank(fit: Fit) -> tuple[int, bool, bool, int]:
            is_far = bool(fit.miss > 3 * nearest + rounding)
            is_preferred = fit.slip is not None and fit.slip.is_preferred
            return -len(fit.reproduced), is_far, not is_preferred, order.index(fit.mistake)

        return sorted((fit for fit in self.fits.values() if not self._is_chance(fit)), key=rank)

    def _is_chance(self, fit: Fit) -> bool:
        """Whether a fit is probably a coincidence.

        Almost any single number can be matched by some mistake. So a fit of a single number is
        dropped if it fails to explain the wrong gradients that come after it.
        """
        wrong = {name for name, claim in self.claims.items() if not claim.is_right}
        if np.count_nonzero(self.first.right) > 1 or len(wrong & fit.reproduced) > 1:
            return False
        place = fit.slip.wire.source if fit.slip else self.first.name
        return bool(self.run.graph.upstream({place}) & wrong - fit.reproduced)

    def _is_whole(self, fit: Fit | None) -> bool:
        return fit is not None and len(fit.reproduced) == len(self.claims)

    def _keep(self, fit: Fit) -> None:
        best = self.fits.get(fit.mistake)
        if best is None or len(fit.reproduced) > len(best.reproduced):
            self.fits[fit.mistake] = fit
        # Once a slip explains everything, other mistakes need to be tried only at the same place.
        if fit.slip and self._is_whole(fit):
            self._reaching &= set(map(self._source, fit.slip.messages))

    def _try_mistake(self, name: str) -> Work[None]:
        for tries, slip in enumerate(self._candidates(name)):
            if tries == self._most_tries:
                self.is_exhaustive = False
                return
            yield from self._try(name, slip)
            if self._is_whole(self.fits.get(name)):
                return

    def _candidates(self, name: str) -> Iterator[Slip]:
        """The slips to try for one mistake: first in single places, and then in groups of places.

        People repeat their mistakes. So a slip is also tried on a whole line, on all wires into one
        node, in all uses of one operation, for all parameters, throughout the loops, and
        everywhere.
        """
        graph = self.run.graph
        slips = list(MISTAKES[name].slips(self._suspects))
        groups: dict[tuple[object, ...], list[Slip]] = {}
        for slip in slips:
            node, port, source = slip.wire.node, slip.wire.port, slip.wire.source
            op, is_parameter = graph.nodes[node].op, source in self._parameters
            # The tuples keep places of different kinds apart, and () stands for everywhere.
            places = (node.line, (source,), (op, port), is_parameter, (node in self._looped,), ())
            for place in places:
                groups.setdefault((slip.variant, place), []).append(slip)
        several = {tuple(map(id, group)): group for group in groups.values() if len(group) > 1}
        joint = [together(group) for group in several.values()]
        singles = self._nearest_first(slips)
        if len(singles) + len(joint) > self._most_tries:
            joint.sort(key=lambda slip: -slip.places)
            half = self._most_tries // 2
            every = [*singles[:half], *joint, *singles[half:]]
        else:
            every = [*singles, *sorted(joint, key=lambda slip: slip.places)]
        every = [slip for slip in every if self._may_matter(slip)]
        yield from every
        if name in SCOPED:
            for slip in every:
                if any(self._is_on_loop(site) for site in slip.messages):
                    yield replace(slip, scope=Scope.CARRY)
                    yield replace(slip, scope=Scope.REST)

    def _nearest_first(self, slips: list[Slip]) -> list[Slip]:
        place = {key: number for number, key in enumerate(self.run.plan.order)}
        return sorted(filter(self._may_matter, slips), key=lambda slip: place[slip.wire.node])

    def _source(self, site: tuple[Key, int]) -> Key:
        return self.run.graph.nodes[site[0]].inputs[site[1]] or NOWHERE

    def _is_on_loop(self, site: tuple[Key, int]) -> bool:
        return site[0] in self._looped and self._source(site) in self._looped

    def _may_matter(self, slip: Slip) -> bool:
        return any(self._source(site) in self._reaching for site in slip.messages)

    def _first_with(self, altered: Backward) -> Work[Array]:
        name = self.first.name
        return (yield from gradients_with(self.run, altered, {name: self.first}))[name]

    def _try(self, mistake: str, slip: Slip) -> Work[None]:
        yield
        altered = slip.backward(self.run.plan, [self.run.output])
        if self.first.is_reproduced_by((yield from self._first_with(altered))):
            arrays = yield from gradients_with(self.run, altered, self.claims)
            same = set()
            for key, claim in self.claims.items():
                if claim.is_reproduced_by(arrays[key]):
                    same.add(key)
                yield
            if mistake == "repeated_index":
                slip = yield from self._where_it_bites(slip)
            miss = self.first.distance(arrays[self.first.name])
            self._keep(Fit(mistake, slip.variant, frozenset(same), slip, miss))

    def _where_it_bites(self, slip: Slip) -> Work[Slip]:
        """Narrows the slip's place to those lookups in which an entry really is overwritten."""
        run, biting = self.run, []
        for site, message in slip.messages.items():
            alone = replace(slip, messages={site: message}).backward(run.plan, [run.output])
            made = yield from gradients_with(run, alone, self.claims)
            if any(not replace(c, given=made[key]).is_right for key, c in self.claims.items()):
                biting.append(run.backward.wires[site])
        return replace(slip, wire=biting[0], places=len(biting)) if biting else slip

    def _fit_factor(self) -> Work[None]:
        """Looks for one message that is multiplied by a constant, whatever that constant is.

        Outside a loop, gradient = rest + c × (what the message contributes). Running the pass
        without the message gives `rest`, and then c can be solved for, with no need to guess it.
        """
        if any(self._is_whole(fit) for name, fit in self.fits.items() if name != "not_zeroed"):
            return
        plan, first = self.run.plan, self.first
        wires = [
            wire
            for wire in self._suspects.wires.values()
            if wire.source in self._reaching and not self._is_on_loop((wire.node, wire.port))
        ]
        for wire in wires[: self._most_tries]:
            dropped = on_wire("", wire, None).backward(plan, [self.run.output])
            rest = yield from self._first_with(dropped)
            factor = constant_between(self.run, self.claims, first, rest)
            if factor is not None:
                variant = Phrase(
                    "a message is multiplied by {factor}", factor=format_number(factor)
                )
                slip = on_wire(variant, wire, scaled(plan, wire, factor))
                yield from self._try("constant_factor", slip)

    def _try_finished(self) -> Work[None]:
        """Mistakes that are made on the finished gradients, such as dividing them all by T."""
        for mistake, variant, change in self._finishing_slips():
            same = set()
            for key, claim in {self.first.name: self.first, **self.claims}.items():
                with np.errstate(all="ignore"):
                    if claim.is_right or claim.is_reproduced_by(change(claim.right)):
                        same.add(key)
                yield
                if not same:
                    break
            if same:
                self._keep(Fit(mistake, variant, frozenset(same)))

    def _finishing_slips(self) -> Iterator[tuple[str, str, Callable[[Array], Array]]]:
        first = self.first
        if self.run.is_sequence(first.name) and not first.part:
            for how, change in _MISFILED.items():
                yield "wrong_time_step", Phrase("the steps are stored {how}", how=how), change
        is_by_step = self.run.is_sequence(first.name) and first.right.ndim == 2
        how = (
            Phrase("the steps are stored in columns, not rows")
            if is_by_step
            else Phrase("the result is transposed")
        )
        yield "transposed", how, _transposed
        yield "sign", Phrase("the result is negated"), np.negative
        factor = constant_between(self.run, self.claims, first) if first.has_right_shape else None
        if factor is not None and not ("sign" in self.fits and abs(factor + 1) < 1e-2):
            variant = Phrase("the result is multiplied by {factor}", factor=format_number(factor))
            yield "constant_factor", variant, partial(np.multiply, factor)

    def _try_unsummed_shapes(self) -> Work[None]:
        """Tries to explain a wrong shape: a broadcast value's gradient that was summed wrongly."""
        first = self.first
        for wire in self.run.backward.arriving.get(first.name, ()):
            wide = yield from self._before_summing(wire)
            if wide.size <= first.right.size:
                continue
            along_wrong_axis = Phrase("the sum runs along the wrong axis")
            tries = [
                (Phrase("the copies' gradients are not summed"), wide),
                *((along_wrong_axis, wide.sum(axis)) for axis in range(wide.ndim)),
                (Phrase("the sum runs over all axes"), np.asarray(wide.sum())),
            ]
            for variant, array in tries:
                if replace(first, given=in_shape(first.given, array.shape)).equals(array):
                    same = {key for key, claim in self.claims.items() if claim.is_right}
                    self._keep(Fit("unsummed_broadcast", variant, frozenset({first.name, *same})))

    def _before_summing(self, wire: Wire) -> Work[Array]:
        message, name = wire.message, Name("message", wire.node)
        if message.args and message.op in (reductions.unbroadcast, reductions.sum_):
            message = message.args[0]
        if self.run.packing.rows_of(message) * prod(message.shape) > limits.TENSOR_ENTRIES:
            return np.empty(0)
        found = yield from Program({name: message}, [name]).stages(self.run.packing, self.run.rows)
        return np.asarray(found[name].squeeze())


def _transposed(array: Array) -> Array:
    return array.swapaxes(-1, -2) if array.ndim > 1 else array


_MISFILED: dict[str, Callable[[Array], Array]] = {
    Phrase("last first"): lambda steps: np.atleast_1d(steps)[::-1],
    Phrase("one place late"): lambda steps: np.roll(np.atleast_1d(steps), 1, axis=0),
    Phrase("one place early"): lambda steps: np.roll(np.atleast_1d(steps), -1, axis=0),
}
