"""Turns any small model into an exercise: it asks for gradients, and marks the answers.

The questions come in backward order, so each can be worked out from the answers before it.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array, format_number, short_shape, steepest_entry
from gradient_core.checking import quietly
from gradient_core.checking.claims import FLOAT64_SHARE, Claim, in_shape
from gradient_core.checking.diagnosis import UNKNOWN, judge
from gradient_core.checking.kinks import kinks, tied_at_zero
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.precision import cancelled
from gradient_core.checking.variants import is_target
from gradient_core.errors import InputError, excerpt
from gradient_core.explain.algebra import symbols
from gradient_core.explain.derivation import Derivation
from gradient_core.explain.message import array_at
from gradient_core.explain.trace import Trace
from gradient_core.files.array_files import parse_block
from gradient_core.keys import Key
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish

SHAPE, NUMBER, VECTOR = "shape", "number", "vector"
#: For a vector longer than this, or for a matrix, only one entry is asked for.
LONGEST_ASKED = 4
MOST_STEPS_ASKED, MOST_NAMES_ASKED, MOST_INGREDIENTS = 3, 200, 8


@dataclass(frozen=True)
class Question:
    kind: str
    name: Key
    t: int | None
    #: The entry that is asked for, from 0; empty for all of it.
    entry: tuple[int, ...]
    #: The right answer. If the question asks for a shape, it is the shape of this array.
    answer: Array
    #: The step of the trace at which the last message has been added to this gradient.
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
    def _kinked(self) -> set[Key]:
        """The nodes whose gradients pass through a kink or a tie, and so depend on a convention."""
        return self.run.graph.upstream(set(kinks(self.run))) | tied_at_zero(self.run)

    @property
    def caution(self) -> str:
        """Which gradients are not asked for, and why; empty if all are."""
        names = [name for name in self.run.gradients if name in self._kinked]
        if not names:
            return ""
        return Phrase(
            "These numbers sit on a kink or a tie, where there is no single slope. So there is no "
            "question on {names}. A variant has other numbers.",
            names=excerpt(", ".join(names), 80),
        )

    @cached_property
    def questions(self) -> list[Question]:
        run, found = self.run, []
        names = [key for key in self.derivation.nodes if run.graph.nodes[key].named]
        names = [name for name in names if not is_target(run, name) and name not in self._kinked]
        for name in names[:MOST_NAMES_ASKED]:
            steps = range(run.steps_of(name), 0, -1)[:MOST_STEPS_ASKED]
            for t in steps if run.is_sequence(name) else (None,):
                found += self._questions(name, t)
        return sorted(found, key=lambda question: question.position)

    def _questions(self, name: Key, t: int | None) -> list[Question]:
        whole = self.run.gradient(name)
        gradient = np.asarray(whole[t - 1] if t else whole)
        position = self.trace.completed_at(name, t)
        what = f"∂{self.run.output}/∂{name}" + (f"[{t}]" if t else "")
        is_seed = name == self.run.output and not self.run.backward.arriving[name]
        if is_seed or not np.isfinite(gradient).all():
            return []
        if gradient.ndim < 2 and gradient.size <= LONGEST_ASKED:
            kind = VECTOR if gradient.ndim else NUMBER
            text = Phrase("What is {what}?", what=what)
            return [Question(kind, name, t, (), gradient, position, text)]
        entry = steepest_entry(gradient)
        text = Phrase(
            "What is entry {entry} of {what}, counting from 0?", entry=list(entry), what=what
        )
        found = [Question(NUMBER, name, t, entry, np.asarray(gradient[entry]), position, text)]
        if gradient.ndim > 1 and t in (None, self.run.steps_of(name)):
            text = Phrase("What shape has {what}, in the shape convention?", what=what)
            found.insert(0, Question(SHAPE, name, t, (), gradient, position, text))
        return found

    def hint(self, question: Question) -> str:
        """The first hint, in words. The second hint is `formula`."""
        if question.kind == SHAPE:
            return Phrase("In the shape convention a gradient has the shape of its variable.")
        label = self.trace.notation.as_written
        users = list(
            dict.fromkeys(label(w.node) for w in self.run.backward.arriving[question.name])
        )
        if len(users) > 1:
            return Phrase(
                "Add up one message, upstream × local, from each of: {users}.",
                users=", ".join(users[:8]),
            )
        wire = self.run.backward.arriving[question.name][0]
        is_summed = self.run.is_sequence(wire.node) and not self.run.is_sequence(question.name)
        if self.run.graph.nodes[wire.node].is_delay:
            return Phrase("It is what reaches {user} at the neighbouring step.", user=users[0])
        every = Phrase("Then add up over the steps.") if is_summed else ""
        rule = Phrase("Multiply the gradient of {user} by its local gradient.", user=users[0])
        return Phrase.joined(" ", rule, every)

    def ingredients(self, question: Question) -> list[tuple[str, Key, Array]]:
        """The numbers needed to work out the answer, each as a caption, its node and its array."""
        run, label = self.run, self.trace.notation.label
        term = self.derivation.term(question.name)
        names, found = [symbol.name for symbol in symbols(term)], []
        # The node's own value is shown too. If only one factor were shown, it would give the answer
        # away.
        if any(name.role == "value" for name in names):
            names.append(Name("value", question.name))
        for role, key in sorted(set(names), key=lambda name: (name.role, name.node)):
            array = array_at(run, Name(role, key), None)
            caption = label(key) if role == "value" else f"∂{run.output}/∂{label(key)}"
            if role == "gradient" and question.t and run.is_sequence(key):
                near = range(max(question.t - 1, 1), min(question.t + 1, len(array)) + 1)
                known = [t for t in near if self.trace.completed_at(key, t) < question.position]
                found += [(caption.replace("[t]", f"[{t}]"), key, array[t - 1]) for t in known]
            elif array.ndim < 3 or not run.is_sequence(key):
                found.append((caption if role != "noise" else "mask", key, array))
        return found[:MOST_INGREDIENTS]

    def formula(self, question: Question) -> str:
        return self.derivation.line(question.name).text

    def mark(self, question: Question, answer: str) -> Feedback:
        """Raises InputError for an answer that cannot be read."""
        return finish(self.marking(question, answer))

    @quietly
    def marking(self, question: Question, answer: str) -> Work[Feedback]:
        if question.kind == SHAPE:
            return _mark_shape(question, answer)
        right = question.answer
        given = in_shape(_numbers(answer), right.shape)
        if given.shape != right.shape:
            sizes = {"given": given.size, "wanted": right.size}
            return _not_yet(Phrase("The number of entries is {wanted}, not {given}.", **sizes))
        # An answer needs only two significant digits, as it is worked out from rounded values.
        slack = 0.02 * np.abs(given) + 0.005 * np.abs(right).max() + _last_place(answer, right)
        slack += FLOAT64_SHARE * cancelled(self.run, question.name)
        part = (question.t - 1, *question.entry) if question.t else question.entry
        claim = Claim(question.name, given, right, slack, part)
        diagnosis = yield from judge(self.run, {question.name: claim})
        if diagnosis.ok:
            return Feedback(True, Phrase("Right."))
        if not diagnosis.fits:
            return _not_yet(self.hint(question))
        fit = diagnosis.fits[0]
        return _not_yet(*MISTAKES[fit.mistake].feedback(fit.variant), mistake=fit.mistake)


def _not_yet(*sentences: str, mistake: str = UNKNOWN) -> Feedback:
    return Feedback(False, Phrase.joined(" ", Phrase("Not yet."), *sentences), mistake)


def _numbers(answer: str) -> Array:
    text = answer.strip().strip("()")
    if not text:
        raise InputError("type a number such as -0.25, or a vector such as 1, 2")
    if match := re.fullmatch(r"([-−+]?\d{1,9})\s*/\s*([1-9]\d{0,8})", text):
        return np.asarray(int(match[1].replace("−", "-")) / int(match[2]))
    return parse_block(text if "[" in text else f"[{text.replace(';', ',')}]")


def _last_place(answer: str, right: Array) -> float:
    """The allowance for rounding to the decimals that were typed, up to 5% of the answer."""
    decimals = max(map(len, re.findall(r"\.(\d+)", answer)), default=0)
    return float(min(0.5 * 10.0**-decimals, 0.05 * np.abs(right).max())) if decimals else 0.0


def _mark_shape(question: Question, answer: str) -> Feedback:
    if not re.fullmatch(r"[\s(\[]*\d{1,9}(\s*(by|[x×*,\s])\s*\d{1,9})*[\s,)\]]*", answer):
        raise InputError(
            "“{answer}” is not a shape; write one such as 3 x 2", answer=excerpt(answer)
        )
    shape = tuple(map(int, re.findall(r"\d+", answer)))
    if shape == question.answer.shape:
        return Feedback(True, Phrase("Right."))
    if shape == question.answer.shape[::-1]:
        mistake = MISTAKES["transposed"]
        return _not_yet(mistake.description, mistake.remedy, mistake=mistake.name)
    return _not_yet(Phrase("Look at the shape of {name} itself.", name=question.name))
