"""Generate, play and solve grid puzzles: Minesweeper, word search and bomb placement."""

from gridwise.core.errors import GaveUp, GridError

__version__ = "0.1.0"

__all__ = ["GaveUp", "GridError"]
