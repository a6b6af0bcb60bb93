"""The eight directions that a word can run in, and the difficulties that choose among them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.words.puzzle.spelling import check_list

STEPS: dict[str, Cell] = {
    "right": (0, 1),
    "down": (1, 0),
    "down-right": (1, 1),
    "up-right": (-1, 1),
    "left": (0, -1),
    "up": (-1, 0),
    "up-left": (-1, -1),
    "down-left": (1, -1),
}
_NAMES = {step: name for name, step in STEPS.items()}
_COMPASS = dict(zip(("e", "s", "se", "ne", "w", "n", "nw", "sw"), STEPS, strict=True))
DIFFICULTIES = {"easy": 2, "medium": 4, "hard": 8}
"""How many of STEPS each allows, from the first on."""


def choose_directions(difficulty: object, directions: object, *, right_to_left: bool) -> list[str]:
    """A difficulty follows the script, so easy Hebrew runs left and down. Names are literal."""
    if directions is not None:
        if difficulty is not None:
            raise GridError("give either a difficulty or directions, not both")
        return check_directions(directions)
    level = "hard" if difficulty is None else difficulty
    if not isinstance(level, str) or level.lower() not in DIFFICULTIES:
        raise GridError(f"unknown difficulty {quote(level)}: expected easy, medium or hard")
    steps = list(STEPS.values())[: DIFFICULTIES[level.lower()]]
    return check_directions(
        _NAMES[down, -right if right_to_left else right] for down, right in steps
    )


def winding_directions(difficulty: object, directions: object) -> list[str]:
    if difficulty is not None or directions is not None:
        unwanted = Option("difficulty" if directions is None else "directions")
        raise GridError(Message("winding words turn every way, so ", unwanted, " cannot apply"))
    return [name for name, step in STEPS.items() if 0 in step]


def check_directions(directions: object) -> list[str]:
    """A list of names, or one text of them, as each name once in the order of STEPS."""
    if isinstance(directions, str):
        directions = re.findall(r"[^\s,;]+", directions)
    if not isinstance(directions, Iterable):
        raise GridError(f"directions must be a list of names, not {quote(directions)}")
    chosen = {_name(direction) for direction in check_list(directions, "directions", 100)}
    if not chosen:
        raise GridError(f"no direction is given: expected some of {', '.join(STEPS)}")
    return [name for name in STEPS if name in chosen]


def is_right_to_left(words: Iterable[str]) -> bool:
    """Are most of the letters read from the right, as Hebrew and Arabic are?"""
    classes = list(map(unicodedata.bidirectional, "".join(words)))
    return classes.count("R") + classes.count("AL") > classes.count("L")


def two_way(steps: Sequence[Cell]) -> list[Cell]:
    """The steps whose opposites are there too."""
    return [(down, right) for down, right in steps if (-down, -right) in steps]


def _name(direction: object) -> str:
    if isinstance(direction, str):
        parts = re.split("[-_ ]", direction.lower())
        for name in ("-".join(parts), "-".join(reversed(parts)), _COMPASS.get(parts[0], "")):
            if name in STEPS and (len(parts) == 1 or "-" in name):
                return name
    raise GridError(f"unknown direction {quote(direction)}: expected one of {', '.join(STEPS)}")
