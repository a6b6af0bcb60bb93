"""Minesweeper: fields, games, and a solver that sees only what a player sees."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports
from gridwise.mines.field import FLAG, HIDDEN, MINE, PRESETS, Field
from gridwise.mines.game import Game, Move, State
from gridwise.mines.lay import generate

if TYPE_CHECKING:
    from gridwise.mines.clicks import three_bv
    from gridwise.mines.formats import Board, game_id, read_board, write_board
    from gridwise.mines.lazy import LazyField
    from gridwise.mines.solver.hints import Hint, hint
    from gridwise.mines.solver.odds import probabilities, wrong_flags
    from gridwise.mines.solver.proofs import HintKind
    from gridwise.mines.solver.simulation import Simulation, simulate
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            **dict.fromkeys(["Board", "game_id", "read_board", "write_board"], "formats"),
            **dict.fromkeys(["Hint", "hint"], "solver.hints"),
            **dict.fromkeys(["probabilities", "wrong_flags"], "solver.odds"),
            **dict.fromkeys(["Simulation", "simulate"], "solver.simulation"),
            "HintKind": "solver.proofs",
            "LazyField": "lazy",
            "steps": "steps",
            "three_bv": "clicks",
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
    "Hint",
    "HintKind",
    "LazyField",
    "Move",
    "Simulation",
    "State",
    "game_id",
    "generate",
    "hint",
    "probabilities",
    "read_board",
    "simulate",
    "three_bv",
    "write_board",
    "wrong_flags",
]
