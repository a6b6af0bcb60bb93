from typing import Any

import numpy as np

_Array = np.ndarray[Any, Any]

class Packing:
    lure: int
    # Each of these is a buffer that np.asarray views.
    grid: Any
    direction: Any
    start: Any
    counts: Any
    owners: Any
    changed: Any
    def __init__(
        self,
        grid: _Array,
        letters: _Array,
        allowed: _Array,
        strides: _Array,
        axes: _Array,
        seed: int,
    ) -> None: ...
    def settle(self, moves: int, most_excess: int) -> int: ...
    def excess(self) -> int: ...
    def lift(self, word: int) -> None: ...
    def banish(self, word: int) -> None: ...
