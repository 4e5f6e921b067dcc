"""Snapshots, and the forms in which they leave: data, code, LaTeX and HTML."""
