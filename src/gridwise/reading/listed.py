"""Finds the word list beside a grid: the lines whose words are in that grid."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from unicodedata import category, normalize

import numpy as np

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_PUZZLE_WORDS
from gridwise.core.text import letters
from gridwise.reading.blocks import LIST_LABEL, filled, is_rule, numbers_on, paragraphs, shape_of
from gridwise.reading.columns import sheet_entries
from gridwise.reading.entries import MARKER, text_sheet
from gridwise.reading.rules import Rows
from gridwise.reading.source import Document
from gridwise.reading.splitting import GAPS, Texts, tokens
from gridwise.reading.table import Table

_SAMPLE = 300


def list_beside(
    table: Table, look: Rows, above: Texts, rows: Texts, below: Texts, document: Document
) -> tuple[list[str], int, Texts, Texts]:
    """The words; how many more are found than missing; and the other lines above and below."""
    finds, quiet = word_finder(table), replace(document, notices=[], name="")
    sample = min(_SAMPLE, 3 + 10**8 // (len(rows) * look.width))

    def read(lines: Texts) -> tuple[float, list[str]]:
        """The share of the words that is found, under the way to split them that finds most."""
        lists = (list(dict.fromkeys(words)) for words in _splits(lines, finds, quiet) if words)
        tried = ((words[:sample], words) for words in lists)
        shares = ((sum(map(finds, some)) / len(some), words) for some, words in tried)
        return max(shares, key=lambda one: one[0], default=(0, []))

    for side in (below, above):
        lines = [line for line in side if not is_rule(line[1])]
        labels = [at for at, (_, text) in enumerate(lines) if LIST_LABEL.match(text)]
        if len(labels) > 1 and not any(map(finds, (lines[at][1] for at in labels))):
            break  # Several puzzles
        lines = lines[labels[0] :] if labels else _holding_words(lines, lambda some: read(some)[0])
        taken = {number for number, _ in lines}
        if labels:
            lines = filled([(lines[0][0], LIST_LABEL.sub("", lines[0][1], 1)), *lines[1:]])
        if len(lines) > 1 and numbers_on(lines[0][1]) and not finds(lines[0][1]):
            del lines[0]  # The number of words
        if lines and {*numbers_on(lines[-1][1])} == {0}:
            del lines[-1]
        share, words = read(lines)
        found = round(share * len(words))
        if not labels and found:
            edge = [*rows[-2:], lines[0]] if side is below else [lines[-1], *rows[:2]]
            is_apart = len(paragraphs(edge)) > 1 or shape_of(lines[0][1])[0] != look.separator
            like_rows = [look.fits(text) and not look.separator for _, text in lines[:100]]
            if any(like_rows):  # These may be rows, and among few letters nearly anything is found.
                found *= look.width > 2 and len(table.symbols()) > 5
            if all(like_rows):
                found *= is_apart and share > 0.5
            # A title may be one of the hidden words, and so may a last row that is cut off.
            found *= found > (side is above or not is_apart) and (is_apart or share > 0.5)
        if words and (labels or found):
            if not labels:
                document.tell(f"took line {lines[0][0]} for the start of the list of words")
            above, below = ([one for one in some if one[0] not in taken] for some in (above, below))
            support = 2 * found - len(words)
            return words, max(support, 1) if labels else support, above, below
    return [], 0, above, below


def _splits(lines: Texts, finds: Callable[[str], bool], document: Document) -> Iterator[list[str]]:
    """The ways to read a list: as a puzzle is saved, as any typed list, and split at spaces."""
    typed = []
    with suppress(GridError):
        sheet = text_sheet(lines, document, clues=False)
        typed = [entry.word for entry in sheet_entries(sheet, document, None)]
    saved = [_saved_entry(text, finds) for _, text in lines[:MAX_PUZZLE_WORDS]]
    # The first wins a tie. Bullets take no cell, so the grid cannot rule them out.
    if len(typed) <= len(saved) == len(lines) and not all(map(MARKER.match, saved[1:] or saved)):
        yield saved
    yield typed
    yield [part for word in typed for part in word.split()]
    yield saved if len(saved) == len(lines) else []


def _saved_entry(line: str, finds: Callable[[str], bool]) -> str:
    """The longest start of a line that the grid holds: an entry may be followed by its clue."""
    if quoted := re.match(r'"((?:[^"]|"")*+)"(?:[,;]|$)', line):
        line = quoted[1].replace('""', '"')
    line = re.sub("^'(?=[-=+@])", "", line).strip(GAPS)
    ends = [len(line), *[mark.start() for mark in re.finditer(": |,", line[:300])][::-1]]
    return next((line[:end] for end in ends if finds(line[:end])), line)


def _holding_words(lines: Texts, share: Callable[[Texts], float]) -> Texts:
    """From the first paragraph with a word of the grid to the last; none if a grid follows."""
    for _, text in lines[:5000]:
        cells = tokens(text)
        if (
            len(cells) > 1
            and (numbers_on(text) or {*map(len, cells)} == {1})
            and cells != ["0"] * 2
        ):
            return []
    parts = paragraphs(lines)
    held = [at for at, part in enumerate(parts[:100]) if at == 99 or share(part[:_SAMPLE])]
    if not held:
        return []
    lines = [
        line for part in parts[held[0] : held[-1] + 1 if held[-1] < 99 else None] for line in part
    ]
    is_heading = len(lines) > 2 and len(tokens(lines[0][1])) > 1 and not share(lines[:1])
    return lines[is_heading:]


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
        return len(spelled) > 1 and (holds(spelled) or holds(spelled.replace("QU", "Q")))

    return finds


def _spelled(text: str) -> str:
    """One character for each cell, whatever its case or accents."""
    bases = (normalize("NFD", letter)[0] for letter in letters(text.upper()))
    return "".join(base for base in bases if category(base)[0] in "LNS" or base in "#&@%*/")
