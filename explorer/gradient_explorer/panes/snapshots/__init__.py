"""Snapshots: capturing, reopening and comparing them."""
