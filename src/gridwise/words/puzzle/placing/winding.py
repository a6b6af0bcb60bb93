"""Lays words along paths of side-by-side cells, so that each can be traced in just one way.

Letters go down one at a time, and none stays that spells a word by accident. A word that finds no
room lifts some others. Cells are numbered row by row, within a border one cell wide.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from gridwise.core.arrays import Mask
from gridwise.words.puzzle.languages import kindred_letters
from gridwise.words.puzzle.placing.problem import Problem
from gridwise.words.puzzle.placing.traces import TooTangled, Tracer
from gridwise.words.puzzle.placing.watchlist import folded

# Work is counted in letters tried, not in seconds, so that a seed always gives one puzzle.
WORK = 60_000
WORK_A_LETTER = 30
STEPS_A_LETTER = 20
"""So many steps in tracing count as one more letter tried."""
STARTS = 12
"""How often a word is begun before others are lifted for it."""
CROWDED = 0.75
"""Above this share of the cells, words are packed from one end and not scattered."""
POCKET = 40
"""An enclosed space of up to this many cells is checked for words that would fill it."""
MESSAGE = -1


class Winder:
    """One attempt at a grid of one size: `run` places the words, and `fill` the filler."""

    def __init__(self, problem: Problem, tracer: Tracer, mask: Mask, rng: random.Random) -> None:
        self.problem, self.tracer, self.rng = problem, tracer, rng
        self.width = mask.shape[1] + 2
        self.sides = (1, -1, self.width, -self.width)
        self.cells: list[int] = np.flatnonzero(np.pad(mask, 1)).tolist()
        if problem.right_to_left:
            self.cells.sort(key=lambda cell: (cell // self.width, -cell))
        self.free = set(self.cells)
        self.grid = [""] * (self.width * (len(mask) + 2))
        self.keys = list(self.grid)
        """The grid without case and accents."""
        self.owners: dict[int, tuple[int, int]] = {}
        """For each cell of a word or of the message, its number and the letter's place in it."""
        self.words = [entry.letters for entry in problem.entries]
        self.paths: list[list[int]] = [[] for _ in self.words]
        self.waiting = sorted(range(len(self.words)), key=lambda word: len(self.words[word]))
        letters = sum(map(len, self.words))
        self.spare = len(self.cells) - letters - len(problem.message)
        self.is_crowded = letters > CROWDED * len(self.cells)
        self.work = WORK_A_LETTER * letters

    def run(self, *, quick: bool) -> bool:
        """Place the words and the message. The work may run out first."""
        hiding = WORK // 20 + self.work // 2
        self.work += WORK // 10 if quick else WORK
        if self.spare < 0:
            return False
        # A message is hidden best among the words, but if it must, it takes the first cells.
        enough = self.work - hiding
        while self.problem.message and not self.is_crowded and self.work > enough:
            if self._place_words() and self._write_message():
                return True
            self._lift(self.rng.randrange(len(self.words)))
        for word in range(len(self.words)):
            self._lift(word)
        return self._write_message() and self._place_words()

    def fill(self) -> bool:
        """Give each free cell a letter of the pool, or else a kindred one."""
        pool = self.problem.pool
        alphabet, others = list(dict.fromkeys(pool)), kindred_letters(pool)

        def candidates() -> Iterator[str]:
            yield from self.rng.choices(pool, k=3)
            for letters in (alphabet, others):
                yield from self.rng.sample(letters, len(letters))

        empty = [cell for cell in self.cells if cell in self.free]
        return all(any(self._put(cell, letter) for letter in candidates()) for cell in empty)

    def _put(self, cell: int, letter: str, owner: tuple[int, int] | None = None) -> bool:
        """Write a letter, unless it would spell a word by accident."""
        self.work -= 1
        self.grid[cell], self.keys[cell] = letter, folded(letter)
        self.free.remove(cell)
        if owner:
            self.owners[cell] = owner
        try:
            is_clean = all(map(self._is_intended, self.tracer.through(self.keys, self.width, cell)))
        except TooTangled:
            is_clean = False
        self.work -= self.tracer.steps // STEPS_A_LETTER
        # The eye reads diagonals too.
        lines = self.problem.watchlist.through(self.grid, self.width, cell)
        if is_clean and all(self._is_intended(line) for line, _ in lines):
            return True
        self._erase([cell])
        return False

    def _is_intended(self, trace: Sequence[int]) -> bool:
        """Is it a stretch of one word's own path, or the message's own and no listed word?"""
        owners = [self.owners.get(cell) for cell in trace]
        places = [owner[1] for owner in owners if owner and owners[0] and owner[0] == owners[0][0]]
        if len(places) < len(trace):
            return False
        if self.owners[trace[0]][0] == MESSAGE:
            return not self.problem.watchlist.is_listed([self.grid[cell] for cell in trace])
        return all(abs(after - place) == 1 for place, after in pairwise(places))

    def _erase(self, cells: Sequence[int]) -> None:
        for cell in cells:
            self.grid[cell] = self.keys[cell] = ""
            self.owners.pop(cell, None)
        self.free.update(cells)

    def _lift(self, word: int) -> None:
        if self.paths[word]:
            self._erase(self.paths[word])
            self.paths[word] = []
            self.waiting.insert(self.rng.randint(0, len(self.waiting)), word)

    def _first_free(self, count: int) -> list[int]:
        return list(islice(filter(self.free.__contains__, self.cells), count))

    def _write_message(self) -> bool:
        cells = self._first_free(len(self.problem.message))
        for place, (cell, letter) in enumerate(zip(cells, self.problem.message, strict=True)):
            if not self._put(cell, letter, (MESSAGE, place)):
                self._erase(cells[:place])
                return False
        return True

    def _place_words(self) -> bool:
        while self.waiting and self.work > 0:
            if not any(self._place(first_try=not tries) for tries in range(STARTS)):
                self._make_room()
        return not self.waiting

    def _place(self, *, first_try: bool) -> bool:
        """Try one waiting word from one cell: the longest anywhere, or any in the tightest spot."""
        rng = self.rng
        if self.is_crowded and (first_try or not self.spare):
            start = min(self._first_free(2 * self.width), key=lambda cell: len(self._exits(cell)))
        else:
            start = next((c for c in rng.choices(self.cells, k=9) if c in self.free), 0)
            start = start or rng.choice(self._first_free(len(self.free)))
        is_any = self.is_crowded and not first_try
        word = self.waiting.pop(rng.randrange(len(self.waiting)) if is_any else -1)
        places = list(range(len(self.words[word])))[:: rng.choice((1, -1))]
        path: list[int] = []
        if self._grow(word, places, path, start, self.work - 4 * len(places)):
            self.paths[word] = path if places[0] == 0 else path[::-1]
            return True
        self.waiting.append(word)
        return False

    def _grow(self, word: int, places: list[int], path: list[int], cell: int, stop: int) -> bool:
        """Go on through `cell`, depth first, until the work that is left falls to `stop`."""
        place = places[len(path)]
        if self.work <= stop or not self._put(cell, self.words[word][place], (word, place)):
            return False
        path.append(cell)
        if len(path) == len(places):
            if self.spare or self._leaves_room(path):
                return True
        else:
            exits = self._exits(cell)
            # Keeping to the edge of the free space leaves the fewest gaps.
            exits.sort(key=lambda to: self._openness(to) + 1.5 * self.rng.random())
            if any(self._grow(word, places, path, after, stop) for after in exits):
                return True
        self._erase([path.pop()])
        return False

    def _exits(self, cell: int) -> list[int]:
        return [cell + side for side in self.sides if cell + side in self.free]

    def _openness(self, cell: int) -> int:
        """How many free cells lie beside this one. It matters only in a crowded grid."""
        return len(self._exits(cell)) if self.is_crowded else 0

    def _leaves_room(self, path: list[int]) -> bool:
        """Could waiting words fill each small space beside this path exactly?"""
        sums = 1
        for word in self.waiting:
            sums = (sums | sums << len(self.words[word])) & ((2 << POCKET) - 1)
        seen: set[int] = set()
        for start in (beside for cell in path for beside in self._exits(cell)):
            if start not in seen:
                pocket = [start]
                for cell in pocket:
                    if len(pocket) <= POCKET:
                        pocket += [after for after in self._exits(cell) if after not in pocket]
                seen.update(pocket)
                if len(pocket) <= POCKET and not sums >> len(pocket) & 1:
                    return False
        return True

    def _make_room(self) -> None:
        """Lift a few of the words beside the first free cells."""
        beside = (cell + side for cell in self._first_free(self.width) for side in self.sides)
        words = sorted({self.owners[cell][0] for cell in beside if cell in self.owners} - {MESSAGE})
        for word in self.rng.sample(words, min(len(words), self.rng.randint(1, 3))):
            self._lift(word)
