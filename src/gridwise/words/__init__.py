"""Word search: one word along a path, every word of a list, and words in straight lines."""

from gridwise.words.boggle import boggle_scores
from gridwise.words.english import english_words
from gridwise.words.lexicon import Lexicon
from gridwise.words.lines import find_lines
from gridwise.words.match import Match
from gridwise.words.paths import find_path
from gridwise.words.solve import find_all

__all__ = [
    "Lexicon",
    "Match",
    "boggle_scores",
    "english_words",
    "find_all",
    "find_lines",
    "find_path",
]
