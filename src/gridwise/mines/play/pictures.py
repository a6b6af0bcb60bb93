"""The board of a game in play, with what the solver has to say laid over it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.grids import mask_of
from gridwise.mines.field import FLAG, HIDDEN, Mask, View
from gridwise.mines.game import Game, State
from gridwise.mines.pictures import LOOKS, letter_look, odds_picture, position_picture
from gridwise.picture.description import INK, PAPER, Look, Picture, darker


class Marks(NamedTuple):
    """The cells that a hint speaks of."""

    safe: Sequence[Cell] = ()
    guess: Sequence[Cell] = ()
    numbers: Sequence[Cell] = ()
    mines: Sequence[Cell] = ()


_SAFE = Look("#0f7d3a", PAPER, "S", marked=True)
_GUESS = Look("#c9a7f5", INK, "?", marked=True)
_KNOWN_MINE = Look("#ffc9c2", INK, "*", "mine", marked=True)
_FLAGGED = {
    _SAFE: Look("#ffd9a8", "#9c0d0d", "!", "cross", marked=True),
    _GUESS: _GUESS._replace(text="F", icon="flag"),
    _KNOWN_MINE: Look("#ffc9c2", "#9c0d0d", "F", "flag", marked=True),
}
"""A mark never hides a flag."""
_LOOKS = (*LOOKS, *_FLAGGED, *_FLAGGED.values())
_GLYPHS = {".": " ", "F": "⚑", "*": "✱", "!": "✗", "X": "✱"}
_FLAG = Look("#4c535d", "#ffb3a7", "⚑", "flag")
"""A flag is one small character, so its whole cell stands out."""


def hidden_picture(rows: int, cols: int, *, colour: bool) -> Picture:
    """A board before its mines are laid."""
    kinds = np.full((rows, cols), _LOOKS.index(letter_look("E")), np.uint8)
    return Picture(_chequered(kinds), _looks(colour))


def play_picture(
    game: Game,
    marks: Marks,
    odds: np.ndarray[Any, np.dtype[np.float64]] | None,
    *,
    colour: bool,
) -> Picture:
    """With `colour`, the text may go beyond ASCII, and a hidden cell is told by its fill alone."""
    view, mines = game.view, None
    if game.state is State.WON:
        view = np.where(view == HIDDEN, np.int8(FLAG), view)
    elif game.state is State.LOST:
        mines = game.field.mask
    marked = mask_of(marks.numbers, view.shape)
    picture = position_picture(view, mines=mines, exploded=game.exploded, marked=marked)
    kinds, label = picture.kinds, picture.label
    if odds is not None and game.state is State.PLAYING:
        heat, near = odds_picture(view, odds), frontier(view)
        np.copyto(kinds, heat.kinds, where=view == HIDDEN)
        kinds[(view == FLAG) & (odds == 0)] = _LOOKS.index(_FLAGGED[_SAFE])

        # The cells far from any number share one figure, and a wall of it would hide the rest.
        def label(row: int, col: int) -> str:
            return heat.label(row, col) if near[row, col] else " " if colour else "."

    for look, cells in (_KNOWN_MINE, marks.mines), (_SAFE, marks.safe), (_GUESS, marks.guess):
        for cell in cells:
            if cell not in game.exploded:
                kinds[cell] = _LOOKS.index(_FLAGGED[look] if view[cell] == FLAG else look)
    return Picture(_chequered(kinds), _looks(colour), label)


def frontier(view: View) -> Mask:
    """The hidden cells that touch an opened one."""
    opened = np.pad(view >= 0, 1)
    opened = opened[:-2] | opened[1:-1] | opened[2:]
    near: Mask = (opened[:, :-2] | opened[:, 1:-1] | opened[:, 2:]) & (view < 0)
    return near


def _chequered(kinds: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    kinds[::2, 1::2] += len(_LOOKS)
    kinds[1::2, ::2] += len(_LOOKS)
    return kinds


@cache
def _looks(colour: bool) -> Sequence[Look]:
    looks = _LOOKS
    if colour:
        looks = tuple(map(_with_glyph, looks))
    return (*looks, *(look._replace(fill=darker(look.fill)) for look in looks))


def _with_glyph(look: Look) -> Look:
    if look.icon == "flag" and not look.marked:
        return _FLAG
    return look._replace(text=_GLYPHS.get(look.text or "", look.text))
