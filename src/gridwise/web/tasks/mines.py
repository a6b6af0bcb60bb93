"""Positions and reviews."""

from typing import cast

from typing_extensions import TypedDict

from gridwise.core.cells import Cell
from gridwise.core.errors import GridError
from gridwise.core.types import JsonObject
from gridwise.formats.source import Document
from gridwise.mines.coach.json_types import AnalysisJson, ReviewJson
from gridwise.mines.formats.replays import Replay
from gridwise.mines.play.pictures import Marks, advice_picture, hidden_picture, play_picture
from gridwise.mines.symbols import position_view
from gridwise.picture import browser
from gridwise.web.errors import errors_about
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import SECONDS, check_sides


class AnalyzeAnswer(AnalysisJson):
    """Without a total, `probabilities` is null, `safe` and `mines` hold for every total, and
    `usual_count` is the usual one, to confirm."""

    summary: str
    advice: list[str]
    key: str
    picture: JsonObject


class PositionAnswer(TypedDict):
    """`mines` is null unless the file gives the total. A file that `has_moves` can be reviewed.

    The `doubtful` cells of a screenshot are hidden in the position.
    """

    position: list[str]
    mines: int | None
    doubtful: list[list[int]]
    has_moves: bool


class ReviewAnswer(ReviewJson):
    """`picture` with each move's `changes` is the board before that move. `last_changes` then
    give the board at the end."""

    summary: list[str]
    picture: JsonObject
    last_changes: list[list[int | str]]


def analyze_position(position: list[str], mines: int | None, cell: Cell | None) -> AnalyzeAnswer:
    from gridwise.mines.coach.analysis import analyze
    from gridwise.mines.play.advice import SHORT_ODDS_KEY, odds_text

    with errors_about("position"):
        if len(set(map(len, position))) > 1:
            raise GridError("the rows must all be as long as each other")
        view = position_view(position)
        found = analyze(view, mines, cell=cell, timeout=SECONDS)
    key = "" if mines is None else odds_text(view, found.probabilities, SHORT_ODDS_KEY)
    return {
        **found.to_dict(),
        "summary": found.summary(),
        "advice": [*found.advice()],
        "key": key,
        "picture": browser.to_dict(advice_picture(found)),
    }


def read_position(
    document: Document, rows: int | None, cols: int | None, cut: str | None
) -> PositionAnswer:
    from gridwise.mines.formats import games
    from gridwise.mines.screenshots import Size

    with errors_about("file"):
        found = games.read_position(document, Size(rows, cols, cut))
        check_sides(*found.board.view.shape)
    return {
        "position": found.board.view_text().splitlines(),
        "mines": found.board.count,
        "doubtful": [list(cell) for cell in found.board.doubtful],
        "has_moves": found.has_moves,
    }


def review_file(document: Document) -> ReviewAnswer:
    from gridwise.mines.formats.games import recording_in

    with errors_about("file"):
        recording = recording_in(document)
        check_sides(*recording.game.shape)
        return review_recording(recording)


def review_recording(recording: Replay) -> ReviewAnswer:
    """The review, with the picture before each move, for a page to step through."""
    from gridwise.mines.coach.judge_moves import review

    judged = review(recording, timeout=SECONDS, progress=progress.stage("Judging moves"))
    data, game = judged.to_dict(), judged.before(0)
    pictures = browser.PictureSeries(hidden_picture(*game.shape))
    for entry, judgement in zip(data["moves"], judged, strict=True):
        changes = pictures.add(play_picture(game, Marks.of_judgement(judgement)))
        cast(JsonObject, entry).update(changes=changes, notable=judgement.is_notable)
        game.play(judgement.move)
    last_changes = pictures.add(play_picture(game, Marks()))
    return {
        **data,
        "summary": judged.summary(),
        "picture": pictures.to_dict(),
        "last_changes": last_changes,
    }
