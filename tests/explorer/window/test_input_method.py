"""Real keys through IBus's Hangul engine. `make test-korean` sets that up, and runs these."""

import os
import subprocess

import pytest
from PySide6.QtWidgets import QApplication

pytestmark = pytest.mark.skipif(
    not os.environ.get("GRADIENT_EXPLORER_IBUS"), reason="needs `make test-korean`"
)

#: The keys of each word on a Korean keyboard.
KEYS = {"가중치": "rkwndcl", "서울": "tjdnf", "부산": "qntks", "입력": "dlqfur"}


@pytest.fixture
def xdotool(qtbot):
    def run(*words):
        qtbot.wait(200)  # The input method learns of a new focus over the bus.
        process = subprocess.Popen(["xdotool", *map(str, words)])
        qtbot.waitUntil(lambda: process.poll() is not None)
        qtbot.wait(200)

    return run


@pytest.fixture
def type_keys(xdotool):
    # Its Enter key is the carriage return.
    return lambda text: xdotool("type", "--delay", 60, text.replace("\n", "\r"))


def test_in_the_equations(use, type_keys):
    user = use("")
    user.pane("equations").editor.setFocus()
    type_keys(f"{KEYS['가중치']} = 2\n{KEYS['입력']} = 3 * {KEYS['가중치']} ")
    assert user.run.gradients["가중치"] == 3


def test_a_click_on_a_button_keeps_the_syllable_being_composed(use, xdotool, type_keys):
    user = use("window")
    pane = user.pane("sentence")
    pane.entry.setFocus()
    pane.entry.selectAll()
    type_keys(f"{KEYS['서울']} {KEYS['부산']}")
    assert pane.entry.text() == "서울 부"
    xdotool("mousemove", *pane.keep.mapToGlobal(pane.keep.rect().center()).toTuple(), "click", 1)
    assert user.workspace.latest.training.corpus[-1].words == ("서울", "부산")


def test_so_does_a_command(use, type_keys, qtbot):
    user = use("y = 1 # ")
    user.pane("equations").editor.setFocus()
    user.press("Ctrl+End")
    type_keys(KEYS["서울"])
    user.window.commands["fit"].trigger()
    qtbot.waitUntil(lambda: user.text == "y = 1 # 서울")


def test_in_a_node_s_name_and_in_a_search_box(use, type_keys):
    user = use("x = 2\ny = 3 * x")
    user.select("x")
    user.press("F2")
    type_keys(KEYS["입력"] + "\n")
    assert user.run.gradients["입력"] == 3
    user.press("Esc", "Ctrl+F")
    type_keys(KEYS["입력"] + "\n")
    assert user.workspace.selection == {"입력"}


def test_in_a_class_s_name(use, type_keys):
    user = use()
    pane = user.pane("sentence")
    pane.chips.label_clicked.emit(0, pane.mapToGlobal(pane.rect().center()))
    user.pick("New class")
    QApplication.activeModalWidget().activateWindow()
    type_keys(KEYS["서울"] + "\n")
    assert user.workspace.latest.sentence.labels[0] == "B-서울"
