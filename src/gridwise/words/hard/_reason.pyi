from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell

def reason(
    holders: np.ndarray[Any, Any],
    word: np.ndarray[Any, Any],
    stride: int,
    stretches: np.ndarray[Any, Any],
    diagonal: bool,
    work: int,
    seed: int,
    clock: Clock,
) -> list[Cell] | None: ...
