from gridwise.bombs.planner.blasts import Arms
from gridwise.core.arrays import Ints

def best_bombs(
    arms: tuple[Arms, Arms], alive: Ints, gains: Ints, count: int, deadline: float
) -> Ints: ...
def needed(arms: tuple[Arms, Arms], bombs: Ints, hits: Ints) -> Ints: ...
