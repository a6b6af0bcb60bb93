"""Games, records and levels as JSON data.

Damaged data raises ValueError, TypeError or LookupError. The checks are not Pydantic's, whose
import would make the game a quarter slower to start.
"""

from datetime import date
from typing import NamedTuple

from gridwise.core.checks import check_int
from gridwise.core.stopwatch import Stopwatch
from gridwise.core.text import counted
from gridwise.core.types import JsonObject
from gridwise.mines.formats.games import check_seconds, move_rows, saved_recording
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import State
from gridwise.mines.grades import check_difficulty
from gridwise.mines.play.folder import check_type
from gridwise.mines.play.round import Round, Setup


class Record(NamedTuple):
    """One of the best times."""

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
    """Minutes and seconds, such as 2:05."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def unfinished_from(name: str, data: JsonObject) -> Unfinished:
    """Far quicker than `round_from`, since it plays no move."""
    level, moves = level_from(data), len(check_type(data["moves"], list)) + 1
    abandoned = check_type(data.get("abandoned", False), bool)
    return Unfinished(name, level, moves, check_seconds(data["seconds"]), abandoned)


def level_from(data: JsonObject) -> Setup:
    """What a saved game's board is known to be."""
    kind = {"no_guess": data["no_guess"], "difficulty": data.get("difficulty")}
    return setup_from(data["level"] | kind)


def round_data(played: Round) -> JsonObject:
    """The layout itself is kept, since a no-guess seed may give another in a later release."""
    assert played.game is not None
    recording = played.recording()
    times = list(recording.times[1:])
    helped = {"helped_at": played.helped_at} if played.assisted else {}
    optional = {
        "difficulty": played.difficulty,
        "clicks": recording.clicks if played.idle_clicks else None,
        "abandoned": played.abandoned,
        "times": times if any(time is not None for time in times) else None,
    }
    return {
        "level": setup_data(played.setup),
        "seed": played.seed,
        "given": played.given is not None,
        "board": game_id(played.game.field),
        "no_guess": played.no_guess,
        "assisted": played.assisted,
        **helped,
        "seconds": round(played.clock.seconds, 3),
        "moves": move_rows(played.game.moves[1:]),
    } | {name: value for name, value in optional.items() if value}


def round_from(data: JsonObject) -> Round:
    """An unfinished game, with its moves played again."""
    played = _round(data)
    if played.state is not State.PLAYING:
        raise ValueError("this game has ended")
    return played


def finished_from(data: JsonObject) -> Round | None:
    """None for a replay, which was never a round."""
    if data.get("replay"):
        return None
    played = _round(data)
    played.end_saved = True
    return played


def helped_at(data: JsonObject) -> int | None:
    """Unless it says otherwise, an assisted game had help from its start."""
    moves = data.get("helped_at", 0 if data["assisted"] else None)
    return None if moves is None else check_int(moves, "helped_at")


def _round(data: JsonObject) -> Round:
    setup, recording = setup_from(data["level"]), saved_recording(data)
    game, seconds, clicks = recording
    if (*game.shape, game.count) != setup[:3]:
        raise ValueError("this is no game of its level")
    seed = None if data["seed"] is None else check_type(data["seed"], int)
    played = Round(setup, seed=seed, given=game.field if check_type(data["given"], bool) else None)
    played.game, played.clock, played.times = game, Stopwatch(seconds), list(recording.times)
    played.no_guess = check_type(data["no_guess"], bool)
    played.difficulty = None if "difficulty" not in data else check_difficulty(data["difficulty"])
    played.idle_clicks = max(clicks - len(game.moves), 0)
    played.assisted, played.helped_at = check_type(data["assisted"], bool), helped_at(data)
    return played


def setup_data(setup: Setup) -> JsonObject:
    return {name: value for name, value in setup._asdict().items() if value is not None}


def setup_from(data: JsonObject) -> Setup:
    size = data["rows"], data["cols"], data["mines"]
    return Setup(*size, check_type(data["no_guess"], bool), data.get("difficulty")).checked()


def record_from(data: JsonObject) -> Record:
    day = date.fromisoformat(data["day"]).isoformat()
    return Record(
        check_seconds(data["seconds"]),
        check_type(data["three_bv"], int),
        day,
        check_type(data["board"], str),
    )
