"""The Jacobian between any two nodes: its formula, its shortcut, and any part of its numbers."""

from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.engine.backward import Backward, Wire
from gradient_core.engine.program import Program, Work, finish
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.algebra import size, substitute, symbols
from gradient_core.explain.derivation import written
from gradient_core.explain.notation import Notation, derivative
from gradient_core.ops import time
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.notation import Binding, Fragment, transposed
from gradient_core.ops.operation import Name, Symbol, Term

#: The most entries that are built at once.
MOST_ENTRIES = 1_000_000
LONGEST_CHAIN, LARGEST_SHORTCUT = 12, 40


@dataclass(frozen=True)
class End:
    """A node, or one step of a sequence. `t` counts from 1; without it, all steps are meant."""

    run: Run
    key: str
    t: int | None = None

    def __post_init__(self) -> None:
        run, key = self.run, self.run.known(self.key)
        if self.t is not None and not run.is_sequence(key):
            raise InputError("{key} is not a sequence, so it has no step {t}", key=key, t=self.t)
        if self.t is not None and not 1 <= self.t <= run.packing.longest:
            raise InputError(
                "{key} has no step {t}: T is {longest}",
                key=key,
                t=self.t,
                longest=run.packing.longest,
            )

    @classmethod
    def named(cls, run: Run, text: str) -> "End":
        """From `h`, `s[0]`, `s[3]` or `s[T]`."""
        name, _, step = text.removesuffix("]").partition("[")
        if text in run.graph.names or not (step == "T" or (step.isdecimal() and len(step) < 10)):
            return cls(run, text)
        return cls(run, name, run.packing.longest if step == "T" else int(step))

    @property
    def shape(self) -> Shape:
        is_whole = self.t is None and self.run.is_sequence(self.key)
        return (self.run.packing.longest,) * is_whole + self.run.plan.values[self.key].shape

    @property
    def rows(self) -> slice:
        """Which of the engine's rows it is."""
        return slice(None) if self.t is None else slice(self.t - 1, self.t)

    def entry_text(self, number: int) -> str:
        """What the entry with this number is called, as in W[1, 2]."""
        entry = ", ".join(map(str, np.unravel_index(number, self.shape)))
        return self.key + (f"_{self.t}" if self.t else "") + (f"[{entry}]" if entry else "")

    def symbol(self, notation: Notation) -> Fragment:
        found = notation.symbol(self.key)
        if not self.run.is_sequence(self.key):
            return found
        return Fragment(found.text.replace("t}", f"{self.t or '1:T'}}}"), found.binding)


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
            run.plan, [self.of.key], lambda wire: wire.message if wire.source in between else None
        )
        self.shape = prod(self.of.shape), prod(self.by.shape)
        self.notation = Notation(run.plan)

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

    def latex(self, jacobian_form: bool = True) -> str:
        """The derivative and, along a single path, the product of local Jacobians that it is."""
        left = Fragment(derivative(self.of.symbol(self.notation), self.by.symbol(self.notation)))
        factors = [self._local(wire) for wire in self.chain or ()]
        factors = [factor for factor in factors if factor.text not in ("I", "1")]
        if not jacobian_form and self.shape != (1, 1):
            left = Fragment(rf"\left({left.text}\right)^\top")
            factors = [_turned(factor) for factor in factors[::-1]]
        if not self.is_connected:
            return f"{left.text} = 0"
        if self.chain is None:
            return left.text
        texts = [factor.within(Binding.PRODUCT if len(factors) > 1 else 0) for factor in factors]
        product = r" \, ".join(texts) or ("1" if self.shape == (1, 1) else "I")
        return f"{left.text} = {product}"

    def _local(self, wire: Wire) -> Fragment:
        values, local = self.run.plan.values, wire.local
        shapes = values[wire.node].shape, values[wire.source].shape
        found = self.notation.local(local, not any(shapes))
        if local.factor and local.structure == "outer":
            row = transposed(self.notation.latex(local.factor)).text
            pair = (row, "I") if local.factor_first else ("I", row)
            return Fragment(r" \otimes ".join(pair), Binding.SUM)
        is_entrywise = local.structure in ("identity", "diagonal")
        is_broadcast = wire.message.shape != local.pull(values[wire.node]).shape
        if local.structure == "product" or is_broadcast or (is_entrywise and len(shapes[0]) > 1):
            return Fragment(self.notation.derivative(wire.node, wire.source), Binding.POWER)
        return found

    @cached_property
    def shortcut(self) -> Term | None:
        """What backward does in place of building it: the gradient of `by` from that of `of`."""
        if not self.is_connected or not self._is_within_a_step:
            return None
        terms: dict[str, Term] = {}

        def replace(symbol: Symbol) -> Term:
            return terms[symbol.name.node] if symbol.name.role == "gradient" else symbol

        for (_, key), equation in self._backward.equations.items():
            terms[key] = substitute(equation, replace)
            if size(terms[key]) > LARGEST_SHORTCUT:
                return None
        return terms[self.by.key]

    def shortcut_latex(self) -> str | None:
        """With δ for the upstream gradient, in the shape convention."""
        if self.shortcut is None:
            return None
        is_taken = any(s.name.node in ("δ", "delta") for s in symbols(self.shortcut))
        upstream = Fragment(r"\delta'" if is_taken else r"\delta")

        def symbol(found: Symbol) -> Fragment:
            return upstream if found.name.role == "seed" else self.notation.latex(found)

        pulled = written(self.shortcut, symbol).text.removeprefix(r"\sum_t ")
        return rf"{upstream.text} \mapsto {pulled}"


def _turned(factor: Fragment) -> Fragment:
    text = factor.text
    if text.startswith(r"\mathrm{diag}(") and factor.binding is Binding.ATOM:
        return factor
    if factor.binding is Binding.POWER and text.endswith(r"^\top"):
        return Fragment(text.removesuffix(r"^\top"))
    return transposed(factor)
