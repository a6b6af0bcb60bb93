"""Scores a guess by the chance of surviving it and the next one, and by what it may settle."""

cimport cython
from libc.math cimport exp, pow, round
from libc.stdlib cimport free, qsort

from gridwise.core.rng cimport mix
from gridwise.mines.solver._position cimport HIDDEN, MINE, SAFE
from gridwise.mines.solver._sweep cimport FITS, reserve

# Scores are shares of the chance of winning. The last four weights come from a least-squares fit
# to the results of expert games in which the bot drew its guess by lot from the best few.
cdef double WINDOW = 0.85  # cells below this share of the best ceiling are not tried
cdef double RELIEF = 0.9  # how much of the relief from 50/50s counts
cdef double SECOND = 0.2  # the part that the second safest cell has in the next risk
cdef double STUCK_AGAIN = 0.25  # the chance that a safe cell leads nowhere
cdef double A_SAFE_CELL = 0.0075
cdef double A_MINE_FOUND = 0.004
cdef double ON_THE_FRONTIER = 0.011
cdef double A_HIDDEN_NEIGHBOUR = -0.0012


cdef int by_promise(const void* first, const void* second) noexcept nogil:
    cdef const Candidate* one = <const Candidate*>first
    cdef const Candidate* other = <const Candidate*>second
    if one.ceiling != other.ceiling:
        return -1 if one.ceiling > other.ceiling else 1
    if one.expected != other.expected:
        return -1 if one.expected < other.expected else 1
    if one.kind != other.kind:
        return -1 if one.kind < other.kind else 1
    return one.cell - other.cell


cdef int by_score(const void* first, const void* second) noexcept nogil:
    cdef const Candidate* one = <const Candidate*>first
    cdef const Candidate* other = <const Candidate*>second
    if one.score != other.score:
        return -1 if one.score > other.score else 1
    return by_promise(first, second)


cdef double worth(Outlook outlook) noexcept nogil:
    """What a position is worth, as a share of one that has plenty settled."""
    cdef double risk = (1 - SECOND) * outlook.least + SECOND * outlook.second
    return (1 - risk * pow(STUCK_AGAIN, outlook.safe)) * (
        1
        - A_SAFE_CELL * max(PLENTY - outlook.safe, 0)
        - A_MINE_FOUND * max(PLENTY - outlook.mines, 0)
    )


