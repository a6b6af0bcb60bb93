"""Saved games and best times, in the user's data folder. See docs/internals/stored-files.md.

Each game and each record is a file of its own, so two games at once never write the same one.
"""

import os
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from gridwise.core.private import close_folder
from gridwise.core.text import printable
from gridwise.mines.clicks import three_bv
from gridwise.mines.field import PRESETS
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import State
from gridwise.mines.play import saves
from gridwise.mines.play.folder import DataFolder
from gridwise.mines.play.history import adding, archive
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.saves import Record, Unfinished

RECORDS_KEPT = 10
ABANDONED_KEPT = 100
_AFTER_UNDO = "-2"
"""Ends the name of the last ending of a game whose first was undone."""


class Store(DataFolder):
    """A disk error never ends a game. One in saving it is the `warning`; any other, a notice."""

    def __init__(self, folder: Path, unsaved: dict[str, Round] | None = None) -> None:
        super().__init__(folder)
        self.unsaved = {} if unsaved is None else unsaved
        """The games that were left while saving failed, by name. Stores may share them."""
        self._locks: dict[str, BaseFileLock] = {}

    def warning(self, played: Round) -> str:
        """Why this game, or one that was left, cannot be saved; "" if all are saved."""
        for each in played, *self.unsaved.copy().values():
            if each.save_error:
                what = "This game" if each is played else "An earlier game"
                return printable(f"{what} is not saved: {each.save_error}.")
        return ""

    def unfinished(self) -> list[Unfinished]:
        """The games that can be resumed, latest first."""
        unsaved = self.unsaved.copy()
        in_memory = [
            saves.unfinished_from(name, saves.round_data(played))
            for name, played in reversed(unsaved.items())
            if played.under_way
        ]
        on_disk = [
            self.read(path, "game", partial(saves.unfinished_from, path.stem))
            for path in sorted(self.files("games"), key=_changed_at, reverse=True)
            if path.stem not in unsaved
        ]
        return [*in_memory, *filter(None, on_disk)]

    def resume(self, wanted: Round | None = None) -> Round | None:
        """The latest saved game that is neither abandoned nor in play; with `wanted`, one of its
        kind."""
        for game in self.unfinished():
            if not game.abandoned and (saved := self._open(game.name, wanted)):
                return saved
        return None

    def resume_named(self, name: str) -> Round | None:
        """The saved game of this name, unless somebody else is playing it."""
        is_known = name in self.unsaved or any(path.stem == name for path in self.files("games"))
        return self._open(name) if is_known else None

    def choose(self, wanted: Round | None, *, new: bool = False) -> Round:
        """The game to play: a saved one of this kind, unless `new`. With nothing `wanted`, the
        latest saved game, or else a new one at the last level."""
        if wanted is not None and wanted.given is None:
            self.remember(wanted.setup)
        fresh = wanted or Round(self.last_setup() or Setup(*PRESETS["beginner"]))
        return (None if new else self.resume(wanted)) or fresh

    def save(self, played: Round) -> bool:
        """Write a game that is under way or has ended. False if that fails."""
        try:
            if played.under_way:
                self._lock(played.name)
                self.write(self._game_path(played.name), "game", saves.round_data(played))
            elif played.state is not State.PLAYING and not played.end_saved:
                self._finish(played)
        except OSError as error:
            played.save_error = f"{error.strerror} in {self.folder}"
            return False
        played.save_error = ""
        if played.repeats and played.under_way:
            self._unrank(played.repeats)
            played.repeats = None
        return True

    def leave(self, played: Round) -> bool:
        """Save a game, and let another terminal resume it. True if it is there to resume."""
        if saved := self.save(played):
            self.unsaved.pop(played.name, None)
        else:
            self.unsaved[played.name] = played
        self._unlock(played.name)
        return saved and played.under_way

    def abandon(self, played: Round) -> None:
        """Leave a game for a new one. It is kept, but resumed only by name."""
        played.abandoned = played.under_way
        if self.leave(played):
            for old in [game for game in self.unfinished() if game.abandoned][ABANDONED_KEPT:]:
                self._delete(old.name)

    def retry(self) -> None:
        """Try again to save the games that were left while saving failed."""
        for name, played in self.unsaved.copy().items():
            if self._lock(name):
                self.leave(played)

    def finished(self, name: str) -> Round | None:
        """The game of this name as it last ended, unless it has been taken up again."""
        for ending in name + _AFTER_UNDO, name:
            if played := archive.read_game(self, ending, saves.finished_from):
                played.name = name
                return None if self._game_path(name).exists() else played
        return None

    def records(self, setup: Setup) -> list[Record]:
        """The best times for a preset, fastest first."""
        return [record for record, _ in self._records(setup)][:RECORDS_KEPT]

    def add_record(self, setup: Setup, seconds: float, three_bv: int, board: str) -> int | None:
        """The time's place among the best, from 1; None if it is too slow. Raises OSError."""
        record = Record(round(seconds, 3), three_bv, date.today().isoformat(), board)
        path = self.folder / _records_folder(setup) / f"{os.urandom(6).hex()}.json"
        self.write(path, "record", record._asdict())
        paths = [path for _, path in self._records(setup)]
        for beaten in paths[RECORDS_KEPT:]:
            with suppress(OSError):
                beaten.unlink()
        return paths.index(path) + 1 if path in paths[:RECORDS_KEPT] else None

    def last_setup(self) -> Setup | None:
        """The level that was last chosen."""
        return self.read(self.folder / "level.json", "level", saves.setup_from)

    def remember(self, setup: Setup) -> None:
        """Save a level as the one that was last chosen."""
        path = self.folder / "level.json"
        # Reading sets a damaged file aside; one that stays unread is not ours to replace.
        last = self.last_setup()
        if last != setup and (last or not os.path.lexists(path)):
            try:
                self.write(path, "level", saves.setup_data(setup))
            except OSError as error:
                self.notice(f"Cannot save the level in {self.folder}: {error.strerror}.")

    def _open(self, name: str, wanted: Round | None = None) -> Round | None:
        if name in self._locks or not self._lock(name):
            return None
        path = self._game_path(name)
        saved = self.unsaved.get(name) or self.read(path, "game", saves.round_from)
        if saved and saved.state is State.PLAYING and (wanted is None or saved.answers(wanted)):
            self.unsaved.pop(name, None)
            saved.name, saved.abandoned = name, False
            return saved
        self._unlock(name)
        return None

    def _finish(self, played: Round) -> None:
        """The saved game is deleted last, once all that takes its place is written."""
        assert played.game is not None
        name, data = played.name, saves.round_data(played)
        if played.assisted and archive.has_game(self, name):
            # An undo must not erase the first ending, which has the player's own moves too.
            name, data = name + _AFTER_UNDO, data | {"helped_at": 0}
        adding.keep(self, name, data)
        if played.state is State.WON and played.is_ranked:
            field, seconds = played.game.field, played.clock.seconds
            played.place = self.add_record(played.level, seconds, three_bv(field), game_id(field))
        played.end_saved = True
        self._delete(played.name)

    def _unrank(self, name: str) -> None:
        """The player is seeing this game's board in another, and so may learn its mines."""
        if original := self.resume_named(name):
            original.assisted = True
            self.abandon(original)

    def _delete(self, name: str) -> None:
        if self._lock(name):
            with suppress(OSError):
                self._game_path(name).unlink()
            self._unlock(name)

    def _records(self, setup: Setup) -> list[tuple[Record, Path]]:
        return sorted(
            (record, path)
            for path in self.files(_records_folder(setup))
            if (record := self.read(path, "record", saves.record_from))
        )

    def _game_path(self, name: str) -> Path:
        return self.folder / "games" / f"{name}.json"

    def _lock(self, name: str) -> bool:
        """False if another terminal has the game. The system unlocks it when that one dies."""
        if name not in self._locks:
            path = self._game_path(name).with_suffix(".lock")
            lock = FileLock(path, thread_local=False)
            try:
                close_folder(self.folder)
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
