MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist(board: list[list[str]], word: str) -> bool:
    used = set()

    def search(row, col, rest):
        tile = board[row][col]
        # Does the rest of the word begin with this tile?
        if tile and rest.startswith(tile):
            if rest == tile:
                # That was the end of the word.
                return True
            used.add((row, col))
            for r, c in neighbours(board, row, col):
                if (r, c) not in used and search(r, c, rest[len(tile) :]):
                    return True
            # A dead end: free the cell for other paths, and step back.
            used.remove((row, col))
        return False

    rows, cols = range(len(board)), range(len(board[0]))
    return any(search(row, col, word) for row in rows for col in cols)


def neighbours(board, row, col):
    rows, cols = len(board), len(board[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
