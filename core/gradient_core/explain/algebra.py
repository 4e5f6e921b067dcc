"""Substitutes gradients into each other, and tidies the result as one would by hand."""

from collections.abc import Callable

from gradient_core.ops import arithmetic, elementwise, reductions, time
from gradient_core.ops.operation import Constant, Operation, Symbol, Term


def substitute(term: Term, replace: Callable[[Symbol], Term]) -> Term:
    if isinstance(term, Symbol):
        return replace(term)
    if isinstance(term, Constant):
        return term
    return _tidied(term, [substitute(arg, replace) for arg in term.args])


def _is(term: Term, op: Operation) -> bool:
    return bool(term.args) and term.op is op


def _is_scaled(term: Term) -> bool:
    return _is(term, arithmetic.multiply) and isinstance(term.args[0], Constant)


def _is_one(term: Term) -> bool:
    return isinstance(term, Constant) and term.value == 1


def _without_sign(term: Term) -> Term | None:
    if isinstance(term, Constant):
        return Constant(1) if term.value == -1 else None
    return term.args[0] if _is(term, arithmetic.negate) else None


def _tidied(term: Term, args: list[Term]) -> Term:
    op = term.op
    if op is elementwise.gate:  # On paper, nothing is infinite.
        return _tidied(term.args[0] * term.args[1], args)
    if op is arithmetic.multiply and all(isinstance(arg, Constant) for arg in args):
        return Constant(args[0].value * args[1].value)  # type: ignore[attr-defined]
    if op is arithmetic.negate and isinstance(args[0], Constant):
        return Constant(-args[0].value)
    if op is arithmetic.negate and _is(args[0], arithmetic.negate):
        return args[0].args[0]
    if op is arithmetic.multiply:
        args = [_unrepeated(arg, other) for arg, other in zip(args, args[::-1], strict=True)]
        if any(map(_is_one, args)):
            return args[1] if _is_one(args[0]) else args[0]
        a, b = args
        if _is(b, arithmetic.divide) and _is_one(b.args[0]):  # a · (1/c) is a/c.
            return _tidied(a / b.args[1], [a, b.args[1]])
        if _is_scaled(b) and not isinstance(a, Constant):  # δ · 2 x is 2 δ · x.
            return _tidied(term, [_tidied(term, [b.args[0], a]), b.args[1]])
    if op in (arithmetic.multiply, arithmetic.divide):  # A sign goes to the front.
        for port, arg in enumerate(args):
            if (positive := _without_sign(arg)) is not None:
                rest = _tidied(term, [*args[:port], positive, *args[port + 1 :]])
                return _tidied(-term, [rest])
    if op is arithmetic.add_all:
        args = [part for arg in args for part in (arg.args if _is(arg, op) else [arg])]
    return op(*args, **term.options)


def _unrepeated(term: Term, partner: Term) -> Term:
    """A scalar need not be repeated to multiply something that has all the steps and entries."""
    if (
        term.args
        and term.op is time.every_step
        and partner.level is term.level
        and not _is_repeat(partner)
    ):
        term = term.args[0]
    if (
        term.args
        and term.op is reductions.spread
        and not term.args[0].rank
        and partner.shape == term.shape
    ):
        return term if _is_repeat(partner) else term.args[0]
    return term


def _is_repeat(term: Term) -> bool:
    return bool(term.args) and term.op in (time.every_step, reductions.spread)


def size(term: Term) -> int:
    return 1 + sum(map(size, term.args))


def symbols(term: Term) -> list[Symbol]:
    return [term] if isinstance(term, Symbol) else [s for arg in term.args for s in symbols(arg)]
