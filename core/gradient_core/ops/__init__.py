"""Every operation, each defined once: its shape rule, kernel, notation and local gradients.

Importing a module here registers its operations, and the parser, palette and tests find them.
"""

from gradient_core.ops import (
    activations,
    arithmetic,
    indexing,
    inputs,
    linear,
    losses,
    reductions,
    time,
)
from gradient_core.ops.operation import OPERATIONS, Operation

__all__ = [
    "OPERATIONS",
    "Operation",
    "activations",
    "arithmetic",
    "indexing",
    "inputs",
    "linear",
    "losses",
    "reductions",
    "time",
]
