"""What the solver teaches: hints, proofs, analyses of positions and reviews of games."""
