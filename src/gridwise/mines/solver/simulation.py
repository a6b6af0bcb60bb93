"""The bot's win rate over many seeded games."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from threading import Event
from typing import Any, NamedTuple

from gridwise.core.cells import Cell
from gridwise.core.checks import check_area, check_callback, check_int, check_shape
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_GAMES, MAX_SOLVER_CELLS
from gridwise.core.machine import worker_count
from gridwise.core.pickles import loads_older_pickles
from gridwise.core.seeds import choose_seed
from gridwise.mines.field import Field
from gridwise.mines.lay import generate
from gridwise.mines.solver._bot import Bot

CELLS_A_BATCH = 50_000
BATCHES_AHEAD = 1024
"""Enough to keep a large cluster busy, and a bound on memory however many games there are."""


@loads_older_pickles
@dataclass(frozen=True, slots=True)
class Simulation:
    """How the bot did."""

    wins: int
    games: int
    seed: int
    series: "Series | None" = field(default=None, repr=False, compare=False)
    """Which boards were played."""

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        squared = 1.959964**2
        reach = math.sqrt(squared * (self.wins * (1 - self.rate) + squared / 4))
        middle, whole = self.wins + squared / 2, self.games + squared
        low, high = (middle - reach) / whole, (middle + reach) / whole
        return (low if self.wins else 0.0), (high if self.wins < self.games else 1.0)

    def to_dict(self) -> dict[str, Any]:
        boards = {} if self.series is None else self.series._asdict()
        score = {"wins": self.wins, "games": self.games, "rate": self.rate}
        return score | {"interval": list(self.interval), **boards, "seed": self.seed}

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"Won {self.wins:,} of {self.games:,}: {self.rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


class Series(NamedTuple):
    """Games by number. Each has a seed of its own, so it is the same wherever it is played."""

    rows: int
    cols: int
    mines: int
    seed: int
    opening: bool

    @property
    def start(self) -> Cell:
        return (min(3, self.rows // 2), min(3, self.cols // 2)) if self.opening else (0, 0)

    def field(self, game: int) -> Field:
        seed = self.seed * MAX_GAMES + game
        return generate(
            self.rows, self.cols, self.mines, seed=seed, start=self.start, opening=self.opening
        )


def simulate(
    rows: int,
    cols: int,
    count: int,
    *,
    games: int,
    seed: int | None = None,
    opening: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Simulation:
    """Let the bot play `games` random boards, by the same choices as `hint`.

    The first click is a safe corner; with `opening` it is (3, 3), and its neighbours are safe too.
    Games run on `workers` threads (one a core by default) or on `executor`, such as a Dask client's
    `get_executor()`; the result depends on neither. `progress` is called with (played, games).
    """
    rows, cols = check_shape(rows, cols)
    check_area(rows, cols, MAX_SOLVER_CELLS)
    games = check_int(games, "games", least=1)
    if games > MAX_GAMES:
        raise GridError(f"games must be at most {MAX_GAMES:,}, not {quote(games)}")
    if workers is not None and executor is not None:
        raise GridError("give either workers or an executor, not both")
    workers = worker_count(workers)
    series = Series(rows, cols, check_int(count, "count"), choose_seed(seed), bool(opening))
    check_callback(progress)
    series.field(0)  # refuses a count that does not fit, before any work is sent out

    size = max(1, min(CELLS_A_BATCH // (rows * cols), games // (4 * workers)))
    pending: deque[tuple[Future[int], int]] = deque()
    wins = sent = 0
    with ExitStack() as cleanup:
        stopped = None
        if executor is None:
            executor = cleanup.enter_context(ThreadPoolExecutor(workers))
            stopped = Event()
            cleanup.callback(stopped.set)
        cleanup.callback(lambda: [future.cancel() for future, _ in pending])
        while pending or sent < games:
            while sent < games and len(pending) < BATCHES_AHEAD:
                batch = range(sent, min(sent + size, games))
                pending.append((executor.submit(count_wins, series, batch, stopped), batch.stop))
                sent = batch.stop
            wins += pending[0][0].result()
            _, played = pending.popleft()
            if progress is not None:
                progress(played, games)
    return Simulation(wins, games, series.seed, series)


def count_wins(series: Series, games: range, stopped: Event | None = None) -> int:
    """Play these games. Only the main thread hears Ctrl-C, so it passes that on by `stopped`."""
    bot = Bot(series.rows, series.cols, math.inf, stopped)
    return sum(bot.play(series.field(game).cells, series.mines, *series.start)[0] for game in games)
