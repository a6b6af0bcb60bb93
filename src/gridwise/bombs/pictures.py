"""Pictures of bomb grids: the kill map, and bombs with their blasts."""

from collections.abc import Sequence

import numpy as np

from gridwise.bombs import kill_map
from gridwise.bombs.grid import EMPTY, ENEMY, WALL, blast_mask
from gridwise.core.cells import Cell
from gridwise.core.grids import Codes
from gridwise.picture.description import INK, PAPER, Look, Picture
from gridwise.picture.heat import HEAT_LOOKS, heat_levels, heat_scale

_FLOOR = Look("#eef1f5", "#8893a3", ".")
_WALL = Look("#565f6d", "#aab2bd", "W")
_SURVIVOR = Look("#e3d5f0", "#5b2a86", "E", "enemy")
_BLAST = Look("#ffd08a", "#8a4b00", "+", marked=True)
_COUNTED_BLAST = _BLAST._replace(ink=INK, text=None)
_KILLED = Look("#ffa53d", "#8c1600", "X", "cross", marked=True)
_BOMB = Look(PAPER, INK, "B", "bomb", marked=True)

LOOKS = (_FLOOR, _WALL, _SURVIVOR, _BLAST, _COUNTED_BLAST, _KILLED, _BOMB, *HEAT_LOOKS)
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
    np.copyto(kinds, _kind(HEAT_LOOKS[0]) + heat_levels(kills, most), where=kinds == _kind(_FLOOR))
    return Picture(
        kinds,
        LOOKS,
        label=lambda row, col: str(kills[row, col]),
        rings=bombs,
        keys=_KEYS,
        scale=heat_scale("Kills from an empty cell", "0", str(most)),
        caption=caption,
    )


def _kinds(codes: Codes, bombs: Sequence[Cell], radius: int | None) -> Codes:
    by_code = np.zeros(256, np.uint8)
    by_code[[EMPTY, WALL, ENEMY]] = _kind(_FLOOR), _kind(_WALL), _kind(_SURVIVOR)
    kinds = by_code[codes]
    reached = blast_mask(codes, bombs, radius)
    kinds[reached] = np.where(codes[reached] == ENEMY, _kind(_KILLED), _kind(_BLAST))
    for bomb in bombs:
        kinds[bomb] = _kind(_BOMB)
    return kinds
