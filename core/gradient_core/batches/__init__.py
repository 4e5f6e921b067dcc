"""A model on many examples at once: the data as arrays, and the graph compiled to run on them."""
