# A search that learns a clause from each contradiction (CDCL, as in MiniSat). It rules out words
# whose parts compete for the same cells, which plain descents would find out over and over.
#
# A variable says that a position owns a cell. A cell has at most one owner, each position owns a
# cell, and an owned cell has neighbours owned by the positions before and after. A position may own
# several cells: any walk through them is a path, and proofs are shorter than with only one.
#
# Literal 2 * v says that variable v is true, and 2 * v + 1 that it is false.

from libc.stdint cimport int8_t, int32_t
from libc.stdlib cimport free

from gridwise.words.hard.memory cimport new_floats, new_ints, zeros
from gridwise.words.hard.table cimport (
    FOUND, IMPOSSIBLE, UNDECIDED, Table, count_options, has, pay, set_of,
)
from gridwise.words.numbers cimport Numbers, append


cdef enum:
    # A clause is an index into the store: its literals start there, and these lie before them.
    SIZE = -1
    LAST_USE = -2  # as a count of conflicts
    HEADER = 2
    FOREVER = 0x7FFFFFFF  # the last use of a clause that states the problem
    MAX_STORE = 1 << 24  # 64 MB
    CHOSEN = 0  # in place of a reason
    RESTART_AFTER = 100
    FORGET_AFTER = 2000
    MAX_CONFLICTS = 1 << 30


cdef enum:
    UNSEEN = 0
    IMPLIED = 1  # by the clause that is being learned
    NOT_IMPLIED = 2


cdef struct Variable:
    int32_t position, cell
    int32_t level  # the number of choices made when it was set
    int32_t reason  # a clause; or, negated, the literal that denies the cell's owner
    int32_t mark


cdef struct Clauses:
    Py_ssize_t count
    Variable* variables  # in the order of their cells
    int32_t* starts  # where each cell's variables start
    float* activity  # by variable: how much part it had in conflicts of late
    float bump
    int8_t* values  # by literal: 1 if true, -1 if false
    Numbers* watches  # by literal: pairs of a clause and another of its literals
    Numbers store, clause, marked
    int32_t* trail  # the true literals in order
    int32_t* level_starts  # in the trail
    Py_ssize_t assigned, propagated, level
    int32_t conflicts, forget_at


cdef inline void assign(Clauses* c, int32_t literal, int32_t reason) noexcept nogil:
    c.values[literal], c.values[literal ^ 1] = 1, -1
    c.variables[literal >> 1].level, c.variables[literal >> 1].reason = c.level, reason
    c.trail[c.assigned] = literal
    c.assigned += 1


cdef inline void go_back(Clauses* c, Py_ssize_t level) noexcept nogil:
    cdef Py_ssize_t i
    if level < c.level:
        for i in range(c.level_starts[level], c.assigned):
            c.values[c.trail[i]] = c.values[c.trail[i] ^ 1] = 0
        c.assigned = c.propagated = c.level_starts[level]
        c.level = level


cdef inline int watch(Clauses* c, int32_t literal, int32_t clause, int32_t other) except -1 nogil:
    append(c.watches + literal, clause)
    append(c.watches + literal, other)
    return 0


cdef inline int32_t add_clause(Clauses* c, int32_t last_use) except -1 nogil:
    """Move `clause` to the store. Its first two literals are watched."""
    cdef const int32_t* literals = c.clause.items
    cdef int32_t clause = c.store.count + HEADER
    cdef Py_ssize_t i
    append(&c.store, last_use)
    append(&c.store, c.clause.count)
    for i in range(c.clause.count):
        append(&c.store, literals[i])
    if c.clause.count > 1:
        watch(c, literals[0], clause, literals[1])
        watch(c, literals[1], clause, literals[0])
    elif not c.values[literals[0]]:
        assign(c, literals[0], clause)
    c.clause.count = 0
    return clause


cdef inline int32_t variable_of(
    const Table* t, const Clauses* c, Py_ssize_t position, Py_ssize_t cell
) noexcept nogil:
    """Or -1 if there is none."""
    cdef int32_t v
    if 0 <= cell < 64 * t.words:
        for v in range(c.starts[cell], c.starts[cell + 1]):
            if c.variables[v].position == position:
                return v
    return -1


cdef inline int lay_out_clauses(const Table* t, Clauses* c, list memory) except -1:
    """The table must be narrowed."""
    cdef Py_ssize_t position, cell, way, v, other, count = count_options(t), cells = 64 * t.words
    c.variables = <Variable*>zeros(memory, sizeof(Variable) * count)
    c.starts, c.activity, c.bump = new_ints(memory, cells + 1), new_floats(memory, count), 1
    c.values = <int8_t*>zeros(memory, 2 * count)
    c.watches = <Numbers*>zeros(memory, sizeof(Numbers) * 2 * count)
    c.trail, c.level_starts = new_ints(memory, count), new_ints(memory, count)
    for cell in range(cells):
        for position in range(t.length):
            if has(set_of(t, position), cell):
                c.variables[c.count] = Variable(position, cell, 0, CHOSEN, UNSEEN)
                c.count += 1
        c.starts[cell + 1] = c.count
    for position in range(t.length):
        for v in range(count):
            if c.variables[v].position == position:
                append(&c.clause, 2 * v)
        add_clause(c, FOREVER)
    for v in range(count):
        for position in range(c.variables[v].position - 1, c.variables[v].position + 2, 2):
            if 0 <= position < t.length:
                append(&c.clause, 2 * v + 1)
                for way in range(t.ways):
                    other = variable_of(t, c, position, c.variables[v].cell + t.offsets[way])
                    if other >= 0:
                        append(&c.clause, 2 * other)
                add_clause(c, FOREVER)
    return 0


