"""The canvas's commands for cards that hold several nodes: folds, and calls of blocks."""

from dataclasses import replace

from gradient_core.document import folds, new_blocks
from gradient_core.document.document import Document
from gradient_core.keys import Key
from gradient_explorer.canvas.editing import Editor
from gradient_explorer.paint.diagram import Diagram
from gradient_explorer.paint.placement import around_closed, around_opened
from gradient_explorer.paint.translation import tr


class Grouper:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.workspace = editor, editor.workspace

    def toggle_fold(self) -> None:
        """Open a card, close the call around a node, or fold an equation or several nodes."""
        workspace, graph = self.workspace, self.editor.graph
        keys, sole = self.editor.selected, workspace.sole_selection
        card = sole and workspace.diagram.card(sole)
        if card and card in workspace.diagram.calls:
            self.open_call(card)
        elif sole and len(keys) > 1:
            workspace.edit(tr("Unfold"), lambda d: folds.unfold(d, keys))
        elif sole and (call := graph.scopes.inside.get(sole)):
            self._close_call(call)
        elif len(group := folds.equation_of(graph, sole) if sole else keys) > 1:
            workspace.edit(tr("Fold"), lambda d: folds.fold(d, group))
            workspace.select([workspace.diagram.card(min(group))])
        else:
            workspace.said.emit(
                tr("Select several nodes, or one whose equation has several."), False
            )

    def toggle_all_folds(self) -> None:
        if folds.has_folds(self.workspace.document):
            self.workspace.edit(tr("Unfold"), lambda d: folds.unfold(d, d.graph.nodes))
        else:
            self.workspace.edit(tr("Fold"), folds.fold_equations)

    def open_call(self, call: Key) -> None:
        workspace = self.workspace

        def change(document: Document) -> Document:
            opened = folds.open_call(document, call)
            if not workspace.latest.positions:  # The layout is still automatic.
                return opened
            diagram = Diagram(opened, workspace.run.plan)
            places = around_opened(diagram, workspace.positions, call)
            return replace(opened, positions={**opened.positions, **places})

        if workspace.edit(tr("Open the block"), change):
            self._reveal(call)
            workspace.said.emit(
                tr("To close the block, select one of its cards and press G."), False
            )

    def _close_call(self, call: Key) -> None:
        workspace = self.workspace

        def change(document: Document) -> Document:
            closed = folds.close_call(document, call)
            workspace.select_after_edit([call])
            if not workspace.latest.positions:
                return closed
            diagram = Diagram(closed, workspace.run.plan)
            places = around_closed(diagram, workspace.positions, call)
            return replace(closed, positions={**closed.positions, **places})

        if workspace.edit(tr("Close the block"), change):
            self._reveal(call)

    def _reveal(self, call: Key) -> None:
        surface, scopes = self.editor.surface, self.editor.graph.scopes
        cards = [card.rect for card in surface.scene.cards if call in scopes.around(card.key)]
        if cards and not surface.camera.is_fitted:
            surface.camera.reveal(cards, surface.scene.bounds)

    def make_block(self) -> None:
        """Ask for a name, and turn the selected nodes into a block of that name."""
        workspace, keys = self.workspace, self.editor.selected
        if not keys:
            workspace.said.emit(tr("Select the nodes that are to form the block."), False)
            return

        def change(name: str, document: Document) -> Document:
            document, first = new_blocks.make_block(
                document, keys & document.graph.nodes.keys(), name
            )
            workspace.select_after_edit([first])
            return document

        self.editor.ask_name(
            next(key for key in reversed(list(self.editor.graph.nodes)) if key in keys),
            tr("The block's name"),
            Key("layer").unused(self.editor.graph.blocks, self.editor.graph.nodes),
            lambda name: self.editor.edit(tr("Make a block"), lambda d: change(name, d)),
            is_offer=True,
        )
