import json
import unicodedata

import numpy as np
import pytest
from by_hand import BUGS, MODELS, rnn, window
from hypothesis import given, settings
from hypothesis import strategies as st

from gradient_core import InputError, load, parse
from gradient_core.checking.diagnosis import diagnose
from gradient_core.checking.mistakes import MISTAKES
from gradient_core.checking.switch import with_mistake
from gradient_core.engine.program import Program
from gradient_core.files.json_reports import grad_report
from gradient_core.ops.indexing import dense_rows
from support import CASES


@pytest.mark.parametrize(
    ("model", "bug", "first", "mistake"), BUGS, ids=[f"{m.__name__}: {b}" for m, b, *_ in BUGS]
)
def test_a_hand_written_bug_is_found_and_named(model, bug, first, mistake):
    text, gradients = model(bug)
    found = diagnose(parse(text).run(), gradients)
    assert (found.ok, found.first_wrong, found.mistake) == (False, first, mistake)


@pytest.mark.parametrize(("model", "bug", "first", "mistake"), BUGS[::3])
def test_the_parameters_alone_in_float32_are_enough(model, bug, first, mistake):
    text, gradients = model(bug, 1, np.float32)
    run = parse(text).run()
    assert (
        diagnose(run, {k: v for k, v in gradients.items() if k in run.parameters}).mistake
        == mistake
    )


def test_the_bugs_cover_the_table():
    assert {mistake for *_, mistake in BUGS} == MISTAKES.keys() - {"not_zeroed"}


def test_one_forgotten_use_of_three():
    run = parse("x = [1, 2]\ny = sum(x ** 3) + sum(sin(x)) + sum(exp(x))").run()
    x = np.array([1, 2])
    assert diagnose(run, {"x": 3 * x**2 + np.exp(x)}).mistake == "dropped_path"


@pytest.mark.parametrize("model", MODELS)
def test_no_right_pass_is_accused(model):
    for seed in range(4):
        text, exact = model("", seed)
        run, single = parse(text).run(), model("", seed, np.float32)[1]
        columns = {k: np.asarray(v)[..., None] for k, v in exact.items()}
        rows = {k: np.asarray(v)[None] for k, v in exact.items()}
        rounded = {k: np.round(v, 4).tolist() for k, v in exact.items()}
        for gradients in (exact, single, columns, rows, rounded):
            assert diagnose(run, gradients).ok


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_reference_gradients_are_right(case):
    run = parse(case["equations"]).run()
    assert diagnose(run, case["gradients"]).ok


def test_float32_cancellation_is_not_a_mistake_but_float64_is_held_to_more():
    run, z = parse("z = [7.5, 8]\nh = tanh(z)").run(), np.float32([7.5, 8.0])
    slope = 1 - np.tanh(z) ** 2
    assert diagnose(run, {"z": slope}).ok
    assert diagnose(run, {"z": slope.astype(str)}).ok
    assert diagnose(run, {"z": 3 * run.gradient("z")}).mistake == "constant_factor"


def test_a_tiny_gradient_can_still_be_wrong():
    run = parse("x = [1, 2]\ny = 1e-12 * sum(x ** 2)").run()
    assert diagnose(run, {"x": [-2e-12, -4e-12]}).mistake == "sign"


@settings(max_examples=6)
@given(st.sampled_from(MODELS), st.integers(0, 1000), st.sampled_from([0.01, 1]))
def test_noise_is_unknown(model, seed, size):
    text, gradients = model()
    random = np.random.default_rng(seed)
    name = random.choice(list(gradients))
    right = gradients[name]
    gradients[name] = right + size * np.abs(right).max() * random.uniform(0.3, 1, np.shape(right))
    found = diagnose(parse(text).run(), gradients)
    assert (found.first_wrong, found.mistake) == (name, "unknown")


@pytest.mark.parametrize("wrong", [np.zeros(4), np.full(4, np.nan), np.ones(7), np.ones((0,))])
def test_nothing_and_nonsense_are_wrong_but_unknown(wrong):
    found = diagnose(parse(window()[0]).run(), {"b": wrong})
    assert (found.first_wrong, found.mistake) == ("b", "unknown")
    assert "should" in found.evidence()


def test_steps_stored_in_the_order_they_were_computed():
    text, gradients = rnn()
    found = diagnose(parse(text).run(), gradients | {"s": gradients["s"][::-1]})
    assert (found.first_wrong, found.mistake) == ("s", "wrong_time_step")


@pytest.mark.parametrize("lesson", ["lstm", "both-directions"])
def test_every_slip_can_be_made_in_a_gated_or_two_way_model(lesson):
    run = load(lesson).run()
    for mistake in MISTAKES.values():
        for slip in {slip.variant: slip for slip in mistake.slips(run.backward)}.values():
            equations = slip.backward(run.plan, [run.output]).equations
            found = Program(equations, equations.keys()).run(run.packing, run.rows)
            assert all(
                dense_rows(rows).shape == run.rows(name).shape
                for name, rows in found.items()
                if name.role == "gradient"
            )


