"""Finds the word list beside a grid: the lines whose words are in that grid."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import takewhile
from unicodedata import category, normalize

import numpy as np

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_HEADING_LINES
from gridwise.core.text import letters
from gridwise.reading.blocks import LIST_LABEL, filled, is_rule, numbers_on, paragraphs, shape_of
from gridwise.reading.columns import sheet_entries
from gridwise.reading.entries import MARKER, text_sheet
from gridwise.reading.rules import Rows
from gridwise.reading.source import Document
from gridwise.reading.splitting import GAPS, Texts, tokens
from gridwise.reading.table import Table

_SAMPLE = 300
_WITHOUT_ACCENTS = str.maketrans({"Œ": "OE", "Æ": "AE", "Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H"})
_HEADING = r"[^\W\d][^,;\t ]*+(?: [^,;\t ]++)++"


class Lists:
    """Tries the lines on either side of one grid as its list of words."""

    def __init__(self, table: Table, look: Rows, grid: Texts, document: Document) -> None:
        self.look, self.grid, self.document = look, grid, document
        self.finds = word_finder(table)
        self.sample = min(_SAMPLE, 3 + 10**7 // (len(grid) * look.width))
        self.variety = sum(map(str.isalnum, table.symbols())) if look.width > 2 else 0
        """Among few different letters, nearly anything is found."""

    def find(self, side: Texts) -> tuple[list[str], int, Texts]:
        """The words; how many more of them are found than not; and the lines that are left."""
        lines = [line for line in side if not is_rule(line[1])]
        labels = [at for at, (_, text) in enumerate(lines) if LIST_LABEL.match(text)]
        lines = lines[labels[0] :] if labels else self._holding_words(lines)
        if not lines or sum(text.strip(",") == "Words:" for _, text in lines) > 1:
            return [], 0, side
        (start, first), end = lines[0], lines[-1][0]
        rest = [line for line in side if not start <= line[0] <= end]
        lines = filled([(start, LIST_LABEL.sub("", first, 1) if labels else first), *lines[1:]])
        for pattern in (r"\d++",) if labels else (_HEADING, r"\d++"):
            if (
                len(lines) > 1
                and re.fullmatch(pattern, lines[0][1])
                and self._read(lines[:1])[0] < 0.5
            ):
                del lines[0]
        if lines and {*numbers_on(lines[-1][1])} == {0}:
            del lines[-1]
        share, words = self._read(lines)
        is_bulleted = share == 1 and all(MARKER.match(text) for _, text in lines)
        if labels and not (is_bulleted or self.document.column or self.sample < 200):
            saved = [*takewhile(bool, (saved_entry(text, self.finds) for _, text in lines))]
            share, words = (1, saved) if len(saved) == len(lines) else (share, words)
        found = round(share * len(words))
        if labels:
            return words, max(2 * found - len(words), 1), rest
        if not found or not self._is_list(lines, rest, share, found):
            return [], 0, side
        self.document.tell(f"read lines {lines[0][0]} to {end} as the list of words")
        return words, 2 * found - len(words), rest

    def _is_list(self, lines: Texts, rest: Texts, share: float, found: int) -> bool:
        """Are more words found than chance would find in a title, or in rows of the grid?"""
        look, is_below = self.look, lines[0] > self.grid[0]
        upper, lower = (
            (self.grid[-1][0], lines[0][0]) if is_below else (lines[-1][0], self.grid[0][0])
        )
        is_apart = upper in look.last_lines
        is_apart |= any(upper < number < lower for number, _ in rest)
        unlike = [line for line in lines[:_SAMPLE] if look.separator or not look.fits(line[1])]
        if len(unlike) < len(lines[:_SAMPLE]):
            is_sure = self._read(unlike)[0] > 0.5 if unlike else is_apart and share > 0.5
            if self.variety < (6 if found > 1 else 10) or not (is_sure or (is_apart and unlike)):
                return False
        is_apart |= shape_of(lines[0][1]).separator != look.separator
        return (is_apart and is_below) or (found > 1 and (is_apart or share > 0.5))

    def _read(self, lines: Texts) -> tuple[float, list[str]]:
        """The share that is found of the entries, or of their single words if that is more."""
        try:
            quiet = replace(self.document, notices=[], name="")
            entries = sheet_entries(text_sheet(lines, quiet, clues=False), quiet, None)
        except GridError:
            return 0, []
        best: tuple[float, list[str]] = 0, [entry.word for entry in entries]
        for words in (best[1], " ".join(best[1]).split()) if entries else ():
            some = words[: self.sample]
            share = sum(len(word) > 1 and self.finds(word) for word in some) / len(some)
            best = (share, words) if share > best[0] else best
        return best[0], list(dict.fromkeys(best[1]))

    def _holding_words(self, lines: Texts) -> Texts:
        """From the first paragraph with a word of the grid to the last; none if a grid follows."""
        for _, text in lines[:5000]:
            cells = tokens(text)
            is_row = numbers_on(text) or all(len(cell) == 1 or cell == "Qu" for cell in cells)
            if len(cells) > 1 and is_row and cells != ["0", "0"]:
                return []
        parts = paragraphs(lines)
        # A title or a footer is a line alone, and a word of it may be found by chance.
        held = [
            at
            for at, part in enumerate(parts)
            if MAX_HEADING_LINES < at < len(parts) - MAX_HEADING_LINES
            or self._read(part[:_SAMPLE])[0]
            > (len(part) == 1 < len(parts) and " " in part[0][1]) / 2
        ]
        return [line for part in parts[held[0] : held[-1] + 1] for line in part] if held else []


def saved_entry(line: str, finds: Callable[[str], bool]) -> str:
    """A saved puzzle's line holds one entry, whatever its punctuation, and perhaps a clue."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*+)"(?:,.*)?', line)
    entry, *clue = [quoted[1].replace('""', '"')] if quoted else re.split(r",(?! |\d{3})", line)
    entry = re.sub("^'(?=[-=+@])", "", entry.strip(GAPS))
    ends = [len(entry), *[colon.start() for colon in re.finditer(": ", entry[:300])][::-1]]
    found = (entry[:end] for end in ends if finds(entry[:end]))
    return "" if any(map(finds, clue)) else next(found, "")


