"""Games, records and levels as JSON data. Data that is not one raises ValueError or its kin."""

from datetime import date
from typing import Any, NamedTuple, TypeVar

from gridwise.core.clocks import Stopwatch
from gridwise.core.text import counted
from gridwise.mines.formats.games import check_seconds, move_rows, saved_recording
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.grades import check_difficulty
from gridwise.mines.play.round import Round, Setup

T = TypeVar("T")


class Record(NamedTuple):
    seconds: float
    three_bv: int
    day: str
    board: str
    """The game ID."""


class Unfinished(NamedTuple):
    """A saved game, as a list shows it."""

    name: str
    level: Setup
    moves: int
    seconds: float
    abandoned: bool

    def __str__(self) -> str:
        moves = counted(self.moves, "move")
        return f"{self.level.title}, {self.level.kind}: {moves} in {clock_text(self.seconds)}"


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def unfinished_from(name: str, data: Any) -> Unfinished:
    """Far quicker than `round_from`, since it plays no move."""
    kind = {"no_guess": data["no_guess"], "difficulty": data.get("difficulty")}
    level, moves = setup_from(data["level"] | kind), len(typed(data["moves"], list)) + 1
    abandoned = typed(data.get("abandoned", False), bool)
    return Unfinished(name, level, moves, check_seconds(data["seconds"]), abandoned)


def round_data(played: Round) -> dict[str, Any]:
    """The layout itself is kept, since a no-guess seed may give another in a later release."""
    assert played.game is not None
    optional = {
        "difficulty": played.difficulty,
        "clicks": played.idle_clicks and played.recording().clicks,
        "abandoned": played.abandoned,
    }
    return {
        "level": setup_data(played.setup),
        "seed": played.seed,
        "given": played.given is not None,
        "board": game_id(played.game.field),
        "no_guess": played.no_guess,
        "assisted": played.assisted,
        "seconds": round(played.clock.seconds, 3),
        "moves": move_rows(played.game.moves[1:]),
    } | {name: value for name, value in optional.items() if value}


def round_from(data: Any) -> Round:
    setup, (game, seconds, clicks) = setup_from(data["level"]), saved_recording(data)
    if (*game.shape, game.count) != setup[:3] or game.state != "playing":
        raise ValueError("this is no unfinished game of its level")
    seed = None if data["seed"] is None else typed(data["seed"], int)
    played = Round(setup, seed=seed, given=game.field if typed(data["given"], bool) else None)
    played.game, played.clock = game, Stopwatch(seconds)
    played.no_guess = typed(data["no_guess"], bool)
    played.difficulty = None if "difficulty" not in data else check_difficulty(data["difficulty"])
    played.idle_clicks = max(clicks - len(game.moves), 0)
    played.assisted = typed(data["assisted"], bool)
    return played


def setup_data(setup: Setup) -> dict[str, Any]:
    return {name: value for name, value in setup._asdict().items() if value is not None}


def setup_from(data: Any) -> Setup:
    size = data["rows"], data["cols"], data["mines"]
    return Setup(*size, typed(data["no_guess"], bool), data.get("difficulty")).checked()


def record_from(data: Any) -> Record:
    day = date.fromisoformat(data["day"]).isoformat()
    return Record(
        check_seconds(data["seconds"]), typed(data["three_bv"], int), day, typed(data["board"], str)
    )


def typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value
