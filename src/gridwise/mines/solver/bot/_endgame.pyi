from gridwise.mines.solver._position import Position

class Endgame:
    def __init__(self, position: Position) -> None: ...
