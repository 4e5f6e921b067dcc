"""Runs examples of different lengths through a model whose shapes depend on the length.

A model that uses a whole sequence as one value has no plan that suits them all. So each group of
equally long examples gets its own pass, on the same weights, and the results are put together.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.feed import Feed
from gradient_core.engine.plan import Plan, planned
from gradient_core.engine.run import Run, run_pass
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.language.sizes import names_in
from gradient_core.ops import inputs
from gradient_core.ops.operation import Level, Name
from gradient_core.ops.packing import Packing


def run_batch(feed: Feed) -> Run:
    """One pass over all the examples of a feed, whatever their lengths."""
    facts = feed.facts
    if facts.examples == 1 or not planned(feed.graph, facts).problems:
        return run_pass(feed)
    groups: dict[tuple[int, ...], list[int]] = {}
    lengths = zip(facts.words, *(each for _, each in facts.batched.values()), strict=True)
    for number, own in enumerate(lengths):
        groups.setdefault(own, []).append(number)
    return RaggedRun(feed, list(groups.values())) if len(groups) > 1 else run_pass(feed)


def _part(feed: Feed, numbers: Sequence[int]) -> Feed:
    count = len(feed.sentences)
    return replace(
        feed,
        known=feed.lexicon,
        sentences=[feed.sentences[number % count] for number in numbers],
        batch={key: [each[number] for number in numbers] for key, each in feed.batch.items()},
    )


def _following_length(plans: Sequence[Plan]) -> set[Key]:
    """The nodes that equally long examples share, but that differ from one length to another."""
    first, graph = plans[0], plans[0].graph
    found: set[Key] = set()
    for key in first.order:
        calls = [plan.calls[key] for plan in plans]
        if calls[0].op is inputs.param:
            check_same_shape(key, *plans)
        elif not found.isdisjoint(graph.nodes[key].sources) or (
            names_in(tuple(graph.nodes[key].options.values()))
            and any(call.options != calls[0].options for call in calls)
        ):
            found.add(key)
    return {key for key in found if first.values[key].level is Level.SHARED}


def check_same_shape(parameter: Key, *plans: Plan) -> None:
    if len({plan.calls[parameter].shape for plan in plans}) > 1:
        raise InputError(
            "the shape of {name} depends on the number of steps, so examples of different "
            "lengths cannot share it; give it a fixed size and take a slice, as in P[:len(x)]",
            plans[0].graph.spans[parameter],
            name=parameter,
        )


class RaggedRun(Run):
    """The passes of several groups, read as one. Its plan is that of the first group."""

    def __init__(self, feed: Feed, groups: list[list[int]]) -> None:
        first = run_pass(_part(feed, groups[0]))
        # The weights are drawn once, since drawing a word table takes longer than a pass.
        weights = {
            key: first.value(key)
            for key, call in first.plan.calls.items()
            if call.op is inputs.param and key not in feed.batch
        }
        feeds = [replace(_part(feed, numbers), overrides=weights) for numbers in groups]
        plans = [planned(feed.graph, part.facts) for part in feeds]
        for plan in plans:
            plan.check()
        self._varying = _following_length(plans)
        # In a group, the gradient of such a node as P[:len(x)] would be added up over its examples,
        # and dropout would depend on an example's place. Such models run each example alone.
        drops = not feed.known.is_closed and any(c.op.is_random for c in first.plan.calls.values())
        if drops or self._varying & first.backward.arriving.keys() & set(first.names):
            groups = [[number] for numbers in groups for number in numbers]
            feeds = [replace(_part(feed, numbers), overrides=weights) for numbers in groups]
        self._groups = list(zip(groups, map(run_pass, feeds), strict=True))
        super().__init__(feed, first.plan, first.backward, {})
        # Sequences that are equally long in one group may not be in another, so each is asked for.
        lengths = [self._lengths_of(key) for key in first.plan.timekeepers or [first.output]]
        self.packing = Packing(*lengths)

    def _lengths_of(self, key: Key) -> list[int]:
        return self._each(lambda run: run.plan.clocks[run.plan.clock_of(key)])

    def steps_of(self, key: Key) -> int:
        return max(self._lengths_of(key))

    def _each(self, of_group: Callable[[Run], Sequence[Any]]) -> list[Any]:
        """A result for each example, in the order in which they were given."""
        found: dict[int, Any] = {}
        for numbers, run in self._groups:
            found.update(zip(numbers, of_group(run), strict=True))
        return [found[number] for number in sorted(found)]

    def _is_shared(self, key: Key) -> bool:
        return self.plan.values[key].level is Level.SHARED and key not in self._varying

    def _listed(self, key: Key, read: Callable[[Run, str], Any]) -> list[Any]:
        def of_group(run: Run) -> list[Any]:
            found = read(run, key)
            return found if isinstance(found, list) else [found] * run.packing.examples

        return self._each(of_group)

    @property
    def loss(self) -> float:
        if self._is_shared(self.output):
            return self._groups[0][1].loss
        return float(sum(np.sum(each) for each in self.value(self.output)))

    def value(self, name: str) -> Any:
        key = self.known(name)
        return (
            self._groups[0][1].value(key) if self._is_shared(key) else self._listed(key, Run.value)
        )

    def gradient(self, name: str) -> Any:
        if self._is_shared(key := self.known(name)) and self.has_gradient(key):
            return super().gradient(key)
        return self._listed(key, Run.gradient)

    def rows(self, name: Name) -> Array:
        """Only what all the examples share has one array."""
        runs = [run for _, run in self._groups]
        if not self._is_shared(name.node):
            raise InputError("{name} has no one shape, as the lengths differ", name=name.node)
        if name.role != "gradient" or self._is_shared(self.output):
            return runs[0].rows(name)
        return np.asarray(sum(run.rows(name) for run in runs))
