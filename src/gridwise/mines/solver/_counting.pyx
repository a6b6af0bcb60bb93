"""Counts the layouts that fit a position, and from them each cell's chance of a mine.

A node has two tallies for each total of mines: its ways, the layouts of all that comes after it;
and its weight, the layouts of everything else on the board that go with one of those.
"""

cimport cython
from libc.math cimport INFINITY, NAN
from libc.stdint cimport int8_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridwise.core.rng cimport mix
from gridwise.mines.solver._position cimport HIDDEN, MINE, SAFE, cell_at, charge, zeroed
from gridwise.mines.solver._sweep cimport (
    CLASH, FITS, TANGLED, WRONG_TOTAL, Box, Edge, Node, reserve
)
from gridwise.mines.solver._tally cimport (
    Tally, Wide, add_to, is_zero, logarithm, scaled, set_to, share, times
)

from gridwise.core.errors import GaveUp


cdef enum:
    MAX_FOR_DOUBLES = 1000  # hidden cells: 2**1000 is near the largest double
    MAX_TALLIES = 6_000_000  # under 200 MB
    MAX_PRODUCTS = 1_000_000_000  # some seconds


cdef double[9][9] CHOOSE


cdef void fill_pascals_triangle() noexcept:
    cdef int size, mines
    for size in range(9):
        CHOOSE[size][0] = 1
        for mines in range(1, size + 1):
            CHOOSE[size][mines] = CHOOSE[size - 1][mines - 1] + CHOOSE[size - 1][mines]


fill_pascals_triangle()


cdef inline int span(const Node* node) noexcept nogil:
    return node.most - node.least + 1 if node.least <= node.most else 0


cdef inline Node* factor(Counter counter, int i) noexcept nogil:
    """The parts of the frontier, then their products: 2i and 2i + 1 make the i-th product."""
    cdef int parts = counter.sweep.root_count
    if i < parts:
        return counter.sweep.nodes + counter.sweep.roots[i]
    return counter.sweep.nodes + counter.top - (2 * parts - 2 - i)


cdef int count_ways(Counter counter, Tally* ways) except -1 nogil:
    cdef Node* nodes = counter.sweep.nodes
    cdef Node* one
    cdef Node* other
    cdef Edge* edge
    cdef Box* box
    cdef Tally* total
    cdef double choices
    cdef int parts = counter.sweep.root_count
    cdef int b, e, i, j, k
    # Each part ends at the node before the next part's root, or before the products.
    for i in range(1, parts):
        set_to(ways + nodes[counter.sweep.roots[i] - 1].at, 1)
    set_to(ways + nodes[counter.sweep.node_count - max(parts, 1)].at, 1)
    for b in range(counter.sweep.box_count - 1, -1, -1):
        box = counter.sweep.boxes + b
        for e in range(box.first_edge, box.end_edge):
            edge = counter.sweep.edges + e
            one, other = nodes + edge.source, nodes + edge.target
            if span(other):
                total = ways + one.at + other.least + edge.mines - one.least
                choices = CHOOSE[box.size][edge.mines]
                for k in range(span(other)):
                    add_to(total + k, scaled(ways[other.at + k], choices))
    for i in range(parts - 1):
        one, other = factor(counter, 2 * i), factor(counter, 2 * i + 1)
        total = ways + factor(counter, parts + i).at
        for j in range(span(one)):
            charge(counter.position, span(other))
            for k in range(span(other)):
                add_to(total + j + k, times(ways[one.at + j], ways[other.at + k]))
    return 0


cdef int weigh_outside(Counter counter, Tally* ways, Tally* weights) noexcept nogil:
    """Weigh each total on the frontier by the ways to put the other mines outside it."""
    cdef Node* top = counter.sweep.nodes + counter.top
    cdef int outside = counter.outside
    cdef int left = counter.position.mines
    cdef int mines, at
    cdef Tally choices, layouts, every, mined, clear
    set_to(&choices, 1)
    set_to(&every, 0)
    mined = clear = every
    for mines in range(min(outside, left - top.least) + 1):
        if left - mines <= top.most:
            at = top.at + left - mines - top.least
            weights[at] = choices
            layouts = times(ways[at], choices)
            add_to(&every, layouts)
            add_to(&mined, scaled(layouts, mines))
            add_to(&clear, scaled(layouts, outside - mines))
        choices = scaled(choices, (outside - mines) / (mines + 1.0))
    if is_zero(every):
        return WRONG_TOTAL
    counter.log_layouts = logarithm(every)
    counter.outside_risk = share(mined, clear)
    return FITS


