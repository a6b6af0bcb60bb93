"""The textbook methods, one step at a time: one word by backtracking, and many with a trie."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product

from gridwise.core.cells import AROUND, SIDES, Cell, neighbours
from gridwise.core.errors import quote
from gridwise.core.grids import Grid, cell_rows
from gridwise.core.steps import Step, Steps, call, run_calls
from gridwise.words.grid import check_word
from gridwise.words.trie.index import check_strings


@dataclass(slots=True)
class Node:
    """One prefix in a trie."""

    children: dict[str, "Node"] = field(default_factory=dict)
    word: str | None = None
    """The word that ends here."""

    def after(self, letters: str) -> "Node | None":
        node = self
        for letter in letters:
            if letter not in node.children:
                return None
            node = node.children[letter]
        return node


def backtrack(grid: Grid, word: str, *, diagonal: bool = False) -> Steps[list[Cell] | None]:
    """Start from each cell in turn, extend the path while it spells the word, and step back
    from every dead end. Returns the first path found, or None."""
    found, path = yield from _trace(cell_rows(grid), check_word(word), diagonal)
    return path if found else None


def _trace(board: list[list[str]], word: str, diagonal: bool) -> Steps[tuple[bool, list[Cell]]]:
    """Whether the word is here, and the path that spells the most of it."""
    shape = len(board), len(board[0]) if board else 0
    path: list[Cell] = []
    best: list[Cell] = []
    spelled = longest = 0
    # The cells still to try: first as a start, then after each cell of the path.
    choices: list[Iterator[Cell]] = [product(range(shape[0]), range(shape[1]))]

    while spelled < len(word):
        cell = next(choices[-1], None)
        if cell is None:
            if not path:
                yield Step(None, f"No start is left: {quote(word)} is not here.", examined=0)
                return False, best
            if spelled > longest:
                longest, best = spelled, path.copy()
            choices.pop()
            row, col = path.pop()
            spelled -= len(board[row][col])
            yield Step((row, col), "A dead end: step back.", examined=0, pending=path)
            continue
        tile = board[cell[0]][cell[1]]
        if cell in path:
            yield Step(cell, "This cell is already on the path.", pending=path)
        elif not tile or not word.startswith(tile, spelled):
            holds = f"holds {quote(tile)}" if tile else "is a hole"
            yield Step(cell, f"This {holds}, but {quote(word[spelled])} is next.", pending=path)
        else:
            path.append(cell)
            spelled += len(tile)
            choices.append(neighbours(cell, shape, AROUND if diagonal else SIDES))
            note = f"This holds {quote(tile)}: the path spells {quote(word[:spelled])}."
            yield Step(cell, note, pending=path)

    yield Step(path[-1], f"Found {quote(word)}.", examined=0, pending=path)
    return True, path


def search_trie(grid: Grid, words: Iterable[str], *, diagonal: bool = False) -> Steps[list[str]]:
    """Put the words in a trie, then follow a path only while it spells a prefix in the trie.
    Returns each word that is found, once."""
    board, trie = cell_rows(grid), Node()
    found: dict[str, None] = {}
    listed = check_strings(words, "word")
    for word in map(check_word, listed):
        node = trie
        for letter in word:
            node = node.children.setdefault(letter, Node())
        node.word = word
        if len(listed) <= 20:  # a dictionary's steps would bury the search
            yield Step(None, f"Add {quote(word)} to the trie.", examined=0)

    moves = AROUND if diagonal else SIDES
    path: list[Cell] = []

    def visit(row: int, col: int, parent: Node) -> Steps[None]:
        cell, tile = (row, col), board[row][col]
        node = parent.after(tile) if tile else None
        if node is None:
            note = f"No word goes on with {quote(tile)}." if tile else "This is a hole."
            yield Step(cell, note, pending=path)
            return
        path.append(cell)
        if node.word and node.word not in found:
            found[node.word] = None
            yield Step(cell, f"Found {quote(node.word)}.", pending=path)
        else:
            yield Step(cell, f"The trie has {quote(tile)} here: go on.", pending=path)
        for near in neighbours(cell, (len(board), len(board[0])), moves):
            if node.children and near not in path:
                yield from call(visit(*near, node))
        path.pop()
        yield Step(cell, "Nothing more from here: step back.", examined=0, pending=path)

    for row, line in enumerate(board):
        for col in range(len(line)):
            yield from run_calls(visit(row, col, trie))
    return list(found)
