"""Backward passes in plain NumPy, each with switches for the bugs that people write.

Nothing here uses the product, so the diagnosis is tested against numbers that it did not make.
"""

import numpy as np


def _draw(seed, dtype, **shapes):
    random = np.random.default_rng(seed)
    return {k: random.normal(0, 0.7, s).round(3).astype(dtype) for k, s in shapes.items()}


def _written(values):
    lists = {name: value.astype(float).round(3).tolist() for name, value in values.items()}
    return "".join(f"{name} = param({value})\n" for name, value in lists.items())


def _softmax(o):
    powers = np.exp(o - o.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def window(bug="", seed=0, dtype=float):
    p = _draw(seed, dtype, E=(6, 2), W=(4, 10), b=4, u=4)
    E, W, b, u = p.values()
    ids = [0, 2, 4, 2, 5]
    text = _written(p) + (
        f"ids = {ids}\nx = flatten(E[ids])\nz = W @ x + b\nh = tanh(z)\ns = u @ h\n"
        "J = binary_cross_entropy(s, 1)"
    )
    x = E[ids].ravel()
    z = W @ x + b
    h = np.tanh(z)
    yes = 1 / (1 + np.exp(-u @ h))
    ds = {"y - p": 1 - yes, "no loss": 1.0, "scaled": 0.37 * (yes - 1)}.get(bug, yes - 1)
    dh = ds * u
    slopes = {"no slope": 1, "1 - z²": 1 - z**2, "tanh twice": 1 - np.tanh(h) ** 2}
    dz = dh * (slopes | {"sigmoid's": h * (1 - h), "h² - 1": h**2 - 1}).get(bug, 1 - h**2)
    dW = {
        "x δᵀ": np.outer(x, dz),
        "x δᵀ reshaped": np.outer(x, dz).reshape(W.shape),
        "dW from dh": np.outer(dh, x),
        "dW doubled": 2 * np.outer(dz, x),
    }.get(bug, np.outer(dz, x))
    dx = W.T @ dz
    rows = dx.reshape(2, 5).T if bug == "by columns" else dx.reshape(5, 2)
    dE = np.zeros_like(E)
    if bug == "fancy +=":
        dE[ids] += rows
    elif bug == "first write":
        dE[ids[::-1]] = rows[::-1]
    else:
        np.add.at(dE, ids, rows)
    db = {"db from dh": dh, "db negated": -dz}.get(bug, dz)
    return text, {"s": ds, "u": ds * h, "h": dh, "z": dz, "b": db, "W": dW, "x": dx, "E": dE}


def joined_window(bug="", seed=0, dtype=float):
    p = _draw(seed, dtype, E=(5, 2), W=(6, 6), b=6, U=(3, 6))
    E, W, b, U = p.values()
    text = _written(p) + (
        "x = concat(E[1], E[3], E[1])\nh = relu(W @ x + b)\n"
        "J = cross_entropy(U @ h, 1) + 0.01 * sum(W ** 2)"
    )
    x = E[[1, 3, 1]].ravel()
    h = np.maximum(W @ x + b, 0)
    do = _softmax(U @ h) - np.eye(3, dtype=dtype)[1]
    dh = U.T @ do
    dz = dh if bug == "no mask" else dh * (h > 0)
    data, decay = np.outer(dz, x), 0.02 * W
    dW = {
        "no decay": data,
        "decay only": decay,
        "half decay": data + decay / 2,
        "decay subtracted": data - decay,
        "data transposed": data.T + decay,
    }.get(bug, data + decay)
    dx = (W if bug == "W for Wᵀ" else W.T) @ dz
    dE = np.zeros_like(E)
    if bug == "fancy +=":
        dE[[1, 3, 1]] += dx.reshape(3, 2)
    else:
        np.add.at(dE, [1, 3, 1], dx.reshape(3, 2))
    return text, {"U": np.outer(do, h), "h": dh, "b": dz, "W": dW, "x": dx, "E": dE}


def mlp(bug="", seed=0, dtype=float):
    """A batch of four rows, a skip connection, and a softmax that is not fused with its loss."""
    p = _draw(seed, dtype, X=(4, 3), W1=(3, 4), b1=4, W2=(4, 4), b2=4, W3=(4, 2), Y=(4, 2))
    X, W1, b1, W2, b2, W3, Y = p.values()
    text = _written(p) + (
        "H = sigmoid(X @ W1 + b1)\nZ = H @ W2 + b2\nR = tanh(Z) + H\nO = R @ W3\n"
        "P = softmax(O)\nJ = mean((P - Y) ** 2)"
    )
    H = 1 / (1 + np.exp(-(X @ W1 + b1)))
    T = np.tanh(H @ W2 + b2)
    P = _softmax((T + H) @ W3)
    dP = (P - Y) * {"no mean": 2, "no 2": 1 / 8}.get(bug, 2 / 8)
    dO = {"p(1 - p)": dP * P * (1 - P), "no softmax": dP}.get(
        bug, P * (dP - (dP * P).sum(axis=1, keepdims=True))
    )
    dR = dO @ W3.T
    dZ = dR if bug == "no slopes" else dR * (1 - T**2)
    through = dZ @ (W2 if bug == "W for Wᵀ" else W2.T)
    dH = {"skip lost": through, "skip only": dR}.get(bug, through + dR)
    dA = dH if bug in ("no slopes", "no σ′") else dH * H * (1 - H)
    sums = {
        "first row": lambda d: d[0],
        "last row": lambda d: d[-1],
        "mean row": lambda d: d.mean(axis=0),
        "wrong axis": lambda d: d.sum(axis=1),
        "all rows kept": lambda d: d,
    }
    total = sums.get(bug, lambda d: d.sum(axis=0))
    dW2 = dZ.T @ H if bug == "dW transposed" else H.T @ dZ
    found = {"P": dP, "O": dO, "W3": (T + H).T @ dO, "R": dR, "Z": dZ, "b2": total(dZ), "W2": dW2}
    return text, found | {"H": dH, "b1": total(dA), "W1": X.T @ dA, "X": dA @ W1.T}


def rnn(bug="", seed=0, dtype=float):
    p = _draw(seed, dtype, E=(4, 2), U=(4, 2), W=(4, 4), b=4, V=(3, 4), c=3, **{"s[0]": 4})
    E, U, W, b, V, c, start = p.values()
    words, labels = [0, 2, 0, 1, 2, 1], [2, 0, 1, 2, 1, 0]
    text = _written(p) + (
        f"w = sequence({words})\ny = sequence({labels})\nx[t] = E[w[t]]\n"
        "a[t] = b + W @ s[t-1] + U @ x[t]\ns[t] = tanh(a[t])\no[t] = V @ s[t] + c\n"
        "C[t] = cross_entropy(o[t], y[t])\ntotal = sum(C)"
    )
    x, states = E[words], [start]
    for row in x:
        states.append(np.tanh(b + W @ states[-1] + U @ row))
    before, s, steps = np.array(states[:-1]), np.array(states[1:]), len(words)
    g = _softmax(s @ V.T + c) - np.eye(3, dtype=dtype)[labels]
    g = {"y - p": -g, "mean loss": g / steps}.get(bug, g)
    delta, e, carry = np.zeros_like(s), np.zeros_like(s), np.zeros_like(start)
    for t in reversed(range(steps)):
        own, slope = V.T @ g[t], 1 - s[t] ** 2
        deltas = {"no carry": own, "carry subtracted": own - carry}
        deltas["carry overwrites"] = own if t == steps - 1 else carry
        delta[t] = deltas.get(bug, own + carry)
        e[t] = delta[t] * {
            "no slope": 1,
            "slope of s[t-1]": 1 - before[t] ** 2,
            "slope of s[t+1]": 1 - s[min(t + 1, steps - 1)] ** 2,
            "δ for e": 1,
        }.get(bug, slope)
        carry = {
            "W for Wᵀ": W @ e[t],
            "carry's slope early": W.T @ (delta[t] * (1 - before[t] ** 2)),
            "carry without slope": W.T @ delta[t],
            "carry without W": e[t],
            "next loss only": W.T @ (own * slope),
            "read literally": (W.T @ delta[t]) * slope,
            "δ for e": W.T @ (delta[t] * slope),
        }.get(bug, W.T @ e[t])
    inputs = {"s[t] in dW": s, "s[-1] wraps": np.roll(s, 1, axis=0)}.get(bug, before)
    kept = {"= for +=": slice(0, 1), "last step only": slice(-1, None)}.get(bug, slice(None))
    kept_by_W = {"dW = for +=": slice(0, 1), "first step skipped": slice(1, None)}.get(bug, kept)
    dW = e[kept_by_W].T @ inputs[kept_by_W]
    dx, dE = e @ U, np.zeros_like(E)
    if bug == "dE[w] = dx":
        for t in reversed(range(steps)):
            dE[words[t]] = dx[t]
    elif bug == "fancy +=":
        dE[words] += dx
    else:
        np.add.at(dE, words, dx)
    found = {"o": g, "c": g.sum(axis=0), "V": g.T @ (before if bug == "s[t-1] in dV" else s)}
    found |= {"s": delta, "a": e, "W": dW.T if bug == "dW transposed" else dW, "s[0]": carry}
    db = {"db of one step": e[0], "db by step": e}.get(bug, e[kept].sum(axis=0))
    return text, found | {"b": db, "U": e[kept].T @ x[kept], "x": dx, "E": dE}


def scalar_rnn(bug="", seed=0, dtype=float):
    p = _draw(seed, dtype, w=(), u=(), v=())
    w, u, v = p.values()
    x, y = [1, 0.5, -1], [0.5, -0.5, 1]
    text = _written(p) + (
        f"x = sequence({x})\ny = sequence({y})\ns[0] = 0\ns[t] = tanh(w * s[t-1] + u * x[t])\n"
        "C[t] = half_squared_error(v * s[t], y[t])\ntotal = sum(C)"
    )
    s = [0]
    for entry in x:
        s.append(np.tanh(w * s[-1] + u * entry))
    dw = du = dv = carry = 0
    for t in (3, 2, 1):
        g = (v * s[t] - y[t - 1]) * {"scaled": 0.37, "no ½": 2}.get(bug, 1)
        e = (g * v + carry) * (1 - s[t] ** 2)
        dv, du = dv + g * s[t], du + e * x[t - 1]
        dw += e * s[t if bug == "s[t] in dw" else t - 1]
        carry = 0 if bug == "no carry" else e * w
    return text, {"v": dv, "w": dw, "u": du}


#: A model, its bug, the first wrong name when all are given, and the mistake.
BUGS = [
    (window, "y - p", "s", "sign"),
    (window, "no loss", "s", "missing_local_gradient"),
    (window, "no slope", "z", "missing_local_gradient"),
    (window, "1 - z²", "z", "wrong_slope"),
    (window, "tanh twice", "z", "wrong_slope"),
    (window, "sigmoid's", "z", "wrong_slope"),
    (window, "h² - 1", "z", "sign"),
    (window, "x δᵀ", "W", "transposed"),
    (window, "x δᵀ reshaped", "W", "transposed"),
    (window, "by columns", "E", "transposed"),
    (window, "dW from dh", "W", "missing_local_gradient"),
    (window, "db from dh", "b", "missing_local_gradient"),
    (window, "db negated", "b", "sign"),
    (window, "dW doubled", "W", "constant_factor"),
    (window, "scaled", "s", "constant_factor"),
    (window, "fancy +=", "E", "repeated_index"),
    (window, "first write", "E", "repeated_index"),
    (joined_window, "no mask", "b", "missing_local_gradient"),
    (joined_window, "no decay", "W", "dropped_path"),
    (joined_window, "decay only", "W", "overwritten_fan_out"),
    (joined_window, "half decay", "W", "constant_factor"),
    (joined_window, "decay subtracted", "W", "sign"),
    (joined_window, "data transposed", "W", "transposed"),
    (joined_window, "W for Wᵀ", "x", "transposed"),
    (joined_window, "fancy +=", "E", "repeated_index"),
    (mlp, "no mean", "P", "constant_factor"),
    (mlp, "no 2", "P", "constant_factor"),
    (mlp, "p(1 - p)", "O", "diagonal_softmax"),
    (mlp, "no softmax", "O", "missing_local_gradient"),
    (mlp, "no slopes", "Z", "missing_local_gradient"),
    (mlp, "no σ′", "b1", "missing_local_gradient"),
    (mlp, "W for Wᵀ", "H", "transposed"),
    (mlp, "dW transposed", "W2", "transposed"),
    (mlp, "skip lost", "H", "overwritten_fan_out"),
    (mlp, "skip only", "H", "overwritten_fan_out"),
    (mlp, "first row", "b2", "unsummed_broadcast"),
    (mlp, "last row", "b2", "unsummed_broadcast"),
    (mlp, "mean row", "b2", "unsummed_broadcast"),
    (mlp, "wrong axis", "b2", "unsummed_broadcast"),
    (mlp, "all rows kept", "b2", "unsummed_broadcast"),
    (rnn, "y - p", "o", "sign"),
    (rnn, "mean loss", "o", "constant_factor"),
    (rnn, "no carry", "s", "dropped_carry"),
    (rnn, "next loss only", "s", "dropped_carry"),
    (rnn, "carry subtracted", "s", "sign"),
    (rnn, "carry overwrites", "s", "overwritten_fan_out"),
    (rnn, "no slope", "a", "missing_local_gradient"),
    (rnn, "δ for e", "a", "missing_local_gradient"),
    (rnn, "carry without slope", "s", "missing_local_gradient"),
    (rnn, "carry without W", "s", "missing_local_gradient"),
    (rnn, "slope of s[t-1]", "a", "wrong_time_step"),
    (rnn, "slope of s[t+1]", "a", "wrong_time_step"),
    (rnn, "carry's slope early", "s", "wrong_time_step"),
    (rnn, "s[t] in dW", "W", "wrong_time_step"),
    (rnn, "s[-1] wraps", "W", "wrong_time_step"),
    (rnn, "first step skipped", "W", "wrong_time_step"),
    (rnn, "s[t-1] in dV", "V", "wrong_time_step"),
    (rnn, "W for Wᵀ", "s", "transposed"),
    (rnn, "dW transposed", "W", "transposed"),
    (rnn, "read literally", "s", "wrong_order"),
    (rnn, "= for +=", "b", "overwritten_fan_out"),
    (rnn, "last step only", "b", "overwritten_fan_out"),
    (rnn, "dW = for +=", "W", "overwritten_fan_out"),
    (rnn, "db of one step", "b", "unsummed_broadcast"),
    (rnn, "db by step", "b", "unsummed_broadcast"),
    (rnn, "dE[w] = dx", "E", "repeated_index"),
    (rnn, "fancy +=", "E", "repeated_index"),
    (scalar_rnn, "no carry", "w", "dropped_carry"),
    (scalar_rnn, "s[t] in dw", "w", "wrong_time_step"),
    (scalar_rnn, "no ½", "v", "constant_factor"),
    (scalar_rnn, "scaled", "v", "constant_factor"),
]
MODELS = (window, joined_window, mlp, rnn, scalar_rnn)


def small_values(scale, hidden=5, seed=0):
    """The equations of `small_network`, and weights as small as courses make them."""
    random = np.random.default_rng(seed)
    shapes = {"W1": (hidden, 3), "b1": hidden, "W2": (2, hidden)}
    weights = {name: scale * random.standard_normal(shape) for name, shape in shapes.items()}
    lines = "".join(f"{name} = param({value.tolist()})\n" for name, value in weights.items())
    text = f"x = [0.5, -1, 0.25]\n{lines}h = tanh(W1 @ x + b1)\nJ = cross_entropy(W2 @ h, 1)"
    return text, weights | {"x": [0.5, -1, 0.25]}


def small_network(values, has_slope=True, dtype=float):
    x, W1, b1, W2 = (np.asarray(values[name], dtype) for name in ("x", "W1", "b1", "W2"))
    h = np.tanh(W1 @ x + b1)
    do = _softmax(W2 @ h) - np.eye(2, dtype=dtype)[1]
    dz = W2.T @ do * (1 - h**2 if has_slope else 1)
    return {"W2": np.outer(do, h), "W1": np.outer(dz, x), "b1": dz}
