from typing import Any

import numpy as np

from gridwise.core.cells import Cell

class Clock:
    def __init__(self, seconds: float) -> None: ...
    def spend(self, work: int) -> None: ...

def trace(
    codes: np.ndarray[Any, Any],
    word: str,
    diagonal: bool,
    steps: int,
    clock: Clock,
    tiles: tuple[np.ndarray[Any, Any], np.ndarray[Any, Any]] | None = None,
) -> list[Cell] | None: ...
def trace_lists(
    grid: object, word: object, diagonal: bool, steps: int, seconds: float
) -> list[Cell] | None: ...
