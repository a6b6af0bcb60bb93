from math import inf

MOVES = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def shortestPathBinaryMatrix(grid: list[list[int]]) -> int:
    last, path = len(grid) - 1, []

    def shortest_from(row, col):
        if grid[row][col] == 1 or (row, col) in path:
            return inf
        if row == col == last:
            # One more path reaches the goal. Another may be shorter.
            return 1
        # Walk on from here, in every direction.
        path.append((row, col))
        near = neighbours(grid, row, col)
        best = min(shortest_from(r, c) for r, c in near)
        # Step back: other paths may use this cell too.
        path.pop()
        return best + 1

    length = shortest_from(0, 0)
    return -1 if length == inf else length


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