def test_a_second_mistake_is_left_unexplained():
    text, gradients = window("no slope")
    gradients["E"] = window("fancy +=")[1]["E"]
    found = diagnose(parse(text).run(), gradients)
    assert (found.mistake, found.unexplained) == ("missing_local_gradient", ["E"])


def test_the_right_formula_is_given_where_the_mistake_sits():
    text, gradients = rnn("no carry")
    found = diagnose(parse(text).run(), {"U": gradients["U"]})
    recurrence, own = (line.text for line in found.formulas())
    assert recurrence.endswith("Vᵀ g_t + Wᵀ (δ_{t+1} ⊙ (1 − s_{t+1}²))")
    assert own == "∂total/∂U = Σ_t e_t x_tᵀ"


@pytest.mark.parametrize(
    ("model", "bug", "mistake"),
    [
        (rnn, "no carry", "dropped_carry"),
        (rnn, "s[t] in dW", "wrong_time_step"),
        (rnn, "fancy +=", "repeated_index"),
        (rnn, "W for Wᵀ", "transposed"),
        (rnn, "read literally", "wrong_order"),
        (window, "no slope", "missing_local_gradient"),
        (window, "y - p", "sign"),
    ],
)
def test_the_switch_gives_the_numbers_of_the_hand_written_bug(model, bug, mistake):
    text, gradients = model(bug)
    made = with_mistake(parse(text).run(), mistake).gradients
    for name in ("W", "b", "E"):
        np.testing.assert_allclose(made[name], gradients[name], atol=1e-12)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_a_ragged_batch_is_the_sum_over_its_sentences(mistake):
    document = load("rnn")
    sentences = ["a b a", "c", "d e d d"]  # They share no word, so no write crosses sentences.

    def wrong(run):
        slip = MISTAKES[mistake].usual(run.backward)
        equations = (slip.backward(run.plan, [run.output]) if slip else run.backward).equations
        found = Program(equations, equations.keys()).run(run.packing, run.rows)
        return np.concatenate([found["gradient", name].ravel() for name in "UWbVc"])

    each = sum(wrong(document.run(sentences=[sentence])) for sentence in sentences)
    np.testing.assert_allclose(wrong(document.run(sentences=sentences)), each, atol=1e-12)


def test_files_of_every_kind(tmp_path):
    document = load("rnn")
    run = document.run()
    (tmp_path / "snapshot.json").write_text(json.dumps(grad_report(document.steps())))
    exported = {f"gradient/{k}": v for k, v in run.gradients.items()}
    np.savez(tmp_path / "exported.npz", **exported, **{"value/W": run.values["W"]})
    np.savez_compressed(tmp_path / "bare.npz", **run.gradients)
    text = json.dumps({k: v.tolist() for k, v in run.gradients.items()}, indent=1)
    (tmp_path / "windows.json").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    for path in tmp_path.glob("*.*"):
        found = diagnose(run, path)
        assert found.ok
        assert found.claims.keys() == run.gradients.keys()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"dW": [1]}', "did you mean W"),
        ('{"ids": [1]}', "only an index"),
        ("{}", "no gradients"),
        ("[1, 2]", "names to arrays"),
        ('{"b": [1,\n 2,]}', "line 2"),
        ('{"b": [1, [2]]}', "rows of equal length"),
        ('{"b": [1, null]}', "not a number"),
        ('{"b": true}', "not a number"),
        ('{"b": {"shape": [1e9, 1e9]}}', "not a number"),
        ('{"b": 1, "b": 2}', "twice"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        ("PK\3\4 cut short", "not a readable .npz"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, content, cause):
    (path := tmp_path / "mine.json").write_text(content)
    with pytest.raises(InputError, match=rf"mine\.json.*{cause}"):
        diagnose(parse(window()[0]).run(), path)


def test_an_archive_of_objects_is_refused(tmp_path):
    np.savez(tmp_path / "mine.npz", b=np.array([{}], object))
    with pytest.raises(InputError, match="b: the array holds object"):
        diagnose(parse(window()[0]).run(), tmp_path / "mine.npz")


def unrolled(bug, steps=7):
    """A plain RNN from a state of zeros, with a backward loop that can have one bug."""
    run = parse(
        f"x = sequence(shape=({steps}, 3))\nW = param(shape=(3, 3))\nh[0] = zeros(3)\n"
        "h[t] = tanh(W @ h[t-1] + x[t])\nC[t] = sum(h[t] ** 2)\nJ = sum(C)"
    ).run()
    h, weights = np.vstack([np.zeros(3), run.values["h"]]), run.values["W"]
    d_h, d_weights, carry = np.zeros((steps, 3)), 0, 0
    for t in reversed(range(bug == "stops early", steps)):
        d_h[t] = 2 * h[t + 1] + carry
        d_a = d_h[t] * (1 - h[t + 1] ** (1 if bug == "no square" else 2))
        d_weights = np.outer(d_a, h[t]) + (0 if bug == "assigns" else d_weights)
        carry = 0 if bug == "chunks" and t % 3 == 0 else weights.T @ d_a
    return run, {"h": d_h, "W": d_weights}


@pytest.mark.parametrize(
    ("bug", "mistake"),
    [
        ("", None),
        ("stops early", "wrong_time_step"),
        ("no square", "wrong_slope"),
        ("assigns", "overwritten_fan_out"),
        ("chunks", "dropped_carry"),
    ],
)
def test_slips_of_a_backward_loop(bug, mistake):
    assert diagnose(*unrolled(bug)).mistake == mistake


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda right: np.vstack([np.zeros(3), right]), "right without its first row"),
        (lambda right: right.round(1), "rounded to 1 decimals"),
        (lambda right: right.clip(-1, 1), "clipped at ±1"),
    ],
)
def test_what_is_no_mistake_of_the_pass_is_still_pointed_out(change, said):
    run, gradients = unrolled("")
    found = diagnose(run, {"h": change(gradients["h"])})
    assert found.mistake == "unknown"
    assert said in found.explanation()[1]


