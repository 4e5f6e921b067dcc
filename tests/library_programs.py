"""Expressions in NumPy's and PyTorch's own spelling, which the real libraries can run too."""

import math
import random
import re

import numpy as np

SHAPES = {
    "a": (),
    "v": (3,),
    "u": (4,),
    "M": (2, 3),
    "N": (3, 4),
    "Q": (3, 3),
    "A": (2, 3, 4),
    "B": (2, 4, 3),
    "X": (2, 2, 4, 5),
    "K": (3, 2, 2, 3),
    "L": (4, 3, 2),
}
IDS = {"i": [2, 0, 2], "y": [1, 2], "Y": [[0, 2, 1, 1], [2, 2, 0, 1]]}

#: Lines that both libraries read alike, with $ for the library's name.
BOTH = """
    $.exp(A) | $.log1p(A * A) | $.expm1(M) | $.square(X) | $.tan(M) | $.log2(M * M) | $.sign(A) * A
    $.reciprocal(M) | $.maximum(A, u) | $.minimum(M, v) | $.clip(A, -0.5, 0.3) | $.clip(M, 0, None)
    $.where(A > 0, A, u) | $.where((M > 0) & (M < 1), v, 0.5) | (A >= u) * A | A * ~(A <= 0.2)
    ((M == M) | (v != v)) * M | A @ B | M @ B.swapaxes(1, 2) | A @ u | v @ A | A @ N.T | Q @ A
    X[..., :3] @ N | A[None] @ B[:, None] | $.matmul(A, B) | $.outer(v, u) | $.trace(Q) | $.trace(N)
    $.einsum('bij,bjk->bik', A, B) | $.einsum('ij->j', M) | $.einsum('ii', Q) | $.einsum('ii->i', Q)
    $.einsum('...j,jk', M, N) | $.einsum('i,j,ij->', v, u, N) | $.einsum('abc,c->a', A, u)
    $.einsum('ij,ij->ij', M, M[:1]) | $.einsum('ij,kj', M, M[:, :1]) | $.einsum('ba', M)
    A.reshape(6, -1) | $.reshape(A, (4, 6)) | A.reshape(A.shape[0], -1) | A.flatten() | A.ravel()
    A.reshape(*A.shape[:-1], 2, 2) | A.reshape(A.shape[:1] + (12,)) | M.reshape(M.shape)
    v.reshape(-1, 1) | A[:1].squeeze() | A[:, :1].squeeze(1) | $.swapaxes(A, 0, -1)
    $.broadcast_to(v, (2, 2, 3)) | $.concatenate([A, A[:, :1]], 1) | $.concatenate((M, Q))
    $.stack([M, M * 2], -1) | $.stack((v, v)) | $.hstack([M, M]) | $.hstack([v, u])
    $.vstack([v, M]) | $.vstack((Q, M)) | $.flip(A, (0, 2)) | $.tril(A) | $.triu(N, 1)
    $.tril($.ones((3, 3))) * Q | $.diag(v) | $.diag(Q) | $.diag(N, 1) | $.diag(v, -1)
    $.eye(3)[i] * Q | $.arange(1, 7, 2) * v | $.zeros((2, 3)) + M | $.ones_like(M) * v
    $.zeros_like(v) + v | $.full((2, 3), 1.5) * M | M * math.pi / math.sqrt(len(v))
    A / A.shape[-1] | M * (N.shape[1] // 3) | A.sum() | A.sum((0, 2)) | A.mean(1)
    $.mean(X, (1, 3)) | $.prod(M) | $.prod(A, 1) | $.amax(A, (1, 2)) | $.amin(X, 2) | A.max()
    $.cumsum(A, 1) | A.argmax(2) * M | $.argmin(M) * v | $.linalg.norm(A) | A[..., 1]
    A[1, ..., None] | A[:, i] | A[[1, 0], :, y] | A[:, i, i] | A[0][i, 1:] | Q[Y]
    A[:, [[0], [1]], [0, 3]] | X[:, 1, None, ::2] | A[..., None, i] | Q[range(3), i] | A[[1, 0], 2]
    $.var(A) | $.std(M) | a * A | $.sum(a) | a.reshape(1, 1) | $.abs(A) ** 1.5
    A % 0.7 | $.remainder(M, v) | $.tile(M, (2, 1, 3)) | $.tile(A, (2,)) | M * (len(u) % 3)
"""
NUMPY = """
    np.repeat(M, 2) | np.repeat(A, repeats=3, axis=1) | np.sin(M).repeat(2, 0) | np.tile(a, 2)
    A.T | X.T | np.transpose(A, (1, 0, 2)) | np.transpose(X) | A.transpose(2, 0, 1)
    np.sin(M).transpose(0, 1) | np.take_along_axis(M, y[:, None], 1)
    np.take_along_axis(A, Y[:1, None], axis=1) | np.float64(a) * M | Q[list(range(3)), i]
    np.eye(N=3) * Q | np.einsum('ij,jk', M, N, optimize=True) | np.expand_dims(M, (0, 2))
    np.max(A, 1) | np.min(A, axis=-1, keepdims=True) | np.sin(A).max(1)
    np.var(A, axis=(0, 2), keepdims=True) | np.std(A, 1, ddof=1) | M.var(axis=0) | np.dot(A, N.T)
    M.dot(v) | np.dot(a, v) | np.dot(v, A) | np.power(M * M, v) | np.pad(M, 1)
    np.pad(A, ((0, 0), (1, 2), (0, 1))) | np.pad(v, (1, 2), mode='constant', constant_values=3)
    np.split(A, 2, axis=2)[1] | np.split(u, [1, 3])[1] | np.flip(A) | A[::-1, :, 3:0:-2]
    A[:, np.newaxis] | np.cumsum(M) | np.linalg.norm(A, axis=1, keepdims=True)
    np.linalg.norm(v, 1) | np.linalg.norm(M, ord=3, axis=1) | np.prod(A, (0, 2))
    np.array([v, v * 2]) | np.array([[1, 2, 3.5]]) * M | (M > 0).astype(float) * M
    np.where(M > 0, -np.inf, M).clip(-2, 2) | M / M.size | A[1, :, i]
    np.sum(A, axis=(0, 1), keepdims=True) | np.zeros(M.shape) + M | np.identity(3) @ Q
"""
TORCH = """
    F.cross_entropy(Q, torch.tensor([1, -100, 2])) | F.nll_loss(Q, torch.tensor([-100, 0, 2]))
    F.normalize(A) | F.normalize(M, p=2, dim=0) | F.normalize(v, 2, -1, 9.0)
    M.sin().tanh().repeat(2, 1, 2) | A.repeat_interleave(2, dim=1) | torch.repeat_interleave(M, 3)
    A.permute(2, 0, 1) | A.transpose(1, 2) | torch.transpose(M, 0, 1) | A.mT | M.t() | A.view(2, -1)
    A.flatten(1) | X.flatten(1, 2) | M.unsqueeze(-1) | v.expand(2, -1) | torch.cat([A, A], dim=-1)
    A.split(3, dim=2)[1] | torch.split(A, [1, 2], 1)[1] | A.chunk(2, dim=1)[0] | A.unbind(1)[2]
    A.flip(1) | F.pad(A, (1, 0)) | F.pad(X, (1, 1, 0, 2), value=0.5) | torch.mm(M, N)
    torch.bmm(A, B) | torch.dot(v, v) | F.linear(A, N) | F.linear(M, Q, v) | F.linear(u, N, v)
    F.linear(M, v) | A.max(1).values | torch.min(A, 2)[0] | torch.max(A, dim=0, keepdim=True).values
    M.max(dim=1).indices * M[:, 0] | torch.max(M, v) | A.var(1, unbiased=False)
    A.var(dim=(0, 1), keepdim=True) | torch.std(A, 2) | A.var(dim=1, correction=2) | A.norm()
    A.norm(dim=1) | torch.norm(M, p=1, dim=0) | torch.logsumexp(A, (1, 2))
    A.logsumexp(-1, keepdim=True) | A.pow(3) | A.clamp(min=0) | (A * A).rsqrt() | torch.erf(A)
    F.silu(A) | F.elu(A) | F.elu(M, alpha=0.3) | F.logsigmoid(A) | F.gelu(A)
    F.gelu(M, approximate='tanh') | F.leaky_relu(A, 0.2) | F.softplus(M)
    torch.nn.functional.relu(A) | A.masked_fill(A > 0.5, -2)
    F.softmax(A.masked_fill(torch.triu(torch.ones(3, 4), 1) == 1, float('-inf')), -1)
    F.softmax(X, dim=1) | A.log_softmax(0) | F.embedding(Y, N) | F.one_hot(Y, 3) * B
    A * (A > 0).float() | F.conv2d(X, K) | F.conv2d(X, K, v, stride=2, padding=1)
    F.conv2d(X[0], K, padding='same') | F.conv2d(X, K, None, (1, 2), (0, 1), 2)
    F.conv1d(A, L, u, padding=1) | F.conv1d(N, L, stride=2) | F.max_pool2d(X, 2)
    F.max_pool2d(X, (2, 3), stride=1, padding=1) | F.max_pool1d(A, 2) | F.max_pool1d(N, 3, 1, 1)
    F.avg_pool2d(X, 2) | F.avg_pool2d(A, 3, 2, 1) | F.avg_pool1d(A, 2, 1)
    F.layer_norm(A, (4,), u, u * 2) | F.layer_norm(A, A.shape[1:])
    F.layer_norm(v, [3], v, eps=0.1) | F.batch_norm(A, None, None, v, v, training=True)
    F.batch_norm(N, None, None, training=True) | F.dropout(A, 0.5, training=False)
    F.scaled_dot_product_attention(A, A * 2, A)
    F.scaled_dot_product_attention(N, N, Q, is_causal=True)
    F.scaled_dot_product_attention(A, A, A, attn_mask=Q, scale=0.3)
    F.scaled_dot_product_attention(A, A, A, attn_mask=torch.ones(3, 3, dtype=torch.bool).tril())
    F.scaled_dot_product_attention(A, A, A, attn_mask=torch.ones(3, 3).tril(-1) == 1)
    F.mse_loss(M, M * M) | F.mse_loss(A, A.sin(), reduction='none')
    F.l1_loss(v, v.cos(), reduction='sum') | F.cross_entropy(M, y)
    F.cross_entropy(A, Y, reduction='none') | F.cross_entropy(M, y, ignore_index=2)
    F.cross_entropy(M, M.softmax(1)) | F.cross_entropy(v, y[0]) | F.nll_loss(A, Y)
    F.nll_loss(M, y, reduction='sum') | F.binary_cross_entropy_with_logits(M, M.sigmoid())
    F.binary_cross_entropy(M.sigmoid(), (M * M).tanh())
    F.binary_cross_entropy_with_logits(v, v * v, reduction='none') | A / A.size(1) / A.numel()
    A.clone().contiguous() | M.gather(1, y[:, None]) | torch.gather(A, index=Y[:1, None], dim=1)
    N.gather(0, Y) | M.where(M > 0, v) | torch.DoubleTensor([1, 2, 3]) * M.cpu() / M.nelement()
    torch.tensor([1.0, 2, 3]) * M | A.argmax(dim=1, keepdim=True) * A | A.prod(dim=2, keepdim=True)
"""


