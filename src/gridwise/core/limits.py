"""Every limit, but for the sizes of a kernel's own tables."""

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

MAX_GAME_SIDE = 1000
"""Rows or columns of a board to play on."""

MAX_SAVE_SIZE = 100_000_000
"""Bytes of a saved game or record."""

MAX_WINDOW_CELLS = 25_000_000
"""Cells of a window that `mines huge` shows."""

MAX_LEXICON_LETTERS = 100_000_000
"""Of all the words together; it keeps a trie's node numbers within 32 bits."""

MAX_LIGATURES = 8
"""Letters such as ß and œ in a word that is sought among wildcards: each doubles the work."""

MAX_PUZZLE_SIDE = 200
"""Rows, columns, or letters in a word of a puzzle."""

MAX_PUZZLE_WORDS = 2000

MAX_AVOIDED_LETTERS = 1_000_000
"""Of all the words that the filler is to avoid."""

MAX_PUZZLE_TEXT = 300
"""Characters in a title, hidden message, clue, line of instructions or entry of the list."""

MAX_COPIES = 200
"""Puzzles in one file."""

MAX_BOOK_PUZZLES = 500

MAX_TRIM_INCHES = 20
"""A side of a book's page."""

MAX_MASK_BYTES = 4 * 2**20
"""A mask in text."""

MAX_MASK_PIXELS = 50_000_000

MAX_BOARD_CELLS = 1_000_000
"""Of a board of letters that is made."""

MAX_CONTAINED_LETTERS = 10_000
"""Of all the words that such a board must hold."""

MAX_LESSON_CELLS = 1_000_000
"""The methods are plain Python on lists, and every frame is a picture of the whole grid."""

MAX_LESSON_LETTERS = 2_000_000
"""Of all the words in the trie lesson, where each letter may become a dict."""

MAX_PLAYER_CELLS = 10_000
"""Of a lesson in a web page, where each cell is an element."""

MAX_SOLUTION_BYTES = 2**20
"""A Python file that `check` takes."""

MAX_READINGS = 5_000_000
"""Of words in straight lines, all together: each becomes a Python object with a list of cells."""

MAX_WRITTEN_CELLS = 10**13
"""Cells of a field that is written to Zarr."""

MAX_CHUNKS = 10_000_000


# Work and memory that the engine allows itself

MAX_TITLE_LENGTH = 500
"""Characters in a line that may be a title above a grid."""

MAX_HEADING_LINES = 10

MAX_BOARDS_COMPARED = 16
"""Dense no-guess boards cannot reach the 3BV floor; the best of this many is taken."""

MAX_NO_GUESS_WORK = 1_000_000_000
"""In the kernel's units of about a nanosecond."""

MAX_CHAINS_TRIED = 40
"""In the search for a hint's shortest proof."""

MAX_REPLAY_SECONDS = 20
"""For the process that parses a binary replay."""

MAX_REPLAY_MEMORY = 2**30
"""Bytes for that process, where the system can limit them."""

MAX_CLASH_SECONDS = 2

MAX_CLASH_SUSPECTS = 20_000
"""Numbers among which the few that contradict each other are sought."""

MAX_PROOF_SECONDS = 2

MAX_PROOF_NUMBERS = 300
"""Numbers, nearest first, that the search for a proof looks at."""

MAX_MINES_IN_A_STEP = 10_000
"""Known mines that a proof by the total lists; past that, it only says how many there are."""

MAX_PROOF_STEPS = 60
"""A longer proof teaches nothing, so the hint says that the layouts were counted."""

MAX_CELLS_ONE_BY_ONE = 1000
"""On a larger board, the bot opens all the safe cells that it sees in one turn."""

MAX_CELLS_PER_TURN = 2000

MAX_TABLE_BITS = 2**30
"""In a hard path's table of positions by cells. A larger search is left to backtracking."""

MAX_STRETCHES = 12
"""Parts of a word that are checked for room to fit."""

MAX_BOARD_WORK = 3_000_000
"""Cells scored in the search for a board to order: a few seconds."""

