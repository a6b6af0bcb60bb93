MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def floodFill(image: list[list[int]], sr: int, sc: int, color: int):
    old = image[sr][sc]

    def fill(row, col):
        # Paint the cell. The new colour also marks it as visited.
        image[row][col] = color
        for r, c in neighbours(image, row, col):
            if image[r][c] == old:
                # This neighbour has the old colour: fill from there.
                fill(r, c)

    # Does the colour change? If not, a fill would never end.
    if color != old:
        fill(sr, sc)
    return image


def neighbours(image, row, col):
    rows, cols = len(image), len(image[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
