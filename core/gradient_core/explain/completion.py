"""The order in which the backward pass finishes gradients, by name and not by step."""

from gradient_core.engine.run import Run


def completion_ranks(run: Run) -> dict[str, tuple[int, int]]:
    """Lower is earlier. The nodes of one loop finish together, so they share a rank."""
    plan = run.plan
    place = {key: number for number, key in enumerate(reversed(plan.order))}
    looped = {key: max(place[member] for member in loop) for loop in plan.loops for key in loop}
    ranks = {}
    for key in place:
        wires = run.backward.arriving.get(key)
        if key in looped and wires:
            ranks[key] = looped[key], -1
        elif wires is None:
            ranks[key] = len(place), 0
        else:
            senders = ((looped.get(wire.node, place[wire.node]), wire.port) for wire in wires)
            ranks[key] = max(senders, default=(-1, 0))
    return ranks


def backward_order(run: Run) -> list[str]:
    """Every node, each after all that send it a message, except around a loop."""
    ranks = completion_ranks(run)
    return sorted(ranks, key=ranks.__getitem__)
