"""Data only: lessons, trained weights, templates and translations."""
