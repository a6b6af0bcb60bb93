"""The limits on input. A value that tunes an algorithm or a display stands beside its code."""

# Input. docs/limits.md states these for users.

MAX_CELLS = 2_000_000_000
"""Cells of a grid held in memory. Below 2**31, so a cell's number fits 32 bits in a kernel."""

MAX_FILE_BYTES = 256 * 2**20
"""A file or stream that is read whole: room for 10,000x10,000 cells with separators."""

MAX_LINES = 5_000_000
"""Lines of text, lists in a literal, or entries of a word list: each is a Python object."""

MAX_LOOSE_CELLS = 30_000_000
"""Cells that cost a pointer each: those of a literal, and any that are not one ASCII character."""

MAX_NESTING = 20
"""Lists within lists in a literal. A grid needs two."""

MAX_WORD_LENGTH = 10_000
"""Characters in one entry of a word list."""

MAX_WORKBOOK_BYTES = 64 * 2**20
"""A workbook once it is unpacked. That is room for a grid of 1,000x1,000."""

MAX_SHEET_CELLS = 5_000_000
"""Cells of a sheet, from A1 to the last one that is filled."""

MAX_PLAN_CELLS = 25_000_000
"""Cells of a grid that `bombs.plan` takes."""

MAX_SOLVER_CELLS = 4_000_000
"""Cells of a position. The solver keeps about 60 bytes for each."""

MAX_GAMES = 2**32
"""Games in one simulation: each one's seed is made of its number."""

MAX_BATCH_BOARDS = 1_000_000
"""Boards of one vector environment. A reset seeds each one from Python."""

MAX_BATCH_CELLS = 100_000_000
"""Cells of those boards together."""

MAX_LAZY_CELLS = 10**18
"""Cells of a LazyField."""

MAX_LISTED_MINES = 250_000_000
"""Mines that a LazyField lists, at 24 bytes each."""

MAX_MBF_SIDE = 255
"""The .mbf format has one byte for it."""

MAX_REPLAY_BYTES = 16 * 2**20
"""Hours of mouse movement."""

MAX_REPLAY_SIDE = 255
"""The binary formats have one byte for it."""

MAX_REPLAY_CLICKS = 100_000

MAX_SCREENSHOT_PIXELS = 50_000_000
"""An 8K screen has 33,000,000."""

MAX_SCREENSHOT_SIDE = 100
"""Rows or columns of a board in a screenshot."""

MAX_SCAN_PIXELS = 110_000_000
"""A picture of a letter grid. Some phones take photos of 108,000,000."""

MAX_SCAN_SIDE = 80
"""Rows or columns of a grid in such a picture."""

MAX_PDF_PAGES = 5000

MAX_PDF_INCHES = 200
"""A side of a page, as in the PDF standard."""

MAX_PDF_CHARACTERS = 50_000
"""On one page."""

MAX_GAME_SIDE = 1000
"""Rows or columns of a board to play on."""

MAX_SAVE_SIZE = 100_000_000
"""Bytes of a saved game or record."""

MAX_WINDOW_CELLS = 25_000_000
"""Cells of a window that `mines huge` shows."""

MAX_LEXICON_LETTERS = 100_000_000
"""Letters of all the words together; it keeps a trie's node numbers within 32 bits."""

MAX_LIGATURES = 8
"""Letters such as ß and œ in a word that is sought among wildcards: each doubles the work."""

MAX_PUZZLE_SIDE = 200
"""Rows, columns, or letters in a word of a puzzle."""

MAX_PUZZLE_WORDS = 2000

MAX_AVOIDED_LETTERS = 1_000_000
"""Letters of all the words that the filler is to avoid."""

MAX_PUZZLE_TEXT = 300
"""Characters in a title, hidden message, clue, line of instructions or entry of the list."""

MAX_COPIES = 200
"""Puzzles in one file."""

MAX_BOOK_PUZZLES = 500

MAX_BACK_TEXT = 2000
"""Characters on the back of a book's cover."""

MAX_COVER_PIXELS = 50_000_000
"""The front of an A4 book has 36,000,000 at 600 dpi."""

MAX_TRIM_INCHES = 20
"""A side of a book's page."""

MAX_MASK_BYTES = 4 * 2**20
"""A mask in text."""

MAX_MASK_PIXELS = 50_000_000

MAX_BOARD_CELLS = 1_000_000
"""Cells of a board of letters that is made."""

MAX_CONTAINED_LETTERS = 10_000
"""Letters of all the words that such a board must hold."""

MAX_LESSON_CELLS = 1_000_000
"""The methods are plain Python on lists, and every frame is a picture of the whole grid."""

MAX_LESSON_LETTERS = 2_000_000
"""Letters of all the words in the trie lesson, where each may become a dict."""

MAX_PLAYER_CELLS = 10_000
"""Cells of a lesson in a web page, where each is an element."""

MAX_SOLUTION_BYTES = 2**20
"""A Python file that `check` takes."""

MAX_READINGS = 5_000_000
"""Places where words are found in straight lines: each is a Python object with a list of cells."""

MAX_WRITTEN_CELLS = 10**13
"""Cells of a field that is written to Zarr."""

MAX_CHUNKS = 10_000_000
