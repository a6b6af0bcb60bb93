"""What the lessons on grids of letters share: diagonal moves, holes, and tiles such as QU."""

from collections.abc import Sequence
from typing import ClassVar

from gridwise.core.errors import GridError, quote
from gridwise.picture.colours import PAPER
from gridwise.picture.description import Look
from gridwise.problems.inputs import Case
from gridwise.problems.problem import Problem
from gridwise.problems.text import Approach, read_solution

_FOUR_MOVES = "MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]"
_EIGHT_MOVES = "MOVES = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]"


class LettersProblem(Problem):
    game = "words"
    settings: ClassVar[Sequence[str]] = ("diagonal", "ignore_case")
    reads_tiles: ClassVar[str | None] = None
    """The approach of which solutions/tiles.py is a version for cells of several letters."""

    def look(self, symbol: str) -> Look:
        return super().look(symbol) if symbol else Look(PAPER, text="")

    def lesson_code(self, approach: Approach, case: Case, *, diagonal: bool) -> str:
        code = approach.code
        cells = (str(cell) for row in self.grid(case) or () for cell in row)
        if tile := next((cell for cell in cells if len(cell) > 1), None):
            if approach.name != self.reads_tiles:
                raise GridError(f"{approach.name} takes one letter a cell, not {quote(tile)}")
            code = read_solution(self.folder, "tiles")
        return code.replace(_FOUR_MOVES, _EIGHT_MOVES) if diagonal else code
