"""Every command of the window, declared once: its menu, its words, its keys and what it does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from gradient_explorer.paint.theme import DARK, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.window.gallery import show_gallery

if TYPE_CHECKING:
    from gradient_explorer.window.main_window import MainWindow


Standard = QKeySequence.StandardKey
#: These commands answer to the system's own keys as well, where it has any.
STANDARD_KEYS = {
    "new": Standard.New,
    "open": Standard.Open,
    "save": Standard.Save,
    "save-as": Standard.SaveAs,
    "quit": Standard.Quit,
    "undo": Standard.Undo,
    "redo": Standard.Redo,
    "cut": Standard.Cut,
    "copy": Standard.Copy,
    "paste": Standard.Paste,
    "select-all": Standard.SelectAll,
    "find": Standard.Find,
    "zoom-in": Standard.ZoomIn,
    "zoom-out": Standard.ZoomOut,
}


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    #: Key sequences, parted by spaces.
    keys: str
    run: Callable[[], object]
    #: For a switch, whether it is on.
    checked: Callable[[], bool] | None = None
    #: Whether its keys work only while the canvas has the focus.
    on_canvas: bool = False

    @property
    def shortcuts(self) -> list[QKeySequence]:
        """The first is the one that menus show."""
        found = QKeySequence.keyBindings(STANDARD_KEYS.get(self.name, Standard.UnknownKey))
        return found + [keys for keys in map(QKeySequence, self.keys.split()) if keys not in found]


#: None stands for a separator.
Menu = list[Command | None]


def file_menu(window: "MainWindow") -> Menu:
    files = window.files
    return [
        Command("new", tr("New"), "Ctrl+N", files.new),
        Command("open", tr("Open…"), "Ctrl+O", files.choose_and_open),
        Command("gallery", tr("Lesson gallery…"), "Ctrl+Shift+O", partial(show_gallery, files)),
        None,
        Command("save", tr("Save"), "Ctrl+S", files.save),
        Command("save-as", tr("Save as…"), "Ctrl+Shift+S", files.save_as),
        None,
        Command("quit", tr("Quit"), "Ctrl+Q", window.close),
    ]


def _escape(window: "MainWindow") -> None:
    """With nothing to let go of, it ends a presentation."""
    if not window.workspace.selection and not window.canvas.editor.wire:
        window.docks.presentation.leave()
    window.workspace.select([])
    window.canvas.editor.select_wire(None)


def edit_menu(window: "MainWindow") -> Menu:
    editor, on_canvas = window.canvas.editor, partial(Command, on_canvas=True)
    return [
        Command("undo", tr("Undo"), "Ctrl+Z", window.workspace.undo),
        Command("redo", tr("Redo"), "Ctrl+Shift+Z Ctrl+Y", window.workspace.redo),
        None,
        on_canvas("cut", tr("Cut"), "Ctrl+X", window.canvas.copier.cut),
        on_canvas("copy", tr("Copy"), "Ctrl+C", window.canvas.copier.copy),
        on_canvas("paste", tr("Paste"), "Ctrl+V", window.canvas.copier.paste),
        on_canvas("duplicate", tr("Duplicate"), "Ctrl+D", window.canvas.copier.duplicate),
        on_canvas("delete", tr("Delete"), "Del Backspace", editor.delete),
        None,
        on_canvas("select-all", tr("Select all"), "Ctrl+A", editor.select_all),
        on_canvas("select-none", tr("Select nothing"), "Esc", partial(_escape, window)),
        on_canvas("next-node", tr("Select the next node"), "Down", partial(editor.select_next, +1)),
        on_canvas(
            "previous-node", tr("Select the previous node"), "Up", partial(editor.select_next, -1)
        ),
        Command("find", tr("Find a node…"), "Ctrl+F", editor.find),
    ]


def graph_menu(window: "MainWindow") -> Menu:
    editor, on_canvas = window.canvas.editor, partial(Command, on_canvas=True)
    moves = (
        ("Left", tr("Move left"), -20, 0),
        ("Right", tr("Move right"), 20, 0),
        ("Up", tr("Move up"), 0, -20),
        ("Down", tr("Move down"), 0, 20),
    )
    return [
        Command("add", tr("Add a node…"), "A Ins", editor.search_operations),
        on_canvas("wire", tr("Wire an input…"), "W", editor.search_source),
        on_canvas("rename", tr("Rename"), "F2", editor.rename),
        on_canvas("swap", tr("Swap the operation…"), "S", editor.search_swap),
        None,
        on_canvas("output", tr("Differentiate this node"), "O", editor.set_output),
        on_canvas("freeze", tr("Freeze or thaw the parameter"), "P", editor.toggle_frozen),
        on_canvas("cut-gradient", tr("Cut or restore the wire's gradient"), "X", editor.toggle_cut),
        None,
        on_canvas("fold", tr("Fold or unfold"), "G", editor.toggle_fold),
        Command(
            "fold-all",
            tr("One card for each equation"),
            "Ctrl+G",
            editor.toggle_all_folds,
            lambda: bool(window.workspace.document.folds),
        ),
        Command("tidy", tr("Tidy the layout"), "Ctrl+L", editor.tidy),
        None,
        *(
            on_canvas(
                f"move-{key.lower()}", text, f"Alt+{key}", partial(editor.nudge_cards, dx, dy)
            )
            for key, text, dx, dy in moves
        ),
    ]


def run_menu(window: "MainWindow") -> Menu:
    workspace, player = window.workspace, window.player

    def page(direction: int) -> None:
        """A presenter's remote control sends these keys."""
        (player.step if window.docks.presentation.is_on else player.shift_time)(direction)

    return [
        Command("step", tr("Step"), "Right F10", partial(player.step, +1)),
        Command("back", tr("Back"), "Left Shift+F10", partial(player.step, -1)),
        Command(
            "into", tr("Step into a folded card"), "Shift+Right F7", partial(player.step_into, +1)
        ),
        Command(
            "back-into",
            tr("Back into a folded card"),
            "Shift+Left Shift+F7",
            partial(player.step_into, -1),
        ),
        Command("later", tr("The same step at t + 1"), "PgDown", partial(page, +1)),
        Command("earlier", tr("The same step at t − 1"), "PgUp", partial(page, -1)),
        Command("start", tr("To the start"), "Home", partial(player.jump, 0)),
        Command("end", tr("To the end"), "End", partial(player.jump, -1)),
        None,
        Command("play", tr("Play or pause"), "Space F6", player.toggle),
        Command("faster", tr("Faster"), "]", lambda: player.set_speed(player.speed + 1)),
        Command("slower", tr("Slower"), "[", lambda: player.set_speed(player.speed - 1)),
        None,
        Command(
            "run-to",
            tr("Run to the selected node"),
            "R F4",
            lambda: player.run_to(workspace.selection),
        ),
        Command("continue", tr("Run to the next breakpoint"), "F5", player.run_to_breakpoint),
        Command(
            "breakpoint",
            tr("Set or clear a breakpoint"),
            "B F9",
            lambda: workspace.toggle_breakpoints(workspace.selection),
        ),
        Command(
            "stop-at-nan",
            tr("Stop at the first NaN or infinity"),
            "Shift+F9",
            player.toggle_non_finite,
            lambda: player.stops_at_non_finite,
        ),
        None,
        Command("update", tr("Keep the updated weights"), "Ctrl+U", workspace.apply_update),
    ]


