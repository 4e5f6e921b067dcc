"""What someone who typed an unknown word probably meant, above all when copying from notes."""

from collections.abc import Collection

from gradient_core.errors import suggestion
from gradient_core.phrases import Phrase

#: What notes, and the cards themselves, call some functions.
SYMBOLS = {"σ": "sigmoid", "sigma": "sigmoid", "Σ": "sum", "CE": "cross_entropy"}
LONGEST_PRODUCT = 40


def for_name(
    name: str, names: Collection[str], sequences: Collection[str], functions: Collection[str]
) -> str:
    if name == "t":
        return Phrase("; t counts steps only inside a sequence's brackets")
    if name == "T":
        return Phrase("; T counts steps only inside a sequence's brackets, and a transpose is W.T")
    if name in functions:
        return Phrase("; it is a function, so write {name}(...)", name=name)
    if name == "e":
        return Phrase("; for a power of e, write exp(...)")
    if name.endswith("_t") and name[:-2] in sequences:
        return Phrase("; did you mean {word}?", word=f"{name[:-2]}[t]")
    for cut in range(1, min(len(name), LONGEST_PRODUCT)):
        if name[:cut] in names and name[cut:] in names:
            return Phrase(
                "; for a product write {a} @ {b} or {a} * {b}", a=name[:cut], b=name[cut:]
            )
    return suggestion(name, names)


def for_function(name: str, names: Collection[str], functions: Collection[str]) -> str:
    if name in names:
        return Phrase("; to multiply, write {name} * (...)", name=name)
    known = [each for each in functions if each.isidentifier()]
    with_letters_swapped = [each for each in known if sorted(each) == sorted(name)]
    return suggestion(SYMBOLS.get(name, name), with_letters_swapped or known)
