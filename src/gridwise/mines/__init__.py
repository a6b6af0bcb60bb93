"""Minesweeper: fields, games, and a solver that sees only what a player sees."""

from typing import TYPE_CHECKING

from gridwise.core.lazy import lazy_exports
from gridwise.mines.field import FLAG, HIDDEN, MINE, PRESETS, Field, View
from gridwise.mines.game import Game, Move, State
from gridwise.mines.lay import generate

if TYPE_CHECKING:
    from gridwise.mines import steps
    from gridwise.mines.analysis import Analysis, analyze
    from gridwise.mines.clicks import three_bv
    from gridwise.mines.formats import Board, game_id, read_board, write_board
    from gridwise.mines.grades import DIFFICULTIES, grade
    from gridwise.mines.judging import review
    from gridwise.mines.lazy import LazyField
    from gridwise.mines.replays import Replay
    from gridwise.mines.revealing import reveal
    from gridwise.mines.reviews import Judgement, MoveKind, Review
    from gridwise.mines.saved import read_game, read_recording
    from gridwise.mines.solver.explanations import Explanation, explain_cell
    from gridwise.mines.solver.hints import Hint, Stage, best_move, hint
    from gridwise.mines.solver.odds import probabilities, wrong_flags
    from gridwise.mines.solver.proofs import HintKind
    from gridwise.mines.solver.proofs.steps import ProofStep
    from gridwise.mines.solver.simulation import Simulation, simulate
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            **dict.fromkeys(["Board", "game_id", "read_board", "write_board"], "formats"),
            **dict.fromkeys(["Hint", "Stage", "best_move", "hint"], "solver.hints"),
            **dict.fromkeys(["Explanation", "explain_cell"], "solver.explanations"),
            "ProofStep": "solver.proofs.steps",
            **dict.fromkeys(["probabilities", "wrong_flags"], "solver.odds"),
            **dict.fromkeys(["Simulation", "simulate"], "solver.simulation"),
            **dict.fromkeys(["Analysis", "analyze"], "analysis"),
            **dict.fromkeys(["read_game", "read_recording"], "saved"),
            **dict.fromkeys(["Judgement", "MoveKind", "Review"], "reviews"),
            "Replay": "replays",
            "review": "judging",
            "reveal": "revealing",
            **dict.fromkeys(["DIFFICULTIES", "grade"], "grades"),
            "HintKind": "solver.proofs",
            "LazyField": "lazy",
            "steps": "steps",
            "three_bv": "clicks",
        },
    )

__all__ = [
    "DIFFICULTIES",
    "FLAG",
    "HIDDEN",
    "MINE",
    "PRESETS",
    "Analysis",
    "Board",
    "Explanation",
    "Field",
    "Game",
    "Hint",
    "HintKind",
    "Judgement",
    "LazyField",
    "Move",
    "MoveKind",
    "ProofStep",
    "Replay",
    "Review",
    "Simulation",
    "Stage",
    "State",
    "View",
    "analyze",
    "best_move",
    "explain_cell",
    "game_id",
    "generate",
    "grade",
    "hint",
    "probabilities",
    "read_board",
    "read_game",
    "read_recording",
    "reveal",
    "review",
    "simulate",
    "steps",
    "three_bv",
    "write_board",
    "wrong_flags",
]
