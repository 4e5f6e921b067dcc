"""Brings the Qt translation files up to date with the code, and compiles them.

New texts appear in the .ts file as unfinished; translate them there or in Qt Linguist.
"""

import ast
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import gradient_core
import gradient_explorer
import gradient_resources
from gradient_core import lessons
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.ops import OPERATIONS
from gradient_explorer.paint.translation import CONTEXT

FOLDER = Path(gradient_resources.__file__).parent / "translations"
ERRORS = [
    "InputError",
    "OperationError",
    "ShapeError",
    "Damaged",
    "TooLarge",
    "DivergedError",
    "error",
    "refusal",
    "_error",
]
#: The calls that take a text to translate, and which of their arguments it is.
MARKERS = dict.fromkeys(["tr", "later", "Phrase", *ERRORS], 0) | {"on_line": 1}


def marked():
    """Each expression that is handed over for translation, with its file. Commands are English."""
    for package in (gradient_explorer, gradient_core):
        for path in sorted(Path(package.__file__).parent.rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                match node:
                    case ast.Call(ast.Name(name) | ast.Attribute(_, name), args):
                        if name in MARKERS and args and path.parent.name != "cli":
                            yield path, args[MARKERS[name]]


def texts():
    """All that passes through `tr`: literals in the code, and the words of the core's tables."""
    found = [text.value for _, text in marked() if isinstance(text, ast.Constant) and text.value]
    for lesson in lessons().values():
        found += [lesson.chapter, lesson.title, " ".join(lesson.guidance.split())]
    found += [
        text
        for op in OPERATIONS.values()
        if op.group
        for text in (op.group, op.summary, op.going_back)
        if text
    ]
    found += [name.replace("_", " ") for name in MISTAKES]
    return list(dict.fromkeys(found))


def translations(path):
    messages = ElementTree.parse(path).iter("message")
    return {each.findtext("source"): each.findtext("translation") for each in messages}


def write(path, known):
    root = ElementTree.Element("TS", version="2.1", language=path.stem)
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in texts():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if known.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(text)
    ElementTree.indent(root, "")
    ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), path], check=True)


if __name__ == "__main__":
    for file in FOLDER.glob("*.ts"):
        write(file, translations(file))
