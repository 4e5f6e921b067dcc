"""Every operation, each declared once: its shape rule, its kernel and its local gradients.

Importing a module here registers its operations, and the parser, palette and tests find them.
"""

from gradient_core.ops import (
    activations,
    arithmetic,
    choices,
    constants,
    convolution,
    copies,
    indexing,
    inputs,
    layers,
    linear,
    losses,
    matrices,
    pooling,
    reduced_losses,
    reductions,
    shapes,
    statistics,
    time,
)
from gradient_core.ops.operation import OPERATIONS, Operation

__all__ = [
    "OPERATIONS",
    "Operation",
    "activations",
    "arithmetic",
    "choices",
    "constants",
    "convolution",
    "copies",
    "indexing",
    "inputs",
    "layers",
    "linear",
    "losses",
    "matrices",
    "pooling",
    "reduced_losses",
    "reductions",
    "shapes",
    "statistics",
    "time",
]
