MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist(board: list[list[str]], word: str) -> bool:
    used = set()

    def search(row, col, index):
        # Does this cell hold the letter that is needed next?
        if board[row][col] == word[index]:
            if index == len(word) - 1:
                # That was the last letter.
                return True
            used.add((row, col))
            for r, c in neighbours(board, row, col):
                if (r, c) not in used and search(r, c, index + 1):
                    return True
            # A dead end: free the cell for other paths, and step back.
            used.remove((row, col))
        return False

    for row in range(len(board)):
        for col in range(len(board[0])):
            if search(row, col, 0):
                return True
    # No cell is left to start from.
    return False


def neighbours(board, row, col):
    rows, cols = len(board), len(board[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
