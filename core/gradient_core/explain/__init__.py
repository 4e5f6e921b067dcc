"""Questions that can be asked of a finished run: steps, Jacobians, δ_t, derivations, checks."""
