import random


def generate_minesweeper(m: int, n: int, k: int) -> list[list[str]]:
    # Make each row anew, so that no two rows are the same list.
    board = [[""] * n for _ in range(m)]
    mines = set()
    while len(mines) < k:
        row, col = random.randrange(m), random.randrange(n)
        # Draw a cell at random. Is it still free?
        if (row, col) not in mines:
            mines.add((row, col))
            # Lay a mine there.
            board[row][col] = "M"
    for row in range(m):
        for col in range(n):
            if board[row][col] != "M":
                around = neighbours(m, n, row, col)
                count = sum(board[r][c] == "M" for r, c in around)
                # Write how many of the neighbours are mines.
                board[row][col] = str(count)
    return board


def neighbours(m, n, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, m))
        for c in range(max(col - 1, 0), min(col + 2, n))
        if (r, c) != (row, col)
    ]
