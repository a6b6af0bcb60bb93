"""The rules of play over a field."""

from enum import StrEnum
from typing import Any, Literal, NamedTuple

import numpy as np

from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError, quote
from gridwise.core.notebook import Drawable
from gridwise.mines._cover import Cover
from gridwise.mines.field import FLAG, HIDDEN, MINE, Field, View


class State(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Move(NamedTuple):
    """A move as data: `action` names the method of Game that makes it."""

    action: Literal["reveal", "flag", "chord"]
    cell: Cell


class Game(Drawable):
    """One game of Minesweeper. A move that would change nothing is ignored, and not recorded."""

    def __init__(self, field: Field) -> None:
        if not isinstance(field, Field):
            raise GridError(
                f"a game needs a Field, from mines.generate or Field.from_mask, not {quote(field)}"
            )
        self._field = field
        self._cover = Cover(field.cells)
        self._flags: set[Cell] = set()
        self._exploded: tuple[Cell, ...] = ()
        self._history: list[tuple[Move, int]] = []  # with the cover's mark before each move
        self._view: View | None = None  # made on first use: a huge board may never need it

    @property
    def field(self) -> Field:
        return self._field

    @property
    def state(self) -> State:
        if self._exploded:
            return State.LOST
        won = self._cover.opened == self._field.cells.size - self._field.count
        return State.WON if won else State.PLAYING

    @property
    def view(self) -> View:
        """What a player sees: 0-8, HIDDEN and FLAG. Read-only, and it follows later moves."""
        if self._view is None:
            first = np.empty(self._field.shape, np.int8)
            self._cover.paint_all(first)
            for cell in self._flags:
                first[cell] = FLAG
            self._view = first
        view = self._view.view()
        view.setflags(write=False)
        return view

    @property
    def exploded(self) -> tuple[Cell, ...]:
        """The mines that lost the game. They stay HIDDEN in the view."""
        return self._exploded

    @property
    def mines_left(self) -> int:
        """Mines less flags, as the counter of a game shows it."""
        return self._field.count - len(self._flags)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for move, _ in self._history)

    def reveal(self, cell: Cell) -> int:
        """Open a hidden cell with no flag, and flood from a 0. Returns how many cells opened."""
        cell = check_cell(cell, self._field.shape)
        return self._open(Move("reveal", cell), [cell])

    def chord(self, cell: Cell) -> int:
        """On a number with just that many flags around it, open its other neighbours."""
        cell = check_cell(cell, self._field.shape)
        around = list(neighbours(cell, self._field.shape))
        flags = sum(near in self._flags for near in around)
        satisfied = self._is_open(cell) and flags == self._field.cells[cell]
        return self._open(Move("chord", cell), around) if satisfied else 0

    def flag(self, cell: Cell) -> None:
        """Put a flag on a hidden cell, or take it off."""
        cell = check_cell(cell, self._field.shape)
        if self.state is State.PLAYING and not self._is_open(cell):
            self._history.append((Move("flag", cell), self._cover.mark))
            self._toggle_flag(cell)

    def play(self, move: Move) -> None:
        """Make a move that is given as data, such as one of another game's `moves`."""
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise GridError(f"a move is an action and a cell, not {quote(move)}")
        action, cell = move
        if action not in ("reveal", "flag", "chord"):
            raise GridError(f"a move is 'reveal', 'flag' or 'chord', not {quote(action)}")
        getattr(self, action)(cell)

    def undo(self) -> bool:
        """Take back the last move, even one that ended the game. False if there is none."""
        if not self._history:
            return False
        move, mark = self._history.pop()
        if move.action == "flag":
            self._toggle_flag(move.cell)
        self._cover.rewind(mark, self._view)
        self._exploded = ()
        return True

    def _is_open(self, cell: Cell) -> bool:
        return self._cover.is_blocked(*cell) and cell not in self._flags

    def _toggle_flag(self, cell: Cell) -> None:
        self._flags ^= {cell}
        self._cover.toggle_flag(*cell)
        if self._view is not None:
            self._view[cell] = FLAG if cell in self._flags else HIDDEN

    def _open(self, move: Move, cells: list[Cell]) -> int:
        cover = self._cover
        hidden = [cell for cell in cells if not cover.is_blocked(*cell)]
        if not hidden or self.state is not State.PLAYING:
            return 0
        mark, before = cover.mark, cover.opened
        self._history.append((move, mark))
        for cell in hidden:
            if self._field.cells.item(cell) == MINE:
                self._exploded += (cell,)
            else:
                cover.open(*cell)
        if self._view is not None:
            cover.paint(mark, self._view)
        return cover.opened - before

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._field,), self.moves

    def __setstate__(self, moves: tuple[Move, ...]) -> None:
        for move in moves:
            self.play(move)

    def __str__(self) -> str:
        """The letter board, which shows hidden mines too and has no flags."""
        symbols = np.frombuffer(b"B12345678EE", np.uint8)[self.view]  # -2 and -1 are both E
        symbols[self._field.mask] = ord("M")
        for cell in self._exploded:
            symbols[cell] = ord("X")
        return "\n".join(row.tobytes().decode() for row in symbols)

    def __repr__(self) -> str:
        return f"<Game on {self._field!r}: {self.state}, {self._cover.opened} cells opened>"
