"""The formats in which players exchange boards, read and written."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports

__all__ = ["Board", "game_id", "read_board", "write_board"]

if TYPE_CHECKING:
    from gridwise.mines.formats.board import Board
    from gridwise.mines.formats.reading import read_board
    from gridwise.mines.formats.tatham import game_id
    from gridwise.mines.formats.writing import write_board
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {"Board": "board", "game_id": "tatham", "read_board": "reading", "write_board": "writing"},
    )