cdef inline void free_clauses(Clauses* c) noexcept nogil:
    cdef Py_ssize_t literal
    for literal in range(2 * c.count):
        free(c.watches[literal].items)
    free(c.store.items)
    free(c.clause.items)
    free(c.marked.items)


cdef inline bint visit_watches(Table* t, Clauses* c, int32_t denied) except -1 nogil:
    """A literal has become false. If a whole clause has, copy it to `marked` and return False."""
    cdef const int8_t* values = c.values
    cdef int32_t* watches = c.watches[denied].items
    cdef int32_t* literals
    cdef int32_t clause, other
    cdef Py_ssize_t i, k, kept = 0, count = c.watches[denied].count
    cdef bint holds = True
    # The clauses that are plainly true go to the front, with no branch to mispredict.
    for i in range(0, count, 2):
        clause, other = watches[i], watches[i + 1]
        watches[i], watches[i + 1] = watches[kept], watches[kept + 1]
        watches[kept], watches[kept + 1] = clause, other
        kept += 2 * (values[other] > 0)
    for i in range(kept, count, 2):
        clause, other = watches[i], watches[i + 1]
        if holds:
            literals = c.store.items + clause
            other = literals[0] ^ literals[1] ^ denied
            if values[other] <= 0:
                k = 2
                while k < literals[SIZE] and values[literals[k]] < 0:
                    k += 1
                if k < literals[SIZE]:
                    literals[0], literals[1], literals[k] = other, literals[k], denied
                    watch(c, literals[1], clause, other)
                    continue
                elif values[other] == 0:
                    literals[0], literals[1] = other, denied
                    assign(c, other, clause)
                else:
                    holds = False
                    for k in range(literals[SIZE]):
                        append(&c.marked, literals[k])
        watches[kept], watches[kept + 1] = clause, other
        kept += 2
    c.watches[denied].count = kept
    t.work += 24 + 6 * count
    return holds


cdef inline bint deduce(Table* t, Clauses* c) except -1 nogil:
    """Draw all conclusions. At a contradiction, `marked` gets a false clause."""
    cdef int32_t literal, cell, rival
    c.marked.count = 0
    while c.propagated < c.assigned:
        literal = c.trail[c.propagated]
        c.propagated += 1
        if not literal & 1:
            cell = c.variables[literal >> 1].cell
            for rival in range(2 * c.starts[cell], 2 * c.starts[cell + 1], 2):
                if c.values[rival] == 0:
                    assign(c, rival ^ 1, -(literal ^ 1))
                elif c.values[rival] > 0 and rival != literal:
                    append(&c.marked, literal ^ 1)
                    append(&c.marked, rival ^ 1)
                    return False
        if not visit_watches(t, c, literal ^ 1):
            return False
    return True


cdef inline Py_ssize_t causes(
    const Clauses* c, int32_t reason, int32_t* scratch, const int32_t** literals
) noexcept nogil:
    """Point to the false literals that forced a variable, and return their number."""
    if reason < 0:
        scratch[0], literals[0] = -reason, scratch
        return 1
    literals[0] = c.store.items + reason + 1
    return c.store.items[reason + SIZE] - 1


cdef inline bint is_needless(Clauses* c, int32_t literal, int depth) except -1 nogil:
    """Do the other literals of the new clause imply this one's causes?"""
    cdef int32_t scratch, reason = c.variables[literal >> 1].reason
    cdef const int32_t* literals
    cdef Variable* cause
    cdef Py_ssize_t i
    if reason == CHOSEN or depth == 0:
        return False
    for i in range(causes(c, reason, &scratch, &literals)):
        cause = c.variables + (literals[i] >> 1)
        if cause.level and cause.mark == UNSEEN:
            cause.mark = IMPLIED if is_needless(c, literals[i], depth - 1) else NOT_IMPLIED
            append(&c.marked, literals[i])
        if cause.mark == NOT_IMPLIED:
            return False
    return True


