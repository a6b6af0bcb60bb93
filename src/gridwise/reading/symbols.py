"""The symbols that a game knows, and those that a user gives for its roles."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import Codes, unknown_symbol
from gridwise.core.text import letters
from gridwise.reading.source import Document
from gridwise.reading.splitting import Texts
from gridwise.reading.table import Table, translate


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
    fill_spaces: Callable[[Texts, Document], Texts | None] = lambda lines, document: None
    """Writes a symbol for each space, if the spaces in these lines may be cells."""

    @property
    def either_case(self) -> str:
        return self.known + self.known.lower()

    def plain(self, cell: str) -> str:
        """Data frames save 0 as 0.0, chats draw digits as keys, and some keyboards type wide."""
        symbol = normalize("NFKC", cell[:20]).removesuffix(".0").rstrip("\ufe0e\ufe0f\u20e3")
        return self.spellings.get(symbol.lower(), symbol)

    def codes(self, table: Table) -> Codes:
        """The cells as `read_as` spells them, or an error that names the first unknown one."""
        cells = table.cells
        if isinstance(cells, list):
            plain = {cell: self.plain(cell) for cell in table.symbols()}
            code = {c: ord(s) * s.isascii() if len(s) == 1 else 0 for c, s in plain.items()}
            flat = b"".join(bytes(map(code.__getitem__, row)) for row in cells)
            cells = np.ndarray((len(cells), len(flat) // max(1, len(cells))), np.uint8, flat)
        codes = translate(cells, self.either_case.encode(), self.read_as.encode() * 2)
        if not codes.all():
            row, col = divmod(int(codes.argmin()), codes.shape[1])
            cell = table.cells[row][col]
            cell = cell if isinstance(cell, str) else chr(cell)
            fault = unknown_symbol(cell, row, col, self.expected)
            raise GridError(Message(str(fault), self.advice(cell)))
        return codes

    def advice(self, cell: str) -> Message:
        example = Option("symbols", f"{next(iter(self.roles))}={cell[:20]}")
        return Message("; to say what a symbol means, give for example ", example)

    def given(self, document: Document) -> list[tuple[str, str]]:
        """Each text of the `symbols` option, with the cell that it stands for."""
        option = [document.symbols] if isinstance(document.symbols, str) else document.symbols or ()
        try:
            pairs = (
                option.items() if isinstance(option, Mapping) else [o.split("=", 1) for o in option]
            )
            return [
                (normalize("NFC", text), self.roles[role.strip().lower()])
                for role, texts in pairs
                for text in ([texts] if isinstance(texts, str) else texts)
            ]
        except (AttributeError, KeyError, TypeError, ValueError):
            fault = f" must be ROLE=CHARS, not {quote(option)}: the roles are "
            raise GridError(Message(Option("symbols"), fault, ", ".join(self.roles))) from None

    def applied(self, table: Table, document: Document) -> Table:
        """With the game's symbols for the user's. `12` is one symbol if a cell is, or else two."""
        names: dict[str, str] = {}
        held = table.symbols() if document.symbols else []
        for text, cell in self.given(document):
            is_one = text in held or re.fullmatch(r"-\d+|(\d)\1|", text)
            for symbol in [text] if is_one else letters(text):
                if names.setdefault(self.plain(symbol), cell) != cell:
                    raise GridError(Message(Option("symbols"), f" gives {quote(symbol)} two roles"))
        names = {symbol.swapcase(): cell for symbol, cell in names.items()} | names
        return table.renamed({old: names[key] for old in held if (key := self.plain(old)) in names})


LETTERS = Symbols({"hole": "", "empty": ""})
