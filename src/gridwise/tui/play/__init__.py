"""The screens of the Minesweeper game."""