cdef inline int trace_conflict(Table* t, Clauses* c) except -1 nogil:
    """Replace literals of the false clause by their causes, until one is left from this level.
    That one goes first in `clause`."""
    cdef const int32_t* literals = c.marked.items
    cdef Py_ssize_t i, count = c.marked.count, at = c.assigned, pending = 0
    cdef Variable* variable
    cdef int32_t scratch
    append(&c.clause, 0)
    while True:
        for i in range(count):
            variable = c.variables + (literals[i] >> 1)
            if variable.level and variable.mark == UNSEEN:
                variable.mark = IMPLIED
                c.activity[literals[i] >> 1] += c.bump
                if variable.level == c.level:
                    pending += 1
                else:
                    append(&c.clause, literals[i])
        t.work += 40 + 8 * count
        at -= 1
        while c.variables[c.trail[at] >> 1].mark == UNSEEN:
            at -= 1
        variable = c.variables + (c.trail[at] >> 1)
        variable.mark = UNSEEN
        pending -= 1
        if not pending:
            c.clause.items[0] = c.trail[at] ^ 1
            return 0
        count = causes(c, variable.reason, &scratch, &literals)
        if variable.reason > 0 and c.store.items[variable.reason + LAST_USE] != FOREVER:
            c.store.items[variable.reason + LAST_USE] = c.conflicts


cdef inline int learn(Table* t, Clauses* c) except -1 nogil:
    """Add a clause that explains the conflict, and go back to where it first forces a literal."""
    cdef Py_ssize_t i, kept = 1, level = 0
    cdef int32_t literal
    trace_conflict(t, c)
    cdef int32_t* literals = c.clause.items
    c.marked.count = 0
    for i in range(1, c.clause.count):
        literal = literals[i]
        append(&c.marked, literal)
        if not is_needless(c, literal, 20):
            literals[kept] = literal
            if c.variables[literal >> 1].level > level:
                level = c.variables[literal >> 1].level
                literals[1], literals[kept] = literal, literals[1]
            kept += 1
    for i in range(c.marked.count):
        c.variables[c.marked.items[i] >> 1].mark = UNSEEN
    c.clause.count = kept
    go_back(c, level)
    cdef int32_t clause = add_clause(c, c.conflicts)
    if kept > 1:
        assign(c, literals[0], clause)
    c.bump *= 1.0625
    if c.bump > 1e20:
        c.bump *= 1e-20
        for i in range(c.count):
            c.activity[i] = 1e-20 * c.activity[i] + 1e-15  # tiny floats are slow
    return 0


cdef inline int forget(Clauses* c) except -1 nogil:
    """Drop what is settled or has long been of no use. All must be deduced, and nothing chosen."""
    cdef Py_ssize_t i, clause = HEADER, end = c.store.count
    cdef int32_t last_use, since = c.conflicts - 3000 - c.conflicts // 16
    cdef const int32_t* literals
    cdef bint wanted
    if end > MAX_STORE or c.conflicts > MAX_CONFLICTS:  # start afresh
        since, c.conflicts = c.conflicts, 0
    c.forget_at = c.conflicts + FORGET_AFTER
    for i in range(2 * c.count):
        c.watches[i].count = 0
    c.store.count = 0  # it is refilled in place, behind the reading
    while clause < end:
        literals = c.store.items + clause
        last_use, c.clause.count = literals[LAST_USE], 0
        clause += literals[SIZE] + HEADER
        wanted = last_use > since
        for i in range(literals[SIZE]):
            wanted &= c.values[literals[i]] <= 0
            if c.values[literals[i]] == 0:
                append(&c.clause, literals[i])
        if wanted:
            add_clause(c, last_use)
    c.clause.count = 0
    return 0


cdef inline Py_ssize_t most_active(Table* t, const Clauses* c) noexcept nogil:
    """Of the open variables, or -1."""
    cdef Py_ssize_t v, best = -1
    cdef float most = -1
    for v in range(c.count):
        if c.activity[v] > most and not c.values[2 * v]:
            best, most = v, c.activity[v]
    t.work += c.count // 2
    return best


cdef inline void read_path(const Table* t, const Clauses* c, int32_t* path) noexcept nogil:
    cdef Py_ssize_t position, way, v
    for v in range(c.count):
        if c.variables[v].position == 0 and c.values[2 * v] > 0:
            path[0] = c.variables[v].cell
    for position in range(1, t.length):
        for way in range(t.ways):
            v = variable_of(t, c, position, path[position - 1] + t.offsets[way])
            if v >= 0 and c.values[2 * v] > 0:
                path[position] = c.variables[v].cell


cdef inline int search_clauses(Table* t, Clauses* c, int32_t* path) except -1 nogil:
    """Search until the next restart. If a path is found, fill `path`."""
    cdef Py_ssize_t v
    cdef int32_t restart = c.conflicts + RESTART_AFTER
    while True:
        pay(t)
        if not deduce(t, c):
            if c.level == 0:
                return IMPOSSIBLE
            c.conflicts += 1
            learn(t, c)
        elif c.conflicts < restart:
            v = most_active(t, c)
            if v < 0:
                read_path(t, c, path)
                return FOUND
            c.level_starts[c.level] = c.assigned
            c.level += 1
            assign(c, 2 * v, CHOSEN)
        else:
            go_back(c, 0)
            if c.conflicts >= c.forget_at:
                forget(c)
            return UNDECIDED
