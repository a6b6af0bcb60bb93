"""The limits of a puzzle. docs/formats.md states them for users."""

MAX_SIDE = 200
MAX_WORDS = 2000
MAX_AVOIDED_LETTERS = 1_000_000
"""Of all the words that the filler is to avoid."""
MAX_TEXT = 300
"""Characters in a title, in a hidden message, or in one entry of the list."""
MAX_COPIES = 200
"""Puzzles in one file."""
MAX_MASK_PIXELS = 50_000_000
