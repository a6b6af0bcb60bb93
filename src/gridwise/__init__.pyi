from . import bombs as bombs
from . import check as check
from . import explain as explain
from . import large as large
from . import mines as mines
from . import problems as problems
from . import words as words
from .classic import exist as exist
from .classic import generate_minesweeper as generate_minesweeper
from .classic import max_killed_enemies as max_killed_enemies
from .classic import update_board as update_board
from .core.cells import Cell as Cell
from .core.errors import GaveUp as GaveUp
from .core.errors import GridError as GridError
from .core.grids import Grid as Grid
from .core.notices import FormatWarning as FormatWarning
from .core.notices import Notice as Notice
from .core.notices import collect_notices as collect_notices
from .explain.step import Step as Step
from .formats.lists.reading import read_words as read_words
from .picture.files import save_picture as save_picture
from .words.puzzle.book.files import Book as Book
from .words.puzzle.book.files import save_book as save_book
from .words.puzzle.saving import save_puzzles as save_puzzles
from .words.reading import read_grid as read_grid

__version__: str
