"""Word-search puzzles as worksheets: PDF, PNG, SVG, and a web page to play on."""

from gridwise.draw.sheet.files import save_puzzles

__all__ = ["save_puzzles"]
