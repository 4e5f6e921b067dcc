"""The one printer. A formula says what is meant, and the table here decides on the brackets.

A `Formula` is a tree such as over(1, sum(a, b)). Printing it as text gives `1/(a + b)`, because
the table says that a sum holds together less tightly than a denominator must. Printing it as
LaTeX needs no brackets, since the fraction bar groups the sum.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from html import escape
from typing import NamedTuple


class Binding(IntEnum):
    """How tightly an expression holds together, from the loosest to the tightest."""

    ANY = 0
    RELATION = 1
    SUM = 2
    NEGATIVE = 3
    #: a/b and W x bind less tightly than a · b, so that neither is ever a bare factor.
    QUOTIENT = 4
    BESIDE = 5
    PRODUCT = 6
    #: Python's -x.
    SIGN = 7
    DERIVATIVE = 8
    POWER = 9
    ATOM = 10


ANY, RELATION, SUM, NEGATIVE, QUOTIENT, BESIDE, PRODUCT, SIGN, DERIVATIVE, POWER, ATOM = Binding


class Medium(IntEnum):
    """Code is printed as TEXT, from forms of its own."""

    TEXT = 0
    LATEX = 1
    MATHML = 2


class Fragment(NamedTuple):
    """Something printed, which knows whether it needs brackets."""

    text: str
    binding: Binding = ATOM

    def within(self, binding: Binding, medium: Medium = Medium.TEXT) -> str:
        """The text, in brackets if it holds together less tightly than `binding`."""
        if self.binding >= binding:
            return self.text
        return put("round", [self], medium).text


class Form(NamedTuple):
    """One way of writing. In a template, #1 and #2 are the parts; one with no # joins them."""

    #: How tightly the whole holds together, and then how tightly each part must.
    precedence: tuple[Binding, ...]
    text: str | Callable[..., str]
    latex: str | Callable[..., str] = ""
    mathml: str | Callable[..., str] = ""
    #: The precedence in LaTeX and MathML, where a bar or a raised place does the grouping.
    stacked: tuple[Binding, ...] = ()


def _text_power(base: str, exponent: str) -> str:
    if exponent in ("2", "3"):
        return base + "²³"[int(exponent) - 2]
    is_plain = exponent.isdecimal() or len(exponent) == 1
    return f"{base}^{exponent}" if is_plain else f"{base}^({exponent})"


def _text_lower(base: str, lower: str) -> str:
    return f"{base}_{lower}" if lower.isalnum() else f"{base}_{{{lower}}}"


def _latex_beside(*factors: str) -> str:
    """A word gets a thin space on each side, or W dropout(x) would read as one name."""
    has_word = any(r"\math" in factor for factor in factors)
    return (r"\, " if has_word else " ").join(factors)


def _fenced(opening: str, closing: str) -> Form:
    def latex(inside: str) -> str:
        is_tall = r"\frac" in inside or r"\sum" in inside
        left, right = (r"\left", r"\right") if is_tall else ("", "")
        return f"{left}{opening}{inside}{right}{closing}"

    def mathml(inside: str) -> str:
        sign = "<mo>" if "<mfrac>" in inside or "<munder>" in inside else '<mo stretchy="false">'
        return f"{sign}{opening}</mo>{inside}{sign}{closing}</mo>"

    return Form((ATOM, ANY), f"{opening}#1{closing}", latex, mathml)


def _joined(precedence: tuple[Binding, ...], text: str, latex: str = "") -> Form:
    sign = f"<mo>{escape(text.strip())}</mo>" if text.strip() else ""
    return Form(precedence, text, latex or text, sign)


