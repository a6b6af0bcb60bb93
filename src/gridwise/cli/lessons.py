"""The lessons of gridwise explain, on the user's grid or on an example."""

from typing import NamedTuple

from gridwise.bombs.grid import checked_grid
from gridwise.cli import inputs, options, streams
from gridwise.core.checks import check_area
from gridwise.core.errors import GridError
from gridwise.core.grids import Grid
from gridwise.core.limits import MAX_LESSON_CELLS
from gridwise.core.seeds import choose_seed
from gridwise.explain import lessons
from gridwise.explain.lessons import Lesson
from gridwise.mines.formats.board import to_symbols
from gridwise.words.folding import Folding
from gridwise.words.grid import check_letters, check_word

_LETTER_BOARD = ("EEEEEEEME", "EEEEEEEEE", "EEEEEEEEE", "EEEEEEEEE", "EEEEEEEEE", "MEEEEEEEM")
_CLICK = (2, 3)
_LAY = (5, 7, 8)
_LAY_SEED = 2
_LETTERS = ("SEART", "EATES", "NORAI", "TICHM")
_WORD = "SEARCH"
_BOMBS = ("0E000W0E", "E0W0E000", "00E000E0", "0W00E0W0", "E000E000")


class Source(NamedTuple):
    """Where the user's grid is, and how to read it. With no file, the example is used."""

    file: str | None
    reading: inputs.Reading


def reveal(source: Source, click: str | None) -> Lesson:
    cell = None if click is None else options.parse_cell(click, "--click")
    if source.file is None:
        return lessons.reveal_lesson(_LETTER_BOARD, cell or _CLICK)
    board, cells = inputs.load_clicks(source.file, source.reading, [cell] if cell else [])
    return lessons.reveal_lesson(to_symbols(board, "letters"), cells[0])


def lay(rows: int | None, cols: int | None, mines: int | None, seed: int | None) -> Lesson:
    if (rows, cols, mines) == (None, None, None):
        return lessons.lay_lesson(*_LAY, choose_seed(_LAY_SEED if seed is None else seed))
    chosen = choose_seed(seed)
    lesson = lessons.lay_lesson(*options.board_size(None, rows, cols, mines), chosen)
    if seed is None:
        streams.note(f"Seed {chosen}.")
    return lesson


def word(source: Source, typed: str | None, *, diagonal: bool, match_case: bool) -> Lesson:
    grid: Grid = _LETTERS
    wanted: str | None = _WORD
    if source.file is not None:
        grid, wanted, _ = inputs.load_letters(source.file, source.reading)
    if typed is not None:
        wanted = options.typed_text(typed)
    if wanted is None:
        raise GridError("give the word to trace with --word")
    board, wanted = check_letters(grid), check_word(wanted)
    check_area(board.codes.shape[0], board.codes.shape[1], MAX_LESSON_CELLS)
    if match_case:
        return lessons.word_lesson(grid, wanted, diagonal=diagonal, shown=grid)
    folding = Folding().suited_to(board)
    codes, tiles = folding.board(board)
    rows = [[_capitals(tiles[code]) for code in row] for row in codes.tolist()]
    return lessons.word_lesson(rows, _capitals(folding.text(wanted)), diagonal=diagonal, shown=grid)


def _capitals(folded: str) -> str:
    """Narration reads better in capitals. A letter that would not fold back stays as it is."""
    return "".join(c.upper() if c.upper().casefold() == c else c for c in folded)


def bomb(source: Source) -> Lesson:
    if source.file is None:
        return lessons.bomb_lesson(checked_grid(_BOMBS))
    return lessons.bomb_lesson(inputs.load_bombs(source.file, source.reading))
