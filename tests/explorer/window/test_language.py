import re
import runpy
from pathlib import Path
from string import Formatter

import pytest

from gradient_explorer.window.language import install_language
from gradient_explorer.window.preferences import preferences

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
    from gradient_explorer.look.words import tr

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
    from gradient_core import diagnose, parse
    from gradient_explorer.look.words import tr

    found = diagnose(parse("first = [1, 2]\ny = sum(tanh(first))").run(), {"first": [1, 1]})
    said = " ".join(map(tr, [found.evidence(), *found.explanation()]))
    assert set(re.findall("[a-z]{2,}", said)) == {"first", "tanh"}
