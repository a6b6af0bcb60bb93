"""Word-search puzzles that can be trusted: every word placed, and found only once."""
