"""Makes boards of letters: rolled, with a chosen score and words, or with the highest score."""
