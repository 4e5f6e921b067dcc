"""Users write plain strings for keys, and whatever is made from them holds real keys."""

import pytest

from gradient_core import parse, set_values
from gradient_core.document import clipboard, folds, values, wiring
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.keys import Key
from gradient_core.ops import OPERATIONS, time

MODEL = "x = sequence([1, 2])\nw = param(shape=2)\ns[t] = tanh(w * x[t])\nJ = sum(s)"

EDITS = {
    "set_values": lambda d: set_values(d, {"w": [1, 2]}),
    "reshape": lambda d: values.reshape(set_values(d, {"w": [1, 2]}), "w", (3,)),
    "reinitialise": lambda d: values.reinitialise(d, "w", "ones"),
    "set_option": lambda d: values.set_option(d, "w", "frozen", True),
    "rescale": lambda d: values.rescale(set_values(d, {"w": [1, 2]}), ["w"], 2),
    "connect": lambda d: wiring.connect(d, "w", "s", 0, replacing=("s#multiply1", 0)),
    "connect_delayed": lambda d: wiring.connect_delayed(d, "s", "s#multiply1", 0, time.previous),
    "disconnect": lambda d: wiring.disconnect(d, "s", 0),
    "delete": lambda d: wiring.delete(d, ["w"]),
    "toggle_cut": lambda d: wiring.toggle_cut(d, "s", 0),
    "swap": lambda d: wiring.swap(d, "s", OPERATIONS["relu"]),
    "rename": lambda d: wiring.rename(d, "s", "h[t]"),
    "set_output": lambda d: wiring.set_output(d, "s#multiply1"),
    "paste": lambda d: clipboard.paste(d, clipboard.extract(d, ["w", "s"]), (0, 0))[0],
    "fold": lambda d: folds.fold(d, ["s", "s#multiply1"]),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_takes_plain_strings_and_its_result_is_saved(edit):
    before = parse(MODEL)
    edited = EDITS[edit](before)
    reopened = parse_project(project_bytes(edited))
    assert (reopened.text, reopened.folds) == (edited.text, edited.folds)
    assert edited.text != before.text or edited.weights or edited.folds
    for document in (edited, reopened):
        folded = [key for fold in document.folds for key in fold]
        keys = [*document.graph.nodes, *document.weights, *document.positions, *folded]
        assert {type(key) for key in keys} == {Key}
