"""What finished games add up to: figures for each level, and the patterns to work on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from statistics import median
from typing import TYPE_CHECKING

from gridwise.core.errors import GridError, quote
from gridwise.core.text import counted
from gridwise.core.types import JsonObject
from gridwise.mines.play.history.finished import (
    PATTERNS,
    BestTime,
    FinishedGame,
    History,
    Level,
    game_from,
)

if TYPE_CHECKING:
    from gridwise.mines.formats.replays import Replay
    from gridwise.mines.game import Game

RECENT_GAMES = 200
"""Patterns are counted in so many of the latest games, so that one which is learnt drops out."""
SLOWER = 1.5
"""A pattern is slow if it takes this many times as long as a move from one number."""
FEWEST_TIMED = 3
"""Moves with a time, below which a pattern is never called slow."""
MOST_ADVICE = 3


@dataclass(frozen=True, slots=True)
class LevelStatistics:
    """The figures of one level. Assisted games count only in `assisted`."""

    level: Level
    """The size and kind of board."""
    games: int
    """The games that were finished without help."""
    wins: int
    """Those that were won."""
    assisted: int
    """The other games."""
    streak: int
    """The wins since the last loss."""
    best_streak: int
    """The most wins in a row."""
    lost_by_luck: int
    """The losses by a sound guess."""
    lost_by_mistake: int
    """The losses by a move that a review calls a mistake."""
    seconds: list[float]
    """The time of each win that has one, the oldest first. A best time counts even if an earlier
    release did not keep its game."""
    three_bv_per_second: list[float]
    """The speed of each of those wins."""
    efficiency: list[float]
    """The 3BV for each click, of each win whose game is kept."""

    @property
    def win_rate(self) -> float | None:
        """The share of `games` that were won, or None if there are none."""
        return self.wins / self.games if self.games else None

    def to_dict(self) -> JsonObject:
        """The figures in plain JSON types, with the best and the median of each list."""
        counts = "games wins win_rate assisted streak best_streak lost_by_luck lost_by_mistake"
        return {
            "level": str(self.level),
            **self.level._asdict(),
            **{name: getattr(self, name) for name in counts.split()},
            "seconds": _spread(self.seconds, min(self.seconds, default=None)),
            "three_bv_per_second": _spread(
                self.three_bv_per_second, max(self.three_bv_per_second, default=None)
            ),
            "efficiency": _spread(self.efficiency, max(self.efficiency, default=None)),
        }


@dataclass(frozen=True, slots=True)
class PatternStatistics:
    """How a player does with one pattern, in the moves that they made without help."""

    name: str
    """A key of `PATTERNS`."""
    used: int
    """The right moves whose simplest proof it was."""
    missed: int
    """The mistakes and wrong flags that overlooked it."""
    timed: int
    """The right moves that have a time."""
    seconds: float | None
    """The mean wait before those."""


@dataclass(frozen=True, slots=True)
class Statistics:
    """The result of `statistics`."""

    games: int
    """All the games, assisted or not."""
    levels: list[LevelStatistics]
    """Each level, the one that was played last first."""
    patterns: list[PatternStatistics]
    """Each pattern that came up in the latest 200 games, the simplest first."""

    @property
    def missed(self) -> list[PatternStatistics]:
        """The patterns that were missed, the most often first."""
        return sorted((each for each in self.patterns if each.missed), key=lambda it: -it.missed)

    @property
    def slow(self) -> list[PatternStatistics]:
        """The patterns that take half as long again as one number, the costliest first."""
        usual = self._usual_seconds()
        lost = {
            each: each.timed * (each.seconds - usual)
            for each in self.patterns
            if usual and each.seconds and each.timed >= FEWEST_TIMED
            if each.seconds >= SLOWER * usual
        }
        return sorted(lost, key=lost.__getitem__, reverse=True)

    def advice(self) -> Iterator[tuple[str, str]]:
        """The first three of `missed` and of `slow`, each by name with the reason in words."""
        slow = self.slow[:MOST_ADVICE]
        for each in dict.fromkeys(self.missed[:MOST_ADVICE] + slow):
            reasons = []
            if each.missed:
                chances = each.missed + each.used
                reasons.append(f"Missed {counted(each.missed, 'time')} in {chances:,}.")
            if each in slow:
                usual = f"{self._usual_seconds():.1f} s for one number"
                reasons.append(f"Slow: {each.seconds:.1f} s, against {usual}.")
            yield each.name, " ".join(reasons)

    def to_dict(self) -> JsonObject:
        """The statistics as `mines stats --json` prints them."""
        return {
            "games": self.games,
            "levels": [level.to_dict() for level in self.levels],
            "patterns": [asdict(pattern) for pattern in self.patterns],
            "missed": [pattern.name for pattern in self.missed],
            "slow": [pattern.name for pattern in self.slow],
            "advice": [{"pattern": name, "text": text} for name, text in self.advice()],
        }

    def _usual_seconds(self) -> float | None:
        return next((each.seconds for each in self.patterns if each.name == "one number"), None)


def statistics(games: "Iterable[FinishedGame | Game | Replay]") -> Statistics:
    """Work out each level's win rate, streaks, times and causes of losses, and what to work on.

    Args:
        games: What `history` returns, or any of its games. A finished `Game` or `Replay` is judged
            on the spot, and counts as a replay; give those in the order in which they were played.
    """
    if not isinstance(games, Iterable) or isinstance(games, str | bytes):
        raise GridError(f"expected a list of games, such as history returns, not {quote(games)}")
    finished = [_finished(game, order) for order, game in enumerate(games)]
    finished.sort(key=lambda game: (game.ended, game.id))
    played: dict[Level, list[FinishedGame]] = defaultdict(list)
    for game in finished:
        played[game.level].append(game)
    records: dict[Level, list[BestTime]] = defaultdict(list)
    for record in games._best_times if isinstance(games, History) else ():
        records[record.level].append(record)
    order = dict.fromkeys([*(game.level for game in reversed(finished)), *sorted(records)])
    levels = [_level(level, played[level], records[level]) for level in order]
    return Statistics(len(finished), levels, _patterns(finished[-RECENT_GAMES:]))


def _finished(game: object, order: int) -> FinishedGame:
    if isinstance(game, FinishedGame):
        return game
    from gridwise.mines.play.history.judging import replay_data, summarise

    return game_from("", summarise(replay_data(game) | {"ended": order}))


def _level(level: Level, games: Sequence[FinishedGame], records: list[BestTime]) -> LevelStatistics:
    ranked = [game for game in games if not game.assisted]
    wins = [game for game in ranked if game.state == "won"]
    runs = [
        len(list(run)) if state == "won" else 0
        for state, run in groupby(game.state for game in ranked)
    ]
    losses = Counter(game.loss for game in ranked)
    in_order: list[BestTime | FinishedGame] = [*records, *wins]
    in_order.sort(key=lambda win: win.ended)
    timed = [(win.seconds, win.three_bv) for win in in_order if win.seconds]
    return LevelStatistics(
        level,
        games=len(ranked),
        wins=len(wins),
        assisted=len(games) - len(ranked),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        lost_by_luck=losses["luck"],
        lost_by_mistake=losses["mistake"],
        seconds=[seconds for seconds, _ in timed],
        three_bv_per_second=[three_bv / seconds for seconds, three_bv in timed],
        efficiency=[win.efficiency for win in wins if win.efficiency],
    )


def _patterns(games: Sequence[FinishedGame]) -> list[PatternStatistics]:
    missed = Counter(pattern for game in games for _, pattern in game._misses)
    found = []
    for name in PATTERNS:
        uses = [game._uses[name] for game in games if name in game._uses]
        if uses or missed[name]:
            used, timed = sum(use[0] for use in uses), sum(use[1] for use in uses)
            mean = sum(use[2] for use in uses) / timed if timed else None
            found.append(PatternStatistics(name, used, missed[name], timed, mean))
    return found


def _spread(values: list[float], best: float | None) -> JsonObject:
    return {"best": best, "median": median(values) if values else None, "wins": values}
