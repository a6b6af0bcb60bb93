"""What a file can say of a game: where the mines are, what is opened, or both."""

from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

import numpy as np

from gridwise.core.arrays import Codes, Mask
from gridwise.core.cells import Cell, cell_name
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import argmax_cell, ascii_rows, cells_where, mask_of, unknown_symbol
from gridwise.core.text import counted
from gridwise.core.types import JsonObject
from gridwise.formats.cells import translate
from gridwise.mines.field import FLAG, HIDDEN, MINE, Field, View
from gridwise.mines.game import Game, State
from gridwise.mines.symbols import COUNTS, DIGITS, EXPLODED, LETTERS, POSITION, STARS, VALUES
from gridwise.picture.drawable import Drawable

if TYPE_CHECKING:
    from gridwise.picture.description import Picture

Kind: TypeAlias = Literal["counts", "letters", "stars", "mine"]
KIND_NAMED: dict[str | None, Kind] = {kind: kind for kind in get_args(Kind)}

_VERSION = 1

WON = "Won:"
"""The first line of a letter board that would otherwise look like counts."""

_MINE = bytes([COUNTS[MINE]])
_MINES = _MINE + EXPLODED + bytes([STARS[MINE]])
_KINDS: dict[Kind, tuple[bytes, str]] = {
    "letters": (LETTERS + EXPLODED, "M, E, B, X or 1 to 8 on a letter board"),
    "counts": (COUNTS + STARS, "M or 0 to 8 on a counts board"),
    "stars": (STARS + _MINE, "* or . on a board of stars"),
    "mine": (POSITION, "0 to 8, H, F or ? in a position"),
}


class Board(Drawable):
    """A board as `read_board` finds it. A position has no `field`; a layout has nothing opened."""

    __slots__ = ("count", "doubtful", "exploded", "field", "view")

    view: View
    """What a player sees: 0-8, HIDDEN and FLAG."""
    field: Field | None
    """Where the mines are, with the start cell if the file has one."""
    count: int | None
    """The total of mines, if it is known."""
    exploded: Mask
    """True on mines that are opened or shown. They are HIDDEN in the view."""
    doubtful: tuple[Cell, ...]
    """The cells of a screenshot that could not be read with certainty. They are HIDDEN too."""

    def __init__(
        self,
        view: View,
        field: Field | None,
        count: int | None,
        exploded: Mask,
        doubtful: tuple[Cell, ...] = (),
    ) -> None:
        self.view = view
        self.field = field
        self.count = count
        self.exploded = exploded
        self.doubtful = doubtful

    @classmethod
    def of(cls, source: "Board | Field | Game") -> "Board":
        """The board of an unplayed field, or of a game as it stands."""
        if isinstance(source, Board):
            return source
        if isinstance(source, Field):
            hidden = np.full(source.shape, HIDDEN, np.int8)
            return cls(hidden, source, source.count, np.zeros(source.shape, bool))
        if not isinstance(source, Game):
            raise GridError(f"expected a Field, a Game or a Board, not {quote(source)}")
        field = source.field if source.laid else None
        return cls(source.view.copy(), field, source.count, mask_of(source.exploded, source.shape))

    @property
    def start(self) -> Cell | None:
        """A first click that is known to be safe, if there is one."""
        return self.field.start if self.field else None

    @property
    def view_with_mines(self) -> View:
        """What the solver takes: the view, with MINE for each mine that is opened or shown."""
        return np.where(self.exploded, np.int8(MINE), self.view)

    @property
    def state(self) -> State:
        """Whether the board is won, lost or still being played."""
        if self.exploded.any():
            return State.LOST
        won = np.count_nonzero(self.view < 0) == self.count
        return State.WON if won else State.PLAYING

    def summary(self) -> str:
        """Its size, its total of mines and its start cell, as far as they are known."""
        rows, cols = self.view.shape
        mines = "" if self.count is None else f" with {counted(self.count, 'mine')}"
        if self.start is None:
            return f"{rows}x{cols}{mines}."
        promise = ", and no guess is needed" if self.field and self.field.no_guess else ""
        return f"{rows}x{cols}{mines}. Start at {cell_name(self.start)}{promise}."

    def view_text(self) -> str:
        """What a player sees, as rows of text that show no hidden mine.

        An opened cell is its number, a hidden one H, a flag F, and a mine that is showing ?.
        `read_board` reads it back as a position.
        """
        return "\n".join(ascii_rows(to_symbols(self, "mine")))

    def to_dict(self) -> JsonObject:
        """gridwise's own JSON, the one format that keeps everything."""
        kind, field = natural_kind(self), self.field
        data: JsonObject = {
            "version": _VERSION,
            "board": [list(row) for row in ascii_rows(to_symbols(self, kind))],
            "symbols": kind,
            "state": self.state.value,
            "rows": self.view.shape[0],
            "cols": self.view.shape[1],
            "mines": self.count,
        }
        if field is not None:
            start = field.start and list(field.start)
            data |= {"start": start, "seed": field.seed, "no_guess": field.no_guess}
            if self.view.min() == FLAG:
                data["flags"] = np.argwhere(self.view == FLAG).tolist()
        return data

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.view, self.field, self.count, self.exploded, self.doubtful)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (
            (self.field, self.count) == (other.field, other.count)
            and np.array_equal(self.view, other.view)
            and np.array_equal(self.exploded, other.exploded)
        )

    def __str__(self) -> str:
        return "\n".join(ascii_rows(to_symbols(self, natural_kind(self))))

    def __repr__(self) -> str:
        rows, cols = self.view.shape
        mines = "" if self.count is None else f", {self.count} mines"
        opened = np.count_nonzero(self.view >= 0)
        return f"<Board {rows}x{cols}{mines}, {opened} opened{'' if self.field else ', no layout'}>"

    def _picture(self) -> "Picture":
        from gridwise.mines.pictures import board_picture

        return board_picture(self)


