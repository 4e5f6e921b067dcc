"""The pane "Timeline": values from left to right, then δ from right to left."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QSplitter

from gradient_core.arrays import Array, format_number, largest_size, norm, short_value
from gradient_core.explain import flow
from gradient_core.explain.recurrence import Part, Recurrence
from gradient_core.explain.step_order import FORWARD, START
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.word_labels import step_words
from gradient_core.keys import Key
from gradient_core.notation import formulas as f
from gradient_core.ops import inputs
from gradient_explorer.paint.blocks import Block, Column, Maths, Row, Text
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.timeline.step_columns import Cell, Columns, Line
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.panes.timeline.time_pane import TimePane, breakdown_text
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.sheet import Sheet


def _origin(part: Part, is_split_by_loss: bool) -> tuple[str, str]:
    """A term's caption and colour. They match a line of the table only if its numbers do too."""
    colours = theme()
    if not is_split_by_loss:
        wire = (
            tr("from step t{shift:+d}", shift=part.shift) if part.shift else tr("within this step")
        )
        return wire.replace("-", "−"), colours.text
    if part.shift:
        return tr("from the future") if part.shift > 0 else tr("from the past"), colours.carried
    return tr("own loss"), colours.accent


class TimelinePane(TimePane):
    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis, "timeline", tr("Timeline"))
        self.columns = Columns()
        self.columns.clicked.connect(self._clicked)
        self.sheet = Sheet(tr("The recurrence of δ"))
        self.sheet.setMinimumWidth(240)
        self.meaning = controls.ElidedLabel("muted", Qt.AlignmentFlag.AlignRight)
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self.columns)
        split.addWidget(self.sheet)
        split.setSizes([780, 280])
        split.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.lay_out([self.meaning], split)
        #: False in a picture, where nothing can be clicked.
        self.is_live = True
        self._recurrence: Recurrence | None = None
        #: The step whose recurrence is on show, and whether with its numbers.
        self._shown: tuple[int, bool] | None = None

    def _clicked(self, row: int, on_delta: bool) -> None:
        in_backward = self.workspace.step.phase not in (START, FORWARD)
        self.analysis.go_to(row, on_delta or in_backward)

    def show_timeline(self, timeline: Timeline) -> None:
        self._shown = None
        if self._recurrence is None or self._recurrence.timeline is not timeline:
            self._recurrence = Recurrence(timeline)
        broken = flow.breakdown(timeline)
        self.columns.show_lines(
            [*self._forward_lines(timeline), *self._backward_lines(timeline)],
            timeline.steps,
            broken.t - 1 if broken else None,
            timeline.delta[0].size,
        )
        side = {"after": tr("after the activation"), "before": tr("before the activation")}.get(
            flow.side_of_activation(timeline)
        )
        text = f"δ = ∂{timeline.run.output}/∂{timeline.state}" + (f", {side}" if side else "")
        self.meaning.setText(f"{text}. {breakdown_text(broken)}" if broken else text)
        self.follow_cursor()

    def _value_line(self, label: str, key: Key, arrows: int = 0) -> Line:
        workspace = self.workspace
        scale = largest_size(flow.value_rows(workspace.run, key))
        return Line(
            label,
            lambda row: workspace.trace.value_at(key, row + 1, workspace.cursor),
            scale=scale,
            arrows=arrows,
        )

    def _forward_lines(self, timeline: Timeline) -> list[Line]:
        workspace, run, loss = self.workspace, timeline.run, timeline.loss
        label, words = workspace.trace.notation.label, step_words(run, timeline.state)
        lines = [
            Line(tr("word") if words else "t", lambda row: words[row] if words else str(row + 1))
        ]
        for key in flow.step_inputs(run, timeline.clock)[:1]:
            if (
                not isinstance(run.graph.nodes[key].op, inputs.FromSentence)
                and key != timeline.state
            ):
                lines.append(self._value_line(tr("input {name}", name=label(key)), key))
        is_recurrent = bool(flow.loop_of(run, timeline.state))
        lines.append(
            self._value_line(
                tr("state {name}", name=label(timeline.state)),
                timeline.state,
                timeline.direction * is_recurrent,
            )
        )
        if not timeline.is_in_step:  # An encoder's steps have no output and no loss.
            return lines
        if (output := flow.step_output(run, loss)) and output != timeline.state:
            lines.append(self._value_line(tr("output {name}", name=label(output)), output))
        if loss and (losses := timeline.losses) is not None:
            remaining, judged = timeline.remaining, run.output if timeline.is_judged_whole else loss

            def is_known(*steps: int) -> bool:
                found = (workspace.trace.value_at(judged, t, workspace.cursor) for t in steps)
                return all(value is not None for value in found)

            def own_at(row: int) -> Cell:
                if not timeline.counts[row]:
                    return tr("not in {output}", output=run.output)
                return np.asarray(losses[row]) if is_known(row + 1) else None

            def remaining_at(row: int) -> Cell:
                assert remaining is not None
                return np.asarray(remaining[row]) if is_known(1, timeline.steps) else None

            name = "" if timeline.is_judged_whole else label(loss)
            lines += [
                Line(tr("own loss {name}", name=name), own_at),
                Line(tr("remaining cost"), remaining_at),
            ]
        return lines

    def _when_known(
        self, whole_at: Callable[[int], int], rows: Array | None
    ) -> Callable[[int], Cell]:
        def cell(row: int) -> Cell:
            if whole_at(row + 1) > self.workspace.cursor:
                return None
            return "…" if rows is None else np.asarray(rows[row])

        return cell

    def _backward_lines(self, timeline: Timeline) -> list[Line]:
        colours, analysis = theme(), self.analysis
        own, other = analysis.own(timeline), analysis.other(timeline)
        is_recurrent = bool(flow.loop_of(timeline.run, timeline.state))
        parts: list[tuple[str, Array | None, str]] = [
            ("δ", timeline.delta, colours.downstream),
            (tr("= own loss"), own, colours.accent),
            (
                tr("+ from the future") if timeline.direction > 0 else tr("+ from the past"),
                None if own is None else timeline.carried_of(timeline.delta, own),
                colours.carried,
            ),
        ]
        if not timeline.is_in_step:
            del parts[1:]
        if other is not None and other.any():
            parts.append((tr("of which other"), other, colours.carried))
        if timeline.delta.ndim > 1:
            parts.insert(0, ("‖δ‖", norm(timeline.delta, 1), colours.downstream))
        if (reach := analysis.reach(timeline)) is not None:
            truncated = analysis.truncated(timeline)
            parts.append(
                (
                    tr("δ truncated to {steps}", steps=reach),
                    truncated.delta if truncated else None,
                    colours.upstream,
                )
            )
        if analysis.followed is not None:
            parts.append(
                (
                    tr("from loss {k} alone", k=analysis.followed + 1),
                    analysis.followed_back(timeline),
                    colours.local,
                )
            )
        scale = largest_size(timeline.delta)
        whole_at = cache(partial(self.workspace.trace.completed_at, timeline.state))
        return [
            Line(
                label,
                self._when_known(whole_at, rows),
                code,
                scale,
                -timeline.direction * (label == "δ" and is_recurrent),
                True,
            )
            for label, rows, code in parts
        ]

    def follow_cursor(self) -> None:
        if (
            self._recurrence
            and self._recurrence.timeline is self.analysis.timeline
            and self.columns.count
        ):
            self.columns.set_current((self.analysis.marked_t or 0) - 1)
            t, state = self.analysis.t, self._recurrence.timeline.state
            shown = t, self.workspace.trace.completed_at(state, t) <= self.workspace.cursor
            if shown != self._shown:
                self._shown = shown
                self.sheet.show_page(self._page(self._recurrence, t))

    def _page(self, recurrence: Recurrence, t: int) -> Block:
        timeline, colours, workspace = recurrence.timeline, theme(), self.workspace
        is_known = (
            timeline.steps and workspace.trace.completed_at(timeline.state, t) <= workspace.cursor
        )
        lines: list[Block] = []
        for number, part in enumerate(recurrence.parts):
            origin, code = _origin(part, recurrence.is_split_by_loss)
            caption = f"{origin}: {tr(recurrence.filled_in(part, t))}" if is_known else origin
            sign = Maths.of(
                f.sign("+") if number else f.run_on(recurrence.delta(), f.sign("=")), 16
            )
            lines.append(
                Row(
                    [
                        sign,
                        Column(
                            [Maths.of(part.formula, 16, code, False), Text(caption, code, 11)], 1
                        ),
                    ],
                    widths=[34],
                )
            )
        lines += [Maths.of(meaning, 13, colours.muted, False) for meaning in recurrence.meanings()]
        if not recurrence.parts:
            lines.append(
                Text(tr("The output does not depend on this sequence, so δ is 0."), colours.muted)
            )
        elif is_known:
            lines.append(
                Text(
                    f"t = {t}:  δ = {tr(short_value(timeline.delta[t - 1]))}",
                    colours.downstream,
                    bold=True,
                )
            )
            size = largest_size(timeline.delta)
            if timeline.delta.ndim > 1 and largest_size(timeline.delta[t - 1]) < size / 20:
                text = tr(
                    "It looks pale, as all steps share one scale: ±{size}.",
                    size=format_number(size, 2),
                )
                lines.append(Text(text, colours.muted, 11))
        elif self.is_live:
            lines.append(Text(tr("Click a column's δ to fill in its numbers."), colours.muted, 11))
        if not recurrence.is_split_by_loss and timeline.is_in_step:
            text = tr("These terms split δ by wire. The table splits it by loss.")
            lines.append(Text(text, colours.muted, 11))
        return Column(lines, 5)
