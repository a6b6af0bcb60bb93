MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist_stream(rows, word: str) -> bool:
    block = []
    for line in rows:
        # Take the next row.
        block.append(line)
        if len(block) == 2 * len(word):
            # The block is full. Is the word within it?
            if exist(block, word):
                return True
            # Keep the second half: a word may begin there and go on.
            del block[: len(word)]
    # Search the rows that are left.
    return exist(block, word)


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
