"""Goes back to any update of a training run, to step through it exactly as it happened.

Saving the weights after every update would take too much memory. So a few checkpoints are kept, and
training is repeated from the nearest one. The same seed gives the same batches and dropout.
"""

from dataclasses import dataclass, replace
from math import isclose

import numpy as np

from gradient_core.arrays import Array
from gradient_core.batches.examples import Rows, Text
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.document.retype import retype
from gradient_core.document.training_setup import History, Training
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.ops.operation import Level
from gradient_core.training.trainer import Checkpoint, Trainer, one_thread

MOST_CHECKPOINTS, MOST_BYTES = 32, 128_000_000


class Checkpoints:
    """Evenly spaced copies of a run's state. When there are too many, half are dropped."""

    def __init__(self, trainer: Trainer) -> None:
        self.kept = [trainer.checkpoint()]
        self._most = min(max(MOST_BYTES // (self.kept[0].size or 1), 2), MOST_CHECKPOINTS)
        self._every = 16

    def offer(self, trainer: Trainer) -> None:
        if not trainer.done % self._every and trainer.done > self.kept[-1].done:
            self.kept.append(trainer.checkpoint())
            if len(self.kept) > self._most:
                self._every *= 2
                self.kept = [kept for kept in self.kept if not kept.done % self._every]

    def before(self, update: int) -> Checkpoint:
        return [kept for kept in self.kept if kept.done < update][-1]

    def last_good(self, history: History) -> Checkpoint:
        """The last one from before the loss began to run away."""
        limit = 3 * abs(history.losses[0]) + 1 if history.losses else 0
        wild = (number for number, loss in enumerate(history.losses) if loss > limit)
        return self.before(max(next(wild, len(history.losses)), 1))


@dataclass(frozen=True)
class Landing:
    """One example of an update's batch, with the weights and the dropout that it met."""

    document: Document
    update: int
    example: int
    examples: int
    #: The whole batch's loss.
    loss: float


def trainer_for(document: Document, history: History) -> Trainer:
    """A trainer that will repeat a recorded run, given the same data."""
    training = replace(document.training, options=history.options, mistake=history.mistake)
    document = replace(
        document, training=training, settings=replace(document.settings, seed=history.seed)
    )
    trainer = Trainer(retype(document, history.equations)[0])
    trainer.history = replace(trainer.history, rates=history.rates)
    return trainer


def land(
    trainer: Trainer, checkpoints: Checkpoints, recorded: History, update: int, example: int = 0
) -> Landing:
    """Replays the run up to `update`, and returns one example of its batch.

    The trainer is put back afterwards, so a paused run can go on.
    """
    if not 1 <= update <= len(recorded.losses):
        raise InputError(
            "the run has updates 1 to {count}, not {update}",
            count=len(recorded.losses),
            update=update,
        )
    now, history = trainer.checkpoint(), trainer.history
    trainer.history = replace(history, losses=[], series={})
    try:
        trainer.restore(checkpoints.before(update))
        while trainer.done < update - 1:
            _confirm(recorded, trainer.done, trainer.update())
            checkpoints.offer(trainer)
        batch = trainer.schedule.batch(trainer.done)
        _confirm(recorded, trainer.done, trainer.gradients(batch)[0])
        example = min(max(example, 0), len(batch.examples) - 1)
        document = _with_example(trainer, example)
    finally:
        trainer.restore(now)
        trainer.history = history
    return Landing(document, update, example, len(batch.examples), recorded.losses[update - 1])


def _confirm(recorded: History, done: int, loss: float) -> None:
    if not isclose(loss, recorded.losses[done], rel_tol=1e-4, abs_tol=1e-7):
        raise InputError(
            "this run cannot be replayed: its data or its starting weights are no longer in the "
            "project, or it ran on a machine that rounds differently"
        )


def _with_example(trainer: Trainer, place: int) -> Document:
    batch, document = trainer.schedule.batch(trainer.done), trainer.model()
    examples, _ = trainer.schedule.epoch(trainer.done // trainer.schedule.per_epoch)
    masks: dict[Key, Array] = {}
    number = int(batch.examples[place])
    for network, part, drawn in trainer.parts(batch):
        if number not in part.examples:
            continue
        is_own = part.examples == number
        for name, mask in drawn.items():
            is_timed = network.plan.values[name.node].level is Level.TOKEN
            owners = network.packing(part).on(network.plan.clock_of(name.node)).places[1]
            masks[name.node] = mask[is_own[owners] if is_timed else is_own]
    if isinstance(examples, Text):
        document = replace(document, sentence=examples.sentence(number))
    elif isinstance(examples, Rows):
        document = values.set_values(
            document, {key: np.array(rows[number]) for key, rows in examples.values.items()}
        )
    settings = replace(document.settings, rate=trainer.rate)
    return replace(
        document,
        weights={**document.weights, **masks},
        settings=settings,
        training=Training(),
        start=None,
    )


def replay(document: Document, update: int, example: int = 0, run: int = -1) -> Landing:
    """Repeat one of a trained document's runs from its start, up to that update."""
    if not document.training.runs:
        raise InputError("this document holds no training run")
    history = document.training.runs[run]
    with one_thread():
        trainer = trainer_for(document, history)
        return land(trainer, Checkpoints(trainer), history, update, example)
