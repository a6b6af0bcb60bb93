import random


def generate_minesweeper(m: int, n: int, k: int) -> list[list[str]]:
    # Every count starts at 0.
    board = [["0"] * n for _ in range(m)]
    deck = list(range(m * n))
    for dealt in range(k):
        pick = random.randrange(dealt, m * n)
        deck[dealt], deck[pick] = deck[pick], deck[dealt]
        row, col = divmod(deck[dealt], n)
        # Lay a mine on one of the cells that have not been dealt.
        board[row][col] = "M"
        for r, c in neighbours(m, n, row, col):
            if board[r][c] != "M":
                # This neighbour touches one more mine.
                board[r][c] = str(int(board[r][c]) + 1)
    return board


def neighbours(m, n, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, m))
        for c in range(max(col - 1, 0), min(col + 2, n))
        if (r, c) != (row, col)
    ]