FORMS = {
    # Maths.
    "equals": _joined((ANY, RELATION), " = "),
    "which is": Form((ANY, RELATION), "= #1", "= #1", "<mo>=</mo>#1"),
    "maps to": _joined((ANY, RELATION), " ↦ ", r" \mapsto "),
    "becomes": _joined((ANY, RELATION), " ← ", r" \leftarrow "),
    "is": _joined((RELATION, SUM), " = "),
    "greater": _joined((RELATION, SUM), " > "),
    "less": _joined((RELATION, SUM), " < "),
    "at least": _joined((RELATION, SUM), " ≥ ", r" \geq "),
    "at most": _joined((RELATION, SUM), " ≤ ", r" \leq "),
    "is not": _joined((RELATION, SUM), " ≠ ", r" \neq "),
    "convolved": _joined((QUOTIENT, POWER), " ⋆ ", r" \star "),
    "sum": _joined((SUM, SUM), " "),
    "plus": Form((SUM, QUOTIENT), "+ #1", "+ #1", '<mo form="infix">+</mo>#1'),
    "minus": Form((SUM, QUOTIENT), "− #1", "- #1", '<mo form="infix">−</mo>#1'),
    "negative": Form((NEGATIVE, QUOTIENT), "−#1", "-#1", '<mo form="prefix">−</mo>#1'),
    "over": Form(
        (QUOTIENT, POWER, POWER),
        "#1/#2",
        r"\frac{#1}{#2}",
        "<mfrac>#1#2</mfrac>",
        (POWER, ANY, ANY),
    ),
    "over steps": Form(
        (QUOTIENT, ANY, QUOTIENT),
        "Σ_#1 #2",
        r"\sum_{#1} #2",
        "<munder><mo>∑</mo>#1</munder>#2",
    ),
    "kronecker": _joined((QUOTIENT, POWER), " ⊗ ", r" \otimes "),
    "beside": Form((BESIDE, POWER), " ", _latex_beside, '<mspace width="0.2em"/>'),
    "scaled": Form((PRODUCT, ATOM, POWER), "#1 #2", r"#1\, #2", '#1<mspace width="0.2em"/>#2'),
    "dot": _joined((PRODUCT, PRODUCT, DERIVATIVE), " · ", r" \cdot "),
    "entrywise": _joined((PRODUCT, PRODUCT, DERIVATIVE), " ⊙ ", r" \odot "),
    "times": _joined((PRODUCT, PRODUCT, DERIVATIVE), " × ", r" \times "),
    "derivative": Form(
        (DERIVATIVE, ATOM, ATOM),
        "∂#1/∂#2",
        r"\frac{\partial #1}{\partial #2}",
        "<mfrac><mrow><mo>∂</mo>#1</mrow><mrow><mo>∂</mo>#2</mrow></mfrac>",
        (POWER, ATOM, ATOM),
    ),
    "power": Form((POWER, ATOM, ANY), _text_power, "#1^{#2}", "<msup>#1#2</msup>"),
    "transposed": Form((POWER, ATOM), "#1ᵀ", r"#1^\top", "<msup>#1<mo>⊤</mo></msup>"),
    "root": Form((ATOM, ANY), "sqrt(#1)", r"\sqrt{#1}", "<msqrt>#1</msqrt>", (POWER, ANY)),
    "lower": Form((ATOM, ATOM, ANY), _text_lower, "#1_{#2}", "<msub>#1#2</msub>"),
    "applied": Form((ATOM, ATOM), "#1#2", "#1#2", "#1#2"),
    "abs": Form((ATOM, ANY), "abs(#1)", r"\left|#1\right|", "<mo>|</mo>#1<mo>|</mo>"),
    "norm": Form((ATOM, ANY), "‖#1‖", r"\left\|#1\right\|", "<mo>‖</mo>#1<mo>‖</mo>"),
    "ones": Form((ATOM, ANY), "ones(#1)", r"\mathbf{1}_{#1}", "<msub><mn>𝟏</mn>#1</msub>"),
    "round": _fenced("(", ")"),
    "square": _fenced("[", "]"),
    "list": _joined((ANY, ANY), ", "),
    "column": _joined((ANY, ANY), "; "),
    "run on": _joined((SUM, ANY), ""),
    "spaced": Form((ANY, ANY), " ", r" \; ", '<mspace width="0.3em"/>'),
    # Python, which the equation language follows too.
    "if": Form((ANY, RELATION), "#1 if #2 else #3"),
    "+": Form((SUM, SUM, PRODUCT), " + "),
    "-": Form((SUM, SUM, PRODUCT), " - "),
    **{sign: Form((PRODUCT, PRODUCT, SIGN), f" {sign} ") for sign in ("*", "/", "//", "%", "@")},
    **{
        sign: Form((RELATION, SUM), f" {sign} ")
        for sign in (">", "<", ">=", "<=", "==", "!=", "&", "|")
    },
    "negated": Form((SIGN, POWER), "-#1"),
    "**": Form((POWER, ATOM, SIGN), " ** "),
}

