"""The game's screen: it shows a session, and passes on keys and clicks."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center
from textual.geometry import Size
from textual.widgets import Static

from gridwise.core.cells import Cell, cell_name
from gridwise.core.limits import MAX_GAME_SIDE
from gridwise.mines.formats.tatham import game_id
from gridwise.mines.game import State
from gridwise.mines.play.background import Worker
from gridwise.mines.play.pictures import hidden_picture
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.saves import clock_text
from gridwise.mines.play.session import SECONDS_BETWEEN_SAVES, Session
from gridwise.mines.play.store import Store
from gridwise.mines.solver.phrases import percent
from gridwise.tui.frame import KeyBar, TerminalApp
from gridwise.tui.play.board import BoardView
from gridwise.tui.play.pages import HELP, PAUSED, Levels, Page, SavedGames
from gridwise.tui.play.review import ReviewScreen

TICK = 0.05
_OTHER_LINES = 5
"""The status, three of message, and the keys."""
_KEYS = {
    "h": "Hint",
    "o": "Odds",
    "b": "Bot",
    "m": "Flag",
    "u": "Undo",
    "r": "Restart",
    "n": "New",
    "l": "Level",
    "question_mark": "Help",
    "q": "Quit",
}
_END_KEYS = {"v": "Review this game"} | {key: _KEYS[key] for key in _KEYS if key not in "hobm"}


class PlayApp(TerminalApp):
    CSS = """
    #status { height: 1; text-align: center; text-wrap: nowrap; }
    #board-area { height: 1fr; }
    #message { width: 78; max-width: 100%; min-height: 3; max-height: 50vh; text-align: center; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,w", "move(-1, 0)"),
        Binding("down,s", "move(1, 0)"),
        Binding("left,a", "move(0, -1)"),
        Binding("right,d", "move(0, 1)"),
        Binding("shift+up,W", "move(-5, 0)"),
        Binding("shift+down,S", "move(5, 0)"),
        Binding("shift+left,A", "move(0, -5)"),
        Binding("shift+right,D", "move(0, 5)"),
        Binding("pageup", "move(-20, 0)"),
        Binding("pagedown", "move(20, 0)"),
        Binding("home", f"move(0, -{MAX_GAME_SIDE})"),
        Binding("end", f"move(0, {MAX_GAME_SIDE})"),
        Binding("space,enter", "open"),
        Binding("f", "flag"),
        Binding("m", "flag_mode"),
        Binding("h", "hint"),
        Binding("o", "odds"),
        Binding("b", "bot"),
        Binding("u,ctrl+z", "undo"),
        Binding("r", "restart"),
        Binding("n,f2", "new"),
        Binding("l", "levels"),
        Binding("g", "games"),
        Binding("y", "accept"),
        Binding("v", "review"),
        Binding("c", "copy"),
        Binding("p", "pause"),
        Binding("question_mark,f1", "help"),
        Binding("q", "quit"),
    ]

    def __init__(self, played: Round, store: Store) -> None:
        super().__init__()
        self.store = store
        self.session = self._session_for(played)
        self.board = BoardView(self.session.picture(), colour=self.colour)
        self.flag_mode = False
        self.saved = False
        """Once the app has ended: there is a game to come back to."""
        self._status, self._message = Static(id="status"), Static(id="message", markup=False)
        self._keys, self._end_keys = KeyBar(_KEYS), KeyBar(_END_KEYS)
        self._aside = ""
        """Shown in place of the session's message, until the session changes."""
        self._notice = ""
        """From the store: shown until the next key or click."""
        self._has_left_game = any(game.abandoned for game in store.unfinished()[:1])
        """Until the next game is under way, the player is told how to get the last one back."""
        self._shown: tuple[object, ...] = ()

    def compose(self) -> ComposeResult:
        yield self._status
        yield Center(self.board, id="board-area")
        yield Center(self._message)
        yield self._keys
        yield self._end_keys

    def on_mount(self) -> None:
        self._start()
        self.set_interval(TICK, self._tick)
        self.set_interval(SECONDS_BETWEEN_SAVES, self.store.retry)

    def on_resize(self, event: events.Resize) -> None:
        if self.is_running:
            self._fit(event.size)

    def keep_work(self) -> None:
        self.session.close()
        self.store.retry()
        self.saved = self.store.leave(self.session.round)

    def on_key(self) -> None:
        self._notice = ""

    def on_board_view_moved(self) -> None:
        self._show_text()

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self._notice = ""
        game = self.session.round.game
        hidden = game is not None and game.view[event.cell] < 0
        if event.is_secondary != self.flag_mode and hidden:
            self.session.flag(event.cell)
        elif hidden or not event.is_secondary:
            self.session.open(event.cell)

    def action_move(self, down: int, right: int) -> None:
        row, col = self.board.cursor
        self.board.move_cursor((row + down, col + right))

    def action_open(self) -> None:
        self.board.scroll_to_cursor()
        self.session.open(self.board.cursor)

    def action_flag(self) -> None:
        self.session.flag(self.board.cursor)

    def action_flag_mode(self) -> None:
        self.flag_mode = not self.flag_mode
        self._tell(
            f"Flag mode is {'on: a click flags' if self.flag_mode else 'off: a click opens'}."
        )

    def action_hint(self) -> None:
        self.session.hint()

    def action_odds(self) -> None:
        self.session.toggle_odds()

    def action_bot(self) -> None:
        self.session.toggle_bot(self.board.cursor)

    def action_undo(self) -> None:
        self.session.undo()

    def action_restart(self) -> None:
        if self.session.round.game is not None:
            self._abandon_for(self.session.round.again())

    def action_new(self) -> None:
        played = self.session.round
        self._abandon_for(Round(played.setup if played.given else played.level))

    def action_accept(self) -> None:
        self.session.accept()

    def action_games(self) -> None:
        games = [game for game in self.store.unfinished() if game.name != self.session.round.name]
        if games:
            self.session.pause()
            self.push_screen(SavedGames(games), self._game_chosen)
        else:
            self._tell("There is no other unfinished game.")

    def action_levels(self) -> None:
        self.session.pause()
        self.push_screen(Levels(self.session.round.setup, self.store), self._level_chosen)

    def action_review(self) -> None:
        self.session.review(lambda walk: self.push_screen(ReviewScreen(walk, colour=self.colour)))

    def action_copy(self) -> None:
        if game := self.session.round.game:
            self.copy_to_clipboard(game_id(game.field))
            self._tell("The game ID is copied, if your terminal allows it.")

    def action_pause(self) -> None:
        self._cover(PAUSED)

    def action_help(self) -> None:
        self._cover(HELP)

    def _cover(self, markup: str) -> None:
        self.session.pause()
        self.push_screen(Page(markup), lambda _: self.session.unpause())

    def _level_chosen(self, setup: Setup | None) -> None:
        if setup is None or (
            self.session.round.answers(Round(setup)) and self.session.round.under_way
        ):
            self.session.unpause()
            return
        self._leave(self.store.leave)
        self._play(self.store.choose(Round(setup)))

    def _game_chosen(self, name: str | None) -> None:
        if name and (played := self.store.resume_named(name)):
            self._leave(self.store.leave)
            self._play(played)
            return
        self.session.unpause()
        if name:
            self._tell("That game is open in another terminal or in the browser.")

    def _abandon_for(self, played: Round) -> None:
        self._leave(self.store.abandon)
        self._play(played)

    def _leave(self, keep: Callable[[Round], object]) -> None:
        self.session.close()
        self._has_left_game |= self.session.round.under_way
        keep(self.session.round)

    def _session_for(self, played: Round) -> Session:
        return Session(played, self.store, lambda: Worker(self.call_later), self._changed)

    def _play(self, played: Round) -> None:
        self.session = self._session_for(played)
        self._start()

    def _start(self) -> None:
        rows, cols, *_ = self.session.round.setup
        self.board.show(hidden_picture(rows, cols))
        self._fit(self.size)
        self.board.move_cursor((rows // 2, cols // 2))
        self.session.start()

    def _fit(self, screen: Size) -> None:
        """Keep the status and the message next to the board, in the middle of the screen."""
        room = Size(screen.width, screen.height - _OTHER_LINES)
        wanted = self.board.fit(room)
        self._status.styles.margin = (max(room.height - wanted.height, 0) // 3, 0, 0, 0)
        assert self.board.parent is not None
        gap = 1 if wanted.height + 1 < room.height else 0
        self.board.parent.styles.max_height = wanted.height + gap

    def _tick(self) -> None:
        if self.is_running:
            self.session.tick()
            self._show_text()

    def _changed(self, look_at: Cell | None) -> None:
        game = self.session.round.game
        self._aside = ""
        self._has_left_game &= not self.session.round.under_way
        self.board.unlit = game.exploded if game else ()
        self.board.show(self.session.picture())
        if look_at is not None:
            self.board.move_cursor(look_at)
        self._show_text()

    def _tell(self, text: str) -> None:
        self._aside = text
        self._show_text()

    def _show_text(self) -> None:
        if not self.is_running:  # a message may arrive after the screens have closed
            return
        session = self.session
        if self.screen is self._status.screen and (notices := self.store.take_notices()):
            self._notice = notices
        more = "(h: more)" if session.advice.later and not self._aside else ""
        back = "Press g to go back to an unfinished game." if self._has_left_game else ""
        said = " ".join(filter(None, [self._aside or session.message, more, back, self._notice]))
        warning = Text(self.store.warning(session.round), "bold reverse")
        message = Text("\n").join(line for line in (warning, Text(said)) if line)
        self._keys.display = session.round.state is State.PLAYING
        self._end_keys.display = not self._keys.display
        shown = self._status_line(), message
        if shown != self._shown:
            self._status.update(shown[0], layout=False)
            if shown[1:] != self._shown[1:]:
                self._message.update(shown[1])
            self._shown = shown
        modes = {"o": session.odds_on, "b": session.bot_on, "m": self.flag_mode}
        self._keys.light(key for key, on in modes.items() if on)

    def _status_line(self) -> Text:
        played, cursor = self.session.round, self.board.cursor
        game, odds = played.game, self.session.odds
        left = played.setup.mines if game is None else game.mines_left
        where = cell_name(cursor)
        if game and odds is not None and game.view[cursor] < 0:
            where += f" {percent(odds[cursor])}"
        if played.state is not State.PLAYING:
            where += f" {played.state.upper()}"
        return Text.assemble(
            (played.setup.title, "bold"),
            ", no-guess" if played.no_guess else ", may need guesses",
            f", {played.difficulty}" if played.difficulty else "",
            "   Mines ",
            (f"{0 if played.state is State.WON else left:<3}", "bold"),
            "  Time ",
            (clock_text(played.clock.seconds), "bold"),
            f"   {where:<15}",
        )
