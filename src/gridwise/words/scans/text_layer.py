"""Finds the grids among a PDF page's characters, by their places alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median, mode
from typing import NamedTuple

import numpy as np

from gridwise.core.cells import Cell
from gridwise.core.text import composed, letters
from gridwise.words.scans.lattice import Spots, Steps, reading_order, shape_of, without_rulers
from gridwise.words.scans.lists import Phrase, is_right_to_left
from gridwise.words.scans.pdf import Character

# In ems.
WORD_GAP = 0.09
SPACE = 0.4
COLUMN_GAP = 0.75
SAME_LINE = 0.3
MIDDLE = 0.35
"""The height of a capital's centre."""
WIDEST_CELL = 6

LONGEST_TILE = 3
_TONE_FIRST = re.compile("([\u0e48-\u0e4c])([\u0e31\u0e34-\u0e37])")
"""A Thai tone mark that stands to the left of its vowel, and so was put before it."""
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Word(NamedTuple):
    """Characters with no gap between them, from left to right."""

    characters: list[Character]
    order: int
    """Where it comes in the file."""

    @property
    def text(self) -> str:
        parts = [character.text for character in self.characters]
        text = "".join(parts[::-1] if is_right_to_left("".join(parts)) else parts)
        paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return composed(_TONE_FIRST.sub(r"\2\1", paired.translate(_LIGATURES)))

    @property
    def left(self) -> float:
        return self.characters[0].left

    @property
    def right(self) -> float:
        return max(character.right for character in self.characters)

    @property
    def size(self) -> float:
        return self.characters[0].size

    @property
    def centre(self) -> complex:
        y = self.characters[0].baseline - MIDDLE * self.size
        return complex((self.left + self.right) / 2, y)


class TextGrid(NamedTuple):
    cells: dict[Cell, str]
    centres: dict[Cell, complex]


def read_page(characters: list[Character], is_ours: bool) -> tuple[list[TextGrid], list[Phrase]]:
    """The grids in reading order, and the other text. Only our own grids may be below 3x3."""
    lines = [list(_words(line)) for line in _lines(_with_marks(characters))]
    found = [cells for cells in _lattices(lines) if _is_grid(cells, is_ours)]
    found = [cells for cells in found if 4 * len(cells) > max(map(len, found))]
    typed = [] if is_ours else _typed_rows(lines)
    # Letters that are typed in a proportional font line up only in part.
    if sum(map(len, typed)) > sum(map(len, found)):
        found = typed
    used = {id(one) for cells in found for word in cells.values() for one in word.characters}
    rest = [[word for word in line if id(word.characters[0]) not in used] for line in lines]
    grids = [_grid(cells, is_ours) for cells in found]
    # A font may not say which letters its shapes are.
    grids = [grid for grid in grids if all(map(_is_legible, grid.cells.values()))]
    corners = [_corner(grid) for grid in grids]
    phrases = [phrase for line in rest for phrase in _phrases(line)]
    return [grids[at] for at in reading_order(corners, slack=72)], phrases


def _with_marks(characters: list[Character]) -> list[tuple[Character, int]]:
    """Each letter with its accents and vowel signs, and its number in the file."""
    joined: list[Character] = []
    waiting: list[Character] = []  # marks that are drawn before their letter
    for one in characters:
        if not _is_mark(one.text):
            for mark in waiting:
                one = _marked(one, mark) if _touches(one, mark) else one
            joined.append(one)
            waiting = []
        elif joined and _touches(joined[-1], one):
            joined[-1] = _marked(joined[-1], one)
        else:
            waiting.append(one)
    return [(one, order) for order, one in enumerate(joined) if one.size]


def _is_mark(text: str) -> bool:
    """Or a further shape of one letter, or the second half of a surrogate pair."""
    return not text or unicodedata.category(text)[0] == "M" or "\udc00" <= text <= "\udfff"


def _touches(letter: Character, mark: Character) -> bool:
    gap = max(mark.left - letter.right, letter.left - mark.right)
    is_level = abs(mark.baseline - letter.baseline) < 0.8 * letter.size
    return gap < 0.15 * letter.size and is_level and not letter.text.isspace()


def _marked(letter: Character, mark: Character) -> Character:
    left, right = min(letter.left, mark.left), max(letter.right, mark.right)
    return letter._replace(text=letter.text + mark.text, left=left, right=right)


