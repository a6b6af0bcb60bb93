"""Every limit on input. docs/formats.md states them for users."""

MAX_CELLS = 2_000_000_000
"""Cells of a grid held in memory. Below 2**31, so a cell's number fits 32 bits in a kernel."""