@cython.final
cdef class Lookahead:
    def __cinit__(self, Counter counter):
        self.position, self.counter = counter.position, counter

    def __dealloc__(self):
        free(self.candidates)

    cdef int list_candidates(
        self, const int* cells, int count, const double* risks, const double* relief
    ) except -1 nogil:
        """List those of the cells that can teach something, the most promising first."""
        cdef int i, k, cell, other
        cdef double risk
        cdef Candidate candidate
        self.count, self.log_layouts = 0, self.counter.log_layouts
        for k in range(count):
            cell = cells[k]
            if not self.counter.can_teach(cell):
                continue
            risk = risks[cell]
            candidate.cell, candidate.expected = cell, 0
            candidate.ceiling = 1 - risk
            if relief != NULL:
                candidate.ceiling += RELIEF * min(relief[cell], risk, 1 - risk)
            candidate.ceiling *= 1 + A_HIDDEN_NEIGHBOUR * self.position.room[cell]
            candidate.kind = 16 * cell if self.position.walls(cell) > 3 else 0  # corners differ
            if self.counter.sweep.slot[cell]:
                candidate.ceiling *= 1 + ON_THE_FRONTIER
                candidate.kind = mix(~cell)
            for i in range(8):
                other = cell + self.position.around[i]
                if self.position.state[other] == HIDDEN:
                    candidate.expected += risks[other]
                    candidate.kind += mix(other) if self.counter.sweep.slot[other] else 1
            reserve(&self.candidates, &self.space, self.count + 1, sizeof(Candidate))
            if self.count == 0 or candidate.kind != self.candidates[self.count - 1].kind or (
                candidate.ceiling != self.candidates[self.count - 1].ceiling
            ):
                self.candidates[self.count] = candidate
                self.count += 1
        qsort(self.candidates, self.count, sizeof(Candidate), by_promise)
        return self.count

    cdef int shortlist(self, const double* risks, double slack, int64_t work) except -1 nogil:
        """Keep the cells that score within `slack` of the best, best first; return how many."""
        cdef Candidate candidate
        cdef double bar = 0, ceiling = self.candidates[0].ceiling
        cdef uint64_t kind = ~self.candidates[0].kind
        cdef int i, kept = 0
        work += self.position.work
        for i in range(self.count):
            candidate = self.candidates[i]
            if candidate.ceiling < max(bar, WINDOW * ceiling) or self.position.work > work:
                break
            if candidate.kind == kind:
                continue
            kind = candidate.kind
            candidate.score = self.score(&candidate, 1 - risks[candidate.cell], bar)
            bar = max(bar, (1 - slack) * candidate.score)
            self.candidates[kept] = candidate
            kept += 1
        qsort(self.candidates, kept, sizeof(Candidate), by_score)
        while kept > 1 and self.candidates[kept - 1].score <= bar:
            kept -= 1
        return kept

    cdef double score(self, Candidate* candidate, double safety, double bar) except -1 nogil:
        """The cell's score; 0 as soon as it falls below `bar`."""
        cdef int cell = candidate.cell, before = self.position.settled
        cdef double score = candidate.ceiling, unseen = 1, chance
        cdef int step, value, settled, outcomes = 0
        cdef int likeliest = self.position.near[cell] + <int>(candidate.expected + 0.5)
        self.position.settle(cell, SAFE)
        self.position.propagate()
        settled = self.position.settled
        # The likeliest numbers come first: they lower the score soonest.
        for step in range(17):
            value = likeliest + (-(step // 2) if step % 2 == 0 else step // 2 + 1)
            chance = self.show(cell, value, self.log_layouts) / safety
            if chance:
                score -= candidate.ceiling * chance * (1 - worth(self.outlook(before + 1)))
                unseen -= chance
                outcomes += 1
            self.position.undo(settled)
            if score < bar or unseen < 1e-9:
                break
        self.position.undo(before)
        if score < bar:
            return 0
        # Rounding lets equal scores tie, whatever the order of their sums.
        return round(1e12 * score) / (1e12 if outcomes > 1 else 1e18)

    cdef double show(self, int cell, int value, double log_layouts) except -1 nogil:
        """Let a SAFE cell show this number, and count. Return the share of layouts that remains."""
        if not 0 <= value - self.position.near[cell] <= self.position.room[cell]:
            return 0
        self.position.state[cell] = value
        if not (
            self.position.check(cell)
            and self.position.propagate()
            and self.counter.count(True) == FITS
        ):
            return 0
        self.counter.find_sways()
        return exp(self.counter.log_layouts - log_layouts)

    cdef Outlook outlook(self, int settled) noexcept nogil:
        """After `show`: what has been won since `settled`, and the guesses that are left."""
        cdef double least = 1, second = 1, any_least = 1, risk
        cdef int i, cell, safe = 0, mines = 0
        for i in range(settled, self.position.settled):
            cell = self.position.trail[i]
            mines += self.position.state[cell] == MINE
            safe += self.position.state[cell] == SAFE and self.counter.can_teach(cell)
        if self.counter.outside and self.counter.outside_risk == 0:
            safe = PLENTY
        elif self.counter.outside:
            least = second = self.counter.outside_risk
        for i in range(self.counter.sweep.cell_count):
            cell = self.counter.sweep.cells[i]
            risk = self.counter.risks[cell]
            mines += risk == 1
            if risk > 0:
                any_least = min(any_least, risk)
            if risk < second and self.counter.can_teach(cell):
                if risk == 0:
                    safe += 1
                else:
                    least, second = min(least, risk), max(least, risk)
        if least == 1:  # no guess is left that can teach anything
            least = any_least if any_least < 1 else 0
        return Outlook(safe, mines, least, least if second == 1 else second)
