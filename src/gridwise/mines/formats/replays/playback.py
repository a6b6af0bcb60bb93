"""Turns recorded presses and releases of mouse buttons into the moves of a game."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from gridwise.core.cells import Cell, neighbours
from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_REPLAY_CLICKS
from gridwise.core.notices import FormatWarning, notify
from gridwise.mines.field import FLAG, Field
from gridwise.mines.game import Game, Move, State

_RECURSIONS = (
    ("chord",),
    ("chord", "reveal"),
    ("flag",),
    ("chord", "flag"),
    ("chord", "reveal", "flag"),
)
_SLACK_SECONDS = 1.5
"""Some clocks start at 1."""


class _Played(NamedTuple):
    game: Game
    """The game, played to its end with the moves that had an effect."""
    seconds: float
    """The time that it took, or 0 if that was not recorded."""
    clicks: int
    """Left clicks, right clicks and chords, whether or not they had an effect."""


class Replay(_Played):
    """A recorded game, from `read_recording`. It unpacks as `game, seconds, clicks`."""

    times: tuple[float | None, ...] = ()
    """The clock at each of the game's moves: None for a move, or empty for a game, without one."""

    def _timed(self, times: Iterable[float | None]) -> Self:
        self.times = tuple(times)
        return self


class Event(NamedTuple):
    time: float
    kind: str
    """A button (l, r or m), then c for a press, r for a release, or nothing for either.

    Also: cc presses both buttons, sc is a left press with Shift, pf is a flag that was set before
    the recording began, and mt turns question marks on or off.
    """
    x: int
    y: int


class Rules(NamedTuple):
    """Settings of the player's program that change what a click does."""

    question_marks: bool = False
    left_chords: bool = False
    chords_after: tuple[str, ...] = ()
    """The moves after which the program chords by itself, on and on, around what has changed."""


class Recording(NamedTuple):
    """What a replay file holds, in any format."""

    mines: list[list[bool]]
    total: int
    cell_size: int
    events: list[Event]
    seconds: float | None
    rules: Rules | None = None
    is_recursive: bool = False


def play_back(recording: Recording) -> Replay:
    """Where the file does not give the rules, those are taken under which the game ends on time."""
    field = _field(recording)
    if len(recording.events) > 2 * MAX_REPLAY_CLICKS:
        raise GridError(f"the replay is past the limit of {MAX_REPLAY_CLICKS:,} clicks")
    mistimed = []
    for rules in _possible_rules(recording):
        mouse = _Mouse(Game(field), rules)
        seconds = mouse.play(recording.events, recording.cell_size)
        stated = seconds if recording.seconds is None else recording.seconds
        if seconds is None or stated is None or seconds < 0:
            continue
        if stated >= 0 and abs(seconds - stated) <= _SLACK_SECONDS:
            return mouse.replay(stated)
        if recording.events[-1].time - mouse.time <= _SLACK_SECONDS:
            mistimed.append(mouse.replay(seconds))
    if mistimed:  # The game ends with its last click, so only the stated time is wrong.
        replay = mistimed[0]
        times = f"{recording.seconds:g} s, but its clicks take {replay.seconds:g} s"
        notify(f"the replay says {times}", FormatWarning)
        return replay
    if recording.is_recursive:
        raise GridError("the replay has recursive chords of a kind that gridwise cannot follow")
    if mouse.game.state is not State.PLAYING:
        raise GridError("the replay's clicks go on after its game has ended, by the usual rules")
    raise GridError(
        f"the replay's {mouse.clicks} clicks neither win nor lose the game: "
        "it was given up, or the file is cut off"
    )


def _possible_rules(recording: Recording) -> list[Rules]:
    every = [Rules(marks, chords) for chords, marks in product((False, True), repeat=2)]
    settings = [recording.rules] if recording.rules else every
    recursions = _RECURSIONS if recording.is_recursive else ((),)
    return [rules._replace(chords_after=moves) for moves in recursions for rules in settings]


