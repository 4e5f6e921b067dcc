"""Checks gradients without calculus, for one entry, one node or a whole model.

Each entry x is nudged both ways, and (f(x + h) − f(x − h)) / 2h is compared with its gradient. That
takes two forward passes for each entry, so a large array is only sampled. It is also nudged along
random directions, which tests all its entries at once.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from gradient_core.arrays import Array, Shape, format_number
from gradient_core.checking import quietly
from gradient_core.checking.given_gradients import known_name
from gradient_core.checking.nan_gradients import lost_where_flat, origin
from gradient_core.checking.probe import Probe, Secant
from gradient_core.checking.slopes import Slope, Verdict, magnitude, measure, steps
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, excerpt
from gradient_core.explain.step_order import backward_order
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.keys import ByName, Key, keyed
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish

#: A node with more entries than this is sampled, and checked along random directions.
MOST_ENTRIES = 40
SAMPLED_ENTRIES, DIRECTIONS = 6, 3
#: At most this many of a model's names are checked. Inputs and parameters go first.
MOST_NAMES = 120
#: A forward pass with more operations than this is long, and gets fewer names and samples. Each
#: step of a loop counts.
LONG_PASS = 4000


@dataclass(frozen=True)
class NodeCheck:
    name: Key
    slopes: list[Slope]
    #: Whether every entry was checked on its own.
    is_whole: bool

    @property
    def worst(self) -> Slope:
        """The slope with the worst verdict.

        Entries too small to measure are left out if others agree.
        """
        telling = [slope for slope in self.slopes if slope.verdict is not Verdict.NOISE]
        if not any(slope.analytic or slope.verdict.rank for slope in telling):
            telling = self.slopes
        return max(telling, key=lambda s: (s.verdict.rank, s.error if s.analytic else 0))

    @property
    def verdict(self) -> Verdict:
        return self.worst.verdict


class NumericalCheck:
    """Checks the run's gradients, or others in their place, against central differences."""

    def __init__(
        self,
        run: Run,
        names: Iterable[str] | None = None,
        entry: tuple[int, ...] | None = None,
        gradients: ByName[Array] | None = None,
    ) -> None:
        self.run, self._entry, self._gradients = run, entry, keyed(gradients or {})
        looped = sum(map(len, run.plan.loops))
        self._is_long = len(run.plan.order) + looped * run.most_steps > LONG_PASS
        every = [k for k in backward_order(run) if run.graph.nodes[k].named and run.has_gradient(k)]
        if names is None:
            every = [name for name in every if run.rows(Name("value", name)).size]
            leaves_first = sorted(every, key=lambda name: bool(run.graph.nodes[name].inputs))
            chosen = set(leaves_first[: MOST_NAMES // 6 if self._is_long else MOST_NAMES])
        else:
            chosen = {known_name(run, name) for name in names}
        self.names = [name for name in every if name in chosen]
        #: How many of the model's names a check of the whole model leaves out.
        self.skipped = len(every) - len(self.names) if names is None else 0
        #: The nodes that are done, in backward order.
        self.nodes: dict[Key, NodeCheck] = {}

    @property
    def ok(self) -> bool:
        return not self.named(Verdict.MISMATCH, Verdict.NAN)

    def named(self, *verdicts: Verdict) -> list[Key]:
        """The nodes with one of these verdicts, in backward order."""
        return [name for name, node in self.nodes.items() if node.verdict in verdicts]

    def explanation(self) -> list[str]:
        """The outcome in a sentence, and then what is known of its cause."""
        lines: list[str] = []
        if self.named(Verdict.MISMATCH):
            lines.append(Phrase("The gradients do not match central differences."))
        if lost := self.named(Verdict.NAN):
            name, slope = lost[0], self.nodes[lost[0]].worst
            sloped = Phrase(
                "The gradient of {name} is {value} where the function has a finite slope.",
                name=name,
                value=format_number(slope.analytic),
            )
            lines.append(lost_where_flat(name, slope.analytic) if slope.is_flat else sloped)
            lines += origin(self.run, name)
        if not lines and (poles := self.named(Verdict.POLE)):
            names = excerpt(", ".join(poles), 80)
            return [Phrase("No mismatch, but no slope could be measured for {names}.", names=names)]
        return lines or [Phrase("No mismatch.")]

    @quietly
    def stages(self) -> Work["NumericalCheck"]:
        for name in self.names:
            probe, slopes = Probe(self.run, name), []
            gradient = np.reshape(self._gradients.get(name, probe.gradient), probe.value.shape)
            for entry, direction in self._directions(probe):
                slopes.append((yield from measure(probe, direction, entry, gradient)))
                yield
            entries = sum(slope.entry is not None for slope in slopes)
            if slopes:
                self.nodes[name] = NodeCheck(name, slopes, entries == probe.value.size)
        return self

    def _directions(self, probe: Probe) -> Iterator[tuple[tuple[int, ...] | None, Array]]:
        shape, count = shape_for_users(probe), probe.value.size
        if self._entry is not None:
            yield self._entry, unit(probe, self._entry)
            return
        random = np.random.default_rng(zlib.crc32(probe.key.encode(errors="replace")))
        is_sampled = count > (1 if self._is_long else MOST_ENTRIES)
        used = np.arange(count).reshape(shape)
        if is_sampled and (rows := rows_in_use(self.run, probe.key)) is not None and len(rows):
            used = used[rows]
        chosen = used = used.ravel()
        if is_sampled:
            drawn = random.choice(used, 0 if self._is_long else SAMPLED_ENTRIES - 1)
            chosen = np.unique([np.abs(probe.gradient).argmax(), *drawn])
        for number in chosen:
            entry = tuple(map(int, np.unravel_index(number, shape)))
            yield entry, unit(probe, entry)
        for _ in range((1 if self._is_long else DIRECTIONS) if is_sampled else 0):
            direction = np.zeros(probe.value.shape)
            direction.flat[used] = random.standard_normal(len(used)) / np.sqrt(len(used))
            yield None, direction


def check(
    run: Run, names: Iterable[str] | None = None, entry: tuple[int, ...] | None = None
) -> NumericalCheck:
    """Check some names, or by default the model; with `entry`, only that entry of each."""
    return finish(NumericalCheck(run, [names] if isinstance(names, str) else names, entry).stages())


def parse_entry(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[\s(\[]*(\d{1,9}([\s,]+\d{1,9})*)?[\s)\]]*", text):
        raise InputError("“{text}” is not an entry; write one such as 0, 2", text=excerpt(text))
    return tuple(map(int, re.findall(r"\d+", text)))


def shape_for_users(probe: Probe) -> Shape:
    """The shape that users see. The engine's first axis shows only for a sequence or a batch."""
    has_rows = probe.run.is_sequence(probe.key) or len(probe.value) > 1
    return tuple(probe.value.shape[not has_rows :])


def unit(probe: Probe, entry: tuple[int, ...]) -> Array:
    """An array that is 1 at this entry and 0 elsewhere, in the engine's shape."""
    shape = shape_for_users(probe)
    if len(entry) != len(shape) or not all(0 <= i < n for i, n in zip(entry, shape, strict=True)):
        raise InputError(
            "{key} has shape {shape}, so it has no entry {entry}",
            key=probe.key,
            shape=shape,
            entry=list(entry),
        )
    direction = np.zeros(shape)
    direction[entry] = 1
    return direction.reshape(probe.value.shape)


@dataclass(frozen=True)
class Picture:
    """What is drawn for one entry: the output's curve, its secant, and the error for each h."""

    slope: Slope
    #: Nudges to the entry, and how far each moves the output.
    nudges: Array
    changes: Array
    secant: Secant
    sweep: list[Secant]

    @property
    def errors(self) -> Array:
        """How far each secant of the sweep is from the tangent."""
        return np.asarray(np.abs([each.central - self.slope.analytic for each in self.sweep]))


@quietly
def picture(run: Run, name: Key, entry: tuple[int, ...], h: float) -> Work[Picture]:
    probe = Probe(run, name)
    direction = unit(probe, entry)
    slope = yield from measure(probe, direction, entry, probe.gradient)
    nudges, changes, sweep = np.linspace(-1.5 * h, 1.5 * h, 31), [], []
    for nudge in nudges:
        changes.append((yield from probe.change(nudge * direction)))
    for step in steps(magnitude(probe, direction)):
        sweep.append((yield from probe.secant(direction, step)))
    return Picture(slope, nudges, np.array(changes), (yield from probe.secant(direction, h)), sweep)
