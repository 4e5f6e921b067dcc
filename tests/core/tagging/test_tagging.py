import os
import unicodedata
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import gradient_core as gx
from gradient_core import Sentence
from gradient_core.corpus.corpus import Dataset
from gradient_core.corpus.reading import labelled_sentences
from gradient_core.corpus.sources import SOURCES, credit_for
from gradient_core.document import values
from gradient_core.document.retype import retype
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.tagging import entity_types
from gradient_core.tagging.influence import influence
from gradient_core.tagging.sentence_edits import relabelled, with_own_sentence
from gradient_core.tagging.tagger import Tagger, prediction_in
from gradient_core.text.sentence import renamed
from gradient_core.training import datasets
from support import DATA, command, command_json

SHIPPED = gx.load("window")
PLAIN = labelled_sentences(DATA / "plain-sentences.conll")


def scores_of(document, sentence=PLAIN[0]):
    return Tagger(document).predict([sentence])[0].scores


def test_entity_scores_agree_with_seqeval():
    metrics = pytest.importorskip("seqeval.metrics")
    starter = labelled_sentences("starter")
    weak = gx.train(
        gx.set_values(gx.load("window-basic"), {"hidden": 16}), starter[:300], epochs=8, rate=0.02
    )
    truth = [list(sentence.labels) for sentence in starter[300:]]
    guesses = [list(each.tags) for each in Tagger(weak).predict(starter[300:])]
    found = gx.evaluate(weak, starter[300:])
    assert 0.05 < found.f1 < 0.9
    for name in ("precision", "recall", "f1"):
        assert getattr(found, name) == pytest.approx(
            getattr(metrics, f"{name}_score")(truth, guesses)
        )


def test_types_that_the_model_lacks_count_as_outside():
    sentence = Sentence.of(
        "She flew to London with a Walkman", {"London": "LOC", "Walkman": "THING"}
    )
    assert gx.evaluate(SHIPPED, [sentence]).expected == 1


def test_the_shipped_tagger_is_small_and_finds_nine_entities_in_ten():
    assert len((files("gradient_resources") / "trained" / "window.gxp").read_bytes()) <= 3_000_000
    assert sorted(SHIPPED.lexicon.types) == ["DATE", "LOC", "ORG", "PER"]
    assert gx.evaluate(SHIPPED, PLAIN).recall >= 0.9


def test_tag_gives_the_text_as_typed_in_every_sentence():
    text = "It rained.  Maria   Gonzalez's sister moved to New\u00a0York in May 1998."
    found = command_json("tag", text)["entities"]
    expected = [("Maria   Gonzalez", "PER"), ("New\u00a0York", "LOC"), ("May 1998", "DATE")]
    assert [(entity["text"], entity["type"]) for entity in found] == expected
    assert all(text[entity["start"] : entity["end"]] == entity["text"] for entity in found)
    assert gx.tag(SHIPPED, "  ") == []


def test_the_commands_train_evaluate_and_tag(tmp_path):
    out, corpus = tmp_path / "model.gxp", DATA / "two-clean.conll"
    sizes = ["--embedding", 8, "--hidden", 12, "--radius", 1, "--batch", 5, "--epochs", 60]
    report = command_json(
        "train", "window-basic", "--corpus", corpus, "--out", out, "--rate", 0.05, *sizes
    )
    assert (report["epochs"], report["updates"]) == (60, 240)
    assert gx.load(out).weights["W"].shape == (12, 24)
    assert command_json("evaluate", out, corpus)["f1"] == 1
    assert command_json("corpus", corpus)["entities"] == 5
    refused = command("tag", "a b", "--model", "slope")
    assert (refused.returncode, "no tagger" in refused.stderr) == (2, True)


def test_a_wider_window_changes_nothing_yet_and_a_narrower_keeps_its_slots():
    wider = values.set_radius(SHIPPED, 6)
    np.testing.assert_allclose(scores_of(wider), scores_of(SHIPPED), atol=1e-4)
    radius, width = SHIPPED.run().values["ids"].size // 2, SHIPPED.weights["E"].shape[1]
    centre = SHIPPED.weights["W"][:, radius * width : (radius + 1) * width]
    assert np.array_equal(values.set_radius(wider, 0).weights["W"][:, :width], centre)


