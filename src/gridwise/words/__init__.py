"""Word search: one word along a path, every word of a list, and words in straight lines."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gridwise.words.english import english_words
    from gridwise.words.lexicon import Lexicon
    from gridwise.words.match import Match
    from gridwise.words.paths import find_path
    from gridwise.words.puzzle import Puzzle, make_puzzle
    from gridwise.words.trie.boggle import boggle_scores
    from gridwise.words.trie.lines import find_lines
    from gridwise.words.trie.solve import find_all
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "Lexicon": "lexicon",
            "Match": "match",
            "Puzzle": "puzzle",
            "boggle_scores": "trie.boggle",
            "english_words": "english",
            "find_all": "trie.solve",
            "find_lines": "trie.lines",
            "find_path": "paths",
            "make_puzzle": "puzzle",
            "steps": "steps",
        },
    )

__all__ = [
    "Lexicon",
    "Match",
    "Puzzle",
    "boggle_scores",
    "english_words",
    "find_all",
    "find_lines",
    "find_path",
    "make_puzzle",
]
