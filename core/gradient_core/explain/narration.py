"""What is said about each step of a pass. This is the only place that says it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array, entry_label, format_number, short_shape
from gradient_core.explain import layer_pictures
from gradient_core.explain.derivation import Derivation
from gradient_core.explain.entry_sums import Feeders, feeders, summands
from gradient_core.explain.message import Message, array_at
from gradient_core.explain.page import (
    Block,
    Box,
    Command,
    Descent,
    Formulas,
    GoTo,
    Heading,
    Legend,
    Multiplication,
    Note,
    Numbers,
    Select,
    Sum,
    Tone,
)
from gradient_core.explain.product import (
    DOWNSTREAM,
    LOCAL,
    UPSTREAM,
    VALUE,
    Operand,
    Product,
    chain_rule,
    descent,
    product,
    pulled_formula,
)
from gradient_core.explain.step_order import FORWARD, SEED
from gradient_core.explain.stops import first_non_finite
from gradient_core.explain.trace import Arrival, Step, Trace
from gradient_core.explain.update import Update
from gradient_core.explain.word_labels import (
    axis_words,
    column_words,
    rows_in_use,
    shown_part,
    step_words,
)
from gradient_core.keys import Key
from gradient_core.notation import formulas as f
from gradient_core.notation.legend import legend
from gradient_core.ops.activations import softmax
from gradient_core.ops.convolution import CONVOLUTIONS
from gradient_core.ops.operation import Name
from gradient_core.ops.pooling import MAX_POOLINGS
from gradient_core.phrases import Phrase

MOST_LISTED, MOST_PARAMETERS, MOST_OTHER_INPUTS = 12, 24, 4
#: A longer vector is drawn as a row in either convention, to save room.
LONGEST_COLUMN = 6
#: In a larger graph, a step does not show its line of the derivation.
MOST_NODES_IN_SHORT = 100

_UNDRAWN = {
    "select": Phrase("Each entry goes back to the place it was taken from. Repeats add up."),
    "spread": Phrase("Every entry that went in gets the same share."),
}
_MIXED = Phrase("Each entry sums upstream entries, each times a slope.")
_CLICK_DOWNSTREAM = Phrase("One entry. Click another in the downstream gradient.")
_ROLES = [
    (UPSTREAM, Phrase("upstream"), Phrase("how the output depends on the node")),
    (LOCAL, Phrase("× local"), Phrase("how the node depends on its input")),
    (DOWNSTREAM, Phrase("= downstream"), Phrase("how the output depends on that input")),
]


@dataclass
class Narrator:
    trace: Trace
    jacobian_form: bool = True
    #: Whether the reader can click, so that the page may offer that.
    is_live: bool = False
    #: For a listing of all steps, which leaves out what other steps say too.
    is_brief: bool = False

    def page(
        self, step: Step, entry: int | None = None, loss_after: float | None = None
    ) -> list[Block]:
        """`entry` is the one of the step's result that is worked out, if the reader picked one.

        A live page does not wait for the loss after the update; it is told when that is known.
        """
        if step.message:
            blocks = self._backward(step, step.message, entry)
        elif step.update:
            after = loss_after if self.is_live else step.update.loss_after
            blocks = self._update(step.update, after)
        elif step.phase == FORWARD:
            blocks = self._forward(step, entry or 0)
        else:
            blocks = self._seed() if step.phase == SEED else self._start()
        heading, *rest = blocks
        bad = first_non_finite(self.trace)
        is_here = bad and bad.position == step.index
        warning = [Note(bad.describe(self.trace), Tone.ERROR)] if bad and is_here else []
        return [heading, *rest, *warning] if self.is_brief else [heading, *warning, *rest]

    def _at(self, text: str, key: Key, t: int | None) -> str:
        if t is None:
            return text
        words = step_words(self.trace.run, key)
        if words:
            return Phrase.joined("", text, Phrase(" at “{word}” (t = {t})", word=words[t - 1], t=t))
        return Phrase.joined("", text, Phrase(" at t = {t}", t=t))

    def _numbers(self, caption: str, key: Key, array: Array, role: str = "") -> Numbers:
        part, words = shown_part(self.trace.run, key, array)
        return Numbers(caption, part, role, words, column_words(self.trace.run, key))

    def _start(self) -> Iterator[Block]:
        trace, run = self.trace, self.trace.run
        if not run.graph.nodes:
            yield Heading(Phrase("An empty canvas"))
            text = Phrase(
                "Double-click the canvas to add a node, "
                "or type equations such as x = 4 and y = x ** 3."
            )
            yield Note(text, Tone.PLAIN)
        elif not run.is_complete:
            yield Heading(Phrase("Not finished yet"))
            text = Phrase(
                "The output {output} cannot be computed until these are mended:", output=run.output
            )
            yield Note(text, Tone.PLAIN)
        elif not trace.order.span(FORWARD):
            yield Heading(Phrase("Nothing to compute yet"))
            text = Phrase(
                "{output} is an input. Add an operation, and wire an input to it.",
                output=run.output,
            )
            yield Note(text, Tone.PLAIN)
        else:
            yield from self._invitation()
        for key, cause in list(run.plan.problems.items())[:MOST_LISTED]:
            text = Phrase.joined(": ", trace.notation.label(key), cause)
            yield Box([Note(text, Tone.ERROR)], Select(key))

    def _invitation(self) -> Iterator[Block]:
        yield Heading(
            Phrase("Press Step, or the → key") if self.is_live else Phrase("The pass begins")
        )
        text = Phrase(
            "Going forward computes {output}. Then the gradient goes back, wire by wire:",
            output=self.trace.run.output,
        )
        yield Note(text, Tone.PLAIN)
        yield Legend(_ROLES)
        yield from map(Note, self.trace.run.remarks)
        if self.is_live:
            yield Note(
                Phrase("Double-click a node to run to it. Click one to see all its numbers.")
            )

    def _forward(self, step: Step, entry: int) -> Iterator[Block]:
        assert step.value is not None
        run, notation = self.trace.run, self.trace.notation
        title = Phrase("Forward: {node}", node=notation.label(step.node))
        yield Heading(self._at(title, step.node, step.t))
        yield Formulas([(notation.definition(step.node), "")], is_main=True)
        if not self.is_brief:
            yield Note(Phrase(run.graph.nodes[step.node].op.summary))
        result = Phrase("Result · {shape}", shape=short_shape(step.value.shape))
        shown = self._numbers(result, step.node, step.value, VALUE)
        if self.is_brief and step.t:
            yield shown
            return
        weights = list(layer_pictures.attention_weights(run, step.node, step.t))
        if run.graph.nodes[step.node].op in CONVOLUTIONS:
            entry = min(entry, step.value.size - 1)
            name = f"{self._short_name(step.node)}{entry_label(step.value.shape, entry)}"
            yield replace(shown, lit=[entry], is_pickable=True)
            yield self._offer(Phrase("One entry. Click another in the result."))
            yield layer_pictures.forward_patch(run, step.node, step.t, entry, name)
        elif not weights or run.graph.nodes[step.node].op is not softmax:
            yield shown
        yield from weights
        if self.is_brief:
            return
        for source, t in list(dict.fromkeys(self.trace.inputs_of(step.node, step.t)))[:MOST_LISTED]:
            value, node = array_at(run, Name("value", source), t), run.graph.nodes[source]
            if value.ndim or node.named or node.inputs:
                name = self._at(notation.label(source), source, None if t == step.t else t)
                caption = Phrase("from {node} · {shape}", node=name, shape=short_shape(value.shape))
                yield self._numbers(caption, source, value)

    def _seed(self) -> Iterator[Block]:
        run = self.trace.run
        yield Heading(Phrase("The backward pass begins"))
        seed = f.equation(self.trace.notation.gradient(run.output), f.ONE)
        yield Formulas([(seed, UPSTREAM)], is_main=True)
        known = Phrase(
            "Every value is known now, and {output} = {loss}.",
            output=run.output,
            loss=format_number(run.loss, 6),
        )
        yield Note(known, Tone.PLAIN)
        why = Phrase(
            "The output changes one for one with itself. That 1 is the first upstream gradient."
        )
        yield Note(why, Tone.PLAIN)
        yield from map(Note, self.trace.run.remarks)

    def _backward(self, step: Step, message: Message, entry: int | None) -> Iterator[Block]:
        notation, node = self.trace.notation, self.trace.graph.nodes[message.node]
        source = notation.label(message.source)
        if node.is_delay:
            through = Phrase("Through the delay to {input}", input=source)
            title = self._at(through, message.node, message.source_t)
        else:
            through = Phrase(
                "Back through {operation} to {input}", operation=node.op.spelling, input=source
            )
            title = self._at(through, message.node, step.t)
        yield Heading(title)
        upstream, local, downstream = chain_rule(message, notation)
        rule = [(upstream, UPSTREAM), (local, LOCAL), (f.sign("="), ""), (downstream, DOWNSTREAM)]
        if not self.is_brief:
            yield Formulas(rule, is_main=True)
        worked = product(message, notation, self.jacobian_form)
        left, right = (
            self._with_words(each, message.node, worked) for each in (worked.left, worked.right)
        )
        result = self._with_words(worked.result, message.source, worked)
        worked = replace(worked, left=left, right=right, result=result)
        # A listing would repeat the picture of a layer at every time step.
        is_traced = not (worked.kind or (self.is_brief and step.t)) and message.downstream.size > 0
        is_traced = is_traced and rows_in_use(self.trace.run, message.source) is None
        if entry is None:  # Where entries are only routed, the first may well get nothing.
            entry = int(np.abs(message.downstream).argmax()) if is_traced else 0
        entry = min(entry, message.downstream.size - 1)
        undrawn = _UNDRAWN.get(message.rule.structure, _MIXED)
        shown = Multiplication(worked, entry, undrawn)
        if not self.is_brief:
            yield from layer_pictures.attention_weights(self.trace.run, message.node, message.t)
        yield from self._traced(message, shown) if is_traced else [shown]
        if message.undoes_broadcast:
            yield Note(
                Phrase("The input was broadcast, so the products are summed back to its shape.")
            )
        if node.op.going_back and not self.is_brief:
            yield Note(Phrase(node.op.going_back), Tone.PLAIN)
        if message.rule.remark:
            yield from map(Note, [*legend([worked.result.formula]), message.rule.remark])
        if self.is_brief:
            if self.trace.completed_at(message.source, message.source_t) == step.index:
                yield from self._sum(message.source, message.source_t, step.index, DOWNSTREAM)
            return
        for key in list(dict.fromkeys([message.node, message.source, *node.sources]))[:MOST_LISTED]:
            if (label := notation.label(key)) != (written := notation.as_written(key)):
                yield Note(f"{label} = {written}")
        if worked.kind and max(message.upstream.size, message.downstream.size) > 1:
            yield Box([self._offer(_CLICK_DOWNSTREAM), Note(worked.worked(entry), Tone.PLAIN)])
        yield from self._sum(message.source, message.source_t, step.index, DOWNSTREAM, message)
        yield from self._in_short(message.source, step.index)
        yield from self._other_inputs(message)
        yield from self._sum(message.node, message.t, step.index, UPSTREAM)
        if worked.kind == "@":
            rows = Phrase("Jacobian form: a vector's gradient is a row.")
            shapes = Phrase("Shape convention: a gradient has its variable's shape.")
            convention = Note(rows if self.jacobian_form else shapes)
            hint = Phrase("Click for the other convention.")
            yield Box([convention], Command.OTHER_CONVENTION, hint)

    def _offer(self, invitation: str) -> Note:
        return Note(invitation if self.is_live else Phrase("One entry:"))

    def _short_name(self, key: Key) -> str:
        """A name that an index can follow."""
        label = self.trace.notation.label(key)
        return label if label.replace(".", "").isidentifier() else f"({label})"

    def _traced(self, message: Message, shown: Multiplication) -> Iterator[Block]:
        """A message whose Jacobian is not drawn, and where one of its entries comes from."""
        op, entry = self.trace.graph.nodes[message.node].op, shown.entry
        source = self._short_name(message.source)
        name = f"∂{self.trace.run.output}/∂{source}{entry_label(message.downstream.shape, entry)}"
        found: Feeders | None
        is_written_out = False
        if op in CONVOLUTIONS and message.port < 2:
            overlay, found, remarks = layer_pictures.backward_patch(message, entry, name)
            is_written_out = self.is_brief or overlay.is_small
            yield overlay
        else:
            found, remarks = feeders(message, entry), []
        if is_pooling := op in MAX_POOLINGS:
            yield layer_pictures.pooling_routes(message, entry, source)
        if found is None:
            yield replace(shown, feeders=np.empty(0, int)) if is_pooling else shown
            return
        yield replace(shown, feeders=found.places)
        if self.is_live or not is_written_out:
            yield self._offer(_CLICK_DOWNSTREAM)
        if not is_written_out:
            yield summands(message, entry, found, name)
        yield from remarks

    def _with_words(self, operand: Operand, key: Key, worked: Product) -> Operand:
        """A gradient with its words. In a product, a table keeps all of its rows."""
        run, array = self.trace.run, operand.array
        if array is None or operand.role == LOCAL:
            return operand
        if not worked.kind:
            part, words = shown_part(run, key, array)
        elif array.shape == run.plan.values[key].shape:
            part, words = array, axis_words(run, key, -2)
        else:
            return operand
        columns = column_words(self.trace.run, key)
        return replace(operand, array=part, words=words, column_words=columns)

    def _sender(self, arrival: Arrival) -> str:
        sender = Phrase("from {node}", node=self.trace.notation.label(arrival.sender))
        if not arrival.times:
            return sender
        first, last = sorted((arrival.times[0], arrival.times[-1]))
        if self.trace.graph.nodes[arrival.sender].is_delay and first == last:
            return Phrase("from t = {t}, by the delay", t=first)
        return Phrase.joined(", t = ", sender, str(first) if first == last else f"{first}…{last}")

    def _sum(
        self, key: Key, t: int | None, position: int, role: str, latest: Message | None = None
    ) -> Iterator[Block]:
        """The messages that have reached a fan-out by then."""
        trace, run = self.trace, self.trace.run
        if run.is_sequence(key) and t is None:
            return
        total, is_whole = trace.gradient_at(key, t, position)
        if latest and run.is_sequence(latest.node) and not run.is_sequence(key):
            earlier, _ = trace.gradient_at(key, t, position - 1)
            parts: list[tuple[str, Array]] = [(Phrase("this step"), latest.downstream)]
            if earlier is not None:
                parts.insert(0, (Phrase("before this step"), earlier))
        elif is_whole and len(run.backward.arriving.get(key, ())) < 2:
            return
        else:
            parts = [(self._sender(each), each.amount) for each in trace.arrivals(key, t, position)]
            if key == run.output:  # It is on a loop, so its own 1 is one of the messages.
                parts.insert(0, (Phrase("from the output itself"), np.ones_like(total)))
        if total is None or (len(parts) < 2 and is_whole):
            return
        name = trace.notation.label(key)
        if role == UPSTREAM:
            title = Phrase("The upstream gradient is a sum of {count} messages:", count=len(parts))
        elif is_whole:
            title = Phrase("{node} is used more than once, so its messages add up:", node=name)
        else:
            title = Phrase("{node} is used more than once. More messages are to come:", node=name)
        if len(parts) > MOST_LISTED:  # What is listed must still add up to the total.
            early = [amount for _, amount in parts[: 1 - MOST_LISTED]]
            with np.errstate(all="ignore"):
                together = np.sum(early, axis=0)
            parts[: len(early)] = [(Phrase("the first {count}", count=len(early)), together)]
        caption = Phrase("= sum") if is_whole else Phrase("= sum so far")
        yield Sum(
            title,
            [self._numbers(sender, key, amount) for sender, amount in parts],
            self._numbers(caption, key, total, role) if parts[1:] else None,
        )

    @cached_property
    def _derivation(self) -> Derivation:
        return Derivation(self.trace.run)

    def _in_short(self, key: Key, position: int) -> Iterator[Block]:
        """A finished gradient as notes write it, with δ. The timeline does this for sequences."""
        graph = self.trace.graph
        if graph.sequences or len(graph.nodes) > MOST_NODES_IN_SHORT or not graph.nodes[key].named:
            return
        if self.trace.completed_at(key, None) != position or key not in self._derivation.nodes:
            return
        meanings = self._derivation.meanings(line := self._derivation.line(key))
        if any(each.node in self._derivation.signals for each in (line, *meanings)):
            caption = Note(Phrase("With the shared error signal, in the shape convention:"))
            yield Box([caption, *(Formulas([(each.formula, "")]) for each in (*meanings, line))])

    def _other_inputs(self, message: Message) -> Iterator[Block]:
        trace, node = self.trace, message.node
        ports = [] if trace.graph.nodes[node].is_delay else trace.ports_sending(node)
        others = [port for port in ports if port != message.port][:MOST_OTHER_INPUTS]
        if others:
            yield Note(Phrase("The same upstream gradient also goes to:"))
        for port in others:
            other = Message(trace.run, node, port, message.t)
            pulled = pulled_formula(other, trace.notation, self.jacobian_form)
            formula = f.equation(chain_rule(other, trace.notation)[2], pulled)
            down = other.downstream
            is_column = not self.jacobian_form and down.ndim == 1 and down.size <= LONGEST_COLUMN
            shown = (
                Numbers("", down[:, None]) if is_column else self._numbers("", other.source, down)
            )
            go = GoTo(trace.sent_at(node, port, message.t) or 0)
            yield Box([Formulas([(formula, DOWNSTREAM)]), shown], go, Phrase("Go to this step."))

    def _update(self, update: Update, after: float | None) -> Iterator[Block]:
        run, notation, rate = update.run, self.trace.notation, format_number(update.rate)
        before, shown, verdict = update.loss_before, "…", Phrase("Working it out…")
        if after is not None:
            shown, verdict = format_number(after, 6), Phrase("It fell.")
            if not after < before:
                verdict = Phrase("It did not fall. A smaller α may help.")
        yield Heading(Phrase("Update the parameters"))
        yield Formulas([(descent(notation), "")], is_main=True)
        change = Note(f"{run.output}: {format_number(before, 6)} → {shown}", Tone.STRONG)
        yield Box([change, Note(Phrase.joined(". ", f"α = {rate}", verdict))])
        if self.is_live:
            keep = Note(Phrase("Keep these weights and start again"), Tone.STRONG)
            yield Box([keep], Command.KEEP_UPDATE)
        if update.scale != 1:
            scale = format_number(update.scale)
            clipped = Phrase(
                "Clipped: the gradient's norm is {norm}, so it is multiplied by {scale}.",
                norm=format_number(update.gradient_norm),
                scale=scale,
            )
            yield Note(clipped)
            rate += f" × {scale}"
        listed = run.parameters if self.is_brief else run.parameters[:MOST_PARAMETERS]
        for key in listed:
            yield Descent(
                notation.label(key),
                rate,
                self._numbers("", key, np.asarray(run.value(key))),
                self._numbers("", key, np.asarray(run.gradient(key)), DOWNSTREAM),
                self._numbers("", key, update.after[key]),
            )
        if more := len(run.parameters) - len(listed):
            yield Note(Phrase("And {count} more.", count=more))
