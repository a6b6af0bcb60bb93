from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.words.trie._trie import Trie

class Scorer:
    def __init__(
        self, trie: Trie, tiles: tuple[Any, bytes], points: bytes, doubles: bytes
    ) -> None: ...
    def score_all(
        self,
        letters: bytes,
        areas: np.ndarray[Any, Any],
        cols: int,
        scores: np.ndarray[Any, Any],
        clock: Clock,
    ) -> None: ...
