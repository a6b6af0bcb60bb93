"""The patterns that players know by name."""

from collections.abc import Callable
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.mines.coach.proofs.facts import Clue


class Pattern(NamedTuple):
    name: str
    numbers: list[Cell]
    """In reading order."""


def find_pattern(
    heavy: Clue, light: Clue, clue_at: Callable[[Cell], Clue | None]
) -> Pattern | None:
    """The pattern, if any, of two numbers that the rule for two numbers applies to.

    `heavy` needs at least as many mines as `light`. Patterns are read from what the numbers still
    need, and `clue_at` gives that for the next ones in their line.
    """
    down, right = heavy.at[0] - light.at[0], heavy.at[1] - light.at[1]
    if abs(down) + abs(right) != 1 or light.need != 1 or heavy.need > 2:
        return None
    line = [light, heavy]
    while line[-1].need == 2 and len(line) < 4:
        if (following := clue_at((line[-1].at[0] + down, line[-1].at[1] + right))) is None:
            break
        line.append(following)
    across = 0 if right else 1
    along_a_wall = len({cell[across] for clue in line for cell in clue.cells}) == 1
    if line[-1].need != 1 or not along_a_wall:
        line = line[:2]
    return Pattern("-".join(str(clue.need) for clue in line), sorted(clue.at for clue in line))
