"""Chooses drills, and remembers the answers, so that what is missed comes back more often."""

import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.core.checks import check_choice
from gridwise.core.errors import GridError, quote
from gridwise.core.notices import notify
from gridwise.core.types import FilePath, JsonObject
from gridwise.mines.formats.games import saved_recording
from gridwise.mines.play.folder import DataFolder, check_type
from gridwise.mines.play.history import archive
from gridwise.mines.play.history.drills import Correction, Drill, fresh_drill, own_drill
from gridwise.mines.play.history.finished import PATTERNS, FinishedGame
from gridwise.mines.play.history.statistics import RECENT_GAMES

LOG = "drills.jsonl"
GAPS = (2, 8, 30)
"""The other drills before a missed one comes back, by the right answers to it since. After as
many right answers as there are gaps, it is learnt."""
RECENT_ANSWERS = 50
MOST_CELLS = 200 * 200
"""A larger board makes no drill."""


class _Answer(NamedTuple):
    drill: str
    pattern: str
    is_right: bool


class Drills:
    """Your drills: `next` gives one, and `answer` judges it and remembers how it went.

    Args:
        folder: A data folder. By default, your own.
    """

    def __init__(self, *, folder: FilePath | None = None) -> None:
        self._folder = folder

    def next(self, pattern: str | None = None) -> Drill:
        """A drill that you missed, if one is due again. Otherwise your latest mistake that you have
        not drilled, or else a fresh position, likelier of a pattern that you miss.

        Args:
            pattern: A key of `PATTERNS`, for drills of it alone: fresh ones, and those that
                are due again.
        """
        if pattern is not None:
            check_choice(pattern, "pattern", list(PATTERNS))
        with archive.opened(self._folder) as files:
            answers = files.read_log(LOG, "answer", _answer_from)
            games = [] if pattern else archive.listed(files)
            due = [each.drill for each in _due(answers) if pattern in (None, each.pattern)]
            for name in *due, *_untried_mistakes(games, answers):
                if drill := _drill(files, name):
                    return drill
        pattern, seed = pattern or _weak_pattern(games, answers), random.getrandbits(32)
        return fresh_drill(f"{pattern}/{seed}", pattern, seed)

    def drill(self, id: str) -> Drill:
        """The drill with this `id` again."""
        with archive.opened(self._folder) as files:
            if (drill := _drill(files, id)) is None:
                raise GridError(f"there is no drill {quote(id)}")
        return drill

    def answer(
        self, drill: Drill, *, safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()
    ) -> list[Correction]:
        """As `Drill.check`, and the result is remembered."""
        corrections = drill.check(safe=safe, mines=mines)
        answer = _Answer(drill.id, drill.pattern, not corrections)
        with archive.opened(self._folder) as files:
            try:
                files.append(LOG, "answer", answer._asdict() | {"time": round(time.time())})
            except OSError as error:
                notify(f"This answer is not saved: {error.strerror} in {files.folder}.")
        return corrections


def _answer_from(data: JsonObject) -> _Answer:
    pattern = check_choice(data["pattern"], "pattern", list(PATTERNS))
    return _Answer(check_type(data["drill"], str), pattern, check_type(data["is_right"], bool))


def _drill(files: DataFolder, id: str) -> Drill | None:
    """An id is a pattern and a seed, or a game and a move. None if that game is gone."""
    source, _, number = id.partition("/")
    if not (number.isdecimal() and len(number) <= 10):
        return None
    if source in PATTERNS:
        return fresh_drill(id, source, int(number))
    recording = archive.read_game(files, source, saved_recording)
    return own_drill(id, recording.game, int(number)) if recording else None


def _due(answers: list[_Answer]) -> list[_Answer]:
    """The last answers to the missed drills whose turn has come, the longest overdue first."""
    rights: dict[str, int] = {}
    turns: dict[str, tuple[int, _Answer]] = {}
    for turn, answer in enumerate(answers, 1):
        name = answer.drill
        rights[name] = rights.get(name, len(GAPS)) + 1 if answer.is_right else 0
        turns.pop(name, None)
        if rights[name] < len(GAPS):
            turns[name] = turn + GAPS[rights[name]], answer
    return [answer for turn, answer in sorted(turns.values()) if turn <= len(answers)]


def _untried_mistakes(games: list[FinishedGame], answers: list[_Answer]) -> Iterator[str]:
    tried = {answer.drill for answer in answers}
    for game in games[:RECENT_GAMES]:
        if game.level.rows * game.level.cols <= MOST_CELLS:
            names = (f"{game.id}/{move}" for move, _ in reversed(game._misses))
            yield from (name for name in names if name not in tried)


def _weak_pattern(games: list[FinishedGame], answers: list[_Answer]) -> str:
    """Each recent miss, in a game or a drill, makes its pattern likelier."""
    weights = Counter(PATTERNS.keys())
    weights.update(pattern for game in games[:RECENT_ANSWERS] for _, pattern in game._misses)
    weights.update(each.pattern for each in answers[-RECENT_ANSWERS:] if not each.is_right)
    return random.choices(list(weights), list(weights.values()))[0]
