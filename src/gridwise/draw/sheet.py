"""The released address of `gridwise.save_puzzles`, which programs may still import."""

from gridwise.draw.worksheet.files import save_puzzles

__all__ = ["save_puzzles"]
