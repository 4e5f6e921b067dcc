"""The panes that explain and check gradients."""
