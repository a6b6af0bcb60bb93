"""A long history: the cost of judging a game as it ends, and of `mines stats` on 10,000 games."""

import json
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.harness import GRIDWISE, IMPORT_NUMPY, Row, best_times, check, command, duration
from gridwise import mines
from gridwise.mines.play.store import Store
from tests.mines.play.players import like_a_person

GAMES = 10_000
DIFFERENT_GAMES = 100
"""Of each preset. Each is finished many times, and is judged and written anew each time."""


def finish_games(store):
    """The CPU time of each ending, by preset."""
    rounds = [
        like_a_person(name, seed) for seed in range(DIFFERENT_GAMES) for name in mines.PRESETS
    ]
    seconds = {name: [] for name in mines.PRESETS}
    for number in range(GAMES):
        played = rounds[number % len(rounds)]
        played.name, played.end_saved = f"{number:012x}", False
        start = time.process_time()
        check(store.save(played), "saving")
        seconds[played.setup.preset].append(time.process_time() - start)
    return seconds


def rows():
    with TemporaryDirectory() as folder, patch.dict(os.environ, XDG_DATA_HOME=folder):
        expert = sorted(finish_games(Store(Path(folder, "gridwise")))["expert"])
        result = f"{duration(expert[len(expert) // 2])}, and {duration(expert[-1])} for the slowest"
        yield Row("Judging and keeping an expert game as it ends (CPU)", "", result)

        stats = command([*GRIDWISE, "mines", "stats", "--json"])
        start = time.perf_counter()
        printed = stats()
        first = time.perf_counter() - start
        check(json.loads(printed)["games"] == GAMES, "mines stats")
        later, numpy = best_times(stats, command(IMPORT_NUMPY))
        work = f"`gridwise mines stats`, {GAMES:,} games of the three presets"
        for when, seconds in ("the first time", first), ("later", later):
            result = (
                f"{seconds / numpy:.1f}x the time ({duration(seconds)} against {duration(numpy)})"
            )
            yield Row(f"{work}, {when}", "`import numpy`", result, "under 1 s", seconds < 1)
