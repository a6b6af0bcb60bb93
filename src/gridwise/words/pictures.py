"""Pictures of letter grids with words marked on them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.grids import Grid, ascii_codes, cell_rows
from gridwise.picture.colours import PALE_RED, PAPER, RED, Colour
from gridwise.picture.description import Look, Picture

if TYPE_CHECKING:
    from gridwise.words import Solution

MAX_WORDS_PER_LENGTH = 40
"""Words of each length that the picture of a solved board lists."""

LETTER_LOOK = Look(Colour("#f6efdd", "#333a51"), raised=True)
HOLE_LOOK = Look(PAPER, text="", description="no letter")
DOUBT_LOOK = Look(PALE_RED, RED, marked=True, description="{}, in doubt", outline=RED, raised=True)


def words_picture(
    grid: Grid,
    paths: Sequence[Sequence[Cell]] = (),
    *,
    ring_starts: bool = False,
    caption: str = "",
) -> Picture:
    """The grid with a line along each path, and optionally a ring where each begins."""
    codes = ascii_codes(grid)
    rows = cell_rows(grid) if codes is None else []
    if codes is None:
        holes = np.array([[not cell for cell in row] for row in rows], bool, ndmin=2)
    else:
        holes = codes == 0

    def label(row: int, col: int) -> str:
        return rows[row][col] if codes is None else chr(codes[row, col])

    rings = [path[0] for path in paths if ring_starts]
    kinds = holes.view(np.uint8)
    return Picture(kinds, (LETTER_LOOK, HOLE_LOOK), label, paths, rings, caption=caption)


def with_doubts(picture: Picture, doubts: Sequence[Cell]) -> Picture:
    """The picture with the letters marked that may have been misread."""
    if not doubts:
        return picture
    where = np.zeros(picture.shape, bool)
    where[tuple(np.transpose(doubts))] = True
    marked = picture.restyled(where, lambda look: DOUBT_LOOK)
    return replace(marked, keys=[(DOUBT_LOOK._replace(text="?"), "in doubt")])


def solution_picture(solution: "Solution", grid: Grid) -> Picture:
    """Straight lines are all drawn. Winding paths would hide each other, so they are listed."""
    shown, is_winding = solution._shown, solution.rules != "lines"
    matches = [shown] if shown else [] if is_winding else solution.matches
    caption = f"The path of {shown.word}." if shown else ""
    picture = words_picture(
        grid, [match.cells for match in matches], ring_starts=is_winding, caption=caption
    )
    picture = with_doubts(picture, solution._scan.doubts if solution._scan else ())
    if not is_winding:
        return replace(picture, rings=[miss.cell for miss in solution.near_misses])
    return replace(
        picture, notes=[solution.summary(), *solution.by_length(MAX_WORDS_PER_LENGTH)][:30]
    )
