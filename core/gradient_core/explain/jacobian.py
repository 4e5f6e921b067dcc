"""The Jacobian between any two nodes: its formula, its shortcut, and any part of its numbers."""

from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.engine.backward import Backward, Wire
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.algebra import size, substitute
from gradient_core.explain.naming import Notation
from gradient_core.explain.textbook import local_jacobian, usual_wire
from gradient_core.explain.working import Working
from gradient_core.keys import ALL_STEPS, Key, Step
from gradient_core.notation import formulas as f
from gradient_core.notation.printer import Formula
from gradient_core.ops import time
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Name, Symbol, Term
from gradient_core.work import Work, finish

#: The most entries that are built at once.
MOST_ENTRIES = 1_000_000
LONGEST_CHAIN, LARGEST_SHORTCUT = 12, 40


@dataclass(frozen=True)
class End:
    """A node, or one step of a sequence. `t` counts from 1; without it, all steps are meant."""

    run: Run
    key: Key
    t: int | None = None

    def __post_init__(self) -> None:
        run, key = self.run, self.run.known(self.key)
        if self.t is not None and not run.is_sequence(key):
            raise InputError("{key} is not a sequence, so it has no step {t}", key=key, t=self.t)
        if self.t is not None and not 1 <= self.t <= run.steps_of(key):
            raise InputError(
                "{key} has no step {t}: T is {longest}",
                key=key,
                t=self.t,
                longest=run.steps_of(key),
            )

    @classmethod
    def named(cls, run: Run, text: str) -> "End":
        """From `h`, `s[0]`, `s[3]` or `s[T]`."""
        key = Key(text)
        if key in run.graph.names or not key.step or key.step.anchor not in ("", "T"):
            return cls(run, key)
        return cls(
            run, key.name, key.step.offset + (run.steps_of(key.name) if key.step.anchor else 0)
        )

    @property
    def shape(self) -> Shape:
        is_whole = self.t is None and self.run.is_sequence(self.key)
        return (self.run.steps_of(self.key),) * is_whole + self.run.plan.values[self.key].shape

    @property
    def rows(self) -> slice:
        """Which of the engine's rows it is."""
        return slice(None) if self.t is None else slice(self.t - 1, self.t)

    def entry_text(self, number: int) -> str:
        """What the entry with this number is called, as in W[1, 2]."""
        entry = ", ".join(map(str, np.unravel_index(number, self.shape)))
        return self.key + (f"_{self.t}" if self.t else "") + (f"[{entry}]" if entry else "")

    @property
    def when(self) -> Step:
        return Step("", self.t) if self.t else ALL_STEPS


