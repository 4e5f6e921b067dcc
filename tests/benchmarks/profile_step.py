"""Where one training step's time goes: each kind of kernel, the optimiser, and all the rest.

python tests/benchmarks/profile_step.py MODEL SIZE OPTIMIZER    # such as: rnn 2 sgd
"""

import sys
from collections import Counter
from time import perf_counter

from bench_training import SIZES, fastest, our_trainer

from gradient_core.engine import program
from gradient_core.training.trainer import one_thread


def main(model, size, optimizer, seconds=3):
    """Each kernel is timed where it runs, so with the caches as the step leaves them."""
    spent, bind = Counter(), program._bound

    def timed(name, function):
        def call(*arguments):
            start = perf_counter()
            result = function(*arguments)
            spent[name] += perf_counter() - start
            return result

        return call

    plain = our_trainer(model, SIZES[int(size)], optimizer, ragged=False)
    (whole,) = fastest([lambda _: plain.update()])
    program._bound = lambda instruction: timed(instruction.call.op.name, bind(instruction))
    trainer = our_trainer(model, SIZES[int(size)], optimizer, ragged=False)
    trainer.optimiser.step = timed("(optimiser)", trainer.optimiser.step)
    start = perf_counter()
    while (total := perf_counter() - start) < seconds:
        trainer.update()
    spent["(batching, dispatch, a loop's copies, and these timers)"] = total - spent.total()
    print(f"{model} at {SIZES[int(size)]}, {optimizer}: {whole * 1e6:.0f} µs")
    for name, part in spent.most_common():
        print(f"{part / total:5.0%}  {name}")


if __name__ == "__main__":
    with one_thread():
        main(*sys.argv[1:])
