MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist(board: list[list[str]], word: str) -> bool:
    rows, cols = range(len(board)), range(len(board[0]))

    def search(row, col, index):
        if index == len(word):
            # Every letter has been matched.
            return True
        if row not in rows or col not in cols:
            return False
        # Is this the wrong letter, or a cell of the path?
        if board[row][col] != word[index]:
            return False
        # Blank the cell, so that this path cannot match it again.
        board[row][col] = ""
        found = any(search(row + r, col + c, index + 1) for r, c in MOVES)
        # Put the letter back on the way out, found or not.
        board[row][col] = word[index]
        return found

    return any(search(row, col, 0) for row in rows for col in cols)
