from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell

def level_of(cells: Codes, mines: int, start: Cell, seconds: float) -> int | None: ...
