"""One forward and backward pass, and everything that it computed."""

from collections.abc import Mapping
from functools import cached_property
from html import escape
from itertools import chain, repeat
from typing import Any

import numpy as np

from gradient_core.arrays import Array, short_shape, short_value
from gradient_core.collector import collector_paused
from gradient_core.engine.backward import Backward, forward_equations, takes_gradient
from gradient_core.engine.feed import Feed, recording_of
from gradient_core.engine.plan import Plan, analyse, planned
from gradient_core.engine.program import Program
from gradient_core.errors import InputError, OperationError, suggestion
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import inputs
from gradient_core.ops.indexing import SparseRows, dense_rows
from gradient_core.ops.operation import Level, Name
from gradient_core.ops.packing import Packing
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish


class Run:
    """The value and the gradient of every node that can be computed, in float64.

    A gradient has its value's shape. A sequence has a leading axis of T entries. In a batch,
    what differs by example is a list with an entry for each, and the output is their sum.
    """

    def __init__(self, feed: Feed, plan: Plan, backward: Backward, arrays: dict[Name, Any]) -> None:
        self.feed, self.plan, self.backward, self.graph = feed, plan, backward, plan.graph
        self.packing = Packing(*plan.clocks)
        self._arrays = arrays

    @property
    def output(self) -> Key:
        """The name that is differentiated: the last line's."""
        return self.graph.output or NOWHERE

    @property
    def is_complete(self) -> bool:
        """Whether the output could be computed, so that there are gradients."""
        return self.output in self.plan.values

    @property
    def output_is_summed(self) -> bool:
        """Whether the output is not a scalar, so that the sum of its entries is differentiated."""
        return self.is_complete and bool(
            self.plan.values[self.output].shape or self.is_sequence(self.output)
        )

    @property
    def remarks(self) -> list[Phrase]:
        """What a reader of the gradients has to be told."""
        summed = Phrase(
            "{output} is not a scalar, so the sum of its entries is differentiated.",
            output=self.output,
        )
        return [summed] if self.output_is_summed else []

    @property
    def loss(self) -> float:
        """The number that is differentiated."""
        with np.errstate(all="ignore"):
            return float(self.rows(Name("value", self.output)).sum())

    @property
    def names(self) -> list[Key]:
        """The names that have a value."""
        return [name for name in self.graph.names if name in self.plan.values]

    @cached_property
    def values(self) -> dict[str, Any]:
        return {name: self.value(name) for name in self.names}

    @cached_property
    def gradients(self) -> dict[str, Any]:
        return {name: self.gradient(name) for name in self.graph.names if self.has_gradient(name)}

    @cached_property
    def parameters(self) -> list[Key]:
        """The nodes that an update changes."""
        calls = self.plan.calls.items()
        return [
            key for key, call in calls if call.op is inputs.param and not call.options["frozen"]
        ]

    def is_sequence(self, key: Key) -> bool:
        return key in self.graph.sequences

    def steps_of(self, key: Key) -> int:
        """A sequence's T. The sequences of one model may differ in it."""
        return self.packing.on(self.plan.clock_of(key)).longest

    @property
    def most_steps(self) -> int:
        """The T of the longest sequence; 0 if there is none."""
        return max(map(max, self.plan.clocks))

    def has_gradient(self, key: Key) -> bool:
        """False for a node that is only an index, a class or a size."""
        if key not in self.plan.values or not self.is_complete:
            return False
        if key in self.backward.arriving:
            return True
        is_quantity = key not in self.graph.indices and key not in self.graph.settings
        return is_quantity and takes_gradient(self.plan, key)

    def value(self, name: str) -> Any:
        key = self.known(name)
        return self._for_users(self.rows(Name("value", key)), key)

    def gradient(self, name: str) -> Any:
        if not self.has_gradient(key := self.known(name)):
            raise InputError(
                "{name} has no gradient: it is only an index, a class or a size", name=name
            )
        return self._for_users(self.rows(Name("gradient", key)), key)

    def sparse_gradient(self, key: Key) -> SparseRows | None:
        """The rows in use, for a table that is only ever indexed by rows."""
        gradient = self._arrays.get(Name("gradient", key))
        return gradient if isinstance(gradient, SparseRows) else None

    def rows(self, name: Name) -> Array:
        """An array as the engine holds it, with a leading axis of rows."""
        found = self._arrays.get(name)
        if found is None:
            value = self.plan.values[name.node]
            return np.broadcast_to(0.0, (self.packing.rows_of(value), *value.shape))
        return dense_rows(found)

    @property
    def arrays(self) -> Mapping[Name, Any]:
        """All that was computed, as the engine holds it."""
        return self._arrays

    def recorded_message(self, key: Key, port: int, t: int | None) -> Array | None:
        """For a reopened snapshot, the downstream gradient that it stored for a wire."""
        recording = recording_of(self.feed)
        rows = recording.messages.get((key, port)) if recording else None
        return None if rows is None else np.asarray(rows[(t or 1) - 1])

    def _repr_html_(self) -> str:
        """In a notebook, a run shows itself as a table."""

        def brief(tensor: Any) -> str:
            is_batch = isinstance(tensor, list)
            return (
                "; ".join(map(short_value, tensor[:3])) + "; …" * (len(tensor) > 3)
                if is_batch
                else short_value(tensor)
            )

        rows = [("name", "shape", "value", f"gradient of {self.output}")]
        for name in self.names:
            shape = (
                "T × " * self.is_sequence(name) + short_shape(self.plan.values[name].shape)
            ).removesuffix(" × scalar")
            gradient = brief(self.gradients[name]) if name in self.gradients else "none"
            rows.append((name, shape, brief(self.values[name]), gradient))
        lines = (
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for row, tag in zip(rows, chain(["th"], repeat("td")), strict=False)
        )
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"

    def known(self, name: str) -> Key:
        """The key for a user's name. A name that has no value is refused."""
        if name not in self.plan.values:
            raise InputError(
                "there is no value {name}{hint}", name=name, hint=suggestion(name, self.values)
            )
        return Key(name)

    def _for_users(self, rows: Array, key: Key) -> Any:
        rows = rows.view()
        rows.flags.writeable = False  # Several nodes may share one array.
        level = self.plan.values[key].level
        if level is Level.SHARED or self.packing.examples == 1:
            return rows if level is Level.TOKEN else rows[0]
        return (
            self.packing.on(self.plan.clock_of(key)).unpack(rows)
            if level is Level.TOKEN
            else list(rows[np.argsort(self.packing.order)])
        )


