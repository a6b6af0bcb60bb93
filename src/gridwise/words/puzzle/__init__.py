"""Word-search puzzles that can be trusted: every word placed, and found only once."""

from gridwise.words.puzzle.make import make_puzzle, make_puzzles
from gridwise.words.puzzle.puzzle import Puzzle

__all__ = ["Puzzle", "make_puzzle", "make_puzzles"]
