"""Places straight words and the message on a grid of one size, so that nothing is seen twice."""

import random
from typing import NamedTuple

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.words.puzzle.directions import two_way
from gridwise.words.puzzle.placing._pack import Packing
from gridwise.words.puzzle.placing.problem import Problem

# Work is counted in cells looked at, not in seconds, so that a seed always gives one puzzle.
WORK_TO_FIT = 4_000_000
WORK_TO_EVEN = 500_000
MOVES_A_WORD = 3
REPAIRS_A_WORD = 3
"""More moves, once every word has had a place, for those that spell a word by accident."""
MOVES_A_CHECK = 10
"""What looking for such words is counted as."""
EXCESSES = (0, 0, 0, 1, 1, 2, 4, 8, 32, 128)
"""For each try at even directions, how many words may be beyond their direction's share."""

_AXES = {(0, 1): 0, (1, -1): 1, (1, 0): 2, (1, 1): 3}


class Arrangement(NamedTuple):
    """Cells are numbered row by row, within a border one cell wide."""

    grid: list[str]
    width: int
    lines: list[range]
    """The cells of each entry."""
    free: list[int]
    """The cells that are left for filler."""


def arrangements(
    problem: Problem, mask: Mask, rng: random.Random, *, quick: bool, even: bool
) -> list[Arrangement]:
    """Fit the words in any directions; then with even ones, giving way if that is too hard.

    The best comes first. A quick or uneven try only stops sooner, so whatever it can fit, a full
    try with that seed fits too.
    """
    packer = _Packer(problem, mask, rng)
    if not packer.is_possible():
        return []
    uneven = packer.complete(len(problem.entries), WORK_TO_FIT // 20 if quick else WORK_TO_FIT)
    if uneven is None:
        return []
    # A search that is stuck tends to stay so, and so each of these starts afresh.
    for excess in EXCESSES if even else ():
        if excess >= packer.packing.excess():
            break
        if evener := _Packer(problem, mask, rng).complete(excess, WORK_TO_EVEN):
            return [evener, uneven]
    return [uneven]


class _Packer:
    """One attempt: the kernel packs the words, and this checks what else they spell."""

    def __init__(self, problem: Problem, mask: Mask, rng: random.Random) -> None:
        self.problem, self.mask, self.rng = problem, mask, rng
        self.width = mask.shape[1] + 2
        entries, steps = problem.entries, problem.steps
        self.placed = [number for number, entry in enumerate(entries) if entry.reverses is None]
        self.words = [entries[number].letters for number in self.placed]
        # A word that must share no cell, as one of a single letter, gets codes of its own.
        codes = {("", 0): 0}
        letters = np.zeros((len(self.words), max(map(len, self.words))), np.int32)
        for number, (row, word) in enumerate(zip(letters, self.words, strict=True), 1):
            keys = [(letter, 0 if problem.overlap and len(word) > 1 else number) for letter in word]
            row[: len(word)] = [codes.setdefault(key, len(codes)) for key in keys]
        self.alphabet = np.array([*(letter for letter, _ in codes), ""], object)  # -1 is the border

        shared = {entry.reverses for entry in entries}
        ways = [two_way(steps) if number in shared else steps for number in self.placed]
        self.allowed = np.array([[step in way for step in steps] for way in ways], np.uint8)
        self.strides = [down * self.width + right for down, right in steps]
        self.packing = Packing(
            np.pad(mask, 1).ravel().astype(np.int32) - 1,
            letters,
            self.allowed,
            np.array(self.strides, np.int32),
            np.array([_AXES[max(step, (-step[0], -step[1]))] for step in steps], np.int32),
            rng.getrandbits(64),
        )
        self.owners = np.asarray(self.packing.owners)

    def is_possible(self) -> bool:
        """Is there a line for each word, and are there cells enough even if all lines are full?"""
        inside = np.asarray(self.packing.grid) == 0
        lengths = np.array([len(word) for word in self.words])
        room = []
        for stride in map(abs, self.strides):
            starts, length = inside, 0
            while length < lengths.max() and starts.any():
                starts, length = starts[stride:] & starts[:-stride], length + 1
            room.append(length)
        axes = len({abs(stride) for stride in self.strides}) if self.problem.overlap else 1
        free = int(self.mask.sum()) - len(self.problem.message)
        return bool(
            (lengths <= np.where(self.allowed, room, 0).max(1)).all()
            and lengths.sum() <= axes * free
        )

    def complete(self, most_excess: int, work: int) -> Arrangement | None:
        """Place the waiting words, and move others until none is spelled by accident."""
        moves = work // (int(self.mask.sum()) + 100) + MOVES_A_WORD * len(self.words)
        repairs = REPAIRS_A_WORD * len(self.words)
        while moves > 0 and (moves := self.packing.settle(moves, most_excess)) >= 0:
            moves, repairs = moves + repairs - MOVES_A_CHECK, 0
            codes = np.asarray(self.packing.grid)
            grid = self.alphabet[codes].tolist()
            if self._undo_accidents(grid):
                continue
            free = np.flatnonzero(codes == 0).tolist()
            if self.problem.right_to_left:
                free.sort(key=lambda cell: (cell // self.width, -cell))
            if not self._write_message(grid, free):
                continue
            return Arrangement(grid, self.width, self._lines(), free[len(self.problem.message) :])
        return None

    def _undo_accidents(self, grid: list[str]) -> bool:
        """Break up each word that the latest moves spelled by accident. Was there any?"""
        changed = np.asarray(self.packing.changed)
        cells = np.flatnonzero(changed).tolist()
        changed[:] = False
        lines = dict.fromkeys(self.problem.watchlist.in_runs(grid, self.width, cells))
        accidents = [line for line in lines if not self._is_within_a_word(line)]
        for line in accidents:
            changed[line.start : line.stop : line.step] = True  # crossing words may keep it there
            if all(map(self._words_on, line)):
                self._break_up(line)
        return bool(accidents)

    def _write_message(self, grid: list[str], free: list[int]) -> bool:
        """Write it in the first free cells. If it cannot stand there, lift a word instead."""
        message = self.problem.message
        if len(free) < len(message):
            for _ in range(3):
                self.packing.lift(self.rng.randrange(len(self.words)))
            return False
        cells = free[: len(message)]
        for cell, letter in zip(cells, message, strict=True):
            grid[cell] = letter
        for cell in cells:
            for line, is_listed in self.problem.watchlist.through(grid, self.width, cell):
                # What the message itself spells, as "class" does, is not an accident.
                is_across = line.step == 1 or len(line) == 1
                if is_listed or not is_across or any(map(self._words_on, line)):
                    self._break_up(line)
                    return False
        return True

    def _break_up(self, line: range) -> None:
        words = sorted(set().union(*map(self._words_on, line)))
        if not words:
            # It lies in the message alone, so some word is drawn there to cut it.
            self.packing.lure = self.rng.choice(line)
        self.packing.banish(self.rng.choice(words or range(len(self.words))))

    def _is_within_a_word(self, line: range) -> bool:
        """Words are straight, so one that holds both ends holds it all."""
        return not self._words_on(line[0]).isdisjoint(self._words_on(line[-1]))

    def _words_on(self, cell: int) -> set[int]:
        return set(self.owners[cell].tolist()) - {-1}

    def _lines(self) -> list[range]:
        lines: dict[int, range] = {}
        for index, number in enumerate(self.placed):
            start, stride = self.packing.start[index], self.strides[self.packing.direction[index]]
            lines[number] = range(start, start + stride * len(self.words[index]), stride)
        return [
            lines[number] if entry.reverses is None else lines[entry.reverses][::-1]
            for number, entry in enumerate(self.problem.entries)
        ]
