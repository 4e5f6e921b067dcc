"""The panes for data, training and its results."""