@collector_paused()
def run_pass(feed: Feed, *, strict: bool = True, gradients: bool = True) -> Run:
    """Run forward and backward. Unless `strict`, problems only block the nodes behind them."""
    return finish(pass_stages(feed, strict=strict, gradients=gradients))


def pass_stages(feed: Feed, *, strict: bool = True, gradients: bool = True) -> Work[Run]:
    found: dict[Key, str] = {}
    while True:
        plan = analyse(feed.graph, feed.facts, found) if found else planned(feed.graph, feed.facts)
        if strict:
            plan.check()
        yield
        try:
            return (yield from _execute(feed, plan, gradients))
        except OperationError as error:  # Some problems, such as a bad index, show only in values.
            found[error.node] = error.cause


def _execute(feed: Feed, plan: Plan, gradients: bool) -> Work[Run]:
    packing, output = Packing(*plan.clocks), plan.graph.output
    backward = Backward(plan, [output] if gradients and output in plan.values else [])
    yield
    if recording := recording_of(feed):
        return Run(feed, plan, backward, dict(recording.arrays))
    given = [Name("value", key) for key in plan.order if not plan.calls[key].args]
    given += [Name("noise", key) for key in plan.order if plan.calls[key].op.is_random]
    given += [Name("seed", key) for key in backward.seeded]
    arrays: dict[Name, Any] = {}
    for name in given:
        try:
            arrays[name] = feed.array(name, plan, packing)
        except OperationError as error:
            error.node = name.node
            raise
    equations = {**forward_equations(plan), **backward.equations}
    yield
    arrays |= yield from Program(equations, equations.keys()).stages(packing, arrays.__getitem__)
    return Run(feed, plan, backward, arrays)
