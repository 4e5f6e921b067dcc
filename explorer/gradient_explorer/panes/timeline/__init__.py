"""δ_t along a sequence, and where it came from."""
