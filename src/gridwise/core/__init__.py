"""What the games share: cells, checks, errors, limits, clocks and random numbers."""
