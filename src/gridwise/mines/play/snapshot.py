"""What a player may see of a game, as JSON data. The mines are in it only once the game is over."""

from typing import Any

import numpy as np

from gridwise.mines.coach.review import Review
from gridwise.mines.field import FLAG, HIDDEN, View
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import Game, State
from gridwise.mines.play.pictures import frontier
from gridwise.mines.play.session import Session
from gridwise.mines.solver.views import Risks

POSITION_SYMBOLS = b"012345678?FH"
"""Indexed by a view's values, of which FLAG and HIDDEN count from the end."""
_CODES = np.frombuffer(POSITION_SYMBOLS, np.uint8)


def snapshot(session: Session) -> dict[str, Any]:
    played, game = session.round, session.round.game
    rows, cols, count = played.setup[:3]
    odds = None if game is None or session.odds is None else _near_odds(game.view, session.odds)
    return {
        "id": played.name,
        "setup": played.level._asdict(),
        "offer": session.offer and session.offer.setup.kind,
        "dealing": session.dealing,
        "state": str(played.state),
        "cells": ["H" * cols] * rows if game is None else game_rows(game),
        "mines_left": count if game is None else game.mines_left * (game.state is not State.WON),
        "moves": 0 if game is None else len(game.moves),
        "seconds": played.clock.seconds,
        "running": played.clock.running,
        "under_way": played.under_way,
        "assisted": played.assisted,
        "busy": session.busy,
        "message": session.result or session.message,
        "warning": session.store.warning(played),
        "marks": {
            name: [*map(list, some)] for name, some in session.advice.marks._asdict().items()
        },
        "more_hint": bool(session.advice.later),
        "odds_on": session.odds_on,
        "odds": odds,
        "board": game_id(game.field) if game and game.state is not State.PLAYING else None,
    }


def game_rows(game: Game) -> list[str]:
    """H is hidden and F a flag. After a loss, M is a mine, X one that was hit, ! a wrong flag."""
    view = game.view
    codes = _CODES[view]
    if game.state is State.WON:
        codes[view == HIDDEN] = ord("F")
    elif game.state is State.LOST:
        codes[game.field.mask & (view == HIDDEN)] = ord("M")
        codes[~game.field.mask & (view == FLAG)] = ord("!")
        for cell in game.exploded:
            codes[cell] = ord("X")
    return [row.tobytes().decode() for row in codes]


def review_data(judged: Review) -> dict[str, Any]:
    """The review, with each move's [row, col, symbol] changes, for a page to step through."""
    data, game = judged.to_dict(), judged.before(0)
    for entry, judgement in zip(data["moves"], judged, strict=True):
        game.play(judgement.move)
        view = game.view
        changed = game.changed.tolist()
        entry["changes"] = [[row, col, chr(_CODES[view[row, col]])] for row, col in changed]
        entry["notable"] = judgement.is_notable
    return data | {"summary": judged.summary(), "cells": game_rows(game)}


def _near_odds(view: View, risks: Risks) -> dict[str, Any]:
    """The cells that touch no number all have one risk."""
    near = frontier(view)
    far = risks[(view < 0) & ~near]
    rows, cols = np.nonzero(near)
    listed = zip(rows.tolist(), cols.tolist(), risks[near].tolist(), strict=True)
    return {"near": [*map(list, listed)], "far": float(far[0]) if far.size else None}
