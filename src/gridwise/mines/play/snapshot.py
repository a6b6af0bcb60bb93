"""What a player may see of a game, as JSON data. The mines are in it only once the game is over."""

import numpy as np

from gridwise.core.types import JsonObject
from gridwise.mines.field import HIDDEN
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import State
from gridwise.mines.play.session import Session
from gridwise.mines.symbols import POSITION, text_rows
from gridwise.picture.browser import to_dict


def snapshot(session: Session) -> JsonObject:
    played, game = session.round, session.round.game
    rows, cols, mines_left = played.setup[:3]
    view = np.full((rows, cols), HIDDEN) if game is None else game.view
    marks = session.advice.marks
    if game is not None:
        mines_left = 0 if game.state is State.WON else game.mines_left
    return {
        "id": played.name,
        "setup": played.level._asdict(),
        "offer": session.offer and session.offer.setup.kind,
        "dealing": session.dealing,
        "state": str(played.state),
        "cells": list(text_rows(view, POSITION)),
        "mines_left": mines_left,
        "moves": 0 if game is None else len(game.moves),
        "seconds": played.clock.seconds,
        "running": played.clock.running,
        "under_way": played.under_way,
        "assisted": played.assisted,
        "busy": session.busy,
        "message": session.result or session.message,
        "warning": session.store.warning(played),
        "picture": to_dict(session.picture()),
        "focus": next(iter([*marks.safe, *marks.guess, *marks.numbers]), None),
        "more_hint": bool(session.advice.later),
        "odds_on": session.odds_on,
        "board": game_id(game.field) if game and game.state is not State.PLAYING else None,
    }
