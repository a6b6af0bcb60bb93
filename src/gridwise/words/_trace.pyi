from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.core.cells import Cell

def trace(
    codes: Array,
    word: str,
    diagonal: bool,
    steps: int,
    clock: Clock,
    tiles: tuple[Array, Array, Array | None] | None = None,
) -> list[Cell] | None: ...
def trace_flat(
    flat: bytearray, rows: int, word: str, diagonal: bool, steps: int, seconds: float
) -> list[Cell] | None: ...

class Tracer:
    def __init__(
        self,
        codes: Array,
        word: str,
        diagonal: bool,
        clock: Clock,
        tiles: tuple[Array, Array, Array | None] | None,
    ) -> None: ...
    def next_path(self) -> list[Cell]: ...
