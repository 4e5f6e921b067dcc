"""Training on text without labels, for a model that predicts the next word or character."""

from dataclasses import replace

import numpy as np

from gradient_core.batches.examples import text_examples
from gradient_core.batches.network import Network
from gradient_core.document.document import Document
from gradient_core.errors import InputError
from gradient_core.ops import inputs
from gradient_core.ops.operation import Name
from gradient_core.tagging.judgements import judgement
from gradient_core.text.lexicon import UNKNOWN_ID
from gradient_core.text.sentence import Sentence, split_sentences
from gradient_core.text.tags import OUTSIDE

#: Of a plain text, one passage in this many is held out.
HELD_OUT_EVERY = 20
CHARACTERS_IN_A_PASSAGE = 64
#: A sample has this many words or characters. A temperature under 1 favours the likely ones.
SAMPLE_LENGTH, TEMPERATURE = 70, 0.7


def _passages(text: str) -> tuple[Sentence, ...]:
    """Plain text, cut up for a model that predicts the next character."""
    flat, size = " ".join(text.split()), CHARACTERS_IN_A_PASSAGE
    return tuple(
        Sentence.of(flat[i : i + size], by_character=True) for i in range(0, len(flat), size)
    )


def with_text(document: Document, text: str, source: str) -> Document:
    """Cuts a text into passages or sentences, and makes them the training and the held-out data."""
    parts = (
        _passages(text)
        if document.sentence.by_character
        else tuple(map(Sentence.of, split_sentences(text)))
    )
    kept = tuple(part for number, part in enumerate(parts, 1) if number % HELD_OUT_EVERY)
    held_out = parts[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]
    return replace(
        document, training=replace(document.training, corpus=kept, held_out=held_out, source=source)
    )


def sample(document: Document, network: Network) -> str:
    """Continues the first words of the document's sentence. Empty for any other kind of model."""
    if (found := judgement(document.graph, inputs.NextWords)) is None:
        return ""
    lexicon, random = document.lexicon, np.random.default_rng(document.settings.seed)
    words = list(document.sentence.words[:5] or lexicon.words[-1:])
    # A model with a table of positions may not be able to read more than it was trained on.
    reach = network.length or SAMPLE_LENGTH
    while len(words) < SAMPLE_LENGTH:
        seen = words[-reach:]
        so_far = Sentence.from_words(seen, [OUTSIDE] * len(seen))
        batch = next(text_examples([so_far], lexicon, network.plan).in_order(1))
        try:
            sized = network.for_length(len(seen))
        except InputError:  # The model cannot read so short a text.
            return ""
        rows = sized.run(sized.forward_to(found.scores), batch, {})[Name("value", found.scores)]
        scores = found.logits(sized.plan, rows)[-1]
        # Adding Gumbel noise and taking the largest is the same as drawing from the softmax.
        noisy = scores / TEMPERATURE + random.gumbel(size=len(scores))
        words.append(lexicon.words[UNKNOWN_ID + 1 + int(noisy[UNKNOWN_ID + 1 :].argmax())])
    return ("" if lexicon.by_character else " ").join(words)
