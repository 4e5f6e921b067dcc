"""Exercises on any small model: questions in backward order, feedback, and fresh numbers."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array, describe_shape, format_number, short_shape
from gradient_core.checking.claims import Claim, in_shape
from gradient_core.checking.diagnosis import UNKNOWN, judge
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.document.model import Document
from gradient_core.document.values import set_values
from gradient_core.engine.program import Work, finish
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, excerpt
from gradient_core.explain.algebra import symbols
from gradient_core.explain.derivation import Derivation
from gradient_core.explain.message import array_at
from gradient_core.explain.trace import Trace
from gradient_core.files.tensors import parse_block
from gradient_core.ops import inputs, losses
from gradient_core.ops.operation import Name

SHAPE, NUMBER, VECTOR = "shape", "number", "vector"
#: A longer vector, or a matrix, is asked for by one entry.
LONGEST_ASKED = 4
MOST_STEPS_ASKED, MOST_NAMES_ASKED, MOST_INGREDIENTS = 3, 200, 8
#: A variant is made only of a model whose inputs and parameters have at most so many entries.
MOST_VARIED = 2000
FRIENDLY = (
    (-2, -1, -0.5, 0.5, 1, 2),
    (-1, -0.5, 0.5, 1),
    (-0.5, -0.2, 0.1, 0.2, 0.5),
    (0.5, 1, 2, 3),
)


@dataclass(frozen=True)
class Question:
    kind: str
    name: str
    t: int | None
    #: The entry that is asked for, from 0; empty for all of it.
    entry: tuple[int, ...]
    #: The gradient, or that entry. Of a question for a shape, only its shape matters.
    answer: Array
    #: The step of the trace at which this gradient is whole.
    position: int
    text: str

    @property
    def solution(self) -> str:
        if self.kind == SHAPE:
            return short_shape(self.answer.shape)
        return ", ".join(format_number(entry) for entry in self.answer.flat)


@dataclass(frozen=True)
class Feedback:
    is_right: bool
    text: str
    #: The known mistake that gives a wrong answer, or "unknown".
    mistake: str | None = None


class Practice:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.run = trace, trace.run

    @cached_property
    def derivation(self) -> Derivation:
        return Derivation(self.run)

    @cached_property
    def questions(self) -> list[Question]:
        run, found = self.run, []
        steps = range(run.packing.longest, 0, -1)[:MOST_STEPS_ASKED]
        names = [key for key in self.derivation.nodes if run.graph.nodes[key].named]
        for name in [name for name in names if not _is_target(run, name)][:MOST_NAMES_ASKED]:
            for t in steps if run.is_sequence(name) else (None,):
                found += self._questions(name, t)
        return sorted(found, key=lambda question: question.position)

    def _questions(self, name: str, t: int | None) -> list[Question]:
        whole = self.run.gradient(name)
        gradient, position = (
            np.asarray(whole[t - 1] if t else whole),
            self.trace.completed_at(name, t),
        )
        what = f"∂{self.run.output}/∂{name}" + (f"[{t}]" if t else "")
        is_seed = name == self.run.output and not self.run.backward.arriving[name]
        if is_seed or not np.isfinite(gradient).all():
            return []
        if gradient.ndim < 2 and gradient.size <= LONGEST_ASKED:
            kind = VECTOR if gradient.ndim else NUMBER
            return [Question(kind, name, t, (), gradient, position, f"What is {what}?")]
        entry = tuple(map(int, np.unravel_index(np.abs(gradient).argmax(), gradient.shape)))
        text = f"What is entry {list(entry)} of {what}, counting from 0?"
        found = [Question(NUMBER, name, t, entry, np.asarray(gradient[entry]), position, text)]
        if gradient.ndim == 2 and t in (None, self.run.packing.longest):
            text = f"What shape has {what}, in the shape convention?"
            found.insert(0, Question(SHAPE, name, t, (), gradient, position, text))
        return found

    def hint(self, question: Question) -> str:
        """In words. `formula` is the next hint."""
        if question.kind == SHAPE:
            return "In the shape convention a gradient has the shape of its variable."
        label = self.trace.notation.label
        users = list(
            dict.fromkeys(label(w.node) for w in self.run.backward.arriving[question.name])
        )
        if len(users) > 1:
            return f"Add up one message, upstream × local, from each of: {', '.join(users[:8])}."
        wire = self.run.backward.arriving[question.name][0]
        is_summed = self.run.is_sequence(wire.node) and not self.run.is_sequence(question.name)
        if self.run.graph.nodes[wire.node].is_delay:
            return f"It is what reaches {users[0]} at the neighbouring step."
        every = " Then add up over the steps." if is_summed else ""
        return f"Multiply the gradient of {users[0]} by its local gradient.{every}"

    def ingredients(self, question: Question) -> list[tuple[str, str, Array]]:
        """The caption, node and array of what the formula reads. A sequence has a row a step."""
        run, label = self.run, self.trace.notation.label
        term = self.derivation.line(question.name).term
        found = []
        for role, key in dict.fromkeys(symbol.name for symbol in symbols(term)):
            array = array_at(run, Name(role, key), None)
            caption = label(key) if role == "value" else f"∂{run.output}/∂{label(key)}"
            if role == "gradient" and question.t and run.is_sequence(key):
                near = range(max(question.t - 1, 1), min(question.t + 1, len(array)) + 1)
                known = [t for t in near if self.trace.completed_at(key, t) < question.position]
                found += [(caption.replace("[t]", f"[{t}]"), key, array[t - 1]) for t in known]
            elif array.ndim < 3:
                found.append((caption if role != "noise" else "mask", key, array))
        return found[:MOST_INGREDIENTS]

    def formula(self, question: Question) -> str:
        return self.derivation.line(question.name).latex

    def mark(self, question: Question, answer: str) -> Feedback:
        """Raises InputError for an answer that cannot be read."""
        return finish(self.marking(question, answer))

    def marking(self, question: Question, answer: str) -> Work[Feedback]:
        if question.kind == SHAPE:
            return _mark_shape(question, answer)
        right = question.answer
        given = in_shape(_numbers(answer), right.shape)
        if given.shape != right.shape:
            wanted = describe_shape(right.shape)
            return Feedback(False, f"That is {describe_shape(given.shape)}, not {wanted}.", UNKNOWN)
        # Two significant digits, from values that were themselves rounded.
        slack = 0.02 * np.abs(given) + 0.005 * np.abs(right).max() + _last_place(answer, right)
        part = (question.t - 1, *question.entry) if question.t else question.entry
        claim = Claim(question.name, given, right, slack, part)
        diagnosis = yield from judge(self.run, {question.name: claim})
        if diagnosis.ok:
            return Feedback(True, "Right.")
        if not diagnosis.fits:
            return Feedback(False, f"Not yet. {self.hint(question)}", UNKNOWN)
        mistake = MISTAKES[diagnosis.fits[0].mistake]
        text = f"Not yet. That is what comes out of this mistake: {mistake.description}"
        return Feedback(False, f"{text} {mistake.remedy}", mistake.name)


def _numbers(answer: str) -> Array:
    text = answer.strip().strip("()")
    if not text:
        raise InputError("type a number such as -0.25, or a vector such as 1, 2")
    if match := re.fullmatch(r"([-−+]?\d{1,9})\s*/\s*([1-9]\d{0,8})", text):
        return np.asarray(int(match[1].replace("−", "-")) / int(match[2]))
    return parse_block(text if "[" in text else f"[{text.replace(';', ',')}]")


def _last_place(answer: str, right: Array) -> float:
    """Rounding is allowed to the decimals written, if they leave two digits of the answer."""
    decimals = max(map(len, re.findall(r"\.(\d+)", answer)), default=0)
    return float(min(0.5 * 10.0**-decimals, 0.05 * np.abs(right).max())) if decimals else 0.0


def _mark_shape(question: Question, answer: str) -> Feedback:
    if not re.fullmatch(r"[\s(\[]*\d{1,9}(\s*(by|[x×*,\s])\s*\d{1,9})*[\s,)\]]*", answer):
        raise InputError(f"“{excerpt(answer)}” is not a shape; write one such as 3 x 2")
    shape = tuple(map(int, re.findall(r"\d+", answer)))
    if shape == question.answer.shape:
        return Feedback(True, "Right.")
    if shape == question.answer.shape[::-1]:
        mistake = MISTAKES["transposed"]
        return Feedback(False, f"Not yet. {mistake.description} {mistake.remedy}", mistake.name)
    return Feedback(False, f"Not yet. Look at the shape of {question.name} itself.", UNKNOWN)


def _is_target(run: Run, key: str) -> bool:
    uses = run.graph.consumers[key]
    is_input = not run.graph.nodes[key].inputs and key not in run.parameters
    return is_input and all(
        port and isinstance(run.graph.nodes[user].op, losses.Loss) for user, port in uses
    )


def variant(document: Document, seed: int) -> Document:
    """The same model with other, friendly numbers. Targets, indices and sizes stay."""
    run = document.run()
    graph = run.graph
    picks = {k for k in graph.nodes for u, p in graph.consumers[k] if graph.nodes[u].op.is_index(p)}
    fixed = graph.upstream(picks) | {
        name for node in graph.nodes.values() for name in set(node.needs) - set(node.sources)
    }
    shapes = {
        key: run.value(key).shape
        for key in graph.names
        if isinstance(graph.nodes[key].op, inputs.Tensor)
        and graph.nodes[key].op is not inputs.zeros
        if key in run.backward.arriving and key not in fixed and not _is_target(run, key)
    }
    if (
        not 0
        < (entries := sum(np.prod(shape, dtype=int) for shape in shapes.values()))
        <= MOST_VARIED
    ):
        raise InputError(
            f"a variant needs from 1 to {MOST_VARIED:,} numbers to vary, not {entries:,}"
        )
    random, best = np.random.default_rng(seed), (0.0, document)
    for numbers in FRIENDLY * 6:
        values = {key: random.choice(numbers, shape) for key, shape in shapes.items()}
        fresh = set_values(document, values)
        best = max(best, (_friendliness(fresh.run()), fresh), key=lambda pair: pair[0])
        if best[0] == 2:
            break
    if not best[0]:
        raise InputError("no friendly numbers keep this model finite")
    return best[1]


def _friendliness(run: Run) -> float:
    """0 if anything is not finite; else 1 plus the share of gradients that are of a handy size."""
    if not all(np.isfinite(a).all() for a in (*run.values.values(), *run.gradients.values())):
        return 0
    reached = (np.abs(a) for key, a in run.gradients.items() if key in run.backward.arriving)
    # One tiny entry, from a saturated unit say, makes a gradient as awkward as a huge one does.
    handy = [0.02 <= a.max(initial=0) <= 200 and not ((a > 0) & (a < 1e-3)).any() for a in reached]
    return 1 + float(np.mean(handy))
