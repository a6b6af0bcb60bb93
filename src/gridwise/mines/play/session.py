"""The flow of play, apart from any screen: moves, advice, the bot, endings and saving."""

import copy
import time
from collections.abc import Callable
from typing import NamedTuple

from gridwise.core.cells import Cell, cell_name
from gridwise.mines.field import FLAG, Field
from gridwise.mines.game import Game, State
from gridwise.mines.play import advice, dealer, messages
from gridwise.mines.play.advice import Advice
from gridwise.mines.play.background import Worker
from gridwise.mines.play.messages import Prompts
from gridwise.mines.play.pictures import Marks, hidden_picture, play_picture
from gridwise.mines.play.round import Round, Setup
from gridwise.mines.play.store import Store
from gridwise.mines.play.walkthrough import Walkthrough
from gridwise.mines.solver.views import Risks
from gridwise.picture.description import Picture

BOT_PAUSE = 0.15
"""Seconds for which the bot shows each move before it makes it."""
SECONDS_BETWEEN_SAVES = 2
"""How often the clock and the bot's moves are saved. A player's move is saved at once."""
PATIENCE = 0.3
"""Seconds of thinking before the screen says so."""


class Offer(NamedTuple):
    """Another kind of board, in place of one that was not found."""

    setup: Setup
    click: Cell | None


