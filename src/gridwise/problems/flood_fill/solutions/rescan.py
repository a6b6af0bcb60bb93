MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def floodFill(image: list[list[int]], sr: int, sc: int, color: int):
    old = image[sr][sc]
    region = {(sr, sc)}
    size = 0
    # Did the last pass make the region larger?
    while len(region) > size:
        size = len(region)
        for row in range(len(image)):
            for col in range(len(image[0])):
                near = {(row + dr, col + dc) for dr, dc in MOVES}
                # Has this cell the old colour, and a side on the region?
                if image[row][col] == old and near & region:
                    region.add((row, col))
    for row, col in region:
        # Paint the region.
        image[row][col] = color
    return image
