MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def exist(board: list[list[str]], word: str) -> bool:
    path = []

    def walk(row, col):
        path.append((row, col))
        if len(path) == len(word):
            # The path is as long as the word. Only now compare them.
            found = "".join(board[r][c] for r, c in path) == word
        else:
            near = neighbours(board, row, col)
            found = any(walk(r, c) for r, c in near if (r, c) not in path)
        path.pop()
        return found

    for row in range(len(board)):
        for col in range(len(board[0])):
            # Does any path from this cell spell the word?
            if walk(row, col):
                return True
    return False


def neighbours(board, row, col):
    rows, cols = len(board), len(board[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
