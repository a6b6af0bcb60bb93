"""Games, records and levels as JSON data. Data that is not one raises ValueError or its kin."""

import math
from datetime import date
from typing import Any, NamedTuple, TypeVar

from gridwise.core.clocks import Stopwatch
from gridwise.mines.formats.tatham import game_id, parse_game_id
from gridwise.mines.game import Move
from gridwise.play.round import Round, Setup

T = TypeVar("T")


class Record(NamedTuple):
    seconds: float
    three_bv: int
    day: str
    board: str
    """The game ID."""


def round_data(played: Round) -> dict[str, Any]:
    """The layout itself is kept, since a no-guess seed may give another in a later release."""
    assert played.game is not None
    return {
        "level": played.setup._asdict(),
        "seed": played.seed,
        "given": played.given is not None,
        "board": game_id(played.game.field),
        "no_guess": played.no_guess,
        "assisted": played.assisted,
        "seconds": round(played.clock.seconds, 3),
        "moves": [(action, *cell) for action, cell in played.game.moves[1:]],
    }


def round_from(data: Any) -> Round:
    setup, field = setup_from(data["level"]), parse_game_id(typed(data["board"], str))
    if field.start is None or (*field.shape, field.count) != setup[:3]:
        raise ValueError("the board is not of its level")
    seed = None if data["seed"] is None else typed(data["seed"], int)
    played = Round(setup, seed=seed, given=field if typed(data["given"], bool) else None)
    played.begin(field)
    assert played.game is not None
    for action, row, col in typed(data["moves"], list):
        played.game.play(Move(action, (row, col)))
    played.no_guess = typed(data["no_guess"], bool)
    played.assisted = typed(data["assisted"], bool)
    played.clock = Stopwatch(_seconds(data["seconds"]))
    if len(played.game.moves) != 1 + len(data["moves"]) or played.state != "playing":
        raise ValueError("the moves do not fit the board")
    return played


def setup_from(data: Any) -> Setup:
    return Setup(data["rows"], data["cols"], data["mines"], typed(data["no_guess"], bool)).checked()


def record_from(data: Any) -> Record:
    day = date.fromisoformat(data["day"]).isoformat()
    return Record(
        _seconds(data["seconds"]), typed(data["three_bv"], int), day, typed(data["board"], str)
    )


def typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def _seconds(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise ValueError("not a time")
    return float(value)
