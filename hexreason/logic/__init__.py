"""First-order formulas, their notation, and the prover."""
