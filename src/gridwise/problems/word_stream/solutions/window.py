from collections import deque

MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist_stream(rows, word: str) -> bool:
    window = deque(maxlen=len(word))
    for line in rows:
        # Take the next row. A full window drops its oldest.
        window.append(line)
        # Is the word within these rows?
        if exist(window, word):
            return True
    return False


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
