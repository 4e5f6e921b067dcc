import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication


def word_at(pane, position, down=10):
    pane.chips.reveal(position)
    rect = pane.chips.rect_of(position)
    return QPointF(rect.center().x(), rect.top() + down)


def test_typing_clicking_and_the_radius_move_the_window(use):
    user = use()
    pane = user.pane("sentence")
    user.enter(pane.entry, "we love 서울 so")
    user.click(pane.chips.viewport(), word_at(pane, 0))
    lexicon = user.run.feed.lexicon
    assert [lexicon.words[int(i)] for i in user.run.values["ids"]] == [
        "<pad>",
        "<pad>",
        "we",
        "love",
        "서울",
    ]
    assert [chip.word for chip in pane.chips.chips if chip.is_faint] == ["<pad>", "<pad>"]
    user.enter(pane.radius, "1")
    assert user.run.values["W"].shape == (3, 6)


def test_dragging_an_edge_keeps_trained_weights_and_is_one_undo(use):
    user = use("window")
    pane, before = user.pane("sentence"), user.workspace.document.weights["W"]
    user.drag(pane.chips.viewport(), pane.chips.handles()[0].center(), word_at(pane, 2))
    assert user.run.values["ids"].shape == (3,)
    assert np.isin(user.workspace.document.weights["W"], before).all()
    user.canvas.setFocus()
    user.press("Ctrl+Z")
    assert user.workspace.document.weights["W"] is before


def test_predictions_unknown_words_corrections_and_learning(use):
    user = use("window")
    pane = user.pane("sentence")
    user.enter(pane.entry, "Zqxv lives in London")
    chips = {chip.word: chip for chip in pane.chips.chips}
    assert (chips["London"].label, chips["London"].prediction[:3]) == ("LOC", "LOC")
    assert (chips["Zqxv"].is_faint, chips["London"].is_faint) == (True, False)
    user.click(pane.chips.viewport(), word_at(pane, 3, down=24))
    user.pick("ORG")
    assert next(chip for chip in pane.chips.chips if chip.word == "London").is_wrong
    before = user.window.tagging.prediction.probability(3, "ORG")
    user.click(pane.learn)
    assert user.window.tagging.prediction.probability(3, "ORG") > before
    assert "“London” as ORG went from" in pane.hint.text()
    user.click(pane.keep)
    assert user.workspace.document.training.corpus[-1].labels[3] == "B-ORG"


def test_a_new_class_gets_a_score(use):
    user = use()
    pane = user.pane("sentence")
    user.click(pane.chips.viewport(), word_at(pane, 1, down=24))
    user.pick("New class…")
    user.settle()
    assert QApplication.activeModalWidget()
    user.type("SIGHT")
    user.press("Return")
    assert user.workspace.document.sentence.labels[1] == "B-SIGHT"
    assert user.run.values["o"].shape == (6,)


def test_a_click_on_a_word_goes_to_its_step(use):
    user = use("rnn")
    pane = user.pane("sentence")
    user.click(pane.chips.viewport(), word_at(pane, 2))
    assert user.workspace.step.t == 3


def test_two_uses_of_a_word_side_by_side(use):
    user = use("window")
    pane = user.pane("sentence")
    user.enter(pane.entry, "Jordan Lee flew to Jordan")
    user.click(pane.chips.viewport(), word_at(pane, 0))
    user.click(pane.why)
    words = user.window.docks.panes["words"]
    user.click(words.pin)
    user.click(pane.chips.viewport(), word_at(pane, 4))
    said = words.sheet.page.words()
    assert "“Jordan” is PER" in said
    assert "“Jordan” is LOC" in said
    assert len(words.found.neighbours) == 6


def test_letters_have_no_labels_to_correct(use):
    user = use("characters")
    pane = user.pane("sentence")
    user.click(pane.chips.viewport(), word_at(pane, 2, down=26))
    assert QApplication.activePopupWidget() is None
    assert user.workspace.t == 3


def test_a_click_picks_the_word_to_explain_in_a_tagger_of_whole_sentences(use):
    user = use("cnn-tagger")
    pane = user.pane("sentence")
    user.click(pane.why)
    user.click(pane.chips.viewport(), word_at(pane, 3))
    found = user.window.docks.panes["words"].found
    assert found.word == "Paris"
    assert {slot.offset for slot in found.slots if slot.push} <= {-2, -1, 0, 1, 2}
