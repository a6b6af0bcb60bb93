import random


def generate_sparse(m: int, n: int, k: int) -> dict:
    # Store every cell, however few the mines are.
    board = [["0"] * n for _ in range(m)]
    for number in random.sample(range(m * n), k):
        row, col = divmod(number, n)
        # Lay a mine.
        board[row][col] = "M"
    cells = {}
    for row in range(m):
        for col in range(n):
            if board[row][col] != "M":
                around = neighbours(m, n, row, col)
                count = sum(board[r][c] == "M" for r, c in around)
                # Count the mines around this cell. Mostly there is none.
                board[row][col] = str(count)
            if board[row][col] != "0":
                cells[row, col] = board[row][col]
    return cells


def neighbours(m, n, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, m))
        for c in range(max(col - 1, 0), min(col + 2, n))
        if (r, c) != (row, col)
    ]
