"""Cuts a hard search into questions that the reasoning kernel can take, and shares out the work.

A question is one way to split the word into tiles, asked of one window of the grid. Each gets a
share of work in turn, and the shares grow, so that a very hard one cannot hold up an easy one.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from itertools import count, groupby, islice, pairwise, product
from typing import TypeAlias

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.core.text import letters
from gridwise.words.grid import WILD, LetterGrid
from gridwise.words.hard._reason import Reasoner
from gridwise.words.hard.runs import sweep_patches
from gridwise.words.hard.turns import Turns

MAX_TABLE_BITS = 2**30
"""In a hard path's table of positions by cells. A larger search is left to backtracking."""

MAX_STRETCHES = 12
"""Parts of a word that are checked for room to fit."""


FIRST_WORK = 100_000_000
"""Work for all the first round's questions, in the kernel's units of about a nanosecond."""
FIRST_STEPS = 1_000_000
FIRST_SPLITS = 128
WINDOW = 128
"""Windows start this far apart, or a word's length apart if that is more."""

Split: TypeAlias = tuple[str, ...]
Window: TypeAlias = tuple[slice, slice]
Runner: TypeAlias = Callable[[int], list[Cell] | None]
"""Works on one question for an amount of work, as `Turns.run` does."""


def reason_out(board: LetterGrid, word: str, diagonal: bool, clock: Clock) -> list[Cell]:
    """The path, or an empty list if there is none."""
    supply: Counter[str] = Counter()
    wildcards = 0
    for tile, cells in zip(board.tiles, board.counts(clock).tolist(), strict=True):
        if tile == WILD:
            wildcards += cells
        elif tile and cells and tile in word:
            supply[tile] += cells
    needed = Counter(word)
    for tile, cells in supply.items():
        for letter in tile:
            needed[letter] -= cells
    spares = set(letters(word)) if wildcards else set()
    if (+needed).total() > wildcards * max(map(len, spares), default=0):
        return []
    supply.update(dict.fromkeys(spares, wildcards))

    # Only tiles of several letters give a choice of splits, too many to reason about each.
    has_tiles = any(len(tile) > 1 for tile in supply)
    splits = _splits(word, supply, clock) if has_tiles else iter([tuple(word)])
    questions: list[tuple[Split, Window]] = []
    runners: dict[tuple[Split, int, int], Runner] = {}
    for turn in count():
        if has_tiles and (path := _from_both_ends(board, word, diagonal, turn, clock)) is not None:
            return path
        fresh = list(islice(splits, FIRST_SPLITS << turn))
        questions += [(s, w) for s in fresh if s for w in _windows(board.codes.shape, len(s))]
        shares = max(min(len(questions), 16), len(fresh), 1)
        work = min(FIRST_WORK << 2 * turn, 2**60) // shares
        undecided = []
        for split, window in questions:
            key = split, window[0].start, window[1].start
            if key not in runners:
                runners.clear()  # to bound memory, only a lone question keeps what it has learned
                runners[key] = _runner_for(board, split, spares, window, diagonal, turn, clock)
            path = runners[key](work)
            if path:
                return [(window[0].start + row, window[1].start + col) for row, col in path]
            if path is None:
                undecided.append((split, window))
        if not undecided and len(fresh) < FIRST_SPLITS << turn:
            break
        questions = undecided
        if (path := board.trace(word, diagonal, 2 ** min(18 + 2 * turn, 60), clock)) is not None:
            return path
    return []


def _from_both_ends(
    board: LetterGrid, word: str, diagonal: bool, turn: int, clock: Clock
) -> list[Cell] | None:
    """Backtracking tries all splits at once, so it gets about as much work as the reasoning."""
    steps = min(FIRST_STEPS << 2 * turn, 2**60)
    if WILD in board.tiles:  # a word read backwards may fall into other letters
        return board.trace(word, diagonal, steps, clock)
    mirrored = LetterGrid(board.codes, [tile[::-1] for tile in board.tiles])
    if (path := mirrored.trace(word[::-1], diagonal, steps, clock)) is not None:
        return path[::-1]
    return board.trace(word, diagonal, steps, clock)


