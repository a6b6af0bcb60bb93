"""Describes a few guesses to the network: each number that one may show, and the move after."""

cimport cython
from libc.math cimport fabs, log
from libc.stdlib cimport abs, free
from libc.string cimport memcpy, memset

from gridwise.mines.solver._counting cimport risk_of
from gridwise.mines.solver.bot._lookahead cimport PLENTY, Outlook, worth
from gridwise.mines.solver._position cimport (
    HIDDEN, MINE, SAFE, cell_at, col_of, is_number, row_of, zeroed
)

cdef double RARE = 0.01  # the move after a rarer number is not looked at
cdef int ENOUGH_SAFE = 4  # nor the move after a number that makes this many cells safe


cdef inline int distance(Position position, int one, int other) noexcept nogil:
    return max(
        abs(row_of(position, one) - row_of(position, other)),
        abs(col_of(position, one) - col_of(position, other)),
    )


cdef inline double capped(double value, double most) noexcept nogil:
    return min(max(value, -most), most)


cdef Frontier survey(Counter counter) noexcept nogil:
    cdef Frontier frontier = Frontier(counter.sweep.cell_count, counter.outside_risk, 0, 0)
    cdef double risk
    cdef int i
    for i in range(counter.sweep.cell_count):
        risk = counter.risks[counter.sweep.cells[i]]
        if 0 < risk < 1:
            frontier.nearly_safe += max(0.18 - risk, 0)
            frontier.nearly_even += max(0.1 - fabs(risk - 0.5), 0)
    return frontier


cdef Frontier change(Frontier before, Frontier after) noexcept nogil:
    return Frontier(
        capped(after.cells - before.cells, 12),
        capped(after.outside_risk - before.outside_risk, 0.03),
        capped(after.nearly_safe - before.nearly_safe, 1),
        capped(after.nearly_even - before.nearly_even, 1),
    )


