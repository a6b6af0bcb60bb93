"""The game of Minesweeper: its screens, its clock and its saved files."""