def test_classes_can_be_added_and_renamed():
    added = entity_types.add_type(SHIPPED, "FOOD")
    assert np.array_equal(added.weights["U"][:-2], SHIPPED.weights["U"])
    assert added.run().values["o"].shape == (11,)
    renamed = entity_types.rename_type(SHIPPED, "LOC", "PLACE")
    assert "B-PLACE" in renamed.sentence.labels
    assert renamed.run().loss == SHIPPED.run().loss
    assert (
        'label(of="CITY")' in entity_types.rename_type(gx.load("window-yes-no"), "LOC", "CITY").text
    )
    with pytest.raises(gx.InputError, match="already"):
        entity_types.add_type(SHIPPED, "PER")


@pytest.mark.parametrize("name", ["window-basic", "window-yes-no", "gru"])
def test_slots_of_a_repeated_word_sum_to_its_row(name):
    document = replace(gx.load(name), sentence=Sentence.of("to be or to go", centre=2))
    tagger = Tagger(document)
    found = influence(document.run(), tagger, tagger.predict([document.sentence])[0], 2)
    row = next(row for row in found.rows if row.word == "to")
    assert row.uses == 2
    assert row.gradient == pytest.approx(
        sum(slot.gradient for slot in found.slots if slot.word == "to")
    )
    assert [slot.offset for slot in found.slots] == [-2, -1, 0, 1, 2]
    assert (found.slots[-1].push == 0) == (name == "gru")  # It reads from the left only.


def test_pushes_of_a_linear_model_add_up_to_its_margin():
    text = "E = param(shape=(vocabulary, 3))\nU = param(shape=(classes, 9))\n"
    document = gx.parse(text + "J = cross_entropy(U @ flatten(E[window(1)]), label())")
    tagger = Tagger(document)
    prediction = tagger.predict([document.sentence])[0]
    second, best = np.sort(prediction.scores[3])[-2:]
    found = influence(document.run(), tagger, prediction, 3)
    assert sum(slot.push for slot in found.slots) == pytest.approx(best - second, rel=1e-4)


def test_retyping_takes_the_models_labels_but_keeps_corrections():
    tagger = Tagger(SHIPPED)
    typed = relabelled(SHIPPED, tagger, "She lives in London .")
    assert typed.labels[3] == "B-LOC"
    corrected = replace(SHIPPED, sentence=typed.labelled(3, "ORG"))
    assert relabelled(corrected, tagger, "She lives in London and in Berlin .").labels[3::3] == (
        "B-ORG",
        "B-LOC",
    )


@pytest.mark.skipif("GRADIENT_EXPLORER_DATA" not in os.environ, reason="needs the real corpora")
def test_the_default_window_model_on_real_text():
    folder = Path(os.environ["GRADIENT_EXPLORER_DATA"], "redocred")
    trained = gx.train(SHIPPED, folder / "train.conll", types=["PER", "LOC", "ORG", "DATE"])
    assert gx.evaluate(trained, folder / "dev.conll").f1 > 0.74


def test_adding_one_sentence_to_the_shipped_tagger_does_not_wipe_it():
    added = Sentence.of("We met Zorblat in town", {"Zorblat": "PER"})
    tuned = gx.train(SHIPPED, (added,), resume=True)
    assert gx.evaluate(tuned, PLAIN).f1 > 0.8
    assert gx.evaluate(tuned, [added]).f1 == 1


def test_a_recurrent_pass_holds_the_prediction_already():
    document = gx.load("lstm")
    found, expected = (
        prediction_in(document.run()),
        Tagger(document).predict([document.sentence])[0],
    )
    assert found.tags == expected.tags
    np.testing.assert_allclose(found.scores, expected.scores, atol=1e-5)
    assert prediction_in(gx.load("bilstm").run()) is None


def test_the_radius_keeps_its_weights_however_it_is_changed():
    expected = values.set_radius(SHIPPED, 3).weights["W"]
    typed, _ = retype(SHIPPED, SHIPPED.text.replace("radius = 4", "radius = 3"))
    for changed in (typed, gx.set_values(SHIPPED, {"radius": 3})):
        assert np.array_equal(changed.weights["W"], expected)


def test_a_size_that_the_trained_weights_cannot_follow_is_refused():
    done = command("grad", "window", "--set", "hidden=201")
    assert done.returncode == 2
    assert "W, b, U would no longer fit" in done.stderr


def test_wrapped_prose_is_tagged_as_if_it_were_on_one_line():
    text = "Maria Gonzalez moved to New York in May 1998."
    wrapped = "\ufeff" + text.replace("New ", "New\n").replace("May ", "May\n")
    found = [[(e.text.split(), e.type) for e in gx.tag(SHIPPED, each)] for each in (text, wrapped)]
    assert found[0] == found[1] != []
    assert [e.text for e in gx.tag(SHIPPED, "She lives in Paris\nMaria lives in Rome")] == [
        "Paris",
        "Maria",
        "Rome",
    ]


