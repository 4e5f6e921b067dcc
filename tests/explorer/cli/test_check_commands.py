import json
import shlex

import numpy as np
import pytest
from by_hand import rnn, small_network, small_values

from support import (
    command,
    command_in_process,
    command_json,
    every_option,
    is_refused,
    takes_effect,
)


def test_check_passes_and_can_fail():
    assert command_json("check", "window-basic")["ok"] is True
    failed = command("check", "scalar-rnn", "--mistake", "dropped_carry", "--json")
    report = json.loads(failed.stdout)
    assert (failed.returncode, report["ok"]) == (1, False)
    assert (report["nodes"]["w"]["verdict"], report["nodes"]["V"]["verdict"]) == (
        "mismatch",
        "agrees",
    )


def test_check_against_names_the_node_and_the_mistake(tmp_path):
    text, gradients = rnn("s[t] in dW")
    (model := tmp_path / "rnn.grad").write_text(text)
    np.savez(mine := tmp_path / "mine.npz", **gradients)
    done = command("check", model, "--against", mine, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert (report["ok"], report["first_wrong"], report["mistake"]) == (
        False,
        "W",
        "wrong_time_step",
    )
    assert "∂total/∂W = Σ_t e_t s_{t−1}ᵀ" in command("check", model, "--against", mine).stdout
    np.savez(mine, **rnn()[1])
    report = command_json("check", model, "--against", mine)
    assert (report["ok"], report["first_wrong"], report["mistake"]) == (True, None, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "rnn", "--against", "missing.npz"], "missing.npz: no such file"),
        (["check", "rnn", "--node", "W", "--entry", "9,9"], "no entry"),
        (["jacobian", "jacobians", "h", "x", "--rows", "5:9"], "within 0:2"),
    ],
)
def test_bad_input_is_one_message(arguments, cause):
    done = command(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_derive_jacobian_and_cost():
    assert "∂s/∂W = δ xᵀ" in command("derive", "window-score").stdout
    assert command_json("jacobian", "jacobians", "z", "x")["jacobian"] == [[1, 2, 0], [-1, 0.5, 1]]
    cost = command_json("cost", "two-layers")
    assert cost["backward"] < cost["unshared"] < cost["numerical"] == 2 * 15 * cost["forward"]


def test_practice_in_a_terminal(tmp_path):
    (model := tmp_path / "cube.grad").write_text("x = 4\ny = x ** 3")
    said = command("practice", model, input="?\n-48\n48\n").stdout
    assert "The sign is wrong" in said
    assert "You found 1 of 1." in said
    sheet = command_json("practice", model, "--variant", 2)
    assert sheet["questions"][0]["answer"] == 3 * sheet["values"]["x"] ** 2


def test_nan_at_a_flat_point_fails_the_check_without_a_warning(tmp_path):
    (model := tmp_path / "unused.grad").write_text("x = 1000\ne = exp(x)\nJ = min(e, 10)")
    done = command("check", model)
    assert (done.returncode, done.stderr) == (1, "")
    assert "0 × ∞ is NaN" in done.stdout
    assert "No mismatch" not in done.stdout


def test_clipped_gradients_are_blamed_for_no_bug(tmp_path):
    text, gradients = rnn()
    (model := tmp_path / "rnn.grad").write_text(text)
    np.savez(mine := tmp_path / "mine.npz", **{k: gradients[k].clip(-1, 1) for k in "UWVbc"})
    said = command_in_process("check", model, "--against", mine).stdout
    assert "clipped at ±1" in said
    assert "mistake" not in said
    assert "WRONG" not in said


@pytest.mark.parametrize("hidden", [2, 20])
def test_the_values_on_offer_bring_a_hidden_mistake_out(tmp_path, hidden):
    text, values = small_values(1e-5, hidden)
    (model := tmp_path / "small.grad").write_text(text)
    mine, saved = tmp_path / "mine.npz", tmp_path / "values.npz"
    np.savez(mine, **small_network(values, False, np.float32))
    said = command_in_process("check", model, "--against", mine).stdout
    assert "cannot tell" in said
    if hidden == 2:
        options = shlex.split(said.splitlines()[-1])
        values = {k: json.loads(v) for k, v in (option.split("=") for option in options[1::2])}
    else:
        assert "--save-values" in said
        command_in_process("check", model, "--against", mine, "--save-values", saved)
        options, values = ["--set-from", saved], dict(np.load(saved))
    for has_slope, mistake in ((False, "missing_local_gradient"), (True, None)):
        np.savez(mine, **small_network(values, has_slope, np.float32))
        done = command_in_process("check", model, "--against", mine, *options, "--json")
        report = json.loads(done.stdout)
        assert (report["mistake"], report["cannot_tell"]) == (mistake, [])


def test_values_are_taken_from_an_export_and_its_gradients_are_not(tmp_path):
    command_in_process("export", "window-score", exported := tmp_path / "all.npz", "--seed", 5)
    taken = command_in_process("check", "window-score", "--set-from", exported)
    assert taken.stdout == command_in_process("check", "window-score", "--seed", 5).stdout != ""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks")
    (folder / "cube.grad").write_text("x = [1, 2]\nidle = 3\ny = sum(x ** 3)")
    (folder / "line.grad").write_text("W = param([[1, 2]])\nx = [1, 3]\ny = W @ x\nJ = y * 2")
    (folder / "wide.grad").write_text("a = 2\nx = [1, 2]\ny = sum(a * x)")
    (folder / "fit.grad").write_text("w = param(2)\ny = 1\nJ = half_squared_error(w, y)")
    np.savez(folder / "mine.npz", x=[3, 12])
    np.savez(folder / "longer.npz", x=[1, 2, 3])
    np.savez(folder / "idle.npz", idle=4)
    np.savez(folder / "a.npz", a=[1, 2])
    return folder


@every_option(
    "check",
    takes_effect("cube.grad", "--against mine.npz"),
    takes_effect("cube.grad --against mine.npz", "--save-values values.npz"),
    is_refused("cube.grad", "--save-values values.npz"),
    is_refused("cube.grad --against mine.npz", "--save-values values.txt"),
    takes_effect("cube.grad", "--set-from mine.npz"),
    takes_effect("cube.grad", "--node x"),
    is_refused("cube.grad --against mine.npz", "--node x"),
    takes_effect("cube.grad --node x", "--entry 0"),
    is_refused("cube.grad", "--entry 0"),
    is_refused("cube.grad --against mine.npz", "--entry ''"),
    takes_effect("cube.grad", "--mistake sign"),
    is_refused("cube.grad --against mine.npz", "--mistake sign"),
    takes_effect("cube.grad", "--json"),
    takes_effect("cube.grad", "--set x=[2,3]"),
    takes_effect("cube.grad --set-from mine.npz", "--set x=[2,3]"),
    is_refused("cube.grad", "--set idle=4"),
    is_refused("cube.grad", "--set-from idle.npz"),
    takes_effect("window --node b", "--sentence 'we like Oslo a lot'"),
    is_refused("cube.grad", "--sentence 'we like Oslo'"),
    takes_effect("window --node b", "--centre 1"),
    is_refused("cube.grad", "--centre 1"),
    takes_effect("window-score --node b", "--seed 3"),
    is_refused("cube.grad", "--seed 3"),
)
def test_the_options_of_check(case, files):
    case.verify("check", files)


def test_saved_values_never_replace_the_gradients(files):
    mine = files / "mine.npz"
    done = command_in_process(
        "check", files / "cube.grad", "--against", mine, "--save-values", mine
    )
    assert (done.returncode, list(np.load(mine)["x"])) == (2, [3, 12])


@every_option("mistakes", takes_effect("", "--json"))
def test_the_options_of_mistakes(case):
    case.verify("mistakes")


@every_option(
    "derive",
    takes_effect("cube.grad", "--latex"),
    takes_effect("cube.grad", "--json"),
    is_refused("cube.grad --json", "--latex"),
    takes_effect("wide.grad", "--set a=[1,2]"),
    is_refused("wide.grad", "--set a=3"),
    takes_effect("wide.grad", "--set-from a.npz"),
    is_refused("wide.grad", "--set-from mine.npz"),
)
def test_the_options_of_derive(case, files):
    case.verify("derive", files)


@every_option(
    "jacobian",
    takes_effect("jacobians z x", "--rows 0:1"),
    takes_effect("jacobians z x", "--columns 1:2"),
    takes_effect("jacobians z x", "--json"),
    takes_effect("line.grad y x", "--set W=[[3,4]]"),
    is_refused("cube.grad y x", "--set idle=1"),
    takes_effect("cube.grad y x", "--set-from mine.npz"),
    takes_effect("window J b", "--sentence 'we like Oslo a lot'"),
    is_refused("cube.grad y x", "--sentence 'we like Oslo'"),
    takes_effect("window J b", "--centre 1"),
    is_refused("cube.grad y x", "--centre 1"),
    takes_effect("window-score s b", "--seed 3"),
    is_refused("cube.grad y x", "--seed 3"),
)
def test_the_options_of_jacobian(case, files):
    case.verify("jacobian", files)


@every_option(
    "cost",
    takes_effect("cube.grad", "--json"),
    takes_effect("cube.grad", "--set x=[1,2,3]"),
    takes_effect("rnn", "--set hidden=7"),
    is_refused("cube.grad", "--set x=[3,4]"),
    takes_effect("cube.grad", "--set-from longer.npz"),
    is_refused("cube.grad", "--set-from mine.npz"),
    takes_effect("rnn", "--sentence 'we like Oslo'"),
    is_refused("cube.grad", "--sentence 'we like Oslo'"),
)
def test_the_options_of_cost(case, files):
    case.verify("cost", files)


@every_option(
    "practice",
    takes_effect("cube.grad", "--variant 3", stdin=""),
    takes_effect("cube.grad", "--json", stdin=""),
    takes_effect("cube.grad", "--set x=[3,4]", stdin=""),
    takes_effect("cube.grad", "--set-from mine.npz", stdin=""),
    is_refused("cube.grad --variant 3", "--set-from mine.npz", stdin=""),
    takes_effect("fit.grad --variant 3", "--set y=5", stdin=""),
    is_refused("cube.grad --variant 3", "--set x=[3,4]", stdin=""),
)
def test_the_options_of_practice(case, files):
    case.verify("practice", files)
