"""Where one training step's time goes: each kind of kernel, the optimiser, and all the rest.

python tests/benchmarks/profile_step.py MODEL SIZE OPTIMIZER    # such as: rnn 2 sgd
"""

import sys
from collections import Counter
from timeit import repeat

from bench_training import SIZES, our_trainer

from gradient_core.engine import program
from gradient_core.training.trainer import one_thread


def best(function, number=20):
    return min(repeat(function, number=number, repeat=15)) / number


def main(model, size, optimizer):
    calls, bind = [], program._bound

    def recording(instruction):
        step = bind(instruction)

        def recorded(slots):
            calls.append((instruction.call.op.name, step, slots.copy()))
            step(slots)

        return recorded

    trainer = our_trainer(model, SIZES[int(size)], optimizer, ragged=False)
    whole = best(trainer.update, 32)
    program._bound = recording
    trainer = our_trainer(model, SIZES[int(size)], optimizer, ragged=False)
    _, gradients = trainer.gradients(trainer.schedule.batch(0))
    spent, counts = Counter(), Counter(name for name, _, _ in calls)
    for name, step, slots in calls:
        spent[name] += best(lambda step=step, slots=slots: step(slots))
    spent["(optimiser)"] = best(lambda: trainer.optimiser.step(gradients, 1e-6, 1, measure=False))
    spent["(batching, dispatch, cold caches)"] = whole - spent.total()
    print(f"{model} at {SIZES[int(size)]}, {optimizer}: {whole * 1e6:.0f} µs, {len(calls)} kernels")
    for name, seconds in spent.most_common():
        print(f"{seconds / whole:5.0%} {seconds * 1e6:7.1f} µs  {name} {counts[name] or ''}")


if __name__ == "__main__":
    with one_thread():
        main(*sys.argv[1:])
