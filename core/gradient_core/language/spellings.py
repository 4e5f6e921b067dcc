"""How NumPy and PyTorch spell the operations. Where the two differ, the spelling decides.

A function that is not listed here means the operation of the same name, with the same arguments.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from gradient_core.language.dialect import MATH, NUMPY, TORCH
from gradient_core.ops import OPERATIONS, Operation, inputs, time
from gradient_core.phrases import Phrase


class Signature(NamedTuple):
    op: Operation
    #: The arguments in the library's order, by the operation's names for them. `*shape` gathers
    #: all that follow, and `parts` is a list of inputs.
    parameters: tuple[str, ...]
    #: The options that the spelling implies, unless the call gives them.
    implied: Mapping[str, Any] = {}
    #: For a call that gives a pair, such as values and indices: the operation of the second.
    second: Operation | None = None


class Call(Protocol):
    """What a spelling may ask about a call, to choose between meanings."""

    count: int
    is_method: bool
    keywords: dict[str, Any]
    #: How many results the line takes from it, if it says so.
    results: int | None

    def word(self, keyword: str) -> object: ...
    def is_whole_number(self, position: int) -> bool: ...
    def is_list(self, position: int) -> bool: ...
    def may_ignore_a_class(self) -> bool: ...
    def lists_values_in_code(self, position: int) -> bool: ...
    def library(self, numpy: str, torch: str, *, needed: bool = True) -> str: ...


def means(name: str, parameters: str | None = None, **implied: Any) -> Signature:
    op = OPERATIONS[name]
    own = (*op.ports, *op.options) if parameters is None else tuple(parameters.split())
    return Signature(op, own, implied)


def _spread(name: str, spelled: str) -> Callable[[Call], Signature]:
    def choose(call: Call) -> Signature:
        is_said = not {"ddof", "correction", "unbiased"}.isdisjoint(call.keywords)
        offers = f"np.{spelled}(x)", f"torch.{spelled}(x)"
        if call.library(*offers, needed=not is_said) == TORCH:
            return means(name, "x axis unbiased keepdims", ddof=1)
        return means(name, "x axis dtype out ddof keepdims")

    return choose


def _extreme(name: str) -> Callable[[Call], Signature]:
    def choose(call: Call) -> Signature:
        if call.count < 2 and {"axis", "dim"}.isdisjoint(call.keywords):
            return means(name)
        if call.library(f"np.{name}(x, 1)", f"torch.{name}(x, 1).values") != TORCH:
            return means(name, "x axis out keepdims")
        if call.count == 2 and not call.is_whole_number(1):
            return means(f"{name}imum")
        return means(f"first_{name}")._replace(second=OPERATIONS[f"arg{name}"])

    return choose


def _transpose(call: Call) -> Signature:
    if call.count == 3 or "dim0" in call.keywords or "dim1" in call.keywords:
        library = call.library("", "", needed=False)
        return means("swapaxes", "x first second", library=library)
    return means("permute", "x *axes")


def _split(call: Call) -> Signature:
    library = call.library("np.split(x, 2), for 2 pieces", "torch.split(x, 2), for pieces of 2")
    return means("piece", "x cut axis", by="size" if library == TORCH else "sections")


def _repeat(call: Call) -> Signature:
    if call.library("np.repeat(x, 2)", "torch.tile(x, (2,))") == TORCH:
        return means("tile", "x *counts")
    return means("repeat_interleave")


def _gelu(call: Call) -> Signature:
    return means("gelu" if call.word("approximate") == "tanh" else "exact_gelu", "x approximate")


def _pad(call: Call) -> Signature:
    library = call.library("np.pad(x, ((1, 1), (0, 0)))", "F.pad(x, (0, 0, 1, 1))")
    return means("pad", "x widths mode value", from_last=library == TORCH)


def _softmax(name: str) -> Callable[[Call], Signature]:
    def choose(call: Call) -> Signature:
        # Without dim=, PyTorch picks an axis by the rank, and warns.
        is_said = call.count > 1 or not {"dim", "axis"}.isdisjoint(call.keywords)
        return means(name) if is_said else means(name, axis="by rank")

    return choose


def _class_loss(name: str, first: str) -> Callable[[Call], Signature]:
    def choose(call: Call) -> Signature:
        # PyTorch always ignores the class -100. Saying so everywhere would clutter the formulas.
        ignored = -100 if call.may_ignore_a_class() else None
        return means(name, f"{first} y weight {_CLASSES}", ignore_index=ignored)

    return choose


def _typed_tensor(call: Call) -> Signature:
    # Given sizes and not a list, these leave their entries unset.
    return means("input", "value" if call.is_list(0) and call.count == 1 else "")


_NORM = "x p axis keepdims"
_CLASSES = "size_average ignore_index reduce reduction"
_PAIRS = "size_average reduce reduction"
_POOLING = "x size stride padding"

Spelled = Signature | Callable[[Call], Signature]

#: What means the same in every library, as a method, and with no prefix.
COMMON: dict[str, Spelled] = {
    "ln": means("log"),
    "absolute": means("abs"),
    **dict.fromkeys(("neg", "negative"), means("negate")),
    **{name: means(name) for name in ("add", "subtract", "multiply", "divide", "power")},
    **{name: means(name) for name in ("matmul", "maximum", "minimum", "floor_divide")},
    **{name: means(name) for name in ("greater", "less", "logical_and", "logical_or")},
    **dict.fromkeys(("mod", "remainder"), means("remainder")),
    "sub": means("subtract"),
    "mul": means("multiply"),
    **dict.fromkeys(("div", "true_divide"), means("divide")),
    "pow": means("power"),
    **dict.fromkeys(("mm", "bmm", "mv"), means("matmul")),
    "gt": means("greater"),
    "lt": means("less"),
    "ge": means("greater_equal"),
    "le": means("less_equal"),
    "eq": means("equal"),
    "ne": means("not_equal"),
    "amax": means("max"),
    "amin": means("min"),
    "max": _extreme("max"),
    "min": _extreme("min"),
    "var": _spread("variance", "var"),
    "std": _spread("deviation", "std"),
    "norm": means("norm", _NORM),
    "linalg.vector_norm": means("norm", _NORM),
    "linalg.norm": lambda call: means(
        "norm", _NORM, of_matrix=call.count > 1 or "ord" in call.keywords
    ),
    "clamp": means("clip"),
    "detach": means("stop_gradient"),
    **dict.fromkeys(("clone", "contiguous", "cpu", "cuda", "list"), means("copy")),
    **dict.fromkeys(("float", "double", "float32", "float64"), means("as_number")),
    "where": lambda call: means("where", "a condition b" if call.is_method else None),
    "gather": means("gather", "x axis index"),
    **dict.fromkeys(
        ("take_along_axis", "take_along_dim"), means("gather", "x index axis", broadcast=True)
    ),
    **dict.fromkeys(("long", "int"), means("trunc")),
    "bool": means("as_truth"),
    **dict.fromkeys(("reshape", "view"), means("reshape", "x *shape")),
    "expand": means("broadcast_to", "x *shape"),
    "ravel": means("flatten", "x"),
    "expand_dims": means("unsqueeze"),
    "permute": means("permute", "x *axes"),
    "transpose": _transpose,
    "t": means("transpose"),
    "swapaxes": means("swapaxes", "x first second"),
    "flip": means("flip", "x *axis"),
    **dict.fromkeys(("cat", "concatenate", "concat"), means("concat", "parts axis", axis=0)),
    "hstack": means("concat", "parts", axis="across"),
    **dict.fromkeys(("vstack", "row_stack"), means("concat", "parts", axis="down")),
    "stack": means("rows", "parts axis"),
    "split": _split,
    "chunk": means("piece", "x cut axis", by="chunks"),
    "unbind": means("piece", "x axis", by="entries"),
    "pad": _pad,
    "tile": means("tile", "x *counts"),
    "repeat": _repeat,
    "normalize": means("normalize", "x p axis eps", axis=1),
    "einsum": means("einsum", "subscripts *parts"),
    "range": means("arange"),
    **dict.fromkeys(("array", "asarray", "tensor", "as_tensor"), means("input", "value dtype")),
    **dict.fromkeys(("randn", "random.randn"), means("input", "*shape")),
    "Parameter": means("param", "value"),
    "identity": means("eye", "rows"),
    "embedding": means("index", "index x padding_idx"),
    "gelu": _gelu,
    "softmax": _softmax("softmax"),
    "log_softmax": _softmax("log_softmax"),
    "dropout": means("dropout", "x rate training inplace"),
    "layer_norm": means("layer_norm", "x shape weight bias eps"),
    "batch_norm": means("batch_norm", "x mean variance weight bias training momentum eps"),
    "scaled_dot_product_attention": means(
        "scaled_dot_product_attention", "query key value mask dropout_p causal scale"
    ),
    **{
        name: means(name, "x weight bias stride padding dilation groups")
        for name in ("conv1d", "conv2d")
    },
    **{name: means(name, f"{_POOLING} dilation") for name in ("max_pool1d", "max_pool2d")},
    **{name: means(name, f"{_POOLING} ceil_mode") for name in ("avg_pool1d", "avg_pool2d")},
    "cross_entropy": _class_loss("softmax_loss", "scores"),
    "nll_loss": _class_loss("nll_loss", "logs"),
    **{name: means(name, f"o y {_PAIRS}") for name in ("mse_loss", "l1_loss")},
    "binary_cross_entropy": means("yes_no_loss", f"p y weight {_PAIRS}"),
    "binary_cross_entropy_with_logits": means(
        "binary_cross_entropy_with_logits", f"logit y weight {_PAIRS}"
    ),
}

OWN: dict[str, dict[str, Spelled]] = {
    NUMPY: {
        **{name: means(name, "shape dtype") for name in ("zeros", "ones")},
        **{name: means(name, "x axis dtype out keepdims") for name in ("sum", "mean", "prod")},
        **{name: means(name) for name in ("equal", "not_equal", "greater_equal", "less_equal")},
        "transpose": means("permute"),
        "vsplit": means("piece", "x cut", by="sections", axis=0),
        "eye": means("eye", "rows columns diagonal"),
    },
    TORCH: {
        **{name: means(name, "*shape") for name in ("zeros", "ones")},
        **dict.fromkeys(("Tensor", "FloatTensor", "DoubleTensor"), _typed_tensor),
        "transpose": means("swapaxes", "x first second"),
    },
    MATH: {"fabs": means("abs")},
}

#: These exist in a library, with a meaning that the operation of the same name does not have.
OTHER_MEANINGS = {(TORCH, "range"), (TORCH, "equal"), (TORCH, "dropout_"), (NUMPY, "size")}

#: The libraries' names for arguments. The first that the call takes is meant.
KEYWORDS = {
    **dict.fromkeys(("input", "a", "self"), ("x", "a", "o", "p", "scores", "logs", "logit")),
    **dict.fromkeys(("other", "exponent", "mat2"), ("b",)),
    **dict.fromkeys(("tensors", "arrays"), ("parts",)),
    **dict.fromkeys(("dim", "dims"), ("axis", "axes")),
    **dict.fromkeys(("min", "a_min"), ("low",)),
    **dict.fromkeys(("max", "a_max"), ("high",)),
    **dict.fromkeys(("size", "newshape", "normalized_shape"), ("shape",)),
    **dict.fromkeys(("dim0", "axis1"), ("first",)),
    **dict.fromkeys(("dim1", "axis2"), ("second",)),
    **dict.fromkeys(("pad", "pad_width"), ("widths",)),
    **dict.fromkeys(("constant_values", "fill_value"), ("value",)),
    **dict.fromkeys(
        ("split_size", "split_size_or_sections", "indices_or_sections", "chunks"), ("cut",)
    ),
    **dict.fromkeys(("N", "n"), ("rows",)),
    **dict.fromkeys(("M", "m"), ("columns",)),
    "indices": ("index",),
    "repeats": ("count",),
    "reps": ("counts",),
    "target": ("y",),
    "keepdim": ("keepdims",),
    "correction": ("ddof",),
    "negative_slope": ("slope",),
    "p": ("rate",),
    "ord": ("p",),
    "kernel_size": ("size",),
    "start_dim": ("start",),
    "end_dim": ("end",),
    "end": ("stop",),
    "k": ("diagonal",),
    "num_classes": ("count",),
    "attn_mask": ("mask",),
    "is_causal": ("causal",),
    "running_mean": ("mean",),
    "running_var": ("variance",),
}

#: Arguments that the libraries have and the operations lack, with the values that change nothing.
HARMLESS: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(("out", "weight", "pos_weight", "padding_idx", "size_average"), (None,)),
    **dict.fromkeys(("ceil_mode", "return_indices"), (False,)),
    **dict.fromkeys(("dropout_p", "label_smoothing", "diagonal"), (0,)),
    **dict.fromkeys(("groups", "dilation", "beta"), (1,)),
    "reduce": (None,),
    "p": (2,),
    "mode": ("constant",),
    "count_include_pad": (True,),
    "approximate": ("none", "tanh"),
    "order": ("C",),
}

#: For what is not supported, what has the same meaning.
SAME_MEANING = {
    "index_select": "x[ids], x[:, ids], ...",
    "take": "x.flatten()[ids], x[ids], x[:, ids], ...",
    "hsplit": "np.split(x, n, axis=1)",
    "tri": "np.tril(np.ones((n, n)))",
    "full_like": "value * ones_like(x)",
    "hardsigmoid": "clip(x / 6 + 0.5, 0, 1)",
    "tensordot": "einsum(...)",
    "inner": 'einsum("...i,ji->...j", a, b)',
    "addmm": "b + x @ W",
    "moveaxis": "permute(x, ...)",
    "movedim": "permute(x, ...)",
    "view_as": "x.view(y.shape)",
    "reshape_as": "x.reshape(y.shape)",
    "expand_as": "x.expand(y.shape)",
    "column_stack": "np.stack([a, b], axis=1)",
    "cosine_similarity": "(F.normalize(a, dim=dim) * F.normalize(b, dim=dim)).sum(dim)",
    "log10": "log(x) / log(10)",
    "logaddexp": "logsumexp([a, b], axis=0)",
    "hardtanh": "clip(x, -1, 1)",
    "relu6": "clip(x, 0, 6)",
    "item": "x.detach().sum()",
    "masked_fill_": "x.masked_fill(mask, value)",
    "Linear": "F.linear(x, W, b)",
    "Embedding": "E[ids]",
    "Conv2d": "F.conv2d(x, K, b)",
    "Conv1d": "F.conv1d(x, K, b)",
    "ReLU": "F.relu(x)",
    "LayerNorm": "F.layer_norm(x, shape, g, b)",
    "CrossEntropyLoss": "F.cross_entropy(scores, y)",
    "MSELoss": "F.mse_loss(o, y)",
}


def functions() -> dict[str, list[Operation]]:
    """The operations by the way they are written with no prefix."""
    found: dict[str, list[Operation]] = {}
    for op in OPERATIONS.values():
        if op.group:
            found.setdefault(op.spelling, []).append(op)
    return found


def own_signature(name: str, candidates: list[Operation], call: Call) -> Signature | None:
    """What a name with no prefix means, unless the call is written in a library's way."""
    op = next((op for op in candidates if len(op.ports) == call.count), candidates[0])
    own = Signature(op, ("*parts",) if op.variadic else (*op.ports, *op.options))
    keywords = set(call.keywords)
    if name not in COMMON and name != "sum":
        return own
    if name == "cross_entropy" and "reduction" in keywords:
        return means("softmax_loss", "scores y", axis=-1)
    if name == "gelu" and keywords:
        return _gelu(call)
    if name == "sum" and call.is_list(0) and call.count == 1 and not keywords:
        # In code this is Python's sum, which adds the items to each other.
        return means("sum", axis=0) if call.lists_values_in_code(0) else means("sum")
    is_library_s = {
        "max": "dim" in keywords,
        "min": "dim" in keywords,
        "transpose": call.count > 1 or bool(keywords),
        "stack": call.is_list(0),
        "pad": call.count > 1,
        "reshape": call.count > 2,
        "permute": call.count > 2,
        "norm": call.count > 1,
        "einsum": "subscripts" not in keywords,
        "layer_norm": (call.is_whole_number(1) or call.is_list(1)) and "shape" not in keywords,
        "normalize": call.count > 1 or not keywords <= {"axis", "eps"},
        "gather": "axis" not in keywords,
        "batch_norm": "training" in keywords or call.count > 5,
    }
    return None if is_library_s.get(name) else own


def library_signature(
    library: str, name: str, known: Mapping[str, list[Operation]], call: Call
) -> Signature | None:
    """What a library's function or a method means. A method, or a bare name, has no library."""
    if (library, name) in OTHER_MEANINGS:
        return None
    if spelled := OWN.get(library, {}).get(name) or COMMON.get(name):
        return spelled if isinstance(spelled, Signature) else spelled(call)
    op = known.get(name, [None])[0]
    is_only_ours = isinstance(op, time.Timed | inputs.FromSentence | inputs.Tensor)
    return means(op.name) if op and not is_only_ours and not op.variadic else None


def instead_of(name: str) -> str:
    if same := SAME_MEANING.get(name.rpartition(".")[2]):
        return Phrase("; the same is written {same}", same=same)
    return ""
