from collections import deque

MOVES = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def shortestPathBinaryMatrix(grid: list[list[int]]) -> int:
    last = len(grid) - 1
    # Is the start blocked?
    if grid[0][0] == 1:
        return -1
    length = {(0, 0): 1}
    queue = deque([(0, 0)])
    while queue:
        # Take the oldest cell: none in the queue is nearer the start.
        row, col = queue.popleft()
        if row == col == last:
            # The first way to the goal is a shortest one.
            return length[row, col]
        for r, c in neighbours(grid, row, col):
            if (r, c) not in length and grid[r][c] == 0:
                length[r, c] = length[row, col] + 1
                # A new cell, one step further: note that, and queue it.
                queue.append((r, c))
    return -1


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
