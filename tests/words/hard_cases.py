"""Families of searches that stall plain backtracking, each with an answer that holds by
construction. A family takes a random generator and returns (grid, word, diagonal, answer)."""

import random
from itertools import product

import numpy as np


def _field(rng, least=20, most=50, letter="A"):
    return np.full((rng.randint(least, most), rng.randint(least, most)), letter, "U1")


def _cell(rng, grid, margin=0):
    return tuple(rng.randrange(margin, side - margin) for side in grid.shape)


def _wall(rng):
    return rng.choice(["X", ""])


def _around(middle, rng, length=100):
    before = rng.randint(10, length - len(middle) - 10)
    return "A" * before + middle + "A" * (length - len(middle) - before)


def missing_letter(rng):
    return _field(rng), _around("B", rng), rng.random() < 0.5, False


def apart(rng):
    grid, touching = _field(rng), rng.random() < 0.5
    row, col = _cell(rng, grid, 3)
    grid[row, col] = grid[row + (1 if touching else 2), col + rng.randint(-1, 1)] = "B"
    return grid, _around("BB", rng), True, touching


def parity_and_reach(rng):
    grid, diagonal = _field(rng), rng.random() < 0.3
    start, end = _cell(rng, grid), _cell(rng, grid)
    if start == end:
        return parity_and_reach(rng)
    grid[start], grid[end] = "B", "C"
    distance = (max if diagonal else sum)(abs(a - b) for a, b in zip(start, end, strict=True))
    steps = max(1, rng.choice([distance + rng.randint(-2, 2), rng.randint(60, 99)]))
    answer = steps >= distance and (diagonal or (steps - distance) % 2 == 0)
    return grid, "B" + "A" * (steps - 1) + "C", diagonal, answer


def rooms(rng):
    grid = _field(rng, 30, letter=_wall(rng))
    high, wide, extra = rng.randint(5, 10), rng.randint(5, 10), rng.randint(0, 1)
    tops, lefts = (
        range(0, n - k + 1, k + 1) for n, k in zip(grid.shape, (high, wide), strict=True)
    )
    for top, left in product(tops, lefts):
        grid[top : top + high, left : left + wide] = "A"
    return grid, "A" * (high * wide + extra), rng.random() < 0.5, not extra


def colour(rng):
    grid = np.full((rng.choice([5, 7, 9]), rng.choice([7, 9, 11])), "A")
    cell = _cell(rng, grid)
    grid[cell] = "B"
    return grid, "B" + "A" * (grid.size - 1), False, sum(cell) % 2 == 0


def hub(rng):
    """Three rooms of even size, on corridors that meet: a path can fill two of them."""
    high, wide, arm = rng.choice([4, 6]), rng.randint(4, 7), rng.randint(4, 6)
    grid = np.full((2 * high + arm + 2, 2 * wide + 2 * arm + 1), _wall(rng), "U1")
    door, middle = rng.randrange(high), wide + arm
    grid[:high, :wide] = grid[:high, -wide:] = "A"
    grid[door] = grid[door : high + arm + 1, middle] = "A"
    grid[high + arm + 1 : 2 * high + arm + 1, middle - 2 : middle - 2 + wide] = "A"
    longest = 2 * high * wide + arm + 1 + (high + arm - door)
    diagonal, extra = rng.random() < 0.3, rng.choice([-3, 0, 0, 1, 1, 8])
    # With diagonals, the first cell of the third corridor is a detour.
    return grid, "A" * (longest + extra + (diagonal and extra > 0)), diagonal, extra <= 0


def dead_ends(rng):
    grid, diagonal, open_one = _field(rng, 30), rng.random() < 0.5, rng.random() < 0.5
    for number in range(rng.randint(1, 4)):
        row, col = rng.randint(4, 25), 4 + 6 * number
        grid[row - 1 : row + 2, col - 1 : col + 2] = _wall(rng)
        grid[row, col], grid[row, col + 1] = "B", "A"
    if open_one:
        grid[row, col - 1] = "A"
    return grid, _around("B", rng), diagonal, open_one


def pocket(rng):
    """B lies in a pocket with one way out, which both halves of the word would need."""
    grid, deep, two_ways = _field(rng, 40), rng.randint(2, 6), rng.random() < 0.3
    grid[10:20, 10:25] = _wall(rng)
    grid[13:17, 12 : 12 + deep] = grid[14, 12:] = "A"
    if two_ways:
        grid[16, 12:] = "A"
    grid[rng.randint(13, 16), 12] = "B"
    before = rng.randint(30, 70)
    return grid, "A" * before + "B" + "A" * (99 - before), rng.random() < 0.5, two_ways