def _field(recording: Recording) -> Field:
    if not any(recording.mines) or not recording.cell_size:
        raise GridError("the replay is damaged, or in a version that cannot be read: no board")
    field = Field.from_mask(recording.mines)
    if field.count != recording.total:
        raise GridError(
            f"the replay is damaged: it says {recording.total} mines, "
            f"but its board has {field.count}"
        )
    return field


class _Mouse:
    """The buttons, as in Windows: a flag is set on a press, and cells open on a release."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game = game
        self.clicks = 0
        self.time = 0.0
        """Of the last event that was played."""
        self._times: list[float] = []
        self._question_marks, self._left_chords, self._chords_after = rules
        self._questioned: set[Cell] = set()
        self._held: set[str] = set()
        self._on_release: str | None = "reveal"  # a recording may begin after the first press
        self._idle_right = False  # a right press did nothing, so it may be the start of a chord

    def play(self, events: list[Event], cell_size: int) -> float | None:
        """The seconds from the first opened cell to the end, or None if the game does not end."""
        rows, cols = self.game.field.shape
        start = None
        for time, kind, x, y in events:
            row, col = y // cell_size, x // cell_size
            cell = (row, col) if 0 <= row < rows and 0 <= col < cols else None
            self.time = time
            self._handle(kind, cell)
            if start is None and cell and (self.game.view[cell] >= 0 or self.game.exploded):
                start = time
            clock = 0.0 if start is None else round(max(time - start, 0), 3)
            self._times += [clock] * (len(self.game._history) - len(self._times))
            if start is not None and self.game.state is not State.PLAYING:
                return time - start
        return None

    def replay(self, seconds: float) -> Replay:
        return Replay(self.game, round(seconds, 3), self.clicks)._timed(self._times)

    def _handle(self, kind: str, cell: Cell | None) -> None:
        if kind in ("l", "r", "m"):
            kind += "r" if kind in self._held else "c"
        match kind:
            case "lc" | "rc" | "mc":
                self._press(kind[0], cell)
            case "lr" | "rr" | "mr":
                self._release(kind[0], cell)
            case "cc" | "sc":
                self._held |= {"l", "r"} if kind == "cc" else {"l"}
                self._on_release = "chord"
            case "pf":
                self._mark(cell)
            case "mt":
                self._question_marks = not self._question_marks

    def _press(self, button: str, cell: Cell | None) -> None:
        self._held.add(button)
        if button == "m" or self._held >= {"l", "r"}:
            self._on_release = "chord"
        elif button == "l":
            self._on_release = "reveal"
        else:
            self._on_release = None
            self._idle_right = not self._mark(cell)

    def _release(self, button: str, cell: Cell | None) -> None:
        self._held.discard(button)
        action, idle_right = self._on_release, self._idle_right
        if action == "reveal" and button != "l":
            return
        self._on_release, self._idle_right = None, False
        if button == "m":
            action = "chord"
        if action == "chord":
            self.clicks += (cell is not None) - idle_right
        elif action == "reveal":
            self.clicks += 1
        if action is None or cell is None:
            return
        is_chord = action == "chord" or (self._left_chords and self.game.view[cell] >= 0)
        self._move(Move("chord" if is_chord else "reveal", cell))

    def _move(self, move: Move) -> None:
        if move.action not in self._chords_after:
            self.game.play(move)
            return
        shape = self.game.shape
        cells = list(neighbours(move.cell, shape)) if move.action == "flag" else []
        cells += self._opened_by(move)
        while cells:
            cells += self._opened_by(Move("chord", cells.pop()))

    def _opened_by(self, move: Move) -> list[Cell]:
        """Make a move, and list the numbers that it shows."""
        before = self.game.view > 0
        self.game.play(move)
        return [(row, col) for row, col in np.argwhere((self.game.view > 0) & ~before).tolist()]

    def _mark(self, cell: Cell | None) -> bool:
        """A right click. False if there is no hidden cell to mark."""
        self.clicks += 1
        if cell is None or self.game.view[cell] >= 0:
            return False
        if cell in self._questioned:
            self._questioned.remove(cell)
            return True
        if self._question_marks and self.game.view[cell] == FLAG:
            self._questioned.add(cell)
        self._move(Move("flag", cell))
        return True
