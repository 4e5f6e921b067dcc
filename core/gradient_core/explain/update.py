"""One step of gradient descent: θ ← θ − α∇J."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array, norm
from gradient_core.engine.run import Run, pass_stages
from gradient_core.keys import Key
from gradient_core.work import Work, finish


def clip_factor(length: float, limit: float | None) -> float:
    """What a gradient of this norm is multiplied by, so that its norm is at most `limit`."""
    return limit / length if limit and length > limit else 1.0


@dataclass(frozen=True)
class Update:
    run: Run
    rate: float
    #: The largest norm allowed for the gradient of all parameters together.
    clip: float | None = None

    @cached_property
    def gradient_norm(self) -> float:
        return float(norm(np.array([norm(self.run.gradient(key)) for key in self.run.parameters])))

    @property
    def scale(self) -> float:
        return clip_factor(self.gradient_norm, self.clip)

    @cached_property
    def after(self) -> dict[Key, Array]:
        """Each parameter's new value."""
        step, run = self.rate * self.scale, self.run
        with np.errstate(all="ignore"):
            return {
                key: np.asarray(run.value(key) - step * run.gradient(key)) for key in run.parameters
            }

    @property
    def loss_before(self) -> float:
        return self.run.loss

    @cached_property
    def loss_after(self) -> float:
        return finish(self.loss_after_stages())

    def loss_after_stages(self) -> Work[float]:
        return loss_with(self.run, self.after)


def loss_with(run: Run, values: dict[Key, Array]) -> Work[float]:
    """The output, had these inputs or parameters had other values. NaN if it then has none."""
    feed = replace(run.feed, overrides={**run.feed.overrides, **values})
    changed = yield from pass_stages(feed, strict=False, gradients=False)
    return changed.loss if changed.is_complete else float("nan")


@dataclass(frozen=True)
class Nudge:
    """What a gradient promises: move one entry by ε, and the output moves by gradient × ε."""

    gradient: float
    epsilon: float
    actual: float

    @property
    def predicted(self) -> float:
        return self.gradient * self.epsilon


def nudge(run: Run, key: Key, entry: tuple[int, ...], epsilon: float) -> Nudge:
    return finish(nudge_stages(run, key, entry, epsilon))


def nudge_stages(run: Run, key: Key, entry: tuple[int, ...], epsilon: float) -> Work[Nudge]:
    moved = np.array(run.value(key))
    moved[entry] += epsilon
    loss = yield from loss_with(run, {key: moved})
    return Nudge(float(run.gradient(key)[entry]), epsilon, loss - run.loss)
