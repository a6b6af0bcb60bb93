"""Solutions as learners write them: right ones, and edits that make them wrong or slow."""

from gridwise.problems import find_problem


def ours(problem, name):
    return next(each.code for each in find_problem(problem).text.approaches if each.name == name)


REVEAL = """
class Solution:
    def updateBoard(self, board: List[List[str]], click: List[int]) -> List[List[str]]:
        m, n = len(board), len(board[0])
        dirs = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

        def around(r, c, steps):
            return [(r + a, c + b) for a, b in steps if 0 <= r + a < m and 0 <= c + b < n]

        def dfs(r, c):
            if board[r][c] != "E":
                return
            mines = sum(board[x][y] == "M" for x, y in around(r, c, dirs))
            if mines:
                board[r][c] = str(mines)
                return
            board[r][c] = "B"
            for x, y in around(r, c, dirs):
                dfs(x, y)

        r, c = click
        if board[r][c] == "M":
            board[r][c] = "X"
        dfs(r, c)
        return board
"""

REVEAL_IN_PLACE = """
def neighbours(grid, i, j):
    for x, y in product(range(i - 1, i + 2), range(j - 1, j + 2)):
        if 0 <= x < len(grid) and 0 <= y < len(grid[0]):
            yield x, y

def update_board(grid, pos):
    i, j = pos
    if grid[i][j] == "M":
        grid[i][j] = "X"
        return
    todo, seen = collections.deque([(i, j)]), {(i, j)}
    while todo:
        i, j = todo.popleft()
        print(f"visiting {i},{j} of {grid}")
        for line in grid:
            print(*line)
        count = [grid[x][y] for x, y in neighbours(grid, i, j)].count("M")
        grid[i][j] = str(count) if count else "B"
        for x, y in neighbours(grid, i, j):
            if not count and grid[x][y] == "E" and (x, y) not in seen:
                seen.add((x, y))
                todo.append((x, y))

board = [["E", "M"]]
update_board(board, [0, 0])
assert board == [["B", "M"]]
name = input("Who? ")
sys.exit(3)
"""

GENERATE = """
def generate_minesweeper(m, n, k):
    board = [["0"] * n for _ in range(m)]
    cells = random.sample(range(m * n), k)
    for cell in cells:
        board[cell // n][cell % n] = "M"
    for r in range(m):
        for c in range(n):
            if board[r][c] != "M":
                near = [(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
                count = sum(board[x][y] == "M" for x, y in near if 0 <= x < m and 0 <= y < n)
                board[r][c] = str(count)
    return board
"""

WORD = """
class Solution(object):
    def exist(self, board, word):
        m, n = len(board), len(board[0])
        seen = set()

        def dfs(r, c, i):
            if i == len(word):
                return True
            if not (0 <= r < m and 0 <= c < n) or (r, c) in seen or board[r][c] != word[i]:
                return False
            seen.add((r, c))
            found = any(dfs(r + a, c + b, i + 1) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])
            seen.remove((r, c))
            return found

        for r in range(m):
            for c in range(n):
                if dfs(r, c, 0):
                    return True
        return False
"""

WORD_DIAGONAL = """
def exist_diagonal(letters, target):
    cells = {(r, c): x for r, row in enumerate(letters) for c, x in enumerate(row)}
    paths = [[cell] for cell in cells if cells[cell] == target[0]]
    for letter in target[1:]:
        paths = [
            path + [to]
            for path in paths
            for to in product(*(range(x - 1, x + 2) for x in path[-1]))
            if cells.get(to) == letter and to not in path
        ]
    return bool(paths)
"""

WORDS = """
class Node:
    def __init__(self):
        self.next, self.word = defaultdict(Node), None

class Solution:
    def findWords(self, board: List[List[str]], words: List[str]) -> List[str]:
        root, found = Node(), []
        for word in words:
            reduce(lambda node, letter: node.next[letter], word, root).word = word

        def dfs(r, c, node):
            letter = board[r][c]
            if letter not in node.next:
                return
            node = node.next[letter]
            if node.word:
                found.append(node.word)
                node.word = None
            board[r][c] = "#"
            for x, y in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= x < len(board) and 0 <= y < len(board[0]):
                    dfs(x, y, node)
            board[r][c] = letter

        for r in range(len(board)):
            for c in range(len(board[0])):
                dfs(r, c, root)
        return found
"""

