"""Saved games and best times, in the user's data folder. docs/play.md describes the files.

Each game and each record is a file of its own, so two games at once never write the same one.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from gridwise.core.atomic import replacing
from gridwise.core.limits import MAX_SAVE_SIZE
from gridwise.core.text import printable
from gridwise.mines.field import PRESETS
from gridwise.mines.replays import Replay
from gridwise.mines.saved import saved_recording
from gridwise.play import saves
from gridwise.play.round import Round, Setup
from gridwise.play.saves import Record

VERSION = 1
RECORDS_KEPT = 10
GAMES_KEPT = 100

T = TypeVar("T")


def data_folder() -> Path:
    from platformdirs import user_data_path

    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen / "gridwise" if chosen.is_absolute() else user_data_path("gridwise", False)


class Store:
    """A disk error never ends a game: it becomes one of the `notices`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._told = 0
        self._locks: dict[str, BaseFileLock] = {}

    def take_notices(self) -> str:
        """Those that have not been shown yet."""
        new, self._told = self.notices[self._told :], len(self.notices)
        return printable(" ".join(new))

    def resume(self, wanted: Round | None = None) -> Round | None:
        """The latest saved game that nobody else is playing; with `wanted`, one of its kind."""
        for path in self._latest_first("games"):
            if not self._lock(path.stem):
                continue
            saved = self._read(path, "game", saves.round_from)
            if saved and (wanted is None or saved.answers(wanted)):
                saved.name = path.stem
                return saved
            self._unlock(path.stem)
        return None

    def resume_named(self, name: str) -> Round | None:
        """The saved game of this name, unless somebody else is playing it."""
        path = next((path for path in self._files("games") if path.stem == name), None)
        if path is None or not self._lock(name):
            return None
        if saved := self._read(path, "game", saves.round_from):
            saved.name = name
        else:
            self._unlock(name)
        return saved

    def choose(self, wanted: Round | None, *, new: bool = False) -> Round:
        """The game to play: a saved one of this kind, unless `new`. With nothing `wanted`, the
        latest saved game, or else a new one at the last level."""
        if wanted is not None and wanted.given is None:
            self.remember(wanted.setup)
        fresh = wanted or Round(self.last_setup() or Setup(*PRESETS["beginner"]))
        return (None if new else self.resume(wanted)) or fresh

    def save(self, played: Round) -> bool:
        """Keep a game that is under way, and forget any other. True if it is kept."""
        if not played.under_way:
            self.forget(played)
            return False
        self._lock(played.name)
        return self._write(self._game_path(played.name), "game", saves.round_data(played))

    def leave(self, played: Round) -> bool:
        """Save a game, and let another terminal resume it."""
        kept = self.save(played)
        self._unlock(played.name)
        return kept

    def forget(self, played: Round) -> None:
        # Once it is unlocked, the file may be another terminal's.
        if played.name in self._locks:
            with suppress(OSError):
                self._game_path(played.name).unlink()
        self._unlock(played.name)

    def finish(self, played: Round) -> None:
        """Keep a game that has ended, among the latest."""
        path = self.folder / "finished" / f"{played.name}.json"
        if self._write(path, "game", saves.round_data(played)):
            for old in self._latest_first("finished")[GAMES_KEPT:]:
                with suppress(OSError):
                    old.unlink()

    def last_finished(self) -> Replay | None:
        recordings = (
            self._read(path, "game", saved_recording) for path in self._latest_first("finished")
        )
        return next(filter(None, recordings), None)

    def records(self, setup: Setup) -> list[Record]:
        """The best times for a preset, fastest first."""
        return [record for record, _ in self._records(setup)][:RECORDS_KEPT]

    def add_record(self, setup: Setup, seconds: float, three_bv: int, board: str) -> int | None:
        """The time's place among the best, from 1; None if it is not kept."""
        record = Record(round(seconds, 3), three_bv, date.today().isoformat(), board)
        path = self.folder / _records_folder(setup) / f"{os.urandom(6).hex()}.json"
        if not self._write(path, "record", record._asdict()):
            return None
        paths = [path for _, path in self._records(setup)]
        for beaten in paths[RECORDS_KEPT:]:
            with suppress(OSError):
                beaten.unlink()
        return paths.index(path) + 1 if path in paths[:RECORDS_KEPT] else None

    def last_setup(self) -> Setup | None:
        return self._read(self.folder / "level.json", "level", saves.setup_from)

    def remember(self, setup: Setup) -> None:
        path = self.folder / "level.json"
        # Reading sets a damaged file aside; one that stays unread is not ours to replace.
        last = self.last_setup()
        if last != setup and (last or not os.path.lexists(path)):
            self._write(path, "level", saves.setup_data(setup))

    def _records(self, setup: Setup) -> list[tuple[Record, Path]]:
        paths = self._files(_records_folder(setup))
        return sorted(
            (r, path) for path in paths if (r := self._read(path, "record", saves.record_from))
        )

    def _latest_first(self, folder: str) -> list[Path]:
        return sorted(self._files(folder), key=_changed_at, reverse=True)

    def _files(self, folder: str) -> Iterator[Path]:
        with suppress(OSError):
            yield from (self.folder / folder).glob("*.json")

    def _game_path(self, name: str) -> Path:
        return self.folder / "games" / f"{name}.json"

    def _read(self, path: Path, kind: str, parse: Callable[[Any], T]) -> T | None:
        try:
            with path.open("rb") as stream:
                data = json.loads(stream.read(MAX_SAVE_SIZE))
            if saves.typed(data["version"], int) > VERSION:
                self._notice(f"{path} is from a newer gridwise, and is left as it is.")
                return None
            if (data["format"], data["version"]) != (f"gridwise-{kind}", VERSION):
                raise ValueError("not this format")
            return parse(data)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._notice(f"Cannot read {path}: {error.strerror}.")
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            self._set_aside(path)
        return None

    def _set_aside(self, path: Path) -> None:
        aside = path.with_name(f"{path.stem}-{os.urandom(2).hex()}.damaged")
        try:
            path.rename(aside)
            self._notice(f"A damaged file was set aside as {aside}.")
        except OSError as error:
            self._notice(f"{path} is damaged, and cannot be set aside: {error.strerror}.")

    def _write(self, path: Path, kind: str, data: dict[str, Any]) -> bool:
        text = json.dumps({"format": f"gridwise-{kind}", "version": VERSION, **data})
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as stream:
                stream.write(text.encode() + b"\n")
        except OSError as error:
            self._notice(f"Cannot save in {self.folder}: {error.strerror}.")
            return False
        return True

    def _notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def _lock(self, name: str) -> bool:
        """False if another terminal has the game. The system unlocks it when that one dies."""
        if name not in self._locks:
            path = self._game_path(name).with_suffix(".lock")
            lock = FileLock(path, thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                return False
            except (OSError, NotImplementedError):
                pass  # Nobody can save here, or the file system has no locks.
            self._locks[name] = lock
        return True

    def _unlock(self, name: str) -> None:
        if lock := self._locks.pop(name, None):
            with suppress(OSError):
                lock.release()
                if not self._game_path(name).exists():
                    Path(lock.lock_file).unlink()


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _records_folder(setup: Setup) -> str:
    return f"records/{setup.preset}-{setup.kind}"
