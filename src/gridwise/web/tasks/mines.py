"""Positions and reviews."""

from typing import Any

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError
from gridwise.mines.formats.replays import Replay
from gridwise.mines.play.pictures import advice_picture
from gridwise.mines.play.snapshot import POSITION_SYMBOLS, review_data
from gridwise.picture import browser
from gridwise.web.errors import errors_about, sentences
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import SECONDS, check_sides, uploaded

_VALUES = dict(zip(POSITION_SYMBOLS.decode(), [*range(10), -2, -1], strict=True))


def analyze_position(position: list[str], mines: int | None, cell: Cell | None) -> dict[str, Any]:
    from gridwise.mines.coach.analysis import analyze
    from gridwise.mines.play.advice import SHORT_ODDS_KEY, odds_text

    with errors_about("position"):
        if len(set(map(len, position))) > 1:
            raise GridError("the rows must all be as long as each other")
        view = np.array([[_VALUES[symbol] for symbol in row] for row in position], np.int8)
        found = analyze(view, mines, cell=cell, timeout=SECONDS)
    key = "" if mines is None else odds_text(view, found.probabilities, SHORT_ODDS_KEY)
    return found.to_dict() | {
        "summary": found.summary(),
        "advice": [*found.advice()],
        "key": key,
        "picture": browser.to_dict(advice_picture(found)),
    }


def read_position(
    rows: int | None, cols: int | None, cut: str | None, **file: Any
) -> dict[str, Any]:
    from gridwise.mines.board import Board, to_symbols
    from gridwise.mines.formats.games import recording_in
    from gridwise.mines.formats.reading import board_with_extras
    from gridwise.mines.formats.replays import is_replay
    from gridwise.mines.screenshots import Size

    document = uploaded(**file)
    with errors_about("file"):
        if is_replay(document.data, document.name) or b'"moves"' in document.data:
            game = recording_in(document).game
            board, has_moves = Board.of(game), bool(game.moves)
        else:
            board, has_moves = board_with_extras(document, Size(rows, cols, cut))[0], False
        check_sides(*board.view.shape)
    return {
        "position": [row.tobytes().decode() for row in to_symbols(board, "mine")],
        "mines": board.count,
        "has_moves": has_moves,
        "notices": sentences(document.notices),
    }


def review_file(**file: Any) -> dict[str, Any]:
    from gridwise.mines.formats.games import recording_in

    with errors_about("file"):
        recording = recording_in(uploaded(**file))
        check_sides(*recording.game.shape)
        return review_recording(recording)


def review_recording(recording: Replay) -> dict[str, Any]:
    from gridwise.mines.coach.judge_moves import review

    return review_data(review(recording, timeout=SECONDS, progress=progress.stage("Judging moves")))
