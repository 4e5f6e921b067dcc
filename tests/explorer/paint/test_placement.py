import weakref
from itertools import combinations

import pytest

from gradient_core import lessons, load
from gradient_core.collector import collector_paused
from gradient_explorer.canvas.scene import Scene
from gradient_explorer.paint.diagram import Diagram
from gradient_explorer.paint.placement import arrange


@pytest.mark.parametrize("name", lessons())
def test_no_cards_overlap(name):
    document = load(name)
    diagram = Diagram(document, document.run().plan)
    cards = Scene.folded(diagram, arrange(diagram)).cards
    assert not any(a.rect.intersects(b.rect) for a, b in combinations(cards, 2))


def test_the_first_lesson_is_legible_and_its_wrapped_wires_keep_apart(use):
    canvas = use("window-basic").canvas
    assert canvas.camera.zoom >= 0.8
    assert canvas.camera.visible.contains(canvas.scene.bounds)
    one, other = (wire for wire in canvas.scene.wires if wire.goes_back)
    assert not any(
        canvas.scene.wire_at(canvas.scene.path(other).pointAtPercent(share / 50), 2) is one
        for share in range(50)
    )


@pytest.mark.parametrize("name", lessons())
def test_no_wire_forward_runs_behind_a_card(name):
    document = load(name)
    diagram = Diagram(document, document.run().plan)
    scene = Scene.folded(diagram, arrange(diagram))
    for wire in (wire for wire in scene.wires if not wire.goes_back):
        behind = {scene.card_at(scene.path(wire).pointAtPercent(share / 40)) for share in range(40)}
        assert behind <= {None, wire.source, wire.target}, wire.link


def test_a_replaced_scene_is_freed_without_the_garbage_collector():
    document = load("rnn")
    diagram = Diagram(document, document.run().plan)
    scene = Scene.folded(diagram, arrange(diagram))
    scene.path(scene.wires[0])
    with collector_paused():
        reference, scene = weakref.ref(scene), None
        assert reference() is None
