"""Grids: `reading` is the way in, `lines` labels text, and `layouts` finds the grid in it."""

MAX_HEADING_LINES = 10
"""Titles and sizes above a grid, or footers under it."""

MAX_TITLE_LENGTH = 500
"""Characters in a line that may be a title."""
