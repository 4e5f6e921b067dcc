"""The benchmarks' models in PyTorch, each starting from this engine's weights."""

import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout, embedding, linear
from torch.nn.utils.rnn import pack_padded_sequence

IGNORED = -100


class Model(nn.Module):
    def __init__(self, arrays, sparse):
        super().__init__()
        self.sparse = sparse
        self.p = {
            key: nn.Parameter(torch.tensor(array[0]))
            for key, array in arrays.items()
            if key.isalnum() and array.ndim > 1
        }
        self.own = nn.ParameterList(self.p.values())

    def look_up(self, table, ids):
        return embedding(ids, self.p[table], sparse=self.sparse)

    def tables(self):
        return [self.p[key] for key in "EFSP" if key in self.p and self.sparse]

    def gradients(self):
        return {key: p.grad for key, p in self.p.items() if p.grad is not None}


class Mlp(Model):
    def inputs(self, batch, packed):
        return torch.tensor(batch.arrays["x"]).float(), torch.tensor(batch.arrays["y"]).long()

    def forward(self, x, y):
        p = self.p
        return cross_entropy(linear(torch.tanh(linear(x, p["W"], p["b"])), p["U"]), y)


class Window(Mlp):
    def inputs(self, batch, packed):
        return torch.tensor(batch.arrays["ids"]), torch.tensor(batch.arrays["y"])

    def forward(self, ids, y):
        return super().forward(self.look_up("E", ids).flatten(1), y)


class StrongWindow(Model):
    def inputs(self, batch, packed):
        return [torch.tensor(batch.arrays[key]) for key in ("y", "ids", "forms", "ends", "starts")]

    def forward(self, y, *ids):
        p = self.p
        x = torch.cat([self.look_up(*pair).flatten(1) for pair in zip("EFSP", ids, strict=True)], 1)
        h = torch.relu(linear(dropout(x, 0.35), p["W"], p["b"]))
        return cross_entropy(linear(dropout(h, 0.35), p["U"], p["c"]), y)


class OwnCell(Model):
    def inputs(self, batch, packed):
        packing = batch.packing
        labels = packing.padded(batch.arrays["y"] - IGNORED) + IGNORED
        targets = batch.arrays["y"] if packed else labels.ravel()
        lengths = torch.tensor(packing.lengths) if packed else None
        return torch.tensor(packing.padded(batch.arrays["w"])), torch.tensor(targets), lengths

    def states(self, x, lengths):
        p, states = self.p, []
        h = torch.zeros(x.shape[1], len(p["W"]))
        for gate, candidate in zip(linear(x, p["A"], p["b"]), linear(x, p["U"]), strict=True):
            k = torch.sigmoid(linear(h, p["B"], gate))
            h = torch.lerp(h, torch.tanh(linear(k * h, p["W"], candidate)), k)
            states.append(h)
        return torch.cat(states)

    def forward(self, words, y, lengths):
        states = self.states(self.look_up("E", words), lengths)
        return cross_entropy(linear(states, self.p["V"], self.p.get("d", self.p.get("c"))), y)


def recurrent(module, gates):
    """`gates` are the endings of our parameters' names, in PyTorch's order."""

    class Recurrent(OwnCell):
        def __init__(self, arrays, sparse):
            super().__init__(arrays, sparse)
            self.cell = module(*self.p["U" + gates[0]].shape[::-1])
            self.fused = {
                "U": self.cell.weight_ih_l0,
                "W": self.cell.weight_hh_l0,
                "b": self.cell.bias_ih_l0,
            }
            for letter, fused in self.fused.items():
                fused.data = torch.cat([self.p.pop(letter + gate).data for gate in gates])
            self.cell.bias_hh_l0.requires_grad_(False).zero_()
            self.own = nn.ParameterList(self.p.values())

        def states(self, x, lengths):
            if lengths is None:
                return self.cell(x)[0].flatten(0, 1)
            return self.cell(pack_padded_sequence(x, lengths))[0].data

        def gradients(self):
            return super().gradients() | {
                letter + gate: part
                for letter, fused in self.fused.items()
                for gate, part in zip(gates, fused.grad.chunk(len(gates)), strict=True)
            }

    return Recurrent


MODELS = {
    "mlp": Mlp,
    "window": Window,
    "rnn": recurrent(nn.RNN, [""]),
    "gru": recurrent(nn.GRU, "rzn"),
    "lstm": recurrent(nn.LSTM, "ifgq"),
    "own": OwnCell,
}


def optimisers_for(module, name, rate):
    tables = module.tables()
    free = [p for p in module.parameters() if p.requires_grad]
    if name == "sgd":
        return [torch.optim.SGD(free, rate)]
    dense = [p for p in free if not any(p is table for table in tables)]
    sparse = [torch.optim.SparseAdam(tables, rate)] if tables else []
    return [torch.optim.Adam(dense, rate, fused=True), *sparse]
