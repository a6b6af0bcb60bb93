MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist_stream(rows, word: str) -> bool:
    board = []
    for line in rows:
        # Keep this row, like all those before it.
        board.append(line)
    # Search the whole grid, by ordinary backtracking.
    return exist(board, word)


def exist(board, word):
    def search(row, col, index, used):
        if board[row][col] != word[index] or (row, col) in used:
            return False
        return index == len(word) - 1 or any(
            search(r, c, index + 1, used | {(row, col)})
            for r, c in [(row + dr, col + dc) for dr, dc in MOVES]
            if 0 <= r < len(board) and 0 <= c < len(board[0])
        )

    rows, cols = range(len(board)), range(len(board[0]))
    return any(search(r, c, 0, set()) for r in rows for c in cols)
