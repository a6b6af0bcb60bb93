from pathlib import Path
from threading import Event

from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.mines.field import View
from gridwise.mines.solver.views import Risks

WEIGHTS: Path

class Bot:
    def __init__(
        self,
        rows: int,
        cols: int,
        seconds: float,
        stopped: Event | None = None,
        quick: bool = False,
    ) -> None: ...
    def guess(self, view: View, mines: int) -> tuple[Cell, int, float]: ...
    def estimate(self, view: View, mines: int, risks: Risks) -> Cell | None: ...
    def play(self, field: Codes, mines: int, row: int, col: int) -> tuple[bool, list[Cell]]: ...
    def advance(self, field: Codes, view: View, mines: int, cell: Cell) -> View | None: ...
    def options(self, view: View, mines: int) -> tuple[list[Cell], Risks, Risks, Risks]: ...