def clusters(rng):
    grid, side, extra = _field(rng, 30), rng.randint(1, 5), rng.randint(0, 1)
    for top, left in product(range(3, 22, 9), repeat=2):
        grid[top : top + side, left : left + 2] = "B"
    return grid, _around("B" * (2 * side + extra), rng), rng.random() < 0.5, not extra


def _ways(diagonal):
    return [way for way in product((-1, 0, 1), repeat=2) if any(way) and (diagonal or 0 in way)]


def tour(rng, rows, cols, diagonal, turns=30):
    """A random path through every cell: a snake, scrambled by turning its ends."""
    path = [(row, col if row % 2 else cols - 1 - col) for row in range(rows) for col in range(cols)]
    ways = _ways(diagonal)
    for _ in range(turns * len(path)):
        if rng.random() < 0.5:
            path.reverse()
        down, right = rng.choice(ways)
        row, col = path[-1][0] + down, path[-1][1] + right
        if 0 <= row < rows and 0 <= col < cols:
            turn = path.index((row, col)) + 1
            path[turn:] = reversed(path[turn:])
    return path


def tight_tour(rng, rows, cols, diagonal):
    """A path through every cell by Warnsdorff's rule: on to a neighbour with the fewest exits."""

    def exits(cell):
        return sorted(free & {(cell[0] + down, cell[1] + right) for down, right in _ways(diagonal)})

    while True:
        free = set(product(range(rows), range(cols)))
        path, options = [], [(rng.randrange(rows), rng.randrange(cols))]
        while options:
            path.append(min(options, key=lambda cell: (len(exits(cell)), rng.random())))
            free.remove(path[-1])
            options = exits(path[-1])
        if not free:
            return path


def random_word(rng, letters, side, length, diagonal):
    """A grid, a word and `diagonal`. Nothing says whether there is a path."""
    grid = [rng.choices(letters, k=side) for _ in range(side)]
    return grid, "".join(rng.choices(letters, k=length)), diagonal


def planted(rng, letters, rows, cols, diagonal, share=1.0, route=tour):
    grid = np.array([rng.choices(letters, k=cols) for _ in range(rows)])
    path = route(rng, rows, cols, diagonal)[: int(share * rows * cols)]
    return grid, "".join(grid[cell] for cell in path), diagonal, True


def odd_room(rng):
    """A room in the shape of a random path, to be filled."""
    side, diagonal = rng.randint(9, 11), rng.random() < 0.3
    path = tour(rng, side, side, diagonal)[: rng.randint(60, 100)]
    grid = np.full((side, side), _wall(rng), "U1")
    grid[tuple(zip(*path, strict=True))] = "A"
    return grid, "A" * len(path), diagonal, True


def planted_two_letters(rng):
    return planted(rng, "AB", rng.randint(8, 10), 10, False)


def planted_mostly_one_letter(rng):
    return planted(rng, "AAAB", rng.randint(7, 9), 8, False)


def planted_diagonal(rng):
    return planted(rng, "ABC", rng.randint(7, 8), 8, True)


FAMILIES = [
    missing_letter,
    apart,
    parity_and_reach,
    rooms,
    colour,
    hub,
    dead_ends,
    pocket,
    clusters,
    odd_room,
    planted_two_letters,
    planted_mostly_one_letter,
    planted_diagonal,
]


def make(family, seed):
    """One case, turned, mirrored and read backwards at random."""
    rng = random.Random(seed)
    grid, word, diagonal, answer = family(rng)
    grid = np.rot90(grid.T if rng.random() < 0.5 else grid, rng.randrange(4))
    return grid.tolist(), word[:: rng.choice([1, -1])], diagonal, answer


def too_hard():
    """A grid and a word that the search cannot settle. Two rooms lack four cells of opposite
    colours, which their door, two cells wide, cannot make up for."""
    grid = np.full((10, 21), "A")
    grid[:4, 10] = grid[6:, 10] = grid[2:7:4, 2:7:4] = grid[2:7:4, 13:18:4] = "X"
    return grid.tolist(), "A" * int((grid == "A").sum())
