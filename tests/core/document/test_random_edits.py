"""Any sequence of edits gives a sound document or an InputError, and saving changes nothing."""

import json
import random
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from random_models import any_model

from gradient_core import InputError, load, parse
from gradient_core.document import clipboard, folds, new_blocks, values, wiring
from gradient_core.document.retype import retype
from gradient_core.engine.run import run_pass
from gradient_core.explain.trace import Trace
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.language.unparser import print_graph
from gradient_core.ops import OPERATIONS, inputs, time
from gradient_core.ops.inputs import INITIALISERS

DATA = Path(__file__).parents[2] / "data"
LESSONS = ["fan-out", "two-layers", "window-basic", "scalar-rnn", "vanishing", "both-directions"]
NAMES = [
    "",
    "q",
    "s",
    "x",
    "δ",
    "lambda",
    "t",
    "T",
    "tanh",
    "2x",
    "a b",
    "q[0]",
    "classes",
    "F",
    "z",
    "W",
]


def starting_document(seed):
    text = load(LESSONS[seed // 3 % len(LESSONS)]).text if seed % 3 else any_model(seed // 3)
    lines = text.splitlines() if seed % 10 else []
    noted = (f"# above {n}.\n{line}  # beside {n}." for n, line in enumerate(lines))
    return parse("\n".join(["# heading.", *noted, "# end."]))


def blocks_document(seed):
    cases = json.loads((DATA / "tensors.json").read_text())
    texts = [*sorted((DATA / "blocks").glob("*.grad"))]
    text = texts[seed % len(texts)].read_text() if seed % 5 else cases[seed // 5 % 15]["equations"]
    return parse("\n".join(f"{line}  # beside {n}." for n, line in enumerate(text.splitlines())))


def comments(text):
    return sorted(line[line.index("#") :] for line in text.split("\n") if "#" in line)


def possible_edits(document, pick):
    """(function, arguments) for each edit that the window could ask for, on random nodes."""
    graph, choice = document.graph, pick.choice
    op = choice([op for op in OPERATIONS.values() if op.group])
    yield wiring.add_node, op, (1.0, 2.0)
    if not graph.nodes:
        return
    keys = list(graph.nodes)
    key, some = choice(keys), pick.sample(keys, min(len(keys), pick.randint(1, 4)))
    yield from [(wiring.rename, key, choice(NAMES)), (wiring.set_output, key)]
    yield from [(wiring.delete, some[:2]), (folds.fold, some), (folds.unfold, some)]
    yield from [(folds.fold_equations,), (duplicate, choice([some, keys[:30]]))]
    yield from [(values.set_steps, pick.randint(1, 4)), (values.set_radius, pick.randint(0, 2))]
    yield (
        new_blocks.make_block,
        choice([some, keys[pick.randrange(len(keys)) :][:9]]),
        f"f{len(keys)}",
    )
    yield new_blocks.add_block, choice(list(new_blocks.READY_MADE)), (0, 0)
    yield folds.open_call, key
    yield retype_line, pick.randrange(len(graph.names)), choice(["...", "1", "tanh(x)", "("])
    if choices := wiring.swap_choices(graph.nodes[key]):
        yield wiring.swap, key, choice(choices)
    if ports := [(k, p) for k, node in graph.nodes.items() for p in range(len(node.inputs))]:
        port, loose = choice(ports), [(k, p) for k, p in ports if not graph.nodes[k].inputs[p]]
        yield from [(wiring.disconnect, *port), (wiring.toggle_cut, *port)]
        for target in (port, choice(loose or ports)):
            wiring.fits(wiring.plan_of(document), key, *target)
            if wiring.closes_loop(graph, key, *target):
                yield wiring.connect_delayed, key, *target, choice([time.previous, time.following])
            else:
                yield wiring.connect, key, *target, choice([None, choice(ports)])
        yield from ((wiring.insert, k, *port) for k in keys if wiring.can_insert(graph, k, *port))
    if tensors := [key for key in keys if values.is_editable(document, key)]:
        key, shape = choice(tensors), choice([(), (1,), (3,), (2, 3), (11, 11), (2, 2, 2)])
        yield values.set_values, {key: np.full(shape, choice([2, -0.5, np.inf]))}
        yield values.reshape, key, shape
        yield values.reinitialise, key, choice(INITIALISERS), 0.5, 3
        if graph.nodes[key].op is inputs.param:
            yield from [(values.set_option, key, "frozen", True), (values.rescale, [key], 2)]


def duplicate(document, keys):
    pasted, new = clipboard.paste(document, clipboard.extract(document, keys), (0, 50))
    assert set(new) <= set(pasted.graph.nodes)
    return pasted


def retype_line(document, number, formula):
    span = document.graph.spans[document.graph.names[number]]
    start = document.text.find("=", span.start, span.end)
    if start < 0:  # An argument, or a call inside an expression.
        return document
    typed, error = retype(
        document, f"{document.text[:start]}= {formula}{document.text[span.end :]}"
    )
    assert (typed.graph is document.graph) == (error is not None)
    return document if error else typed


def assert_same_document(a, b):
    for name in {field.name for field in fields(a)} - {"weights", "origin"}:
        assert getattr(a, name) == getattr(b, name), name
    np.testing.assert_equal(dict(a.weights), dict(b.weights))


KEEP_NUMBERS = (
    wiring.rename,
    wiring.toggle_cut,
    wiring.add_node,
    wiring.set_output,
    duplicate,
    new_blocks.make_block,
    new_blocks.add_block,
)


def assert_same_numbers(before, after):
    """Every value that could be computed before the edit is still there, under whatever key."""

    def numbers(document):
        run = run_pass(document.feed, strict=False)
        keys = run.plan.values
        return {" ".join(f"{n + 0:.6g}" for n in np.ravel(run.value(key))) for key in keys}

    if not any(node.op.is_random for node in before.graph.nodes.values()):
        assert numbers(before) <= numbers(after)


def check_edits(seed, count=12, start=starting_document):
    """Returns how many edits were accepted."""
    pick, document, accepted = random.Random(seed), start(seed), 0
    notes = comments(document.text)
    for _ in range(count):
        document = replace(document, positions=dict.fromkeys(document.graph.nodes, (0.0, 1.0)))
        earlier, before = document, project_bytes(document)
        edit, *arguments = pick.choice(list(possible_edits(document, pick)))
        try:
            changed = edit(document, *arguments)
        except InputError as error:
            # A place in the text would be one in equations that the edit itself wrote.
            assert error.span is None, (edit, arguments, print_graph(document.graph))  # noqa: PT017
            continue
        assert project_bytes(document) == before
        document = changed[0] if isinstance(changed, tuple) else changed
        graph = document.graph
        assert graph == parse(document.text).graph == parse(print_graph(graph)).graph
        # A block that is split in two has its comments twice.
        assert (
            sorted(set(comments(document.text))) == notes
            if graph.blocks
            else comments(document.text) == notes
        )
        if edit in KEEP_NUMBERS:
            assert_same_numbers(earlier, document)
        assert {*document.positions, *folds.card_of(document)} <= set(graph.nodes)
        trace = Trace(run_pass(document.feed, strict=False))
        assert all(map(trace.notation.definition_text, graph.nodes))
        accepted += 1
    assert_same_document(parse_project(project_bytes(document)), document)
    return accepted


@pytest.mark.parametrize("seed", range(16))
def test_random_edits(seed):
    assert check_edits(seed) >= 6


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_of_blocks_and_spellings(seed):
    assert check_edits(seed, start=blocks_document) >= 6
