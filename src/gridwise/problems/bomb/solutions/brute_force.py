MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def max_killed_enemies(grid: list[list[str]]) -> int:
    best = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            # Can a bomb stand here?
            if grid[row][col] == "0":
                kills = 0
                for down, right in MOVES:
                    # Follow the blast one way, to a wall or the edge.
                    kills += blast(grid, row, col, down, right)
                # Keep the best bomb so far.
                best = max(best, kills)
    return best


def blast(grid, row, col, down, right):
    kills = 0
    row, col = row + down, col + right
    while 0 <= row < len(grid) and 0 <= col < len(grid[0]):
        cell = grid[row][col]
        if cell == "W":
            break
        if cell == "E":
            kills += 1
        row, col = row + down, col + right
    return kills
