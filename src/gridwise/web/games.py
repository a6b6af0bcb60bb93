"""The games that are open in browsers. Each is a `play.Session`, saved as the terminal saves it."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell
from gridwise.core.limits import MAX_CELLS_ONE_BY_ONE, MAX_WEB_GAMES, MAX_WEB_JOBS
from gridwise.mines.game import State
from gridwise.mines.replays import Replay
from gridwise.play.advice import SHORT_ODDS_KEY
from gridwise.play.round import Round, Setup
from gridwise.play.session import Session
from gridwise.play.snapshot import snapshot
from gridwise.play.store import Store
from gridwise.play.worker import Worker
from gridwise.web.problems import Problem, blaming

IDLE_SECONDS = 45
"""A game whose page has been silent for so long is saved, and left for anyone to resume."""

# For dealing, hints and odds. Large boards may take long, so they never have the others' places.
_SMALL_PLACES = threading.Semaphore(MAX_WEB_JOBS)
_LARGE_PLACES = threading.Semaphore(MAX_WEB_JOBS // 2)


class _Session(Session):
    INVITATION = "Open any cell: the first one is always safe."
    RESUMED = "Your saved game is resumed."
    HOW_TO_ACCEPT = ""
    ODDS_KEY = SHORT_ODDS_KEY


class Table:
    """One game, which any thread may use. Its methods may wait for the disk."""

    def __init__(self, played: Round, store: Store) -> None:
        self.lock = threading.RLock()
        self.revision = 0
        """Grows with each change, so that a page can wait for the next."""
        self.seen_at = time.monotonic()
        self.closed = False
        is_small = played.setup.rows * played.setup.cols <= MAX_CELLS_ONE_BY_ONE
        places = _SMALL_PLACES if is_small else _LARGE_PLACES
        self.session = _Session(played, store, lambda: Worker(self._call, places), self._changed)
        self._call(self.session.start)

    def state(self) -> dict[str, Any]:
        with self.lock:
            self.seen_at = time.monotonic()
            notice = self.session.store.take_notices()
            return snapshot(self.session) | {"revision": self.revision, "notice": notice}

    def act(self, action: str, cell: Cell | None) -> dict[str, Any] | None:
        """The state after a move. None if the move must be tried again: nothing was done."""
        session = self.session
        with self.lock, blaming("cell"):
            if self.closed:
                return None
            if session.dealing:  # the player has not seen the board, so the move is a blind one
                return self.state()
            if action in ("open", "flag"):
                move = session.open if action == "open" else session.flag
                move(check_cell(cell, session.round.setup[:2]))
            else:
                others = {
                    "undo": session.undo,
                    "hint": session.hint,
                    "odds": session.toggle_odds,
                    "accept": session.accept,
                }
                others[action]()
            return self.state()

    def recording(self) -> Replay:
        with self.lock:
            if self.session.round.state is State.PLAYING:
                raise Problem(409, "The review comes when the game has ended.")
            game, seconds, clicks = self.session.round.recording()
            copy = game.restarted()
            for move in game.moves:
                copy.play(move)
            return Replay(copy, seconds, clicks)

    def close(self, *, abandon: bool = False) -> None:
        with self.lock:
            if not self.closed:
                self.closed, store = True, self.session.store
                self.session.close()
                (store.abandon if abandon else store.leave)(self.session.round)

    def _call(self, function: Callable[[], None]) -> None:
        with self.lock:
            function()

    def _changed(self, _: Cell | None) -> None:
        self.revision += 1


class Games:
    """On loopback there is one player, "", whose folder is the terminal's."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._tables: dict[tuple[str, str], Table] = {}
        self._unsaved: dict[str, dict[str, Round]] = {}
        """Each player's `Store.unsaved`."""

    def store(self, player: str) -> Store:
        """Each table has its own, so that file locks keep tables apart as they do terminals."""
        folder = self._folder / "players" / player if player else self._folder
        return Store(folder, self._unsaved.setdefault(player, {}))

    def begin(self, player: str, setup: Setup | None, *, new: bool, seed: int | None) -> Table:
        """As `Store.choose` does, but a game that is open in another tab may be chosen too."""
        with blaming("mines"):
            wanted = None if setup is None else Round(setup.checked(), seed=seed)
        store = self.store(player)
        with self._lock:
            fitting = [
                table
                for (owner, _), table in self._tables.items()
                if owner == player and (played := table.session.round).under_way
                if wanted is None or played.answers(wanted)
            ]
            if fitting and not new:
                return max(fitting, key=lambda table: table.seen_at)
            return self._add(player, store.choose(wanted, new=new), store)

    def again(self, player: str, name: str) -> Table:
        """The same board from its start, in place of this game."""
        table = self.find(player, name)
        with table.lock:
            if table.session.round.game is None:
                return table
            played = table.session.round.again()
        self.abandon(player, name)
        with self._lock:
            return self._add(player, played, self.store(player))

    def find(self, player: str, name: str) -> Table:
        if (table := self._tables.get((player, name))) and not table.closed:
            return table
        with self._lock:
            if table := self._tables.get((player, name)):
                return table
            store = self.store(player)
            if (played := store.resume_named(name)) is None:
                raise Problem(404, "This game is over, or is open in a terminal.")
            return self._add(player, played, store)

    def abandon(self, player: str, name: str) -> None:
        self.find(player, name)
        self._close((player, name), abandon=True)

    def leave(self, player: str, name: str) -> None:
        """Stop the clock, and let a terminal resume the game. Any other stays for its review."""
        if (table := self._tables.get((player, name))) and table.session.round.under_way:
            self._close((player, name))

    def tidy(self) -> None:
        """Save the clocks, and leave the games whose pages are gone."""
        for key, table in self._tables.copy().items():
            if time.monotonic() - table.seen_at > IDLE_SECONDS:
                self.leave(*key)
            with table.lock:
                table.session.tick()
        self._retry_saves()

    def close(self) -> None:
        for key in self._tables.copy():
            self._close(key)
        self._retry_saves()

    def _retry_saves(self) -> None:
        with self._lock:
            for player in self._unsaved.copy():
                self.store(player).retry()

    def _add(self, player: str, played: Round, store: Store) -> Table:
        if len(self._tables) >= MAX_WEB_GAMES:
            self._close(min(self._tables, key=lambda key: self._tables[key].seen_at))
        table = self._tables[player, played.name] = Table(played, store)
        return table

    def _close(self, key: tuple[str, str], *, abandon: bool = False) -> None:
        with self._lock:
            if table := self._tables.pop(key, None):
                table.close(abandon=abandon)
