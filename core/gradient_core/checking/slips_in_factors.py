"""The mistakes that are made in a single local gradient, such as a wrong slope or sign.

Each public function that takes the `right` pass is one row of the table in `mistakes`.
"""

from collections.abc import Iterator

from gradient_core.arrays import format_number
from gradient_core.checking.slips import Slip, on_wire, swapped, upstream_of, with_upstream
from gradient_core.checking.slips_in_layers import oversimplified, turned_wrongly
from gradient_core.engine.backward import Backward, Wire, unbroadcast
from gradient_core.engine.plan import Plan
from gradient_core.explain.algebra import symbols
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import activations, arithmetic, indexing, linear, losses, reductions, shapes
from gradient_core.ops.elementwise import Function
from gradient_core.ops.operation import Constant, Name, Term
from gradient_core.phrases import Phrase

UNTURNED = Phrase("a matrix is used the wrong way round, as W for Wᵀ")
_EASILY_CONFUSED = (activations.tanh, activations.sigmoid, activations.relu)
_MISREMEMBERED = (activations.tanh, activations.sigmoid)


def _is_square(term: Term) -> bool:
    return term.rank > 1 and term.shape[-2] == term.shape[-1] > 1


def _other_operand(plan: Plan, wire: Wire) -> Key:
    """Of a node with two inputs, the one that this wire does not lead to."""
    return plan.graph.nodes[wire.node].inputs[1 - wire.port] or NOWHERE


def _turned(message: Term) -> Term:
    """The message transposed. outer(a, b) becomes outer(b, a), which is fast for a batch."""
    is_outer = message.args and message.op is linear.outer
    return linear.outer(*message.args[::-1]) if is_outer else message.T


def transposed(right: Backward) -> Iterator[Slip]:
    plan = right.plan
    for wire in right.wires.values():
        message, op = wire.message, plan.calls[wire.node].op
        yield from turned_wrongly(plan, wire)
        if op in (linear.matmul, linear.outer, linear.linear):
            for symbol in filter(_is_square, symbols(message)):
                is_value = symbol.name.role == "value"
                variant = UNTURNED if is_value else Phrase("the upstream gradient is transposed")
                yield on_wire(variant, wire, swapped(message, symbol.name, symbol.T))
        if message.rank < 2 or 1 in message.shape or indexing.is_row_message(message):
            continue
        if _is_square(message):
            yield on_wire(Phrase("the result is transposed"), wire, _turned(message))
            if message.args and message.op is linear.matmul and all(map(_is_square, message.args)):
                a, b = message.args
                yield on_wire(Phrase("the two factors are swapped"), wire, b @ a)
        elif op is shapes.flatten:
            by_columns = shapes.transpose(reductions.reshaped(message, message.shape[::-1]))
            yield on_wire(Phrase("the entries are put back column by column"), wire, by_columns)
        elif op is linear.matmul:
            forced = reductions.reshaped(_turned(message), message.shape)
            yield on_wire(Phrase("the transposed result is reshaped to fit"), wire, forced)


def missing_local_gradient(right: Backward) -> Iterator[Slip]:
    """Passes the upstream gradient on unchanged. Activations are tried first, as the likeliest.

    Leaving out a constant is not tried here, since that counts as a wrong sign or factor.
    """
    plan = right.plan
    for wire in sorted(right.wires.values(), key=lambda wire: not _is_activation(plan, wire)):
        upstream, local = upstream_of(plan, wire), wire.local
        if (isinstance(local.factor, Constant) and local.factor.value) or _is_scaling(plan, wire):
            continue
        if local.structure not in ("diagonal", "dense", "matrix") and not local.shown:
            continue
        shape = local.pull(upstream).shape
        if not upstream.shape and shape:
            upstream = reductions.spread(upstream, via=(1,) * len(shape), shape=shape)  # type: ignore[assignment]
        if upstream.shape == shape and local.structure != "spread":
            what = (
                Phrase("an activation's slope")
                if _is_activation(plan, wire)
                else Phrase("the local gradient")
            )
            message = unbroadcast(upstream, wire.message.shape)
            yield on_wire(Phrase("{what} is left out", what=what), wire, message)


def _is_scaling(plan: Plan, wire: Wire) -> bool:
    """Whether the local gradient is a fixed number, such as the 1/N of a mean written out."""
    op, nodes = plan.calls[wire.node].op, plan.graph.nodes
    if op is not arithmetic.multiply and (op is not arithmetic.divide or wire.port):
        return False
    other = _other_operand(plan, wire)
    if other not in plan.numbers or not plan.numbers[other]:
        return False
    if not any(nodes[key].named for key in plan.graph.upstream({other})):
        return True
    # A named number is a scale, like N, only if what it scales comes from arrays or sequences.
    if op is arithmetic.multiply and plan.values[wire.source].shape:
        return False
    before = plan.graph.upstream({wire.source})
    return any(plan.values[key].shape or key in plan.graph.sequences for key in before)


def _is_activation(plan: Plan, wire: Wire) -> bool:
    return plan.calls[wire.node].op.group == activations.GROUP


