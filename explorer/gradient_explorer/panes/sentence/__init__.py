"""The sentence that the model reads."""
