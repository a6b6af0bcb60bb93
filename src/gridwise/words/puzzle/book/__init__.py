"""Many puzzles as one PDF for print on demand."""

from gridwise.words.puzzle.book.files import Book, save_book

__all__ = ["Book", "save_book"]
