"""What the word problems share: words to try on a board, and searches that go wrong."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, permutations, product
from typing import Any

from gridwise.core.cells import AROUND, SIDES, Cell
from gridwise.problems.grids import BOUNDS, Bound, Rows, cells_of, lacking_one, near
from gridwise.problems.problem import WRAPS

_MOST_PATHS = 50_000


def tricky_word(rng: random.Random, board: Rows, length: int, moves: Sequence[Cell]) -> str:
    """Read along a path; or along one that breaks a rule, or with one letter changed."""
    twist = rng.choice(["", "", "", "reuse", "wrap", "diagonal", "letter"])
    path = [(rng.randrange(len(board)), rng.randrange(len(board[0])))]
    while len(path) < length:
        cells = near(
            board, path[-1], AROUND if twist == "diagonal" else moves, wraps=twist == "wrap"
        )
        used = path[-2:] if twist == "reuse" else path
        cells = [(row, col) for row, col in cells if board[row][col] and (row, col) not in used]
        if not cells:
            break
        path.append(rng.choice(cells))
    letters = [board[row][col] for row, col in path]
    if twist == "letter":
        letters[rng.randrange(len(letters))] = rng.choice(rng.choice(board))
    return "".join(letters) or "Z"


def likely_paths(board: Rows, word: str, moves: Sequence[Cell]) -> float:
    """About how many paths plain backtracking tries, from whichever end of the word is worse."""
    counts = Counter(chain.from_iterable(board))
    choices = 0.55 * len(moves) / counts.total()

    def from_start(letters: str) -> float:
        paths = total = float(counts[letters[0]])
        for letter in letters[1:]:
            paths *= choices * counts[letter]
            total += paths
        return total

    return max(from_start(word), from_start(word[::-1]))


def longest_path(board: Rows, word: str, moves: Sequence[Cell]) -> list[Cell] | None:
    """The first path that spells the most of the word, or None if that takes long to find."""
    best: list[Cell] = []
    most = 0
    pending: list[tuple[list[Cell], int]] = [([], 0)]
    for _ in range(_MOST_PATHS):
        if not pending or most == len(word):
            return best
        path, spelled = pending.pop()
        if spelled > most:
            best, most = path, spelled
        for row, col in reversed(near(board, path[-1], moves) if path else cells_of(board)):
            tile = board[row][col]
            if tile and word.startswith(tile, spelled) and (row, col) not in path:
                pending.append(([*path, (row, col)], spelled + len(tile)))
    return None


def search(
    board: Rows,
    word: str,
    moves: Sequence[Cell],
    *,
    remembers: int | None = None,
    unmarks: str = "always",
    wraps: bool = False,
    marks_indexes: bool = False,
    greedy: bool = False,
    one_start: bool = False,
    straight: bool = False,
    goes_past_end: bool = False,
    folds: bool = False,
    keeps_failures: str = "never",
    bound: Bound | None = None,
    starts_anywhere: bool = False,
) -> bool:
    """Backtracking, where each option is a mistake. `remembers` counts the last cells of a path."""
    used: list[Cell] = []
    failed: set[tuple[Cell, int]] = set()

    def fits(cell: Cell, index: int) -> bool:
        letter = board[cell[0]][cell[1]]
        recent = used if remembers is None else used[max(len(used) - remembers, 0) :]
        same = letter.lower() == word[index].lower() if folds else letter == word[index]
        is_barred = bound and bound.bars(board, cell) and (index or not starts_anywhere)
        if is_barred or (cell, index) in failed:
            return False
        if cell in recent and keeps_failures == "of used cells too":
            failed.add((cell, index))
        return same and cell not in recent

    def go(cell: Cell, index: int, ways: Sequence[Cell]) -> bool:
        used.append(cell)
        if index == len(word):
            return not goes_past_end or any(to not in used for to in near(board, cell, ways))
        for way in ways:
            for to in near(board, cell, [way], wraps=wraps):
                # In a set of visited cells, -1 is not the last index.
                to = (cell[0] + way[0], cell[1] + way[1]) if marks_indexes else to
                if fits(to, index):
                    if go(to, index + 1, [way] if straight else ways):
                        return True
                    if unmarks in ("always", "all but the start"):
                        used.pop()
                    if greedy:
                        return False
        if keeps_failures != "never":
            failed.add((cell, index - 1))
        return False

    for cell in product(range(len(board)), range(len(board[0]))):
        if unmarks in ("always", "at a start"):
            used.clear()
        if keeps_failures == "within a start":
            failed.clear()
        earlier = len(used)
        if fits(cell, 0) and ((found := go(cell, 1, moves)) or one_start):
            return found
        if unmarks == "only the start" and cell in used[earlier:]:
            used.remove(cell)
    return False


def _usual_orders(moves: Sequence[Cell]) -> list[tuple[Cell, ...]]:
    """Row by row, round the clock either way, or the sides in any order and then the corners."""
    corners = [move for move in moves if move not in SIDES]
    ring = sorted(moves, key=lambda move: math.atan2(*move))
    orders = [moves, *(ring[start:] + ring[:start] for start in range(len(ring)))]
    orders += [order[::-1] for order in orders]
    orders += [[*sides, *corners] for sides in permutations(SIDES)]
    return list(dict.fromkeys(map(tuple, orders)))


def mistakes(moves: Sequence[Cell]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each in words, with the options of `search` that make it."""
    twice = "A cell is used twice in one path: mark it while it is on the path."
    known: list[tuple[str, dict[str, Any]]] = [
        (twice, {"remembers": 0}),
        (twice, {"remembers": 2}),
        (WRAPS, {"wraps": True}),
        (WRAPS, {"wraps": True, "marks_indexes": True}),
        ("Only the first cell with the first letter is tried as a start.", {"one_start": True}),
        ("Only straight lines are tried. A path may turn.", {"straight": True}),
        ("A word is only found if its last cell has a free neighbour.", {"goes_past_end": True}),
        ("Capital and small letters are different letters here.", {"folds": True}),
    ]
    if moves == SIDES:
        diagonal = "The path moves diagonally, which only the problem word-diagonal allows."
        known.append((diagonal, {"moves": AROUND}))
    else:
        known.append(("The path moves in 4 directions. Diagonals count too.", {"moves": SIDES}))
    known += [(text, {"moves": rest}) for text, rest in lacking_one(moves)]
    for bound, anywhere in product(BOUNDS, (False, True)):
        known.append((bound.text, {"bound": bound, "starts_anywhere": anywhere}))
    stays = "A cell stays marked after a dead end: unmark it when you step back."
    known.append((stays, {"unmarks": "all but the start"}))
    memo = (
        "Failures are remembered by (cell, index). But a search from a cell also depends on which "
        "cells the path has used, so it may succeed the next time."
    )
    greedy = "Only the first neighbour that fits is followed: after a dead end, try the others."
    # What these mistakes miss depends on the order in which the directions are tried.
    for order in _usual_orders(moves):
        for when in "never", "at a start", "only the start":
            known.append((stays, {"moves": order, "unmarks": when}))
        for kept in "always", "within a start", "of used cells too":
            known.append((memo, {"moves": order, "keeps_failures": kept}))
        known.append((greedy, {"moves": order, "greedy": True}))
    return ((text, {"moves": moves} | options) for text, options in known)
