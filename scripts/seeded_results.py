"""Prints a digest of each result that a seed decides, to compare platforms and compilers."""

import hashlib

import numpy as np

import gridwise
from gridwise import bombs, mines, words

SEEDS = [*range(20), 2**31, 2**32 + 1, 2**63 - 1]
ANIMALS = "crab kelp otter walrus urchin plankton narwhal anemone octopus lobster seal eel".split()  # noqa: SIM905


def bomb_plan(seed):
    """Only its kills: which of several best plans HiGHS finds depends on the processor."""
    cells = mines.generate(20, 20, 120, seed=seed).cells
    return bombs.plan(np.select([cells == 9, cells == 1], ["E", "W"], "0"), 5).kills


RESULTS = {
    "generate_minesweeper": lambda seed: gridwise.generate_minesweeper(9, 9, 10, seed=seed),
    "generate": lambda seed: mines.generate(300, 200, 9000, seed=seed).cells.tolist(),
    "no guess": lambda seed: mines.generate(16, 30, 130, seed=seed, no_guess=True).cells.tolist(),
    "LazyField": lambda seed: (
        mines.LazyField(10**9, 10**9, 10**17, seed=seed).window(10**8, 10**8, 40, 40).tolist()
    ),
    "simulate": lambda seed: mines.simulate(16, 30, 99, games=30, seed=seed, workers=1).wins,
    "make_puzzle": lambda seed: words.make_puzzle(ANIMALS, 10, 10, seed=seed).grid,
    "plan": bomb_plan,
}

if __name__ == "__main__":
    for name, result in RESULTS.items():
        text = repr([result(seed) for seed in SEEDS])
        print(hashlib.sha256(text.encode()).hexdigest()[:16], name)
