def update_board(board: list[list[str]], click: list[int]):
    row, col = click
    if board[row][col] == "M":
        # The click hits a mine, and nothing else changes.
        board[row][col] = "X"
    if board[row][col] != "E":
        return board
    stack = [(row, col)]
    seen = {(row, col)}
    while stack:
        # Take the newest cell, from the top of the stack.
        row, col = stack.pop()
        around = neighbours(board, row, col)
        mines = sum(board[r][c] == "M" for r, c in around)
        # Open it: its count of mines, or "B" for none.
        board[row][col] = str(mines) if mines else "B"
        if mines == 0:
            hidden = [(r, c) for r, c in around if board[r][c] == "E"]
            # The flood goes on: push the hidden neighbours, each once.
            stack.extend(cell for cell in hidden if cell not in seen)
            seen.update(hidden)
    return board


def neighbours(board, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(board)))
        for c in range(max(col - 1, 0), min(col + 2, len(board[0])))
        if (r, c) != (row, col)
    ]
