from collections.abc import Callable

from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.words.trie._boggle import Scorer

class Annealer:
    def __init__(
        self,
        scorer: Scorer,
        score_slowly: Callable[[bytes], int],
        rows: int,
        cols: int,
        bag: bytes,
        low: float,
        high: float,
    ) -> None: ...
    @property
    def score(self) -> int: ...
    @property
    def nearest(self) -> bytes: ...
    def run(
        self,
        start: bytes,
        loose: Array,
        moves: int,
        hot: float,
        cold: float,
        seed: int,
        clock: Clock,
    ) -> None: ...
