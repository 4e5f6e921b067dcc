"""The canvas's commands. Each turns what the user points at into an edit of the document."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from PySide6.QtCore import QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from gradient_core import InputError, parse
from gradient_core.document import values, wiring
from gradient_core.document.document import Document
from gradient_core.document.new_blocks import READY_MADE, add_block
from gradient_core.document.new_parameters import fitted
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph, Place
from gradient_core.ops import OPERATIONS, Operation, inputs, time
from gradient_explorer.canvas.scene import Wire
from gradient_explorer.canvas.surface import Surface
from gradient_explorer.paint.diagram import SIZES
from gradient_explorer.paint.placement import free_spot
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import described, popup_menu
from gradient_explorer.widgets.search_popup import Found, SearchPopup

Port = tuple[Key, int]


class Editor(QObject):
    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self.surface, self.workspace = surface, surface.workspace
        #: The port at which the selected wire ends.
        self.wire: Port | None = None
        self.workspace.selected.connect(self._drop_wire)
        self.workspace.changed.connect(self._drop_wire)

    @property
    def graph(self) -> Graph:
        return self.workspace.run.graph

    @property
    def selected(self) -> set[Key]:
        """The selected nodes, and the nodes that their folded cards hide."""
        diagram = self.workspace.diagram
        return {
            m
            for key in self.workspace.selection
            for m in diagram.members.get(diagram.card(key), [key])
        }

    def edit(self, text: str, change: Callable[[Document], Document]) -> bool:
        self.surface.camera.is_fitted = False  # The picture must not move under the user's hand.
        return self.workspace.edit(text, change)

    def rewire(self, text: str, change: Callable[[Document], Document]) -> bool:
        """Make an edit that adds wires. A new parameter takes its shape from how it is wired."""
        return self.edit(text, lambda document: fitted(document, change(document)))

    def _drop_wire(self) -> None:
        self.wire = None

    def select_wire(self, wire: Wire | None) -> None:
        self.wire = (wire.link.node, wire.link.port) if wire else None
        self.surface.update()

    def inspect(self, key: Key) -> None:
        self.workspace.select([key])
        self.workspace.pane_wanted.emit("values")

    def _on_screen(self, point: QPointF) -> QPoint:
        return self.surface.mapToGlobal(self.surface.camera.transform.map(point).toPoint())

    def _pointer(self) -> QPointF:
        """The scene's point under the mouse, or the middle if the mouse is not over the canvas."""
        local = self.surface.mapFromGlobal(QCursor.pos())
        camera = self.surface.camera
        return (
            camera.to_scene(QPointF(local))
            if self.surface.rect().contains(local)
            else camera.centre
        )

    def add(
        self,
        op: Operation | str,
        at: QPointF | None = None,
        source: Key | None = None,
        port: Port | None = None,
        typed: tuple[str, Mapping[str, Any] | None] = ("", None),
    ) -> None:
        """Add a node at a point, or a call of the ready-made block that has this name.

        It is fed by `source`, or feeds `port`. With neither, it goes into the wire at that point,
        if there is one.
        """
        workspace, size = self.workspace, SIZES["vector"]
        has_ports = isinstance(op, str) or bool(op.ports)
        wire = (
            self.surface.scene.wire_at(at, 14)
            if at is not None and has_ports and not (source or port)
            else None
        )
        centre = self.surface.camera.centre if at is None else at
        corner = round(centre.x() - size[0] / 2), round(centre.y() - size[1] / 2)
        place = free_spot(workspace.diagram, workspace.positions, corner, size)

        def change(document: Document) -> Document:
            if isinstance(op, str):
                document, key = add_block(document, op, place)
            else:
                document, key = wiring.add_node(document, op, place, *typed)
            workspace.select_after_edit([key])
            if wire:
                return wiring.insert(document, key, wire.link.node, wire.link.port)
            if source and (entrance := wiring.port_to_wire(document, key)):
                return wiring.connect(document, source, *entrance)
            return wiring.connect(document, key, *port) if port else document

        apply = self.edit if typed[1] else self.rewire  # A shape that the user typed is kept.
        if apply(tr("Add {operation}", operation=str(op)), change):
            self.surface.setFocus()

    def search_operations(
        self, at: QPointF | None = None, source: Key | None = None, port: Port | None = None
    ) -> None:
        at = self._pointer() if at is None else at
        entries = [
            Found((op.name, op.spelling), tr(op.summary), partial(self.add, op, at, source, port))
            for op in sorted(OPERATIONS.values(), key=lambda op: bool(op.ports))
            if op.group and (op.ports or not source)
        ]
        entries += [
            Found((name,), tr(summary), partial(self.add, name, at, source, port))
            for name, summary in READY_MADE.items()
        ]

        def typed(query: str) -> Found | None:
            with suppress(InputError):
                graph = parse(query if "=" in query.partition("(")[0] else f"x = {query}").graph
                (name, node), *others = graph.nodes.items()
                if not node.inputs and not others:
                    return Found(
                        (query,),
                        tr("Add this input."),
                        partial(self.add, node.op, at, None, port, (name, node.options)),
                    )
            return None

        prompt = tr("An operation, or an input such as W = param([[1, 2], [3, 4]])")
        SearchPopup(self.surface, prompt, entries, typed).open_at(self._on_screen(at))

    def _search_nodes(self, prompt: str, chosen: Callable[[Key], object]) -> None:
        notation = self.workspace.trace.notation
        entries = [
            Found(
                (name,),
                notation.formula_text(name)[:80] if self.graph.nodes[name].inputs else "",
                partial(chosen, name),
            )
            for name in self.graph.names
            if self.graph.nodes[name].place is not Place.INLINE
        ]
        SearchPopup(self.surface, prompt, entries).open_at(self.surface.mapToGlobal(QPoint(20, 10)))

    def find(self) -> None:
        self._search_nodes(tr("Find a node by name"), self.reveal)

    def reveal(self, key: Key) -> None:
        self.workspace.select([key])
        if card := self.surface.scene.card(
            self.workspace.diagram.card(key), self.workspace.t_of(key)
        ):
            self.surface.camera.reveal([card.rect], self.surface.scene.bounds)
        self.surface.setFocus()

    def select_next(self, direction: int) -> None:
        if keys := list(self.workspace.diagram.kinds):
            current = self.workspace.sole_selection
            self.reveal(
                keys[(keys.index(current) + direction) % len(keys) if current in keys else 0]
            )

    def search_source(self) -> None:
        """Ask for a node by name, and wire it to the selected node's first free port."""
        if (key := self.workspace.sole_selection) and (
            port := wiring.port_to_wire(self.workspace.document, key)
        ):
            self._search_nodes(
                tr("Wire which node to {node}?", node=key),
                lambda source: self.connect_nodes(source, *port),
            )

    def connect_card(
        self, card: Key, key: Key, port: int, replacing: Port | None, at: QPointF
    ) -> None:
        """Wire a card's output to a port. For a closed call, ask which result is meant."""
        is_closed = card in self.workspace.diagram.calls and not replacing
        if not is_closed or len(results := self.graph.scopes.results[card]) == 1:
            self.connect_nodes(card, key, port, replacing, at)
            return
        menu = popup_menu(self.surface)
        menu.addAction(tr("Wire which result?")).setEnabled(False)
        for result in results:
            menu.addAction(
                result.local_name, partial(self.connect_nodes, result, key, port, None, at)
            )
        menu.setActiveAction(menu.actions()[1])
        menu.popup(self._on_screen(at))

    def connect_nodes(
        self,
        source: Key,
        key: Key,
        port: int,
        replacing: Port | None = None,
        at: QPointF | None = None,
    ) -> None:
        if not wiring.closes_loop(self.graph, source, key, port):
            self.rewire(tr("Connect"), lambda d: wiring.connect(d, source, key, port, replacing))
            return
        menu = popup_menu(self.surface)
        menu.addAction(tr("This wire closes a loop. Make it a delay?")).setEnabled(False)
        for text, delay in (
            (tr("From the previous step, t − 1"), time.previous),
            (tr("From the next step, t + 1"), time.following),
        ):
            change = partial(wiring.connect_delayed, source=source, key=key, port=port, delay=delay)
            menu.addAction(text, partial(self.rewire, tr("Add a delay"), change))
        menu.addAction(tr("Cancel"))
        menu.setActiveAction(menu.actions()[1])
        menu.popup(self._on_screen(self._pointer() if at is None else at))

    def disconnect_port(self, key: Key, port: int) -> None:
        self.edit(tr("Disconnect"), lambda d: wiring.disconnect(d, key, port))

    def delete(self) -> None:
        if self.wire:
            self.disconnect_port(*self.wire)
        elif keys := self.selected:
            self.edit(tr("Delete"), lambda d: wiring.delete(d, keys))

    def toggle_cut(self) -> None:
        """Cut or restore the gradient on the selected wire, or the selected node's first input."""
        key = self.workspace.sole_selection
        ports = wiring.input_ports(self.workspace.document, key) if key else []
        if port := self.wire or next(iter(ports), None):
            self.edit(tr("Cut the gradient"), lambda d: wiring.toggle_cut(d, *port))

    def select_nothing(self) -> None:
        self.workspace.select([])
        self.select_wire(None)

    def select_all(self) -> None:
        self.workspace.select(self.workspace.diagram.kinds)

    def nudge_cards(self, dx: int, dy: int) -> None:
        moving = self.selected

        def change(document: Document) -> Document:
            moved = {
                key: (x + dx, y + dy) for key, (x, y) in document.positions.items() if key in moving
            }
            return replace(document, positions={**document.positions, **moved})

        self.surface.camera.is_fitted = False
        self.workspace.edit(tr("Move"), change, ("move", frozenset(moving)))

    def tidy(self) -> None:
        self.workspace.edit(tr("Tidy the layout"), lambda document: replace(document, positions={}))
        self.surface.fit()

    def rename(self) -> None:
        if not (key := self.workspace.sole_selection):
            return
        node = self.graph.nodes[key]
        has_name = node.named and node.place is not Place.INLINE

        def change(name: str, document: Document) -> Document:
            call = key.parent if has_name else NOWHERE
            self.workspace.select_after_edit([call.child(Key.typed(name.strip()))])
            return wiring.rename(document, key, name)

        self.ask_name(
            key,
            tr("The node's name"),
            key.within(key.parent) if has_name else "",
            lambda name: self.edit(tr("Rename"), partial(change, name)),
        )

    def ask_name(
        self, key: Key, what: str, text: str, then: Callable[[str], object], is_offer: bool = False
    ) -> None:
        """Show a field over a node's card. If `text` is an offer, it counts even if unchanged."""
        if not (
            card := self.surface.scene.card(
                self.workspace.diagram.card(key), self.workspace.t_of(key)
            )
        ):
            return
        box = described(QLineEdit(text, self.surface), what)
        place = self.surface.camera.transform.mapRect(card.rect).toRect()
        box.setGeometry(place.left(), place.top(), max(place.width(), 90), box.sizeHint().height())
        box.returnPressed.connect(lambda: box.setModified(is_offer or box.isModified()))

        def finish() -> None:
            box.blockSignals(True)
            if box.isModified() and key in self.graph.nodes:
                then(box.text())
            self.surface.setFocus()
            box.deleteLater()

        def cancel() -> None:
            box.setModified(False)
            finish()

        box.editingFinished.connect(finish)
        QShortcut(
            QKeySequence.StandardKey.Cancel,
            box,
            cancel,
            context=Qt.ShortcutContext.WidgetShortcut,
        )
        box.selectAll()
        box.show()
        box.setFocus()

    def search_swap(self) -> None:
        if (key := self.workspace.sole_selection) in self.workspace.diagram.calls:
            self.workspace.said.emit(tr("Open the block to swap an operation in it."), False)
        elif key:
            entries = [
                Found(
                    (op.name, op.spelling),
                    tr(op.summary),
                    partial(
                        self.edit, tr("Swap the operation"), partial(wiring.swap, key=key, op=op)
                    ),
                )
                for op in wiring.swap_choices(self.graph.nodes[key])
            ]
            SearchPopup(self.surface, tr("Swap for which operation?"), entries).open_at(
                self._on_screen(self._pointer())
            )

    def set_output(self) -> None:
        if key := self.workspace.sole_selection:
            self.edit(tr("Choose the output"), lambda d: wiring.set_output(d, key))

    def toggle_frozen(self) -> None:
        keys = [key for key in self.selected if self.graph.nodes[key].op is inputs.param]
        frozen = not all(self.graph.nodes[key].options.get("frozen") for key in keys)
        if keys:
            self.edit(
                tr("Freeze"),
                lambda d: reduce(
                    lambda d, key: values.set_option(d, key, "frozen", frozen), keys, d
                ),
            )
