"""Helpers that several test modules use."""

import json
import subprocess
import sys
from pathlib import Path

DATA = Path(__file__).parent / "data"
COMMAND = Path(sys.executable).with_name("gradient-explorer")
CASES = [
    case
    for name in ("edges", "networks", "published")
    for case in json.loads((DATA / f"{name}.json").read_text("utf-8"))
]


def command(*arguments, **options):
    """Run the installed command."""
    words = [COMMAND, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, **options)


def command_json(*arguments):
    done = command(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
