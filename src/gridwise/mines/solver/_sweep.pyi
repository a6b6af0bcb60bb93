from gridwise.mines.solver._position import Position

class Sweep:
    def __init__(self, position: Position) -> None: ...
