"""Is this gradient right? Numerical checks, known mistakes, diagnosis and practice."""
