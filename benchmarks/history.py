"""A long history: the cost of judging a game as it ends, and of `mines stats` on 10,000 games."""

import json
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.harness import GRIDWISE, IMPORT_NUMPY, Row, best_times, check, command, duration
from gridwise import mines
from gridwise.mines.play.history import adding
from gridwise.mines.play.history.judging import summarise
from gridwise.mines.play.store import Store
from tests.mines.play.players import like_a_person

GAMES = 10_000
DIFFERENT_GAMES = 100
"""Of each preset. The others repeat them, and are written in the same way but not judged again."""


def finish_games(store):
    """The CPU time of each expert game's first ending."""
    rounds = [
        like_a_person(name, seed) for seed in range(DIFFERENT_GAMES) for name in mines.PRESETS
    ]
    summaries, seconds = {}, []

    def summarise_once(data, _):
        if data["board"] not in summaries:
            summaries[data["board"]] = summarise(data)
        return summaries[data["board"]] | {"ended": data["ended"]}

    with patch.object(adding, "summarise", summarise_once):
        for number in range(GAMES):
            played = rounds[number % len(rounds)]
            played.name, played.end_saved = f"{number:012x}", False
            start = time.process_time()
            check(store.save(played), "saving")
            if number < len(rounds) and played.setup.preset == "expert":
                seconds.append(time.process_time() - start)
    return seconds


def rows():
    with TemporaryDirectory() as folder, patch.dict(os.environ, XDG_DATA_HOME=folder):
        expert = sorted(finish_games(Store(Path(folder, "gridwise"))))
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
