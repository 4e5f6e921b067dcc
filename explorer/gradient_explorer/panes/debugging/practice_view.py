"""Asks for each gradient just before the backward pass reaches it."""

from gradient_core.checking.practice import SHAPE, Feedback, Practice, Question
from gradient_core.checking.variants import variant
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Box, Text, heading, note
from gradient_explorer.paint.small_multiples import node_tensor
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.debug_view import DebugView, Equation
from gradient_explorer.widgets.controls import button, line_edit, row, whole_number


class PracticeView(DebugView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "questions", tr("Practice"))
        self.answer = line_edit(tr("Your answer"), lambda _: None)
        self.answer.setPlaceholderText(tr("Your answer"))
        self.answer.returnPressed.connect(self._enter)
        self.go = button(tr("Start"), tr("Start, check the answer, or go on"), self._enter)
        self.hint = button(tr("Hint"), tr("A hint, and then the formula"), self._hint)
        self.tell = button(tr("Tell me"), tr("Show the answer"), self._tell)
        self.seed = whole_number(tr("The seed of the variant"), 1, 9999, lambda _: None)
        self.seed.setPrefix("# ")
        tip = tr("Give the model fresh, friendly numbers from this seed. Undo brings yours back.")
        self.fresh = button(tr("Variant"), tip, self._vary)
        tools = row(self.hint, self.tell, None, self.fresh, self.seed)
        self.add(row(self.answer, self.go), tools, self.sheet)
        self.practice: Practice | None = None
        #: The question on show, from 0; None before the start and after the end.
        self.number: int | None = None
        self.feedback: Feedback | None = None
        self.found = self._asked = self._hints = 0
        self._is_over = False
        self._problem = ""

    @property
    def question(self) -> Question | None:
        return (
            self.practice.questions[self.number]
            if self.practice and self.number is not None
            else None
        )

    def compute(self) -> None:
        """Start a new exercise if the numbers changed. A look at another pane does not end one."""
        if self.practice is None or self.practice.run is not self.workspace.run:
            self.practice, self.number, self._asked = Practice(self.workspace.trace), None, 0
        self.redraw()

    def _vary(self) -> None:
        seed = self.seed.value()
        if self.workspace.edit(tr("Variant"), lambda document: variant(document, seed)):
            self.seed.setValue(seed + 1)
            self.workspace.worker.finish()
            self._start()

    def _start(self) -> None:
        self.found = self._asked = 0
        self._ask(0)

    def _ask(self, number: int) -> None:
        is_left = self.practice is not None and number < len(self.practice.questions)
        self.number = number if is_left else None
        self.feedback, self._hints, self._is_over, self._problem = None, 0, False, ""
        self.answer.clear()
        if question := self.question:
            self.workspace.go_to(question.position - 1)
        self.redraw()
        self.answer.setFocus()

    def _enter(self) -> None:
        if self.practice is None or not self.workspace.run.is_complete:
            return
        if self.number is None or (question := self.question) is None:
            self._start()
        elif self._is_over:
            self._ask(self.number + 1)
        else:
            self.worker.start(self.practice.marking(question, self.answer.text()), self._marked)

    def _marked(self, feedback: Feedback) -> None:
        self.feedback, self._problem = feedback, ""
        if feedback.is_right:
            self.found += 1
            self._reveal()
        self.answer.selectAll()
        self.redraw()

    def _tell(self) -> None:
        self.worker.cancel()
        self.feedback, self._problem = None, ""
        self._reveal()
        self.redraw()
        self.answer.setFocus()

    def _reveal(self) -> None:
        self._is_over, self._asked = True, self._asked + 1
        # The next question asks for an entry of it, so it stays hidden.
        if (question := self.question) and question.kind != SHAPE:
            self.workspace.go_to(question.position)

    @property
    def _feedback_has_hint(self) -> bool:
        """Whether the reply to a wrong answer has already given the first hint."""
        if not (self.practice and self.question and self.feedback):
            return False
        return self.practice.hint(self.question) in self.feedback.text

    def _hint(self) -> None:
        self._hints = 2 if self._feedback_has_hint else self._hints + 1
        self.redraw()

    def show_problem(self, text: str) -> None:
        self.feedback, self._problem = None, text
        self.redraw()

    def redraw(self) -> None:
        question, is_open = self.question, self.question is not None and not self._is_over
        self.go.setText(tr("Answer") if is_open else tr("Next") if question else tr("Start"))
        self.hint.setEnabled(is_open and self._hints < 2)
        self.tell.setEnabled(is_open)
        self.answer.setReadOnly(not is_open)
        if question and self.practice:
            self.show_blocks(self._asking(self.practice, question))
            self.mark({question.name: ("accent", "?")} if is_open else {})
            return
        self.mark({})
        score = tr("You found {found} of {asked}.", found=self.found, asked=self._asked)
        caution = self.practice.caution if self.practice else ""
        self.show_blocks(
            [
                heading(score if self._asked else tr("Work the backward pass yourself")),
                Text(tr("The graph stops just before each gradient, and asks you for it.")),
                note(tr("Two significant digits are enough. Variant gives friendlier numbers.")),
                *([Text(tr(caution), theme().carried)] if caution else []),
            ]
        )

    def _asking(self, practice: Practice, question: Question) -> list[Block]:
        colours, count = theme(), len(practice.questions)
        blocks: list[Block] = [
            note(tr("Question {number} of {count}", number=(self.number or 0) + 1, count=count)),
            heading(tr(question.text)),
        ]
        if self._problem:
            blocks.append(Text(self._problem, colours.error))
        if self.feedback:
            blocks.append(
                Text(
                    tr(self.feedback.text),
                    colours.local if self.feedback.is_right else colours.error,
                )
            )
        if self._is_over:
            blocks.append(Text(tr("It is {answer}.", answer=question.solution), bold=True))
        elif self._hints and not self._feedback_has_hint:
            blocks.append(Text(tr(practice.hint(question))))
        if self._is_over or self._hints > 1:
            blocks.append(Box(Equation.of(practice.derivation.line(question.name))))
        for name, key, array in practice.ingredients(question):
            blocks += [note(name), node_tensor(practice.run, key, array, centred=False)]
        return blocks
