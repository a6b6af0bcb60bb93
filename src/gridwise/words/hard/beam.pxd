# Beam search, for a word that fills the grid. It can find a path, but not rule one out.
#
# It grows many paths from one end of the word, a letter at a time, and keeps the most promising:
# those that have many ways on, take cells that the rest of the word has little use for, and leave
# the free cells in one compact piece. Scores are sums of logarithms.

from libc.math cimport frexp
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy, memset

from gridwise.core.bits cimport count_bits, lowest_bit
from gridwise.core.rng cimport Rng, below, mix
from gridwise.words.hard.beliefs cimport Beliefs, Option
from gridwise.words.hard.memory cimport new_floats, new_ints, new_sets, zeros
from gridwise.words.hard.table cimport Table, add_cells, beside, has, pay, set_of, shifted, toggle


cdef struct Step:
    int32_t cell
    int32_t parent  # among the paths that are one letter shorter


cdef struct Candidate:
    Step step
    int32_t score
    int32_t rank  # the score, with the ways on


cdef struct Paths:
    Py_ssize_t count
    uint64_t* free  # the set of cells that each leaves
    uint64_t* hashes  # of those sets
    int32_t* scores


cdef struct Beam:
    Py_ssize_t width
    Paths paths, longer
    Step* steps  # the last step of each path, `width` for each length
    Candidate* candidates
    uint64_t* seen  # hashes of a last cell and the free cells, 4 slots for each path
    uint64_t* flooded
    # By cell:
    double* wanted  # the claims of the positions still to come
    int32_t* worth  # the score for leaving it free
    int32_t* noise  # in its worth, so that each search errs in another way
    int32_t* fall  # in its worth, at this position
    float* onward  # the walks from it, if it holds the next position
    Py_ssize_t offsets[9]  # from the middle of a 3x3 square
    int32_t losing[8]  # the score for taking a neighbour from a cell that then has this many
    int32_t losing_one_of[512]  # the same, by the neighbours that it had


cdef inline int32_t log_of(double x) noexcept nogil:
    """Roughly 256 log2(x), and unlike the C library's, the same everywhere."""
    cdef int exponent
    cdef double fraction = frexp(x, &exponent)
    return 256 * (exponent - 2) + <int32_t>(512 * fraction)


cdef inline double passages(Py_ssize_t neighbours) noexcept nogil:
    """A path can pass through a cell by any pair of its free neighbours, or might end there."""
    return neighbours * (neighbours - 1) // 2 + 0.1 * (neighbours + 1)


