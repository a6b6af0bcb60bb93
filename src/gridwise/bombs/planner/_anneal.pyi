from gridwise.bombs.planner.blasts import Vector

class Annealer:
    def __init__(
        self,
        bomb_at: Vector,
        cells: Vector,
        ends: Vector,
        by_column: Vector,
        promising: Vector,
        start: Vector,
        count_is_free: bool,
    ) -> None: ...
    def bombs(self) -> Vector: ...
    def run(self, moves: int, heat: float) -> None: ...
