MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def numIslands(grid: list[list[str]]) -> int:
    def sink(row, col):
        # Turn this land into water, so that it is not counted again.
        grid[row][col] = "0"
        for r, c in neighbours(grid, row, col):
            if grid[r][c] == "1":
                sink(r, c)

    islands = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            # Is this land that no flood has reached?
            if grid[row][col] == "1":
                # Then it is a new island. Count it, and sink all of it.
                islands += 1
                sink(row, col)
    return islands


def neighbours(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
