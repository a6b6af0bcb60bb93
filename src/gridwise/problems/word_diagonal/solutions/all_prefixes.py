MOVES = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def exist_diagonal(board: list[list[str]], word: str) -> bool:
    paths = []
    for row in range(len(board)):
        for col in range(len(board[0])):
            # Can the word begin on this cell?
            if board[row][col] == word[0]:
                paths.append([(row, col)])
    for letter in word[1:]:
        longer = []
        for path in paths:
            for row, col in neighbours(board, *path[-1]):
                # Is this a free neighbour that holds the next letter?
                if board[row][col] == letter and (row, col) not in path:
                    longer.append([*path, (row, col)])
        # Keep every path that has come this far.
        paths = longer
    return len(paths) > 0


def neighbours(board, row, col):
    rows, cols = len(board), len(board[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
