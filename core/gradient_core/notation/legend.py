"""A sentence on each piece of notation that a reader may not have met."""

from collections.abc import Iterable

from gradient_core.notation.printer import Formula
from gradient_core.phrases import Phrase

_BRACKET = Phrase("A bracket such as [a > b] is 1 where that holds, and 0 elsewhere.")

#: What the notation means that a reader may not have met, by its form or its function's name.
_LEGEND = {
    **dict.fromkeys(("is", "greater", "less", "at least", "at most", "is not"), _BRACKET),
    "ones": Phrase("ones(n), typeset as a bold 1, is an array of that size in which all is 1."),
    "onehot": Phrase("onehot(y) is 1 at the entry y, counted from 0, and 0 at all others."),
    "scatter": Phrase(
        "scatter undoes an index: it adds its input into zeros of the given size, at the place "
        "that was picked."
    ),
    "reshape": Phrase("reshape lays the same entries out in the given size, row by row."),
    "stack": Phrase("stack makes one array of a sequence, with a row for each step."),
    "permute": Phrase("permute puts the axes in the given order."),
    "others": Phrase("others gives, for each entry, the product of all the other entries."),
    "first": Phrase("first keeps only the first 1 along the axis."),
    "stop": Phrase("stop(x) is x, but no gradient passes it."),
    "standardised": Phrase(
        "standardised(x) is x minus its mean, over the root of its variance plus eps."
    ),
    "weights": Phrase(
        "weights(Q, K) is softmax(Q Kᵀ / √d): how much each query attends to each key."
    ),
    "convolved": Phrase(
        "K ⋆ x slides each kernel of K over x, and adds up the products at each place."
    ),
    "conv_transpose": Phrase(
        "conv_transpose(δ, K) adds each kernel, times a place's δ, where that place looked. It is "
        "a convolution with the flipped kernel."
    ),
    "patch_sum": Phrase("patch_sum(δ, x) adds up the patches of x, each times its place's δ."),
    "unpool": Phrase("unpool(δ, x) puts each window's δ where x was largest in that window."),
    "share_out": Phrase("share_out(δ) adds each window's δ to every entry of that window."),
    "σ": Phrase("σ is the sigmoid."),
    "CE": Phrase("CE(o, y) is the cross-entropy of the scores o for the class y."),
    "BCE": Phrase("BCE(o, y) is the yes/no loss of the score o for the target y."),
}


def legend(formulas: Iterable[Formula]) -> list[Phrase]:
    """A sentence on each piece of special notation that these formulas use."""
    used: set[str] = set()
    for part in (part for formula in formulas for part in formula.walk()):
        used.add(part.form)
        if part.form == "applied" and part.parts[1].form == "round":
            function = part.parts[0]
            used.add((function.parts[0] if function.parts else function).characters)
    return list(dict.fromkeys(text for name, text in _LEGEND.items() if name in used))
