"""The nodes that have no inputs: numbers, parameters, sequences and the words of a sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array, Shape, exact_number
from gradient_core.errors import OperationError, suggestion
from gradient_core.ops.operation import Level, Operation, Term
from gradient_core.text.lexicon import FEATURES, WORD, Lexicon
from gradient_core.text.tags import OUTSIDE, type_of
from gradient_core.text.tokens import TAGS, Tokens

INITIALISERS = ("xavier", "normal", "orthogonal", "zeros", "ones")


class Numbers:
    """Numbers written out in the equations: an array that cannot change and compares by value."""

    def __init__(self, values: Any, reads_as_shape: bool = False) -> None:
        #: Whether they are written as NumPy writes a shape: (2, 3).
        self.reads_as_shape = reads_as_shape
        self.array: Array = np.array(values, dtype=float)
        self.array.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Numbers)
            and self.reads_as_shape == other.reads_as_shape
            and np.array_equal(self.array, other.array)
        )

    def __hash__(self) -> int:
        return hash(self.array.shape)

    def __repr__(self) -> str:
        def written(values: Any) -> str:
            if isinstance(values, list):
                return f"[{', '.join(map(written, values))}]"
            return exact_number(values)

        if self.reads_as_shape:
            return repr(tuple(map(int, self.array)))
        return written(self.array.tolist())


class Leaf(Operation):
    group, ports = "Inputs", ()
    result_level = Level.SHARED


class Tensor(Leaf):
    """Numbers that are written out, or drawn from a seed for a given shape."""

    options: Mapping[str, Any] = {
        "value": None,
        "shape": None,
        "init": "normal",
        "scale": 1,
        "seed": 0,
    }

    def gives_truth(self, call: Term) -> bool:
        return bool(call.options.get("truth"))

    def full_shape(self, call: Term) -> Shape:
        """The shape as the user sees it: a sequence's includes its steps."""
        value, shape, init = (call.options[name] for name in ("value", "shape", "init"))
        if (value is None) == (shape is None):
            raise OperationError(
                "{name} needs either numbers or shape=, and not both", name=self.name
            )
        if value is not None and value.reads_as_shape:
            raise OperationError(
                "{name}({written}) may mean a shape or numbers; write {name}(shape={written}) "
                "or {name}({numbers})",
                name=self.name,
                written=value,
                numbers=Numbers(value.array),
            )
        if value is not None and (init != self.options["init"] or call.options["seed"]):
            raise OperationError(
                "init= and seed= are for numbers that are drawn, but here they are written out; "
                "for a size, write {name}(shape=...)",
                name=self.name,
            )
        if value is not None:
            return tuple(value.array.shape)
        sizes = shape if isinstance(shape, tuple) else (shape,)
        if not all(type(size) is int and size > 0 for size in sizes):
            raise OperationError(
                "a shape is made of whole numbers above 0, not {shape}", shape=shape
            )
        if init not in INITIALISERS:
            raise OperationError(
                "init is one of {listed}; not {init}", listed=", ".join(INITIALISERS), init=init
            )
        if not isinstance(call.options["seed"], int) or call.options["seed"] < 0:
            raise OperationError("a seed is a whole number, 0 or more")
        return sizes

    def shape(self, call: Term) -> Shape:
        if not isinstance(call.options["scale"], int | float):
            raise OperationError("scale is a number")
        shape = self.full_shape(call)[self.result_level is Level.TOKEN :]
        if 0 in shape:
            raise OperationError("a vector or matrix needs at least one entry")
        return shape

    def draw(self, init: str, shape: Shape, random: np.random.Generator) -> Array:
        if init in ("zeros", "ones"):
            return np.full(shape, float(init == "ones"))
        normal = random.standard_normal(shape)
        if init == "xavier":
            fans = sum(shape[-2:]) if len(shape) > 1 else 2 * (shape or (1,))[0]
            return np.asarray(normal * np.sqrt(2 / fans))
        if init == "orthogonal":
            matrix = normal.reshape(shape[0] if shape else 1, -1)
            is_wide = matrix.shape[0] < matrix.shape[1]
            q, r = np.linalg.qr(matrix.T if is_wide else matrix)
            q = q * np.sign(np.diag(r))
            return np.asarray((q.T if is_wide else q).reshape(shape))
        return normal


