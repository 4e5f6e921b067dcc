"""Trains any graph on any data: labelled sentences, plain text, or a table of numbers.

`datasets` gives a document its data, `prepare` gets its model ready, and `trainer` runs the
updates. `api` does all three in one call.
"""
