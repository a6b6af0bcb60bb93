"""A game of Minesweeper in progress, its advice, saves and best times, with no screen."""