def _listed(text):
    parts = (
        part.strip()
        for line in text.splitlines()
        for part in re.split(r"(?<!\)) \| |(?<=\)) \| (?!\(v )", line)
    )
    return [part for part in parts if part]


EXPRESSIONS = [
    *(("np", each) for each in _listed(BOTH.replace("$", "np") + NUMPY)),
    *(("torch", each) for each in _listed(BOTH.replace("$", "torch") + TORCH)),
]


def arrays_of(expression, seed=0):
    """Seeded numbers for each name that an expression uses."""
    code = re.sub(r"'.*?'", "", expression)
    normal = np.random.default_rng(seed).standard_normal
    used = [name for name in SHAPES if re.search(rf"(?<![.\w]){name}\b", code)]
    return {name: np.round(normal(SHAPES[name]), 4) for name in used}


def equations(library, lines, arrays):
    """The last of the lines defines `out`."""
    given = [f"{name} = param({array.tolist()})" for name, array in arrays.items()]
    given += [f"{name} = {ids}" for name, ids in IDS.items()]
    head = "import numpy as np" if library == "np" else "import torch"
    return "\n".join([head, *given, lines, "J = sum(sin(out + 0.3))"])


def by_numpy(lines, arrays):
    names = {"np": np, "math": math, **{k: np.array(v) for k, v in IDS.items()}, **arrays}
    exec(lines, names)  # noqa: S102
    return np.asarray(names["out"], float)


