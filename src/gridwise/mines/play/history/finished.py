"""A finished game in brief: all that a list or the statistics need, without playing it again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from gridwise.core.types import JsonObject
from gridwise.mines.field import PRESETS
from gridwise.mines.play.folder import check_type

if TYPE_CHECKING:
    from gridwise.mines.formats.replays import Replay

PATTERNS = {
    "one number": "A number has all its mines, or needs all its hidden cells.",
    "1-1": "One 1 has its mine in cells that the next 1 touches too.",
    "1-2": "The 1 lets the 2 have only one mine in the cells that they share.",
    "1-2-1": "Along a wall, the mines are beside the 1s.",
    "1-2-2-1": "Along a wall, the mines are beside the 2s.",
    "two numbers": "Any other two numbers that share hidden cells.",
    "chain": "Three or more numbers together.",
    "mine count": "The number of mines that are left.",
}
"""The ways in which a cell can be certain, by name, from the simplest."""

_SIZE_NAMES = {size: name.capitalize() for name, size in PRESETS.items()}
_LAST_TIME = 32_503_680_000
"""The year 3000, past which Windows has no dates."""


class Level(NamedTuple):
    """A size and kind of board. Each has statistics of its own."""

    rows: int
    """The height of the board."""
    cols: int
    """Its width."""
    mines: int
    """How many mines it has."""
    kind: str
    """"no-guess", "classic" or a grade; or "replay" for a game that was played elsewhere."""

    def __str__(self) -> str:
        size = _SIZE_NAMES.get(self[:3]) or f"{self.rows}x{self.cols} with {self.mines:,}"
        return f"{size}, {self.kind}"


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """One game of the history. `mines.review` takes it as it is."""

    id: str
    """Its name in the history, which `gridwise mines review` takes."""
    ended: float
    """When it ended, or when its replay was added, in seconds since 1970."""
    level: Level
    """Its size and kind."""
    state: str
    """"won" or "lost"."""
    assisted: bool
    """The player had help or could have known the board, so it is not ranked."""
    board: str
    """The game ID, to play it again."""
    seconds: float | None
    """The time that it took, if that was recorded."""
    three_bv: int
    """The fewest clicks that clear the board."""
    solved_three_bv: int
    """The part of the 3BV that the player cleared."""
    clicks: int
    """The clicks that it took, whether or not they had an effect."""
    loss: str | None
    """"luck" if it was lost by a sound guess, or else "mistake". None for a win, or for a loss that
    is too tangled to judge."""
    _uses: Mapping[str, tuple[int, int, float]] = field(repr=False, hash=False)
    """For each pattern: the moves that used it, those with a time, and the sum of their times."""
    _misses: tuple[tuple[int, str], ...] = field(repr=False)
    """The index of each move that missed a pattern, with the pattern."""
    _folder: Path | None = field(default=None, repr=False, compare=False)

    @property
    def three_bv_per_second(self) -> float | None:
        """Solved 3BV per second, or None without a time."""
        return self.solved_three_bv / self.seconds if self.seconds else None

    @property
    def efficiency(self) -> float | None:
        """Solved 3BV for each click. Chords can take it past 1."""
        return self.solved_three_bv / self.clicks if self.clicks else None

    @property
    def outcome(self) -> str:
        """How it ended, such as "lost: bad luck" or "won, assisted"."""
        cause = {"luck": ": bad luck", "mistake": ": mistake", None: ""}[self.loss]
        return f"{self.state}, assisted" if self.assisted else self.state + cause

    def recording(self) -> "Replay":
        """Read the whole game, with its moves and their times."""
        from gridwise.mines.play.history.archive import recording_of

        return recording_of(self.id, folder=self._folder)

    def to_dict(self) -> JsonObject:
        """The game as `mines history --json` lists it."""
        return {
            "id": self.id,
            "ended": datetime.fromtimestamp(self.ended, UTC).isoformat(timespec="seconds"),
            "level": str(self.level),
            **self.level._asdict(),
            "state": self.state,
            "loss": self.loss,
            "assisted": self.assisted,
            "seconds": self.seconds,
            "three_bv": self.three_bv,
            "solved_three_bv": self.solved_three_bv,
            "three_bv_per_second": self.three_bv_per_second,
            "clicks": self.clicks,
            "efficiency": self.efficiency,
            "board": self.board,
        }


class BestTime(NamedTuple):
    """A record whose game is not kept, since earlier releases kept few games or none."""

    level: Level
    ended: float
    seconds: float
    three_bv: int


class History(list[FinishedGame]):
    """A list of finished games, the newest first."""

    def __init__(
        self, games: Iterable[FinishedGame] = (), best_times: Iterable[BestTime] = ()
    ) -> None:
        super().__init__(games)
        self._best_times = list(best_times)

    def copy(self) -> Self:
        """A shallow copy."""
        return type(self)(self, self._best_times)

    def to_dict(self) -> JsonObject:
        """The games as `mines history --json` prints them."""
        return {"games": [game.to_dict() for game in self]}


def game_from(name: str, summary: JsonObject, folder: Path | None = None) -> FinishedGame:
    """From what `judging.summarise` gives. It may have been stored, so all of it is checked."""
    rows, cols, mines, kind = summary["level"]
    if summary["state"] not in ("won", "lost") or summary["loss"] not in (None, "luck", "mistake"):
        raise ValueError("no such ending")
    return FinishedGame(
        name,
        _time(summary["ended"]),
        Level(_count(rows), _count(cols), _count(mines), check_type(kind, str)),
        summary["state"],
        check_type(summary["assisted"], bool),
        check_type(summary["board"], str),
        _time(summary["seconds"]) or None,
        _count(summary["three_bv"]),
        _count(summary["solved_three_bv"]),
        _count(summary["clicks"]),
        summary["loss"],
        {
            _pattern(pattern): (_count(moves), _count(timed), _time(seconds))
            for pattern, moves, timed, seconds in summary["uses"]
        },
        tuple((_count(move), _pattern(pattern)) for move, pattern in summary["misses"]),
        folder,
    )


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**53:
        raise ValueError("expected a count")
    return value


def _time(value: object) -> float:
    if type(value) is not float or not 0 <= value < _LAST_TIME:
        raise ValueError("expected seconds")
    return value


def _pattern(name: str) -> str:
    if name not in PATTERNS:
        raise ValueError("no such pattern")
    return name
