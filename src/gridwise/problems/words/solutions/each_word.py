MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def find_words(board: list[list[str]], words: list[str]) -> list[str]:
    rows, cols = range(len(board)), range(len(board[0]))

    def search(row, col, rest, used):
        if row not in rows or col not in cols or (row, col) in used:
            return False
        # Does this cell hold the letter that is needed next?
        if board[row][col] == rest[0]:
            return len(rest) == 1 or any(
                search(row + r, col + c, rest[1:], used | {(row, col)}) for r, c in MOVES
            )
        return False

    found = []
    for word in words:
        # Search the whole board again. Is this word on it?
        if any(search(r, c, word, set()) for r in rows for c in cols):
            found.append(word)
    return found
