def numIslands(grid: list[list[str]]) -> int:
    parent = {}

    def find(cell):
        """The cell that stands for an island. Shortens the way there."""
        while parent[cell] != cell:
            parent[cell] = parent[parent[cell]]
            cell = parent[cell]
        return cell

    islands = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == "0":
                continue
            parent[row, col] = (row, col)
            # New land starts as an island of its own.
            islands += 1
            for near in (row - 1, col), (row, col - 1):
                if near in parent and find(near) != find((row, col)):
                    parent[find((row, col))] = find(near)
                    # It touches another island: the two become one.
                    islands -= 1
    return islands
