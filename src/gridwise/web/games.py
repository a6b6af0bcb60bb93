"""The games that are open in browsers. Each is a `play.Session`, saved as the terminal saves it."""

import copy
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gridwise.core.cells import Cell
from gridwise.core.checks import check_cell
from gridwise.core.types import JsonObject
from gridwise.mines.formats.replays import Replay
from gridwise.mines.formats.tatham import parse_game_id
from gridwise.mines.game import Move, State
from gridwise.mines.play.advice import MAX_CELLS_ONE_BY_ONE, SHORT_ODDS_KEY, Advice
from gridwise.mines.play.background import Worker
from gridwise.mines.play.dealer import round_on
from gridwise.mines.play.messages import Prompts
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.session import Session
from gridwise.mines.play.snapshot import snapshot
from gridwise.mines.play.store import Store
from gridwise.web.access import OWNER
from gridwise.web.errors import RequestError, errors_about
from gridwise.web.limits import MAX_WEB_GAMES, MAX_WEB_GAMES_IN_ALL
from gridwise.web.shares import FOR_ALL, Places, ThreadPlaces
from gridwise.web.tasks.inputs import check_sides

IDLE_SECONDS = 45
"""A game whose page has been silent for so long is saved, and left for anyone to resume."""
FORGET_SECONDS = 3600
"""A player with no open game who has been silent for so long is dropped from memory."""

_PROMPTS = Prompts(
    first_move="Open any cell: the first one is always safe.",
    resumed="Your saved game is resumed.",
    how_to_accept="",
    odds_key=SHORT_ODDS_KEY,
)


class Help(NamedTuple):
    """What was on show when a game was left. Its file does not hold this."""

    moves: tuple[Move, ...]
    advice: Advice
    odds_on: bool


class OpenGame:
    """One game, which any thread may use. Its methods may wait for the disk."""

    def __init__(self, played: Round, store: Store, places: ThreadPlaces) -> None:
        self.lock = threading.RLock()
        self.revision = 0
        """Grows with each change, so that a page can wait for the next."""
        self.seen_at = time.monotonic()
        self.closed = False
        is_small = played.setup.rows * played.setup.cols <= MAX_CELLS_ONE_BY_ONE
        # Large boards may take long, so they never have the others' places.
        own = places.quick if is_small else places.slow
        self.session = Session(
            played, store, lambda: Worker(self._call, own), self._changed, _PROMPTS
        )
        self._call(self.session.start)

    @property
    def is_idle(self) -> bool:
        return time.monotonic() - self.seen_at > IDLE_SECONDS

    def state(self) -> JsonObject:
        """What the page shows. Asking for it counts as a sign of life."""
        with self.lock:
            self.seen_at = time.monotonic()
            notice = self.session.store.take_notices()
            return snapshot(self.session) | {"revision": self.revision, "notice": notice}

    def act(self, action: str, cell: Cell | None) -> JsonObject | None:
        """The state after a move. None if the move must be tried again: nothing was done."""
        session = self.session
        with self.lock, errors_about("cell"):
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
        """A copy of the finished game, which a later undo leaves alone."""
        with self.lock:
            if self.session.round.state is State.PLAYING:
                raise RequestError(409, "The review comes when the game has ended.")
            return copy.deepcopy(self.session.round.recording())

    def help_on_show(self) -> Help:
        with self.lock:
            session, game = self.session, self.session.round.game
            return Help(tuple(game.moves) if game else (), session.advice, session.odds_on)

    def show_again(self, earlier: Help) -> None:
        """A hint comes back only if nobody has moved since, as in a terminal they may."""
        with self.lock:
            if earlier.advice.is_hint and earlier.moves == self.help_on_show().moves:
                self.session.advice = earlier.advice
            if earlier.odds_on:
                self.session.toggle_odds()

    def close(self, *, abandon: bool = False) -> None:
        """Save the game and unlock its file. An abandoned one is resumed only by name."""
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


