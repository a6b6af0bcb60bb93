from gridwise.core.cells import Cell
from gridwise.core.grids import Codes

def level_of(cells: Codes, mines: int, start: Cell, seconds: float) -> int | None: ...
