"""The rules of play over a field."""

from enum import StrEnum
from operator import itemgetter
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import numpy as np

from gridwise.core.arrays import ArrayOf, Codes
from gridwise.core.cells import Cell, neighbours
from gridwise.core.checks import check_cell
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import ascii_rows
from gridwise.core.types import JsonObject
from gridwise.mines._cover import Cover
from gridwise.mines.dealing import Deal
from gridwise.mines.field import FLAG, MINE, Field, View
from gridwise.mines.symbols import EXPLODED, LETTERS
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.picture.description import Picture

_NO_CHANGE = range(0)


class State(StrEnum):
    """How a game stands. Each member equals its string, such as "won"."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Move(NamedTuple):
    """A move as data: `action` names the method of Game that makes it."""

    action: Literal["reveal", "flag", "chord"]
    """What is done."""
    cell: Cell
    """Where, as (row, col)."""


class Game(Drawable):
    """One game of Minesweeper on a `Field`.

    A move that would change nothing, such as any after the end, is ignored and not recorded. A game
    can be copied and pickled. `print(game)` gives the letter board, mines included; `view_text()`
    gives what the player sees. Threads may share a game only under a lock.
    """

    def __init__(self, field: Field) -> None:
        if not isinstance(field, Field):
            raise GridError(
                f"a game needs a Field, from mines.generate or Field.from_mask, not {quote(field)}"
            )
        self._set_up(field.cells, field.count, field, None)

    @classmethod
    def deal(
        cls,
        rows: int,
        cols: int,
        count: int,
        *,
        seed: int | None = None,
        no_guess: bool = False,
        difficulty: str | None = None,
        timeout: float | None = None,
    ) -> Self:
        """Start a game whose mines are laid at the first reveal, which is always safe.

        That reveal opens an area if the mines leave room for one. Until then `laid` is false and
        `field` is an error. The arguments are those of `generate`, so for a no-guess board the
        first reveal may raise `GaveUp`, and then changes nothing.
        """
        return cls._dealt(
            Deal.checked(rows, cols, count, seed, no_guess, difficulty, timeout), None
        )

    @classmethod
    def _dealt(cls, deal: Deal, field: Field | None) -> Self:
        game = object.__new__(cls)
        game._set_up(np.zeros((deal.rows, deal.cols), np.uint8), deal.mines, field, deal)
        return game

    def _set_up(self, cells: Codes, count: int, field: Field | None, deal: Deal | None) -> None:
        self._cells, self._count = cells, count
        self._field, self._deal = field, deal  # with a deal, the field that was laid last
        self._cover = Cover(cells)
        self._flags: set[Cell] = set()
        self._exploded: tuple[Cell, ...] = ()
        self._history: list[tuple[Move, int]] = []  # with the cover's mark before each move
        self._change: Cell | range = _NO_CHANGE  # a flag's cell, or entries of the cover's journal
        self._view: View | None = None  # made on first use: a huge board may never need it

    @property
    def shape(self) -> tuple[int, int]:
        """The size, as (rows, cols)."""
        return self._cells.shape[0], self._cells.shape[1]

    @property
    def count(self) -> int:
        """How many mines there are."""
        return self._count

    @property
    def laid(self) -> bool:
        """False for a game from `deal` in which nothing is open yet."""
        return self._deal is None or self._cover.opened > 0

    @property
    def field(self) -> Field:
        """The layout. It is an error while `laid` is false."""
        if self._field is None or not self.laid:
            raise GridError("this game has no field yet: its mines are laid at the first reveal")
        return self._field

    @property
    def state(self) -> State:
        """Whether the game is won, lost or still being played."""
        if self._exploded:
            return State.LOST
        won = self._cover.opened == self._cells.size - self._count
        return State.WON if won else State.PLAYING

    @property
    def view(self) -> View:
        """What the player sees: an int8 array of 0 to 8, `HIDDEN` and `FLAG`.

        It is read-only and follows later moves, so copy it to keep a position.
        """
        if self._view is None:
            view = self._cover.new_view()
            for cell in self._flags:
                view[cell] = FLAG
            view.setflags(write=False)
            self._view = view.view()
        return self._view.view()

    @property
    def changed(self) -> ArrayOf[np.int64]:
        """The cells whose view the last move or undo changed: an (n, 2) array, in reading order."""
        if not isinstance(self._change, range):
            return np.array([self._change], np.int64)
        numbers = np.sort(self._cover.logged(self._change.start, self._change.stop))
        return np.stack(np.divmod(numbers, self._cells.shape[1]), axis=1)

    @property
    def exploded(self) -> tuple[Cell, ...]:
        """The mines that lost the game. They stay HIDDEN in the view."""
        return self._exploded

    @property
    def mines_left(self) -> int:
        """Mines less flags, as the counter of a game shows it."""
        return self._count - len(self._flags)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, in order. `play` makes one again."""
        return tuple(map(itemgetter(0), self._history))

    def reveal(self, cell: Cell | None) -> int:
        """Open a hidden cell with no flag, and flood from a 0. Returns how many cells opened.

        The type lets `field.start` be passed as it is; None itself is an error.
        """
        cell = check_cell(cell, self._cells.shape)
        if self._deal and not self._cover.opened and cell not in self._flags:
            if self._field is None or self._field.start != cell:
                self._field = self._deal.lay(cell)
            self._cells[...] = self._field.cells
        return self._open(Move("reveal", cell), [cell])

    def chord(self, cell: Cell) -> int:
        """On a number with just that many flags around it, open its other neighbours.

        Returns how many cells opened. Hitting a mine loses, whatever else opens.
        """
        cell = check_cell(cell, self._cells.shape)
        around = list(neighbours(cell, self._cells.shape))
        flags = sum(near in self._flags for near in around)
        satisfied = self._is_open(cell) and flags == self._cells[cell]
        return self._open(Move("chord", cell), around if satisfied else [])

    def flag(self, cell: Cell) -> None:
        """Put a flag on a hidden cell, or take it off. A flood leaves flags alone."""
        cell = check_cell(cell, self._cells.shape)
        self._change = _NO_CHANGE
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
            self._change = _NO_CHANGE
            return False
        move, mark = self._history.pop()
        self._change, self._exploded = range(mark, self._cover.mark), ()
        self._cover.rewind(mark)
        if move.action == "flag":
            self._toggle_flag(move.cell)
        return True

    def restarted(self) -> "Game":
        """A new game on the same board, with no move made."""
        return self._dealt(self._deal, self._field) if self._deal else Game(self.field)

    def view_text(self) -> str:
        """What the player sees, as rows of text. Unlike `print(game)`, it shows no hidden mine.

        An opened cell is its number, a hidden one H, a flag F, and a mine that was hit ?.
        """
        from gridwise.mines.board import Board

        return Board.of(self).view_text()

    def to_dict(self) -> JsonObject:
        """The board JSON with the moves, which `read_game` opens. It shows where the mines are."""
        from gridwise.mines.formats.games import game_data

        return game_data(self)

    def to_json(self) -> str:
        """The whole game, for `read_game` in this or any later release."""
        import json

        return json.dumps(self.to_dict())

    def _is_open(self, cell: Cell) -> bool:
        return self._cover.is_blocked(*cell) and cell not in self._flags

    def _toggle_flag(self, cell: Cell) -> None:
        self._flags ^= {cell}
        self._cover.toggle_flag(*cell)
        self._change = cell

    def _open(self, move: Move, cells: list[Cell]) -> int:
        cover = self._cover
        hidden = [cell for cell in cells if not cover.is_blocked(*cell)]
        self._change = _NO_CHANGE
        if not hidden or self.state is not State.PLAYING:
            return 0
        mark, before = cover.mark, cover.opened
        self._history.append((move, mark))
        for cell in hidden:
            if self._cells.item(cell) == MINE:
                self._exploded += (cell,)
            else:
                cover.open(*cell)
        self._change = range(mark, cover.mark)
        return cover.opened - before

    def __reduce__(self) -> tuple[object, ...]:
        if self._deal:
            return self._dealt, (self._deal, self._field), self.moves
        return type(self), (self._field,), self.moves

    def __setstate__(self, moves: tuple[Move, ...]) -> None:
        for move in moves:
            self.play(move)

    def __str__(self) -> str:
        """The letter board, which shows hidden mines too and has no flags."""
        symbols = np.frombuffer(LETTERS, np.uint8)[self.view]  # FLAG and HIDDEN count from the end
        if self.laid:
            symbols[self._cells == MINE] = LETTERS[MINE]
        for cell in self._exploded:
            symbols[cell] = ord(EXPLODED)
        return "\n".join(ascii_rows(symbols))

    def __repr__(self) -> str:
        if not self.laid:
            return f"<Game {self.shape[0]}x{self.shape[1]}, {self._count} mines, not laid yet>"
        return f"<Game on {self._field!r}: {self.state}, {self._cover.opened} cells opened>"

    def _picture(self) -> "Picture":
        from gridwise.mines.pictures import game_picture

        return game_picture(self)
