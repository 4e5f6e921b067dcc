"""Writes terms down: as maths in LaTeX, plain text or MathML, and as code.

`printer` has the one table of precedence, and is the only place that puts in brackets. `formulas`
builds what it prints. `maths` and `code` say how each operation is written.
"""
