"""Hints about a wrong gradient that no known mistake explains.

For example, the user may have given a node's value in place of its gradient, or rounded too much.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from gradient_core.checking.claims import Claim, wrong_ones
from gradient_core.checking.precision import Digits
from gradient_core.checking.slips_in_time import ENDS
from gradient_core.engine.run import Run
from gradient_core.keys import Key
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
    if 0 < claim.error < 1e-3:
        yield Phrase(
            "It is right to about {count} digits, but your numbers show more. A small ε in a log "
            "or a quotient does that, and so do finite differences and rounded inputs.",
            count=int(-np.log10(claim.error)),
        )


def coarse_rounding(claims: Mapping[Key, Claim]) -> str | None:
    """A remark, if the gradients are the right ones but are rounded too much to be checked."""
    wrong = wrong_ones(claims)
    digits = Digits.of([claim.given for claim in wrong])
    count = sum(np.count_nonzero(claim.given) for claim in wrong)
    # One or two whole numbers could match by chance, so three are needed.
    if digits.look_rounded or count < (1 if digits.decimals else 3):
        return None
    if not all(replace(claim, slack=digits.rounding(claim.given)).is_right for claim in wrong):
        return None
    if all(np.array_equal(claim.given, claim.right.round(digits.decimals)) for claim in wrong):
        return Phrase(
            "It is the right one, rounded to {decimals} decimals. Give at least three.",
            decimals=digits.decimals,
        )
    return Phrase("It is the right one, roughly rounded. Give at least three digits.")
