"""Pieces that several panes are built from."""
