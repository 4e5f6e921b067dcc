"""Builds formulas the way they are written by hand: a − b for a + (−b), and 2 x for 2 · x."""

from collections.abc import Iterable, Sequence
from math import isfinite, isnan

from gradient_core.arrays import Shape
from gradient_core.notation.printer import Formula


def form(name: str, *parts: Formula) -> Formula:
    return Formula(name, parts)


def italic(name: str) -> Formula:
    return Formula("letter" if len(name) == 1 else "word", characters=name)


def upright(word: str) -> Formula:
    return Formula("upright", characters=word)


def sign(characters: str) -> Formula:
    return Formula("sign", characters=characters)


def prose(words: str) -> Formula:
    return Formula("prose", characters=words)


def number(value: float, digits: int = 12) -> Formula:
    """Twelve digits keep what users type, and hide the rounding in 1 − 0.01."""
    if value < 0:
        return negative(number(-value, digits))
    if not isfinite(value):
        return upright("NaN") if isnan(value) else Formula("number", characters="∞")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    written = Formula("number", characters=mantissa)
    if not exponent:
        return written
    power = form("power", number(10), number(int(exponent)))
    return power if mantissa == "1" else form("times", written, power)


ZERO, ONE = number(0), number(1)


def run_on(*parts: Formula) -> Formula:
    return parts[0] if len(parts) == 1 else form("run on", *parts)


def separated(between: str, parts: Iterable[Formula]) -> Formula:
    """With no spaces, as in a subscript."""
    return run_on(*[piece for part in parts for piece in (sign(between), part)][1:])


def lower(base: Formula, *subscripts: Formula) -> Formula:
    return form("lower", base, separated(",", subscripts)) if subscripts else base


def sizes(shape: Shape) -> Formula:
    return separated("×", map(number, shape))


def ones(shape: Shape) -> Formula:
    return form("ones", sizes(shape))


def call(function: Formula | str, *args: Formula) -> Formula:
    name = upright(function) if isinstance(function, str) else function
    return form("applied", name, form("round", form("list", *args)))


def listed(items: Iterable[Formula]) -> Formula:
    return form("square", form("list", *items))


def indexed(whole: Formula, places: Iterable[Formula]) -> Formula:
    return form("applied", whole, listed(places))


def holds(relation: str, left: Formula, right: Formula) -> Formula:
    """Iverson's bracket: 1 where the relation holds, and else 0."""
    return form("square", form(relation, left, right))


def equation(*sides: Formula) -> Formula:
    return form("equals", *sides)


def derivative(of: Formula, by: Formula) -> Formula:
    return form("derivative", of, by)


def negative(x: Formula) -> Formula:
    return form("negative", x)


def transposed(x: Formula) -> Formula:
    return x.parts[0] if x.form == "transposed" else form("transposed", x)


def summands(x: Formula) -> tuple[Formula, ...]:
    """All but the first begin with their sign."""
    return x.parts if x.form == "sum" else (x,)


def total(terms: Sequence[Formula]) -> Formula:
    parts = list(summands(terms[0]))
    for term in terms[1:]:
        first, *rest = summands(term)
        is_negative = first.form == "negative"
        parts += [form("minus", *first.parts) if is_negative else form("plus", first), *rest]
    return parts[0] if len(parts) == 1 else form("sum", *parts)


def difference(a: Formula, b: Formula) -> Formula:
    return form("sum", *summands(a), form("minus", b))


def _leftmost(x: Formula) -> Formula:
    return _leftmost(x.parts[0]) if x.form in ("power", "transposed", "applied") else x


def product(a: Formula, b: Formula, *, of_arrays: bool = False) -> Formula:
    """Entry by entry: a ⊙ b if both are arrays, and else a · b or 2 b."""
    if a.form == "negative":
        return negative(product(a.parts[0], b, of_arrays=of_arrays))
    if of_arrays:
        return form("entrywise", a, b)
    # Beside a number, another number or a fraction would read as 2½.
    is_plain = _leftmost(b).form not in ("number", "over", "derivative", "ones")
    return form("scaled" if a.form == "number" and is_plain else "dot", a, b)


def _set_apart(factor: Formula) -> Formula:
    """After another factor, 2 would read as more digits, and [1, 2] as an index."""
    start = _leftmost(factor)
    is_list = start.form == "square" and start.parts[0].form != "column"
    return form("round", factor) if is_list or start.form in ("number", "over") else factor


def beside(*factors: Formula) -> Formula:
    """A matrix product."""
    first, *rest = factors
    if not rest:
        return first
    left = first.parts if first.form == "beside" else [first]
    return form("beside", *left, *map(_set_apart, rest))