cdef int weigh_frontier(Counter counter, Tally* ways, Tally* weights) except -1 nogil:
    cdef Node* nodes = counter.sweep.nodes
    cdef Node* one
    cdef Node* other
    cdef Edge* edge
    cdef Box* box
    cdef Tally* given
    cdef Tally weight, layouts, mined, clear
    cdef double choices, risk
    cdef int parts = counter.sweep.root_count
    cdef int b, e, i, j, k
    for i in range(parts - 2, -1, -1):
        one, other = factor(counter, 2 * i), factor(counter, 2 * i + 1)
        given = weights + factor(counter, parts + i).at
        for j in range(span(one)):
            charge(counter.position, 2 * span(other))
            for k in range(span(other)):
                add_to(weights + one.at + j, times(given[j + k], ways[other.at + k]))
                add_to(weights + other.at + k, times(given[j + k], ways[one.at + j]))
    for b in range(counter.sweep.box_count):
        box = counter.sweep.boxes + b
        set_to(&mined, 0)
        set_to(&clear, 0)
        for e in range(box.first_edge, box.end_edge):
            edge = counter.sweep.edges + e
            one, other = nodes + edge.source, nodes + edge.target
            if not span(other):
                continue
            given = weights + one.at + other.least + edge.mines - one.least
            choices = CHOOSE[box.size][edge.mines]
            set_to(&layouts, 0)
            for k in range(span(other)):
                weight = scaled(given[k], choices)
                add_to(weights + other.at + k, weight)
                add_to(&layouts, times(weight, ways[other.at + k]))
            edge.used = not is_zero(layouts)
            add_to(&mined, scaled(layouts, edge.mines))
            add_to(&clear, scaled(layouts, box.size - edge.mines))
        risk = share(mined, clear)
        for k in range(box.size):
            counter.risks[counter.sweep.cells[box.first_cell + k]] = risk
    return 0


cdef int tally(Counter counter, Tally* ways, bint with_risks) except -1 nogil:
    cdef Tally* weights = ways + counter.tally_count
    memset(ways, 0, 2 * counter.tally_count * sizeof(Tally))
    count_ways(counter, ways)
    cdef int outcome = weigh_outside(counter, ways, weights)
    if outcome == FITS and with_risks:
        weigh_frontier(counter, ways, weights)
    return outcome


