from collections import deque

MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def numIslands(grid: list[list[str]]) -> int:
    seen = set()

    def explore(start):
        seen.add(start)
        queue = deque([start])
        while queue:
            # Take the oldest cell, from the front of the queue.
            row, col = queue.popleft()
            for r, c in neighbours(grid, row, col):
                if grid[r][c] == "1" and (r, c) not in seen:
                    seen.add((r, c))
                    # More of this island: mark it, and queue it.
                    queue.append((r, c))

    islands = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            # Is this land that no flood has reached?
            if grid[row][col] == "1" and (row, col) not in seen:
                # Then it is a new island. Count it, and mark all of it.
                islands += 1
                explore((row, col))
    return islands


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