def _splits(word: str, supply: Mapping[str, int], clock: Clock) -> Iterator[Split]:
    """Each way to spell the word with the tiles at hand, and an empty one for each dead end."""
    sizes = sorted({len(tile) for tile in supply})
    # The tiles that fit at each place, and leave a rest that tiles can spell.
    fitting: dict[int, list[str]] = {len(word): []}
    for at in reversed(range(len(word))):
        tiles = [word[at : at + size] for size in sizes if at + size in fitting]
        if tiles := [tile for tile in tiles if tile in supply]:
            fitting[at] = tiles
    left, split, at = Counter(supply), list[str](), 0
    choices = [iter(fitting.get(0, ()))]
    while choices:
        clock.spend(200)
        tile = next(choices[-1], None)
        if tile is None:
            choices.pop()
            if split:
                left[split[-1]] += 1
                at -= len(split.pop())
        elif not left[tile]:
            yield ()
        else:
            split.append(tile)
            left[tile] -= 1
            at += len(tile)
            choices.append(iter(fitting[at]))
            if at == len(word):
                yield tuple(split)


def _windows(shape: tuple[int, ...], length: int) -> list[Window]:
    """They overlap by a path's length less one, so that every path lies whole in one of them."""
    step = max(WINDOW, length)
    rows, cols = (
        [slice(at, at + step + length - 1) for at in range(0, max(1, side - length + 1), step)]
        for side in shape
    )
    return list(product(rows, cols))


def _runner_for(
    board: LetterGrid,
    split: Split,
    spares: Container[str],
    window: Window,
    diagonal: bool,
    seed: int,
    clock: Clock,
) -> Runner:
    codes = board.codes[window]
    rows, stride = codes.shape[0], codes.shape[1] + 1
    if len(split) * rows * stride > MAX_TABLE_BITS:
        return lambda _: None
    numbers = {tile: number for number, tile in enumerate(dict.fromkeys(split))}
    number_of_code = np.array(
        [numbers.get(tile, -1) if tile != WILD else -2 for tile in board.tiles], np.int32
    )
    flat = np.full(-(-rows * stride // 64) * 64, -1, np.int32)
    flat[: rows * stride].reshape(rows, stride)[:, :-1] = number_of_code[codes]
    holders = np.array([np.packbits(flat == n, bitorder="little") for n in numbers.values()])
    if spares:
        holders[[tile in spares for tile in numbers]] |= np.packbits(flat == -2, bitorder="little")
    clock.spend(flat.size * len(numbers) // 8 + 20 * len(split) + 10_000)
    if not holders.any(axis=1).all():
        return lambda _: []
    word = np.array([numbers[tile] for tile in split], np.int32)
    sets = holders.view("<u8")
    reasoner = Reasoner(sets, word, stride, _stretches(split), diagonal, seed, clock)
    sweeps = sweep_patches(reasoner, split, stride, diagonal, clock)
    return Turns(reasoner, len(split), sweeps).run


def _stretches(split: Split) -> Array:
    """The parts of a word that may lack room, as (first, end): the whole, its long runs of
    one letter, and the long parts between the places of one of its rarer letters."""
    runs, first = set(), 0
    for _, run in groupby(split):
        end = first + len(list(run))
        runs.add((first, end))
        first = end
    for rare, _ in Counter(split).most_common()[:0:-1][:4]:
        places = [-1, *(at for at, tile in enumerate(split) if tile == rare), len(split)]
        runs.update((a + 1, b) for a, b in pairwise(places) if b - a > len(split) / 3)
    long = sorted((run for run in runs if run[1] - run[0] >= 6), key=lambda r: (r[0] - r[1], r))
    return np.array(list(dict.fromkeys([(0, len(split)), *long[:MAX_STRETCHES]])), np.int32)
