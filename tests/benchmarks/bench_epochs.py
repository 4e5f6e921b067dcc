"""Whole epochs on Re-DocRED beside PyTorch, batching and curve recording included.

    GRADIENT_EXPLORER_DATA=FOLDER python tests/benchmarks/bench_epochs.py

FOLDER holds redocred/train.conll. PyTorch gets its batches from the same, fast, code, and runs in
whichever of its forms (dense or sparse embeddings, padded or packed) was fastest on a trial.
"""

import os
from dataclasses import replace
from itertools import product
from pathlib import Path
from time import process_time

import torch
from bench_training import SIZES, TARGETS
from torch_models import MODELS, StrongWindow, optimisers_for

from gradient_core import load
from gradient_core.document.training_setup import Options
from gradient_core.training import datasets
from gradient_core.training.trainer import Trainer, one_thread

CORPUS = Path(os.environ["GRADIENT_EXPLORER_DATA"], "redocred", "train.conll")
TYPES = ("PER", "LOC", "ORG", "DATE")
#: With batches of one an epoch is very long, so it is cut at this many updates.
MOST_UPDATES = 3000


def seconds(step, updates):
    start = process_time()
    for number in updates:
        step(number)
    return process_time() - start


def clip(module, limit):
    """As training does by default. PyTorch's own function cannot take sparse gradients."""
    gradients = []
    for weights in (each for each in module.parameters() if each.grad is not None):
        if weights.grad.is_sparse:
            weights.grad = weights.grad.coalesce()
        gradients.append(weights.grad._values() if weights.grad.is_sparse else weights.grad)
    if (length := torch.nn.utils.get_total_norm(gradients).item()) > limit:
        torch._foreach_mul_(gradients, limit / length)


def torch_step(trainer, kind, sparse, packed):
    module = kind(trainer.network.arrays, sparse)
    optimisers = optimisers_for(module, "adam", trainer.options.rate)

    def step(number):
        for optimiser in optimisers:
            optimiser.zero_grad()
        loss = module(*module.inputs(trainer.schedule.batch(number), packed))
        loss.backward()
        clip(module, trainer.options.clip)
        for optimiser in optimisers:
            optimiser.step()
        return loss.item()

    return step


def speed_up(document, kind, batch=None):
    options = Options(batch=batch, types=TYPES)
    trainer = Trainer(replace(document, training=replace(document.training, options=options)))
    packings = (False, True)[: 1 + bool(document.graph.sequences)]
    steps = [torch_step(trainer, kind, *form) for form in product((False, True), packings)]
    theirs = min(steps, key=lambda step: min(seconds(step, range(10)) for _ in range(2)))
    total, ours, torchs = min(trainer.schedule.per_epoch, MOST_UPDATES), 0, 0
    for first in range(0, total, 128):
        updates = range(first, min(first + 128, total))
        ours += seconds(lambda _: trainer.advance(), updates)
        torchs += seconds(theirs, updates)
    return torchs / ours


def main():
    torch.set_num_threads(1)
    print(
        "Speed-up over PyTorch, with Adam, at batch, embedding, hidden:",
        *(s[:3] for s in SIZES[:3]),
    )
    for model, target in TARGETS.items():
        document = datasets.with_files(load({"window": "window-basic"}.get(model, model)), [CORPUS])
        ratios = [
            speed_up(datasets.with_sizes(document, embedding, hidden), MODELS[model], batch)
            for batch, embedding, hidden, _ in SIZES[:3]
        ]
        print(
            f"{model:7}", *(f"{ratio:6.2f}" for ratio in ratios), f"  target {target}", flush=True
        )
    ratio = speed_up(datasets.with_files(load("window"), [CORPUS]), StrongWindow)
    print(f"The default `window` training: {ratio:.2f}, target 2")


if __name__ == "__main__":
    with one_thread():
        main()
