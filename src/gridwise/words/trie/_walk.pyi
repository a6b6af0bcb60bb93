from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell
from gridwise.words.trie._trie import Trie

def walk(
    trie: Trie,
    codes: np.ndarray[Any, Any],
    tiles: tuple[Any, bytes],
    wildcards: tuple[Any, Any] | None,
    diagonal: bool,
    crowd: int,
    clock: Clock,
) -> tuple[list[tuple[int, list[Cell]]], list[int]]: ...
