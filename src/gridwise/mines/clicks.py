"""3BV, the players' measure of how much work a board is."""

from gridwise.core.errors import GridError, quote
from gridwise.mines._clicks import count_clicks
from gridwise.mines.field import Field


def three_bv(field: Field) -> int:
    """The fewest clicks that open every safe cell, without chording."""
    if not isinstance(field, Field):
        raise GridError(f"field must be a Field, not {quote(field)}")
    rows, cols = field.shape
    # The kernel's memory grows with the width.
    return count_clicks(field.cells if cols <= rows or cols < 2**16 else field.cells.T)