BOMB = """
def maxKilledEnemies(grid):
    m, n = len(grid), len(grid[0])
    best, row, cols = 0, 0, [0] * n
    for i in range(m):
        for j in range(n):
            if j == 0 or grid[i][j - 1] == "W":
                row, k = 0, j
                while k < n and grid[i][k] != "W":
                    row += grid[i][k] == "E"
                    k += 1
            if i == 0 or grid[i - 1][j] == "W":
                cols[j], k = 0, i
                while k < m and grid[k][j] != "W":
                    cols[j] += grid[k][j] == "E"
                    k += 1
            if grid[i][j] == "0":
                best = max(best, row + cols[j])
    return best
"""

BOMB_MEMO = """
class Solution:
    def max_killed_enemies(self, g):
        @cache
        def ray(r, c, dr, dc):
            if not (0 <= r < len(g) and 0 <= c < len(g[0])) or g[r][c] == "W":
                return 0
            return (g[r][c] == "E") + ray(r + dr, c + dc, dr, dc)

        ways = (0, 1), (1, 0), (0, -1), (-1, 0)
        empty = [(r, c) for r, row in enumerate(g) for c, x in enumerate(row) if x == "0"]
        return max((sum(ray(r, c, *way) for way in ways) for r, c in empty), default=0)
"""

RIGHT = {
    "reveal": REVEAL,
    "reveal in place": REVEAL_IN_PLACE,
    "generate": GENERATE,
    "word": WORD,
    "word-diagonal": WORD_DIAGONAL,
    "words": WORDS,
    "bomb": BOMB,
}


def edit(source, old, new):
    assert old in source
    return source.replace(old, new)


SIDES = "[(0, 1), (1, 0), (0, -1), (-1, 0)]"
FOUR = "[(-1, 0), (0, -1), (0, 1), (1, 0)]"
EIGHT = "[(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)]"
SAMPLE = "random.sample(range(m * n), k)"
NAIVE_SHUFFLE = """list(range(m * n))
    marks = [True] * k + [False] * (m * n - k)
    for i in cells:
        j = random.randrange(m * n)
        marks[i], marks[j] = marks[j], marks[i]
    cells = [i for i in cells if marks[i]]"""