def _lines(characters: list[tuple[Character, int]]) -> list[list[tuple[Character, int]]]:
    lines: list[list[tuple[Character, int]]] = []
    for one, order in sorted(characters, key=lambda pair: pair[0].baseline):
        if not lines or one.baseline - lines[-1][0][0].baseline > SAME_LINE * one.size:
            lines.append([])
        lines[-1].append((one, order))
    return [
        sorted(line, key=lambda pair: (pair[0].left + pair[0].right, pair[1])) for line in lines
    ]


def _words(line: list[tuple[Character, int]]) -> Iterator[Word]:
    word: Word | None = None
    for one, order in line:
        is_apart = word and one.left - word.characters[-1].right > WORD_GAP * one.size
        if word and (is_apart or one.text.isspace()):
            yield word
            word = None
        if not one.text.isspace():
            word = word or Word([], order)
            word.characters.append(one)
    if word:
        yield word


def _phrases(line: list[Word]) -> Iterator[Phrase]:
    runs: list[list[Word]] = []
    for word in line:
        if not runs or word.left - runs[-1][-1].right > COLUMN_GAP * word.size:
            runs.append([])
        runs[-1].append(word)
    for run in runs:
        texts = [word.text for word in run]
        text = " ".join(texts[::-1] if is_right_to_left("".join(texts)) else texts)
        yield Phrase(text, run[0].left, run[-1].right, run[-1].centre.imag, run[-1].size)


def _tiles(line: list[Word]) -> Iterator[Word]:
    """The words that may fill a cell: short ones, but for those in a sentence."""
    is_long = [len(letters(word.text)) > LONGEST_TILE or "_" in word.text for word in line]
    for order in (range(len(line)), range(len(line))[::-1]):
        for before, at in pairwise(order):
            gap = max(line[at].left - line[before].right, line[before].left - line[at].right)
            is_long[at] |= is_long[before] and gap < SPACE * line[at].size
    return (word for word, long in zip(line, is_long, strict=True) if not long)


def _lattices(lines: list[list[Word]]) -> list[dict[Cell, Word]]:
    tiles = [word for line in lines for word in _tiles(line)]
    spots = Spots(np.array([one.centre for one in tiles]), np.array([one.size for one in tiles]))
    seeds = {at: steps for at in range(len(tiles)) if (steps := _steps_at(spots, at))}

    def side(at: int) -> int:
        return round(abs(seeds[at].down))

    # Beside a hole the steps are too long, so the usual ones go first.
    counts = Counter(map(side, seeds))
    taken: set[int] = set()
    found: list[dict[Cell, Word]] = []
    for seed in sorted(seeds, key=lambda at: (-counts[side(at)], side(at))):
        if seed not in taken:
            cells = spots.grow(seed, seeds[seed], taken)
            taken.update(cells.values())
            found.append({cell: tiles[at] for cell, at in cells.items()})
    in_file = sorted((word for line in lines for word in line), key=lambda word: word.order)
    return list(map(_without_strays, _with_islands(found, in_file)))


def _steps_at(spots: Spots, at: int) -> Steps | None:
    """To the nearest letters in the same row and column. With just one, cells are square."""
    here, size = spots.centres[at], spots.sizes[at]
    offsets = spots.centres[spots.around(here, WIDEST_CELL * size, size)] - here
    x, y = np.abs(offsets.real), np.abs(offsets.imag)
    across = x[(y < SAME_LINE * size) & (x > size / 2)].min(initial=np.inf)
    down = y[(x < SAME_LINE * size) & (y > size / 2)].min(initial=np.inf)
    if (nearer := min(across, down)) == np.inf:
        return None
    steps = Steps(complex(across), complex(0, down))
    is_past_hole = abs(max(across, down) / nearer - 2) < 0.01
    return steps if steps.is_squarish and not is_past_hole else Steps(nearer, 1j * nearer)


def _with_islands(found: list[dict[Cell, Word]], in_file: list[Word]) -> Iterator[dict[Cell, Word]]:
    """A shape may be in parts. They lie on one lattice, with no other text between in the file."""
    rank = {word.order: at for at, word in enumerate(in_file)}
    used: set[int] = set()
    for cells in sorted(found, key=len, reverse=True):
        if len(cells) < 2 or any(word.order in used for word in cells.values()):
            continue
        origin, steps = _fitted(cells)
        size = median(word.size for word in cells.values())
        first, *_, last = sorted(rank[word.order] for word in cells.values())
        for run in range(first, last), range(first - 1, -1, -1), range(last + 1, len(in_file)):
            for word in map(in_file.__getitem__, run):
                place = steps.in_cells(word.centre - origin)
                cell = round(place.imag), round(place.real)
                is_in_place = abs(place - complex(cell[1], cell[0])) < 0.2
                is_like = len(letters(word.text)) == 1 and 0.4 < word.size / size < 1.05
                if is_in_place and is_like and word.order not in used:
                    cells.setdefault(cell, word)
                elif cell not in cells:
                    break
        used.update(word.order for word in cells.values())
        yield cells


