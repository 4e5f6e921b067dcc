"""Turns a known mistake on, to see what it does to the gradients."""

from dataclasses import dataclass

import numpy as np

from gradient_core.arrays import Array
from gradient_core.checking.claims import Claim
from gradient_core.checking.mistakes import mistake_named
from gradient_core.checking.slips import Slip
from gradient_core.engine.program import Program, Work, finish
from gradient_core.engine.run import Run
from gradient_core.explain.completion import backward_order
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Name


@dataclass(frozen=True)
class Bug:
    mistake: str
    #: How it is made here; None if this model has no place for it.
    slip: Slip | None
    #: Each name's gradient with the bug, beside the right one, in backward order.
    claims: dict[str, Claim]

    @property
    def gradients(self) -> dict[str, Array]:
        return {name: claim.given for name, claim in self.claims.items()}


def with_mistake(run: Run, mistake: str) -> Bug:
    return finish(bug_stages(run, mistake))


def bug_stages(run: Run, mistake: str) -> Work[Bug]:
    slip = mistake_named(mistake).usual(run.backward)
    equations = (slip.backward(run.plan, [run.output]) if slip else run.backward).equations
    names = [name for name in backward_order(run) if name in run.gradients]
    wanted = equations.keys() & {Name("gradient", name) for name in names}
    found = yield from Program(equations, wanted).stages(run.packing, run.rows)
    claims = {}
    for name in names:
        right, rows = run.gradient(name), found.get(Name("gradient", name))
        wrong = np.zeros_like(right) if rows is None else dense_rows(rows).reshape(right.shape)
        claims[name] = Claim(name, wrong, right)
        yield
    return Bug(mistake, slip, claims)
