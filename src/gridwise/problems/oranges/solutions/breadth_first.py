from collections import deque

MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def orangesRotting(grid: list[list[int]]) -> int:
    queue, fresh, minutes = deque(), 0, 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            orange = grid[row][col]
            if orange == 2:
                # Every rotten orange is a start.
                queue.append((row, col))
            elif orange == 1:
                fresh += 1
    while queue and fresh:
        # A new minute: the queue holds just those that spread in it.
        minutes += 1
        for _ in range(len(queue)):
            # Take the oldest rotten orange.
            row, col = queue.popleft()
            for r, c in neighbours(grid, row, col):
                if grid[r][c] == 1:
                    queue.append((r, c))
                    fresh -= 1
                    # Its neighbour rots, and will spread next minute.
                    grid[r][c] = 2
    return -1 if fresh else minutes


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
