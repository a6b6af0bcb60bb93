"""The four classic problems, on lists of lists."""
