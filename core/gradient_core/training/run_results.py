"""Brings the results of a training run into a document that the user may have edited meanwhile.

Training runs on a copy. If the user renames W to V during the run, V should still get the trained
values. If the user types new numbers for W, those are kept, and the conflict is reported.
"""

from dataclasses import dataclass, replace

from gradient_core.arrays import Array
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.document.draft import plan_of
from gradient_core.document.matching import attached, same_nodes
from gradient_core.document.retype import with_equations
from gradient_core.document.training_setup import History
from gradient_core.keys import Key
from gradient_core.ops import inputs


@dataclass(frozen=True)
class Progress:
    #: The document when the run began, and the run's model when its results were last brought in.
    first: Document
    last: Document
    #: The run's model now.
    model: Document
    history: History

    def replacing(self, current: Document) -> Document:
        """The document with the run's equations, weights and curves. Edited equations are lost."""
        model, history = self.model, self.history
        sentence = replace(current.sentence, by_character=model.lexicon.by_character)
        runs = (*(run for run in current.training.runs if run.name != history.name), history)
        return replace(
            with_equations(replace(current, weights={}), model),
            weights=model.weights,
            lexicon=model.lexicon,
            start=model.start,
            sentence=sentence if sentence == current.sentence else sentence.retyped(sentence.text),
            training=replace(current.training, runs=runs),
        )

    def merged(self, current: Document) -> tuple[Document, list[Key]]:
        """The document with both the run's results and the user's edits.

        Also returns the nodes whose trained values are lost because of those edits.
        """
        keys = same_nodes(self.last, current)
        written, lost = self._written(current, keys)
        typed = self._with_numbers(current, written)
        unparsed = current.unparsed
        for key in written if unparsed is not None else ():
            mended = _with_piece_replaced(unparsed or "", current, typed, key)
            unparsed, lost = mended or unparsed, lost + [key] * (mended is None)
        followed = with_equations(self.model, typed)
        merged = replace(
            self.replacing(current),
            text=typed.text,
            graph=typed.graph,
            unparsed=unparsed,
            weights={**followed.weights, **self._edited_inputs(current, followed)},
            positions=current.positions,
            folds=current.folds,
        )
        if merged.graph is not self.model.graph:
            in_use = attached(merged).keys() - set(merged.misfits(plan_of(merged)))
            keys = same_nodes(self.model, merged)
            lost += [key for key in attached(self.model) if keys.get(key) not in in_use]
        return merged, lost

    def for_recovery(self, current: Document) -> Document:
        """What to autosave. A file has no Undo, so trained values win over a conflicting edit."""
        merged, lost = self.merged(current)
        return self.replacing(current) if lost else merged

    def _written(
        self, current: Document, keys: dict[Key, Key]
    ) -> tuple[dict[Key, Array], list[Key]]:
        """The trained numbers to write into the text, and the nodes where an edit prevents it."""
        written, lost = {}, []
        for key, node in self.model.graph.nodes.items():
            value = node.options.get("value")
            earlier = [_value(document, key) for document in (self.first, self.last)]
            if not isinstance(node.op, inputs.Tensor) or earlier == [value, value] or not value:
                continue
            if key not in keys or _value(current, keys[key]) not in (*earlier, value):
                lost.append(key)
            elif _value(current, keys[key]) != value:
                written[keys[key]] = value.array
        return written, lost

    def _with_numbers(self, current: Document, written: dict[Key, Array]) -> Document:
        if current.text in (self.first.text, self.last.text):
            return self.model
        bare = Document(current.text, current.graph)
        return values.set_values(bare, written) if written else bare

    def _edited_inputs(self, current: Document, followed: Document) -> dict[Key, Array]:
        """The values that the user set meanwhile, for nodes that the run does not train."""
        known = {id(array) for each in (self.first, self.last) for array in each.weights.values()}
        return {
            key: array
            for key, array in attached(current).items()
            if id(array) not in known
            if current.graph.nodes[key].op is not inputs.param or key not in followed.weights
        }


def _value(document: Document, key: Key) -> object:
    return document.graph.nodes[key].options.get("value") if key in document.graph.nodes else None


def _with_piece_replaced(text: str, old: Document, new: Document, key: Key) -> str | None:
    """Writes a node's new numbers into a text that does not parse. None if it is not found."""
    at, to = old.graph.spans[key], new.graph.spans[key]
    piece = old.text[at.start : at.end]
    parts, place = text.split(piece), old.text.count(piece, 0, at.start) + 1
    if len(parts) != old.text.count(piece) + 1:
        return None
    return piece.join(parts[:place]) + new.text[to.start : to.end] + piece.join(parts[place:])