_PART = re.compile(r"#(\d)")


def put(name: str, parts: Sequence[Fragment], medium: Medium = Medium.TEXT) -> Fragment:
    """Put printed parts into a form, each in brackets if it needs them there."""
    form = FORMS[name]
    binding, *needs = form.stacked if medium and form.stacked else form.precedence
    needs += needs[-1:] * (len(parts) - len(needs))
    texts = [part.within(need, medium) for part, need in zip(parts, needs, strict=False)]
    template = (form.text, form.latex, form.mathml)[medium]
    if callable(template):
        text = template(*texts)
    elif "#" in template:
        text = _PART.sub(lambda place: texts[int(place[1]) - 1], template)
    else:
        text = template.join(texts)
    return Fragment(f"<mrow>{text}</mrow>" if medium is Medium.MATHML else text, binding)


#: The same small formulas come up on every line and at every step.
_put_again = lru_cache(2048)(put)

_LATEX_SIGNS = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        **dict.fromkeys("\\^~", ""),
        "−": "-",
        "×": r"{\times}",
        "→": r"{\to}",
        "∞": r"\infty ",
        "∇": r"{\nabla}",
        "…": r"{\ldots}",
        "δ": r"\delta ",
        "σ": r"\sigma ",
    }
)

#: The kinds of leaf: their templates in LaTeX and in MathML.
LEAVES = {
    "letter": ("{}", "<mi>{}</mi>"),
    "word": (r"\mathit{{{}}}", '<mi style="font-style: italic">{}</mi>'),
    "upright": (r"\mathrm{{{}}}", '<mi mathvariant="normal">{}</mi>'),
    "number": ("{}", "<mn>{}</mn>"),
    "sign": ("{}", '<mo lspace="0" rspace="0">{}</mo>'),
    "prose": (r"\text{{{}}}", "<mtext>{}</mtext>"),
}


@lru_cache(4096)
def _leaf(kind: str, text: str, medium: Medium) -> Fragment:
    """Users' names arrive here, so they are escaped."""
    if medium is Medium.TEXT:
        return Fragment(text)
    latex, mathml = LEAVES[kind]
    if medium is Medium.LATEX:
        return Fragment(latex.format(text.translate(_LATEX_SIGNS).strip()))
    return Fragment(mathml.format(escape(text)))


@dataclass(frozen=True, slots=True)
class Formula:
    """A form of FORMS with its parts, or a leaf of LEAVES with its characters."""

    form: str
    parts: tuple["Formula", ...] = ()
    characters: str = ""

    def printed(self, medium: Medium) -> Fragment:
        if self.form in LEAVES:
            return _leaf(self.form, self.characters, medium)
        return _put_again(self.form, tuple([part.printed(medium) for part in self.parts]), medium)

    @property
    def text(self) -> str:
        return self.printed(Medium.TEXT).text

    @property
    def latex(self) -> str:
        return self.printed(Medium.LATEX).text

    @property
    def mathml(self) -> str:
        return f'<math displaystyle="true">{self.printed(Medium.MATHML).text}</math>'

    def walk(self) -> Iterator["Formula"]:
        """Itself, and all that is in it."""
        yield self
        for part in self.parts:
            yield from part.walk()
