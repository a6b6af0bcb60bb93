from typing import Any

import numpy as np

from gridwise.core._clock import Clock
from gridwise.core.cells import Cell

class Reasoner:
    def __init__(
        self,
        holders: np.ndarray[Any, Any],
        word: np.ndarray[Any, Any],
        stride: int,
        stretches: np.ndarray[Any, Any],
        diagonal: bool,
        seed: int,
        clock: Clock,
    ) -> None: ...
    @property
    def answer(self) -> list[Cell] | None: ...
    @property
    def work(self) -> int: ...
    @property
    def is_small(self) -> bool: ...
    @property
    def cells(self) -> int: ...
    def descend(self, failures: int, guided: bool, until: int) -> None: ...
    def beam(self, width: int, backwards: bool) -> None: ...
    def repair(self, repairs: int) -> None: ...
    def learn(self) -> None: ...
