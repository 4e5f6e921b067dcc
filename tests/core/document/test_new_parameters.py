"""A new parameter takes the shape that its place needs."""

from itertools import permutations, product

import numpy as np
import pytest

from gradient_core import InputError, parse, set_values
from gradient_core.document import wiring
from gradient_core.document.draft import plan_of
from gradient_core.document.new_parameters import fitted
from gradient_core.ops import OPERATIONS, inputs

SCALAR, VECTOR, MATRIX, COLUMN = (), (3,), (4, 3), (3, 1)
OPERANDS = [SCALAR, (2,), VECTOR, MATRIX, COLUMN]
SAME = {shape: shape for shape in OPERANDS}
ENTRYWISE = (
    "add subtract multiply divide power maximum minimum binary_cross_entropy half_squared_error "
    "floor_divide remainder mse_loss l1_loss binary_cross_entropy_with_logits yes_no_loss"
)
#: For each port, the shape that it needs beside each operand that the operation can take.
NEEDED = {
    **{(name, port): SAME for name in ENTRYWISE.split() for port in (0, 1)},
    **{("rows", port): {SCALAR: SCALAR, (2,): (2,), VECTOR: VECTOR} for port in (0, 1)},
    **{("concat", port): {SCALAR: (2,), VECTOR: (2,)} for port in (0, 1)},
    **{("outer", port): {VECTOR: (2,)} for port in (0, 1)},
    ("matmul", 0): {(2,): (2, 2), VECTOR: (2, 3), MATRIX: (2, 4), COLUMN: (2, 3)},
    ("matmul", 1): {(2,): (2, 2), VECTOR: (3, 2), MATRIX: (3, 2), COLUMN: (1, 2)},
    ("cross_entropy", 0): {SCALAR: (2,), VECTOR: (3, 2)},
    ("cross_entropy", 1): {VECTOR: SCALAR, MATRIX: (4,)},
    ("index", 0): {SCALAR: (2, 2), VECTOR: (2, 2)},
    ("index", 1): {VECTOR: SCALAR, MATRIX: SCALAR},
}
COMPARISONS = "greater less greater_equal less_equal equal not_equal logical_and logical_or"
#: The shape at the first port, and those that new parameters take at all the others.
AFTER_THE_FIRST = {
    **{name: (MATRIX, [MATRIX]) for name in COMPARISONS.split()},
    "where": (MATRIX, [MATRIX, MATRIX]),
    "masked_fill": (MATRIX, [MATRIX, MATRIX]),
    "gather": (VECTOR, [(2,)]),
    "conv1d": ((2, 3, 5), [(2, 3, 2), (2,)]),
    "conv2d": ((2, 3, 5, 5), [(2, 3, 2, 2), (2,)]),
    "layer_norm": (MATRIX, [VECTOR] * 2),
    "batch_norm": (MATRIX, [VECTOR] * 4),
    "scaled_dot_product_attention": (MATRIX, [(2, 3), (2, 2), (4, 2)]),
    "dot": (MATRIX, [(3, 2)]),
    "einsum": (MATRIX, [(3, 2)]),
    "linear": (MATRIX, [(2, 3), (2,)]),
    "softmax_loss": (VECTOR, [SCALAR]),
    "nll_loss": (MATRIX, [(4,)]),
}
#: These cannot give a vector of three entries, but only something that it can be added to.
NOT_A_VECTOR = "unsqueeze broadcast_to swapaxes piece tril triu pad trace max_pool avg_pool"
DELAYS = ("previous", "following")


def from_port(document, key, port):
    added, new = wiring.add_node(document, inputs.param, (0, 0))
    return fitted(document, wiring.connect(added, new, key, port)), new


def connect(document, *wire):
    return fitted(document, wiring.connect(document, *wire))


def shape_of(document, key):
    return plan_of(document).values[key].shape


def free_ports(document):
    nodes = document.graph.nodes.items()
    return [(key, p) for key, node in nodes for p, source in enumerate(node.inputs) if not source]


def test_every_port_of_every_operation_is_covered():
    listed = [op for op in OPERATIONS.values() if op.group and len(op.ports) > 1]
    ports = {(op.name, port) for op in listed for port in range(len(op.ports))}
    others = {port for port in ports if port[0] in AFTER_THE_FIRST}
    assert ports == {*NEEDED, *others, *product(DELAYS, (0, 1))}


@pytest.mark.parametrize("name", AFTER_THE_FIRST)
def test_at_each_port_after_the_first(name):
    op, (first, wanted), new = OPERATIONS[name], AFTER_THE_FIRST[name], []
    document, key = wiring.add_node(parse(f"a = input(shape={first})"), op, (0, 0))
    assert len(document.graph.nodes[key].inputs) == len(op.ports) - op.optional
    document = connect(document, "a", key, 0)
    for port in range(1, len(op.ports)):
        document, parameter = from_port(document, key, port)
        new.append(parameter)
    assert key in plan_of(document).values
    assert [shape_of(document, each) for each in new] == wanted


@pytest.mark.parametrize("is_wired_last", [True, False])
@pytest.mark.parametrize(("name", "port"), NEEDED)
def test_beside_each_operand(name, port, is_wired_last):
    for other, wanted in NEEDED[name, port].items():
        document = parse(f"a = {np.ones(other).tolist()}")
        document, key = wiring.add_node(document, OPERATIONS[name], (0, 0))
        if is_wired_last:
            document, new = from_port(connect(document, "a", key, 1 - port), key, port)
        else:
            document, new = from_port(document, key, port)
            document = connect(document, "a", key, 1 - port)
        assert document.run().value(new).shape == wanted, other


