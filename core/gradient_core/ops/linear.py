"""Products of vectors, matrices and stacks of matrices."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from string import ascii_letters

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array, Shape, describe_shape
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.matrices import diag
from gradient_core.ops.operation import (
    IDENTITY,
    Composed,
    Kernel,
    Local,
    Locals,
    Operation,
    Term,
    gradient_row,
)
from gradient_core.ops.options import require_rank
from gradient_core.ops.reductions import filled, reshaped, spread, sum_
from gradient_core.ops.shapes import same_rows
from gradient_core.phrases import Phrase

GROUP = "Products"
MOST_FACTORS = 12


def _matrix_vector(matrix: Array, vector: Array) -> Array:
    if len(matrix) == 1:
        return np.asarray(vector @ matrix[0].T)  # One product serves all rows.
    return np.asarray((matrix @ vector[:, :, None])[:, :, 0])


def _matmul_shape(call: Term) -> Shape:
    a, b = (arg.shape for arg in call.args)
    if not (a and b):
        why = Phrase("use * with a scalar")
    elif a[-1] != (inner := b[-2:][0]):
        why = Phrase("the inner sizes {a} and {b} differ", a=a[-1], b=inner)
    elif len(a) < 3 and len(b) < 3:
        return a[:-1] + b[1:]
    else:
        try:
            return (*np.broadcast_shapes(a[:-2], b[:-2]), *a[-2:-1], *b[-2:][1:])
        except ValueError:
            why = Phrase("their stacks {a} and {b} differ", a=a[:-2], b=b[:-2])
    raise ShapeError(
        "shape mismatch: @ cannot multiply {shape} by {other}; {why}",
        shape=describe_shape(a),
        other=describe_shape(b),
        why=why,
    )


def _matmul_kernel(call: Term) -> Kernel:
    (left, right), shape = call.args, call.shape
    if call.options.get("summed") and (left.rank, right.rank) == (2, 2):
        return _sum_of_products
    product = _product_kernel(left, right, shape)
    if call.options.get("summed"):
        return lambda a, b: product(a, b).sum(axis=0, keepdims=True)
    return product


def _sum_of_products(a: Array, b: Array) -> Array:
    """The rows are laid along the inner axis, so that one product also adds them up."""
    a, b = same_rows([a, b])
    count = len(b) * b.shape[1]
    return np.asarray(a.swapaxes(1, 2).reshape(count, a.shape[1]).T @ b.reshape(count, b.shape[2]))[
        None
    ]


def _product_kernel(left: Term, right: Term, shape: Shape) -> Kernel:
    match left.rank, right.rank:
        case 1, 1:
            return np.vecdot
        case 2, 1:
            return _matrix_vector
        case 1, 2:
            return lambda a, b: _matrix_vector(b.swapaxes(1, 2), a)
    rank = max(left.rank, right.rank)
    as_matrices = left.shape, (*right.shape, *[1] * (right.rank == 1))
    first, second = ((1,) * (rank - len(each)) + each for each in as_matrices)

    def stacked(a: Array, b: Array) -> Array:
        if len(b) == 1 and right.rank == 2:  # One large product is faster than many small ones.
            return np.asarray(a.reshape(-1, b.shape[1]) @ b[0]).reshape(len(a), *shape)
        found = a.reshape(len(a), *first) @ b.reshape(len(b), *second)
        return np.asarray(found.reshape(len(found), *shape))

    return stacked


def _as_rows(x: Term) -> Term:
    """A stack of matrices as one tall matrix."""
    return reshaped(x, (prod(x.shape[:-1]), x.shape[-1]))


@Operation.declare(
    GROUP, shape=_matmul_shape, kernel=_matmul_kernel, sums_rows_from=2, spelling="@", letter="m"
)
def matmul(a: Term, b: Term, out: Term) -> Locals:
    """The matrix product, or the dot product of two vectors. With more axes, one for each
    matrix.
    """
    match a.rank, b.rank:
        case 1, 1:
            yield gradient_row(b)
            yield gradient_row(a)
        case 2, 1:
            yield Local("outer", lambda up: outer(up, b), b)
            yield Local("matrix", lambda up: a.T @ up, a)
        case 1, 2:
            yield Local("matrix", lambda up: b @ up, b.T)
            yield Local("outer", lambda up: outer(a, up), a, factor_first=True)
        case 2, 2:
            yield Local("product", lambda up: up @ b.T, b.T)
            yield Local("product", lambda up: a.T @ up, a.T, factor_first=True)
        case _, 1:
            yield Local("dense", lambda up: reshaped(up, (*up.shape, 1)) * b)
            yield Local("dense", lambda up: _as_rows(a).T @ reshaped(up, (prod(up.shape),)))
        case 1, _:
            yield Local("dense", lambda up: reshaped(b @ _columns(up), b.shape[:-1]))
            yield Local("dense", lambda up: _columns(a) * _columns(up).T)
        case _, 2:
            yield Local("dense", lambda up: up @ b.T)
            yield Local("dense", lambda up: _as_rows(a).T @ _as_rows(up))
        case _:
            yield Local("dense", lambda up: up @ b.T)
            yield Local("dense", lambda up: a.T @ up)


def _columns(x: Term) -> Term:
    """Each vector along the last axis as a matrix with one column."""
    return reshaped(x, (*x.shape, 1))


def _dot(a: Term, b: Term) -> Term:
    if a.rank > 1 and b.rank > 2:
        raise OperationError(
            "dot pairs every matrix of one stack with every matrix of the other, which is not "
            "supported; write that with einsum, or use @ to multiply them pair by pair"
        )
    return a @ b if a.rank and b.rank else a * b


@Composed.declare(GROUP, function=_dot, letter="m", written_out=True)
def dot(a: Term, b: Term, out: Term) -> Locals:
    """The same as a @ b, and for a scalar as a * b."""
    product = _dot(a, b)
    yield from product.op.locals(product, out)


def _outer_shape(call: Term) -> Shape:
    a, b = (arg.shape for arg in call.args)
    if len(a) != 1 or len(b) != 1:
        raise OperationError(
            "outer needs two vectors, not {shape} and {other}",
            shape=describe_shape(a),
            other=describe_shape(b),
        )
    return a + b


def _outer_kernel(call: Term) -> Kernel:
    def summed(a: Array, b: Array) -> Array:
        a, b = (a, b) if len(a) == len(b) else same_rows([a, b])
        return np.asarray(a.T.dot(b)[None])

    return summed if call.options.get("summed") else lambda a, b: a[:, :, None] * b[:, None, :]


@Operation.declare(GROUP, shape=_outer_shape, kernel=_outer_kernel, sums_rows_from=0, letter="M")
def outer(a: Term, b: Term, out: Term) -> Locals:
    """The matrix of all products aᵢ bⱼ of two vectors."""
    yield Local("product", lambda up: up @ b, b)
    yield Local("product", lambda up: a @ up, a, factor_first=True)


def _linear(x: Term, weight: Term, bias: Term | None = None) -> Term:
    require_rank(weight, "linear", 1, 2)
    product = weight @ x if x.rank == 1 else x @ weight.T
    return product if bias is None else product + bias


@Composed.declare(GROUP, function=_linear, letter="z", written_out=True)
def linear(x: Term, weight: Term, bias: Term | None = None, *, out: Term) -> Locals:
    """A dense layer: x @ weight.T + bias, with a row of `weight` for each output.

    The input's gradient goes back through the weights. Each weight gets its input times its
    output's gradient, and the bias gets the gradient itself. Both add up over a batch.
    """
    if x.rank == 1 or weight.rank == 1:
        product = _linear(x, weight)
        yield from list(matmul.locals(product, out))[:: -1 if x.rank == 1 else 1]
    elif x.rank == 2:
        yield Local("product", lambda up: up @ weight, weight)
        yield Local("dense", lambda up: up.T @ x)
    else:
        yield Local("dense", lambda up: up @ weight)
        yield Local("dense", lambda up: _as_rows(up).T @ _as_rows(x))
    yield IDENTITY


def _trace(x: Term) -> Term:
    require_rank(x, "trace", 2, 2)
    return sum_(diag(x))


@Composed.declare(GROUP, function=_trace, symbol="tr")
def trace(x: Term, out: Term) -> Locals:
    """The sum of a matrix's diagonal.

    Each entry on the diagonal gets the gradient, and the others get 0.
    """
    ones = filled(1, (min(x.shape),))
    yield gradient_row(next(diag.locals(diag(x), ones)).pull(ones))


def letters_of(factors: Sequence[Term], subscripts: object) -> tuple[list[str], str]:
    """A letter for each axis of each factor and of the result, with every `...` written out."""
    text = subscripts.replace(" ", "").replace("...", ".") if isinstance(subscripts, str) else "?"
    left, arrow, result = text.partition("->")
    given, spare = left.split(","), "".join(c for c in ascii_letters if c not in text)
    misfit = OperationError(
        "the subscripts {text} do not fit {shapes}",
        text=repr(subscripts),
        shapes=", ".join(str(factor.shape) for factor in factors),
    )
    if len(given) != len(factors) or len(given) > MOST_FACTORS or len(spare) < 2 * limits.RANK:
        raise misfit
    counts = [factor.rank - len(own) + 1 for own, factor in zip(given, factors, strict=True)]
    most = max((n for own, n in zip(given, counts, strict=True) if "." in own), default=0)
    full = [
        own.replace(".", spare[most - n : most], 1) for own, n in zip(given, counts, strict=True)
    ]
    if not arrow:
        once = (c for c, count in Counter(left).items() if count == 1 and c not in ".,")
        result = "." + "".join(sorted(once))
    result = result.replace(".", spare[:most], 1)
    used = set("".join(full))
    fits = all(len(own) == factor.rank for own, factor in zip(full, factors, strict=True))
    is_sound = used <= set(ascii_letters) and len(used.intersection(result)) == len(result)
    if not (fits and is_sound):
        raise misfit
    return full, result


def _sizes(factors: Sequence[Term], letters: Sequence[str]) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for own, factor in zip(letters, factors, strict=True):
        for letter, size in zip(own, factor.shape, strict=True):
            known = sizes.setdefault(letter, size)
            if size != factor.shape[own.index(letter)] or len({1, size, known}) > 2:
                raise ShapeError(
                    "shape mismatch: the index {letter} has sizes {a} and {b}",
                    letter=letter,
                    a=known,
                    b=size,
                )
            sizes[letter] = max(known, size)
    return sizes


def _einsum_shape(call: Term) -> Shape:
    letters, result = letters_of(call.args, call.options["subscripts"])
    sizes = _sizes(call.args, letters)
    return tuple(sizes[letter] for letter in result)


def _einsum_kernel(call: Term) -> Kernel:
    letters, result = letters_of(call.args, call.options["subscripts"])
    with_rows = f"{','.join(f'...{own}' for own in letters)}->...{result}"
    # Finding the best order of products costs more than small ones take.
    is_large = prod(_sizes(call.args, letters).values()) > 10_000
    return lambda *factors: np.einsum(with_rows, *factors, optimize=is_large)


def _einsum_local(factors: Sequence[Term], letters: list[str], result: str, port: int) -> Local:
    """The same sum, with the upstream gradient in this factor's place and the letters swapped."""
    own, shape, sizes = letters[port], factors[port].shape, _sizes(factors, letters)
    rest = [(each, factors[i]) for i, each in enumerate(letters) if i != port]
    spare = (letter for letter in ascii_letters if letter not in sizes)
    wanted = ""
    for letter, size in zip(own, shape, strict=True):
        if letter in wanted:  # A repeated letter reads a diagonal, and only that gets a gradient.
            wanted += (twin := next(spare))
            rest.append((letter + twin, diag(filled(1, (size,)))))
        else:
            wanted += letter
    known = result + "".join(each for each, _ in rest)
    kept = "".join(letter for letter in wanted if letter in known)
    subscripts = f"{','.join([result, *(each for each, _ in rest)])}->{kept}"

    def pull(up: Term) -> Term:
        found = einsum(up, *(factor for _, factor in rest), subscripts=subscripts)
        found_sizes = dict(zip(kept, found.shape, strict=True))
        via = tuple(found_sizes.get(letter, 1) for letter in wanted)
        whole = tuple(map(max, via, shape))
        return found if found.shape == whole else spread(found, via=via, shape=whole)

    return Local("dense", pull)


@Operation.declare(
    GROUP,
    shape=_einsum_shape,
    kernel=_einsum_kernel,
    ports=("a", "b"),
    letter="m",
    numpy="np.einsum({subscripts}, {all})",
    torch="torch.einsum({subscripts}, {all})",
)
def einsum(*factors: Term, out: Term, subscripts: str = "ij,jk->ik") -> Locals:
    """A sum of products in index notation, as in einsum("ij,jk->ik", A, B).

    A factor's gradient is the same sum, with the upstream gradient in that factor's place and
    with its letters as the result.
    """
    letters, result = letters_of(factors, subscripts)
    yield from (_einsum_local(factors, letters, result, port) for port in range(len(factors)))
