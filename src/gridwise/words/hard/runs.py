"""Finds exactly which patches of a letter are long enough for a word's long runs of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell
from gridwise.words.hard._reason import Reasoner
from gridwise.words.hard.sweep import Graph, long_path

LONG_RUN = 30
"""Search soon settles a shorter run."""
ROOMY = 4
"""A patch with this many times the cells of a run is slow to sweep, and seldom too short."""


def sweep_patches(
    reasoner: Reasoner, split: Sequence[str], stride: int, diagonal: bool, clock: Clock
) -> Iterator[list[Cell] | None]:
    """Keep each run out of the patches that are too short for it, one patch for each item.

    An item is the path of the whole word, if the word is that run and the patch holds it.
    """
    offsets = [1, stride, stride - 1, stride + 1] if diagonal else [1, stride]
    offsets += [-offset for offset in offsets]
    end = 0
    for _, run in groupby(split):
        length = len(list(run))
        first, end = end, end + length
        if length < LONG_RUN:
            continue
        for patch in _patches(set(reasoner.cells_for(first, end)), offsets, clock):
            if len(patch) > ROOMY * length:
                continue
            path = long_path(patch, length, clock)
            if path == []:
                reasoner.rule_out(first, end, patch)
            yield [divmod(cell, stride) for cell in path] if path and length == len(split) else None


def _patches(cells: set[int], offsets: list[int], clock: Clock) -> list[Graph]:
    """The connected parts of the cells."""
    patches: list[Graph] = []
    seen: set[int] = set()
    for start in sorted(cells):
        patch, reached = {}, [start]
        for cell in reached:
            if cell not in seen:
                clock.spend(300)
                seen.add(cell)
                patch[cell] = sorted(cells & {cell + offset for offset in offsets})
                reached += patch[cell]
        if patch:
            patches.append(patch)
    return patches
