"""Pictures of Minesweeper: a field, a position and the chances of a mine."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gridwise.core.arrays import Codes, Floats, Mask
from gridwise.core.cells import Cell
from gridwise.core.grids import cells_where, mask_of
from gridwise.mines.field import FLAG, MINE, View
from gridwise.mines.game import Game, State
from gridwise.mines.symbols import POSITION
from gridwise.picture.colours import (
    FAINT,
    GREEN,
    INK,
    OPEN,
    PALE_GREEN,
    PALE_RED,
    PAPER,
    RED,
    Colour,
)
from gridwise.picture.description import HEAT_LOOKS, Look, Picture, Scale, heat_levels

if TYPE_CHECKING:
    from gridwise.mines import Analysis, Board, Review

HIGHLIGHT = Colour("#fff0b3", "#38321f")
_NUMBER_INKS = (
    INK,
    Colour("#2350d8", "#85adff"),
    Colour("#17773b", "#74d693"),
    Colour("#cb2d22", "#ff8d84"),
    Colour("#52299e", "#c5a5ff"),
    Colour("#92400e", "#f2b56b"),
    Colour("#0b7285", "#63d3e3"),
    INK,
    FAINT,
)
_NUMBERS = [Look(OPEN, ink, str(count or " ")) for count, ink in enumerate(_NUMBER_INKS)]

HIDDEN_LOOK = Look(
    Colour("#bcc8ee", "#46537f"), FAINT, ".", "blank", description="hidden", raised=True
)
FLAG_LOOK = HIDDEN_LOOK._replace(
    ink=Colour("#c93416", "#ff9270"), text="F", icon="flag", description="flag"
)
WRONG_FLAG_LOOK = Look(PALE_RED, RED, "!", "cross", description="wrong flag", raised=True)
SAFE_LOOK = Look(PALE_GREEN, GREEN, "S", "tick", description="hidden, safe")
_CERTAIN_MINE = Look(RED, PAPER, "*", "mine", description="hidden, a mine")
"""Darker than any odds, since a large heat map has no icons."""
_MINE = Look(Colour("#c9ceda", "#313a58"), INK, "*", "mine", description="mine")
_EXPLODED = Look(RED, PAPER, "X", "mine", description="exploded mine")
_CERTAIN_KEYS = (SAFE_LOOK, "safe"), (_CERTAIN_MINE, "certain mine")
_MARKED_NUMBERS = [look._replace(fill=HIGHLIGHT, marked=True) for look in _NUMBERS]

# The numbers and the mine come first, so that a field's cells index these as they are.
LOOKS = (
    *_NUMBERS,
    *(_MINE, HIDDEN_LOOK, FLAG_LOOK, WRONG_FLAG_LOOK, _EXPLODED, SAFE_LOOK, _CERTAIN_MINE),
    *_MARKED_NUMBERS,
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
        kinds[flagged & ~mines] = _kind(WRONG_FLAG_LOOK)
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
    is_playing = marked is not None and board.state is State.PLAYING
    mines = None if board.field is None or is_playing else board.field.mask
    exploded = cells_where(board.exploded)
    return position_picture(
        board.view, mines=mines, exploded=exploded, marked=marked, caption=caption
    )


def analysis_picture(analysis: "Analysis") -> Picture:
    """The odds, with a ring on the cell that is explained and the numbers that it rests on."""
    about, view = analysis.explanation or analysis.hint, analysis.view
    marked = mask_of(about._cited if about else (), view.shape)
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
    picture.kinds[flagged] = np.where(odds[flagged] == 0, _kind(WRONG_FLAG_LOOK), _kind(FLAG_LOOK))
    return picture


def odds_picture(
    view: View,
    odds: Floats,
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
        label=lambda row, col: percent_text(round(100 * odds.item(row, col))),
        rings=rings,
        keys=_CERTAIN_KEYS,
        scale=Scale("Chance of a mine", "0%", "100%"),
        caption=caption,
    )


def percent_text(percent: int) -> str:
    """Two digits always, so never taken for a count; and never 0 or 100, which mean certain."""
    return f"{min(max(percent, 1), 99):02}"


def letter_look(symbol: str) -> Look:
    """How a cell of a letter board, or of a counts board, is drawn."""
    others = {"E": HIDDEN_LOOK, "M": _MINE, "X": _EXPLODED, "B": _NUMBERS[0]}
    return others.get(symbol) or _NUMBERS[int(symbol)]


def position_looks() -> dict[str, Look]:
    """For a page that paints a position: each symbol's look, and its look in a contradiction.

    The symbol d is a cell of a screenshot that is in doubt.
    """
    looks = dict(zip(POSITION.decode(), [*_NUMBERS, _MINE, FLAG_LOOK, HIDDEN_LOOK], strict=True))
    looks["d"] = Look(HIGHLIGHT, INK, "?", description="in doubt", raised=True)
    return looks | {
        f"{symbol} clashes": look._replace(
            fill=PALE_RED, outline=RED, description=f"{look.description}, clashes"
        )
        for symbol, look in looks.items()
    }


def _mark_certain(kinds: Codes, view: View, odds: Floats) -> None:
    kinds[(view < 0) & (odds == 0)] = _kind(SAFE_LOOK)
    kinds[(view < 0) & (odds == 1)] = _kind(_CERTAIN_MINE)


def _view_kinds(view: View, marked: Mask | None) -> Codes:
    kinds = view.astype(np.uint8)
    kinds[view < 0] = _kind(HIDDEN_LOOK)
    kinds[view == FLAG] = _kind(FLAG_LOOK)
    if marked is not None:
        kinds[marked & (kinds < MINE)] += _kind(_MARKED_NUMBERS[0])
    return kinds
