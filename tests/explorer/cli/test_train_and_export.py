"""Each option of `train`, `export` and `diff` works or is refused, and a run is never lost."""

import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest

import gradient_core as gx
from gradient_core import InputError
from gradient_core.export.core_formats import OPTIONS
from gradient_explorer.exporting.formats import FORMATS, export
from support import COMMAND, DATA, command_in_process, every_option, is_refused, takes_effect

LINE = "x = 1\ny = 1\nw = param(0.5)\nspare = param(1)\nJ = (w * x - y) ** 2"


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    shutil.copy(DATA / "two-clean.conll", folder / "two.conll")
    for name, text in {
        "line.grad": LINE,
        "rows.csv": "x,y,z\n" + "".join(f"{i / 4},{i},{i % 3}\n" for i in range(9)),
        "text.txt": "once upon a time, " * 4 + "end",
        "vectors.txt": "to 1 0 0\nin 0 1 0\n",
        "columns.conll": "Ann B-PER B-ORG\nleft O O\nOslo B-LOC B-LOC\n",
        "numbers.jsonl": '{"tokens": ["Ann", "left", "Oslo"], "ner_tags": [1, 0, 2]}\n',
    }.items():
        (folder / name).write_text(text)
    np.savez(folder / "x.npz", x=[5, 7])
    np.savez(folder / "b.npz", b=[1, 2, 3])
    np.save(folder / "b.npy", [1, 2, 3])
    trained = gx.train(gx.load("window-basic"), folder / "two.conll", epochs=2, hidden=2)
    gx.save_project(trained, folder / "trained.gxp")
    export(gx.load("neuron"), folder / "a.json")
    export(gx.set_values(gx.load("neuron"), {"x": [5, 7]}), folder / "b.json")
    return folder


def training(model, data):
    return f"{model} --corpus {data} --out out.gxp --epochs 2"


WINDOW, RNN = training("window-basic", "two.conll"), training("rnn", "two.conll")
TRAINED, TABLE = training("trained.gxp", "two.conll"), training("line.grad", "rows.csv")
TEXT = training("characters", "text.txt") + " --hidden 4"
DROPPING = training("bilstm", "two.conll") + " --hidden 3 --embedding 3"
ALWAYS = (
    *("--optimizer sgd", "--rate 0.5", "--no-anneal", "--weight-decay 0.5", "--clip 0.001"),
    *("--batch 1", "--epochs 3", "--seed 3", "--mistake sign"),
)
#: For each option that needs something of the model: those it works on. The others refuse it.
SOMETIMES = {
    "--dev two.conll": (WINDOW, RNN, TEXT),
    "--types PER": (WINDOW, RNN),
    "--vectors vectors.txt": (WINDOW, RNN, TEXT),
    "--freeze-vectors": (WINDOW, RNN, TEXT),
    "--embedding 5": (WINDOW, RNN, TEXT),
    "--hidden 5": (WINDOW, RNN, TEXT),
    "--min-count 2": (WINDOW, RNN, TEXT),
    "--word-dropout 50": (WINDOW, RNN),
    "--radius 1": (WINDOW,),
    "--truncate 2": (RNN, TEXT),
    "--map y=z": (TABLE,),
    "--dropout 0.5": (),
    "--resume": (),
}


def what_was_learned(done, folder):
    """A project records its options whether they work or not, so they are left out."""
    path = next(folder.glob("out*.gxp"))
    model = gx.load(path)
    weights = {key: array.tolist() for key, array in model.weights.items()}
    curves = [sorted(run.series) for run in model.training.runs]
    return path.name, done.stdout[0], model.text, model.lexicon, weights, curves


@every_option(
    "train",
    *(takes_effect(model, option) for option in ALWAYS for model in (WINDOW, RNN, TABLE)),
    *(
        (takes_effect if model in suited else is_refused)(model, option)
        for option, suited in SOMETIMES.items()
        for model in (WINDOW, RNN, TEXT, TABLE)
    ),
    takes_effect(WINDOW, "--corpus columns.conll"),
    takes_effect(WINDOW, "--out out2.gxp"),
    takes_effect(WINDOW, "--no-keep-data"),
    takes_effect(WINDOW, "--json"),
    takes_effect(WINDOW, "--encoding latin-1"),
    takes_effect(DROPPING, "--dropout 0.5"),
    takes_effect(TRAINED, "--resume"),
    takes_effect(training("rnn", "columns.conll") + " --column 3", "--column 2"),
    takes_effect(
        training("rnn", "numbers.jsonl") + " --tag-names O,B-A,B-B", "--tag-names O,B-C,B-D"
    ),
    *(is_refused(model, "--column 2") for model in (TEXT, TABLE)),
    *(is_refused(model, "--tag-names O,B-A") for model in (WINDOW, TEXT, TABLE)),
    takes_effect(RNN, "--set b=1,2,3"),
    takes_effect(RNN, "--set b=b.npy"),
    takes_effect(RNN, "--set-from b.npz"),
    takes_effect(RNN, "--set hidden=4"),
    takes_effect(RNN + " --hidden 2", "--set b=1,2"),
    takes_effect(TRAINED, "--set b=1,2"),
    takes_effect(TRAINED + " --resume", "--set b=1,2"),
    takes_effect(TABLE, "--set w=3"),
    is_refused(TABLE, "--set x=3"),
    is_refused(TABLE, "--set spare=3"),
    is_refused(TABLE, "--map y"),
    is_refused(RNN + " --hidden 5", "--set hidden=4"),
    is_refused(RNN + " --mistake sign", "--truncate 2"),
    is_refused(RNN + " --vectors vectors.txt", "--embedding 5"),
    is_refused(TRAINED + " --hidden 9", "--resume"),
    is_refused(TRAINED + " --set embedding=9", "--resume"),
    is_refused(TRAINED + " --resume", "--vectors vectors.txt"),
    is_refused(TRAINED + " --resume", "--types PER"),
)
def test_train(case, inputs):
    case.verify("train", inputs, what_was_learned)


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("rnn", {"radius": 1}),
        ("window-basic", {"truncate": 2}),
        ("window-basic", {"columns": {"x": "1"}}),
        ("window-basic", {"encoding": "cp1251"}),
        ("window-basic", {"resume": True}),
        ("window-basic", {"hidden": 0}),
    ],
)
def test_python_refuses_the_same(model, options):
    with pytest.raises(InputError, match=f"^{next(iter(options))} (does not apply|must be)"):
        gx.train(gx.load(model), [gx.Sentence.of("Ann left", {"Ann": "PER"})], **options)


