"""Keys, fonts and packaging, on computers that are set up differently."""

import configparser
import os
import subprocess
import sys
import tomllib
from itertools import permutations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QAction, QKeySequence, QShortcut

from gradient_core import parse
from gradient_explorer.exporting.formats import export
from gradient_explorer.window.actions import STANDARD_KEYS

ROOT = Path(__file__).parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
#: In Qt's words, where Ctrl is ⌘ and Alt is ⌥.
TAKEN_BY_MACOS = """Ctrl+Space Ctrl+Alt+Space Ctrl+` Ctrl+Shift+` Ctrl+Tab Ctrl+Shift+Tab Ctrl+H
Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+W Ctrl+, Ctrl+? Ctrl+Shift+/ Ctrl+Shift+Q Ctrl+Shift+3
Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+6 Ctrl+Alt+Esc Ctrl+F1 Ctrl+F2 Ctrl+F3 Ctrl+F5 F11 Shift+F11
F12 Shift+F12"""


def all_keys(window):
    holders = [*window.findChildren(QAction), *window.findChildren(QShortcut)]
    return [
        keys
        for each in holders
        for keys in (each.shortcuts() if isinstance(each, QAction) else each.keys())
    ]


def test_no_key_is_one_that_macos_takes(use):
    strokes = {
        QKeySequence(keys[n]).toString()
        for keys in all_keys(use().window)
        for n in range(keys.count())
    }
    assert {"Ctrl+K", "Ctrl+E", "F7"} <= strokes
    assert strokes.isdisjoint(TAKEN_BY_MACOS.split())
    # With Alt a letter or a digit types a symbol, and Meta belongs to the system.
    assert [s for s in strokes if "Meta+" in s or ("Alt+" in s and s[-2] == "+")] == []


def test_no_key_is_another_or_its_beginning(use):
    pairs = permutations(all_keys(use().window), 2)
    no_match = QKeySequence.SequenceMatch.NoMatch
    assert [(a.toString(), b.toString()) for a, b in pairs if a.matches(b) != no_match] == []


def test_the_system_s_own_keys_come_first(use):
    actions = use().window.commands
    for name, standard in STANDARD_KEYS.items():
        own = QKeySequence.keyBindings(standard)
        assert actions[name].shortcuts()[: len(own)] == own


def test_the_panes_past_the_ninth_have_keys_too(use):
    user = use("scalar-rnn")
    pane = list(user.window.docks.panes.values())[9]
    was_visible = pane.isVisible()
    user.press("Ctrl+Shift+M", "1")
    assert pane.isVisible() != was_visible


def test_an_svg_names_fonts_that_other_programs_know(tmp_path):
    export(parse("x = 4\ny = x ** 3"), path := tmp_path / "a.svg")
    stacks = {each.get("font-family") for each in ElementTree.parse(path).iter()} - {None}
    assert stacks
    for stack in stacks:
        assert "Sans Serif" not in stack
        assert "'Arial'" in stack
        assert stack.endswith(", sans-serif")


def started(tmp_path, report, *arguments, **environment):
    """Starts the app as a desktop does, and prints `report` once its window is up."""
    script = f"""
import os, pkgutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox
from gradient_explorer.window.launch import application

def look():
    window = next(w for w in application().topLevelWidgets() if isinstance(w, QMainWindow))
    try:
        print({report}, flush=True)
    finally:
        os._exit(0)

QTimer.singleShot(0, application(), look)
pkgutil.resolve_name({PROJECT["gui-scripts"]["gradient-explorer-window"]!r})()
"""
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=tmp_path,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert done.stdout, done.stderr
    return done.stdout


def test_from_a_launcher_the_window_has_its_icon_and_tells_of_a_bad_file(tmp_path):
    (tmp_path / "bad.grad").write_text("y = tahn(1)")
    icon = "window.windowIcon().pixmap(32).toImage().pixelColor(16, 16).alpha()"
    said = "window.findChild(QMessageBox).text()"
    printed = started(tmp_path, f"{icon}, {said}", "bad.grad")
    assert printed.startswith("255 ")
    assert "did you mean tanh?" in printed


def test_the_desktop_entry_starts_the_gui_script():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(ROOT / "scripts" / "gradient-explorer.desktop", "utf-8")
    assert entry["Desktop Entry"]["Exec"].split()[0] in PROJECT["gui-scripts"]


@pytest.mark.skipif(sys.platform != "linux", reason="fontconfig hides the fonts")
def test_without_a_korean_font_the_window_is_in_english_and_says_what_it_needs(tmp_path):
    (fonts := tmp_path / "fonts.conf").write_text(
        "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>"
    )
    texts = "[a.text() for menu in window.findChildren(QMenu) for a in menu.actions()]"
    printed = started(tmp_path, texts, LC_ALL="ko_KR.UTF-8", FONTCONFIG_FILE=str(fonts))
    assert "'Undo'" in printed
    assert "Korean (needs a font)" in printed
    assert not any("가" <= letter <= "힣" for letter in printed)
