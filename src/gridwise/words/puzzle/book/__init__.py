"""Many puzzles as one PDF for print on demand."""
