"""One word on a grid that stalls plain backtracking: a search by constraints."""
