"""Reviews of whole expert games: the bot's, one full of needless guesses, and players' replays."""

import random

import numpy as np

from benchmarks.harness import SHARED, Row, best_times, check, duration
from gridwise import mines


def played(seed, careless):
    """A won evil game. The careless player is lucky, and opens safe cells in any order."""
    game = mines.Game(mines.generate(16, 30, 99, seed=seed, difficulty="evil"))
    game.reveal(game.field.start)
    safe = np.argwhere(~game.field.mask).tolist()
    random.Random(seed).shuffle(safe)
    while game.state == "playing":
        game.reveal(safe.pop() if careless else mines.hint(game.view, 99).cell)
    return game


def rows():
    kinds = {
        "10 games won by logic": [played(seed, False) for seed in range(10)],
        "10 games of lucky guesses": [played(seed, True) for seed in range(10)],
        "players' replays": [*map(mines.read_game, SHARED.glob("data/replays/expert*"))],
    }
    for name, games in kinds.items():
        if games:
            check(all(len(mines.review(game)) == len(game.moves) for game in games), name)
            slowest = max(best_times(*(lambda game=game: mines.review(game) for game in games)))
            result = f"{duration(slowest)} for the slowest"
            yield Row(f"`mines.review`, expert, {name}", "", result, "under 1 s", slowest < 1)
