"""A model as a tagger of named entities: its predictions, its scores and its sentences."""
