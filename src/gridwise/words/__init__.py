"""Word search: one word along a path, every word of a list, and words in straight lines."""

from gridwise.words.lexicon import Lexicon
from gridwise.words.lines import find_lines
from gridwise.words.match import Match
from gridwise.words.paths import find_path

__all__ = ["Lexicon", "Match", "find_lines", "find_path"]
