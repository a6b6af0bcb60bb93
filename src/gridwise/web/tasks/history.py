"""Finished games, statistics and drills. `folder` is the player's own."""

from pathlib import Path

import gridwise
from gridwise.core.cells import Cell
from gridwise.core.types import JsonObject
from gridwise.formats.source import Document
from gridwise.mines.play.pictures import Marks
from gridwise.picture import browser
from gridwise.web.errors import RequestError, errors_about
from gridwise.web.tasks import progress
from gridwise.web.tasks.inputs import check_sides
from gridwise.web.tasks.mines import review_recording


def overview(folder: Path, count: int) -> JsonObject:
    games = gridwise.mines.history(folder=folder, progress=progress.stage("Judging games"))
    return {
        "statistics": gridwise.mines.statistics(games).to_dict(),
        "games": [_listed(game) for game in games[:count]],
        "patterns": gridwise.mines.PATTERNS,
    }


def add(folder: Path, document: Document) -> JsonObject:
    from gridwise.mines.play.history.adding import add_document

    with errors_about("file"):
        try:
            return _listed(add_document(document, folder))
        except OSError as error:
            raise RequestError(422, f"This game is not saved: {error.strerror}.") from None


def review(folder: Path, name: str) -> JsonObject:
    game = next((each for each in gridwise.mines.history(folder=folder) if each.id == name), None)
    if game is None:
        raise RequestError(404, "Your history has no such game.")
    check_sides(*game.level[:2])
    return {"game": _listed(game), "review": review_recording(game.recording())}


def next_drill(folder: Path, pattern: str | None) -> JsonObject:
    """`safe` and `mines` are the changes to the picture that mark each cell so."""
    drill = gridwise.mines.Drills(folder=folder).next(pattern)
    pictures = browser.PictureSeries(drill._picture())
    safe = pictures.add(drill._picture(Marks(safe=drill.cells)))
    mines = pictures.add(drill._picture(Marks(mines=drill.cells)))
    return drill.to_dict() | {"picture": pictures.to_dict(), "safe": safe, "mines": mines}


def answer_drill(folder: Path, drill: str, safe: list[Cell], mines: list[Cell]) -> JsonObject:
    drills = gridwise.mines.Drills(folder=folder)
    asked = drills.drill(drill)
    corrections = [
        {
            "text": each.text,
            "cell": each.explanation.cell,
            "picture": browser.to_dict(asked._picture(each._marks)),
        }
        for each in drills.answer(asked, safe=safe, mines=mines)
    ]
    return {"corrections": corrections, "meaning": gridwise.mines.PATTERNS[asked.pattern]}


def _listed(game: "gridwise.mines.FinishedGame") -> JsonObject:
    return game.to_dict() | {"outcome": game.outcome}
