"""Equations that could be computed, but whose numbers would not be what their writer means."""

from collections.abc import Mapping
from math import prod

from gradient_core.arrays import Shape
from gradient_core.errors import OperationError
from gradient_core.keys import Key
from gradient_core.ops import arithmetic, losses, reductions
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.operation import Symbol, Term


def refuse_misreading(call: Term, calls: Mapping[Key, Term]) -> None:
    if call.op in (reductions.sum_, reductions.mean, reductions.max_, reductions.min_):
        _refuse_loss_as_terms(call, calls)
    elif call.op is arithmetic.add and all(arg.is_truth for arg in call.args):
        raise OperationError(
            "NumPy and PyTorch add two masks as “or”; write a | b, or 1 * a + b to count them"
        )


def _refuse_loss_as_terms(call: Term, calls: Mapping[Key, Term]) -> None:
    """A loss adds up its terms. In NumPy or PyTorch it might have been an array of them."""
    (x,) = call.args
    if not x.rank and call.op is not reductions.sum_ and (loss := _loss_in(x, calls)):
        raise OperationError(
            "{loss} already adds up its {count} terms, so {name} would only see that sum; for "
            "their mean write {loss}(...) / {count}",
            loss=loss.op.name,
            count=prod(_terms(loss)),
            name=call.op.name,
        )
    product = _call_of(x, calls)
    if x.rank and product and product.op is arithmetic.multiply:
        loss = next(filter(None, (_loss_in(arg, calls) for arg in product.args)), None)
        if loss and _terms(loss) == x.shape:
            raise OperationError(
                "{loss} already adds up its {count} terms, so they cannot be weighted one by one; "
                "write the terms out, as in {example}",
                loss=loss.op.name,
                count=prod(x.shape),
                example=_TERMS[loss.op.name],
            )


_TERMS = {
    "cross_entropy": "-log_softmax(S)[[0, 1, 2], y]",
    "binary_cross_entropy": "softplus(z) - y * z",
    "half_squared_error": "(o - y) ** 2 / 2",
}


def _call_of(value: Term, calls: Mapping[Key, Term]) -> Term | None:
    return calls.get(value.name.node) if isinstance(value, Symbol) else None


def _terms(loss: Term) -> Shape:
    """The shape of the terms that a loss adds up."""
    if loss.op is losses.cross_entropy:
        return loss.args[1].shape
    return max((arg.shape for arg in loss.args), key=prod)


def _loss_in(value: Term, calls: Mapping[Key, Term]) -> Term | None:
    """A loss of several terms that this scalar is made from by plain arithmetic."""
    pending, seen = [value], set[Term]()
    while pending:
        call = _call_of(pending.pop(), calls)
        if call is None or call.rank or call in seen:
            continue
        seen.add(call)
        if isinstance(call.op, losses.Loss) and prod(_terms(call)) > 1:
            return call
        if call.op is arithmetic.divide:  # It has been made a mean already.
            continue
        if isinstance(call.op, Elementwise) or call.op is arithmetic.copy:
            pending += call.args
    return None