def _by_rule_of(function: Function, plan: Plan, wire: Wire) -> Term:
    local = next(function.locals(plan.calls[wire.node], plan.values[wire.node]))
    return local.pull(upstream_of(plan, wire))


def _mistaken_factors(plan: Plan, wire: Wire) -> Iterator[Slip]:
    """Mix-ups that are common in a GRU or an LSTM: z for 1 − z, and h for r ⊙ h."""
    if plan.calls[wire.node].op not in (arithmetic.multiply, linear.matmul):
        return
    key = _other_operand(plan, wire)
    made, name = plan.calls[key], Name("value", key)
    if made.op is arithmetic.multiply:
        for part in filter(lambda part: part.shape == made.shape, made.args):
            variant = Phrase("only one factor of a product is used, as h for r ⊙ h")
            yield on_wire(variant, wire, swapped(wire.message, name, part))
    is_complement = made.op is arithmetic.subtract and isinstance(made.args[0], Constant)
    if is_complement or made.op is activations.sigmoid:
        variant = Phrase("a gate and 1 − that gate change places")
        yield on_wire(variant, wire, swapped(wire.message, name, 1 - plan.values[key]))


def wrong_slope(right: Backward) -> Iterator[Slip]:
    plan = right.plan
    for wire in right.wires.values():
        yield from _mistaken_factors(plan, wire)
        yield from oversimplified(plan, wire)
        op = plan.calls[wire.node].op
        upstream = upstream_of(plan, wire)
        if op is arithmetic.multiply and plan.values[wire.source].shape == upstream.shape:
            own = upstream * plan.values[wire.source]
            yield on_wire(
                Phrase("a factor's gradient is taken from itself, not from the other"), wire, own
            )
        if op is losses.cross_entropy:
            scores = activations.softmax(plan.values[wire.source])
            yield on_wire(Phrase("the one-hot class is not subtracted"), wire, upstream * scores)
        if isinstance(op, Function):
            yield from (on_wire(how, wire, made) for how, made in _misread_slopes(op, plan, wire))


def _misread_slopes(op: Function, plan: Plan, wire: Wire) -> Iterator[tuple[str, Term]]:
    """Each way to get the slope of a function such as tanh wrong, and the resulting message."""
    x, out, upstream = plan.values[wire.source], plan.values[wire.node], upstream_of(plan, wire)
    result, argument = Name("value", wire.node), Name("value", wire.source)
    read = {symbol.name for symbol in symbols(wire.message)}
    if result in read:
        variant = Phrase("the slope's formula is given the input where it needs the result")
        yield variant, swapped(wire.message, result, x)
        variant = Phrase("the function is applied twice in its slope")
        yield variant, swapped(wire.message, result, op(out))
    elif argument in read:
        variant = Phrase("the slope's formula is given the result where it needs the input")
        yield variant, swapped(wire.message, argument, out)
        if op is activations.relu:
            variant = Phrase("relu is applied to the upstream gradient")
            yield variant, swapped(wire.message, argument, upstream)
    if not _is_activation(plan, wire):
        return
    yield Phrase("the function's value is used for its slope"), upstream * out
    if op in _MISREMEMBERED:
        yield Phrase("the slope is taken as 1 − result"), upstream * (1 - out)
    for other in _EASILY_CONFUSED:
        if other is not op:
            variant = Phrase("the slope of {name} is used", name=other.name)
            yield variant, _by_rule_of(other, plan, wire)


def diagonal_softmax(right: Backward) -> Iterator[Slip]:
    for wire in right.wires.values():
        if right.plan.calls[wire.node].op is activations.softmax:
            # The diagonal of softmax's Jacobian, p(1 − p), is the sigmoid's rule.
            message = _by_rule_of(activations.sigmoid, right.plan, wire)
            yield on_wire(Phrase("only the Jacobian's diagonal is used"), wire, message)


def scaled(plan: Plan, wire: Wire, factor: float) -> Term:
    return with_upstream(wire, upstream_of(plan, wire) * factor)


def _scalings(right: Backward, factor: float, how: str) -> Iterator[Slip]:
    for wire in right.wires.values():
        what = Phrase("the output's gradient") if wire.node in right.seeded else Phrase("a message")
        yield on_wire(
            Phrase("{what} {how}", what=what, how=how), wire, scaled(right.plan, wire, factor)
        )


def sign(right: Backward) -> Iterator[Slip]:
    return _scalings(right, -1, Phrase("has the wrong sign"))


def constant_factor(right: Backward) -> Iterator[Slip]:
    yield from _scalings(right, 2, Phrase("is doubled"))
    yield from _scalings(right, 0.5, Phrase("is halved"))
    plan = right.plan
    for wire in right.wires.values():
        if _is_scaling(plan, wire):
            other = _other_operand(plan, wire)
            number = format_number(plan.numbers[other])
            variant = (
                Phrase("the division by {number} is left out", number=number)
                if plan.calls[wire.node].op is arithmetic.divide
                else Phrase("the factor {number} is left out", number=number)
            )
            upstream = upstream_of(plan, wire)
            yield on_wire(variant, wire, unbroadcast(upstream, wire.message.shape))
