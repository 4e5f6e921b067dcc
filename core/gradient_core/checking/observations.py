"""What can be said of a wrong gradient that no mistake in the backward pass accounts for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gradient_core.arrays import format_number, largest_size
from gradient_core.checking.claims import Claim
from gradient_core.checking.slips_in_time import ENDS
from gradient_core.engine.run import Run
from gradient_core.ops.elementwise import Function
from gradient_core.phrases import Phrase


def observations(run: Run, claim: Claim) -> Iterator[str]:
    name, given, right = claim.name, claim.given, claim.right
    if np.any(value := run.value(name)) and claim.equals(value):
        yield Phrase("That is the value of {name}, not its gradient.", name=name)
    call = run.plan.calls[name]
    if isinstance(call.op, Function) and (inner := run.graph.nodes[name].inputs[0]):
        wire = run.backward.wires.get((name, 0))
        if wire and run.backward.arriving[inner] == [wire] and claim.equals(run.gradient(inner)):
            yield Phrase(
                "That is the gradient before {function}, and {name} stands after it. Give it "
                "under the name of that function's input, or leave {name} out.",
                function=call.op.name,
                name=name,
            )
    if run.is_sequence(name) and given.ndim and len(given) == len(right) + 1:
        for end, rest in zip(ENDS, (given[1:], given[:-1]), strict=True):
            if replace(claim, given=rest).is_right:
                yield Phrase(
                    "It is right without its {end} row. A sequence has T rows, and an initial "
                    'state goes under a name of its own, such as "{name}[0]".',
                    end=end,
                    name=name,
                )
    if not claim.has_right_shape or not (limit := largest_size(given)):
        return
    for decimals in range(3):
        if np.array_equal(given, right.round(decimals)):
            yield Phrase(
                "It is the right one, rounded to {decimals} decimals. Give at least three.",
                decimals=decimals,
            )
    if (np.abs(given) == limit).sum() < given.size and claim.equals(right.clip(-limit, limit)):
        yield Phrase(
            "It is the right one, clipped at ±{limit}. Give it before clipping.",
            limit=format_number(limit),
        )
