"""The equations, as text to edit."""
