"""The usual plain-Python solutions of the classic problems, as baselines."""

import random

AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def generate_minesweeper(m, n, k):
    counts = [[0] * n for _ in range(m)]
    mines = [divmod(index, n) for index in random.sample(range(m * n), k)]
    for row, col in mines:
        for down, right in AROUND:
            r, c = row + down, col + right
            if 0 <= r < m and 0 <= c < n:
                counts[r][c] += 1
    board = [["012345678"[count] for count in line] for line in counts]
    for row, col in mines:
        board[row][col] = "M"
    return board


def update_board(board, click):
    rows, cols = len(board), len(board[0])
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
        return board
    stack = [(row, col)]
    while stack:
        row, col = stack.pop()
        mines, hidden = 0, []
        for down, right in AROUND:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols:
                if board[r][c] == "M":
                    mines += 1
                elif board[r][c] == "E":
                    hidden.append((r, c))
        board[row][col] = str(mines) if mines else "B"
        if not mines:
            for r, c in hidden:
                board[r][c] = "B"
            stack += hidden
    return board


def max_killed_enemies(grid):
    rows, cols = len(grid), len(grid[0])
    most, in_row, in_column = 0, 0, [0] * cols
    for row, line in enumerate(grid):
        for col, cell in enumerate(line):
            if cell == "W":
                continue
            if col == 0 or line[col - 1] == "W":
                in_row = 0
                for c in range(col, cols):
                    if line[c] == "W":
                        break
                    in_row += line[c] == "E"
            if row == 0 or grid[row - 1][col] == "W":
                count = 0
                for r in range(row, rows):
                    if grid[r][col] == "W":
                        break
                    count += grid[r][col] == "E"
                in_column[col] = count
            if cell == "0" and in_row + in_column[col] > most:
                most = in_row + in_column[col]
    return most
