"""Turns a known mistake on, to see what it does to the gradients."""

from dataclasses import dataclass, replace

from gradient_core.arrays import Array
from gradient_core.checking import quietly
from gradient_core.checking.claims import Claim
from gradient_core.checking.mistake_search import gradients_with
from gradient_core.checking.mistakes import mistake_named
from gradient_core.checking.precision import cancelled
from gradient_core.checking.slips import Slip
from gradient_core.engine.run import Run
from gradient_core.explain.step_order import backward_order
from gradient_core.keys import Key
from gradient_core.work import Work, finish


@dataclass(frozen=True)
class Bug:
    mistake: str
    #: How it is made here; None if this model has no place for it.
    slip: Slip | None
    #: Each name's gradient with the bug, beside the right one, in backward order.
    claims: dict[Key, Claim]

    @property
    def gradients(self) -> dict[str, Array]:
        return {name: claim.given for name, claim in self.claims.items()}

    def required(self) -> "Bug":
        """Refuses a mistake for which the model has no place."""
        if self.slip is None:
            raise mistake_named(self.mistake).no_place()
        return self


def with_mistake(run: Run, mistake: str) -> Bug:
    return finish(bug_stages(run, mistake))


@quietly
def bug_stages(run: Run, mistake: str) -> Work[Bug]:
    slip = mistake_named(mistake).usual(run.backward)
    names = [name for name in backward_order(run) if name in run.gradients]
    claims = {name: Claim(name, run.gradient(name), run.gradient(name)) for name in names}
    if slip:
        wrong = yield from gradients_with(run, slip.backward(run.plan, [run.output]), claims)
        for name, claim in claims.items():
            claims[name] = replace(
                claim, given=wrong[name], slack=claim.share * cancelled(run, name)
            )
            yield
    return Bug(mistake, slip, claims)
