"""Pictures of bomb grids: the kill map, and bombs with their blasts."""

from collections.abc import Sequence

import numpy as np

from gridwise.bombs import kill_map
from gridwise.bombs.grid import EMPTY, ENEMY, WALL, blast_mask
from gridwise.core.arrays import Codes
from gridwise.core.cells import Cell
from gridwise.picture.colours import BLUE, FAINT, INK, OPEN, PALE_BLUE, PAPER, RED, Colour
from gridwise.picture.description import HEAT_LOOKS, Look, Picture, Scale, heat_levels

_KILLS = "a bomb here kills {}"
_FLASH = Colour("#ffdf80", "#9c5f08")
_FLOOR = Look(OPEN, FAINT, ".", "blank", description="empty")
_WALL = Look(Colour("#525b72", "#8a93ab"), OPEN, "W", "blank", description="wall")
_SURVIVOR = Look(PALE_BLUE, BLUE, "E", "enemy", description="enemy")
_BLAST = Look(_FLASH, INK, "+", "blank", marked=True, description="in a blast")
_KILLED = Look(RED, PAPER, "X", "enemy", marked=True, description="enemy, killed")
_BOMB = Look(INK, PAPER, "B", "bomb", marked=True, description="bomb")
_NO_KILLS = _FLOOR._replace(text="0")
_COUNTED_BLAST = Look(_FLASH, marked=True, description=f"in a blast; {_KILLS}", small=True)
_COUNTED = [look._replace(description=_KILLS) for look in HEAT_LOOKS]

LOOKS = (_FLOOR, _WALL, _SURVIVOR, _BLAST, _KILLED, _BOMB, _NO_KILLS, _COUNTED_BLAST, *_COUNTED)
MAP_LOOKS = {chr(EMPTY): _FLOOR, chr(WALL): _WALL, chr(ENEMY): _SURVIVOR}
_KEYS = [
    (_BOMB, "bomb"),
    (_BLAST, "blast"),
    (_KILLED, "killed"),
    (_SURVIVOR, "survivor"),
    (_WALL, "wall"),
]
_kind = LOOKS.index


def blast_picture(
    codes: Codes, bombs: Sequence[Cell], radius: int | None, *, caption: str = ""
) -> Picture:
    """Each bomb, its blast and the survivors."""
    return Picture(_kinds(codes, bombs, radius), LOOKS, rings=bombs, keys=_KEYS, caption=caption)


def kill_map_picture(
    codes: Codes, bomb: Cell | None, radius: int | None, *, caption: str = ""
) -> Picture:
    """What a bomb on each empty cell would kill, with one bomb's blast on top."""
    bombs = [] if bomb is None else [bomb]
    kills = kill_map(codes, radius=radius)
    most = int(kills.max(initial=0))
    kinds = _kinds(codes, bombs, radius)
    kinds[kinds == _kind(_BLAST)] = _kind(_COUNTED_BLAST)
    # Most cells kill a fair share of the best, so only a steep scale makes the best stand out.
    kind_by_kills = _kind(_COUNTED[0]) + heat_levels(np.linspace(0, 1, most + 1) ** 3, 1)
    kind_by_kills[0] = _kind(_NO_KILLS)
    np.copyto(kinds, kind_by_kills[kills], where=kinds == _kind(_FLOOR))
    return Picture(
        kinds,
        LOOKS,
        label=lambda row, col: str(kills[row, col]),
        rings=bombs,
        keys=_KEYS,
        scale=Scale("Kills from an empty cell", "0", str(most)),
        caption=caption,
    )


def _kinds(codes: Codes, bombs: Sequence[Cell], radius: int | None) -> Codes:
    by_code = np.zeros(256, np.uint8)
    for symbol, look in MAP_LOOKS.items():
        by_code[ord(symbol)] = _kind(look)
    kinds = by_code[codes]
    reached = blast_mask(codes, bombs, radius)
    kinds[reached] = np.where(codes[reached] == ENEMY, _kind(_KILLED), _kind(_BLAST))
    for bomb in bombs:
        kinds[bomb] = _kind(_BOMB)
    return kinds
