MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def orangesRotting(grid: list[list[int]]) -> int:
    minutes = 0
    while True:
        rotting = []
        for row in range(len(grid)):
            for col in range(len(grid[0])):
                near = (grid[r][c] for r, c in neighbours(grid, row, col))
                # Is this a fresh orange beside a rotten one?
                if grid[row][col] == 1 and 2 in near:
                    rotting.append((row, col))
        if not rotting:
            # Nothing changes any more. Any fresh orange stays fresh.
            return -1 if any(1 in line for line in grid) else minutes
        for row, col in rotting:
            # Rot them after the scan, or rot would run on in one minute.
            grid[row][col] = 2
        # A minute has passed.
        minutes += 1


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