def view_menu(window: "MainWindow") -> Menu:
    canvas, workspace, presentation = window.canvas, window.workspace, window.docks.presentation
    return [
        Command("fit", tr("Fit the graph"), "F Ctrl+0", canvas.fit),
        Command("zoom-in", tr("Zoom in"), "Ctrl++ Ctrl+=", partial(canvas.camera.zoom_by, 1.25)),
        Command("zoom-out", tr("Zoom out"), "Ctrl+-", partial(canvas.camera.zoom_by, 0.8)),
        Command(
            "follow",
            tr("Follow the current step"),
            "Ctrl+Shift+F",
            canvas.toggle_following,
            lambda: canvas.follows_step,
        ),
        Command(
            "unroll", tr("Unroll in time"), "U", canvas.toggle_unrolled, lambda: canvas.is_unrolled
        ),
        Command(
            "form",
            tr("Gradients as rows (Jacobian form)"),
            "Ctrl+J",
            workspace.toggle_form,
            lambda: workspace.jacobian_form,
        ),
        None,
        Command(
            "palette",
            tr("Find a command…"),
            "Ctrl+K Ctrl+Shift+P",
            lambda: window.commands.search(),
        ),
        Command(
            "dark", tr("Dark theme"), "Ctrl+Shift+D", window.toggle_theme, lambda: theme() is DARK
        ),
        Command(
            "present",
            tr("Present, in large type"),
            "Shift+F5",
            presentation.toggle,
            lambda: presentation.is_on,
        ),
        Command(
            "guidance",
            tr("The lesson's guidance"),
            "F1",
            window.banner.toggle,
            lambda: window.banner.is_wanted,
        ),
    ]


def panes_menu(window: "MainWindow") -> Menu:
    docks = window.docks
    keys = [
        *(f"Ctrl+{digit}" for digit in "123456789"),
        *(f"Ctrl+Shift+M,{digit}" for digit in "1234567890"),
    ]
    return [
        Command("pane-graph", tr("Graph"), "Ctrl+Shift+G", window.canvas.setFocus),
        *(
            Command(
                f"pane-{pane.name}",
                pane.title,
                key,
                partial(docks.toggle, pane.name),
                pane.isVisible,
            )
            for pane, key in zip(docks.panes.values(), chain(keys, repeat("")), strict=False)
        ),
        None,
        Command("reset-layout", tr("Reset the layout"), "Ctrl+Shift+R", docks.reset),
    ]


def menus(window: "MainWindow") -> dict[str, Menu]:
    return {
        tr("&File"): file_menu(window),
        tr("&Edit"): edit_menu(window),
        tr("&Graph"): graph_menu(window),
        tr("&Run"): run_menu(window),
        tr("&View"): view_menu(window),
        tr("&Panes"): panes_menu(window),
    }


#: The commands in the canvas's context menu, by what was clicked.
CONTEXT_MENUS = {
    "node": [
        "run-to",
        "breakpoint",
        "",
        "rename",
        "swap",
        "wire",
        "output",
        "freeze",
        "fold",
        "",
        "copy",
        "duplicate",
        "delete",
    ],
    "wire": ["cut-gradient", "delete"],
    "ground": ["add", "paste", "", "fold-all", "unroll", "tidy", "fit"],
}
