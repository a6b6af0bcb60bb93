def update_board(board: list[list[str]], click: list[int]):
    def open_cell(row, col):
        around = neighbours(board, row, col)
        mines = sum(board[r][c] == "M" for r, c in around)
        if mines:
            # It touches a mine: write the number, and go no further.
            board[row][col] = str(mines)
            return
        # No mine is near. The "B" also marks the cell as visited.
        board[row][col] = "B"
        for r, c in around:
            if board[r][c] == "E":
                # Open this hidden neighbour before trying the next.
                open_cell(r, c)

    row, col = click
    if board[row][col] == "M":
        # The click hits a mine, and nothing else changes.
        board[row][col] = "X"
    elif board[row][col] == "E":
        # Start the flood at the click.
        open_cell(row, col)
    return board


def neighbours(board, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(board)))
        for c in range(max(col - 1, 0), min(col + 2, len(board[0])))
        if (r, c) != (row, col)
    ]