class Player:
    """One player's open games. Their lock and their limit concern no other player."""

    def __init__(self, folder: Path, places: ThreadPlaces) -> None:
        self.folder, self._places = folder, places
        self._lock = threading.RLock()
        self.games: dict[str, OpenGame] = {}
        self.unsaved: dict[str, Round] = {}
        self._help_left: dict[str, Help] = {}
        self.seen_at = time.monotonic()

    def store(self) -> Store:
        """Each game has its own, so that file locks keep games apart as they do terminals."""
        return Store(self.folder, self.unsaved)

    def begin(self, setup: Setup | None, *, new: bool, seed: int | None) -> OpenGame:
        """As `Store.choose` does, but a game that is open in another tab may be chosen too."""
        with errors_about("mines"):
            wanted = None if setup is None else Round(setup.checked(), seed=seed)
        return self._begin(wanted, new=new)

    def begin_on(self, board: str) -> OpenGame:
        """A game on the board of this game ID, or of a link that ends in one."""
        with errors_about("board"):
            field = parse_game_id(board)
            check_sides(*field.shape)
            wanted = round_on(field)
        return self._begin(wanted, new=False)

    def again(self, name: str) -> OpenGame:
        """The same board from its start, in place of this game."""
        game = self.find(name)
        with game.lock:
            if game.session.round.game is None:
                return game
            played = game.session.round.again()
        self.abandon(name)
        with self._lock:
            return self._add(played, self.store())

    def find(self, name: str) -> OpenGame:
        """The open game of this name. A saved one is resumed, and a finished one shown again."""
        if (game := self.games.get(name)) and not game.closed:
            return game
        with self._lock:
            if game := self.games.get(name):
                return game
            store = self.store()
            if (played := store.resume_named(name) or store.finished(name)) is None:
                raise RequestError(404, "This game is gone, or is open in a terminal.")
            return self._add(played, store)

    def abandon(self, name: str) -> None:
        self.find(name)
        self.close(name, abandon=True)

    def leave(self, name: str) -> None:
        """Stop the clock, and let a terminal resume the game. Any other stays for its review."""
        with self._lock:
            if (game := self.games.get(name)) and game.session.round.under_way:
                self._help_left[name] = game.help_on_show()
                if len(self._help_left) > MAX_WEB_GAMES:
                    del self._help_left[next(iter(self._help_left))]
                self.close(name)

    def close(self, name: str, *, abandon: bool = False) -> None:
        with self._lock:
            if game := self.games.pop(name, None):
                game.close(abandon=abandon)

    def tidy(self) -> None:
        """Save the clocks, and leave the games whose pages are gone."""
        for name, game in self.games.copy().items():
            if game.is_idle:
                self.leave(name)
            with game.lock:
                game.session.tick()
        self.retry_saves()

    def retry_saves(self) -> None:
        with self._lock:
            self.store().retry()

    def _begin(self, wanted: Round | None, *, new: bool) -> OpenGame:
        store = self.store()
        with self._lock:
            fitting = [
                game
                for game in self.games.values()
                if (played := game.session.round).under_way
                if wanted is None or played.answers(wanted)
            ]
            if fitting and not new:
                return max(fitting, key=lambda game: game.seen_at)
            return self._add(store.choose(wanted, new=new), store)

    def _add(self, played: Round, store: Store) -> OpenGame:
        if len(self.games) >= MAX_WEB_GAMES:
            self.close(min(self.games, key=lambda name: self.games[name].seen_at))
        game = self.games[played.name] = OpenGame(played, store, self._places)
        if earlier := self._help_left.pop(played.name, None):
            game.show_again(earlier)
        return game


class Players:
    """Everyone who plays. The owner's folder is the terminal's."""

    def __init__(self, folder: Path, share: Places) -> None:
        self._folder, self._share = folder, share
        self._places = ThreadPlaces(FOR_ALL)
        self._lock = threading.Lock()
        self._players: dict[str, Player] = {}

    def named(self, name: str) -> Player:
        with self._lock:
            if name not in self._players:
                folder = self._folder if name == OWNER else self._folder / "players" / name
                self._players[name] = Player(folder, ThreadPlaces(self._share, self._places))
            self._players[name].seen_at = time.monotonic()
            return self._players[name]

    def tidy(self) -> None:
        for name, player in self._players.copy().items():
            player.tidy()
            with self._lock:
                is_gone = time.monotonic() - player.seen_at > FORGET_SECONDS
                if is_gone and not player.games and not player.unsaved:
                    del self._players[name]
        self._free_memory()

    def close(self) -> None:
        for player in self._players.copy().values():
            for name in player.games.copy():
                player.close(name)
            player.retry_saves()

    def _free_memory(self) -> None:
        """Only a game whose page is gone is closed, so nobody can take one from its player."""
        everyone = self._players.copy().values()
        games = [(game, player) for player in everyone for game in player.games.copy().values()]
        games.sort(key=lambda each: each[0].seen_at, reverse=True)
        for game, player in games[MAX_WEB_GAMES_IN_ALL:]:
            if game.is_idle:
                player.close(game.session.round.name)
