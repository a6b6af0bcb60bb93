"""What the games share: cells, checks, limits, random numbers and reading text."""
