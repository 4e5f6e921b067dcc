import re
from collections import Counter
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QToolButton,
)

from gradient_core import lessons, load
from gradient_explorer.paint.theme import DARK, LIGHT, magnification, theme, use_theme
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.window.command_palette import everything_in
from gradient_explorer.window.docks import Dock
from gradient_explorer.window.main_window import MainWindow


def test_theme_and_layout_are_remembered(use):
    user = use()
    user.press("Ctrl+Shift+D", "Ctrl+1")
    user.pane("values")
    user.window.close()
    use_theme(LIGHT)
    again = MainWindow(load("window-basic"))
    again.show()
    shown = {name for name, pane in again.docks.panes.items() if pane.isVisible()}
    is_dark = theme() is DARK
    again.close()
    again.deleteLater()
    use_theme(LIGHT)
    assert is_dark
    assert shown == {"sentence", "values"}


def test_every_pane_fits_a_laptop_and_so_does_the_toolbar(use):
    user = use("lstm")
    for name in user.window.docks.panes:
        user.pane(name)
        least = user.window.minimumSizeHint()
        assert least.width() <= 1366, name
        assert least.height() <= 740, name
    buttons = user.window.toolbar.findChildren(QToolButton)
    assert all(button.isVisible() for button in buttons if button.accessibleName())


def test_tabs_that_do_not_fit_are_under_more(use):
    user = use("slope")
    dock = Dock("many", [Pane(user.workspace, str(n), f"Pane number {n}") for n in range(9)])
    dock.resize(360, 200)
    dock.show()
    user.settle()
    dock.more.menu().popup(dock.pos())
    user.pick("Pane number 8")
    assert dock.current.name == "8"
    assert dock.tabs.currentIndex() == 8
    assert 0 < dock.tabs.tabRect(8).right() <= dock.more.x()
    dock.close()


def test_no_key_has_two_meanings(use):
    actions = use().window.commands.by_name.values()
    keys = Counter(keys.toString() for action in actions for keys in action.shortcuts())
    assert [name for name, count in keys.items() if count > 1] == []


def test_the_palette_offers_every_command_and_the_controls_of_panes(use):
    user = use("vanishing")
    offered = {entry.names[0] for entry in everything_in(user.window)}
    assert {action.text() for action in user.window.commands.by_name.values()} <= offered
    user.press("Ctrl+K")
    user.type("unroll\n")
    assert user.canvas.is_unrolled
    user.press("Ctrl+K")
    user.type("norms: pin\n")
    assert len(user.window.docks.panes["norms"].pinned) == 1


def test_every_control_has_a_name_and_a_tooltip(open_window):
    window = open_window("rnn")
    controls = [
        control
        for kind in (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit)
        for control in window.findChildren(kind)
        if not control.objectName().startswith(("qt_", "Scroll"))
        and control.metaObject().className() != "QTableCornerButton"
        and not isinstance(control.parent(), QMenu | QComboBox)
    ]
    assert controls
    assert [c for c in controls if not (c.accessibleName() and c.toolTip())] == []


def test_a_lesson_is_picked_from_the_gallery(use, qtbot):
    user = use("slope")
    user.press("Ctrl+Shift+O")
    gallery = QApplication.activeModalWidget()
    qtbot.waitUntil(lambda: len(gallery.tiles.sketches) > 2)
    user.click(gallery.list.viewport(), gallery.list.visualItemRect(gallery.list.item(1)).center())
    user.press("Right")
    third = list(lessons().values())[2]
    assert gallery.guidance.text().startswith(third.guidance[:20])
    user.press("Return")
    assert user.workspace.document.title == third.title


def test_presenting_enlarges_the_type_and_leaving_restores_the_layout(use):
    user = use("scalar-rnn")
    panes, small = user.window.docks.panes, user.window.banner.text.fontMetrics().height()
    user.press("Shift+F5")
    assert user.window.banner.text.fontMetrics().height() > 1.15 * small
    assert not panes["equations"].isVisible()
    columns = panes["timeline"].columns
    user.click(columns.viewport(), columns.cell_rect(1, 0).center() * magnification())
    assert user.workspace.step.t == 2
    user.press("Shift+F5")
    assert magnification() == 1
    assert panes["equations"].isVisible()


def test_escape_ends_a_presentation_from_any_pane(use):
    user = use("scalar-rnn")
    user.press("Right")
    zoom = user.canvas.camera.zoom
    user.press("Shift+F5")
    assert user.canvas.camera.zoom > 1.2 * zoom
    user.click(user.pane("equations").editor.viewport())
    user.press("Esc")
    assert magnification() == 1


def test_the_keys_in_the_tour_are_the_window_s(use):
    actions = use().window.commands.by_name.values()
    keys = {keys.toString() for action in actions for keys in action.shortcuts()}
    keys |= {chord.partition(", ")[0] for chord in keys}
    tour = (Path(__file__).parents[3] / "docs" / "tour.md").read_text("utf-8")
    tables = tour.partition("## Stepping")[2].partition("## Keeping")[0]
    rows = [line.split("|", 2)[2] for line in tables.split("\n") if line.startswith("|")]
    listed = set(re.findall("`(.+?)`", " ".join(rows)))
    assert len(listed) > 40
    assert listed <= keys


def test_a_presenter_s_keys_step_wherever_the_keyboard_was(use):
    user = use("scalar-rnn")
    user.click(user.pane("equations").editor.viewport())
    user.press("Shift+F5", "Right")
    first = user.workspace.cursor
    user.press("PgDown", "PgDown", "PgUp", "PgUp", "Esc", "Esc")
    assert user.workspace.cursor == first > 0
    user.click(user.pane("equations").editor.viewport())
    user.click(user.window.toolbar.buttons["back"])
    user.press("Right")
    assert user.workspace.cursor == first


def test_the_first_tab_stays_in_sight_when_others_go_under_more(use):
    user = use("rnn")
    dock = user.window.docks.dock_of("step")
    user.pane("practice")
    user.window.resizeDocks([dock], [250], Qt.Orientation.Horizontal)
    user.pane("step")
    assert dock.more.isVisible()
    assert dock.tabs.rect().contains(dock.tabs.tabRect(0))
