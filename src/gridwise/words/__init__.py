"""Word search: one word along a path, every word of a list, and words in straight lines."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from gridwise.words import steps
    from gridwise.words.boards.best import best_board
    from gridwise.words.boards.make import ScoredBoard, make_board
    from gridwise.words.english import english_words
    from gridwise.words.lexicon import Lexicon
    from gridwise.words.match import Match, Matches, WordPath
    from gridwise.words.paths import find_path, find_paths
    from gridwise.words.puzzle import Puzzle, make_puzzle, make_puzzles
    from gridwise.words.solution import Solution, solve
    from gridwise.words.trie.boggle import boggle_points, boggle_scores
    from gridwise.words.trie.lines import find_lines
    from gridwise.words.trie.walk import find_all
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            **dict.fromkeys(["Match", "Matches", "WordPath"], "match"),
            **dict.fromkeys(["Puzzle", "make_puzzle", "make_puzzles"], "puzzle"),
            **dict.fromkeys(["Solution", "solve"], "solution"),
            **dict.fromkeys(["boggle_points", "boggle_scores"], "trie.boggle"),
            "Lexicon": "lexicon",
            "english_words": "english",
            "find_all": "trie.walk",
            "find_lines": "trie.lines",
            **dict.fromkeys(["find_path", "find_paths"], "paths"),
            "best_board": "boards.best",
            **dict.fromkeys(["ScoredBoard", "make_board"], "boards.make"),
            "steps": "steps",
        },
    )

__all__ = [
    "Lexicon",
    "Match",
    "Matches",
    "Puzzle",
    "ScoredBoard",
    "Solution",
    "WordPath",
    "best_board",
    "boggle_points",
    "boggle_scores",
    "english_words",
    "find_all",
    "find_lines",
    "find_path",
    "find_paths",
    "make_board",
    "make_puzzle",
    "make_puzzles",
    "solve",
    "steps",
]
