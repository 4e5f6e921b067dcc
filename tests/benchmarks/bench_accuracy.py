"""Entity F1 with default settings, on parts of the corpora that nothing was tuned on.

GRADIENT_EXPLORER_DATA=FOLDER python tests/benchmarks/bench_accuracy.py
"""

import os
from pathlib import Path
from time import process_time

from gradient_core import evaluate, load, train
from gradient_core.corpus.reading import labelled_sentences

DATA = Path(os.environ["GRADIENT_EXPLORER_DATA"])
GLOVE = DATA / "vectors" / "glove.6B.50d.top20k.txt.gz"
#: These lessons are tiny by default, so that their numbers can be read.
SIZES = {name: {"embedding": 32, "hidden": 64} for name in ("cnn-tagger", "attention-tagger")}


def main():
    klue = labelled_sentences(DATA / "klue" / "klue-ner-v1.1_dev.tsv")
    redocred = (
        DATA / "redocred" / "train.conll",
        DATA / "redocred" / "test.conll",
        ("PER", "LOC", "ORG", "DATE"),
    )
    wnut = DATA / "wnut17" / "wnut17train.conll", DATA / "wnut17" / "emerging.test.annotated", ()
    # Only KLUE's dev part is at hand, so every fifth sentence of it is the test.
    korean = [sentence for number, sentence in enumerate(klue) if number % 5], klue[::5], ()
    for name, (corpus, test, types), model, vectors, target in (
        ("Re-DocRED", redocred, "window", None, 75),
        ("Re-DocRED", redocred, "window", GLOVE, 78),
        ("Re-DocRED", redocred, "bilstm", GLOVE, 80),
        ("Re-DocRED", redocred, "cnn-tagger", None, 70),
        ("Re-DocRED", redocred, "attention-tagger", None, 70),
        ("WNUT-17", wnut, "window", None, None),
        ("WNUT-17", wnut, "window", GLOVE, None),
        ("WNUT-17", wnut, "bilstm", GLOVE, None),
        ("KLUE", korean, "window", None, None),
        ("KLUE", korean, "bilstm", None, None),
    ):
        start = process_time()
        trained = train(load(model), corpus, types=types, vectors=vectors, **SIZES.get(model, {}))
        seconds, score = process_time() - start, 100 * evaluate(trained, test).f1
        origin = "GloVe" if vectors else "scratch"
        print(
            f"{name:10}{model:17}{origin:8}F1 {score:.1f}, target {target}, {seconds:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
