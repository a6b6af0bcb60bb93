from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.words.trie._trie import Trie

def score_boards(
    trie: Trie,
    letters: bytes,
    areas: np.ndarray[Any, np.dtype[np.int64]],
    tiles: tuple[Any, bytes],
    points: bytes,
    scores: np.ndarray[Any, np.dtype[np.int64]],
    clock: Clock,
) -> None: ...
