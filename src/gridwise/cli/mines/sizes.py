"""The options that give the size of a board."""

from dataclasses import dataclass
from typing import Annotated, Literal

from gridwise.cli.groups import Flag, Group
from gridwise.core.errors import GridError
from gridwise.mines.field import PRESETS

ROWS_AND_COLS = {"rows": Flag(metavar="R"), "cols": Flag(metavar="C")}


@dataclass(frozen=True)
class BoardSize:
    preset: Literal["beginner", "intermediate", "expert"] | None = None
    """9x9 with 10 mines, 16x16 with 40, or 16x30 with 99."""
    rows: int | None = None
    """The number of rows."""
    cols: int | None = None
    """The number of columns."""
    mines: int | None = None
    """The total of mines."""

    def numbers(self, default: str = "beginner") -> tuple[int, int, int]:
        """Rows, columns and mines: those of a preset, or all three as they were given."""
        given = {"--rows": self.rows, "--cols": self.cols, "--mines": self.mines}
        missing = [flag for flag, value in given.items() if value is None]
        if len(missing) == len(given):
            return PRESETS[self.preset or default]
        if self.preset is not None:
            raise GridError("give either --preset or --rows, --cols and --mines, not both")
        if self.rows is None or self.cols is None or self.mines is None:
            raise GridError(f"a board of your own size needs {' and '.join(missing)} too")
        return self.rows, self.cols, self.mines


NewBoard = Annotated[
    BoardSize, Group(title="The size", flags=ROWS_AND_COLS | {"mines": Flag(metavar="K")})
]
