"""The symbols that a game knows, and those that a user gives for its roles."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from gridwise.core.arrays import Codes
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import unknown_symbol
from gridwise.core.text import letters
from gridwise.formats.cells import Cells, distinct_cells, renamed, translate
from gridwise.formats.options import ReadOptions


class Symbols(NamedTuple):
    roles: Mapping[str, str]
    """The cell that each role of the `symbols` option stands for."""
    known: str = ""
    """In upper case; lower case is read too. A grid of letters has none, and takes any cell."""
    read_as: str = ""
    """The symbol that each known one stands for."""
    expected: str = ""
    """The known ones, for an error message."""
    spellings: Mapping[str, str] = {}
    """Longer ways to write a known symbol."""
    empty: str = ""
    """The symbols of an empty cell. A table that has none of them leaves such cells blank."""
    is_map: bool = False
    """Its border and its blank margins are cells too, not a frame."""
    fill_spaces: Callable[[list[tuple[int, str]]], list[tuple[int, str]] | None] | None = None
    """Writes a symbol for each space of numbered lines, if their spaces may be cells."""

    @property
    def either_case(self) -> str:
        return self.known + self.known.lower()

    def plain(self, cell: str) -> str:
        """Data frames save 0 as 0.0, chats draw digits as keys, and some keyboards type wide."""
        symbol = normalize("NFKC", cell[:20]).removesuffix(".0").rstrip("\ufe0e\ufe0f\u20e3")
        return self.spellings.get(symbol.lower(), symbol)

    def codes(self, cells: Cells) -> Codes:
        """The cells as `read_as` spells them, or an error that names the first unknown one."""
        typed = cells
        if isinstance(typed, list):
            plain = {cell: self.plain(cell) for cell in distinct_cells(typed)}
            code = {c: ord(s) if len(s) == 1 and s.isascii() else 0 for c, s in plain.items()}
            flat = b"".join(bytes(map(code.__getitem__, row)) for row in typed)
            typed = np.ndarray((len(typed), len(flat) // max(1, len(typed))), np.uint8, flat)
        codes = translate(typed, self.either_case.encode(), self.read_as.encode() * 2)
        if not codes.all():
            row, col = divmod(int(codes.argmin()), codes.shape[1])
            cell = cells[row][col]
            symbol = cell if isinstance(cell, str) else chr(cell)
            fault = unknown_symbol(symbol, row, col, self.expected)
            raise GridError(Message(f"{fault}; say what it means with ", self.choices(symbol)))
        return codes

    def choices(self, symbol: str) -> Message:
        """The options that give a symbol each of the roles."""
        role_of = {cell: role for role, cell in reversed([*self.roles.items()])}
        roles = [role for role in self.roles if role in role_of.values() and not role.isdigit()]
        options = [Option("symbols", f"{role}={symbol[:20]}") for role in roles]
        return Message(*[part for option in options for part in (" or ", option)][1:])

    def given(self, options: ReadOptions) -> list[tuple[str, str]]:
        """Each text of the `symbols` option, with the cell that it stands for."""
        given = [options.symbols] if isinstance(options.symbols, str) else options.symbols or ()
        try:
            pairs = (
                given.items() if isinstance(given, Mapping) else [g.split("=", 1) for g in given]
            )
            return [
                (normalize("NFC", text), self.roles[role.strip().lower()])
                for role, texts in pairs
                for text in ([texts] if isinstance(texts, str) else texts)
            ]
        except (AttributeError, KeyError, TypeError, ValueError):
            fault = f" must be ROLE=CHARS, not {quote(given)}: the roles are "
            raise GridError(Message(Option("symbols"), fault, ", ".join(self.roles))) from None

    def applied(self, cells: Cells, options: ReadOptions) -> Cells:
        """With the game's symbols for the user's. `12` is one symbol if a cell is, or else two."""
        names: dict[str, str] = {}
        held = distinct_cells(cells) if options.symbols else []
        for text, cell in self.given(options):
            is_one = text in held or re.fullmatch(r"-\d+|(\d)\1|", text)
            for symbol in [text] if is_one else letters(text):
                if names.setdefault(self.plain(symbol), cell) != cell:
                    raise GridError(Message(Option("symbols"), f" gives {quote(symbol)} two roles"))
        names = {symbol.swapcase(): cell for symbol, cell in names.items()} | names
        return renamed(
            cells, {old: names[key] for old in held if (key := self.plain(old)) in names}
        )


LETTERS = Symbols({"hole": "", "empty": ""})