def by_torch(torch, lines, arrays):
    """The value of `out`, and the gradient of J by each array."""
    leaves = {name: torch.tensor(array, requires_grad=True) for name, array in arrays.items()}
    names = {"torch": torch, "F": torch.nn.functional, "math": math, **leaves}
    names |= {name: torch.tensor(ids) for name, ids in IDS.items()}
    exec(lines, names)  # noqa: S102
    torch.sin(names["out"].double() + 0.3).sum().backward()
    gradients = {
        k: np.zeros(v.shape) if v.grad is None else v.grad.numpy() for k, v in leaves.items()
    }
    return names["out"].detach().double().numpy(), gradients


def random_program(seed, library):
    """A few lines on values of ranks 0 to 4, each from the one before. Also gives the arrays."""
    pick, normal = random.Random(seed), np.random.default_rng(seed).standard_normal
    arrays, lines = {}, []

    def new(shape):
        arrays[name := f"p{len(arrays)}"] = np.round(normal(shape), 4)
        return name

    def sizes(rank):
        return tuple(pick.choice((1, 2, 2, 3)) for _ in range(rank))

    def narrower(shape):
        return tuple(pick.choice((1, n, n)) for n in shape[pick.randint(0, len(shape)) :])

    def step(x, shape):
        rank, axis = len(shape), pick.randrange(-len(shape), len(shape)) if shape else 0
        order = pick.sample(range(rank), rank)
        forms = [
            lambda: f"$.{pick.choice(('tanh', 'sin', 'square', 'cos'))}({x})",
            lambda: f"{x} {pick.choice('+-*')} {new(narrower(shape))}",
            lambda: f"$.where({new(shape)} > 0, {x}, {new(narrower(shape))})",
            lambda: f"{x}.reshape({(*shape[::-1], *[1] * (rank < 4))})",
        ]
        if rank < 4:
            forms += [
                lambda: f"{new((2, *shape))} * {x}",
                lambda: f"$.stack([{x}, {new(shape)}], {pick.randint(0, rank)})",
            ]
        if rank:
            picks = [pick.randrange(-shape[axis], shape[axis]) for _ in range(pick.choice((1, 3)))]
            right = (
                (*narrower(shape[:-2]), shape[-1], 2)
                if rank > 1
                else (*sizes(pick.randint(0, 2)), shape[-1], 2)
            )
            forms += [
                lambda: f"$.{pick.choice(('sum', 'mean', 'amax', 'prod', 'cumsum'))}({x}, {axis})",
                lambda: f"{x} - {x}.mean(axis={axis}, keepdims=True) / 2",
                lambda: f"{x} @ {new(pick.choice((right, shape[-1:])))}",
                lambda: f"{new((2, shape[-2:][0]))} @ {x}",
                lambda: f"$.{'transpose' if library == 'np' else 'permute'}({x}, {tuple(order)})",
                lambda: f"{x}[{':, ' * (axis % rank)}{picks}]",
                lambda: f"{x}[..., {pick.choice(('0', '-1', '::2', ':1'))}]",
                lambda: f"$.concatenate([{new(shape)}, {x}], {axis})",
                lambda: f"$.flip({x}, ({axis},))",
                lambda: f"$.einsum('...i,ij->j...', {x}, {new((shape[-1], 2))})",
            ]
        return pick.choice(forms)().replace("$", library)

    x = new(sizes(pick.randint(0, 4)))
    for number in range(count := pick.randint(2, 5)):
        trial = "\n".join([*lines, f"out = {x}"]).replace("torch.permute", "np.transpose")
        shape = by_numpy(trial.replace("torch.", "np."), arrays).shape
        name = "out" if number == count - 1 else f"h{number}"
        lines.append(f"{name} = {step(x, shape)}")
        x = name
    return "\n".join(lines), arrays
