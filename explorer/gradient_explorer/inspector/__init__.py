"""The current step, as a formula and as numbers."""