@cython.final
cdef class Counter:
    def __cinit__(self, Position position):
        self.position = position
        self.sweep = Sweep(position)
        self.risks = <double*>zeroed(position.size, sizeof(double))
        self.sways = <uint64_t*>zeroed(position.size, sizeof(uint64_t))

    def __dealloc__(self):
        free(self.tallies)
        free(self.flows)
        free(self.risks)
        free(self.sways)

    cdef int count(self, bint with_risks) except -1 nogil:
        """Count the layouts of the propagated position, and return an Outcome."""
        cdef int outcome = self.sweep.build()
        return self.count_swept(with_risks) if outcome == FITS else outcome

    cdef int count_swept(self, bint with_risks) except -1 nogil:
        """`count`, once the sweep is built."""
        cdef int outcome = self.plan()
        if outcome != FITS:
            return outcome
        if self.wide:
            return tally(self, <Wide*>self.tallies, with_risks)
        return tally(self, <double*>self.tallies, with_risks)

    cdef int settle_certain(self) noexcept nogil:
        """After `count`: settle all that it proves, and return how many of those cells are safe."""
        cdef int cell, safe = 0
        cdef double risk
        for cell in range(self.position.size):
            if self.position.state[cell] == HIDDEN:
                risk = risk_of(self, cell)
                if risk == 0 or risk == 1:
                    self.position.settle(cell, MINE if risk else SAFE)
                    safe += risk == 0
        return safe

    cdef int plan(self) except -1 nogil:
        """Join the parts in a balanced tree, and find room for every node's tallies."""
        cdef int parts = self.sweep.root_count
        cdef int64_t tallies = 0, products = 0
        cdef Node* one
        cdef Node* other
        cdef int i
        if parts == 0:
            self.top = self.sweep.add_node(0, 0)
        elif parts == 1:
            self.top = self.sweep.roots[0]
        else:
            self.top = self.sweep.node_count + parts - 2
        for i in range(parts - 1):
            one, other = factor(self, 2 * i), factor(self, 2 * i + 1)
            products += <int64_t>span(one) * span(other)
            self.sweep.add_node(one.least + other.least, one.most + other.most)
        for i in range(self.sweep.node_count):
            self.sweep.nodes[i].at = <int>tallies
            tallies += span(self.sweep.nodes + i)
        if tallies > MAX_TALLIES or products > MAX_PRODUCTS:
            return TANGLED
        self.tally_count = <int>tallies
        self.outside = self.position.hidden - self.sweep.cell_count
        self.wide = self.position.hidden > MAX_FOR_DOUBLES
        reserve(&self.tallies, &self.tally_space, 2 * tallies, sizeof(Wide))
        charge(self.position, (30 if self.wide else 8) * (tallies + max(self.position.mines, 0)))
        return FITS

    cdef int find_sways(self) except -1 nogil:
        """After `count`: mix the differences between layouts at random, into a sway per cell.

        A set of cells holds the same number of mines in every layout if its sways add up to 0.
        The mix is a random flow along the used edges, with nothing entering at the roots.
        """
        cdef Edge* edges = self.sweep.edges
        cdef Box* box
        cdef uint64_t flow, total
        cdef int b, e, k, cell, source, first = 0
        reserve(&self.flows, &self.flow_space, self.sweep.node_count, sizeof(uint64_t))
        memset(self.flows, 0, self.sweep.node_count * sizeof(uint64_t))
        for b in range(self.sweep.box_count):
            box = self.sweep.boxes + b
            total, source = 0, -1
            for e in range(box.first_edge, box.end_edge):
                if not edges[e].used:
                    continue
                if edges[e].source != source:
                    source, first = edges[e].source, e
                    flow = self.flows[source]
                else:  # a further way out takes a random share from the first
                    flow = mix(e)
                    self.flows[edges[first].target] -= flow
                    total -= flow * edges[first].mines
                self.flows[edges[e].target] += flow
                total += flow * edges[e].mines
            for k in range(box.size - 1, -1, -1):
                cell = self.sweep.cells[box.first_cell + k]
                self.sways[cell] = mix(~cell) if k and 0 < self.risks[cell] < 1 else total
                total -= self.sways[cell]
        return 0

    cdef uint64_t sway(self, int cell) noexcept nogil:
        if self.position.state[cell] != HIDDEN:
            return 0
        if self.sweep.slot[cell]:
            return self.sways[cell]
        return mix(~cell) if 0 < self.outside_risk < 1 else 0

    cdef bint can_teach(self, int cell) noexcept nogil:
        """After `find_sways`: False if the cell's number is known before it is opened."""
        cdef uint64_t total = 0
        cdef int i
        for i in range(8):
            total += self.sway(cell + self.position.around[i])
        return total != 0 and total + self.sway(cell) != 0


cdef int refuse_tangle(int outcome) except -1:
    if outcome == TANGLED:
        raise GaveUp("the position is too tangled to count its layouts within the solver's budget")
    return outcome


cdef int count_view(Counter counter, const int8_t[:, ::1] view, int mines) except -1:
    cdef int outcome = CLASH
    with nogil:
        if counter.position.load(&view[0, 0], mines):
            outcome = counter.count(True)
    return refuse_tangle(outcome)


