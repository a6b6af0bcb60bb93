from heapq import heappop, heappush

MOVES = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def shortestPathBinaryMatrix(grid: list[list[int]]) -> int:
    last = len(grid) - 1
    # Is the start blocked?
    if grid[0][0] == 1:
        return -1
    length = {(0, 0): 1}
    heap = [(1 + last, (0, 0))]
    while heap:
        # Take the cell through which the whole path could be shortest.
        _, (row, col) = heappop(heap)
        if row == col == last:
            # No estimate is too high, so no other path can beat this.
            return length[row, col]
        further = length[row, col] + 1
        for r, c in neighbours(grid, row, col):
            is_better = (r, c) not in length or further < length[r, c]
            if is_better and grid[r][c] == 0:
                length[r, c] = further
                # Rank it by its length plus the least that is left to go.
                heappush(heap, (further + last - min(r, c), (r, c)))
    return -1


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
