from collections import deque

MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def floodFill(image: list[list[int]], sr: int, sc: int, color: int):
    old = image[sr][sc]
    # Is the start of the new colour already?
    if color == old:
        return image
    # Paint the start.
    image[sr][sc] = color
    queue = deque([(sr, sc)])
    while queue:
        # Take the oldest cell, from the front of the queue.
        row, col = queue.popleft()
        for r, c in neighbours(image, row, col):
            if image[r][c] == old:
                queue.append((r, c))
                # Paint it as it joins the queue, so that it joins once.
                image[r][c] = color
    return image


def neighbours(image, row, col):
    rows, cols = len(image), len(image[0])
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]
