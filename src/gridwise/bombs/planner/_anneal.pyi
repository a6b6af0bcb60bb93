from gridwise.core.arrays import Ints

class Annealer:
    def __init__(
        self,
        bomb_at: Ints,
        cells: Ints,
        ends: Ints,
        by_column: Ints,
        promising: Ints,
        start: Ints,
        count_is_free: bool,
    ) -> None: ...
    def bombs(self) -> Ints: ...
    def run(self, moves: int, heat: float) -> None: ...
