"""Draws some of the words of a longer list, as the seed decides."""

import random
from collections.abc import Sequence
from itertools import count
from math import comb

from gridwise.core.seeds import seed_bits


def picked(words: Sequence[str], pick: int, seed: int) -> list[str]:
    """So many of the words, or all if there are fewer, in the order of the list."""
    rng = random.Random(f"pick {seed_bits(seed)}")
    places = rng.sample(range(len(words)), min(pick, len(words)))
    return [words[place] for place in sorted(places)]


def seed_of_new_pick(
    words: Sequence[str], pick: int, first: int, earlier: Sequence[list[str]]
) -> int:
    """The first seed from `first` on that draws other words. None repeats until all are drawn."""
    ways = max(comb(len(words), pick), 1)
    taken = earlier[len(earlier) // ways * ways :]
    return next(seed for seed in count(first) if picked(words, pick, seed) not in taken)