cdef void write_risks(Counter counter, double* risks) noexcept nogil:
    cdef int row, col, cell
    for row in range(counter.position.rows):
        for col in range(counter.position.cols):
            cell = cell_at(counter.position, row, col)
            if counter.position.state[cell] == HIDDEN:
                risks[col] = risk_of(counter, cell)
            else:
                risks[col] = counter.position.state[cell] == MINE
        risks += counter.position.cols


def fill_risks(const int8_t[:, ::1] view, int mines, double[:, ::1] risks, double seconds):
    """Write each cell's chance of a mine. False if no layout fits."""
    cdef Counter counter = Counter(Position(view.shape[0], view.shape[1], seconds))
    if count_view(counter, view, mines) != FITS:
        return False
    write_risks(counter, &risks[0, 0])
    return True


def fill_many_risks(
    const int8_t[:, :, ::1] views, const int[::1] mines, double[:, :, ::1] risks,
    int first, int end,
):
    """`fill_risks` for the views from `first` to `end`. Returns those that it could not count."""
    cdef Position position = Position(views.shape[1], views.shape[2], INFINITY)
    cdef Counter counter = Counter(position)
    cdef int board
    failed = []
    with nogil:
        for board in range(first, end):
            if position.load(&views[board, 0, 0], mines[board]) and counter.count(True) == FITS:
                write_risks(counter, &risks[board, 0, 0])
            else:
                with gil:
                    failed.append(board)
    return failed


def fill_certain(const int8_t[:, ::1] view, double[:, ::1] risks, double seconds):
    """`fill_risks` for any total: 0 or 1 where all layouts agree, and NaN elsewhere."""
    cdef Position position = Position(view.shape[0], view.shape[1], seconds)
    cdef Sweep sweep = Sweep(position)
    cdef int row, col, state, outcome = CLASH
    with nogil:
        if position.load(&view[0, 0], 0):
            outcome = sweep.build()
    if refuse_tangle(outcome) != FITS:
        return False
    settle_boxes(sweep)
    for row in range(position.rows):
        for col in range(position.cols):
            state = position.state[cell_at(position, row, col)]
            risks[row, col] = NAN if state == HIDDEN else <double>(state == MINE)
    return True


cdef void settle_boxes(Sweep sweep) noexcept nogil:
    """Settle each box that is empty on every path through the graph, or full on every path."""
    cdef Box* box
    cdef Edge* edge
    cdef int b, e, k
    cdef bint can_be_mine, can_be_safe
    for b in range(sweep.box_count):
        box = sweep.boxes + b
        can_be_mine = can_be_safe = False
        for e in range(box.first_edge, box.end_edge):
            edge = sweep.edges + e
            if span(sweep.nodes + edge.target):  # Otherwise it leads to a dead end.
                can_be_mine |= edge.mines > 0
                can_be_safe |= edge.mines < box.size
        if can_be_mine != can_be_safe:
            for k in range(box.first_cell, box.first_cell + box.size):
                sweep.position.settle(sweep.cells[k], MINE if can_be_mine else SAFE)


def numbers_fit(const int8_t[:, ::1] view, double seconds):
    """Whether some layout meets the numbers, whatever its total."""
    cdef Position position = Position(view.shape[0], view.shape[1], seconds)
    return position.load(&view[0, 0], 0) and refuse_tangle(Sweep(position).build()) == FITS


def possible_totals(const int8_t[:, ::1] view, double seconds):
    """The totals of mines that the numbers allow, as (first, last) runs in rising order."""
    cdef Position position = Position(view.shape[0], view.shape[1], seconds)
    cdef Counter counter = Counter(position)
    cdef int k, total
    if count_view(counter, view, 0) == CLASH:
        return []
    cdef Node* top = counter.sweep.nodes + counter.top
    runs = []
    for k in range(span(top)):
        if (
            is_zero((<Wide*>counter.tallies)[top.at + k])
            if counter.wide
            else is_zero((<double*>counter.tallies)[top.at + k])
        ):
            continue
        total = top.least + k - position.mines
        first = runs.pop()[0] if runs and runs[len(runs) - 1][1] >= total - 1 else total
        runs.append((first, total + counter.outside))
    return runs
