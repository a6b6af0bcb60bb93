"""What a session says as a game begins and ends. The solver's words are in advice.py."""

from typing import NamedTuple

from gridwise.core.text import counted
from gridwise.mines.clicks import three_bv
from gridwise.mines.field import Field
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.play.advice import ODDS_KEY
from gridwise.mines.play.round import Round, Setup

MAX_ID_SHOWN = 150
"""Characters of a game ID on the screen."""

STARTED = "The start is open. The clock runs from your first move."


class Prompts(NamedTuple):
    """The texts that name a screen's controls or symbols. The defaults are the terminal's."""

    first_move: str = "Click any cell, or press space: the first one is always safe."
    resumed: str = "Your saved game is resumed. Press n for a new one."
    how_to_accept: str = "Press y for yes, l for another level, or space to try again."
    odds_key: str = ODDS_KEY


def offer_text(wanted: Setup, offered: Setup) -> str:
    """Asks whether another kind of board will do."""
    missed = f"No {wanted.kind} board of this size with {counted(wanted.mines, 'mine')}"
    kind = "a no-guess board of any grade" if offered.no_guess else "one that may need guesses"
    return f"{missed} was found. Deal {kind} instead?"


def win_text(played: Round, field: Field) -> str:
    """The time, the speed and any place among the best times, in one line."""
    seconds, clicks = played.clock.seconds, three_bv(field)
    rate = f", {clicks / seconds:.2f} 3BV/s" if seconds >= 0.01 else ""
    text = f"Won in {seconds:.2f} s. 3BV {clicks:,}{rate}."
    if played.setup.preset and played.assisted:
        return f"{text} Assisted, so not ranked."
    if played.place == 1:
        return f"{text} A new best time!"
    return f"{text} Best time no. {played.place}." if played.place else text


def game_id_text(field: Field) -> str:
    board = game_id(field)
    return f"Game ID: {board if len(board) <= MAX_ID_SHOWN else 'c copies it; q prints it.'}"
