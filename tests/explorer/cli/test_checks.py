import json

import numpy as np
import pytest
from by_hand import rnn

from support import command, command_json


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