cdef void add_share(Outcome* total, const Outcome* outcome, double share) noexcept nogil:
    cdef size_t i
    for i in range(sizeof(Outcome) // sizeof(double)):
        (<double*>total)[i] += share * (<const double*>outcome)[i]


@cython.final
cdef class Features:
    def __cinit__(self, Lookahead lookahead):
        self.position, self.counter = lookahead.position, lookahead.counter
        self.lookahead = lookahead
        self.cells = <int*>zeroed(self.position.size, sizeof(int))
        self.linked = <int8_t*>zeroed(self.position.size, 1)

    def __dealloc__(self):
        free(self.cells)
        free(self.linked)

    cdef int describe(
        self, int count, const double* risks, const double* relief, int64_t work
    ) except -1 nogil:
        """Describe the first `count` of the shortlist. Return how many there was time for."""
        cdef Guess[MAX_OPTIONS] guesses
        cdef Row* row
        cdef double chance
        cdef int option, cell, value, settled
        work += self.position.work
        self.counter.count(True)
        self.counter.find_sways()
        self.settled = self.position.settled
        self.before = survey(self.counter)
        memset(self.linked, 0, self.position.size)
        for option in range(count):
            cell = self.lookahead.candidates[option].cell
            self.describe_guess(cell, risks, relief, guesses + option)
        for option in range(count):
            cell = self.lookahead.candidates[option].cell
            self.link(cell)
            self.position.settle(cell, SAFE)
            self.position.propagate()
            settled = self.position.settled
            for value in range(9):
                if self.position.work > work:
                    self.position.undo(self.settled)
                    return option
                chance = self.lookahead.show(cell, value, self.lookahead.log_layouts)
                self.chances[option][value] = chance = chance / (1 - risks[cell])
                if chance:
                    row = &self.rows[option][value]
                    memset(row, 0, sizeof(Row))
                    row.guess = guesses[option]
                    self.describe_outcome(cell, chance, &row.outcome)
                    if chance > RARE and row.outcome.safe < ENOUGH_SAFE:
                        self.describe_sequel(<int>row.outcome.safe, &row.sequel)
                    if not row.sequel.tried:
                        row.sequel.best.value, row.sequel.best.safety = row.outcome.worth, 1
                        row.sequel.best.outcome = row.outcome
                self.position.undo(settled)
            self.position.undo(self.settled)
        return count

    cdef void link(self, int cell) noexcept nogil:
        if not self.linked[cell]:
            memset(self.linked, 0, self.position.size)
            self.linked_count = self.position.list_linked(cell, self.cells, self.linked)

    cdef void describe_guess(
        self, int cell, const double* risks, const double* relief, Guess* out
    ) noexcept nogil:
        cdef int last_row = self.position.rows - 1, last_col = self.position.cols - 1
        cdef int row = row_of(self.position, cell), col = col_of(self.position, cell)
        cdef int down = min(row, last_row - row), across = min(col, last_col - col)
        cdef int i, other, nearest = 30
        cdef double least = self.lookahead.outlook(self.settled).least
        memset(out, 0, sizeof(Guess))
        out.risk, out.above_least = min(risks[cell], 0.5), min(risks[cell] - least, 0.2)
        out.relief = min(relief[cell], risks[cell], 0.3)
        out.flanked = min(relief[self.position.size + cell], 0.3)
        for i in range(8):
            other = cell + self.position.around[i]
            out.numbers += is_number(self.position.state[other])
            out.mines += self.position.state[other] == MINE
            if self.position.state[other] == HIDDEN:
                out.hidden += 1
                out.outside += not self.counter.sweep.slot[other]
                out.expected += risks[other]
                out.variance += risks[other] * (1 - risks[other])
        out.on_frontier, out.in_corner = self.counter.sweep.slot[cell], down == across == 0
        out.on_edge, out.beside_edge = min(down, across) == 0, min(down, across) == 1
        out.from_edge, out.along_edge = min(down, across, 4), min(max(down, across), 5)
        for i in range(self.counter.sweep.cell_count):
            nearest = min(nearest, distance(self.position, cell, self.counter.sweep.cells[i]))
        out.log_from_frontier = log(1 + nearest)
        self.link(cell)
        out.linked_share = self.linked_count / <double>self.position.hidden
        out.log_linked = log(min(self.linked_count, 480))

        out.log_settled = log(min(self.settled, 400))
        out.log_hidden = log(min(self.position.hidden, 480))
        out.log_outside = log(1 + min(self.counter.outside, 480))
        out.log_frontier = log(1 + min(self.counter.sweep.cell_count, 100))
        out.outside_risk, out.least_risk = min(self.counter.outside_risk, 0.4), min(least, 0.5)
        for i in range(4):
            other = cell_at(self.position, i // 2 * last_row, i % 2 * last_col)
            if self.position.state[other] == HIDDEN:
                out.free_corners += not self.counter.sweep.slot[other]

    cdef void describe_outcome(self, int cell, double chance, Outcome* out) noexcept nogil:
        """For the number that `cell` shows now. This also finds the leads."""
        cdef Outlook outlook = self.lookahead.outlook(self.settled + 1)
        cdef int i, other
        memset(out, 0, sizeof(Outcome))
        out.log_chance = max(log(chance), -5)
        out.change = change(self.before, survey(self.counter))
        out.is_zero = self.position.state[cell] == self.position.near[cell]
        out.worth = worth(outlook)
        out.no_safe, out.one_safe = outlook.safe == 0, outlook.safe == 1
        out.two_safe = outlook.safe == 2
        out.safe, out.mines = min(outlook.safe, PLENTY), min(outlook.mines, PLENTY)
        out.least, out.second = min(outlook.least, 0.5), min(outlook.second, 0.5)
        out.least_linked = out.least_nearby = 0.5
        self.lead_count = 0
        for i in range(self.settled + 1, self.position.settled):
            if self.position.state[self.position.trail[i]] == SAFE:
                self.consider(cell, self.position.trail[i], 0, out)
        for i in range(self.counter.sweep.cell_count):
            other = self.counter.sweep.cells[i]
            self.consider(cell, other, self.counter.risks[other], out)
        for i in range(24 if outlook.safe < 2 else 0):
            other = cell + self.position.nearby[i]
            if self.position.state[other] == HIDDEN and not self.counter.sweep.slot[other]:
                self.consider(cell, other, self.counter.outside_risk, out)
        out.dead, out.on_edge, out.zeros = min(out.dead, 4), min(out.on_edge, 4), min(out.zeros, 3)
        out.outside_around = min(out.outside_around, 24)
        out.frontier_around = min(out.frontier_around, 24)

    cdef void consider(self, int cell, int other, double risk, Outcome* out) noexcept nogil:
        """Add `other`, as a move to make after `cell`, to the outcome and perhaps to the leads."""
        cdef double zero = 1, zero_outside = 1, promise
        cdef int i, around, outside = 0
        if risk > 0.5:
            return
        if not self.counter.can_teach(other):
            out.dead += risk == 0
            return
        for i in range(8):
            around = other + self.position.around[i]
            if self.position.state[around] == HIDDEN:
                zero *= 1 - risk_of(self.counter, around)
                if not self.counter.sweep.slot[around]:
                    zero_outside *= 1 - self.counter.outside_risk
                    outside += 1
        cdef bint is_nearby = distance(self.position, cell, other) <= 2
        if risk == 0:
            out.on_edge += self.position.walls(other) > 0
            out.outside_around += outside
            out.frontier_around += self.position.room[other] - outside
            out.zeros += zero
            out.likeliest_zero = max(out.likeliest_zero, zero)
        elif self.counter.sweep.slot[other]:
            if self.linked[other]:
                out.least_linked = min(out.least_linked, risk)
            if is_nearby:
                out.least_nearby = min(out.least_nearby, risk)
        if risk and out.safe > 1:
            return

        promise = (1 - risk) * (1 + 0.12 * (zero + zero_outside) + 0.02 * is_nearby)
        promise += risk == 0
        i = self.lead_count
        self.lead_count = min(i + 1, NEXT_MOVES)
        while i and promise > self.leads[i - 1].promise + 1e-9:
            if i < NEXT_MOVES:
                self.leads[i] = self.leads[i - 1]
            i -= 1
        if i < NEXT_MOVES:
            self.leads[i] = Lead(other, risk, promise)

    cdef int describe_sequel(self, int pending, Sequel* out) except -1 nogil:
        """Try each lead. `pending` safe cells wait to be opened."""
        cdef double log_layouts = self.counter.log_layouts
        cdef Lead[NEXT_MOVES] leads
        cdef NextMove[NEXT_MOVES] moves  # best first
        cdef NextMove move
        cdef int i, k, count = min(self.lead_count, 2 if pending == 1 else <int>NEXT_MOVES)
        memcpy(leads, self.leads, sizeof(leads))
        memset(moves, 0, sizeof(moves))
        out.tried, out.no_progress = count, 1
        for i in range(count):
            self.follow(leads[i], log_layouts, pending - (leads[i].risk == 0), &move)
            if leads[i].risk == 0:
                out.no_progress *= 1 - move.progress
                out.safe += move.safe
                out.mines += move.outcome.mines
            k = i
            while k and move.value > moves[k - 1].value + 1e-9:
                moves[k] = moves[k - 1]
                k -= 1
            moves[k] = move
        out.best = moves[0]
        out.second_progress, out.second_safe = moves[1].progress, moves[1].safe
        # As shortfalls from the best, which keeps their range small.
        out.second_value = max(moves[1].value - moves[0].value, -0.2 if pending else -0.08)
        out.third_value = max(moves[2].value - moves[0].value, -0.08)
        return 0

    cdef int follow(
        self, Lead lead, double log_layouts, int pending, NextMove* out
    ) except -1 nogil:
        """Try one lead, which leaves `pending` other safe cells."""
        cdef int value, settled, before = self.position.settled
        cdef double chance, unseen = 1
        cdef Outcome outcome
        memset(out, 0, sizeof(NextMove))
        if self.position.state[lead.cell] == HIDDEN:
            self.position.settle(lead.cell, SAFE)
            self.position.propagate()
        settled = self.position.settled
        for value in range(9):
            chance = self.lookahead.show(lead.cell, value, log_layouts) / (1 - lead.risk)
            if chance:
                self.describe_outcome(lead.cell, chance, &outcome)
                if chance + 0.005 > unseen:  # the rarest numbers are taken to be like this one
                    chance = unseen
                add_share(&out.outcome, &outcome, chance)
                out.progress += chance * (outcome.safe > pending)
                out.much_progress += chance * (outcome.safe > pending + 1)
                out.safe += chance * (outcome.safe - pending)
                out.risk_if_stuck += chance * outcome.least * (outcome.safe <= pending)
                unseen -= chance
            self.position.undo(settled)
            if unseen == 0:
                break
        self.position.state[lead.cell] = SAFE
        self.position.undo(before)
        out.safety = 1 - lead.risk
        out.value = out.safety * out.outcome.worth
        return 0
