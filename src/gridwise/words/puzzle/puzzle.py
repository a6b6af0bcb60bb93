"""A finished puzzle."""

from dataclasses import dataclass, field

from gridwise.core.cells import Cell
from gridwise.core.text import counted
from gridwise.core.types import JsonObject
from gridwise.picture.description import Picture
from gridwise.picture.drawable import Drawable
from gridwise.words.match import Match
from gridwise.words.puzzle.directions import is_right_to_left
from gridwise.words.puzzle.spelling import cells_of, marks_in


@dataclass(frozen=True, repr=False)
class Puzzle(Drawable):
    """A word search and its answers. `str` gives it as text, without the answers."""

    grid: list[list[str]]
    """A letter a cell; "" outside the shape."""
    answers: list[Match]
    """Each word, spelled as the grid holds it, with its cells, in the order of the list."""
    words: list[str]
    """The same words as they were typed."""
    directions: list[str]
    """The directions that the words may run in, such as "right" and "down-left"."""
    seed: int
    """It makes the same puzzle of the same words and options, within one release."""
    title: str = ""
    """The heading of its page."""
    message: str = ""
    """The hidden message, as the grid holds it."""
    language: str | None = None
    """The two-letter code that chooses its headings."""
    notices: list[str] = field(default_factory=list, compare=False)
    """What whoever asked for the puzzle should know. They are not saved."""
    clues: dict[str, str] = field(default_factory=dict)
    """The clue of each of `words` that has one."""
    instructions: str = ""
    """A line to print under the title."""
    winding: bool = False
    """The words run along paths of side-by-side cells, and not in straight lines."""
    is_seeded: bool = field(default=False, compare=False)
    """Its seed was given, so a PDF of it has no date and always the same bytes. It is not saved."""

    @property
    def message_cells(self) -> list[Cell]:
        """The first cells in reading order that no answer uses."""
        used = {cell for answer in self.answers for cell in answer.cells}
        order = -1 if is_right_to_left(self.words) else 1
        free = [
            (row, col)
            for row, letters in enumerate(self.grid)
            for col in range(len(letters))[::order]
            if letters[col] and (row, col) not in used
        ]
        return free[: len(cells_of(self.message, marks_in(self.grid)))]

    def to_dict(self) -> JsonObject:
        """What `to_json` writes, in plain JSON types."""
        from gridwise.words.puzzle.formats import puzzles_dict

        return puzzles_dict([self])

    def to_json(self) -> str:
        """The puzzle in a form that every later release reads."""
        from gridwise.words.puzzle.formats import json_text

        return json_text([self])

    @staticmethod
    def from_json(text: str | bytes) -> "Puzzle":
        """Read a saved puzzle.

        Args:
            text: What `to_json` or `gridwise words puzzle` wrote, of one puzzle.
        """
        from gridwise.words.puzzle.formats import read_one

        return read_one(text)

    def __str__(self) -> str:
        from gridwise.words.puzzle.formats import text_lines

        return "\n".join(text_lines([self]))

    def __repr__(self) -> str:
        size = f"{len(self.grid)}x{len(self.grid[0])}"
        return f"<Puzzle {size} with {counted(len(self.words), 'word')}>"

    def _picture(self) -> Picture:
        from gridwise.words.pictures import words_picture

        paths = [answer.cells for answer in self.answers]
        return words_picture(self.grid, paths, caption=", ".join(self.words))
