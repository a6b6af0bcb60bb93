"""One word along a path that may also move diagonally."""

from typing import ClassVar

from gridwise.problems.word import Word


class WordDiagonal(Word):
    signature = Word.signature._replace(function="exist_diagonal")
    other_names = ("exist_diagonally", "exist_with_diagonals", "exist8")
    borrowed_names = (Word.signature.function, *Word.other_names)
    switches: ClassVar = dict.fromkeys(Word.switches, True)
    settings = ("ignore_case",)
    reads_tiles = None
    diagonal = True


PROBLEM = WordDiagonal()
