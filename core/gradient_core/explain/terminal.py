"""The LaTeX of our own formulas as Unicode text, for a terminal or a screen reader."""

import re
from functools import lru_cache

_WORDS = {
    "partial": "∂",
    "delta": "δ",
    "theta": "θ",
    "alpha": "α",
    "nabla": "∇",
    "leftarrow": "←",
    "sigma": "σ",
    "odot": "⊙",
    "otimes": "⊗",
    "cdot": "·",
    "times": "×",
    "sum": "Σ",
    "top": "ᵀ",
    "mapsto": "↦",
    "infty": "∞",
    "|": "‖",
    "_": "_",
}
_COLOUR = re.compile(r"\\textcolor\{[^{}]*\}")
_TOKEN = re.compile(r"\\(?:[a-zA-Z]+|.)|.")


@lru_cache(1024)
def as_text(latex: str) -> str:
    """Braces nest, so each open group keeps the pieces that it has read."""
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(_COLOUR.sub("", latex)):
        if token == "{":
            groups.append([])
        elif token == "}":
            inner = _joined(groups.pop())
            groups[-1].append(inner)
        elif token.startswith("\\") and token != r"\frac":
            groups[-1] += filter(None, [_WORDS.get(token[1:])])
        else:
            groups[-1].append({"_": r"\sub", "-": "−"}.get(token, token))
    return re.sub(" +", " ", _joined(groups[0])).replace("∂ ", "∂")


def _joined(pieces: list[str]) -> str:
    text, rest = "", iter(pieces)
    for piece in rest:
        if piece == r"\frac":
            text += "/".join(_enclosed(next(rest).replace("∂ ", "∂")) for _ in range(2))
        elif piece == r"\sub":
            lower = next(rest)
            text += f"_{lower}" if lower.isalnum() else f"_{{{lower}}}"
        elif piece == "^":
            upper = next(rest)
            text += {"ᵀ": "ᵀ", "2": "²", "3": "³"}.get(upper, f"^{_enclosed(upper)}")
        else:
            text += piece
    return text


def _enclosed(text: str) -> str:
    is_whole = re.fullmatch(r"∂?\([^()]*\)", text) or " " not in text.strip()
    return text if is_whole else f"({text})"
