"""Seeded random models, and finite differences to judge their gradients by."""

import random
from dataclasses import replace

import numpy as np

from gradient_core.engine.run import run_pass

SMOOTH = ("tanh", "sigmoid", "sin", "cos", "softplus", "gelu", "copy")


class _Writer:
    """Writes expressions of a wanted shape, from the names that it has written so far."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.known = []

    def size(self):
        return self.random.choice((1, 2, 2, 3))

    def shape(self, rank=None):
        rank = self.random.choice((0, 1, 1, 2)) if rank is None else rank
        return tuple(self.size() for _ in range(rank))

    def numbers(self, shape):
        if shape:
            return [self.numbers(shape[1:]) for _ in range(shape[0])]
        return round(self.random.uniform(-1, 1), 5)

    def define(self, letter, text, shape=None, when=""):
        name = f"{letter}{len(self.lines)}"
        self.lines.append(f"{name}{when} = {text}")
        if shape is not None:
            self.known.append((name + when, shape))
        return name

    def leaf(self, shape):
        if self.known and self.random.random() < 0.7:
            same = [known for known in self.known if known[1] == shape]
            return self.fitted(*self.random.choice(same or self.known), shape)
        form = self.random.choice(("param({})", "param({})", "{}"))
        return self.define("p", form.format(self.numbers(shape)), shape)

    def fitted(self, text, shape, wanted):
        """An expression of the wanted shape that depends on `text`."""
        if shape == wanted:
            return text
        if len(shape) == len(wanted) == 1:
            return f"({self.define('W', f'param({self.numbers(wanted + shape)})')} @ {text})"
        mean = f"mean({text})" if shape else text
        return f"({mean} * {self.define('p', f'param({self.numbers(wanted)})')})"

    def narrower(self, shape):
        """A shape that broadcasts to this one."""
        kept = shape[self.random.randint(0, len(shape)) :]
        return tuple(self.random.choice((1, size, size)) for size in kept)

    def picks(self, count, size):
        return [self.random.randrange(-size, size) for _ in range(count)]

    def expression(self, shape, depth=2):
        if not depth:
            return self.leaf(shape)
        pick, n, m = self.random.choice, self.size(), self.size()

        def of(*sizes):
            return self.expression(sizes, depth - 1)

        def either_way(form):
            return form.format(*self.random.sample([of(*shape), of(*self.narrower(shape))], 2))

        forms = [
            lambda: f"{pick(SMOOTH)}({of(*shape)})",
            lambda: either_way(pick(("({} + {})", "({} - {})", "({} * {})"))),
            lambda: either_way(pick(("({} / (2 + sin({})))", "((2 + cos({})) ** tanh({}))"))),
            lambda: either_way(pick(("max({} + 0.123, {})", "min({}, {} - 0.321)"))),
            lambda: pick(("(-{})", "({} ** 2)", "(2 * {})", "relu({} + 0.11)")).format(of(*shape)),
        ]
        if len(shape) < 2:
            reduce = pick(("sum", "mean"))
            forms += [
                lambda: f"({of(*shape, n)} @ {of(n)})",
                lambda: f"({of(n)} @ {of(n, *shape)})",
                lambda: f"{reduce}({of(n, *shape)}, axis=0)",
                lambda: f"{reduce}({of(*shape, n)}, axis=-1)",
                lambda: f"{of(n, *shape)}[{self.picks(1, n)[0]}]",
            ]
        if not shape:
            forms += [
                lambda: f"cross_entropy({of(n)}, {self.random.randrange(n)})",
                lambda: f"half_squared_error({of(n, m)}, {of(*self.narrower((n, m)))})",
                lambda: f"binary_cross_entropy({of(n)}, {of(*self.narrower((n,)))})",
                lambda: f"{pick(('sum', 'max', 'min'))}({of(n, m)} + {self.numbers((n, m))})",
                lambda: f"{of(n, m)}[{n - 1}, -1]",
            ]
        else:
            first, rest = shape[0], shape[1:]
            axes = (", axis=0", ", axis=-1" if rest == (1,) else "")
            forms += [
                lambda: f"{pick(('softmax', 'log_softmax'))}({of(*shape)}{pick(axes)})",
                lambda: f"{of(n, *rest)}[{self.picks(first, n)}]",
                lambda: f"{of(n, *rest)}[{self.define('i', self.picks(first, n))}]",
                lambda: f"{of(first + 1, *rest)}[{pick(('1:', ':-1', ':0:-1'))}]",
                lambda: f"[{', '.join(of(*rest) for _ in range(first))}]",
            ]
        if len(shape) == 1:
            forms += [
                lambda: f"concat({of(first - 1)}, {of()})" if first > 1 else f"concat({of()})",
                lambda: f"flatten({of(first, 1)})",
                lambda: f"{of(first, n)}[:, {n - 1}]",
                lambda: f"{of(n, m)}[{self.picks(first, n)}, {self.picks(first, m)}]",
            ]
        if len(shape) == 2:
            forms += [
                lambda: f"({of(first, n)} @ {of(n, *rest)})",
                lambda: f"outer({of(first)}, {of(*rest)})",
                lambda: f"{of(*shape[::-1])}.T",
                lambda: f"{of(first, n)}[:, {self.picks(*rest, n)}]",
            ]
        return pick(forms)()

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"


def plain_model(seed):
    writer = _Writer(seed)
    for _ in range(writer.random.randint(1, 3)):
        shape = writer.shape()
        writer.define("v", writer.expression(shape), shape)
    shape = writer.shape()
    writer.define("J", f"{writer.fitted(*writer.known[-1], shape)} * {writer.expression(shape, 1)}")
    return writer.text


def timed_model(seed, ragged=False):
    """Layers in either direction over the sequence x. If `ragged`, it runs for any T, even 0."""
    writer = _Writer(seed)
    pick, shape = writer.random.choice, writer.shape()
    steps = pick((1, 2, 3, 4, 4, 5))
    writer.lines.append(f"x = sequence({writer.numbers((steps, *shape))})")
    writer.known.append(below := ("x[t]", shape))
    for layer in range(pick((1, 1, 2, 2, 3))):
        state, shape, sign = f"s{layer}_", writer.shape(), pick("--+")
        first = pick((shape, shape, shape, writer.narrower(shape)))
        for delay in range(1, pick((2, 2, 2, 3))):
            start = f"param({writer.numbers(first)})"
            writer.lines.append(f"{state}[{1 - delay if sign == '-' else f'T+{delay}'}] = {start}")
            carried = f"{state}[t{sign}{delay}]"
            writer.known += [(carried, shape)] if first == shape else []
        parts = f"{carried} * {writer.expression(shape, 1)} + {writer.fitted(*below, shape)}"
        before = writer.define("a", parts, None, "[t]")
        writer.lines.append(f"{state}[t] = tanh({before}[t])")
        writer.known.append(below := (f"{state}[t]", shape))
        summaries = [(f"sum({state})", ()), (f"sum({state}, axis=0)", shape)]
        if not ragged:
            summaries += [(f"{state}[T]", shape), (f"{state}[1]", shape), (f"mean({state})", ())]
            summaries += [(f"tanh({state})[0]", shape)] if len(shape) < 2 else []
        summary = pick(summaries)
        if writer.random.random() < 0.2:
            writer.define("m", *summary)
    shape = pick(((), (), (), (2,)))
    writer.lines.append(f"C[t] = {writer.fitted(*below, shape)} * {writer.expression(shape, 1)}")
    totals = ["sum(C)", "sum(C)", f"sum(C) + sum({summary[0]} ** 2)", "sum(C) ** 2", None]
    if total := pick(totals if ragged else [*totals, "mean(C)", "C[T]", "C[1] + C[T]"]):
        writer.lines.append(f"J = {total}")
    return writer.text


def any_model(seed):
    return timed_model(seed // 2) if seed % 2 else plain_model(seed // 2)


def slope_along(run, key, direction, step=1e-6):
    """The central difference of the output, as an input or parameter moves along `direction`."""

    def moved(by):
        if key in run.feed.batch:
            values = [v + by * d for v, d in zip(run.feed.batch[key], direction, strict=True)]
            feed = replace(run.feed, batch={**run.feed.batch, key: values})
        else:
            feed = replace(run.feed, overrides={key: np.asarray(run.value(key) + by * direction)})
        return run_pass(feed, gradients=False).loss

    return (moved(step) - moved(-step)) / (2 * step)


def wrong_gradients(run):
    """The inputs and parameters whose gradient a finite difference contradicts."""
    normal, wrong = np.random.default_rng(0).standard_normal, []
    for key, gradient in run.gradients.items():
        if run.graph.nodes[key].inputs:
            continue
        if key in run.feed.batch:
            direction = [normal(np.shape(example)) for example in gradient]
            claimed = sum(np.sum(g * d) for g, d in zip(gradient, direction, strict=True))
        else:
            direction = normal(gradient.shape)
            claimed = np.sum(gradient * direction)
        if not np.isclose(claimed, slope_along(run, key, direction), rtol=1e-5, atol=1e-6):
            wrong.append(key)
    return wrong
