"""Boards to order, and the time to reach the best known boards with ENABLE2K, on all cores."""

import random
import statistics
import time

from benchmarks.harness import SHARED, Row, best_times, check, duration
from gridwise import GaveUp, words

# Proven by Dan Vanderkam's hybrid-boggle; 5x5 is only the best known.
KNOWN = [
    ((3, 3), 545, 1, 10),
    ((3, 4), 1651, 3, 10),
    ((4, 4), 3625, 10, 10),
    ((5, 5), 10_406, 300, 3),
]


def to_order():
    english, times = words.Lexicon(words.english_words()), []
    sevens = random.Random(1).sample([w for w in english if len(w) == 7 and "q" not in w], 500)
    for seed, word in enumerate(sevens):
        start = time.perf_counter()
        board = words.make_board(4, 4, seed=seed, min_score=200, max_score=300, containing=[word])
        times.append(time.perf_counter() - start)
        found = words.solve(board, english, rules="boggle")
        check(200 <= found.score <= 300 and word in dict(found.matches), "make_board")
    result = f"median {duration(statistics.median(times))}, worst {duration(max(times))}"
    work = "`make_board`, 4x4 of 200 to 300 points, with each of 500 words of 7 letters"
    return Row(work, "", result, "under 100 ms", max(times) < 0.1)


def seconds_to_reach(shape, score, limit, lexicon, seed):
    def stop_there(board):
        if board.score >= score:
            raise KeyboardInterrupt

    start = time.perf_counter()
    found = words.best_board(*shape, lexicon, seed=seed, timeout=limit, progress=stop_there)
    check(words.solve(found.grid, lexicon, rules="boggle").score == found.score, "best_board")
    return time.perf_counter() - start if found.interrupted else None


def at_the_limit():
    start, outcome = time.perf_counter(), "a board"
    try:
        words.best_board(1000, 1000, timeout=0.5)
    except GaveUp:
        outcome = "gave up"
    seconds = time.perf_counter() - start
    work, result = "`best_board(1000, 1000, timeout=0.5)`", f"{outcome} after {duration(seconds)}"
    return Row(work, "", result, "within 1.5x the limit", seconds <= 0.75)


def rows():
    yield at_the_limit()
    yield to_order()
    if not (path := SHARED / "data/enable2k.txt").exists():
        return
    lexicon = words.Lexicon(path.read_text().split())
    for shape, score, limit, seeds in KNOWN:
        times = [seconds_to_reach(shape, score, limit, lexicon, seed) for seed in range(seeds)]
        times = [seconds for seconds in times if seconds is not None]
        result = f"{len(times)} of {seeds} seeds" + (
            f", the slowest in {duration(max(times))}" if times else ""
        )
        work = f"`best_board`, {shape[0]}x{shape[1]}, to {score:,} points"
        yield Row(work, "", result, f"9 in 10 within {limit} s", len(times) >= 0.9 * seeds)
    rich = ["perslatgsineters"] * 100
    (seconds,) = best_times(lambda: words.boggle_scores(rich, lexicon))
    yield Row("`boggle_scores`, the best 4x4 board", "", duration(seconds / len(rich)))
