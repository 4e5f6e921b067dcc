"""Reading time against size for each corpus format, and for word vectors."""

import csv
import io
import json
import tempfile
import time
from itertools import count, cycle
from pathlib import Path

import numpy as np

from gradient_core.corpus.reading import corpus_stages
from gradient_core.corpus.starter import starter_corpus
from gradient_core.corpus.vectors import vector_stages
from gradient_core.corpus.writing import conll_text
from gradient_core.text.sentence import Sentence


def sentences(tokens):
    """Three starter sentences at a time, and a new word, so that the vocabulary keeps growing."""
    supply = cycle(starter_corpus().sentences)
    for number in count():
        parts = [next(supply) for _ in range(3)]
        words = [*(word for part in parts for word in part.words), f"word{number}"][:tokens]
        labels = [*(label for part in parts for label in part.labels), "O"][:tokens]
        yield Sentence.from_words(words, labels)
        if not (tokens := tokens - len(words)):
            return


def csv_text(sentences):
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["sentence", "word", "tag"])
    for number, each in enumerate(sentences):
        writer.writerows((number, *pair) for pair in zip(each.words, each.labels, strict=True))
    return text.getvalue()


def json_text(sentences):
    return "\n".join(json.dumps({"tokens": s.words, "ner_tags": s.labels}) for s in sentences)


def timed(work):
    """The result, the CPU seconds in all, and those of the longest stage."""
    start = last = time.process_time()
    longest = 0
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value, time.process_time() - start, longest
        now = time.process_time()
        longest, last = max(longest, now - last), now


def corpus_seconds(path, write, tokens):
    path.write_text(write(sentences(tokens)), "utf-8")
    runs = []
    for _ in range(3):
        corpus, *seconds = timed(corpus_stages(path))
        assert corpus.counts()["tokens"] == tokens
        del corpus
        runs.append(seconds)
    return min(runs)


def main(path):
    for name, write in {"CoNLL": conll_text, "CSV": csv_text, "JSON Lines": json_text}.items():
        small, _ = corpus_seconds(path, write, 200_000)
        large, longest = corpus_seconds(path, write, 2_000_000)
        print(
            f"{name}: 2,000,000 tokens in {large:.2f} s, {large / small:.1f}× the time of 200,000 "
            f"(target 10×); longest stage {longest * 1000:.0f} ms"
        )
    numbers = np.random.default_rng(0).normal(size=(1000, 50))
    rows = [" ".join(f"{value:.5f}" for value in row) for row in numbers]
    path.write_text("".join(f"w{i} {rows[i % 1000]}\n" for i in range(400_000)), "utf-8")
    vectors, seconds, _ = timed(vector_stages(path))
    assert vectors.array.shape == (400_000, 50)
    start = time.process_time()
    with path.open(encoding="utf-8") as file:
        plain = {word: np.array(rest, np.float32) for word, *rest in map(str.split, file)}
    ratio = seconds / (time.process_time() - start)
    print(f"{len(plain):,} × 50 vectors in {seconds:.2f} s, {ratio:.2f}× a plain loop (target 1×)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "data"))
