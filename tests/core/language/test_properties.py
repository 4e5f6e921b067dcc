"""Print then parse gives the same graph, and any text gives a run or an InputError."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_models import any_model

from gradient_core import InputError, lessons, load, parse
from gradient_core.engine.run import run_pass
from gradient_core.explain.trace import Trace
from gradient_core.files.json_reports import grad_report, step_report
from gradient_core.language.spellings import functions
from gradient_core.language.unparser import print_graph
from support import CASES

TEXTS = [*(case["equations"] for case in CASES), *(load(name).text for name in lessons())]
TOKENS = [
    *filter(str.isidentifier, functions()),
    *"()[],:=+-*/@^.#\n'\"²−",
    *("[t]", "[t-1]", "[t+1]", "[T]", "[0]", "[T+1]", "[:]", ".T", "...", "()", "[]", "None"),
    *("0", "1", "-1", "2.5", "1e999", "1e30", "True", "'word'", "(1, 2)", "[0, 1]", "t", "T"),
    *(f", {option}=" for option in ("axis", "shape", "init", "scale", "seed", "step", "of")),
]


def assert_prints_faithfully(graph):
    printed = print_graph(graph)
    again = parse(printed).graph
    assert (again, again.names) == (graph, graph.names), printed


def answer(text):
    """Do with a text what the window does while it is typed."""
    with suppress(InputError):
        document = parse(text)
        assert_prints_faithfully(document.graph)
        trace = Trace(run_pass(document.feed, strict=False))
        for key in document.graph.nodes:
            assert trace.notation.definition_text(key)
            assert key not in trace.run.plan.calls or trace.notation.definition(key, whole=True)
        trace.run.plan.check()
        grad_report(trace)
        for index in range(0, len(trace), 1 + len(trace) // 5):
            step_report(trace, trace[index])


def mutated(seed):
    pick = random.Random(seed)
    text = pick.choice(TEXTS) if seed % 2 else any_model(seed // 2)
    tokens = re.findall(r"\d+\.\d+|\w+|\[[tT][-+1]*\]|[^ ]", text)
    for _ in range(pick.choice((1, 1, 2))):
        place = pick.randrange(len(tokens))
        new = pick.choice([pick.choice(TOKENS), pick.choice(tokens)])
        tokens[place : place + pick.choice((0, 1, 1, 1))] = pick.choice(([new], [new], []))
    return " ".join(tokens)


def test_print_then_parse_gives_the_same_graph():
    for text in [*TEXTS, *map(any_model, range(40))]:
        assert_prints_faithfully(parse(text).graph)


@given(st.text())
def test_arbitrary_text(text):
    answer(text)
    answer(f"x = {text}")


@pytest.mark.parametrize("first", range(0, 150, 50))
def test_mutated_models(first):
    for seed in range(first, first + 50):
        answer(mutated(seed))


ARGUMENTS = [
    *("a", "v", "M", "s", "s[t]", "s[t-1]", "s[T]", "stack(s)", "copy(s)", "...", "None", "True"),
    *("0", "1", "-1", "-0", "2.5", "1e999", "1e30", "'word'", "()", "(1, 2)", "[0, 1]", "[]"),
    *("(2 * a)", "[a, 1]", "[[0], [1]]", "vocabulary", "[-a]", "-a"),
]


def odd_call(seed):
    """Any function or index, on arguments of every kind."""
    pick = random.Random(seed)

    def argument(depth):
        return call(depth - 1) if depth and pick.random() < 0.3 else pick.choice(ARGUMENTS)

    def call(depth):
        name, ops = pick.choice(list(functions().items()))
        op = pick.choice(ops)
        args = [argument(depth) for _ in op.ports]
        if name == "index":
            parts = (":".join(map(argument, [0] * pick.choice((1, 1, 2)))) for _ in "ab")
            return f"{args[0]}[{', '.join(list(parts)[: pick.randint(1, 2)])}]"
        if not name.isidentifier():
            return f"({args[0]} {name} {args[1]})"
        options = pick.sample(list(op.options), min(len(op.options), pick.randint(0, 2)))
        return f"{name}({', '.join([*args, *(f'{o}={argument(0)}' for o in options)])})"

    given = "a = 1\nv = param([1, 0])\nM = [[1, 2], [3, 4]]\ns[0] = 0\ns = sequence([1, 0])\n"
    return f"{given}y{pick.choice(('', '[t]'))} = {call(1)}"


@pytest.mark.parametrize("first", range(0, 450, 150))
def test_odd_calls(first):
    for seed in range(first, first + 150):
        answer(odd_call(seed))
