"""Local gradients as a textbook writes them: without the rule for a tie that does not occur."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gradient_core.engine.backward import Backward, Wire, unbroadcast
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.explain.naming import Notation
from gradient_core.notation import formulas as f
from gradient_core.notation.printer import Formula
from gradient_core.ops.operation import Local, Term


def usual_wire(run: Run, wire: Wire) -> Wire:
    """The wire with its simpler rule, if that gives the same numbers on this run."""
    usual = wire.local.usual
    if usual is None:
        return wire
    terms = [local.factor or local.shown for local in (wire.local, usual)]
    exact, simple = (evaluate(term, run.rows) for term in terms if term)
    if not np.array_equal(exact, simple, equal_nan=True):
        return wire
    pulled = usual.pull(run.plan.symbol("gradient", wire.node))
    return replace(wire, local=usual, message=unbroadcast(pulled, wire.message.shape))


def usual_backward(run: Run) -> Backward:
    """The run's backward pass, with every rule as simple as the run allows."""
    if not any(wire.local.usual for wire in run.backward.wires.values()):
        return run.backward
    return Backward(run.plan, run.backward.seeded, lambda wire: usual_wire(run, wire).message)


def local_jacobian(
    notation: Notation, wire: Wire, write: Callable[[Term], Formula]
) -> Formula | None:
    """∂node/∂source as a matrix, or for scalars as a slope. None where it has no short form."""
    local, values = wire.local, notation.plan.values
    out, source = values[wire.node].shape, values[wire.source].shape
    identity = notation.writer.letter("I")
    if local.structure in ("identity", "diagonal") and local.factor:
        if out != source or (local.factor.rank and (len(out) > 1 or local.factor.shape != out)):
            return None
        slope = write(local.factor)
        if not out or local.factor.rank:
            return f.call("diag", slope) if out else slope
        return identity if slope == f.ONE else f.product(slope, identity)
    if local.structure == "outer" and local.factor:
        pair = [identity, f.transposed(write(local.factor))]
        return f.form("kronecker", *pair[:: -1 if local.factor_first else 1])
    if len(source) > 1 or len(out) > 1:
        return None
    if local.structure == "matrix" and local.factor:
        if out:
            return write(local.factor)
        return _as_row(write(local.factor), source) if local.factor.shape == source else None
    return _of_vector(notation.plan.calls[wire.node].op.name, local, source, identity, write)


def _as_row(slope: Formula, shape: tuple[int, ...]) -> Formula:
    return f.transposed(slope) if shape else slope


def _of_vector(
    name: str,
    local: Local,
    shape: tuple[int, ...],
    identity: Formula,
    write: Callable[[Term], Formula],
) -> Formula | None:
    """The Jacobians that mix a vector's entries."""
    if not shape:
        return None
    row_of_ones = f.transposed(f.ones(shape))
    shown = write(local.shown) if local.shown else f.ONE
    match name:
        case "softmax":
            return f.difference(f.call("diag", shown), f.beside(shown, f.transposed(shown)))
        case "log_softmax":
            return f.difference(identity, f.beside(f.ones(shape), f.transposed(shown)))
        case "sum":
            return row_of_ones
        case "mean":
            return f.form("over", row_of_ones, shown)
        case "max" | "min":
            return f.transposed(shown)
    return None
