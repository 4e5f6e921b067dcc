import ast
import re
import runpy
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from string import Formatter

import pytest

from gradient_core import InputError, diagnose, parse, read_corpus
from gradient_explorer.model.home_folder import preferences
from gradient_explorer.paint.translation import tr
from gradient_explorer.window.launch import install_language

SCRIPT = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "translations.py"))
KOREAN = SCRIPT["translations"](SCRIPT["FOLDER"] / "ko.ts")


@pytest.fixture
def in_korean(qapp):
    preferences().setValue("language", "ko")
    installed = install_language(qapp)
    yield
    for translator in installed:
        qapp.removeTranslator(translator)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


def test_every_text_is_translated_with_the_same_fields_and_compiled(in_korean):

    for text in SCRIPT["texts"]():
        assert KOREAN.get(text), f"run `make translations`, and translate: {text}"
        assert fields(KOREAN[text]) == fields(text)
        assert tr(text) == KOREAN[text]


def test_the_window_and_the_lessons_speak_korean(in_korean, use):
    user = use()
    assert user.window.toolbar.buttons["step"].text() == "다음"
    assert user.window.banner.text.text().startswith("중심 단어는")
    user.press("End", "Left")
    assert "하류" in user.pane("step").sheet.page.words()


def test_a_diagnosis_speaks_korean_with_the_model_s_names_as_they_are(in_korean):

    found = diagnose(parse("first = [1, 2]\ny = sum(tanh(first))").run(), {"first": [1, 1]})
    said = " ".join(map(tr, [found.evidence(), *found.explanation()]))
    assert set(re.findall("[a-z]{2,}", said)) == {"first", "tanh"}


@pytest.mark.parametrize(
    "equations",
    [
        "A = [[1, 2]]\ny = A @ A",
        "x = [1, 2]\ny = x + [1, 2, 3]",
        "x = 1\ny = X + 1",
        "x = [1, 2]\ny = x[5]",
        "a = b\nb = a",
        "y = (1 +",
        "y = ... * 2",
    ],
)
def test_a_problem_in_the_equations_is_told_in_korean(in_korean, use, equations):
    user = use()
    pane = user.pane("equations")
    pane.editor.setFocus()
    user.press("Ctrl+A", "Del")
    pane.editor.insertPlainText(equations)
    user.workspace.collecting.emit()
    user.settle()
    assert re.search("[가-힣]", pane.problem.text())
    assert not re.search("[a-z]{2,}", pane.problem.text())


@pytest.mark.parametrize("content", [None, b"\n\n", b"Paris B-LOC\nis O x y\n\nin O\na\n"])
def test_a_bad_file_is_refused_in_korean_with_its_name_and_line(in_korean, tmp_path, content):
    path = tmp_path / "{a}.conll"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError) as raised:
        read_corpus(path)
    # A training's errors come from another process.
    said = tr(ForkingPickler.loads(ForkingPickler.dumps(raised.value.message)))
    assert said.startswith(str(path))
    assert not re.search("[a-z]{3,}", said.removeprefix(str(path)))


def test_no_error_is_worded_in_a_way_that_cannot_be_translated():
    worded = [
        f"{path.name}:{text.lineno}"
        for path, text in SCRIPT["marked"]()
        if isinstance(text, ast.JoinedStr) and path.name != "display.py"  # It precedes Qt.
    ]
    assert not worded
