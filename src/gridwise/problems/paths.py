"""What the word problems share: words to try on a board, and searches that go wrong."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, permutations, product
from typing import Any, Literal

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


def search(board: Rows, word: str, moves: Sequence[Cell], **slips: Any) -> bool:
    """Backtracking, with the mistakes that these fields of `_Search` make."""
    return _Search(board, word, moves, **slips).run()


@dataclass
class _Search:
    """With every default, it is right."""

    board: Rows
    word: str
    moves: Sequence[Cell]
    remembers: int | None = None
    """How many of the last cells of a path."""
    unmarks_steps: bool = True
    unmarks_start: bool = False
    clears_marks: bool = True
    """Before each start."""
    keeps_failures: Literal["never", "always", "within a start", "of used cells too"] = "never"
    wraps: bool = False
    marks_indexes: bool = False
    greedy: bool = False
    one_start: bool = False
    straight: bool = False
    goes_past_end: bool = False
    folds: bool = False
    bound: Bound | None = None
    starts_anywhere: bool = False
    _used: list[Cell] = field(default_factory=list)
    _failed: set[tuple[Cell, int]] = field(default_factory=set)

    def run(self) -> bool:
        for cell in cells_of(self.board):
            if self.clears_marks:
                self._used.clear()
            if self.keeps_failures == "within a start":
                self._failed.clear()
            if self._fits(cell, 0):
                if (found := self._goes_on(cell, 1, self.moves)) or self.one_start:
                    return found
                if self.unmarks_start:
                    self._used.remove(cell)
        return False

    def _goes_on(self, cell: Cell, index: int, moves: Sequence[Cell]) -> bool:
        """Can the path that has come to this cell spell the word from `index` on?"""
        self._used.append(cell)
        if index == len(self.word):
            free = (to for to in near(self.board, cell, moves) if to not in self._used)
            return not self.goes_past_end or any(free)
        for move, to in self._steps(cell, moves):
            if self._fits(to, index):
                if self._goes_on(to, index + 1, [move] if self.straight else moves):
                    return True
                if self.unmarks_steps:
                    self._used.pop()
                if self.greedy:
                    return False
        if self.keeps_failures != "never":
            self._failed.add((cell, index - 1))
        return False

    def _steps(self, cell: Cell, moves: Sequence[Cell]) -> Iterator[tuple[Cell, Cell]]:
        for move in moves:
            for to in near(self.board, cell, [move], wraps=self.wraps):
                # In a set of visited cells, -1 is not the last index.
                yield move, (cell[0] + move[0], cell[1] + move[1]) if self.marks_indexes else to

    def _fits(self, cell: Cell, index: int) -> bool:
        is_checked = index or not self.starts_anywhere
        if self.bound and is_checked and self.bound.bars(self.board, cell):
            return False
        forgotten = 0 if self.remembers is None else max(len(self._used) - self.remembers, 0)
        is_used = cell in self._used[forgotten:]
        if is_used and self.keeps_failures == "of used cells too":
            self._failed.add((cell, index))
        letter, wanted = self.board[cell[0]][cell[1]], self.word[index]
        is_same = letter.lower() == wanted.lower() if self.folds else letter == wanted
        return is_same and not is_used and (cell, index) not in self._failed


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
    known.append((stays, {"clears_marks": False}))
    memo = (
        "Failures are remembered by (cell, index). But a search from a cell also depends on which "
        "cells the path has used, so it may succeed the next time."
    )
    greedy = "Only the first neighbour that fits is followed: after a dead end, try the others."
    # What these mistakes miss depends on the order in which the directions are tried.
    for order in _usual_orders(moves):
        for clears, unmarks in (False, False), (True, False), (False, True):
            slips = {"unmarks_steps": False, "clears_marks": clears, "unmarks_start": unmarks}
            known.append((stays, {"moves": order} | slips))
        for kept in "always", "within a start", "of used cells too":
            known.append((memo, {"moves": order, "keeps_failures": kept}))
        known.append((greedy, {"moves": order, "greedy": True}))
    return ((text, {"moves": moves} | options) for text, options in known)
