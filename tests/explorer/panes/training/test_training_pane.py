from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QLineEdit

import gradient_core as gx
from gradient_core.corpus.reading import read_corpus
from gradient_core.document.training_setup import Options, Training
from support import DATA

PATIENCE = 60_000


def tagger(**options):
    document = gx.set_values(gx.load("window-basic"), {"embedding": 8, "hidden": 16})
    return replace(document, training=Training(options=Options(**options)))


def opened(use, document):
    user = use(document)
    user.click(user.window.toolbar.buttons["train"])
    return user, user.window.docks.panes["training"], user.window.session


def wait_for(qtbot, session, state):
    qtbot.waitUntil(lambda: session.state == state, timeout=PATIENCE)


def test_a_run_is_one_undo_step_and_a_click_lands_in_an_update(use, qtbot):
    user, pane, session = opened(use, tagger(epochs=3, rate=0.02))
    user.click(pane.once)
    qtbot.waitUntil(
        lambda: bool(session.report and session.report.history.losses), timeout=PATIENCE
    )
    assert (session.state, len(session.report.history.losses)) == ("paused", 1)
    user.click(pane.start)
    wait_for(qtbot, session, "finished")
    trained = user.workspace.document
    same = gx.train(tagger(), trained.training.corpus, epochs=3, rate=0.02)
    assert trained.training.runs[0].losses == same.training.runs[0].losses
    assert len(pane.plot.curves) == 2
    f1 = trained.training.runs[0].series["F1"].values[-1]
    assert f"Held-out F1 {f1:.1%}." in pane.status.text()

    # A click means the point on show, and the axis follows the curve only at the next paint.
    qtbot.waitUntil(lambda: pane.plot.widget.viewRange()[0][1] >= pane.plot.curves[0].x[-1])
    with qtbot.waitSignal(session.landed, timeout=PATIENCE) as landed:
        user.click(pane.plot.widget.viewport())
    other = user.window.replay_window
    assert 50 < landed.args[0].update < len(trained.training.runs[0].losses)
    assert other.workspace.step.phase == "backward"
    assert not np.array_equal(other.workspace.document.weights["W"], trained.weights["W"])
    assert user.workspace.document.weights is trained.weights
    other.close()
    user.window.activateWindow()

    mistakes = user.pane("mistakes")
    qtbot.waitUntil(lambda: mistakes.evaluation is not None, timeout=PATIENCE)
    assert mistakes.evaluation.f1 == trained.training.runs[0].series["F1"].values[-1]
    assert mistakes.matrix.item(0, 0).text() == f"{mistakes.evaluation.confusion['O', 'O']:,}"
    worst = mistakes.evaluation.worst[0]
    user.click(
        mistakes.list.viewport(), mistakes.list.visualRect(mistakes.list.lines.index(0)).center()
    )
    shown = user.workspace.document.sentence
    assert (shown.words, shown.centre) == (worst.sentence.words, worst.position)
    assert user.workspace.history.count() == 2
    user.workspace.history.setIndex(0)
    assert not user.workspace.document.weights


def test_pause_a_new_rate_and_a_dead_worker(use, qtbot):
    user, pane, session = opened(use, tagger(epochs=50_000))
    user.click(pane.start)
    wait_for(qtbot, session, "running")
    user.enter(pane.form.numbers["rate"], "0.02")
    user.click(pane.start)
    wait_for(qtbot, session, "paused")
    paused = user.workspace.document
    assert paused.training.runs[0].rates.values == [0.02]
    user.click(pane.start)
    wait_for(qtbot, session, "running")
    session.process.child.kill()
    wait_for(qtbot, session, "idle")
    assert "process stopped" in pane.problem.text()
    assert user.workspace.document.weights.keys() == paused.weights.keys() == {"E", "W", "b", "U"}


def test_a_divergence_is_explained_and_leaves_good_weights(use, qtbot):
    user, pane, session = opened(use, tagger(optimizer="sgd", rate=1e6, clip=0))
    user.click(pane.start)
    wait_for(qtbot, session, "finished")
    assert "diverged" in pane.problem.text()
    assert user.run.loss < 10


def test_a_type_with_spaces_can_be_typed(use):
    corpus = (gx.Sentence.of("Ann read Hamlet", {"Ann": "PER", "Hamlet": "Work of art"}),)
    user, _, _ = opened(use, replace(tagger(), training=Training(corpus)))
    user.enter(user.pane("data").types, "Work of art, PER")
    assert user.workspace.document.training.options.types == ("Work of art", "PER")


def test_word_vectors_make_a_trained_model_start_anew(use, tmp_path):
    (vectors := tmp_path / "vectors.txt").write_text("paris 1 2\n")
    user, _, _ = opened(use, replace(tagger(), training=Training(options=Options(resume=True))))
    data = user.pane("data")

    def choose(dialog):
        dialog.findChild(QLineEdit).setText(str(vectors))
        dialog.accept()

    with user.answering(choose):
        user.click(data.vectors)
    options = user.workspace.document.training.options
    assert (options.vectors, options.resume) == (str(vectors), False)


def test_a_table_is_mapped_to_inputs_and_sentences_are_exported(use, tmp_path, qtbot):
    (tmp_path / "rows.csv").write_text("a,b,c,d\n1,2,0,1\n2,1,1,0\n")
    user, _, _ = opened(use, "two-layers")
    data = user.pane("data")
    data.import_file(tmp_path / "rows.csv")
    assert data.columns["y"].text() == ""
    assert "do not say which columns" in data.feeding.text()
    user.enter(data.columns["x"], "a, b")
    user.enter(data.columns["y"], "d, 1")
    assert data.feeding.text() == "Columns: x from a, b; y from d, a. Not used: c."
    assert user.workspace.document.training.numeric.columns == {"x": (0, 1), "y": (3, 0)}

    sentences = read_corpus(DATA / "two-clean.conll").sentences
    user, _, _ = opened(use, replace(tagger(), training=Training(sentences)))
    data = user.pane("data")

    def save(dialog):
        dialog.selectFile(str(tmp_path / "out.conll"))
        dialog.findChild(QLineEdit).setText(str(tmp_path / "out.conll"))
        dialog.accept()

    with user.answering(save):
        user.click(data.export)
    assert read_corpus(tmp_path / "out.conll").sentences == sentences


def test_a_tagger_of_whole_sentences_trains_explains_and_replays(use, qtbot):
    lesson = gx.set_values(gx.load("attention-tagger"), {"embedding": 8, "hidden": 16})
    options = Options(epochs=3, rate=0.02)
    user, pane, session = opened(use, replace(lesson, training=Training(options=options)))
    user.click(pane.start)
    wait_for(qtbot, session, "finished")
    history = user.workspace.document.training.runs[0]
    assert history.series["F1"].values[-1] > 0.3
    qtbot.waitUntil(lambda: pane.plot.widget.viewRange()[0][1] >= pane.plot.curves[0].x[-1])
    with qtbot.waitSignal(session.landed, timeout=PATIENCE):
        user.click(pane.plot.widget.viewport())
    assert user.window.replay_window.workspace.step.phase == "backward"
    user.window.replay_window.close()
    user.window.activateWindow()
    user.click(user.pane("sentence").why)
    slots = user.window.docks.panes["words"].found.slots
    assert tuple(slot.word for slot in slots) == user.workspace.document.sentence.words
    assert all(slot.push for slot in slots)