def _without_strays(cells: dict[Cell, Word]) -> dict[Cell, Word]:
    """A number in a caption may stand near a cell's place. It is alone there, in other type."""
    usual = mode(round(word.size, 1) for word in cells.values())
    in_row = Counter(row for row, _ in cells)

    def is_stray(row: int, word: Word) -> bool:
        is_other = abs(word.size - usual) > 0.1 and any(map(str.isdigit, word.text))
        return is_other and in_row[row] < 5 and row in (min(in_row), max(in_row))

    return {cell: word for cell, word in cells.items() if not is_stray(cell[0], word)}


def _fitted(cells: dict[Cell, Word]) -> tuple[complex, Steps]:
    """The centre of cell 0,0 and the steps, by least squares. A lone row has square cells."""
    rows, cols = np.array(list(cells)).T
    centres = np.array([word.centre for word in cells.values()])
    across = np.polyfit(cols, centres.real, 1)[0] if np.ptp(cols) else 0
    down = np.polyfit(rows, centres.imag, 1)[0] if np.ptp(rows) else 0
    steps = Steps(complex(across or down), 1j * (down or across))
    return complex(np.mean(centres - cols * steps.across - rows * steps.down)), steps


def _is_grid(cells: dict[Cell, Word], is_ours: bool) -> bool:
    texts = [word.text for word in cells.values()]
    single = sum(len(letters(text)) == 1 for text in texts)
    marks = sum(unicodedata.category(text[0])[0] == "P" for text in texts)
    if single < 0.6 * len(cells) or marks > len(cells) / 2:
        return False
    rows, cols = shape_of(cells)
    is_block = min(rows, cols) > 2 and len(cells) >= 9
    # The numbers of clues, and of the pages in a table of contents, stand in columns too.
    if any(text.strip(".").isdigit() for text in texts):
        return is_block and len(cells) > 0.4 * rows * cols
    return is_block or is_ours


def _typed_rows(lines: list[list[Word]]) -> list[dict[Cell, Word]]:
    """Grids that were typed as lines of text: 5 or more in a row, each of as many letters."""
    grids = []
    for count, group in groupby(map(_row, lines), len):
        rows = list(group)
        if count > 4 and len(rows) > 4:
            starts = [row[0].left for row in rows]
            height = (rows[-1][0].centre - rows[0][0].centre).imag / (len(rows) - 1)
            if np.ptp(starts) < count * rows[0][0].size / 4 and height < 3 * rows[0][0].size:
                grids.append(
                    {(at, col): word for at, row in enumerate(rows) for col, word in enumerate(row)}
                )
    return grids


def _row(line: list[Word]) -> list[Word]:
    """A line's longest run of lone letters, or else the letters of its longest word."""
    runs = [list(run) for is_lone, run in groupby(line, _is_lone) if is_lone]
    spaced = max(runs, key=len, default=[])
    word = max(line, key=lambda word: len(word.characters), default=None)
    # Words of one length may be a list, so it takes more of them to make a grid.
    if len(spaced) > 4 or word is None or not word.text.isalpha() or len(word.characters) < 8:
        return spaced
    return [Word([one], word.order) for one in word.characters]


def _is_lone(word: Word) -> bool:
    return len(word.characters) == 1 and word.text[0].isalpha()


def _grid(words: dict[Cell, Word], is_ours: bool) -> TextGrid:
    cells = {cell: word.text for cell, word in words.items()}
    cells = cells if is_ours else without_rulers(cells)
    return TextGrid(cells, {cell: words[cell].centre for cell in cells})


def _is_legible(text: str) -> bool:
    return "\ufffd" not in text and unicodedata.category(text[0])[0] != "C"


def _corner(grid: TextGrid) -> complex:
    centres = np.array(list(grid.centres.values()))
    return complex(centres.real.min(), centres.imag.min())
