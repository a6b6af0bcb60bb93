"""Reads finished games, each from its file, and lists them through an index of their summaries.

The index only saves time: a game that it lacks is read from its own file, and added.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from gridwise.core.checks import check_callback
from gridwise.core.errors import GridError, quote
from gridwise.core.notices import notify
from gridwise.core.types import FilePath, JsonObject, Progress
from gridwise.mines.field import PRESETS
from gridwise.mines.play.folder import DAMAGE, DataFolder, check_type, data_folder
from gridwise.mines.play.history.finished import BestTime, FinishedGame, History, Level, game_from

if TYPE_CHECKING:
    from gridwise.mines.formats.replays import Replay

INDEX = "finished-index.jsonl"

T = TypeVar("T")


def history(*, folder: FilePath | None = None, progress: Progress | None = None) -> History:
    """List your finished games, the newest first: those of the terminal and of the app, and the
    replays that you added.

    Args:
        folder: A data folder. By default, your own.
        progress: A function that gets the games read and the games to read. Only those that are
            new to the history have to be, such as the games of an earlier release.
    """
    check_callback(progress)
    with opened(folder) as files:
        games = listed(files, progress)
        ranked = {game.board for game in games if not game.assisted}
        return History(games, _best_times(files, ranked))


def recording_of(name: str, *, folder: FilePath | None = None) -> "Replay":
    """The game with this `id`."""
    from gridwise.mines.formats.games import saved_recording

    with opened(folder) as files:
        recording = read_game(files, name, saved_recording)
    if recording is None:
        raise GridError(f"the history has no game {quote(name)}")
    return recording


@contextmanager
def opened(folder: FilePath | None) -> Iterator[DataFolder]:
    """For one call of the library, whose caller gets its notices."""
    files = DataFolder(data_folder() if folder is None else Path(folder))
    try:
        yield files
    finally:
        for notice in files.notices:
            notify(notice)


def has_game(files: DataFolder, name: str) -> bool:
    """A name may come from a request, so it must not be a path."""
    return re.fullmatch(r"\w[\w .()-]{0,99}", name) is not None and game_path(files, name).is_file()


def read_game(files: DataFolder, name: str, parse: Callable[[JsonObject], T]) -> T | None:
    return files.read(game_path(files, name), "game", parse) if has_game(files, name) else None


def listed(files: DataFolder, progress: Progress | None = None) -> list[FinishedGame]:
    """The newest first."""

    def entry(data: JsonObject) -> tuple[tuple[str, int], FinishedGame]:
        game = game_from(check_type(data["id"], str), data, files.folder)
        return (game.id, check_type(data["size"], int)), game

    indexed, sizes = dict(files.read_log(INDEX, "summary", entry)), _sizes(files)
    games = [indexed[key] for key in sizes if key in indexed]
    new = [key for key in sizes if key not in indexed]
    for done, (name, size) in enumerate(new, 1):
        if summary := files.read(game_path(files, name), "game", partial(_summary, files, name)):
            index(files, name, size, summary)
            games.append(game_from(name, summary, files.folder))
        if progress is not None:
            progress(done, len(new))
    return sorted(games, key=lambda game: (game.ended, game.id), reverse=True)


def _sizes(files: DataFolder) -> list[tuple[str, int]]:
    """Each game's name and size. A size shows a change and, unlike a date, outlasts copying."""
    sizes, folder = [], files.folder / "finished"
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.endswith(".json") and not entry.name.startswith("."):
                    with suppress(FileNotFoundError):
                        sizes.append((entry.name.removesuffix(".json"), entry.stat().st_size))
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        files.notice(f"Cannot read {folder}: {error.strerror}.")
    return sizes


def _summary(files: DataFolder, name: str, data: JsonObject) -> JsonObject:
    """The file's own, or else a new one. A file with no date was written as its game ended."""
    with suppress(*DAMAGE):
        game_from(name, data["summary"])
        return check_type(data["summary"], dict)
    from gridwise.mines.play.history.judging import summarise

    summary = summarise({"ended": game_path(files, name).stat().st_mtime} | data)
    game_from(name, summary)
    return summary


def index(files: DataFolder, name: str, size: int, summary: JsonObject) -> None:
    with suppress(OSError):
        files.append(INDEX, "summary", summary | {"id": name, "size": size})


def _best_times(files: DataFolder, boards_kept: set[str]) -> Iterator[BestTime]:
    from gridwise.mines.play.saves import record_from

    for preset, size in PRESETS.items():
        for path in files.files("records", f"{preset}-*/*.json"):
            record = files.read(path, "record", record_from)
            if record and record.board not in boards_kept:
                level = Level(*size, path.parent.name.removeprefix(f"{preset}-"))
                day = datetime.fromisoformat(f"{record.day}T00:00Z").timestamp()
                yield BestTime(level, day, record.seconds, record.three_bv)


def game_path(files: DataFolder, name: str) -> Path:
    return files.folder / "finished" / f"{name}.json"