@pytest.mark.parametrize(
    "op", [op for op in OPERATIONS.values() if op.group and len(op.ports) == 1], ids=repr
)
def test_through_each_operation_of_one_input(op):
    document, key = wiring.add_node(parse("a = [1, 2, 3]\nJ = a + ..."), op, (0, 0))
    document, _ = from_port(connect(document, key, "J", 1), key, 0)
    # No parameter is a sequence, whatever its shape, and none has half of three entries.
    if op.group == "Time" or op.name in ("tile", "repeat_interleave"):
        with pytest.raises(InputError):
            document.run()
    elif op.name.startswith(tuple(NOT_A_VECTOR.split())):
        assert shape_of(document, "J")[-1] == 3
    else:
        assert shape_of(document, "J") == (3,)
        is_reduced = op.group == "Reductions" and op.name != "cumsum"
        assert shape_of(document, key) == (() if is_reduced else (3,))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("x = [1, 2, 3]\nb = [1, 2, 3, 4]\nJ = tanh(... @ x) + b", (4, 3)),
        ("x = [1, 2, 3]\nJ = 0.5 * (... @ x)", (2, 3)),
        ("x = [1, 2, 3]\ny = 1\nJ = half_squared_error(... @ x, y)", (3,)),
        ("x = [1, 2, 3]\nJ = cross_entropy(... @ x, 4)", (5, 3)),
        ("x = [1, 2, 3]\nJ = 2 * ... + x", (3,)),
        ("A = input(shape=(4, 3))\nJ = A + (...).T", (3, 4)),
        ("ids = [0, 6]\nJ = (...)[ids]", (7, 2)),
        ("x = sequence(shape=(5, 3))\ns[0] = zeros(3)\ns[t] = tanh(s[t-1] + x[t] + ...)", (3,)),
        ("x = sequence(shape=(5, 3))\ns[0] = zeros(3)\ns[t] = tanh(... @ s[t-1] + x[t])", (3, 3)),
        ("x = sequence([1, 2])\ns[0] = 0\ns[t] = tanh(... * s[t-1] + x[t])", ()),
        *((f"x = sequence(shape=(5, 3))\ns[t] = {name}(x[t], ...)", (3,)) for name in DELAYS),
    ],
)
def test_the_nodes_further_on_have_a_say(text, wanted):
    document = parse(text)
    document, new = from_port(document, *free_ports(document)[0])
    assert document.run().value(new).shape == wanted


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("ids = window()\nJ = sum((...)[ids])", "shape=(vocabulary, 2)"),
        ("x = [1, 2, 3]\ny = label()\nJ = cross_entropy(... @ x, y)", "shape=(classes, 3)"),
    ],
)
def test_a_size_that_comes_from_the_data_is_written_by_name(text, written):
    document = parse(text)
    document, _ = from_port(document, *free_ports(document)[0])
    assert written in document.text
    assert np.isfinite(document.run(sentences=["one two three four five six seven"]).loss)


def test_a_layer_comes_out_the_same_in_any_order_of_wiring():
    wires = [("W", "p", 0), ("x", "p", 1), ("p", "z", 0), ("b", "z", 1)]
    loose = parse("x = [1, 2, 3]\np = ... @ ...\nz = ... + ...")
    for name in "Wb":
        loose, _ = wiring.add_node(loose, inputs.param, (0, 0), name)
    for order in permutations(wires):
        document = loose
        for wire in order:
            document = connect(document, *wire)
        assert [shape_of(document, key) for key in "Wbz"] == [(2, 3), (2,), (2,)], order


def test_renaming_leaves_a_parameter_new_but_editing_or_using_it_does_not():
    document, new = wiring.add_node(
        parse("x = [1, 2]\nz = x + ...\ny = ... @ x"), inputs.param, (0, 0)
    )
    assert shape_of(connect(wiring.rename(document, new, "b"), "b", "z", 1), "b") == (2,)
    edited = connect(set_values(document, {new: [[1, 2], [3, 4]]}), new, "z", 1)
    assert edited.weights[new].tolist() == [[1, 2], [3, 4]]
    assert shape_of(connect(connect(document, new, "y", 0), new, "z", 1), new) == (2, 2)


@pytest.mark.parametrize("examples", [1, 2, 4, 5])
@pytest.mark.parametrize("units", [2, 4])
@pytest.mark.parametrize(
    "line",
    [
        "X @ W + ...",
        "... + X @ W",
        "X @ W - ...",
        "tanh(X @ W) * ...",
        "tanh(X @ W + b) / ...",
        "X @ W + 2 * ...",
        "X @ V.T + ...",
        "V.T[ids] + ...",
    ],
)
def test_a_bias_or_a_scale_is_the_same_for_each_row_of_a_batch(line, units, examples):
    document = parse(
        f"X = input(shape=({examples}, 3))\nW = param(shape=(3, {units}))\nids = {[0] * examples}\n"
        f"V = param(shape=({units}, 3))\nb = param(shape={units})\nz = {line}"
    )
    document, new = from_port(document, *free_ports(document)[0])
    assert shape_of(document, new) == (units,)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("W.T @ X.T + ...", (4, 1)),
        ("(X - ...) @ W", (3,)),
        ("X @ ... + b", (3, 4)),
        ("X @ W + X @ ...", (3, 4)),
        ("W + ...", (3, 4)),
        ("half_squared_error(X @ W, ...)", (5, 4)),
    ],
)
def test_only_a_batch_of_data_has_examples(line, wanted):
    given = "X = input(shape=(5, 3))\nW = param(shape=(3, 4))\nb = param(shape=4)\n"
    document = parse(f"{given}z = {line}")
    document, new = from_port(document, *free_ports(document)[0])
    assert shape_of(document, new) == wanted