class Input(Tensor):
    name, letter = "input", "x"
    summary = "A number or an array that is not trained, written x = [1, 2]."
    options = {**Tensor.options, "truth": False}


class Param(Tensor):
    name, summary, letter = "param", "A trainable number or array.", "W"
    options = {**Tensor.options, "init": "xavier", "frozen": False}


class Zeros(Tensor):
    name, summary, letter = "zeros", "An input of zeros, such as an initial state.", "z"
    options = {"shape": None, "value": None, "init": "zeros", "scale": 1, "seed": 0, "truth": False}


class Ones(Tensor):
    name, summary, letter = "ones", "An input of ones.", "c"
    options = {**Zeros.options, "init": "ones"}


class InputSequence(Tensor):
    name, summary, letter = "sequence", "An input with one entry for each step, t = 1..T.", "x"
    result_level = Level.TOKEN

    def shape(self, call: Term) -> Shape:
        if not self.full_shape(call):
            raise OperationError("a sequence needs a list, with one entry for each step")
        return super().shape(call)


class FromSentence(Leaf):
    """Whole numbers read at every word of the sentence, or at its centre. They have no gradient."""

    group = "Sentence"
    options: Mapping[str, Any] = {"of": WORD}
    result_level = Level.TOKEN

    def shape(self, call: Term) -> Shape:
        if (feature := call.options["of"]) not in FEATURES:
            raise OperationError(
                "of= is one of {listed}; not {feature}", listed=", ".join(FEATURES), feature=feature
            )
        return ()

    def read(self, call: Term, tokens: Tokens, positions: Array) -> Array:
        """A row for each of these positions."""
        return np.asarray(tokens.ids(call.options["of"])[positions])

    def names(self, call: Term, lexicon: Lexicon) -> Sequence[str]:
        """What each number stands for."""
        return lexicon.table(call.options["of"])


class Words(FromSentence):
    name, letter = "words", "w"
    summary = (
        'The sequence of the words\' ids; of="shape", "suffix" or "prefix" gives that feature.'
    )


class NextWords(FromSentence):
    name, letter = "next_words", "y"
    summary = "At each step the id of the word that follows: the target of a language model."

    def read(self, call: Term, tokens: Tokens, positions: Array) -> Array:
        return tokens.around(call.options["of"], positions, np.array([1]))[:, 0]


class Window(FromSentence):
    name, letter, result_level = "window", "ids", Level.EXAMPLE
    summary = "The ids of the centre word and of `radius` words on each side."
    options = {"radius": 2, "of": WORD}

    def shape(self, call: Term) -> Shape:
        super().shape(call)
        radius = call.options["radius"]
        if not isinstance(radius, int) or not 0 <= radius <= limits.STEPS:
            raise OperationError(
                "the radius is a whole number from 0 to {limit:,}", limit=limits.STEPS
            )
        return (2 * radius + 1,)

    def read(self, call: Term, tokens: Tokens, positions: Array) -> Array:
        radius = call.options["radius"]
        return tokens.around(call.options["of"], positions, np.arange(-radius, radius + 1))


class Labels(FromSentence):
    name, letter = "labels", "y"
    summary = 'The sequence of the words\' classes; labels("LOC") is 1 for that class, else 0.'
    options = {"of": None}

    def shape(self, call: Term) -> Shape:
        return ()

    def read(self, call: Term, tokens: Tokens, positions: Array) -> Array:
        classes, wanted, lexicon = tokens.ids(TAGS)[positions], call.options["of"], tokens.lexicon
        if wanted is None:
            return np.asarray(classes)
        if wanted not in lexicon.types:
            raise OperationError(
                "there is no class {wanted}{hint}",
                wanted=wanted,
                hint=suggestion(str(wanted), lexicon.types),
            )
        return np.array([int(type_of(name) == wanted) for name in lexicon.classes])[classes]

    def names(self, call: Term, lexicon: Lexicon) -> Sequence[str]:
        wanted = call.options["of"]
        return lexicon.classes if wanted is None else (OUTSIDE, wanted)


class Label(Labels):
    name, result_level = "label", Level.EXAMPLE
    summary = 'The class of the centre word; label("LOC") is 1 for that class, else 0.'


input_, param, zeros, sequence = Input(), Param(), Zeros(), InputSequence()
ones = Ones()
window, label, words, labels, next_words = Window(), Label(), Words(), Labels(), NextWords()