def test_set_gives_the_starting_value(inputs, tmp_path):
    out = tmp_path / "out.gxp"
    arguments = "--corpus", inputs / "two.conll", "--out", out, "--epochs", 0, "--set", "b=1,2"
    command_in_process("train", inputs / "trained.gxp", *arguments)
    assert gx.load(out).weights["b"].tolist() == [1, 2]


def export_cases():
    """Every option on every format. Pictures of one kind are drawn alike, so SVG stands for all."""
    typed = {
        "step": "--step 1",
        "note": "--note hello",
        "variants": "--variants 2",
        "own_numbers": "--own-numbers",
        "in_view": "--in-view",
    }
    for each in FORMATS:
        if each.ending == ".png" or (each.ending == ".pdf" and each.kind != "worksheet"):
            continue
        model = {"curves": "trained.gxp", "timeline": "scalar-rnn"}.get(each.kind, "neuron")
        arguments = f"{model} out{each.ending} --as {each.kind}"
        for name, option in typed.items():
            if name not in OPTIONS.get(each.kind, ()) or (each.kind, name) == ("numbers", "step"):
                yield is_refused(arguments, option)
            elif each.ending != ".pdf" and (name != "in_view" or each.kind == "numbers"):
                yield takes_effect(arguments, option)


@every_option(
    "export",
    *export_cases(),
    takes_effect("neuron out.csv --in-view", "--step 2"),
    takes_effect("lstm out.html", "--in-view"),
    takes_effect("neuron out.py", "--as torch"),
    takes_effect("neuron out.py", "--json"),
    takes_effect("neuron out.py", "--set x=5,7"),
    takes_effect("neuron out.py", "--set-from x.npz"),
    takes_effect("neuron out.tex --as worksheet", "--set x=5,7"),
    takes_effect("neuron out.tex --as worksheet", "--seed 3"),
    takes_effect("window-basic out.csv", "--seed 3"),
    takes_effect("window-basic out.csv", "--sentence 'a b c'"),
    takes_effect("window-basic out.csv", "--centre 1"),
    is_refused("slope out.pdf --as steps", "--step 1"),
    is_refused("neuron out.csv", "--seed 3"),
    is_refused("neuron out.csv", "--sentence 'a b c'"),
    is_refused("rnn out.csv", "--centre 1"),
    *(
        is_refused("trained.gxp out.csv --as curves", option)
        for option in ("--set b=1,2", "--seed 3", "--sentence a", "--centre 1")
    ),
)
def test_export(case, inputs, qapp):
    case.verify("export", inputs)


@every_option(
    "diff",
    takes_effect("a.json b.json", "--rtol 1000"),
    takes_effect("a.json b.json", "--atol 1000"),
    takes_effect("a.json b.json", "--json"),
)
def test_diff(case, inputs):
    case.verify("diff", inputs)


@pytest.mark.parametrize("out", ["folder.gxp", "nowhere/a.gxp", "a" * 300 + ".gxp", "a.txt"])
def test_an_out_that_cannot_be_written_is_found_before_training(out, tmp_path):
    (tmp_path / "folder.gxp").mkdir()
    done = command_in_process("train", "rnn", "--corpus", "starter", "--out", tmp_path / out)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert out in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_is_written(number, tmp_path):
    out, corpus = tmp_path / "out.gxp", DATA / "two-clean.conll"
    typed = ["train", "rnn", "--corpus", corpus, "--out", out, "--epochs", "9999999", "--no-anneal"]
    with subprocess.Popen([COMMAND, *typed], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("epoch 3/"))
        process.send_signal(number)
        said = process.stderr.read()
    assert process.returncode == 128 + number
    stopped = gx.load(out)
    done = len(stopped.training.runs[0].losses)
    assert f"Interrupted after {done:,} of" in said
    assert str(out) in said
    whole = gx.train(gx.load("rnn"), corpus, epochs=done, anneal=False)
    assert (whole.weights["W"] == stopped.weights["W"]).all()