cdef inline int lay_out_beam(const Table* t, Beam* b, Py_ssize_t width, list memory) except -1:
    cdef Paths* paths
    cdef Py_ssize_t n, cells = 64 * t.words
    for n in range(2):
        paths = &b.longer if n else &b.paths
        paths.free, paths.scores = new_sets(memory, t, width), new_ints(memory, width)
        paths.hashes = <uint64_t*>zeros(memory, sizeof(uint64_t) * width)
    b.width, b.flooded = width, new_sets(memory, t, 1)
    b.steps = <Step*>zeros(memory, sizeof(Step) * width * t.length)
    b.candidates = <Candidate*>zeros(memory, sizeof(Candidate) * (8 * width + cells))
    b.seen = <uint64_t*>zeros(memory, sizeof(uint64_t) * 4 * width)
    b.wanted, b.onward = <double*>zeros(memory, sizeof(double) * cells), new_floats(memory, cells)
    b.worth, b.fall = new_ints(memory, cells), new_ints(memory, cells)
    b.noise = new_ints(memory, cells)
    for n in range(9):
        b.offsets[n] = (n // 3 - 1) * t.stride + n % 3 - 1
    for n in range(8):
        b.losing[n] = log_of(passages(n) / passages(n + 1))
    for n in range(1, 511):
        b.losing_one_of[n] = b.losing[count_bits(n) - 1]
    return 0


cdef inline bint has_room(
    Table* t, Beam* b, const uint64_t* free, Py_ssize_t start, Py_ssize_t needed
) noexcept nogil:
    """Are this many free cells connected to `start`?"""
    cdef Py_ssize_t i, count = 0, before = -1
    cdef uint64_t fresh
    memset(b.flooded, 0, sizeof(uint64_t) * t.words)
    toggle(b.flooded, start)
    while before < count < needed:
        before = count
        for i in range(t.words):
            fresh = beside(t, b.flooded + i) & free[i] & ~b.flooded[i]
            b.flooded[i] |= fresh
            count += count_bits(fresh)
        t.work += 10 * t.words
    return count >= needed


cdef inline uint64_t neighbours_in(
    const Table* t, const uint64_t* cells, Py_ssize_t cell
) noexcept nogil:
    """As bits of the 3x3 square round the cell, row by row."""
    return (0b111101111 if t.ways == 8 else 0b010101010) & (
        shifted(cells, cell - 1 - t.stride) & 7
        | (shifted(cells, cell - 1) & 7) << 3
        | (shifted(cells, cell - 1 + t.stride) & 7) << 6
    )


cdef inline bint may_split(const Table* t, const uint64_t* free, Py_ssize_t cell) noexcept nogil:
    """False if the free neighbours of this cell hang together without it, within its 3x3 square."""
    cdef uint64_t around = neighbours_in(t, free, cell), piece = around & (0 - around), before = 0
    while piece != before and t.ways == 8:
        before = piece
        piece |= (piece << 1 & 0b110110110) | (piece >> 1 & 0b011011011)
        piece = (piece | piece << 3 | piece >> 3) & around
    return piece != around


cdef inline Candidate judge(
    Table* t, const Beam* b, const uint64_t* free, Step step, int32_t score
) noexcept nogil:
    """Take a cell from a path with this score, and so a neighbour from the free cells round it."""
    cdef Py_ssize_t other, neighbours = 0
    cdef double walks = 1e-30
    cdef uint64_t around = neighbours_in(t, free, step.cell)
    while around:
        other = step.cell + b.offsets[lowest_bit(around)]
        around &= around - 1
        score += b.losing_one_of[neighbours_in(t, free, other)]
        score += b.losing[neighbours]  # a taken cell's own neighbours cease to count
        walks += b.onward[other]
        neighbours += 1
    t.work += 8 * t.ways
    score -= b.worth[step.cell]
    return Candidate(step, score, score + log_of(walks))


cdef inline int32_t cutoff(Table* t, const Beam* b, Py_ssize_t count) noexcept nogil:
    """The lowest rank that no more than `width` candidates beat."""
    cdef int64_t middle, low = b.candidates[0].rank, high = low
    cdef Py_ssize_t i, above
    for i in range(count):
        low, high = min(low, b.candidates[i].rank), max(high, b.candidates[i].rank)
    low -= 1
    while low < high:
        middle, above = low + (high - low) // 2, 0
        for i in range(count):
            above += b.candidates[i].rank > <int32_t>middle
        low, high = (low, middle) if above <= b.width else (middle + 1, high)
        t.work += count // 2
    return low


cdef inline void look_ahead(
    const Table* t, Beam* b, const Beliefs* beliefs, Py_ssize_t position, bint backwards
) noexcept nogil:
    """Withdraw this position's claims, and note the walks from the next."""
    cdef Py_ssize_t i, cell, following = position - 1 if backwards else position + 1
    cdef const Option* option
    for i in range(beliefs.starts[position], beliefs.starts[position + 1]):
        cell = beliefs.options[i].cell
        b.wanted[cell] = max(0.0, b.wanted[cell] - beliefs.claims[position * 64 * t.words + cell])
        b.fall[cell] = b.worth[cell]
        b.worth[cell] = 3 * log_of(0.3 + 0.02 * beliefs.claimed[cell] + b.wanted[cell]) // 4
        b.worth[cell] += b.noise[cell]
        b.fall[cell] -= b.worth[cell]
    memset(b.onward, 0, sizeof(float) * 64 * t.words)
    if 0 <= following < t.length:
        for i in range(beliefs.starts[following], beliefs.starts[following + 1]):
            option = beliefs.options + i
            b.onward[option.cell] = option.walks[not backwards] * option.welcome


cdef inline Py_ssize_t list_candidates(
    Table* t, Beam* b, Py_ssize_t position, Py_ssize_t length, Rng* rng
) noexcept nogil:
    """Each way to add a position to the paths of this length; returns how many there are."""
    cdef Py_ssize_t parent, i, cell, count = 0
    cdef const uint64_t* free
    cdef uint64_t cells
    cdef int32_t score
    for parent in range(b.paths.count):
        free = b.paths.free + parent * t.pitch
        score = b.paths.scores[parent] + <int32_t>below(rng, 32)  # to break ties
        for i in range(t.words):
            cells = free[i] & set_of(t, position)[i]
            while cells:
                score -= b.fall[64 * i + lowest_bit(cells)]
                cells &= cells - 1
        for i in range(t.ways if length else 64 * t.words):
            cell = b.steps[(length - 1) * b.width + parent].cell + t.offsets[i] if length else i
            if has(free, cell) & has(set_of(t, position), cell):
                b.candidates[count] = judge(t, b, free, Step(cell, parent), score)
                count += 1
    return count


cdef inline int keep_best(Table* t, Beam* b, Py_ssize_t count, Py_ssize_t length) except -1 nogil:
    """Make the best candidates the paths, without those that repeat another or lack room."""
    cdef Paths* longer = &b.longer
    cdef Py_ssize_t i
    cdef Step step
    cdef const Step* ends = b.steps + max(length - 1, 0) * b.width
    cdef bint is_safe
    cdef uint64_t* free
    cdef uint64_t* slot
    cdef uint64_t hashed, key
    cdef int32_t least = cutoff(t, b, count)
    longer.count = 0
    for i in range(count):
        if b.candidates[i].rank <= least:
            continue
        step, free = b.candidates[i].step, longer.free + longer.count * t.pitch
        hashed = b.paths.hashes[step.parent] ^ mix(step.cell + 1)
        key = mix(hashed + step.cell)
        slot = b.seen + ((key >> 32) * 4 * b.width >> 32)
        if slot[0] == key:
            continue
        slot[0] = key
        memcpy(free, b.paths.free + step.parent * t.pitch, sizeof(uint64_t) * t.words)
        # The shorter path had room, and all of it is left unless its last cell held it together.
        is_safe = length > 0 and not may_split(t, free, ends[step.parent].cell)
        toggle(free, step.cell)
        t.work += 20
        if is_safe or has_room(t, b, free, step.cell, t.length - length - 1):
            b.steps[length * b.width + longer.count] = step
            longer.hashes[longer.count] = hashed
            longer.scores[longer.count] = b.candidates[i].score
            longer.count += 1
        pay(t)
    b.paths, b.longer = b.longer, b.paths
    return 0


cdef inline bint search_beam(
    Table* t, Beam* b, const Beliefs* beliefs, bint backwards, int32_t* path, Rng* rng
) except -1 nogil:
    """Fill `path`, or else return False. The beam must be new, and the beliefs up to date."""
    cdef Py_ssize_t cell, length, position, count
    cdef Step step
    for cell in range(64 * t.words):
        b.wanted[cell], b.noise[cell] = max(0.0, beliefs.claimed[cell]), below(rng, 256)
    for position in range(t.length):
        add_cells(t, position, b.paths.free)
    b.paths.count = 1
    for length in range(t.length):
        position = t.length - 1 - length if backwards else length
        look_ahead(t, b, beliefs, position, backwards)
        count = list_candidates(t, b, position, length, rng)
        if not count:
            return False
        keep_best(t, b, count, length)
    if not b.paths.count:
        return False
    step.parent = 0
    for length in reversed(range(t.length)):
        step = b.steps[length * b.width + step.parent]
        path[t.length - 1 - length if backwards else length] = step.cell
    return True
