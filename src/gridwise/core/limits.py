"""Every limit on input. docs/formats.md states them for users."""

MAX_CELLS = 2_000_000_000
"""Cells of a grid held in memory. Below 2**31, so a cell's number fits 32 bits in a kernel."""

MAX_FILE_BYTES = 256 * 2**20
"""A file or stream that is read whole: room for 10,000x10,000 cells with separators."""

MAX_LINES = 5_000_000
"""Lines of text, lists in a literal, or entries of a word list: each is a Python object."""

MAX_LOOSE_CELLS = 30_000_000
"""Cells that cost a pointer each: those of a literal, and any that are not one ASCII character."""

MAX_NESTING = 20
"""Lists within lists in a literal. A grid needs two."""

MAX_WORD_LENGTH = 10_000
"""Characters in one entry of a word list."""

MAX_WORKBOOK_BYTES = 64 * 2**20
"""A workbook once it is unpacked. That is room for a grid of 1,000x1,000."""

MAX_SHEET_CELLS = 5_000_000
"""Cells of a sheet, from A1 to the last one that is filled."""

MAX_PLAN_CELLS = 25_000_000
"""Cells of a grid that `bombs.plan` takes."""
