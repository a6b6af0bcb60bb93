"""Generate, play and solve grid puzzles: Minesweeper, word search and bomb placement."""

from typing import TYPE_CHECKING

from gridwise.core.cells import Cell
from gridwise.core.errors import GaveUp, GridError
from gridwise.core.lazy import lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from gridwise import bombs, mines, words
    from gridwise import check as check
    from gridwise import explain as explain
    from gridwise import large as large
    from gridwise.classic import exist, generate_minesweeper, max_killed_enemies, update_board
    from gridwise.core.grids import Grid
    from gridwise.core.steps import Step
    from gridwise.draw.results import save_picture
    from gridwise.draw.worksheet.book import Book, save_book
    from gridwise.draw.worksheet.files import save_puzzles
    from gridwise.reading.grids import read_grid
    from gridwise.reading.source import FormatWarning
    from gridwise.reading.wordlists import read_words
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "bombs": "bombs",
            "check": "check",
            "explain": "explain",
            "large": "large",
            "mines": "mines",
            "words": "words",
            "exist": "classic",
            "generate_minesweeper": "classic",
            "max_killed_enemies": "classic",
            "update_board": "classic",
            "Grid": "core.grids",
            "Step": "core.steps",
            "save_picture": "draw.results",
            **dict.fromkeys(["Book", "save_book"], "draw.worksheet.book"),
            "save_puzzles": "draw.worksheet.files",
            "read_grid": "reading.grids",
            "read_words": "reading.wordlists",
            "FormatWarning": "reading.source",
        },
    )

__all__ = [
    "Book",
    "Cell",
    "FormatWarning",
    "GaveUp",
    "Grid",
    "GridError",
    "Step",
    "bombs",
    "exist",
    "generate_minesweeper",
    "max_killed_enemies",
    "mines",
    "read_grid",
    "read_words",
    "save_book",
    "save_picture",
    "save_puzzles",
    "update_board",
    "words",
]
