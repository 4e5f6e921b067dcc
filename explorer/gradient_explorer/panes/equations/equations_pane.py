"""The pane "Equations": the document as text, in step with the canvas."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCharFormat, QTextFormat
from PySide6.QtWidgets import QTextEdit

from gradient_core import Document, InputError
from gradient_core.document.retype import read_ahead, retype
from gradient_core.errors import Span
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.dialect import MODULES
from gradient_core.language.graph import Graph, Place
from gradient_core.language.sizes import DATA_SIZES
from gradient_core.language.spellings import COMMON, functions
from gradient_core.work import as_work, in_thread
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import LONG_TEXT, Workspace
from gradient_explorer.paint.placement import without_outgrown_places
from gradient_explorer.paint.theme import colour, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.equations.text_editor import EquationEditor
from gradient_explorer.widgets.controls import label
from gradient_explorer.widgets.pane import Pane

#: A long text is applied after a pause in the typing, a shorter one at every key.
PAUSE_MILLISECONDS = 300
#: Typing after a rest of this many seconds is a new step to undo.
REST_SECONDS = 1.5
MOST_MARKED = 100


def _vocabulary(graph: Graph) -> dict[str, list[str]]:
    """The words to complete after each name and a dot, and under "" those that stand alone."""
    own = [f"{name}(" for name in functions() if name.isidentifier()]
    spelled = list(dict.fromkeys([*own, *(f"{name}(" for name in COMMON)]))
    found: dict[str, list[str]] = {"": []}
    for name in graph.names:
        if not name.step and graph.nodes[name].place is not Place.INLINE:
            found.setdefault(name.parent, []).append(name.local_name)
    inner = [word for call, words in found.items() if call for word in words]
    others = [
        *(f"{name}(" for name in graph.blocks),
        *DATA_SIZES,
        *own,
        *(f"{m}." for m in MODULES),
    ]
    found[""] = list(dict.fromkeys([*found[""], *inner, *others]))
    return dict.fromkeys(MODULES, spelled) | found


class EquationsPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "equations", tr("Equations"))
        self.editor = EquationEditor()
        self.editor.setAccessibleName(self.title)
        self.editor.setPlaceholderText("x = 4\ny = x ** 3")
        self.problem = label(style="error", wrap=True)
        self.problem.setContentsMargins(8, 2, 8, 6)
        self.add(self.editor, self.problem)
        self._is_showing = self._is_typed = self._is_pointing = False
        self._theme = theme()
        self._burst, self._last_key = object(), 0.0
        self._problems: list[tuple[Span | None, str]] = []
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(lambda: self._read(self.editor.text, self._apply))
        self.worker = Worker(self)
        self.editor.document().contentsChange.connect(self._typed)
        self.editor.cursorPositionChanged.connect(self._select_at_caret)
        workspace.collecting.connect(self._apply)
        workspace.selected.connect(self._show_selection)

    def _typed(self, position: int, removed: int, added: int) -> None:
        if not self._is_showing:
            self._is_typed = True
            self.worker.cancel()
            self._pause.start(
                PAUSE_MILLISECONDS if self.editor.document().characterCount() > LONG_TEXT else 0
            )

    def _read(self, text: str, then: Callable[[], None]) -> None:
        """Call `then` once the text is parsed. A long one is parsed on another thread."""
        if len(text) > LONG_TEXT:
            self.worker.start(in_thread(as_work(partial(read_ahead, text))), lambda _: then())
        else:
            then()

    def _apply(self) -> None:
        if not self._is_typed:
            return
        self._is_typed, text = False, self.editor.text
        if text != self.workspace.latest.typed_text:
            if monotonic() - self._last_key > REST_SECONDS:
                self._burst = object()
            self._last_key = monotonic()
            # A model that is typed from nothing has no layout to keep, until a card is moved.
            is_loose = self.workspace.began_empty and not self.workspace.latest.positions

            caret = self.editor.caret_offset()

            def change(old: Document) -> Document:
                new = retype(old, text, caret)[0]
                return replace(new, positions={}) if is_loose else without_outgrown_places(old, new)

            self.workspace.edit(tr("Typing"), change, self._burst)

    def refresh(self) -> None:
        document = self.workspace.latest
        if self._is_typed:
            return
        self._is_showing = True
        if self.editor.text != document.typed_text:
            self.editor.show_text(document.typed_text)
        if self._theme is not theme():
            self._theme = theme()
            self.editor.highlighter.rehighlight()
        self._is_showing = False
        self.editor.vocabulary = _vocabulary(document.graph)
        self._problems = []
        self._read(document.unparsed or "", self._show_problems)

    def _show_problems(self) -> None:
        unparsed, plan = self.workspace.latest.unparsed, self.workspace.run.plan
        self._problems = [(plan.graph.spans[key], cause) for key, cause in plan.problems.items()]
        if unparsed is not None and isinstance(error := read_ahead(unparsed), InputError):
            self._problems = [(error.span, error.cause)]
        self._problems.sort(key=lambda problem: problem[0].start if problem[0] else 0)
        self.problem.setVisible(bool(self._problems))
        for span, cause in self._problems[:1]:
            self.problem.setText(
                tr("Line {line}: {cause}", line=span.line, cause=tr(cause)) if span else tr(cause)
            )
        self._mark()

    @property
    def _matches_graph(self) -> bool:
        """Whether the graph's spans point into the text on show."""
        return (
            not self._is_typed and self.workspace.latest.typed_text == self.workspace.document.text
        )

    def follow_cursor(self) -> None:
        self._mark()
        self._scroll_to(self.workspace.address.node)

    def _show_selection(self) -> None:
        if not self.isVisible():  # A hidden pane's text may be out of date.
            self.invalidate()
            return
        self._mark()
        if not self._is_pointing:
            self._scroll_to(self.workspace.sole_selection or NOWHERE)

    def _scroll_to(self, key: Key) -> None:
        if key and self._matches_graph and not self.editor.hasFocus():
            cursor = self.editor.cursor_over(
                self.workspace.run.graph.spans[key], self.workspace.document.text
            )
            cursor.setPosition(cursor.selectionStart())
            self._is_showing = True
            self.editor.setTextCursor(cursor)
            self._is_showing = False

    def _mark(self) -> None:
        workspace, text, marks = self.workspace, self.workspace.latest.typed_text, []

        def mark(span: Span) -> QTextEdit.ExtraSelection:
            marks.append(QTextEdit.ExtraSelection())
            marks[-1].cursor = self.editor.cursor_over(span, text)
            return marks[-1]

        if self._is_typed:
            return
        if self._matches_graph:
            spans = workspace.run.graph.spans
            for key in list(workspace.selection)[:MOST_MARKED]:
                mark(spans[key]).format.setBackground(colour(theme().accent, 55))
            if node := workspace.address.node:
                line = mark(Span(0, spans[node].start, spans[node].start))
                line.format.setBackground(colour(theme().downstream, 30))
                line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                mark(spans[node]).format.setBackground(colour(theme().downstream, 45))
        for span, _ in self._problems[:MOST_MARKED]:
            if span:
                wave = mark(span).format
                wave.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                wave.setUnderlineColor(colour(theme().error))
                wave.setBackground(colour(theme().error, 28))
        self.editor.setExtraSelections(marks)

    def _select_at_caret(self) -> None:
        if self._is_showing or not self._matches_graph or not self.editor.hasFocus():
            return
        self._is_pointing = True
        key = self.workspace.run.graph.node_at(self.editor.caret_offset())
        self.workspace.select([key] if key else [])
        self._is_pointing = False
