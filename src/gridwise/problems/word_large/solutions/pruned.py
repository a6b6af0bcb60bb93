from collections import Counter

MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist_large(board: list[list[str]], word: str) -> bool:
    on_board = Counter(letter for line in board for letter in line)
    # Does the word need more of some letter than the board has?
    if Counter(word) - on_board:
        return False
    # Is the last letter rarer on the board than the first?
    if on_board[word[-1]] < on_board[word[0]]:
        # A path reads both ways, so start where fewer cells fit.
        word = word[::-1]
    rows, cols, used = range(len(board)), range(len(board[0])), set()

    def search(row, col, index):
        if row not in rows or col not in cols or (row, col) in used:
            return False
        # Does this cell hold the letter that is needed next?
        if board[row][col] == word[index]:
            used.add((row, col))
            if index == len(word) - 1:
                return True
            for down, right in MOVES:
                if search(row + down, col + right, index + 1):
                    return True
            # A dead end: free the cell for other paths, and step back.
            used.remove((row, col))
        return False

    return any(search(row, col, 0) for row in rows for col in cols)
