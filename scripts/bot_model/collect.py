"""Collects examples for train.py: positions, their best few guesses, and what each proved worth."""

import argparse
import pickle
import random
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from rollouts import EARLY, Player

from gridwise.mines import HIDDEN, MINE
from gridwise.mines.solver.bot.guesses import Motive
from gridwise.mines.solver.bot.simulation import Series, simulate

BOARDS = [  # rows, columns, mines, whether the first click opens, and games in twenty
    (16, 30, 99, False, 14),
    (16, 30, 99, True, 3),
    (16, 16, 56, False, 1),
    (16, 16, 40, False, 1),
    (9, 9, 10, False, 1),
]
OFTEN = 100
"""A position that has been seen more often is taken now and then, with more weight."""
STRAY = 0.2
"""The chance of going on with another good guess, to meet the positions of a better bot too."""


def examples(series: Series, number: int, player: Player, seen: Counter[bytes]) -> Iterator[dict]:
    field, cell = series.field(number).cells, series.start
    view = np.full(field.shape, HIDDEN, np.int8)
    player.late.clear()
    while (view := player.bot.advance(field, view, series.mines, cell)) is not None:
        cell, motive, _ = player.guess(view)
        if motive == Motive.SEARCH:
            return
        key = view.tobytes() if np.count_nonzero(view >= 0) < 2 * EARLY else b""
        seen[key] = seen[key] + 1 if key else 1
        weight = max(1, (seen[key] / OFTEN) ** 0.5)
        if motive == Motive.LOOKAHEAD and random.random() * weight < 1:
            cells, scores, chances, rows = player.bot.options(view, series.mines)
            if len(cells) > 1:
                yield {
                    "view": view,
                    "count": series.mines,
                    "weight": weight,
                    "scores": scores,
                    "chances": chances.astype(np.float32),
                    "rows": rows[chances > 0].astype(np.float16),
                    "worths": [player.worth(field, view, option) for option in cells],
                }
            if random.random() < STRAY:
                cell = random.choice(cells[:4])
        if field[cell] == MINE:
            field = player.spare(field, view, cell)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, required=True)
    options = parser.parse_args()
    random.seed(options.seed)
    turns = []
    for rows, cols, count, opening, share in BOARDS:
        series = simulate(rows, cols, count, games=1, seed=options.seed, opening=opening).series
        turns += share * [(series, Player(rows, cols, count), Counter())]
    with options.out.open("wb") as file:
        for number, (series, player, seen) in zip(range(options.games), cycle(turns)):
            pickle.dump(list(examples(series, number, player, seen)), file)
            if number % 1000 == 999:
                print(f"{number + 1:,} games", flush=True)


if __name__ == "__main__":
    main()
