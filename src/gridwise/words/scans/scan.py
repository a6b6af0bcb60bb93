"""What was read from a PDF or a picture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gridwise.core.atomic import kind_of, writing_to
from gridwise.core.cells import Cell, cell_name, json_cells
from gridwise.core.errors import GridError, quote
from gridwise.core.text import counted, printable
from gridwise.core.types import Target
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridwise.picture.description import Picture
    from gridwise.words.json_types import ScanJson
    from gridwise.words.solution import Solution

NAMED_DOUBTS = 12


@dataclass(frozen=True)
class Scan(Drawable):
    """A grid of letters that `read_scan` read, with its word list."""

    grid: list[list[str]]
    """The likeliest letter of each cell; "" for a hole."""
    words: list[str] | None
    """The list beside or under the grid, if there is one."""
    doubts: list[Cell]
    """The cells whose letters may be misread. Compare them with the picture."""
    _centres: dict[Cell, complex] = field(repr=False, compare=False)
    """Where each cell lies in `_original`."""
    _original: "Callable[[], Image]" = field(repr=False, compare=False)

    def doubts_text(self) -> str:
        """The letters in doubt with their cells, as a sentence without its full stop."""
        named = [
            f"{printable(self.grid[row][col]) or 'none'} at {cell_name((row, col))}"
            for row, col in self.doubts[:NAMED_DOUBTS]
        ]
        more = "; ..." if len(self.doubts) > NAMED_DOUBTS else ""
        count = counted(len(self.doubts), "letter is", "letters are")
        return f"{count} in doubt" + (f": {'; '.join(named)}{more}" if named else "")

    def lines(self) -> list[str]:
        """The grid as text, with each letter in doubt in brackets."""
        doubts = set(self.doubts)
        width = max(len(letter) for letters in self.grid for letter in letters)

        def shown(row: int, col: int) -> str:
            letter = printable(self.grid[row][col]).ljust(width)
            return f"[{letter}]" if (row, col) in doubts else f" {letter} "

        cols = range(len(self.grid[0]))
        return ["".join(shown(row, col) for col in cols).rstrip() for row in range(len(self.grid))]

    def save_solved(self, solution: "Solution", path: Target) -> None:
        """Draw a solution's words on the picture or page that was read, as a PNG.

        Args:
            solution: What `solve` found in this grid. Of all English words, only the longest are
                drawn.
            path: A path that ends in .png, which is replaced atomically; or a binary file that is
                open for writing.
        """
        from gridwise.words.scans.marks import marked
        from gridwise.words.solution import Solution

        kind_of(path, None, ("png",))
        if not isinstance(solution, Solution):
            raise GridError(f"expected what words.solve returns, not {quote(solution)}")
        paths = [match.cells for match in solution._worth_drawing()]
        if not all(cell in self._centres for cells in paths for cell in cells):
            raise GridError("this is the solution of another grid")
        picture = marked(self._original(), self._centres, paths, self.doubts)
        with writing_to(path) as stream:
            picture.save(stream, "PNG", compress_level=3)

    def to_dict(self) -> "ScanJson":
        """What `words solve --json` prints as `scan`."""
        return {"grid": self.grid, "words": self.words, "doubts": json_cells(self.doubts)}

    def _close_ups(self) -> dict[Cell, bytes]:
        """Each cell in doubt as the picture shows it, as a JPEG."""
        from gridwise.words.scans.marks import close_ups

        return close_ups(self._original(), self._centres, self.doubts) if self.doubts else {}

    def _picture(self) -> "Picture":
        from gridwise.words.pictures import with_doubts, words_picture

        return with_doubts(words_picture(self.grid), self.doubts)
