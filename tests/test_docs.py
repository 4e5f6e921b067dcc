"""The manual's examples run as they stand, and its links and its table of operations are right."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from gradient_core import parse
from gradient_core.ops import OPERATIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


def run_script(source, folder):
    (folder / "example.py").write_text(source, "utf-8")
    command = [sys.executable, "-X", "utf8", "example.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


@pages_with("python")
def test_python_examples_run_in_order(page, tmp_path):
    run_script("\n".join(blocks(page, "python")), tmp_path)


@pages_with("grad")
def test_equations_run(page):
    assert all(parse(text, page.name).run().gradients for text in blocks(page, "grad"))


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+\.[a-z]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def operation_rows():
    rows = []
    for op in sorted(OPERATIONS.values(), key=lambda op: op.group):
        arguments = [*op.ports, *["..."] * op.variadic, *(f"{name}=" for name in op.options)]
        written = f"{op.spelling}({', '.join(arguments)})"
        if op.name == "index" or not op.spelling.isidentifier():
            written = "x[index]" if op.name == "index" else f"a {op.spelling} b"
        rows += [f"| {op.group} | `{written}` | {op.summary} |"] if op.group else []
    return rows


def test_the_table_of_operations_is_up_to_date():
    text = (ROOT / "docs" / "equations.md").read_text("utf-8")
    table = text.partition("## Operations")[2].partition("\n## ")[0].strip().splitlines()
    wanted = operation_rows()
    assert table[2:] == wanted, "the table should read:\n" + "\n".join(wanted)
