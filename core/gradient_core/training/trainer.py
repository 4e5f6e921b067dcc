"""The training loop. The same document and seed give the same run, update for update."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import isfinite
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from gradient_core.arrays import Array
from gradient_core.batches.examples import Batch, Examples, Rows, Schedule, text_examples
from gradient_core.batches.network import Network, network_of
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.document.training_setup import History, Series
from gradient_core.engine.backward import Backward, chunked
from gradient_core.engine.program import Program
from gradient_core.errors import InputError, located
from gradient_core.keys import Key
from gradient_core.ops import indexing, inputs
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.tagging.judgements import judgement
from gradient_core.tagging.scores import evaluation_stages
from gradient_core.tagging.tagger import Tagger
from gradient_core.training.curves import (
    F1,
    GRADIENT_NORM,
    HELD_OUT_LOSS,
    UPDATE_RATIO,
    next_run_number,
)
from gradient_core.training.numeric_data import input_values
from gradient_core.training.optimiser import Optimiser, added
from gradient_core.training.prepare import prepared
from gradient_core.training.run_options import settled, word_tables
from gradient_core.work import finish

#: In one run, norms are recorded about 400 times, and held-out scores at most 20 times.
MEASUREMENTS, EVALUATIONS = 400, 20
#: A loss this many times the first is taken as the start of a divergence.
RUNAWAY = 1e4


class DivergedError(InputError):
    """The loss or its gradient left the finite numbers, or is on its way."""


@dataclass(frozen=True)
class Checkpoint:
    done: int
    state: dict[Key, list[Array]]

    @property
    def size(self) -> int:
        return sum(array.nbytes for arrays in self.state.values() for array in arrays)


class Trainer:
    def __init__(self, document: Document) -> None:
        resumes = document.training.options.resume and document.lexicon.is_closed
        self.document = document = prepared(document)
        training = document.training
        if document.reads_sentence:
            rows = {}
        elif training.numeric:
            rows = input_values(document, training.numeric)
        else:
            raise InputError(
                "this model reads no sentences, so it needs a table of numbers to train on"
            )
        self.network = network = network_of(document, rows, training.corpus)
        with located(document.origin):
            network.check_lengths((*training.corpus, *training.held_out))
        plan = network.plan
        self.held_out: Examples | None = None
        if rows:
            self.examples: Examples = Rows(rows, plan)
        else:
            self.examples = text_examples(training.corpus, document.lexicon, plan)
            if training.held_out:
                self.held_out = text_examples(training.held_out, document.lexicon, plan)
        self.options = options = settled(training.options, self.examples, resumes)
        self.schedule = Schedule(
            self.examples, options.batch or 1, document.settings.seed, options.word_dropout
        )
        self.total, self.done = (options.epochs or 0) * self.schedule.per_epoch, 0
        backward = self._backward(network)
        frozen = word_tables(document) if options.freeze_vectors else []
        self.parameters = [
            key
            for key, call in plan.calls.items()
            if call.op is inputs.param
            and not call.options["frozen"]
            and key not in frozen
            and key in backward.arriving
        ]
        if not self.parameters:
            raise InputError("the output depends on no parameter that is free to change")
        terms = {key: backward.equations[Name("gradient", key)] for key in self.parameters}
        sparse = [
            key for key, term in terms.items() if term.args and term.op is indexing.gather_rows
        ]
        self.optimiser = Optimiser(
            network.arrays, [key for key in terms if key not in sparse], sparse, options
        )
        self._programs = {network: network.compile([network.output], backward, self.parameters)}
        self._gradient_names = [(key, Name("gradient", key)) for key in self.parameters]
        self._seed_name = Name("seed", network.output)
        self._random_nodes = [
            name for name in self._programs[network].inputs if name.role == "noise"
        ]
        self._measure_every = max(1, self.total // MEASUREMENTS)
        self._evaluate_every = self.schedule.per_epoch * -(-(options.epochs or 1) // EVALUATIONS)
        name = f"{next_run_number(training.runs)}: {options.optimizer} {options.rate:g}"
        if training.mistake:
            name += f", {training.mistake}"
        self.history = History(
            name, document.text, options, document.settings.seed, training.mistake, self.total
        )

    def _backward(self, network: Network) -> Backward:
        plan, seeded, size = network.plan, [network.output], self.options.truncate
        if name := self.document.training.mistake:
            from gradient_core.checking.mistakes import mistake_named

            mistake, right = mistake_named(name), Backward(plan, seeded)
            # A mistake may have no place at some lengths, as in a sentence of one word.
            slip = mistake.required(right) if network is self.network else mistake.usual(right)
            return slip.backward(plan, seeded) if slip else right
        return chunked(plan, seeded, size) if size else Backward(plan, seeded)

    def _program(self, network: Network) -> Program:
        if network not in self._programs:
            backward = self._backward(network)
            self._programs[network] = network.compile([network.output], backward, self.parameters)
        return self._programs[network]

    @property
    def rate(self) -> float:
        """The rate of the next update."""
        changes = self.history.rates
        made = bisect_right(changes.updates, self.done + 1)
        rate = changes.values[made - 1] if made else self.options.rate or 0
        return rate * (1 - self.done / max(self.total, 1)) if self.options.anneal else rate

    def set_rate(self, rate: float) -> None:
        self.history.rates.add(self.done + 1, rate)

    def parts(self, batch: Batch) -> list[tuple[Network, Batch, dict[Name, Array]]]:
        """The pieces in which a batch runs, each with its dropout for the next update."""
        names = self._random_nodes
        random = np.random.default_rng([self.schedule.seed, 4, self.done]) if names else None
        return [
            (network, part, {name: network.mask(name.node, part, random) for name in names})
            for network, part in self.network.parts(batch)
        ]

    def gradients(self, batch: Batch) -> tuple[float, dict[Key, Any]]:
        """The batch's loss, and its gradient by each parameter."""
        loss, results = 0.0, []
        for network, part, given in self.parts(batch):
            seed = weights = network.weights_in_loss(part, batch)
            if shape := network.plan.values[network.output].shape:
                rows = weights.reshape(-1, *[1] * len(shape))
                seed = np.broadcast_to(rows, (len(weights), *shape))
            given[self._seed_name] = seed
            results.append(found := network.run(self._program(network), part, given))
            loss += network.loss(found, weights)
        if not self.network.follows_length:
            return loss, {key: found[name] for key, name in self._gradient_names}
        return loss, {
            key: added([found[name] for found in results], key in self.optimiser.sparse)
            for key, name in self._gradient_names
        }

    @np.errstate(all="ignore")
    def update(self) -> float:
        """Take one update, and return its loss. A divergence leaves the weights as they were."""
        history, number, measured = self.history, self.done + 1, None
        loss, gradients = self.gradients(self.schedule.batch(self.done))
        first = history.losses[0] if history.losses else loss
        if is_sane := isfinite(loss) and loss <= RUNAWAY * (abs(first) + 1):
            is_measured = not self.done % self._measure_every
            measured = self.optimiser.step(gradients, self.rate, number, is_measured)
        if measured is None:
            what = (
                Phrase("gradient is not finite")
                if is_sane
                else Phrase("loss is {loss:.3g}", loss=loss)
            )
            raise DivergedError(
                "training diverged at update {number}: the {what}. Try a smaller rate, or clipping",
                number=number,
                what=what,
            )
        self.done = number
        history.losses.append(loss)
        for key, (length, ratio) in measured.items():
            self._record(f"{GRADIENT_NORM}/{key}", length)
            self._record(f"{UPDATE_RATIO}/{key}", ratio)
        return loss

    def _record(self, name: str, value: float) -> None:
        if name not in self.history.series:
            self.history.series[name] = Series()
        self.history.series[name].add(self.done, value)

    def advance(self) -> None:
        """One update, and the held-out scores if they are due."""
        self.update()
        if self.held_out and (not self.done % self._evaluate_every or self.done == self.total):
            self._record(HELD_OUT_LOSS, self.network.mean_loss(self.held_out))
            if judgement(self.document.graph):
                tagger = Tagger(self.document, self.network)
                self._record(
                    F1, finish(evaluation_stages(tagger, self.document.training.held_out)).f1
                )

    def run(self, should_stop: Callable[[], object] = lambda: False) -> None:
        """To the end of the run, or to the first update after which `should_stop`."""
        with one_thread():
            while self.done < self.total:
                self.advance()
                if should_stop():
                    break

    def checkpoint(self) -> Checkpoint:
        state = {key: [a.copy() for a in arrays] for key, arrays in self.optimiser.state.items()}
        return Checkpoint(self.done, state)

    def restore(self, checkpoint: Checkpoint) -> None:
        self.done = checkpoint.done
        for key, arrays in self.optimiser.state.items():
            for array, saved in zip(arrays, checkpoint.state[key], strict=True):
                array[...] = saved

    def model(self) -> Document:
        """The document with the weights as they are now."""
        document, nodes = self.document, self.document.graph.nodes
        now = {key: self.network.arrays[key][0].copy() for key in self.parameters}
        # By way of text, a float32 0.1 is written as 0.1 and not with seventeen digits.
        written = {
            key: now.pop(key).astype(str).astype(float)
            for key in self.parameters
            if "shape" not in nodes[key].options
        }
        document = replace(document, weights={**document.weights, **now})
        if written:
            document = values.set_values(replace(document, unparsed=None), written)
        start = document.start and replace(document.start, after=document.text)
        return replace(document, start=start)

    def result(self) -> Document:
        """The trained model, with this run's curves added."""
        model = self.model()
        return replace(
            model, training=replace(model.training, runs=(*model.training.runs, self.history))
        )


def one_thread() -> threadpool_limits:
    """Limits matrix products to one thread.

    That is faster for small matrices. It also fixes the order of each sum, so a run repeats
    exactly.
    """
    # Allocating and freeing one large block makes glibc reuse memory from then on, where it would
    # otherwise ask the system for fresh pages at every update.
    np.empty(30_000_000, np.uint8)
    return threadpool_limits(1, user_api="blas")