def test_types_match_whatever_their_case():
    lower = renamed(PLAIN, {kind: kind.lower() for kind in SHIPPED.lexicon.types})
    assert gx.evaluate(SHIPPED, lower).f1 == gx.evaluate(SHIPPED, PLAIN).f1
    trained = gx.train(gx.load("window-basic"), PLAIN + lower, epochs=0, types="per,Loc")
    assert trained.lexicon.types == ["PER", "LOC"]


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("work of art", ["Work of art"]),
        ("PER, Work of art,", ["PER", "Work of art"]),
        ("PER LOC", ["PER", "LOC"]),
    ],
)
def test_a_type_may_have_spaces_in_its_name(text, types, tmp_path):
    corpus, out = tmp_path / "plays.csv", tmp_path / "out.gxp"
    corpus.write_text("word,tag\nAnn,B-PER\nread,O\nHamlet,B-Work of art\nin,O\nOslo,B-LOC\n")
    assert gx.train(gx.load("window-basic"), corpus, epochs=0, types=text).lexicon.types == types
    command("train", "window-basic", "--corpus", corpus, "--types", text, "--out", out)
    assert gx.load(out).lexicon.types == types


def test_a_class_that_the_model_asks_for_must_be_learned():
    with pytest.raises(gx.InputError, match=r"line \d+: the model asks for LOC"):
        gx.train(gx.load("window-yes-no"), "starter", types=["PER"])


def test_the_shipped_tagger_is_not_scored_on_sentences_that_it_has_seen():
    assert not datasets.with_some_data(SHIPPED).training.held_out
    fresh = datasets.with_some_data(gx.load("window-basic")).training
    assert fresh.held_out
    assert set(fresh.held_out).isdisjoint(fresh.corpus)


def test_an_import_keeps_the_sentences_that_were_added_by_hand():
    document = with_own_sentence(datasets.with_starter(gx.load("window-basic")))
    imported = datasets.with_dataset(document, Dataset("plain", PLAIN))
    assert imported.training.corpus == (*PLAIN, replace(document.sentence, centre=0))


def test_a_trained_model_goes_on_only_with_data_of_its_own_kind():
    other = renamed(PLAIN, {kind: f"{kind}2" for kind in SHIPPED.lexicon.types})
    letters = (Sentence.of("서울에", {"서울": "LOC"}, by_character=True),)
    for corpus, resumes in ((PLAIN, True), (other, False), (letters, False)):
        assert (
            datasets.with_dataset(SHIPPED, Dataset("", corpus)).training.options.resume is resumes
        )
    with pytest.raises(gx.InputError, match="cannot resume"):
        gx.train(SHIPPED, letters, resume=True)
    with pytest.raises(gx.InputError, match="own vectors"):
        gx.train(SHIPPED, PLAIN, resume=True, vectors="any.txt")


def test_decomposed_letters_are_the_same_words():
    text = "Café owner José moved to São Paulo."
    forms = (Sentence.of(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    np.testing.assert_array_equal(*(scores_of(SHIPPED, sentence) for sentence in forms))


def test_an_untrained_model_takes_one_class_for_all_spellings_of_a_type():
    model = gx.load("window-basic")
    sentences = [Sentence.of("Oslo has cod", {"Oslo": "loc", "cod": k}) for k in ("Fish", "FISH")]
    found = gx.evaluate(model, sentences).by_type
    assert list(found) == [*model.feed.lexicon.types, "Fish"]
    assert (found["LOC"].expected, found["Fish"].expected) == (2, 2)


def test_a_reopened_project_still_has_its_credit_as_phrases():
    def templates(document):
        credit = credit_for(parse_project(project_bytes(document)).training.source)
        return list(templates_in(credit))[1:]

    def templates_in(text):
        if hasattr(text, "template"):
            yield text.template
            for field in text.fields.values():
                yield from templates_in(field)

    model, source = gx.load("window-basic"), SOURCES[0]
    starter = datasets.with_starter(model)
    assert templates(starter) == ["The starter corpus. Model-written and model-labelled"]
    download = datasets.with_dataset(model, Dataset(source.name, PLAIN, credit=source.credit))
    assert source.licence in templates(download)
    own = datasets.with_dataset(model, Dataset("Training. {x}", PLAIN))
    assert (templates(own), credit_for(own.training.source)) == ([], "Training. {x}")
