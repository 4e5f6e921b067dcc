"""A message as a product that can be checked by hand: which arrays, in which order and shape.

In Jacobian form the gradient of a scalar is a row, and the chain rule is a plain product from
left to right. In the shape convention a vector's gradient is a column, and the Jacobian is turned.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gradient_core.arrays import Array, format_number
from gradient_core.engine.backward import unbroadcast
from gradient_core.explain.message import Message
from gradient_core.explain.naming import Notation
from gradient_core.explain.textbook import local_jacobian
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.notation import formulas as f
from gradient_core.notation.printer import Formula
from gradient_core.ops import time
from gradient_core.phrases import Phrase

UPSTREAM, LOCAL, DOWNSTREAM = "upstream", "local", "downstream"
VALUE = "value"
ROLE_NAMES = {
    UPSTREAM: Phrase("upstream"),
    LOCAL: Phrase("local"),
    DOWNSTREAM: Phrase("downstream"),
}
#: A diagonal Jacobian up to this size is written out, zeros and all.
LARGEST_DIAGONAL = 5
#: A Jacobian with no structure to show in its place is drawn up to this many entries.
LARGEST_DRAWN = 4096
MOST_TERMS = 5


@dataclass(frozen=True)
class Operand:
    role: str
    #: None for a local gradient that is too large to draw.
    array: Array | None
    formula: Formula
    #: The word of each row, where no product is drawn.
    words: Sequence[str] | None = None
    column_words: Sequence[str] | None = None


@dataclass(frozen=True)
class Product:
    left: Operand
    #: "@" for a matrix product, "*" for one entry by entry, "" where there are no numbers.
    kind: str
    right: Operand
    result: Operand

    @property
    def sign(self) -> str:
        both = (self.left.array, self.right.array)
        return "⊙" if self.kind == "*" and all(a is not None and a.size > 1 for a in both) else "×"

    @property
    def in_order(self) -> list[Operand]:
        """Upstream, local and downstream, whichever factor stands on the left."""
        factors = [self.left, self.right]
        return [*factors[:: 1 if self.left.role == UPSTREAM else -1], self.result]

    def sources(self, entry: int) -> tuple[Array, Array]:
        """The entries of both factors whose products add up to one entry of the result."""
        left, right, result = self.left.array, self.right.array, self.result.array
        if left is None or right is None or result is None or not result.size:
            return np.empty(0, int), np.empty(0, int)
        if self.kind == "@":
            row, column = divmod(entry, right.shape[1])
            inner = np.arange(left.shape[1])
            lefts, rights = row * left.shape[1] + inner, inner * right.shape[1] + column
        else:
            places = np.broadcast_arrays(
                *(np.arange(a.size).reshape(a.shape) for a in (left, right, result))
            )
            lefts, rights = (indices[places[2] == entry] for indices in places[:2])
        local = left.flat[lefts] if self.left.role == LOCAL else right.flat[rights]
        matters = (local != 0) | (not local.any()) & (np.arange(len(local)) == entry % len(local))
        return lefts[matters], rights[matters]

    def worked(self, entry: int) -> str:
        """One entry as its sum of products. Terms whose local gradient is 0 are left out."""
        lefts, rights = self.sources(entry)
        left, right, result = self.left.array, self.right.array, self.result.array
        if left is None or right is None or result is None or not result.size:
            return ""
        terms = [
            f"{as_factor(left.flat[i])} × {as_factor(right.flat[j])}"
            for i, j in zip(lefts[:MOST_TERMS], rights, strict=False)
        ]
        more = [f"… ({len(lefts)} terms)"] if len(lefts) > MOST_TERMS else []
        return f"{' + '.join(terms + more)} = {format_number(result.flat[entry])}"


def as_factor(value: float) -> str:
    """A number in a product or a sum, where a negative one needs brackets."""
    return f"({format_number(value)})" if value < 0 else format_number(value)


def chain_rule(message: Message, notation: Notation) -> tuple[Formula, Formula, Formula]:
    """Upstream, local and downstream as derivatives."""
    run, node = message.run, notation.symbol(message.node)
    source = notation.symbol(message.source)
    if _only_changes_step(message) and not message.port:
        source = notation.computed(message.node, notation.writer)
    downstream = f.derivative(notation.output, source)
    is_shared = run.is_sequence(message.node) and not run.is_sequence(message.source)
    if is_shared or len(run.backward.arriving.get(message.source, ())) > 1:
        downstream = f.lower(f.form("round", downstream), f.form("spaced", f.prose("via"), node))
    return notation.gradient(message.node), f.derivative(node, source), downstream


def descent(notation: Notation) -> Formula:
    """θ ← θ − α ∇J."""
    theta, alpha = map(notation.writer.letter, "θα")
    step = f.beside(alpha, f.form("applied", f.sign("∇"), notation.output))
    return f.form("becomes", theta, f.difference(theta, step))


def _only_changes_step(message: Message) -> bool:
    return message.run.plan.calls[message.node].op in time.TO_ANOTHER_STEP


def pulled_formula(message: Message, notation: Notation, jacobian_form: bool = False) -> Formula:
    """The downstream gradient as a formula in the upstream one."""
    plan, rule = message.run.plan, message.rule
    if jacobian_form and _is_turned(message) and rule.factor:
        factor = notation.writer.formula(rule.factor)
        row = f.transposed(factor) if rule.structure == "outer" else factor
        return f.beside(_upstream(message, notation, jacobian_form), row)
    upstream = plan.symbol("gradient", message.node)
    pulled = unbroadcast(rule.pull(upstream), plan.values[message.source].shape)
    # Without its factor, it would read as if the downstream gradient had the upstream one's name.
    return notation.writer.formula(upstream * 1 if pulled is upstream else pulled)


def _is_turned(message: Message) -> bool:
    """Whether the formula differs when a vector's gradient is a row: δW, and δᵀxᵀ."""
    rule = message.rule
    return (
        message.upstream.ndim == 1
        and rule.structure in ("matrix", "outer")
        and not rule.factor_first
    )


