"""Helpers that several test modules use."""

import contextlib
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
COMMAND = Path(sys.executable).with_name("gradient-explorer")
CASES = [
    case
    for name in ("edges", "networks", "published", "tensors")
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


def command_in_process(*arguments, stdin=None):
    """As `command`, but without the time that Python takes to start."""
    from typer.testing import CliRunner

    from gradient_core import InputError
    from gradient_explorer.cli.app import app

    words = list(map(str, arguments))
    done = CliRunner().invoke(app, words, input=stdin, prog_name="gradient-explorer")
    if isinstance(done.exception, InputError):
        said = f"{done.stderr}error: {done.exception}\n"
        return subprocess.CompletedProcess(words, 2, done.stdout, said)
    if done.exception and not isinstance(done.exception, SystemExit):
        raise done.exception
    return subprocess.CompletedProcess(words, done.exit_code, done.stdout, done.stderr)


def command_options():
    """The spellings of each option of each command, as the commands declare them."""
    from typer.main import get_command

    from gradient_explorer.cli.app import app

    return {
        name: [
            (*each.opts, *each.secondary_opts)
            for each in declared.params
            if each.param_type_name == "option"
        ]
        for name, declared in get_command(app).commands.items()
    }


def printed_and_written(done, folder):
    """Standard output less its timings, and every file. A note on stderr is not an effect."""
    files = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        if zipfile.is_zipfile(path):  # An archive also holds the time of writing.
            with zipfile.ZipFile(path) as archive:
                files[path] = {name: archive.read(name) for name in archive.namelist()}
        else:
            files[path] = path.read_bytes()
    return done.returncode, re.sub(r"[\d.]+ s\b", "", done.stdout), files


@dataclass(frozen=True)
class OptionCase:
    """A command's `arguments`, and an `option` with its value to add, both as typed in a shell.

    An option that is required also stands in `arguments`, with another value.
    """

    arguments: str
    option: str
    is_refused: bool = False
    stdin: str | None = None

    @property
    def spelling(self):
        return self.option.split()[0]

    def verify(self, name, inputs=None, observe=printed_and_written):
        """Each run starts in a fresh copy of the folder `inputs`.

        Where a file merely records an option, give an `observe` that reads what should change.
        """
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "run")

            def run(typed):
                shutil.rmtree(folder, ignore_errors=True)
                shutil.copytree(inputs, folder) if inputs else folder.mkdir()
                with contextlib.chdir(folder):
                    return command_in_process(name, *shlex.split(typed), stdin=self.stdin)

            without = run(self.arguments)
            assert without.returncode in (0, 1), without.stderr
            before = None if self.is_refused else observe(without, folder)
            given = run(f"{self.arguments} {self.option}")
            if self.is_refused:
                assert given.returncode == 2, "the option was accepted"
                assert self.spelling in given.stderr.splitlines()[-1]
                return
            assert given.returncode in (0, 1), given.stderr
            assert observe(given, folder) != before, "the option changed nothing"
            assert observe(run(self.arguments), folder) == before, "any two runs differ"


def takes_effect(arguments, option, stdin=None):
    return OptionCase(arguments, option, False, stdin)


def is_refused(arguments, option, stdin=None):
    return OptionCase(arguments, option, True, stdin)


class _MissingCase:
    def verify(self, name, *_, **__):
        pytest.fail(f"this option of {name} has no case in which it takes effect")


def every_option(name, *cases):
    """Gives a test each `case`, and a failing one for each option that none shows at work.

    @every_option("grad", takes_effect("rnn", "--seed 3"), is_refused("neuron", "--seed 3"), ...)
    def test_grad(case):
        case.verify("grad")
    """
    shown = {case.spelling for case in cases if not case.is_refused}
    rows = [pytest.param(case, id=f"{case.arguments} {case.option}") for case in cases]
    rows += [
        pytest.param(_MissingCase(), id=spellings[0])
        for spellings in command_options()[name]
        if shown.isdisjoint(spellings)
    ]
    return pytest.mark.parametrize("case", rows)
