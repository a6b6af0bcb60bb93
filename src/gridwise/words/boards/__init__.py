"""Makes boards of letters: rolled, searched to order, or with the highest score."""