# The solution, the edit, and words of the slip that must be named; None if none may be.
WRONG = {
    "flood of 4": (
        REVEAL,
        "in around(r, c, dirs):",
        f"in around(r, c, {SIDES}):",
        "flood goes in 4",
    ),
    "count of 4": (REVEAL, "around(r, c, dirs))", f"around(r, c, {SIDES}))", "counted in 4"),
    "a direction short": (REVEAL, "(1, -1), ", "", "(1, -1) is missing"),
    "on from numbers": (
        REVEAL,
        'return\n            board[r][c] = "B"',
        'pass\n            else: board[r][c] = "B"',
        "goes on from a number",
    ),
    "zero for blank": (REVEAL, '= "B"', '= "0"', "not '0'"),
    "int counts": (REVEAL, "str(mines)", "mines", "must be strings"),
    "no X": (REVEAL, 'board[r][c] = "X"', "pass", "into 'X'"),
    "at most 7": (REVEAL, "str(mines)", "str(min(mines, 7))", None),
    "depth cut off": (REVEAL_IN_PLACE, "while todo:", "while todo and len(seen) < 14:", None),
    "same cell twice": (GENERATE, SAMPLE, "random.choices(range(m * n), k=k)", "drawn twice"),
    "one row m times": (GENERATE, '[["0"] * n for _ in range(m)]', '[["0"] * n] * m', "same list"),
    "m and n swapped": (GENERATE, "(m, n, k)", "(n, m, k)", "m counts the rows"),
    "counts wrap": (GENERATE, "0 <= x < m and 0 <= y < n", "x < m and y < n", "wraps round"),
    "never the last": (GENERATE, SAMPLE, "random.sample(range(max(m * n - 1, k)), k)", None),
    "fixed seed": (GENERATE, "random.sample", "random.Random(1).sample", "seed"),
    "naive shuffle": (GENERATE, SAMPLE, NAIVE_SHUFFLE, None),
    "cell reused": (edit(WORD, "remove", "discard"), " or (r, c) in seen", "", "used twice"),
    "never unmarked": (WORD, "seen.remove((r, c))", "", "stays marked"),
    "word wraps": (WORD, "0 <= r < m and 0 <= c < n", "-1 <= r < m and -1 <= c < n", "wraps round"),
    "first start only": (
        WORD,
        "if dfs(r, c, 0):\n                    return True",
        "if board[r][c] == word[0]: return dfs(r, c, 0)",
        "first cell",
    ),
    "diagonal steps": (WORD, SIDES, "product((-1, 0, 1), repeat=2)", "moves diagonally"),
    "no return": (WORD, "True\n        return False", "True", "returned nothing"),
    "memo of failures": (
        WORD,
        "        def dfs",
        "        @cache\n        def dfs",
        "remembered by",
    ),
    "a set of failures": (
        edit(WORD, "seen = set()", "seen, failed = set(), set()"),
        "            seen.add((r, c))\n",
        "            if (r, c, i) in failed: return False\n"
        "            seen.add((r, c)); failed.add((r, c, i))\n",
        "remembered by",
    ),
    "word bound": (WORD, "0 <= r", "0 < r", "leaves out row 0."),
    "reveal bound": (REVEAL, "0 <= c + b", "0 < c + b", "leaves out column 0"),
    "last row of islands": (ours(200, "recursive"), "r < rows", "r < rows - 1", "the last row."),
    "always 3": (BOMB, "return best", "return 3", None),
    "two mistakes": (BOMB.replace('"W"', '"w"'), "return best", "return min(best, 4)", None),
    "a mine short": (GENERATE, "range(m * n), k)", "range(m * n), max(k - 1, 0))", None),
    "ignores case": (
        WORD,
        "board[r][c] != word[i]",
        "board[r][c].lower() != word[i].lower()",
        "Capital",
    ),
    "last cell only": (WORD_DIAGONAL, "not in path", "not in path[-2:]", "used twice"),
    "sides only": (WORD, "def exist(", "def existDiagonal(", "Diagonals count too"),
    "listed twice": (WORDS, "                node.word = None\n", "", "listed for each"),
    "stops at a word": (
        WORDS,
        "node.word = None",
        "node.word = None\n                node.next = {}\n                return",
        "stops at a word",
    ),
    "words reuse cells": (WORDS, 'board[r][c] = "#"', "pass", "used twice"),
    "through walls": (BOMB, '"W"', '"w"', "through walls"),
    "bomb on an enemy": (BOMB, '== "0"', '!= "W"', "on an enemy"),
    "the number 0": (BOMB, '== "0"', "== 0", "the string '0'"),
    "row or column": (BOMB, "row + cols[j]", "row, cols[j]", "add them"),
    "stale column": (BOMB, ' or grid[i - 1][j] == "W"', "", None),
    "paint crosses corners": (ours(733, "recursive"), FOUR, EIGHT, "crosses corners"),
    "paint never left": (ours(733, "breadth-first"), "(0, -1), ", "", "(0, -1) is never"),
    "land as a number": (ours(200, "recursive"), '== "1"', "== 1", "the string '1'"),
    "land down and right": (ours(200, "recursive"), FOUR, "[(0, 1), (1, 0)]", "down and right"),
    "a minute too many": (ours(994, "breadth-first"), "queue and fresh:", "queue:", "last round"),
    "fresh ones left": (ours(994, "breadth-first"), "-1 if fresh else ", "", "stays fresh"),
    "one source": (
        ours(994, "breadth-first"),
        "orange == 2:",
        "orange == 2 and not queue:",
        "Only one",
    ),
    "moves counted": (ours(1091, "breadth-first"), "(0, 0): 1", "(0, 0): 0", "moves are counted"),
    "a stack for a queue": (ours(1091, "breadth-first"), "popleft", "pop", "depth-first"),
    "blocked start": (ours(1091, "breadth-first"), "grid[0][0] == 1", "False", "blocked start"),
    "short window": (
        ours("word-stream", "window"),
        "=len(word)",
        "=max(len(word) - 1, 1)",
        "a row short",
    ),
    "count on a mine": (
        ours("sparse", "sparse"),
        'cells.get((r, c), "0")',
        'cells.get((r, c), "0").replace("M", "0")',
        "overwrites",
    ),
    "off the board": (ours("sparse", "sparse"), "min(row + 2, m)", "row + 2", "bounds"),
    "kept between calls": (
        edit(BOMB, "(grid):", "(grid, top=[0]):"),
        "return best",
        "top.append(best)\n    return max(top)",
        "kept from one call",
    ),
}

SLOW = {
    "brute force": edit(BOMB_MEMO, "        @cache\n", ""),
    "visited in a list": edit(
        edit(REVEAL_IN_PLACE, "{(i, j)}", "[(i, j)]"), "seen.add", "seen.append"
    ),
    "a search a word": edit(WORD, "def exist(", "def search(")
    + """
    def findWords(self, board, words):
        return [word for word in words if self.search(board, word)]
""",
}
