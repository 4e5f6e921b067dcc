"""Everything about named entities: predicting them, scoring the predictions, and their types."""