def reveal(board: Board | Field | Game, *clicks: Cell) -> Board:
    """Click cells of a board by the rules of `update_board`, and return a new board.

    Unlike in a `Game`, flags stop neither a click nor a flood.
    """
    from gridwise.mines.letter_board import reveal_in_place

    board = Board.of(board)
    if board.field is None:
        raise no_layout("a reveal")
    letters = to_symbols(board, "letters")
    for click in clicks:
        reveal_in_place(letters, click)
    view = symbol_view(letters)
    view[(board.view == FLAG) & (view == HIDDEN)] = FLAG
    return Board(view, board.field, board.count, letters == ord(EXPLODED))


def outcome(board: Board, opened: int) -> str:
    """How the game stands after clicks that opened so many cells."""
    if board.state is State.LOST:
        return (
            f"The mine at {cell_name(cells_where(board.exploded)[0])} is opened: the game is lost."
        )
    done = f"Opened {counted(opened, 'cell')}"
    if board.state is State.WON:
        return f"{done}: the game is won."
    left = int(np.count_nonzero(board.view < 0)) - (board.count or 0)
    return f"{done}, with {counted(left, 'safe cell')} left."


def natural_kind(board: Board) -> Kind:
    """The symbols that show the most of this board."""
    if board.field is None:
        return "mine"
    return "letters" if board.view.max() >= 0 or board.exploded.any() else "counts"


def to_symbols(board: Board, kind: Kind) -> Codes:
    if kind == "mine":
        codes = translate(board.view, VALUES, POSITION)
        codes[board.exploded] = POSITION[MINE]
        return codes
    if board.field is None:
        raise no_layout(f"the {kind} format")
    if kind != "letters":
        alphabet = COUNTS if kind == "counts" else STARS
        return translate(board.field.cells, VALUES[: len(alphabet)], alphabet)
    codes = translate(board.view, VALUES, LETTERS)
    codes[board.field.mask] = LETTERS[MINE]
    codes[board.exploded] = ord(EXPLODED)
    return codes


def layout_of(board: Board | Field | Game, needed_by: str) -> Field:
    """Where the mines of a board, a game or a field are."""
    if isinstance(board, Field):
        return board
    field = board.field if isinstance(board, Game) else Board.of(board).field
    if field is None:
        raise no_layout(needed_by)
    return field


def no_layout(needed_by: str) -> GridError:
    return GridError(
        f"this is a position, which does not say where the mines are, as {needed_by} needs"
    )


def guess_kind(codes: Codes) -> Kind | None:
    """None for mines and numbers alone: counts with no 0, or a letter board with no E or B."""
    data = codes.tobytes()
    signs: dict[Kind, bytes] = {"letters": b"EBX", "mine": b"HF?", "counts": b"0*."}
    found = {kind: sum(map(data.count, marks)) for kind, marks in signs.items()}
    has_numbers = any(digit in data for digit in DIGITS)
    kind = max(found, key=found.__getitem__)
    if kind == "counts" or not found[kind]:
        if found["mine"] and b"M" not in data and b"*" not in data:
            return "mine"  # A position may be mostly 0.
        if not has_numbers:
            return "stars"
    return kind if found[kind] else None


def from_symbols(codes: Codes, kind: Kind, start: Cell | None = None) -> Board:
    """The board that upper-case symbols spell. Its numbers must fit its mines."""
    allowed, expected = _KINDS[kind]
    if not (known := translate(codes, allowed, allowed)).all():
        row, col = argmax_cell(known == 0)
        raise unknown_symbol(chr(codes[row, col]), row, col, expected)
    del known
    view = symbol_view(codes)
    if kind == "mine":
        return Board(view, None, None, codes == POSITION[MINE])
    field = Field.from_mask(translate(codes, _MINES, b"\1" * len(_MINES)).view(bool), start=start)
    if kind != "stars" and (wrong := (view >= 0) & (view != field.cells.view(np.int8))).any():
        row, col = argmax_cell(wrong)
        advice = "" if field.count else "; in a position with unknown mines, a hidden cell is H"
        fault = f"row {row}, column {col} shows {chr(codes[row, col])}, but the mines around it"
        others = "; for other symbols, give ", Option("symbols", ...)
        raise GridError(Message(f"{fault} make it {field.cells[row, col]}{advice}", *others))
    if kind != "letters":
        return Board.of(field)
    return Board(view, field, field.count, codes == ord(EXPLODED))


def symbol_view(codes: Codes) -> View:
    """The view in which each number is opened."""
    values = dict(zip(POSITION, VALUES, strict=True)) | {LETTERS[0]: 0, STARS[0]: 0}
    values |= dict.fromkeys([LETTERS[HIDDEN], POSITION[MINE], *_MINES], VALUES[HIDDEN])
    return translate(codes, bytes(values), bytes(values.values())).view(np.int8)


def with_total(board: Board, count: int) -> Board:
    """The board with a total of mines, which must fit what it shows."""
    if board.field is not None and count != board.field.count:
        raise GridError(f"the total of mines is given as {count}, but the board has {board.count}")
    least, most = np.count_nonzero(board.exploded), np.count_nonzero(board.view < 0)
    if not least <= count <= most:
        raise GridError(
            f"the total of mines is given as {quote(count)}, but the board shows {least} "
            f"and has room for at most {most}"
        )
    return Board(board.view, board.field, count, board.exploded, board.doubtful)
