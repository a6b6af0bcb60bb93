"""The win rate of the bot, or of anyone's policy, over many seeded games."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from numbers import Integral
from threading import Event
from typing import NamedTuple, SupportsIndex, TypeAlias

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.core.cells import Cell, cell_name
from gridwise.core.checks import check_area, check_callback, check_cell, check_int, check_shape
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_GAMES, MAX_SOLVER_CELLS
from gridwise.core.machine import worker_count
from gridwise.core.seeds import choose_seed
from gridwise.core.text import counted
from gridwise.core.types import JsonObject, Progress
from gridwise.mines.dealing import FirstClick, Rules, check_room
from gridwise.mines.field import HIDDEN, Field, View
from gridwise.mines.game import Game, State
from gridwise.mines.lay import generate
from gridwise.mines.solver.bot._bot import Bot

Policy: TypeAlias = Callable[[View, int], Cell | SupportsIndex]

CORNER = (0, 0)
"""The bot's own first click."""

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
    """Which boards were played, and by what rules."""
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
        boards = {} if self.series is None else self.series.to_dict()
        score = {"wins": self.wins, "games": self.games, "rate": self.rate}
        return score | {"interval": list(self.interval), **boards, "seed": self.seed}

    def lines(self) -> Iterator[str]:
        """Which boards were played, and the result, as `mines simulate` prints them."""
        if self.series is not None:
            yield f"{self.series}."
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
    rules: Rules
    start: Cell | None
    """The first click, or None if the player chooses it."""

    def field(self, game: int, click: Cell | None = None) -> Field:
        click = click or self.start or CORNER
        return self.rules.lay(self.rows, self.cols, self.mines, self.seed * MAX_GAMES + game, click)

    def to_dict(self) -> JsonObject:
        board = {"rows": self.rows, "cols": self.cols, "mines": self.mines, "seed": self.seed}
        start = None if self.start is None else list(self.start)
        opening = self.rules.first_click == "opening"
        return {**board, "opening": opening, **self.rules._asdict(), "start": start}

    def __str__(self) -> str:
        first_click, no_guess, difficulty = self.rules
        board = f"{self.rows}x{self.cols} with {counted(self.mines, 'mine')}"
        if no_guess:
            board += ", no guesses" + (f" ({difficulty})" if difficulty else "")
        kind = {"opening": "an opening", "safe": "a safe", "any": "an unprotected"}[first_click]
        where = "of the player's choice" if self.start is None else f"at {cell_name(self.start)}"
        return f"{board}, {kind} first click {where}, seed {self.seed}"


def simulate(
    rows: int,
    cols: int,
    count: int,
    *,
    games: int,
    seed: int | None = None,
    opening: bool = False,
    first_click: FirstClick | None = None,
    no_guess: bool = False,
    difficulty: str | None = None,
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
        opening: The first click is made at (3, 3), with no mine around it. By default it is made
            in the safe corner (0, 0).
        first_click: Play by the environment's rules instead, where the player chooses the first
            cell too. It has no mine around it ("opening"), is "safe", or can lose ("any").
        no_guess: Deal boards that logic alone wins. It implies `first_click="opening"`.
        difficulty: Deal no-guess boards of one grade: "easy", "medium", "hard" or "evil".
        policy: A function that plays in the bot's place. It gets a copy of the view and the total
            of mines, and returns a hidden cell to open: `(row, col)`, or `row * cols + col`.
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
    board = rows, cols, check_int(count, "count")
    if first_click is None and not no_guess and difficulty is None:
        rules = Rules("opening" if opening else "safe")
        start = (min(3, rows // 2), min(3, cols // 2)) if opening else CORNER
        generate(*board, start=start, opening=bool(opening))  # refuses a count that does not fit
    elif opening:
        fault = " fixes the first click, but by the environment's rules the player chooses it: use "
        raise GridError(Message(Option("opening", True), fault, Option("first_click", "opening")))
    else:
        start = None
        rules = Rules.checked(first_click or "opening", no_guess, difficulty)
        check_room(*board, opening=rules.no_guess)
    series = Series(*board, choose_seed(seed), rules, start)
    check_callback(progress)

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
    start, outcomes = series.start or CORNER, bytearray()
    for game in games:
        _check_stop(stopped)
        won, _ = bot.play(series.field(game).cells, series.mines, *start)
        outcomes.append(won)
    return bytes(outcomes)


def _check_stop(stopped: Event | None) -> None:
    if stopped is not None and stopped.is_set():
        raise KeyboardInterrupt


def _policy_wins(series: Series, policy: Policy, number: int, stopped: Event | None) -> bool:
    def ask(view: View, moves: int) -> Cell:
        try:
            return _check_move(policy(view.copy(), series.mines), view)
        except Exception as error:
            error.add_note(f"After move {moves} of game {number}, seed {series.seed}.")
            raise

    _check_stop(stopped)
    start = series.start or ask(np.full((series.rows, series.cols), HIDDEN, np.int8), 0)
    game = Game(series.field(number, start))
    game.reveal(start)
    while game.state is State.PLAYING:
        _check_stop(stopped)
        game.reveal(ask(game.view, len(game.moves)))
    return game.state is State.WON


def _check_move(move: object, view: View) -> Cell:
    if isinstance(move, np.ndarray) and move.ndim == 0:  # as a trained model returns its action
        move = move.item()
    if isinstance(move, Integral):
        action = check_int(move, "the policy's action")
        if action >= view.size:
            raise GridError(f"the policy's action must be below {view.size}, not {quote(action)}")
        move = divmod(action, view.shape[1])
    cell = check_cell(move, view.shape, "the policy's cell")
    if view[cell] != HIDDEN:
        raise GridError(f"the policy chose {cell}, which is open already")
    return cell