class Jacobian:
    """∂of/∂by in Jacobian form: a row for each entry of `of`, a column for each entry of `by`.

    Matrices and sequences are flattened row by row. Row i is the unit vector i, pulled back.
    """

    def __init__(self, run: Run, of: str | End, by: str | End) -> None:
        if run.packing.examples > 1:
            raise InputError("a Jacobian is shown for one example at a time, not for a batch")
        self.run = run
        self.of, self.by = (e if isinstance(e, End) else End.named(run, e) for e in (of, by))
        between = run.graph.downstream({self.by.key})
        self._backward = Backward(
            run.plan,
            [self.of.key],
            lambda wire: usual_wire(run, wire).message if wire.source in between else None,
        )
        self.shape = prod(self.of.shape), prod(self.by.shape)
        self.notation = Notation(run.plan)
        #: What the shortcut calls the gradient of `of`.
        self.upstream = self.notation.writer.letter("δ")

    @property
    def is_connected(self) -> bool:
        """False if no gradient flows from one to the other, so that every entry is 0."""
        return self.by.key in self._backward.arriving

    def block(self, rows: slice = slice(None), columns: slice = slice(None)) -> Array:
        """Some rows and columns, or all of a small one."""
        return finish(self.block_stages(rows, columns))

    def block_stages(self, rows: slice, columns: slice) -> Work[Array]:
        numbers, width = range(self.shape[0])[rows], len(range(self.shape[1])[columns])
        if len(numbers) * width > MOST_ENTRIES:
            raise InputError(
                "{count:,} × {width:,} entries are past the limit of {limit:,}; ask for some "
                "rows and columns",
                count=len(numbers),
                width=width,
                limit=MOST_ENTRIES,
            )
        block, wanted = np.zeros((len(numbers), width)), Name("gradient", self.by.key)
        if not self.is_connected:
            return block
        program = Program(self._backward.equations, [wanted])
        for place, number in enumerate(numbers):
            seed = np.zeros(self.run.rows(Name("value", self.of.key)).shape)
            seed[self.of.rows].flat[number] = 1

            def given(name: Name, seed: Array = seed) -> Array:
                return seed if name.role == "seed" else self.run.rows(name)

            found = yield from program.stages(self.run.packing, given)
            block[place] = dense_rows(found[wanted])[self.by.rows].ravel()[columns]
            yield
        return block

    @cached_property
    def _is_within_a_step(self) -> bool:
        calls = self.run.plan.calls
        in_time = any(isinstance(calls[node].op, time.Timed) for node, _ in self._backward.wires)
        is_whole = any(self.run.is_sequence(e.key) and e.t is None for e in (self.of, self.by))
        return not in_time and not is_whole and self.by.t in (None, self.of.t)

    @cached_property
    def chain(self) -> list[Wire] | None:
        """The wires from `of` back to `by`, if there is just one short path, within a step."""
        wires = list(self._backward.wires.values())
        is_single = all(len(each) < 2 for each in self._backward.arriving.values())
        is_short = self.is_connected and len(wires) <= LONGEST_CHAIN
        return wires if is_single and is_short and self._is_within_a_step else None

    def _working(self) -> Working:
        return Working(
            self.notation,
            lambda name, when: self.upstream if name.role == "seed" else None,
            sums_steps=False,
        )

    def formula(self, jacobian_form: bool = True) -> Formula:
        """The derivative and, along a single path, the product of local Jacobians that it is."""
        return self._formula(self._working(), jacobian_form)

    def _formula(self, working: Working, jacobian_form: bool = True) -> Formula:
        left = f.derivative(*(working.value(end.key, end.when) for end in (self.of, self.by)))
        is_turned = not jacobian_form and self.shape != (1, 1)
        shown = f.transposed(left) if is_turned else left
        if not self.is_connected:
            return f.equation(shown, f.ZERO)
        if self.chain is None:
            return shown
        identity = self.notation.writer.letter("I")
        factors = []
        for wire in self.chain:
            if (factor := self._local(wire, working)) not in (identity, f.ONE):
                is_scalar = not any(self.run.plan.values[k].shape for k in (wire.node, wire.source))
                factors.append(_turned(factor) if is_turned and not is_scalar else factor)
        if not factors:
            return f.equation(shown, f.ONE if self.shape == (1, 1) else identity)
        right = f.beside(*(factors[::-1] if is_turned else factors))
        return shown if right == shown else f.equation(shown, right)

    def _local(self, wire: Wire, working: Working) -> Formula:
        when = self.of.when
        found = local_jacobian(
            self.notation, usual_wire(self.run, wire), lambda term: working.formula(term, when)
        )
        return found or f.derivative(
            working.value(wire.node, when), working.value(wire.source, when)
        )

    @cached_property
    def shortcut(self) -> Term | None:
        """What backward does in place of building it: the gradient of `by` from that of `of`."""
        if not self.is_connected or not self._is_within_a_step:
            return None
        terms: dict[Key, Term] = {}

        def replace(symbol: Symbol) -> Term:
            return terms[symbol.name.node] if symbol.name.role == "gradient" else symbol

        for (_, key), equation in self._backward.equations.items():
            terms[key] = substitute(equation, replace)
            if size(terms[key]) > LARGEST_SHORTCUT:
                return None
        return terms[self.by.key]

    def shortcut_formula(self) -> Formula | None:
        """δ ↦ the gradient of `by`, in the shape convention."""
        return self._shortcut_formula(self._working())

    def _shortcut_formula(self, working: Working) -> Formula | None:
        if self.shortcut is None:
            return None
        return f.form("maps to", self.upstream, working.formula(self.shortcut, self.of.when))

    def meanings(self) -> list[Formula]:
        """The definitions of the symbols that the formula and the shortcut bring in."""
        working = self._working()
        self._formula(working)
        self._shortcut_formula(working)
        return list(working.definitions().values())


def _turned(factor: Formula) -> Formula:
    is_diagonal = factor.form == "applied" and factor.parts[0] == f.upright("diag")
    return factor if is_diagonal else f.transposed(factor)
