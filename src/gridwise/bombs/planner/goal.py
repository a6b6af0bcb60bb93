"""What the planner is asked for."""

import sys
from typing import NamedTuple


class Goal(NamedTuple):
    """A plan's score is its kills; or, with `kill_all`, minus its number of bombs."""

    max_bombs: int
    kill_all: bool = False


KILL_ALL = Goal(sys.maxsize, kill_all=True)
