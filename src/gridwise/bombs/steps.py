"""The textbook ways to place a bomb, one step at a time. Each returns the most kills."""

from gridwise.core.cells import SIDES, Cell
from gridwise.core.steps import Step, Steps


def brute_force(grid: list[list[str]]) -> Steps[int]:
    """From every empty cell, walk to the wall in all four directions: O(mn(m+n))."""
    most = 0
    for row, line in enumerate(grid):
        for col, symbol in enumerate(line):
            if symbol != "0":
                yield Step((row, col), "No bomb can stand here.")
                continue
            kills, blast = 0, [(row, col)]
            yield Step((row, col), "Try a bomb here.", pending=blast)
            for down, right in SIDES:
                r, c = row + down, col + right
                while 0 <= r < len(grid) and 0 <= c < len(line) and grid[r][c] != "W":
                    kills += grid[r][c] == "E"
                    blast.append((r, c))
                    yield Step((r, c), f"Follow the blast: {kills} killed so far.", pending=blast)
                    r, c = r + down, c + right
            most = max(most, kills)
            note = f"This bomb kills {kills}; the best so far kills {most}."
            yield Step((row, col), note, 0, {(row, col): str(kills)}, blast)
    return most


def by_segments(grid: list[list[str]]) -> Steps[int]:
    """Count each run between walls once, and share the count among its cells: O(mn)."""
    most, in_row = 0, 0
    in_column = [0] * len(grid[0]) if grid else []
    for row, line in enumerate(grid):
        for col, symbol in enumerate(line):
            if symbol == "W":
                yield Step((row, col), "A wall ends the segments.")
                continue
            if col == 0 or line[col - 1] == "W":
                in_row = yield from _count_segment(grid, row, col, 0, 1)
            if row == 0 or grid[row - 1][col] == "W":
                in_column[col] = yield from _count_segment(grid, row, col, 1, 0)
            if symbol == "E":
                yield Step((row, col), "No bomb can stand here.")
                continue
            kills = in_row + in_column[col]
            most = max(most, kills)
            note = f"{in_row} in the row and {in_column[col]} in the column; the best is {most}."
            yield Step((row, col), note, writes={(row, col): str(kills)})
    return most


def _count_segment(grid: list[list[str]], row: int, col: int, down: int, right: int) -> Steps[int]:
    name = "column" if down else "row"
    enemies = 0
    segment: list[Cell] = []
    while row < len(grid) and col < len(grid[0]) and grid[row][col] != "W":
        enemies += grid[row][col] == "E"
        segment.append((row, col))
        yield Step((row, col), f"Count this {name} segment: {enemies} so far.", pending=segment)
        row, col = row + down, col + right
    return enemies
