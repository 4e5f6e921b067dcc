"""One node's numbers in a table, and the model's settings."""