def _upstream(message: Message, notation: Notation, jacobian_form: bool) -> Formula:
    gradient = notation.gradient(message.node)
    is_column = jacobian_form and _is_turned(message) and message.rule.structure == "outer"
    return f.transposed(gradient) if is_column else gradient


def _jacobian(message: Message, notation: Notation) -> Formula:
    """The local Jacobian in its short form, or else as a derivative."""
    if _only_changes_step(message):
        is_same = message.upstream.shape == message.downstream.shape
        found = (
            (notation.writer.letter("I") if message.upstream.ndim else f.ONE) if is_same else None
        )
    else:
        found = local_jacobian(notation, message.wire, notation.writer.formula)
    return found or chain_rule(message, notation)[1]


def product(message: Message, notation: Notation, jacobian_form: bool = True) -> Product:
    run, rule = message.run, message.rule
    up, down, factor = message.upstream, message.downstream, message.factor

    def arranged(
        kind: str,
        upstream: Array,
        local: Array | None,
        result: Array,
        formula: Formula,
        first: bool = False,
    ) -> Product:
        pair = (
            Operand(UPSTREAM, upstream, _upstream(message, notation, jacobian_form)),
            Operand(LOCAL, local, formula),
        )
        pulled = pulled_formula(message, notation, jacobian_form)
        return Product(pair[first], kind, pair[not first], Operand(DOWNSTREAM, result, pulled))

    is_diagonal = rule.structure in ("identity", "diagonal")
    is_written_out = jacobian_form and up.ndim == 1 and 1 < up.size <= LARGEST_DIAGONAL
    if factor is not None and rule.factor:
        as_is = notation.writer.formula(rule.factor)
        if rule.structure in ("outer", "product") and max(up.ndim, factor.ndim, down.ndim) < 3:
            a, b = (factor, up) if rule.factor_first else (up, factor)
            if rule.structure == "outer":
                a, b = a[:, None], b[None]
            a, b = np.atleast_2d(a), b if b.ndim == 2 else b[:, None]
            up, factor = (b, a) if rule.factor_first else (a, b)
            is_row = rule.factor.rank == 1 and (rule.structure == "outer") != rule.factor_first
            as_drawn = f.transposed(as_is) if is_row else as_is
            return arranged("@", up, factor, down.reshape(len(a), -1), as_drawn, rule.factor_first)
        if not up.ndim or (is_diagonal and not is_written_out):
            is_row = jacobian_form and not up.ndim and factor.ndim == 1
            return arranged("*", up, factor, down, f.transposed(as_is) if is_row else as_is)
    local, jacobian = _jacobian(message, notation), None
    if rows_in_use(run, message.source) is None:
        if rule.structure == "matrix":
            jacobian = factor
        # The Jacobian of a matrix would flatten it, and so hide which entry is which.
        elif max(up.ndim, down.ndim) < 2 and up.size * down.size <= LARGEST_DRAWN:
            jacobian = message.jacobian
    if jacobian is None:
        return arranged("", up, None, down, local)
    if jacobian_form:
        return arranged("@", up.reshape(1, -1), jacobian, down.reshape(1, -1), local)
    is_symmetric = local == notation.writer.letter("I") or up.size == down.size == 1
    turned = local if is_symmetric else f.transposed(local)
    return arranged("@", up.reshape(-1, 1), jacobian.T, down.reshape(-1, 1), turned, first=True)
