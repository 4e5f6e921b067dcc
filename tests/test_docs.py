"""The manual's examples print what it shows, and its links and its table of operations are right.

The first line of a fenced block says how the block is tested:

- `python` blocks run in order as one script, which must print each `text output` block.
- A block that names a file, such as `grad model.grad`, is written to that file first.
- In a `console` block, each command must print the lines below it, where `...` stands for anything.
  In `console varies` the numbers may differ, since they depend on the processor or the clock.
"""

import io
import pkgutil
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import pytest

from gradient_core import parse
from gradient_core.ops import OPERATIONS
from gradient_explorer.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

#: What the manual of a released version tells programs to import.
RELEASED_NAMES = {
    "gradient_core": "Derivation InputError Jacobian Sentence Timeline check diagnose evaluate "
    "lessons load parse replay set_values tag train",
    "gradient_core.checking.practice": "Practice",
    "gradient_core.checking.switch": "with_mistake",
    "gradient_core.checking.variants": "variant",
    "gradient_core.corpus.downloads": "download",
    "gradient_core.corpus.reading": "read_corpus",
    "gradient_core.corpus.starter": "starter_corpus",
    "gradient_core.corpus.vectors": "read_vectors",
    "gradient_core.corpus.writing": "conll_text",
    "gradient_core.document.clipboard": "",
    "gradient_core.document.folds": "",
    "gradient_core.document.values": "",
    "gradient_core.document.wiring": "swap",
    "gradient_core.export": "capture compare export",
    "gradient_core.files.project": "save_project",
    "gradient_core.limits": "BRACKET_DEPTH DELAY EQUATION_CHARACTERS FILE_BYTES MODEL_ENTRIES "
    "NODES SEED STEPS TENSOR_ENTRIES",
    "gradient_core.ops": "OPERATIONS",
    "gradient_core.ops.activations": "GROUP sigmoid",
    "gradient_core.ops.elementwise": "slope_of",
    "gradient_core.ops.operation": "Term",
    "gradient_explorer.exporting.formats": "export",
}


def labelled_blocks(page, label):
    """The first line and the text of each block whose first line matches `label`."""
    return re.findall(rf"^```({label})\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def blocks(page, label):
    return [text for _, text in labelled_blocks(page, label)]


def pages_with(label):
    found = [page for page in PAGES if blocks(page, label)]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


def run_script(source):
    Path("example.py").write_text(source, "utf-8")
    command = [sys.executable, "-X", "utf8", "example.py"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_command(line, monkeypatch):
    """What a terminal would show. It runs in this process, since each start takes a second."""
    program, *arguments = shlex.split(line)
    if program == "cat":
        return Path(*arguments).read_text("utf-8")
    assert program == "gradient-explorer"
    monkeypatch.setattr(sys, "argv", [program, *arguments])
    terminal = io.StringIO()
    with redirect_stdout(terminal), redirect_stderr(terminal), suppress(SystemExit):
        main()
    return terminal.getvalue()


def is_shown_by(shown, printed, numbers_vary):
    if numbers_vary:
        shown, printed = (re.sub(r"\d+", "0", text) for text in (shown, printed))
    parts = re.split(r"\.\.\.\n?", shown)
    return re.fullmatch(".*".join(map(re.escape, parts)), printed, re.S) is not None


@pages_with("python|console.*?")
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for label, text in labelled_blocks(page, r"\w+ \w+\.\w+"):
        Path(label.split()[1]).write_text(text, "utf-8")
    scripts = blocks(page, "python")
    printed = run_script("\n".join(scripts)) if scripts else ""
    for shown in blocks(page, "text output"):
        assert f"\n{shown}" in f"\n{printed}", f"the script prints:\n{printed}"
    for label, text in labelled_blocks(page, "console|console varies"):
        for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
            line, _, shown = example.partition("\n")
            printed = run_command(line, monkeypatch)
            assert is_shown_by(shown, printed, "varies" in label), f"{line} prints:\n{printed}"


@pages_with(r"grad|grad \S+")
def test_equations_run(page):
    assert all(parse(text, page.name).run().gradients for text in blocks(page, r"grad|grad \S+"))


@pytest.mark.parametrize("path", RELEASED_NAMES)
def test_released_import_paths_still_work(path):
    module = pkgutil.resolve_name(f"{path}:")
    assert [name for name in RELEASED_NAMES[path].split() if not hasattr(module, name)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_to_a_file_and_its_heading():
    links = [
        (page.parent / target if target else page, anchor)
        for page in PAGES
        for target, anchor in re.findall(
            r"\]\(([\w./-]+\.[a-z]+|(?=#))#?([\w-]*)\)", page.read_text("utf-8")
        )
    ]
    assert links
    assert [file for file, _ in links if not file.exists()] == []
    assert [
        (file, anchor) for file, anchor in links if anchor and anchor not in anchors(file)
    ] == []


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
