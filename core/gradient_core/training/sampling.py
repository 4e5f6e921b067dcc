"""Text drawn from a model that predicts the next word or character."""

import numpy as np

from gradient_core.document.model import Document
from gradient_core.ops import inputs
from gradient_core.ops.operation import Name
from gradient_core.text.lexicon import UNKNOWN_ID
from gradient_core.text.sentence import Sentence
from gradient_core.training.examples import text_examples
from gradient_core.training.network import Network
from gradient_core.training.tagger import judgement

LENGTH, TEMPERATURE = 70, 0.7


def sample(document: Document, network: Network) -> str:
    """Continues the first words of the document's sentence. Empty for any other kind of model."""
    if (found := judgement(document.graph, inputs.NextWords)) is None:
        return ""
    lexicon, program = document.lexicon, network.compile([found.scores])
    random = np.random.default_rng(document.settings.seed)
    words = list(document.sentence.words[:5] or lexicon.words[-1:])
    while len(words) < LENGTH:
        examples = text_examples(
            [Sentence.from_words(words, ["O"] * len(words))], lexicon, network.plan
        )
        scores = network.run(program, next(examples.in_order(1)), {})[Name("value", found.scores)][
            -1
        ]
        noisy = scores / TEMPERATURE + random.gumbel(
            size=len(scores)
        )  # Its largest is a draw from softmax.
        words.append(lexicon.words[UNKNOWN_ID + 1 + int(noisy[UNKNOWN_ID + 1 :].argmax())])
    return ("" if lexicon.by_character else " ").join(words)
