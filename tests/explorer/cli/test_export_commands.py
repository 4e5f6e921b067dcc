"""`export` and `diff`, as installed."""

import json
import os
import subprocess
import sys

from support import command, command_json


def test_a_snapshot_reopens_and_compares(tmp_path):
    a, b = tmp_path / "a.json", tmp_path / "b.npz"
    assert command("export", "neuron", a, "--step", 3, "--note", "=1+1").returncode == 0
    stored = json.loads(a.read_text("utf-8"))
    assert (stored["step"], stored["note"]) == (3, "=1+1")
    command("export", a, b, "--set", "x=5,7")
    done = command("diff", a, b, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["same"]) == (1, False)
    assert found["differences"]["x"]["value"]["kind"] == "numbers"
    assert command_json("diff", a, b, "--atol", 1000)["same"]


def test_bad_input_gives_one_message(tmp_path):
    (tmp_path / "long.grad").write_text("x = sequence(shape=3000)\ny[t] = tanh(x[t]) * x[t]")
    for arguments, told in [
        (["slope", tmp_path / "a.docx"], ".json .npz .csv .tex .py .gxp .html .svg .png .pdf"),
        (["slope", tmp_path / "nowhere" / "a.csv"], "no such file or directory"),
        ([tmp_path / "long.grad", tmp_path / "a.html"], "add --in-view"),
    ]:
        done = command("export", *arguments)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert told in done.stderr


def test_a_picture_needs_no_display(tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    done = command("export", "slope", tmp_path / "a.png", env=bare)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_other_formats_import_no_qt(tmp_path):
    script = """
import sys
from gradient_explorer.cli.export_commands import export
from pathlib import Path
for ending in "json npz csv tex py gxp html".split():
    export("slope", Path("a." + ending))
assert not [name for name in sys.modules if name.startswith("PySide")]
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("a.*"))) == 7