def test_a_factor_taken_for_its_own_gradient_is_no_constant_factor():
    assert diagnose(parse("a = 3\nb = 6\nf = a * b").run(), {"a": 3}).mistake == "wrong_slope"


def test_a_name_is_found_however_its_letters_are_composed():
    run = parse("가중치 = 2\ny = 가중치 ** 2").run()
    assert diagnose(run, {unicodedata.normalize("NFD", "가중치"): 4}).ok


GATED = """x = sequence(shape=(5, 3))
U = param(shape=(3, 3))
W = param(shape=(3, 3))
h[0] = [0.3, -0.2, 0.5]
z[t] = sigmoid(U @ x[t])
n[t] = tanh(W @ (z[t] * h[t-1]) + x[t])
h[t] = (1 - z[t]) * h[t-1] + z[t] * n[t]
J = sum(h)
"""


def gated_by_hand(run, bug=""):
    z, n, h, weights = (run.values[name] for name in "znhW")
    before, carried = np.vstack([run.values["h[0]"], h[:-1]]), 0
    found = {"h": np.zeros_like(h), "n": np.zeros_like(h), "W": np.zeros((3, 3))}
    for t in reversed(range(5)):
        delta = found["h"][t] = 1 + carried
        error = delta * z[t] * (1 - n[t] ** 2)
        found["n"][t] = error if bug == "before tanh" else delta * z[t]
        found["W"] += np.outer(error, before[t] * (1 if bug == "no gate" else z[t]))
        carried = delta * (z[t] if bug == "z for 1 - z" else 1 - z[t]) + weights.T @ error * z[t]
    return found


@pytest.mark.parametrize(
    ("bug", "first", "said"),
    [
        ("z for 1 - z", "h", "It first goes wrong at t = 4. Entry [3, "),
        ("z for 1 - z", "h", "a gate and 1 − that gate change places"),
        ("no gate", "W", "only one factor of a product is used"),
        ("before tanh", "n", "the gradient before tanh"),
    ],
)
def test_the_slips_of_a_gated_cell_are_named(bug, first, said):
    run = parse(GATED).run()
    assert diagnose(run, gated_by_hand(run)).ok
    found = diagnose(run, gated_by_hand(run, bug))
    assert found.first_wrong == first
    assert said in " ".join([found.evidence(), *found.explanation()])


def test_every_short_name_in_the_right_formula_is_explained():
    run = parse(GATED).run()
    found = diagnose(run, gated_by_hand(run, "no gate"))
    signal = found.meanings()[1].text.partition(" = ")[0]
    assert signal in found.formulas()[0].right.text
    assert "W (z_t ⊙ h_{t−1}) + x_t" in found.meanings()[0].text


def test_a_wrong_forward_pass_is_told_from_its_values(tmp_path):
    run = parse(GATED).run()
    other = parse(GATED.replace("(1 - z[t]) * h[t-1] + z[t]", "z[t] * h[t-1] + (1 - z[t])")).run()
    values = {f"value/{name}": other.values[name] for name in "znh"}
    np.savez(tmp_path / "mine.npz", W=other.gradients["W"], **values)
    found = diagnose(run, tmp_path / "mine.npz")
    assert (found.first_wrong, found.first_wrong_value, found.mistake) == ("W", "h", "unknown")
    right = {f"value/{name}": run.values[name].astype(np.float32) for name in "znh"}
    found = diagnose(run, {"W": -run.gradients["W"], **right})
    assert (found.first_wrong_value, found.mistake) == (None, "sign")


def test_a_rounded_value_is_not_taken_for_a_wrong_forward_pass():
    run = parse("w = param([0.05, 0.0558])\nJ = sum(w ** 2)").run()
    found = diagnose(run, {"w": [3.0, -7.0], "value/J": round(run.loss, 3)})
    assert (found.mistake, found.first_wrong_value) == ("unknown", None)


def test_an_empty_sentence_can_be_diagnosed():
    run = load("rnn").run(sentences=[""])
    for name in run.parameters:
        assert diagnose(run, {name: run.gradient(name) + 1}).first_wrong == name
