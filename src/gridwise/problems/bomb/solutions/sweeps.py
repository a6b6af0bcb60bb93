def max_killed_enemies(grid: list[list[str]]) -> int:
    rows, cols = len(grid), len(grid[0])
    kills = [[0] * cols for _ in range(rows)]

    def sweep(cells):
        behind = 0
        for row, col in cells:
            cell = grid[row][col]
            if cell == "W":
                # A wall shields the enemies behind it.
                behind = 0
            elif cell == "E":
                # One more enemy for the cells further on.
                behind += 1
            else:
                # A bomb here kills all those since the last wall.
                kills[row][col] += behind

    for row in range(rows):
        sweep((row, col) for col in range(cols))
        sweep((row, col) for col in reversed(range(cols)))
    for col in range(cols):
        sweep((row, col) for row in range(rows))
        sweep((row, col) for row in reversed(range(rows)))
    return max(max(line) for line in kills)
