"""One game as a player has it: the board, the clock, and whether its time may be a record."""

import os
from typing import NamedTuple

from gridwise.core.checks import argument_error, check_int
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_GAME_SIDE
from gridwise.core.stopwatch import Stopwatch
from gridwise.mines.dealing import check_room
from gridwise.mines.field import PRESETS, Field
from gridwise.mines.formats.replays import Replay
from gridwise.mines.game import Game, State
from gridwise.mines.grades import DIFFICULTIES, check_difficulty


class Setup(NamedTuple):
    """The kind of board that a player asks for."""

    rows: int
    cols: int
    mines: int
    no_guess: bool = True
    difficulty: str | None = None
    """A grade, which only a no-guess board can have."""

    @property
    def preset(self) -> str | None:
        """The name of its size, if that has one."""
        return next((name for name, size in PRESETS.items() if size == self[:3]), None)

    @property
    def title(self) -> str:
        return (self.preset or f"{self.rows}x{self.cols}").capitalize()

    @property
    def kind(self) -> str:
        """Best times are kept apart by this."""
        return self.difficulty or ("no-guess" if self.no_guess else "classic")

    def simpler(self) -> "Setup":
        """What to offer when no such board is found: any grade, or else a classic board."""
        return self._replace(no_guess=self.difficulty is not None, difficulty=None)

    def next_kind(self) -> "Setup":
        """No-guess, classic, then each grade, and round again."""
        kinds: list[tuple[bool, str | None]] = [(True, None), (False, None)]
        kinds += [(True, grade) for grade in DIFFICULTIES]
        no_guess, difficulty = kinds[(kinds.index(self[3:]) + 1) % len(kinds)]
        return self._replace(no_guess=no_guess, difficulty=difficulty)

    def checked(self) -> "Setup":
        """Raises GridError unless a game can have this size and kind."""
        rows, cols = check_int(self.rows, "rows", least=1), check_int(self.cols, "cols", least=1)
        if max(rows, cols) > MAX_GAME_SIDE:
            size = f"{quote(rows)}x{quote(cols)}"
            raise GridError(f"a game has at most {MAX_GAME_SIDE:,} cells a side, not {size}")
        check_room(rows, cols, check_int(self.mines, "the count of mines"))
        if self.difficulty is None:
            return self
        if not self.no_guess:
            raise argument_error("difficulty", "is for no-guess boards, not for classic ones")
        return self._replace(difficulty=check_difficulty(self.difficulty))


class Round:
    """Its mines are laid at the first click, unless a seed or a given field decides them."""

    def __init__(self, setup: Setup, *, seed: int | None = None, given: Field | None = None):
        self.setup = setup
        self.seed = None if seed is None else check_int(seed, "seed")
        self.given = given
        self.name = os.urandom(6).hex()
        """Names its saved file."""
        self.game: Game | None = None
        self.clock = Stopwatch()
        self.times: list[float | None] = []
        """The clock at each move so far, where that is known."""
        self.no_guess = setup.no_guess and given is None
        """Logic alone is known to win."""
        self.difficulty = setup.difficulty
        """The grade that the board is known to have."""
        self.idle_clicks = 0
        """Clicks that changed nothing."""
        self.assisted = seed is not None or given is not None
        """The player had help, or could have known the board."""
        self.helped_at: int | None = None
        """How many moves were made before the first help. Only those tell of the player."""
        self.repeats: str | None = None
        """The name of the unfinished game whose board this one starts again."""
        self.abandoned = False
        """The player left it for a new game, so it is resumed only by name."""
        self.save_error = ""
        """Why the latest attempt to save it failed."""
        self.end_saved = False
        self.place: int | None = None
        """A win's place among the best times, once it is saved."""

    @property
    def state(self) -> State:
        return State.PLAYING if self.game is None else self.game.state

    @property
    def under_way(self) -> bool:
        """There is play that would be lost with it."""
        if self.game is None or self.game.state is not State.PLAYING:
            return False
        return self.clock.running or self.clock.seconds > 0 or len(self.game.moves) > 1

    @property
    def level(self) -> Setup:
        """What the board is known to be. A given board may be of any kind."""
        return self.setup._replace(no_guess=self.no_guess, difficulty=self.difficulty)

    @property
    def is_ranked(self) -> bool:
        return self.setup.preset is not None and not self.assisted

    def recording(self) -> Replay:
        """The game itself, not a copy, with its time and clicks."""
        assert self.game is not None
        moves = len(self.game.moves)
        recording = Replay(self.game, round(self.clock.seconds, 3), moves + self.idle_clicks)
        return recording._timed([*self.times, *[None] * (moves - len(self.times))])

    def time_moves(self) -> None:
        """Note the clock for the moves that have just been made."""
        assert self.game is not None
        self.times += [round(self.clock.seconds, 3)] * (len(self.game.moves) - len(self.times))

    def take_help(self) -> None:
        """The player has been shown something that the board does not show."""
        self.assisted = True
        if self.helped_at is None:
            self.helped_at = len(self.game.moves) if self.game else 0

    def begin(self, field: Field) -> None:
        """Open the field's start, which is the one move that cannot be undone."""
        assert field.start is not None
        self.game = Game(field)
        self.game.reveal(field.start)
        self.clock, self.times = Stopwatch(), [0.0]

    def again(self) -> "Round":
        """The same board from its start."""
        assert self.game is not None
        played = Round(self.setup, seed=self.seed, given=self.given)
        played.no_guess, played.difficulty = self.no_guess, self.difficulty
        played.take_help()
        played.repeats = self.name if self.under_way else self.repeats
        played.begin(self.game.field)
        return played

    def undo(self) -> bool:
        """Take back a move. False if there is none."""
        if self.game is None or len(self.game.moves) <= 1:
            return False
        action, kept = self.game.moves[-1].action, len(self.game.moves) - 1
        self.game.undo()
        del self.times[kept:]
        if action == "flag":  # It showed nothing, so this is no more than a second click on it.
            self.idle_clicks += 2
        else:
            self.take_help()
        if self.helped_at is not None:
            self.helped_at = min(self.helped_at, kept)
        self.end_saved, self.place = False, None
        return True

    def answers(self, wanted: "Round") -> bool:
        """Is this a game that the player who asks for `wanted` means to come back to?"""
        if wanted.given is None:
            return self.given is None and (self.level, self.seed) == (wanted.setup, wanted.seed)
        return self.given == wanted.given
