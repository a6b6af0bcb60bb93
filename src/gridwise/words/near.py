"""Words that a grid would hold if one of its letters were another."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell, cell_name, json_cells
from gridwise.core.limits import MAX_PUZZLE_SIDE
from gridwise.core.text import letters, printable
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid
from gridwise.words.match import Match
from gridwise.words.phrases import run_together

if TYPE_CHECKING:
    from gridwise.words.json_types import NearMissJson

SHORTEST = 3
MOST_PLACES = 5
"""A word that nearly fits in more places does so by chance."""
MOST_MISSING = 100
"""A list that lacks more is a dictionary, and not the puzzle's own."""
MOST_SPELLINGS = 200_000


class NearMiss(NamedTuple):
    """A place where a missing word would be, but for one letter."""

    word: str
    """The word, as the list has it."""
    cells: list[Cell]
    """Where it would run."""
    cell: Cell
    """The one cell that differs."""
    found: str
    """What that cell holds."""
    needed: str
    """What the word needs there."""

    def summary(self) -> str:
        """The cell and its two letters, as in: 3,4 is O, not Q."""
        return printable(f"{cell_name(self.cell)} is {self.found}, not {self.needed}")

    def to_dict(self) -> "NearMissJson":
        """An entry of `near_misses` in `words solve --json`."""
        return {
            "word": self.word,
            "path": json_cells(self.cells),
            "cell": list(self.cell),
            "found": self.found,
            "needed": self.needed,
        }


def near_misses(
    grid: LetterGrid,
    missing: Sequence[str],
    folding: Folding,
    search: Callable[[list[str]], list[Match]],
    clock: Clock,
) -> list[NearMiss]:
    """Each word is sought again with each of the grid's tiles in place of each of its letters."""
    if not 0 < len(missing) <= MOST_MISSING or grid.codes.size > MAX_PUZZLE_SIDE**2:
        return []
    codes = grid.counts(clock).nonzero()[0].tolist()
    tiles = {folding.text(grid.tiles[code]) for code in codes} - {""}
    spelled = {word: letters(run_together(word)) for word in missing}
    spelled = {
        word: own for word, own in spelled.items() if SHORTEST <= len(own) <= MAX_PUZZLE_SIDE
    }
    if sum(map(len, spelled.values())) * len(tiles) > MOST_SPELLINGS:
        return []
    changes: dict[str, list[tuple[str, int]]] = {}
    for word, own in spelled.items():
        for at in range(len(own)):
            for tile in sorted(tiles):
                changed = "".join([*own[:at], tile, *own[at + 1 :]])
                changes.setdefault(changed, []).append((word, at))
    places: dict[str, dict[tuple[Cell, str], NearMiss]] = {word: {} for word in spelled}
    for changed, cells in search(list(changes)):
        for word, at in changes[changed]:
            if len(places[word]) > MOST_PLACES:
                continue
            held = [grid.tiles[grid.codes[cell]] for cell in cells]
            before = len(folding.text("".join(spelled[word][:at])))
            starts = [len(folding.text("".join(held[:step]))) for step in range(len(held))]
            if before in starts:  # and not within a tile such as Qu
                step = starts.index(before)
                needed = _in_case_of(held[step], spelled[word][at])
                miss = NearMiss(word, cells, cells[step], held[step], needed)
                places[word].setdefault((miss.cell, needed), miss)
    return [
        miss
        for found in places.values()
        if len(found) <= MOST_PLACES
        for miss in sorted(found.values())
    ]


def _in_case_of(tile: str, letter: str) -> str:
    return letter.upper() if tile.isupper() else letter.lower() if tile.islower() else letter