MAX_REPEATED_PUZZLES = 20
"""Seeds in a row that may give no new puzzle."""

MAX_OUTLINE_INK = 0.25
"""In a mask, as a share of what the outline encloses. A thicker ring is meant as a ring."""

MAX_TERMS = 2_000_000
"""Of the planner's integer program. HiGHS needs gigabytes for more, and ignores the clock."""

MAX_KEPT_FRAMES = 1000

MAX_KEPT_CELLS = 4_000_000
"""Of a lesson's frames that are kept for stepping back."""

MAX_SAVED_STEPS = 200_000
"""Of a lesson in a picture or a text file, unless the user asks for another number."""

MAX_PLAYER_STEPS = 10_000
"""The same for a web page, which holds every step."""


# What `check` allows a learner's solution. docs/check.md states these.

MAX_SMALL_CASE_SECONDS = 2
"""Of CPU time, so that a busy machine changes no verdict."""

MAX_LARGE_CASE_SECONDS = 10

MAX_IDLE_SECONDS = 10
"""Of waiting for an answer from a process that is not computing."""

MAX_SOLUTION_MEMORY = 2**30

MAX_SOLUTION_DEPTH = 30_000
"""Nested calls: twelve for each cell of the largest flood."""

MAX_ANSWER_BYTES = 2**22

MAX_SHRINK_SECONDS = 8
"""Of the solution's CPU time, in the search for a smaller failing input."""


# What `gridwise web` allows. docs/web.md states these.

MAX_WEB_BODY_BYTES = 20 * 2**20

MAX_WEB_BODY_SECONDS = 60
"""For a request's body to arrive."""

MAX_WEB_TEXT = 1_000_000
"""Characters of a grid or a list that is sent as text."""

MAX_WEB_SIDE = 200
"""Rows or columns of a new game, or of a grid that a page shows."""

MAX_WEB_MATCHES = 20_000
"""Words in one answer."""

MAX_WEB_JOBS = 6
"""Jobs that run at once, each in a process. Long jobs may take half of the places."""

MAX_WEB_WAITING = 60
"""Jobs of one sender that wait for a place."""

MAX_WEB_REQUESTS = 8
"""Requests about games that are answered at once for one player. More of them wait."""

MAX_WEB_SECONDS = 30

MAX_WEB_LONG_SECONDS = 600
"""For a file of puzzles, a book or a plan."""

MAX_WEB_GAMES = 20
"""One player's games in memory. Past that, the least recently used is saved and closed."""

MAX_WEB_GAMES_IN_ALL = 1000
"""Past that, those whose pages have been gone for longest are closed."""


# How much is shown

MAX_CELLS_NAMED = 6
"""In one sentence of a hint or an error."""

MAX_ADVICE_LENGTH = 200
"""Characters of a reason under the board. A longer one is given a step at a time."""

MAX_ID_SHOWN = 150
"""Characters of a game ID on the screen."""

MAX_CELLS_ON_SCREEN = 4_000_000

MAX_NOTICES = 12

MAX_WORDS_PER_LENGTH = 40
"""In the picture of a solved board."""

MAX_PATHS_LISTED = 1_000_000
"""By `words find --all` as JSON, which is built in memory."""

MAX_TERMINAL_ROWS = 200

MAX_PICTURE_SIDE = 2000
"""Pixels along the grid. Past one pixel per cell, only every nth row and column is drawn."""

MAX_DETAILED_CELLS = 10_000

MAX_RINGS = 500
"""On small cells a ring is larger than its cell, so more would hide the picture."""

MAX_PAGE_PIXELS = 12_000_000

MAX_GIF_FRAMES = 300

MAX_GIF_PIXELS = 120_000_000
"""Over all frames, which Pillow holds in memory at a byte per pixel."""

MAX_GIF_SHAPES = 250_000
"""Over all frames, since drawing them takes most of the time."""

MAX_GIF_SIDE = 560
"""Pixels along a grid, so that two methods side by side fit a screen."""
