"""Turns a known mistake on, and compares its gradients with the right ones."""

from functools import partial

from gradient_core.checking.check_reports import error_text
from gradient_core.checking.claims import Claim
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.switch import Bug, bug_stages
from gradient_core.keys import NOWHERE, Key
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Text, heading, note
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.debug_view import MOST_LISTED, DebugView, verdict_row
from gradient_explorer.panes.debugging.my_gradients_view import caption, comparison
from gradient_explorer.widgets.controls import choice, row, show_choices


class MistakeView(DebugView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "switch", tr("Turn a bug on"))
        self._by_caption = {caption(name): name for name in (None, *MISTAKES)}
        self.mistake = choice(tr("The mistake to make in the backward pass"), self._turn_on)
        self.add(row(tr("Bug"), self.mistake, None), self.sheet)
        self.bug: Bug | None = None
        self._made: str | None = None
        self._shown = NOWHERE

    def _turn_on(self, chosen: str) -> None:
        mistake = self._by_caption[chosen]
        text = tr("Turn a bug on") if mistake else tr("Turn the bug off")
        self.workspace.set_training(text, mistake=mistake)

    def refresh(self) -> None:
        mistake = self.workspace.document.training.mistake
        show_choices(self.mistake, list(self._by_caption), caption(mistake))
        if mistake != self._made:
            self.forget()
        super().refresh()

    def compute(self) -> None:
        self.bug, self._made = None, self.workspace.document.training.mistake
        if self._made:
            self.worker.start(bug_stages(self.workspace.run, self._made), self._show_bug)
        self.redraw()

    def _show_bug(self, bug: Bug) -> None:
        self.bug = bug
        self.redraw()

    def _pick(self, name: Key) -> None:
        self._shown = name
        self.redraw()

    def redraw(self) -> None:
        scope = note(tr("Training makes this mistake too. The steps on the graph stay right."))
        if (bug := self.bug) is None:
            text = tr("Choose a mistake, to see what it does to the gradients and to training.")
            self.show_blocks([] if self._made else [note(text)])
            return
        blocks: list[Block] = [
            Text(tr(MISTAKES[bug.mistake].description), theme().error, bold=True)
        ]
        wrong = [name for name, claim in bug.claims.items() if not claim.is_right]
        if bug.slip is None:
            blocks.append(Text(tr("This model has no place to make it.")))
        elif not wrong:
            blocks += [Text(tr("With these inputs it changes no gradient.")), scope]
        else:
            claim = bug.claims[self._shown if self._shown in bug.claims else wrong[0]]
            blocks += [
                Text(tr("Here {how}.", how=tr(bug.slip.variant))),
                scope,
                heading(claim.name),
            ]
            blocks += comparison(self, claim, tr("With the bug"))
            blocks += map(self._row, list(bug.claims.values())[:MOST_LISTED])
        self.show_blocks(blocks, 5)
        self.mark(dict.fromkeys(wrong, ("error", tr("✗ changed"))))

    def _row(self, claim: Claim) -> Block:
        tone, text = ("local", tr("✓ same")) if claim.is_right else ("error", tr("✗ changed"))
        hint, clicked = tr("Compare this gradient"), partial(self._pick, claim.name)
        return verdict_row(claim.name, text, tone, tr(error_text(claim)), clicked, hint)
