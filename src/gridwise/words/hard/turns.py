"""Lets several methods take turns at one question, since none is the best on all grids."""

from collections.abc import Callable, Iterator

from gridwise.core.cells import Cell
from gridwise.words.hard._reason import Reasoner

# Each method's share of the work: descents, beam, repair.
OPENING = (1, 0, 0)
FILLING = (1, 16, 0)
FINDING = (1, 0, 3)
REFUTING = (8, 0, 1)
LASTING = (4, 1, 1)

OPENING_WORK = 10_000_000
FINDING_WORK = 100_000_000
LASTING_WORK = 3_000_000_000
WORK_BETWEEN_SWEEPS = 10_000_000

GROWTH = 2
"""Of the failures that one descent may meet, from each to the next."""


class Turns:
    """Shares work among the methods: the one that is furthest behind its share goes next."""

    def __init__(
        self, reasoner: Reasoner, length: int, sweeps: Iterator[list[Cell] | None]
    ) -> None:
        self.reasoner, self.length = reasoner, length
        self.sweeps, self.next_sweep = sweeps, OPENING_WORK
        self.failures = 30.0
        self.width, self.backwards = 128, False
        self.owed = [0.0] * len(OPENING)

    def run(self, work: int) -> list[Cell] | None:
        """The path, an empty list if there is none, or None if this much more work ran out."""
        reasoner, until = self.reasoner, self.reasoner.work + work
        methods: list[Callable[[], None]] = [
            lambda: self._descend(until),
            self._beam,
            lambda: reasoner.repair(50 * self.length),
        ]
        while reasoner.answer is None and (before := reasoner.work) < until:
            if before >= self.next_sweep:
                self.next_sweep = before + WORK_BETWEEN_SWEEPS
                if path := next(self.sweeps, None):
                    return path
            shares = self._shares()
            due = max((i for i, share in enumerate(shares) if share), key=self.owed.__getitem__)
            methods[due]()
            spent = reasoner.work - before
            for i, share in enumerate(shares):
                self.owed[i] += spent * (share / sum(shares) - (i == due))
        return reasoner.answer

    def _shares(self) -> tuple[int, ...]:
        work = self.reasoner.work
        if work < OPENING_WORK or not self.reasoner.is_small:
            return OPENING
        if work >= LASTING_WORK:
            return LASTING
        if 8 * self.reasoner.cells <= 9 * self.length:
            return FILLING
        # Where there is room, a path tends to be found soon or not to exist.
        return FINDING if work < FINDING_WORK else REFUTING

    def _descend(self, until: int) -> None:
        """Descents grow until one is long enough to be a proof."""
        self.reasoner.descend(int(self.failures), until)
        self.failures = min(GROWTH * self.failures, 2.0**60)

    def _beam(self) -> None:
        """Run a beam search: from each end of the word in turn, and wider each time."""
        self.reasoner.beam(self.width, self.backwards)
        self.width, self.backwards = min(self.width * 4 // 3, 2**20), not self.backwards
