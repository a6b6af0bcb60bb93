from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.words._trace import Clock
from gridwise.words._trie import Trie

def walk(
    trie: Trie,
    codes: np.ndarray[Any, Any],
    tiles: tuple[Any, bytes],
    diagonal: bool,
    crowd: int,
    clock: Clock,
) -> tuple[list[tuple[int, list[Cell]]], list[int]]: ...
