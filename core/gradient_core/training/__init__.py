"""Training any graph, and using a trained tagger."""
