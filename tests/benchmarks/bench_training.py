"""A full training step beside PyTorch eager at its best: float32, one thread each, interleaved.

    python tests/benchmarks/bench_training.py [MODEL ...]

Both start from the same weights and batch, and must give the same gradients before they are timed.
"""

import sys
from dataclasses import replace
from itertools import product
from statistics import geometric_mean
from time import process_time

import numpy as np
import torch
from threadpoolctl import threadpool_info
from torch_models import MODELS, optimisers_for

from gradient_core import Sentence, load, parse, set_values
from gradient_core.document.training_setup import NumericData, Options, Training
from gradient_core.training.trainer import Trainer, one_thread

#: Batch, embedding, hidden, steps. The first three are the classroom sizes.
SIZES = [(1, 8, 8, 15), (16, 16, 16, 15), (32, 32, 64, 15), (32, 32, 128, 50)]
TARGETS = {"window": 3, "rnn": 3, "gru": 2, "lstm": 1}
VOCABULARY, TAGS, BATCHES = 5000, ("O", "B-PER", "B-LOC", "B-ORG", "B-DATE"), 32

MLP = """embedding = 8
hidden = 8
x = input(shape=embedding)
y = 0
W = param(shape=(hidden, embedding))
b = param(shape=hidden)
U = param(shape=(9, hidden))
J = cross_entropy(U @ tanh(W @ x + b), y)
"""
# A cell that no lesson uses: one gate, which also weighs the state that the candidate sees.
OWN_CELL = """embedding = 8
hidden = 8
w = words()
y = labels()
E = param(shape=(vocabulary, embedding))
A = param(shape=(hidden, embedding))
B = param(shape=(hidden, hidden))
U = param(shape=(hidden, embedding))
W = param(shape=(hidden, hidden))
b = param(shape=hidden)
V = param(shape=(classes, hidden))
c = param(shape=classes)
x[t] = E[w[t]]
h[0] = zeros(hidden)
k[t] = sigmoid(B @ h[t-1] + A @ x[t] + b)
h[t] = h[t-1] + k[t] * (tanh(W @ (k[t] * h[t-1]) + U @ x[t]) - h[t-1])
C[t] = cross_entropy(V @ h[t] + c, y[t])
total = sum(C)
"""


def our_trainer(model, size, optimizer, ragged):
    batch, embedding, hidden, steps = size
    random = np.random.default_rng(0)
    written = {"mlp": MLP, "own": OWN_CELL}.get(model)
    document = parse(written) if written else load({"window": "window-basic"}.get(model, model))
    document = set_values(document, {"embedding": embedding, "hidden": hidden})
    options = Options(optimizer, 0.01, batch, 10**6, clip=0, anneal=False, word_dropout=0)
    if model == "mlp":
        rows = np.c_[random.normal(size=(2000, embedding)), random.integers(9, size=2000)]
        columns = {"x": tuple(range(embedding)), "y": (embedding,)}
        numeric = NumericData(("",) * (embedding + 1), tuple(map(tuple, rows)), columns)
        return Trainer(replace(document, training=Training(numeric=numeric, options=options)))
    lengths = random.integers(steps // 3, steps + 1, 1024) if ragged else [steps] * 1024
    corpus = tuple(
        Sentence.from_words(
            [f"w{i}" for i in random.integers(VOCABULARY, size=n)], random.choice(TAGS, n).tolist()
        )
        for n in lengths
    )
    trainer = Trainer(replace(document, training=Training(corpus, options=options)))
    # Unsorted, or sentences of like length would share a batch and it would hardly be ragged.
    trainer.examples.arranged = lambda chosen, size, random: chosen
    return trainer


def check_gradients(trainer, module, inputs):
    _, ours = trainer.gradients(trainer.schedule.batch(0))
    module(*inputs).backward()
    for key, theirs in module.gradients().items():
        found = ours[key].dense() if hasattr(ours[key], "dense") else ours[key][0]
        np.testing.assert_allclose(
            found, theirs.to_dense().numpy(), rtol=2e-3, atol=2e-6, err_msg=key
        )


def torch_stepper(module, optimisers, inputs):
    def step(number):
        for optimiser in optimisers:
            optimiser.zero_grad()
        module(*inputs[number % BATCHES]).backward()
        for optimiser in optimisers:
            optimiser.step()

    return step


def fastest(steppers, rounds=12, seconds=0.04):
    """Each one's best time for a step, over rounds in which they take turns."""
    best = [np.inf] * len(steppers)
    for _ in range(rounds):
        for which, step in enumerate(steppers):
            start, count = process_time(), 0
            while process_time() - start < seconds or count < 3:
                step(count)
                count += 1
            best[which] = min(best[which], (process_time() - start) / count)
    return best


def speed_up(model, size, optimizer, ragged):
    trainer = our_trainer(model, size, optimizer, ragged)
    batches = [trainer.schedule.batch(number) for number in range(BATCHES)]
    steppers = []
    packings = (False, True) if ragged and model in ("rnn", "gru", "lstm") else (False,)
    for sparse, packed in product((False, True)[: 1 + (model != "mlp")], packings):
        module = MODELS[model](trainer.network.arrays, sparse)
        inputs = [module.inputs(batch, packed) for batch in batches]
        check_gradients(trainer, module, inputs[0])
        steppers.append(torch_stepper(module, optimisers_for(module, optimizer, 0.01), inputs))
    # Ours also cuts its batches and records its curves; PyTorch is handed ready tensors.
    ours, *theirs = fastest([lambda number: trainer.update(), *steppers])
    return min(theirs) / ours, ours


def main():
    torch.set_num_threads(1)
    classroom, large = {}, []
    print("NumPy's BLAS kernels:", *(pool.get("architecture", "") for pool in threadpool_info()))
    print("Speed-up over PyTorch (our step in µs) at batch, embedding, hidden, T:")
    print(" " * 20 + "".join(f"{size!s:>18}" for size in SIZES))
    for model in sys.argv[1:] or MODELS:
        for optimizer, ragged in product(
            ("sgd", "adam"), (False, True)[: 1 + (model not in ("mlp", "window"))]
        ):
            found = [speed_up(model, size, optimizer, ragged) for size in SIZES]
            classroom.setdefault(model, []).extend(ratio for ratio, _ in found[:3])
            large.append(found[3][0])
            cells = "".join(f"{f'{ratio:.2f} ({step * 1e6:.0f})':>18}" for ratio, step in found)
            print(f"{model:7}{optimizer:6}{'ragged' if ragged else 'equal':7}{cells}", flush=True)
    for model, ratios in classroom.items():
        mean, target = geometric_mean(ratios), TARGETS.get(model, "none")
        print(f"{model}: geometric mean {mean:.2f}, lowest {min(ratios):.2f}, target {target}")
    print(f"all models: {geometric_mean(map(geometric_mean, classroom.values())):.2f}, target 2.5")
    print(f"large size: lowest {min(large):.2f}, target 0.8")


if __name__ == "__main__":
    with one_thread():
        main()
