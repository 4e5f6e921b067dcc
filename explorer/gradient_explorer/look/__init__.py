"""Colours, fonts, typeset maths, heat maps and translation."""