class Session:
    """A round in play, with its hints, odds and bot.

    Args:
        worker: Makes a Worker that answers in the screen's thread.
        changed: Called after each change, with a cell to look at, if any.
    """

    def __init__(
        self,
        played: Round,
        store: Store,
        worker: Callable[[], Worker],
        changed: Callable[[Cell | None], None],
        prompts: Prompts | None = None,
    ) -> None:
        self.round = played
        self.store = store
        self.advice = Advice("")
        self.odds: Risks | None = None
        self.odds_on = False
        self.bot_on = False
        self.result = ""
        """A win in one line."""
        self.offer: Offer | None = None
        """It stands until the player accepts it or tries again."""
        self._changed = changed
        self._prompts = prompts or Prompts()
        self._deal_worker, self._hint_worker, self._odds_worker = worker(), worker(), worker()
        self._workers = self._deal_worker, self._hint_worker, self._odds_worker
        self._bot_due: float | None = None
        self._saved_at = time.monotonic()
        self._paused = False

    @property
    def busy(self) -> bool:
        """Whether a deal, a hint or the odds are being worked out."""
        return any(worker.busy for worker in self._workers)

    @property
    def dealing(self) -> bool:
        return self.round.game is None and self._deal_worker.busy

    @property
    def message(self) -> str:
        """The text under the board."""
        if self.dealing and self._deal_worker.waited > PATIENCE:
            return "Laying the mines..."
        if self.offer:
            question = messages.offer_text(self.round.setup, self.offer.setup)
            return f"{question} {self._prompts.how_to_accept}".strip()
        if max(self._hint_worker.waited, self._odds_worker.waited) > PATIENCE and not self.bot_on:
            return f"{self.advice.text} Thinking...".strip()
        return self.advice.text

    def picture(self) -> Picture:
        if self.round.game is None:
            return hidden_picture(self.round.setup.rows, self.round.setup.cols)
        return play_picture(self.round.game, self.advice.marks, self.odds)

    def start(self) -> None:
        """Resume the round, open its given board, or wait for the first click."""
        played = self.round
        if played.game is not None:
            self.advice = Advice(self._prompts.resumed if played.under_way else messages.STARTED)
            played.clock.run(played.under_way)
            self._position_changed(played.game)
            self._save()  # so that it is the latest, and not abandoned
            self._changed(played.game.moves[-1].cell)
        elif played.given is not None:
            self._begin(played.given, messages.STARTED)
        elif played.seed is not None:
            self._deal(None)
        else:
            self._say(self._prompts.first_move)
        if (field := played.given) is not None and not played.no_guess:
            self._deal_worker.ask(lambda: dealer.grade_of(field), self._graded)

    def close(self) -> None:
        """Stop the clock, and ignore the answers that are still to come."""
        self.round.clock.run(False)
        for worker in self._workers:
            worker.drop()

    def pause(self) -> None:
        self._paused, self.bot_on = True, False
        self.round.clock.run(False)

    def unpause(self) -> None:
        self._paused = False
        self.round.clock.run(self.round.under_way)

    def tick(self) -> None:
        """Call this often: it moves the bot, saves the clock, and retries a failed save."""
        now = time.monotonic()
        if self.bot_on and self._bot_due is not None and now >= self._bot_due:
            self._bot_move()
        played = self.round
        is_behind = played.clock.running or played.save_error
        if is_behind and now - self._saved_at > SECONDS_BETWEEN_SAVES:
            self._save()
            if played.game and played.state is State.WON and played.end_saved:
                self._win(played.game)
                self._changed(None)

    def open(self, cell: Cell) -> None:
        """Open a hidden cell, or chord on a number."""
        if self.round.game is None:
            self._deal(cell)
        elif game := self._in_play():
            move = game.reveal if game.view[cell] < 0 else game.chord
            if move(cell) or game.exploded:
                self._player_moved(game)
            else:
                self.round.idle_clicks += 1

    def accept(self) -> None:
        """Take the offer, if there is one. The level becomes what was offered."""
        if offer := self.offer:
            played = self.round
            played.setup = offer.setup
            played.no_guess, played.difficulty = offer.setup.no_guess, offer.setup.difficulty
            self.store.remember(offer.setup)
            self._deal(offer.click)

    def flag(self, cell: Cell) -> None:
        if self.dealing:
            return
        if self.round.game is None:
            self._say("Open a cell first: the mines are laid around it.")
        elif (game := self._in_play()) and game.view[cell] < 0:
            game.flag(cell)
            self.round.time_moves()
            # Flags change no odds, and a hint stays up while its mines are being flagged.
            self.round.clock.run(True)
            if self.bot_on or not self.advice.is_hint:
                self.bot_on = False
                self.advice = self.advice if self.odds_on else Advice("")
            self._save()
            self._changed(None)

    def undo(self) -> None:
        if self.round.game is not None and self.round.undo():
            self._player_moved(self.round.game)
        else:
            self._say("There is no move to undo.")

    def hint(self) -> None:
        """Ask for a hint, or for the next stage of the one that is shown."""
        self.bot_on = False
        if stages := self.advice.later:
            self._advise(stages[0]._replace(later=stages[1:]))
        elif game := self._to_advise_on():
            view, count = game.view.copy(), game.field.count
            self._hint_worker.ask(lambda: advice.next_move(view, count), self._help)

    def review(self, then: Callable[[Walkthrough], object]) -> None:
        """Judge the moves of a game that has ended, and hand the result to `then`."""
        if self.round.state is State.PLAYING:
            self._say("The review comes when the game has ended.")
            return
        recording = copy.deepcopy(self.round.recording())

        def judged(found: Walkthrough | None) -> None:
            if found is None:
                self._say("This game is too large or too tangled to review here.")
            else:
                then(found)

        self._odds_worker.ask(lambda: Walkthrough.of(recording), judged)

    def toggle_odds(self) -> None:
        """A hint stays up."""
        kept = self.advice if self.advice.is_hint else Advice("")
        if self.odds_on:
            self.odds_on, self.odds, self.advice = False, None, kept
            self._odds_worker.drop()
            self._changed(None)
        elif game := self._to_advise_on():
            self.odds_on, self.advice = True, kept
            self._ask_odds(game)

    def toggle_bot(self, cursor: Cell) -> None:
        """Start or stop the bot. On a board with no mines yet, it begins at `cursor`."""
        self.bot_on = not self.bot_on and self.round.state is State.PLAYING
        self._bot_due = None
        if self.bot_on and self.round.game is None:
            self._deal(cursor)
        elif self.bot_on and (game := self._to_advise_on()):
            self._ask_bot(game)
        elif self._in_play():
            self._hint_worker.drop()
            self._say("The bot has stopped.")

    def _in_play(self) -> Game | None:
        return self.round.game if self.round.state is State.PLAYING else None

    def _to_advise_on(self) -> Game | None:
        if self.round.game is None:
            self._say("Any cell will do: the first one is always safe.")
        return self._in_play()

    def _helped(self) -> None:
        """Called as help is shown, not as it is asked for: a stray key may show none."""
        if self.round.helped_at is None:
            self.round.take_help()
            self._save()

    def _say(self, text: str) -> None:
        self.advice = Advice(text)
        self._changed(None)

    def _save(self) -> None:
        self.store.save(self.round)
        self._saved_at = time.monotonic()

    def _deal(self, click: Cell | None) -> None:
        if self.dealing:
            return
        setup, seed = self.round.setup, self.round.seed
        if seed is not None:
            click = None  # the seed alone decides the board

        def dealt(field: Field | None) -> None:
            if field is None:
                self.offer, self.bot_on = Offer(setup.simpler(), click), False
                self._changed(None)
            else:
                self._begin(field, "" if click else messages.STARTED, timed=click is not None)

        self.offer = None
        self._deal_worker.ask(lambda: dealer.deal(setup, click, seed), dealt)
        self._say("")

    def _begin(self, field: Field, text: str, *, timed: bool = False) -> None:
        self.round.begin(field)
        assert self.round.game is not None
        self.round.clock.run(timed)
        self.advice = Advice(text)
        self._position_changed(self.round.game)
        self._save()
        self.round.clock.run(self.round.clock.running and not self._paused)
        self._changed(None if timed else field.start)

    def _graded(self, grade: str | None) -> None:
        self.round.no_guess, self.round.difficulty = grade is not None, grade
        self._changed(None)

    def _player_moved(self, game: Game) -> None:
        self.bot_on, self.advice = False, Advice("")
        self.round.clock.run(True)
        self._position_changed(game)
        self._save()
        self._changed(None)

    def _position_changed(self, game: Game) -> None:
        self._hint_worker.drop()
        self._odds_worker.drop()
        self._bot_due, self.result = None, ""
        self.round.time_moves()
        if game.state is State.PLAYING:
            if self.odds_on:
                self._ask_odds(game)
            if self.bot_on:
                self._ask_bot(game)
            return
        self.round.clock.run(False)
        self.bot_on, self.odds = False, None
        self._save()
        if game.state is State.WON:
            self._win(game)
        else:
            self._lose(game)

    def _help(self, given: Advice) -> None:
        self._helped()
        self._advise(given)

    def _advise(self, given: Advice) -> None:
        self.advice = given
        marked = [*given.cells, *given.marks.numbers]
        self._changed(marked[0] if marked and self._in_play() else None)

    def _ask_odds(self, game: Game) -> None:
        view, count = game.view.copy(), game.field.count

        def show(risks: Risks | None) -> None:
            self.odds = risks
            if risks is not None:
                self._helped()
            if not (self.advice.is_hint or self.bot_on):
                self.advice = Advice(advice.odds_text(view, risks, self._prompts.odds_key))
            self._changed(None)

        self._odds_worker.ask(lambda: advice.odds(view, count), show)

    def _ask_bot(self, game: Game) -> None:
        view, count = game.view.copy(), game.field.count

        def chosen(turn: Advice) -> None:
            self._bot_due = time.monotonic() + BOT_PAUSE
            self._help(turn)

        self._hint_worker.ask(lambda: advice.bot_turn(view, count), chosen)

    def _bot_move(self) -> None:
        game = self.round.game
        assert game is not None
        for cell in self.advice.cells:
            if game.view[cell] == FLAG:
                game.flag(cell)
            game.reveal(cell)
        self.advice = self.advice._replace(marks=Marks())
        self.round.clock.run(True)
        self._position_changed(game)
        self._changed(None)

    def _lose(self, game: Game) -> None:
        field, moves, mine = game.field, game.moves, game.exploded[0]
        self.advice = Advice(f"Lost: {cell_name(mine)} was a mine.")
        self._hint_worker.ask(lambda: advice.after_loss(field, moves, mine), self._advise)

    def _win(self, game: Game) -> None:
        self.result = messages.win_text(self.round, game.field)
        self.advice = Advice(f"{self.result}\n{messages.game_id_text(game.field)}")
