"""Colours, type, layout and drawing, for the screen and for exports alike."""
