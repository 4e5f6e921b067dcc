"""Each step's part of a loss that is written on a whole sequence, such as sum((s - y) ** 2)."""

from gradient_core.arrays import Array, Shape
from gradient_core.engine.code import evaluate
from gradient_core.engine.run import Run
from gradient_core.ops import losses, reductions
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.operation import Level, Name, Symbol, Term


def losses_of_rows(run: Run, stacked: str) -> Array | None:
    """The loss of each row alone. None unless all on the way to it works entry by entry."""
    calls, shape = run.plan.calls, run.plan.values[stacked].shape
    entrywise, ends = [stacked], set()
    for key in entrywise:  # The list grows.
        for user in {wire.node for wire in run.backward.arriving[key]}.difference(entrywise):
            if isinstance(calls[user].op, Elementwise) and calls[user].shape == shape:
                entrywise.append(user)
            else:
                ends.add(user)
    if len(ends) != 1 or not _adds_up_rows(call := calls[ends.pop()], shape):
        return None

    def given(name: Name) -> Array:
        return run.rows(name) if name.role == "value" else run.rows(Name("value", name.node))[0]

    return evaluate(call.op(*map(_one_row, call.args), **call.options), given)


def _adds_up_rows(call: Term, shape: Shape) -> bool:
    if call.op in (reductions.sum_, reductions.mean):
        return call.options["axis"] is None and not call.shape
    if call.op is losses.cross_entropy:
        return len(shape) == 2
    return isinstance(call.op, losses.Loss) and all(arg.shape in (shape, ()) for arg in call.args)


def _one_row(whole: Term) -> Term:
    if not isinstance(whole, Symbol) or not whole.shape:
        return whole
    return Symbol(Name("row", whole.name.node), whole.shape[1:], Level.TOKEN)
