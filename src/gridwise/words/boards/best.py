"""The search for the board with the highest score: many runs of annealing, on all cores."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count
from random import Random
from threading import Lock

import numpy as np

from gridwise.core._clock import UNLIMITED, Clock
from gridwise.core.checks import check_callback, check_timeout
from gridwise.core.errors import GaveUp
from gridwise.core.machine import worker_count
from gridwise.core.seeds import choose_seed
from gridwise.words.boards.make import ScoredBoard, check_board_size
from gridwise.words.boards.tiles import BoardEncoding, Tiles, in_rows
from gridwise.words.lexicon import Lexicon

RUNS = 32
"""Runs of annealing, if there is no time limit."""
MAX_ROLLED = 10_000
"""Cells. Rolling more would take a good part of a short time limit."""
FIRST_WORK = 300_000
"""The moves of the first run, times the square of the area, which is about what a move costs."""


def best_board(
    rows: int,
    cols: int,
    lexicon: Lexicon | Iterable[str] | None = None,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    workers: int | None = None,
    progress: Callable[[ScoredBoard], object] | None = None,
) -> ScoredBoard:
    """Search for the Boggle board with the most points, by annealing from random boards.

    This proves nothing: a better board may exist. Ctrl-C returns the best so far, with
    `interrupted` set.

    Args:
        rows: The board's height.
        cols: Its width. Boards of more than 64 cells are many times slower.
        lexicon: The words that score. By default they are the built-in English list.
        seed: With no `timeout`, a seed repeats the board on any number of workers.
        timeout: Seconds to search for. By default it makes 32 runs.
        workers: The most threads to use. By default there is one per core.
        progress: A function that gets each better `ScoredBoard`.
    """
    rows, cols = check_board_size(rows, cols)
    seconds, seed, workers = check_timeout(timeout), choose_seed(seed), worker_count(workers)
    check_callback(progress)
    clocks = [Clock(seconds) for _ in range(workers)]
    runs = _Runs(Tiles(lexicon, UNLIMITED), rows, cols, seed, RUNS if timeout is None else math.inf)
    reported, interrupted = -1, False
    with ThreadPoolExecutor(workers) as pool:
        try:
            jobs = [pool.submit(runs.work, clock) for clock in clocks]
            while wait(jobs, timeout=0.1).not_done:
                if progress is not None and runs.score > reported:
                    reported = (found := runs.result()).score
                    progress(found)
        except KeyboardInterrupt:
            interrupted = True
        finally:
            for clock in clocks:
                clock.expire()
    for job in () if interrupted else jobs:
        job.result()
    if runs.score < 0:
        raise KeyboardInterrupt if interrupted else GaveUp(f"no board was scored in {seconds:g} s")
    if progress is not None and runs.score > reported and not interrupted:
        progress(runs.result())
    return runs.result(interrupted)


class _Runs:
    """The runs of annealing, and their best board.

    A run's number decides its start and its moves, whichever thread takes it.
    """

    def __init__(self, tiles: Tiles, rows: int, cols: int, seed: int, total: float) -> None:
        self.tiles, self.seed, self.total = tiles, seed, total
        self.encoding = BoardEncoding(tiles, rows, cols)
        self._numbers, self._lock = count(), Lock()
        self._best = (-1, 0, b"")  # the score, minus the number of its run, and the board

    @property
    def score(self) -> int:
        return self._best[0]

    def result(self, interrupted: bool = False) -> ScoredBoard:
        score, _, board = self._best
        grid = in_rows(self.encoding.decode(board), self.encoding.shape[1])
        return ScoredBoard(grid, score, self.seed, interrupted)

    def work(self, clock: Clock) -> None:
        annealer = self.encoding.annealer(math.inf, math.inf, clock)
        cells = np.arange(math.prod(self.encoding.shape), dtype=np.int32)
        with suppress(GaveUp):
            while (number := self._next_number()) < self.total:
                rng = Random(f"{self.seed:x} {number}")
                if len(cells) <= MAX_ROLLED:
                    start = self.encoding.encode(self.tiles.roll(*self.encoding.shape, rng))
                else:
                    start = self.encoding.draw(rng)
                # Short runs come first, so that a short limit still gets a board that has cooled.
                moves = min(
                    (1 + FIRST_WORK // len(cells) ** 2) << min(number // 2, 30),
                    80 * len(cells) ** 2,
                )
                try:
                    annealer.run(
                        start, cells, moves, *self.encoding.heat, rng.getrandbits(64), clock
                    )
                finally:
                    with self._lock:
                        self._best = max(self._best, (annealer.score, -number, annealer.nearest))
                clock.check()

    def _next_number(self) -> int:
        with self._lock:
            return next(self._numbers)
