"""The win rate of the bot, or of anyone's policy, over many seeded games."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from threading import Event
from typing import NamedTuple, TypeAlias

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.core.cells import Cell
from gridwise.core.checks import check_area, check_callback, check_cell, check_int, check_shape
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_GAMES, MAX_SOLVER_CELLS
from gridwise.core.machine import worker_count
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted
from gridwise.core.types import JsonObject, Progress
from gridwise.mines.field import HIDDEN, Field, View
from gridwise.mines.game import Game, State
from gridwise.mines.lay import generate
from gridwise.mines.solver.bot._bot import Bot

Policy: TypeAlias = Callable[[View, int], Cell]

CELLS_A_BATCH = 50_000
BATCHES_AHEAD = 1024
"""Enough to keep a large cluster busy, and a bound on memory however many games there are."""


@dataclass(frozen=True, slots=True)
class Simulation:
    """How the bot, or a policy, did in `simulate`."""

    wins: int
    """How many games were won."""
    games: int
    """How many were played."""
    seed: int
    """The seed that was given, or chosen."""
    series: "Series | None" = field(default=None, repr=False, compare=False)
    """Which boards were played."""
    _outcomes: bytes = field(default=b"", repr=False, compare=False)

    @property
    def outcomes(self) -> Mask:
        """Whether each game was won. Runs with one seed play the same boards in the same order."""
        return np.frombuffer(self._outcomes, np.bool_)

    @property
    def rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        squared = 1.959964**2
        reach = math.sqrt(squared * (self.wins * (1 - self.rate) + squared / 4))
        middle, whole = self.wins + squared / 2, self.games + squared
        low, high = (middle - reach) / whole, (middle + reach) / whole
        return (low if self.wins else 0.0), (high if self.wins < self.games else 1.0)

    def to_dict(self) -> JsonObject:
        """The result as `mines simulate --json` prints it."""
        boards = {} if self.series is None else self.series._asdict()
        score = {"wins": self.wins, "games": self.games, "rate": self.rate}
        return score | {"interval": list(self.interval), **boards, "seed": self.seed}

    def lines(self) -> Iterator[str]:
        """Which boards were played, and the result, as `mines simulate` prints them."""
        if self.series is not None:
            rows, cols, mines, seed, opening = self.series
            click = "an opening first click" if opening else "a safe first click"
            yield f"{rows}x{cols} with {counted(mines, 'mine')}, {click}, seed {seed}."
        yield f"{self}."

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
    policy: Policy | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Measure the win rate of the bot, or of your own policy, on random boards.

    The bot makes the same choices as `hint`. The result does not depend on where the games run.

    Args:
        rows: The boards' height.
        cols: Their width.
        count: How many mines each has.
        games: How many to play.
        seed: Fixes the boards and their order.
        opening: The first click is at (3, 3), with no mine around it. Otherwise it is the safe
            corner (0, 0).
        policy: A function that plays in the bot's place after the first click. It gets a copy of
            the view and the total of mines, and returns a hidden cell to open.
        workers: The most threads to use. By default the bot uses one per core, and a policy only
            the caller's.
        executor: Any `concurrent.futures` executor to play on, such as processes or a Dask client's
            `get_executor()`.
        progress: A function that gets the games played and the games in all.
    """
    rows, cols = check_shape(rows, cols)
    check_area(rows, cols, MAX_SOLVER_CELLS)
    games = check_int(games, "games", least=1)
    if games > MAX_GAMES:
        raise GridError(f"games must be at most {MAX_GAMES:,}, not {quote(games)}")
    if workers is not None and executor is not None:
        raise GridError("give either workers or an executor, not both")
    check_callback(policy, "policy")
    in_this_thread = policy is not None and executor is None and workers in (None, 1)
    workers = worker_count(workers)
    series = Series(rows, cols, check_int(count, "count"), choose_seed(seed), bool(opening))
    check_callback(progress)
    series.field(0)  # refuses a count that does not fit, before any work is sent out

    size = (
        1 if in_this_thread else max(1, min(CELLS_A_BATCH // (rows * cols), games // (4 * workers)))
    )
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    play = partial(play_games, series, policy)
    results = (
        (play(b) for b in batches) if in_this_thread else _spread(play, batches, workers, executor)
    )
    outcomes = bytearray()
    with closing(results):
        for result in results:
            outcomes += result
            if progress is not None:
                progress(len(outcomes), games)
    return Simulation(outcomes.count(True), games, series.seed, series, bytes(outcomes))


def _spread(
    play: Callable[[range, Event | None], bytes],
    batches: Iterator[range],
    workers: int,
    executor: Executor | None,
) -> Generator[bytes, None, None]:
    """Each batch's outcomes, in order. Closing the generator stops the work."""
    pending: deque[Future[bytes]] = deque()
    with ExitStack() as cleanup:
        stopped = None
        if executor is None:
            executor = cleanup.enter_context(ThreadPoolExecutor(workers))
            stopped = Event()
            cleanup.callback(stopped.set)
        cleanup.callback(lambda: [future.cancel() for future in pending])
        while True:
            for batch in islice(batches, BATCHES_AHEAD - len(pending)):
                pending.append(executor.submit(play, batch, stopped))
            if not pending:
                return
            yield pending[0].result()
            pending.popleft()


def play_games(
    series: Series, policy: Policy | None, games: range, stopped: Event | None = None
) -> bytes:
    """Whether each is won. Only the main thread hears Ctrl-C, so it passes that on by `stopped`."""
    if policy is not None:
        return bytes(_policy_wins(series, policy, game, stopped) for game in games)
    bot = Bot(series.rows, series.cols, math.inf, stopped)
    fields = map(series.field, games)
    return bytes(bot.play(field.cells, series.mines, *series.start)[0] for field in fields)


def _policy_wins(series: Series, policy: Policy, number: int, stopped: Event | None) -> bool:
    game = Game(series.field(number))
    game.reveal(series.start)
    view = game.view
    while game.state is State.PLAYING:
        if stopped is not None and stopped.is_set():
            raise KeyboardInterrupt
        try:
            cell = check_cell(policy(view.copy(), series.mines), view.shape, "the policy's cell")
            if view[cell] != HIDDEN:
                raise GridError(f"the policy chose {cell}, which is open already")
        except Exception as error:
            error.add_note(f"After move {len(game.moves)} of game {number}, seed {series.seed}.")
            raise
        game.reveal(cell)
    return game.state is State.WON
