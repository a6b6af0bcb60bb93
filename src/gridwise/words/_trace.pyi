from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell

def trace(
    codes: np.ndarray[Any, Any],
    word: str,
    diagonal: bool,
    steps: int,
    clock: Clock,
    tiles: tuple[Any, Any, Any] | None = None,
) -> list[Cell] | None: ...
def trace_flat(
    flat: bytearray, rows: int, word: str, diagonal: bool, steps: int, seconds: float
) -> list[Cell] | None: ...

class Tracer:
    def __init__(
        self,
        codes: np.ndarray[Any, Any],
        word: str,
        diagonal: bool,
        clock: Clock,
        tiles: tuple[Any, Any, Any] | None,
    ) -> None: ...
    def next_path(self) -> list[Cell]: ...
