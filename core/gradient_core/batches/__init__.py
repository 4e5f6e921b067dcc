"""Runs a model on many examples at once. `examples` makes the arrays, and `network` runs them."""
