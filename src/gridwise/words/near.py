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
MOST_LETTERS = 2_000_000
"""In all the changed spellings."""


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
    tiles = sorted({folding.text(grid.tiles[code]) for code in codes} - {""})
    changes = _changes(missing, tiles)
    matches = search(list(changes))
    matches += [
        Match(text, cells[::-1]) for text, cells in matches if _is_palindrome(text, folding)
    ]
    places: dict[str, dict[tuple[Cell, str], NearMiss]] = {word: {} for word in missing}
    for changed, cells in matches:
        for word, start, letter in changes[changed]:
            if len(places[word]) > MOST_PLACES:
                continue
            held = [grid.tiles[grid.codes[cell]] for cell in cells]
            before = [folding.text("".join(held[:step])) for step in range(len(held))]
            if folding.text(start) in before:  # and not within a tile such as Qu
                step = before.index(folding.text(start))
                needed = _in_case_of("".join(held), letter) if folding.case else letter
                miss = NearMiss(word, cells, cells[step], held[step], needed)
                places[word].setdefault((miss.cell, needed), miss)
    few = [own.values() for own in places.values() if len(own) <= MOST_PLACES]
    return [miss for misses in few for miss in sorted(misses)]


def _changes(words: Sequence[str], tiles: list[str]) -> dict[str, list[tuple[str, str, str]]]:
    """For each changed spelling: its word, the letters before the change, and the one replaced."""
    spelled = {word: letters(run_together(word)) for word in words if len(word) <= MAX_PUZZLE_SIDE}
    if sum(len(own) ** 2 for own in spelled.values()) * len(tiles) > MOST_LETTERS:
        return {}
    changes: dict[str, list[tuple[str, str, str]]] = {}
    for word, own in spelled.items():
        for at, letter in enumerate(own if len(own) >= SHORTEST else ()):
            start, end = "".join(own[:at]), "".join(own[at + 1 :])
            for tile in tiles:
                changes.setdefault(start + tile + end, []).append((word, start, letter))
    return changes


def _is_palindrome(text: str, folding: Folding) -> bool:
    """A search gives it once, though the changed letter may be at either end."""
    return folding.text(text) == folding.text(text[::-1])


def _in_case_of(text: str, letter: str) -> str:
    return letter.upper() if text.isupper() else letter.lower() if text.islower() else letter
