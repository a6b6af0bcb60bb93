"""The board of a game in play, with what the solver has to say laid over it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from gridwise.core.arrays import Floats
from gridwise.core.cells import Cell
from gridwise.core.grids import mask_of
from gridwise.mines.coach.analysis import Analysis
from gridwise.mines.coach.review import Judgement
from gridwise.mines.field import FLAG, HIDDEN, View
from gridwise.mines.game import Game, State
from gridwise.mines.pictures import (
    HIGHLIGHT,
    SAFE_LOOK,
    WRONG_FLAG_LOOK,
    percent_text,
    position_picture,
)
from gridwise.mines.solver.numbers import beside
from gridwise.picture.colours import (
    GREEN,
    INK,
    PALE_PURPLE,
    PALE_RED,
    PAPER,
    PURPLE,
    RED,
    Colour,
    darker,
)
from gridwise.picture.description import HEAT_LOOKS, Look, Picture, heat_levels

_PROVEN_MINE = Look(PALE_RED, RED, "*", "mine", description="hidden, a mine")
_ASKED = Look(PALE_PURPLE, PURPLE, "?", raised=True, description="hidden, to be answered")
_HIGHLIGHT_OUTLINE = Colour("#c98a00", "#f3cd82")
_GLYPHS = {".": " ", "F": "⚑", "*": "✱", "!": "✗", "X": "✱"}
_TERMINAL_FLAG = Look("#4c535d", "#ffb3a7", "⚑", "flag")
"""A flag is one small character, so its whole cell stands out."""


class Marks(NamedTuple):
    """The cells that a hint speaks of."""

    safe: Sequence[Cell] = ()
    guess: Sequence[Cell] = ()
    numbers: Sequence[Cell] = ()
    mines: Sequence[Cell] = ()

    @classmethod
    def of_judgement(cls, judgement: Judgement) -> "Marks":
        """The better cell, and those that the reason rests on."""
        better = [judgement.better] if judgement.better else []
        safe, guess = (better, []) if judgement.better_risk == 0 else ([], better)
        return cls(safe, guess, judgement.numbers, judgement.mines)


def hidden_picture(rows: int, cols: int) -> Picture:
    """A board before its mines are laid."""
    return position_picture(np.full((rows, cols), HIDDEN, np.int8))


def play_picture(game: Game, marks: Marks, odds: Floats | None = None) -> Picture:
    """What the player sees. The mines are in it only once the game is over."""
    view, mines = game.view, None
    if game.state is State.WON:
        view = np.where(view == HIDDEN, np.int8(FLAG), view)
    elif game.state is State.LOST:
        mines = game.field.mask
    picture = position_picture(view, mines=mines, exploded=game.exploded)
    if odds is not None and game.state is State.PLAYING:
        picture = _with_odds(picture, view, odds)
    return _with_marks(picture, marks, spared=game.exploded)


def advice_picture(analysis: Analysis) -> Picture:
    """A position as it looks in play, with its hint, or a ring on the cell that is explained."""
    view, about = analysis.view, analysis.explanation or analysis.hint
    picture = _with_odds(position_picture(view), view, analysis.risks)
    picture = _with_marks(picture, Marks(numbers=about._cited if about else ()))
    if analysis.explanation:
        return replace(picture, rings=[analysis.explanation.cell])
    if hint := analysis.hint:
        return _with_marks(picture, Marks(guess=[hint.cell]) if hint.risk else Marks([hint.cell]))
    return picture


def drill_picture(view: View, asked: Sequence[Cell], marks: Marks) -> Picture:
    """A position with a question mark on each cell that is asked and not marked."""
    unmarked = set(asked).difference(marks.safe, marks.mines)
    picture = position_picture(view).restyled(mask_of(unmarked, view.shape), lambda _: _ASKED)
    return _with_marks(picture, marks)


def for_terminal(picture: Picture, *, colour: bool) -> Picture:
    """Chequered. With `colour`, text may go beyond ASCII, and a hidden cell shows only its fill."""
    looks = [_with_glyph(look) if colour else look for look in picture.looks]
    kinds = picture.kinds.astype(np.uint16)
    kinds[::2, 1::2] += len(looks)
    kinds[1::2, ::2] += len(looks)
    return replace(picture, kinds=kinds, looks=[*looks, *map(_shaded, looks)])


def _with_odds(picture: Picture, view: View, odds: Floats) -> Picture:
    """A cell whose odds are NaN stays as it is."""
    covered, near = view < 0, beside(view >= 0)
    picture = picture.restyled(covered & (odds == 0), _safe)
    picture = picture.restyled(covered & (odds == 1), _mine)
    percents = np.where(covered & (odds > 0) & (odds < 1), np.rint(100 * odds), -1).astype(np.int8)
    # The cells far from any number share one figure, and a wall of it would hide the rest.
    for cells, restyle in (near, _risk_shown), (~near, _risk_described):
        for percent in np.unique(percents[cells & (percents >= 0)]).tolist():
            picture = picture.restyled(cells & (percents == percent), partial(restyle, percent))
    return picture


def _with_marks(picture: Picture, marks: Marks, spared: Sequence[Cell] = ()) -> Picture:
    for cells, restyle in (
        (marks.numbers, _marked_number),
        (marks.mines, _marked_mine),
        (marks.safe, _marked_safe),
        (marks.guess, _marked_guess),
    ):
        if cells := [cell for cell in cells if cell not in spared]:
            picture = picture.restyled(mask_of(cells, picture.shape), restyle)
    return picture


# No figure or mark hides a flag.


def _safe(look: Look) -> Look:
    return WRONG_FLAG_LOOK if look.icon in ("flag", "cross") else SAFE_LOOK


def _mine(look: Look) -> Look:
    return look._replace(description="flag, a mine") if look.icon == "flag" else _PROVEN_MINE


def _risk_described(percent: int, look: Look) -> Look:
    return look._replace(description=f"{look.description}, {int(percent_text(percent))}% risk")


def _risk_shown(percent: int, look: Look) -> Look:
    heat = HEAT_LOOKS[heat_levels(np.array([percent]), 100)[0]]
    look = _risk_described(percent, look)._replace(fill=heat.fill)
    if look.icon == "flag":
        return look
    return look._replace(ink=INK, text=percent_text(percent), icon=None, small=True)


def _marked(look: Look, outline: str, meaning: str) -> Look:
    description = f"{look.description}, {meaning}"
    return look._replace(outline=outline, marked=True, raised=False, description=description)


def _marked_number(look: Look) -> Look:
    return _marked(look._replace(fill=HIGHLIGHT), _HIGHLIGHT_OUTLINE, "marked")


def _marked_safe(look: Look) -> Look:
    return _marked(_safe(look), GREEN, "marked as safe")


def _marked_mine(look: Look) -> Look:
    return _marked(_mine(look)._replace(fill=PALE_RED), RED, "marked as a mine")


def _marked_guess(look: Look) -> Look:
    if look.icon != "flag" and not look.small:
        look = look._replace(text="?", icon=None)
    return _marked(look._replace(fill=PALE_PURPLE, ink=PURPLE), PURPLE, "the best guess")


def _with_glyph(look: Look) -> Look:
    if look.icon == "flag" and not look.marked:
        return _TERMINAL_FLAG
    if look.outline and look.fill != HIGHLIGHT:  # a terminal has no outlines
        look = look._replace(fill=look.outline, ink=PAPER)
    return look._replace(text=_GLYPHS.get(look.text or "", look.text))


@lru_cache(maxsize=1024)
def _shaded(look: Look) -> Look:
    return look._replace(fill=darker(look.fill))
