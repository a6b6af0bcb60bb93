"""Minesweeper: fields, games, and a solver that sees only what a player sees."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports
from gridwise.mines.field import FLAG, HIDDEN, MINE, PRESETS, Field
from gridwise.mines.game import Game, Move, State
from gridwise.mines.lay import generate

if TYPE_CHECKING:
    from gridwise.mines.formats import Board, game_id, read_board, write_board
    from gridwise.mines.lazy import LazyField
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            **dict.fromkeys(["Board", "game_id", "read_board", "write_board"], "formats"),
            "LazyField": "lazy",
        },
    )

__all__ = [
    "FLAG",
    "HIDDEN",
    "MINE",
    "PRESETS",
    "Board",
    "Field",
    "Game",
    "LazyField",
    "Move",
    "State",
    "game_id",
    "generate",
    "read_board",
    "write_board",
]
