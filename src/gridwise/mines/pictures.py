"""Pictures of Minesweeper: a field, a position and the chances of a mine."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.grids import Codes, cells_where, mask_of
from gridwise.mines.field import FLAG, MINE, Mask, View
from gridwise.mines.game import Game, State
from gridwise.picture.description import INK, PAPER, Look, Picture
from gridwise.picture.heat import HEAT_LOOKS, heat_levels, heat_scale

if TYPE_CHECKING:
    from gridwise.mines import Analysis, Board, Review

_NUMBER_INKS = (
    INK,
    "#1558d6",
    "#14752f",
    "#c5221f",
    "#23237d",
    "#7d1f1f",
    "#086f75",
    INK,
    "#555d69",
)
_NUMBERS = [Look("#eef1f5", ink, " 12345678"[count]) for count, ink in enumerate(_NUMBER_INKS)]

_MINE = Look("#c3cad4", INK, "*", "mine")
_HIDDEN = Look("#9da8b5", "#3d4859", ".")
_FLAG = Look("#9da8b5", "#9c0d0d", "F", "flag")
_WRONG_FLAG = Look("#ffd9a8", "#9c0d0d", "!", "cross")
_EXPLODED = Look("#c5221f", PAPER, "X", "mine")
_SAFE = Look("#0f7d3a", PAPER, "S")
_CERTAIN_MINE = Look(INK, PAPER, "*", "mine")
_CERTAIN_KEYS = (_SAFE, "safe"), (_CERTAIN_MINE, "certain mine")
_JUST_OPENED = [look._replace(fill="#fff0b3", marked=True) for look in _NUMBERS]

# The numbers and the mine come first, so that a field's cells index these as they are.
LOOKS = (
    *_NUMBERS,
    *(_MINE, _HIDDEN, _FLAG, _WRONG_FLAG, _EXPLODED, _SAFE, _CERTAIN_MINE),
    *_JUST_OPENED,
    *HEAT_LOOKS,
)
_kind = LOOKS.index


def field_picture(
    cells: Codes, *, start: Cell | None = None, origin: Cell = (0, 0), caption: str = ""
) -> Picture:
    """Every mine and number of a field, or of a window on one, with a ring on the start."""
    rings = [] if start is None else [start]
    return Picture(cells, LOOKS, rings=rings, origin=origin, caption=caption)


def position_picture(
    view: View,
    *,
    mines: Mask | None = None,
    exploded: Sequence[Cell] = (),
    marked: Mask | None = None,
    rings: Sequence[Cell] = (),
    caption: str = "",
) -> Picture:
    """What a player sees.

    `mines` uncovers the mines and crosses out wrong flags. `marked` highlights opened cells, such
    as those of the last click or those that a hint rests on.
    """
    kinds = _view_kinds(view, marked)
    if mines is not None:
        flagged = view == FLAG
        kinds[mines & ~flagged] = MINE
        kinds[flagged & ~mines] = _kind(_WRONG_FLAG)
    for cell in exploded:
        kinds[cell] = _kind(_EXPLODED)
    return Picture(kinds, LOOKS, rings=rings, caption=caption)


def game_picture(game: Game) -> Picture:
    """What the player sees, and the mines once the game is over."""
    mines = None if game.state is State.PLAYING else game.field.mask
    start = game.field.start if game.laid else None
    rings = [start] if start is not None and game.view[start] < 0 else []
    return position_picture(game.view, mines=mines, exploded=game.exploded, rings=rings)


def board_picture(board: "Board", *, marked: Mask | None = None, caption: str = "") -> Picture:
    """All that a board holds; after a click (`marked`), no mines until the game is over."""
    if board.field is not None and board.view.max() < 0 and not board.exploded.any():
        return field_picture(board.field.cells, start=board.start, caption=caption)
    spoils = marked is not None and board.state is State.PLAYING
    mines = None if board.field is None or spoils else board.field.mask
    exploded = cells_where(board.exploded)
    return position_picture(
        board.view, mines=mines, exploded=exploded, marked=marked, caption=caption
    )


def analysis_picture(analysis: "Analysis") -> Picture:
    """The odds, with a ring on the cell that is explained and the numbers that it rests on."""
    about, view = analysis.explanation or analysis.hint, analysis.view
    marked = mask_of(about.numbers if about else (), view.shape)
    rings = [about.cell] if about else []
    caption = analysis.summary()
    if analysis.probabilities is not None:
        return odds_picture(
            view, analysis.probabilities, marked=marked, rings=rings, caption=caption
        )
    kinds = _view_kinds(view, marked)
    _mark_certain(kinds, view, analysis.risks)
    return Picture(kinds, LOOKS, rings=rings, keys=_CERTAIN_KEYS, caption=caption)


def review_picture(review: "Review", index: int | None = None) -> Picture:
    """The odds before a move, with a ring on it: by default the first mistake, or else the end."""
    from gridwise.mines.solver.odds import probabilities

    index = review.first_mistake if index is None else index
    if index is None:
        return game_picture(review.before(len(review)))
    game = review.before(index)
    odds, rings = probabilities(game.view, game.count), [review[index].move.cell]
    picture = odds_picture(game.view, odds, rings=rings, caption=f"Before move {index + 1:,}.")
    flagged = game.view == FLAG
    picture.kinds[flagged] = np.where(odds[flagged] == 0, _kind(_WRONG_FLAG), _kind(_FLAG))
    return picture


def odds_picture(
    view: View,
    odds: np.ndarray[Any, np.dtype[np.float64]],
    *,
    marked: Mask | None = None,
    rings: Sequence[Cell] = (),
    caption: str = "",
) -> Picture:
    """A position with each hidden cell's chance of a mine, in percent."""
    kinds = _view_kinds(view, marked)
    hidden = view < 0
    kinds[hidden] = _kind(HEAT_LOOKS[0]) + heat_levels(odds[hidden], 1)
    _mark_certain(kinds, view, odds)
    return Picture(
        kinds,
        LOOKS,
        # Two digits always, so never taken for a count; and never 0 or 100 unless certain.
        label=lambda row, col: f"{min(max(round(100 * odds.item(row, col)), 1), 99):02}",
        rings=rings,
        keys=_CERTAIN_KEYS,
        scale=heat_scale("Chance of a mine", "0%", "100%"),
        caption=caption,
    )


def letter_look(symbol: str) -> Look:
    """How a cell of a letter board, or of a counts board, is drawn."""
    others = {"E": _HIDDEN, "M": _MINE, "X": _EXPLODED, "B": _NUMBERS[0]}
    return others.get(symbol) or _NUMBERS[int(symbol)]


def _mark_certain(kinds: Codes, view: View, odds: np.ndarray[Any, np.dtype[np.float64]]) -> None:
    kinds[(view < 0) & (odds == 0)] = _kind(_SAFE)
    kinds[(view < 0) & (odds == 1)] = _kind(_CERTAIN_MINE)


def _view_kinds(view: View, marked: Mask | None) -> Codes:
    kinds = view.astype(np.uint8)
    kinds[view < 0] = _kind(_HIDDEN)
    kinds[view == FLAG] = _kind(_FLAG)
    if marked is not None:
        kinds[marked & (kinds < MINE)] += _kind(_JUST_OPENED[0])
    return kinds
