"""3BV, the players' measure of how much work a board is."""

from gridwise.core.errors import GridError, quote
from gridwise.core.grids import cells_where
from gridwise.mines._clicks import count_clicks
from gridwise.mines.field import Field
from gridwise.mines.game import Game


def three_bv(field: Field) -> int:
    """The fewest clicks that open every safe cell, without chording."""
    if not isinstance(field, Field):
        raise GridError(f"field must be a Field, not {quote(field)}")
    rows, cols = field.shape
    # The kernel's memory grows with the width.
    return count_clicks(field.cells if cols <= rows or cols < 2**16 else field.cells.T)


def solved_three_bv(game: Game) -> int:
    """The part of the 3BV that is done: each whole opening, and each number apart."""
    from gridwise.mines.solver.clues import count_around

    view, fresh, openings = game.view, Game(game.field), 0
    for cell in cells_where(view == 0):
        if fresh.reveal(cell):  # a flag may have kept the player's flood from part of it
            openings += bool((view[tuple(fresh.changed.T)] >= 0).all())
    return openings + int(((view > 0) & (count_around(game.field.cells == 0) == 0)).sum())
