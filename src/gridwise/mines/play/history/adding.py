"""Puts a game into the history. It is judged there and then, so that no listing has to."""

import hashlib
import json
import time

from gridwise.core.errors import GridError
from gridwise.core.notices import notify
from gridwise.core.types import FilePath, JsonObject
from gridwise.formats.source import Document, Source
from gridwise.mines.formats.games import SAVED_GAME, has_moves, json_object, recording_in
from gridwise.mines.formats.replays import Replay
from gridwise.mines.formats.replays.detect import FORMATS
from gridwise.mines.game import Game
from gridwise.mines.play.folder import DAMAGE, DataFolder
from gridwise.mines.play.history import archive
from gridwise.mines.play.history.finished import FinishedGame, game_from
from gridwise.mines.play.history.judging import SECONDS_TO_JUDGE, replay_data, summarise

SECONDS_AT_THE_END = 0.5
"""To judge a game as it ends, while its player waits. One that takes longer is judged when it is
first listed."""


def add_to_history(
    source: Source | Game | Replay, *, folder: FilePath | None = None
) -> FinishedGame:
    """Add a finished game that was played elsewhere. One that is there already is not added twice.

    Args:
        source: A `Game`, a `Replay`, or the path, open file or bytes of a replay or a saved game.
        folder: A data folder. By default, your own.
    """
    if isinstance(source, Game | Replay):
        return _add(replay_data(source), folder)
    document = Document.open(source)
    with document.naming_messages():
        return add_document(document, folder)


def add_document(document: Document, folder: FilePath | None = None) -> FinishedGame:
    if not has_moves(document):
        raise GridError(f"expected a replay (.{', .'.join(FORMATS)}) or a saved game")
    data, saved = replay_data(recording_in(document)), json_object(document.data)
    if saved.get("format") == SAVED_GAME:  # It keeps its level, its date, and whether it had help.
        data = {key: value for key, value in saved.items() if key != "summary"}
        try:
            game_from("", summarise({"ended": 0} | data, 0))
        except DAMAGE:
            raise GridError("this saved game is damaged") from None
    return _add(data, folder)


def keep(
    files: DataFolder, name: str, data: JsonObject, seconds: float = SECONDS_AT_THE_END
) -> JsonObject:
    """Write a finished game, and return its summary. Raises OSError."""
    data, path = {"ended": time.time()} | data, archive.game_path(files, name)
    files.write(path, "game", data)  # first, so that being stopped while judging loses nothing
    summary = summarise(data, seconds)
    if summary["judged"]:
        archive.index(files, name, files.write(path, "game", data | {"summary": summary}), summary)
    return summary


def _add(data: JsonObject, folder: FilePath | None) -> FinishedGame:
    played = json.dumps([data["board"], data["seconds"], data["moves"]])
    name = hashlib.sha256(played.encode()).hexdigest()[:12]
    with archive.opened(folder) as files:
        # A saved game may be one of this folder's own, under another name.
        if archive.has_game(files, name) or not data.get("replay"):
            for game in archive.listed(files):
                is_same = (game.board, game.seconds or 0) == (data["board"], data["seconds"])
                if game.id == name or (is_same and not data.get("replay")):
                    notify("this game is in the history already")
                    return game
        return game_from(name, keep(files, name, data, SECONDS_TO_JUDGE), files.folder)
