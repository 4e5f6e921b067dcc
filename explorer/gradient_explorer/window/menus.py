"""The menus. Each command is declared once here, with its words, its keys and what it does."""

from collections.abc import Callable
from functools import partial
from itertools import chain, repeat
from typing import TYPE_CHECKING

from gradient_core.document.folds import has_folds
from gradient_explorer.paint.theme import DARK, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.window.actions import Command, Menu
from gradient_explorer.window.command_palette import show_palette
from gradient_explorer.window.gallery import show_gallery
from gradient_explorer.window.workbench import Workbench

if TYPE_CHECKING:
    from gradient_explorer.window.exporter import Exporter

PICTURES = ".png .svg .pdf"


def file_menu(window: Workbench) -> Menu:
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


def edit_menu(window: Workbench) -> Menu:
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
        on_canvas("select-none", tr("Select nothing"), "Esc", editor.select_nothing),
        on_canvas("next-node", tr("Select the next node"), "Down", partial(editor.select_next, +1)),
        on_canvas(
            "previous-node", tr("Select the previous node"), "Up", partial(editor.select_next, -1)
        ),
        Command("find", tr("Find a node…"), "Ctrl+F", editor.find),
    ]


def graph_menu(window: Workbench) -> Menu:
    editor, on_canvas = window.canvas.editor, partial(Command, on_canvas=True)
    grouper = window.canvas.grouper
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
        on_canvas("fold", tr("Fold or unfold"), "G", grouper.toggle_fold),
        on_canvas("make-block", tr("Make a block…"), "Shift+G", grouper.make_block),
        Command(
            "fold-all",
            tr("One card for each equation"),
            "Ctrl+G",
            grouper.toggle_all_folds,
            lambda: has_folds(window.workspace.document),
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


def run_menu(window: Workbench) -> Menu:
    workspace, player = window.workspace, window.player

    def page(direction: int) -> None:
        """A presenter's remote control sends Page Up and Page Down, so in a talk they step."""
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


def view_menu(window: Workbench) -> Menu:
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
            partial(show_palette, window),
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


def panes_menu(window: Workbench) -> Menu:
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


def training_menu(window: Workbench) -> Menu:
    session = window.session

    def show(then: Callable[[], object] = lambda: None) -> None:
        session.is_wanted = True
        window.docks.show("training")
        then()

    return [
        Command("train", tr("Train this model"), "Ctrl+R", show),
        None,
        Command(
            "start-training",
            tr("Start, pause or resume"),
            "Ctrl+Return",
            lambda: show(session.toggle),
        ),
        Command(
            "one-update",
            tr("Take one update"),
            "Ctrl+Shift+Return",
            lambda: show(lambda: session.go("step")),
        ),
        Command("stop-training", tr("Stop training"), "Ctrl+.", session.stop),
    ]


def export_menu(window: Workbench) -> Menu:
    """Ctrl+E and a letter writes a file. Ctrl+Shift+C and a letter copies."""

    def exporter() -> "Exporter":
        # It is imported here so that the window starts sooner.
        from gradient_explorer.window.exporter import Exporter

        return Exporter(window)

    def to_file(name: str, text: str, letter: str, endings: str, kind: str = "") -> Command:
        def run() -> None:
            exporter().to_file(text.removesuffix("…"), kind or name, endings.split())

        return Command(f"export-{name}", text, f"Ctrl+E,{letter}", run)

    def picture(subject: str, text: str, letter: str) -> Command:
        keys = f"Ctrl+Shift+C,{letter}"
        return Command(f"copy-{subject}", text, keys, lambda: exporter().copy_picture(subject))

    def tensor(form: str, text: str, letter: str) -> Command:
        keys = f"Ctrl+Shift+C,{letter}"
        return Command(f"copy-{form}", text, keys, lambda: exporter().copy_tensor(form))

    return [
        Command("capture", tr("Capture a snapshot"), "Ctrl+T", window.snapshots.capture),
        to_file("snapshot", tr("Snapshot as JSON or NPZ…"), "S", ".json .npz"),
        to_file("numbers", tr("Values and gradients as CSV…"), "V", ".csv"),
        to_file("curves-csv", tr("Training curves as CSV…"), "U", ".csv", "curves"),
        None,
        to_file("graph", tr("Picture of the graph…"), "G", PICTURES),
        to_file("inspector", tr("Picture of this step…"), "I", PICTURES),
        to_file("timeline", tr("Picture of the timeline…"), "T", PICTURES),
        to_file("curves", tr("Picture of the training curves…"), "C", PICTURES),
        to_file("steps", tr("PDF with a page for each step…"), "P", ".pdf"),
        to_file("replay", tr("Web page that steps through the pass…"), "H", ".html"),
        None,
        to_file("derivation", tr("Derivation as LaTeX…"), "D", ".tex"),
        to_file("worksheet", tr("Worksheets with an answer key…"), "W", ".pdf .tex"),
        to_file("numpy", tr("NumPy script…"), "N", ".py"),
        to_file("torch", tr("PyTorch module…"), "M", ".py"),
        None,
        picture("graph", tr("Copy a picture of the graph"), "G"),
        picture("inspector", tr("Copy a picture of this step"), "I"),
        picture("timeline", tr("Copy a picture of the timeline"), "T"),
        picture("curves", tr("Copy a picture of the training curves"), "C"),
        tensor("numpy", tr("Copy a tensor as NumPy…"), "N"),
        tensor("latex", tr("Copy a tensor as LaTeX…"), "L"),
        tensor("text", tr("Copy a tensor for a spreadsheet…"), "S"),
    ]


def menus(window: Workbench) -> dict[str, Menu]:
    return {
        tr("&File"): file_menu(window),
        tr("&Edit"): edit_menu(window),
        tr("&Graph"): graph_menu(window),
        tr("&Run"): run_menu(window),
        tr("&View"): view_menu(window),
        tr("&Panes"): panes_menu(window),
        tr("&Train"): training_menu(window),
        tr("E&xport"): export_menu(window),
    }


#: The commands in the canvas's context menu, in groups, by what was clicked.
CONTEXT_MENUS = {
    "node": [
        ["run-to", "breakpoint"],
        ["rename", "swap", "wire", "output", "freeze", "fold", "make-block"],
        ["copy", "duplicate", "delete"],
    ],
    "wire": [["cut-gradient", "delete"]],
    "ground": [["add", "paste"], ["fold-all", "unroll", "tidy", "fit"]],
}