def word_finder(table: Table) -> Callable[[str], bool]:
    """A test of whether neighbouring cells spell a word: any game's rules ask at least that."""
    cells = table.cells
    key = {symbol: _spelled(symbol)[:1] for symbol in table.symbols()}
    if isinstance(cells, list):
        cells = np.array([[ord(key[cell] or "\0") for cell in row] for row in cells], np.uint32)
    codes, stride = np.pad(cells, ((0, 0), (0, 1))), cells.shape[1] + 1
    is_ascii = cells.dtype == np.uint8

    @cache
    def places(letter: str) -> int:
        """A bit for each cell, so that one shift moves every path on."""
        wanted = {ord(old if is_ascii else new) for old, new in key.items() if new == letter}
        mask = np.logical_or.reduce([codes == code for code in wanted]) if wanted else [False]
        return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")

    @cache
    def holds(spelled: str) -> bool:
        ends = places(spelled[0])
        for letter in spelled[1:]:
            beside = ends << 1 | ends >> 1
            row = ends | beside
            ends = (beside | row << stride | row >> stride) & places(letter) if ends else 0
        return ends != 0

    def finds(word: str) -> bool:
        spelled = _spelled(word[:100])
        others = spelled.replace("QU", "Q"), spelled.translate(_WITHOUT_ACCENTS)
        return bool(spelled) and any(map(holds, (spelled, *others)))

    return finds


def _spelled(text: str) -> str:
    """One character for each cell, whatever its case or accents."""
    bases = (normalize("NFD", letter)[0] for letter in letters(text.upper()))
    return "".join(base for base in bases if category(base)[0] in "LNS" or base in "#&@%*/")
