"""How much arithmetic each way of getting the gradients takes, counted from the engine's terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

from gradient_core.engine.backward import forward_equations
from gradient_core.engine.instructions import Code
from gradient_core.engine.run import Run
from gradient_core.keys import Key
from gradient_core.language.graph import components
from gradient_core.ops import arithmetic, indexing, inputs, linear, reductions, shapes, time
from gradient_core.ops.operation import Level, Name, Term

#: These only move entries, or pick them.
_FREE = (
    *(arithmetic.copy, arithmetic.stop_gradient, indexing.index, reductions.spread),
    *(shapes.transpose, shapes.flatten, shapes.concat, shapes.rows),
    *(time.previous, time.following, time.at_step, time.to_step, time.every_step),
    *(time.stack, time.unstack),
)

#: The fields of a Cost, and what each counts.
WAYS = {
    "forward": "Forward",
    "backward": "Backward, with δ shared",
    "unshared": "Backward, without sharing",
    "numerical": "Numerical gradients",
}


@dataclass(frozen=True)
class Cost:
    """Each count is of operations on single numbers: one addition, product or function call."""

    #: The nodes whose gradients are wanted: the parameters, or the inputs if there are none.
    names: Sequence[Key]
    entries: int
    forward: int
    #: Backward, with every error signal computed once.
    backward: int
    #: Backward from the output anew for each name.
    unshared: int

    @property
    def numerical(self) -> int:
        """Two forward passes for each entry."""
        return 2 * self.entries * self.forward


def cost(run: Run) -> Cost:
    plan = run.plan
    leaves = [key for key in run.graph.names if isinstance(run.graph.nodes[key].op, inputs.Tensor)]
    names = [key for key in run.parameters or leaves if key in run.backward.arriving]
    values = [plan.values[key] for key in names]
    forward, _ = _count(run, forward_equations(plan), [Name("value", run.output)])
    shared, unshared = _count(run, run.backward.equations, [Name("gradient", k) for k in names])
    entries = sum(prod(value.shape) * run.packing.rows_of(value) for value in values)
    return Cost(names, entries, forward, shared, unshared)


def _count(run: Run, equations: Mapping[Name, Term], wanted: Sequence[Name]) -> tuple[int, int]:
    """The work for all of the wanted names at once, and the sum of the work for each alone."""
    code = Code(equations, float)
    steps = code.instructions
    #: For each instruction, a bit for every wanted name that needs it.
    users = dict.fromkeys(steps, 0)
    for bit, name in enumerate(wanted):
        if code.slot_of.get(name) in steps:
            users[code.slot_of[name]] |= 1 << bit
    once = each = 0
    for group in reversed(components(steps, lambda slot: steps.keys() & steps[slot].args)):
        needing = 0
        for slot in group:
            needing |= users[slot]
        for slot in group:
            for arg in steps.keys() & steps[slot].args:
                users[arg] |= needing
            work = _work(run, steps[slot].call)
            once, each = once + work * bool(needing), each + work * needing.bit_count()
    return once, each


def _work(run: Run, call: Term) -> int:
    if call.op in _FREE:
        return 0
    level = max(arg.level for arg in call.args)
    rows, entries = run.packing.on(call.clock).rows(Level(level)), prod(call.shape)
    if call.op is linear.matmul:
        return rows * entries * (2 * call.args[0].shape[-1] - 1)
    if call.op is linear.outer:
        return entries * (2 * rows - 1 if call.options.get("summed") else rows)
    if call.op is indexing.scatter:
        return rows * prod(call.args[0].shape)
    if call.op is indexing.gather_rows:
        return sum(run.packing.rows_of(arg) * prod(arg.shape) for arg in call.args[::2])
    widest = max(entries, *(prod(arg.shape) for arg in call.args))
    return rows * widest * max(len(call.args) - 1, 1)
