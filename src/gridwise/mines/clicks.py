"""3BV, the players' measure of how much work a board is."""

from gridwise.core.grids import cells_where
from gridwise.mines._clicks import count_clicks
from gridwise.mines.board import Board, layout_of
from gridwise.mines.field import Field
from gridwise.mines.game import Game
from gridwise.mines.solver.numbers import beside


def three_bv(field: Field | Board | Game) -> int:
    """Count a layout's 3BV: the fewest clicks that open every safe cell, without chording."""
    field = layout_of(field, "3BV")
    rows, cols = field.shape
    # The kernel's memory grows with the width.
    return count_clicks(field.cells if cols <= rows or cols < 2**16 else field.cells.T)


def solved_three_bv(game: Game) -> int:
    """The part of the 3BV that is done: each whole opening, and each number apart."""
    view, fresh, openings = game.view, Game(game.field), 0
    for cell in cells_where(view == 0):
        # A flag may have kept the player's flood from part of an opening.
        if fresh.reveal(cell) and (view[tuple(fresh.changed.T)] >= 0).all():
            openings += 1
    return openings + int(((view > 0) & ~beside(game.field.cells == 0)).sum())
