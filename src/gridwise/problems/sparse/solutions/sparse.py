import random


def generate_sparse(m: int, n: int, k: int) -> dict:
    numbers = random.sample(range(m * n), k)
    # Draw k different cells. A range takes no memory, however long.
    mines = [divmod(number, n) for number in numbers]
    # Store only the mines. A cell that is missing counts as 0.
    cells = dict.fromkeys(mines, "M")
    for row, col in mines:
        for r, c in neighbours(m, n, row, col):
            value = cells.get((r, c), "0")
            if value != "M":
                # This neighbour touches one more mine.
                cells[r, c] = str(int(value) + 1)
    return cells


def neighbours(m, n, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, m))
        for c in range(max(col - 1, 0), min(col + 2, n))
        if (r, c) != (row, col)
    ]
