"""Sentences, their labels, and the numbering of words and classes."""
