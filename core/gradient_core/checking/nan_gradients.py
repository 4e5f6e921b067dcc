"""Explains gradients that come out as NaN although the function has a slope.

In 0 * sqrt(x) at x = 0, the output does not depend on x, so the gradient should be 0. But the
backward pass multiplies an upstream gradient of 0 by an infinite slope, and 0 × ∞ is NaN.
"""

import numpy as np

from gradient_core.arrays import Array, format_number
from gradient_core.checking.probe import Probe
from gradient_core.checking.slopes import Verdict, measure
from gradient_core.engine.backward import Wire
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.explain.naming import Notation
from gradient_core.keys import Key
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.work import Work

REMEDY = Phrase(
    "Keep that operation's input in a range where its value and its slope are finite, even in a "
    "branch that is not used."
)


def true_gradient(run: Run, name: Key) -> Work[Array]:
    """The run's gradient, with 0 for NaN if the output is flat along those entries."""
    gradient: Array = run.gradient(name)
    if not np.isnan(gradient).any() or not np.isfinite(run.loss):
        return gradient
    probe = Probe(run, name)
    direction = np.isnan(probe.gradient) * np.random.default_rng(0).uniform(1, 2, probe.value.shape)
    slope = yield from measure(probe, direction, None, probe.gradient)
    is_flat = slope.verdict is Verdict.NAN and slope.is_flat
    return np.where(np.isnan(gradient), 0, gradient) if is_flat else gradient


def lost_where_flat(name: Key, gradient: float) -> str:
    return Phrase(
        "The gradient of {name} is {value} where the function is flat, so it should be 0.",
        name=name,
        value=format_number(gradient),
    )


def origin(run: Run, name: Key) -> list[str]:
    """Where the NaN in a gradient is made, if that is by 0 × ∞, and what to do about it."""
    reaching, written = run.graph.downstream({name}), Notation(run.plan).as_written
    place = {key: number for number, key in enumerate(run.plan.order)}
    for wire in sorted(run.backward.wires.values(), key=lambda wire: -place[wire.node]):
        if wire.source in reaching and (factors := _zero_and_infinity(run, wire)):
            where = Phrase(
                "On the way back from {node} to {source}, the upstream gradient is {upstream} and "
                "the local gradient is {local}, and 0 × ∞ is NaN.",
                node=written(wire.node),
                source=written(wire.source),
                upstream=factors[0],
                local=factors[1],
            )
            return [where, REMEDY]
    return []


def _zero_and_infinity(run: Run, wire: Wire) -> tuple[str, str] | None:
    """The upstream and the local gradient at an entry where their product is first NaN."""
    is_lost = np.isnan(run.rows(Name("gradient", wire.source))).any()
    if not is_lost or not isinstance(run.plan.calls[wire.node].op, Elementwise):
        return None
    upstream = run.plan.symbol("gradient", wire.node)
    made = np.isnan(evaluate(wire.local.pull(upstream), run.rows, run.packing))
    arrived = run.rows(upstream.name)
    if (made & (arrived == 0)).any():
        return "0", "∞"
    return ("∞", "0") if (made & np.isinf(arrived)).any() else None
