"""Seeded models of two or three recurrent networks of different lengths, each reading the last.

A model is a list of choices. They are written out twice: as equations, and as PyTorch by hand.
"""

import random
from dataclasses import dataclass

ENCODER_DECODER = """\
x = sequence(shape=(5, 3))
y = sequence(shape=(3, 2))
A = param(shape=(4, 4))
B = param(shape=(4, 3))
W = param(shape=(4, 4))
U = param(shape=(4, 2))
V = param(shape=(2, 4))
h[0] = zeros(4)
h[t] = tanh(A @ h[t-1] + B @ x[t])
s[0] = h[T]
s[t] = tanh(W @ s[t-1] + U @ y[t] + softmax(h @ s[t-1]) @ h)
C[t] = half_squared_error(V @ s[t], y[t])
J = sum(C)
"""

#: What a network may take from the one before, whose state is `p`. `b` is its own last state.
SUMMARIES = {
    "{p}[T]": lambda p, b: p[-1],
    "{p}[1]": lambda p, b: p[0],
    "mean({p}, axis=0)": lambda p, b: p.mean(0),
    "sum({p}, axis=0)": lambda p, b: p.sum(0),
}
CONTEXTS = {**SUMMARIES, "softmax({p} @ {b}) @ {p}": lambda p, b: (p @ b).softmax(0) @ p}
TOTALS = {"sum({C})": lambda c: c.sum(), "mean({C})": lambda c: c.mean(), "{C}[T]": lambda c: c[-1]}


@dataclass
class Network:
    steps: int
    forwards: bool
    #: Its inputs: "sequence", "ids" into the shared table, or the "rows" of a parameter as well.
    reads: str
    weight: str
    start: str | None
    context: str | None
    total: str | None


def networks(seed, ragged=False):
    """With `ragged`, nothing needs all examples to be equally long."""
    pick = random.Random(seed)
    lengths = pick.sample(range(1, 6), pick.choice([2, 2, 3]))
    return [
        Network(
            steps,
            pick.random() < 0.7,
            pick.choice(["sequence"] if ragged else ["sequence", "ids", "rows"]),
            pick.choice([f"W{n}", f"W{n}", "W"]),
            pick.choice([*SUMMARIES, None]) if n else None,
            pick.choice([*(SUMMARIES if ragged else CONTEXTS), *[None] * 2]) if n else None,
            pick.choice([*TOTALS, *[None] * 3 * (n + 1 < len(lengths))]),
        )
        for n, steps in enumerate(lengths)
    ]


def chained_model(seed, ragged=False):
    lines, totals = ["E = param(shape=(4, 2))", "W = param(shape=(2, 2))"], []
    for n, net in enumerate(networks(seed, ragged)):
        edge, before = ("0", f"s{n}[t-1]") if net.forwards else ("T+1", f"s{n}[t+1]")
        names = {"p": f"s{n - 1}", "b": before, "C": f"C{n}"}
        ids = [(seed + t * t) % 4 for t in range(net.steps)]
        given = ids if net.reads == "ids" else f"shape=({net.steps}, 2)"
        read = {"sequence": f"x{n}[t]", "ids": f"E[x{n}[t]]", "rows": f"x{n}[t] * H{n}[t]"}
        context = f" + {net.context.format(**names)}" if net.context else ""
        lines += [
            f"x{n} = sequence({given})",
            f"W{n} = param(shape=(2, 2))",
            f"H{n} = param(shape=({net.steps}, 2))",
            f"s{n}[{edge}] = {(net.start or 'zeros(2)').format(**names)}",
            f"s{n}[t] = tanh({net.weight} @ {before} + {read[net.reads]}{context})",
            f"C{n}[t] = sum(sin(s{n}[t]))",
        ]
        totals += [net.total.format(**names)] if net.total else []
    return "\n".join([*lines, f"J = {' + '.join(totals)}"])


def in_pytorch(seed, values):
    """The output, and the tensors that it was computed from."""
    import torch

    given = {name: torch.tensor(value, requires_grad=True) for name, value in values.items()}
    output, earlier = 0, None
    for n, net in enumerate(networks(seed)):
        x = given[f"x{n}"]
        x = given["E"][x.long()] if net.reads == "ids" else x
        x = x * given[f"H{n}"] if net.reads == "rows" else x
        state = SUMMARIES[net.start](earlier, None) if net.start else torch.zeros(2).double()
        states = {}
        for t in range(net.steps)[:: 1 if net.forwards else -1]:
            context = CONTEXTS[net.context](earlier, state) if net.context else 0
            state = states[t] = torch.tanh(given[net.weight] @ state + x[t] + context)
        earlier = torch.stack([states[t] for t in range(net.steps)])
        output = output + (TOTALS[net.total](earlier.sin().sum(1)) if net.total else 0)
    return output, given
