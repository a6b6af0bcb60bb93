def max_killed_enemies(grid: list[list[str]]) -> int:
    best = in_row = 0
    in_column = [0] * len(grid[0])
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            cell = grid[row][col]
            if cell == "W":
                # A wall ends the segments of its row and its column.
                continue
            if col == 0 or grid[row][col - 1] == "W":
                # A new segment of the row: count its enemies once.
                in_row = count(grid, row, col, 0, 1)
            if row == 0 or grid[row - 1][col] == "W":
                # A new segment of the column: count it once too.
                in_column[col] = count(grid, row, col, 1, 0)
            if cell == "0":
                # A bomb here kills both stored counts. No walk is needed.
                kills = in_row + in_column[col]
                best = max(best, kills)
    return best


def count(grid, row, col, down, right):
    enemies = 0
    while row < len(grid) and col < len(grid[0]):
        cell = grid[row][col]
        if cell == "W":
            break
        if cell == "E":
            enemies += 1
        row, col = row + down, col + right
    return enemies
