"""Lets several methods take turns at one question, since none is the best on all grids."""

from collections.abc import Callable, Iterator

from gridwise.core.cells import Cell
from gridwise.words.hard._reason import Reasoner

# Each method's share of the work: plain descents, guided descents, beam, repair, learning.
PLAIN = (1, 0, 0, 0, 0)
OPENING = (1, 2, 0, 0, 0)
FILLING = (1, 1, 16, 0, 1)
STILL_FILLING = (1, 8, 8, 0, 1)  # guided descents often find what the beam has missed
FINDING = (1, 1, 0, 6, 2)
REFUTING = (2, 1, 0, 3, 32)
LASTING = (2, 1, 1, 1, 3)

OPENING_WORK = 10_000_000
FILLING_WORK = 300_000_000
FINDING_WORK = 150_000_000
LASTING_WORK = 3_000_000_000
WORK_BETWEEN_SWEEPS = 10_000_000


class Turns:
    """Shares work among the methods: the one that is furthest behind its share goes next."""

    def __init__(
        self, reasoner: Reasoner, length: int, sweeps: Iterator[list[Cell] | None]
    ) -> None:
        self.reasoner, self.length = reasoner, length
        self.sweeps, self.next_sweep = sweeps, OPENING_WORK
        self.failures = 30.0
        self.width, self.backwards = 128, False
        self.owed = [0.0] * len(PLAIN)

    def run(self, work: int) -> list[Cell] | None:
        """The path, an empty list if there is none, or None if this much more work ran out."""
        reasoner, until = self.reasoner, self.reasoner.work + work
        methods: list[Callable[[], None]] = [
            lambda: self._descend(until),
            lambda: reasoner.descend(12 + int(self.failures) // 16, True, until),
            self._beam,
            lambda: reasoner.repair(50 * self.length),
            reasoner.learn,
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
        if not self.reasoner.is_small:
            return PLAIN
        if work < OPENING_WORK:
            return OPENING
        if work >= LASTING_WORK:
            return LASTING
        if 8 * self.reasoner.cells <= 9 * self.length:
            return FILLING if work < FILLING_WORK else STILL_FILLING
        # Where there is room, a path tends to be found soon or not to exist.
        return FINDING if work < FINDING_WORK else REFUTING

    def _descend(self, until: int) -> None:
        """Plain descents grow until one is long enough to be a proof."""
        self.reasoner.descend(int(self.failures), False, until)
        self.failures = min(1.3 * self.failures, 2.0**60)

    def _beam(self) -> None:
        """Run a beam search: from each end of the word in turn, and wider each time."""
        self.reasoner.beam(self.width, self.backwards)
        self.width, self.backwards = min(self.width * 4 // 3, 2**20), not self.backwards
