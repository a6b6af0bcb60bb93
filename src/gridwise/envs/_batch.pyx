"""Many games of one size, stepped in one call. It lays mines with the kernel of `generate`."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from gridwise.mines._counts cimport MINE
from gridwise.mines._lay cimport Box, area_of, box_around, lay

from threading import Lock

import numpy as np


cdef enum:
    HIDDEN = -1

cdef struct Episode:
    uint64_t seed
    int64_t steps, repeats, opened
    int64_t exploded  # the number of the cell, or -1
    bint laid, ended


@cython.final
cdef class Batch:
    cdef object settings
    cdef Py_ssize_t boards, rows, cols, size
    cdef int usual_mines
    cdef int64_t max_steps, max_repeats
    cdef double for_progress, for_win, for_mine, for_repeat
    cdef bint no_guess, spares_click, spares_around

    cdef Episode* episodes
    cdef uint8_t[:, :, ::1] fields
    cdef int8_t[:, :, ::1] views
    cdef int[::1] totals
    cdef object all_views  # the array of `views`
    cdef readonly object mines  # the array of `totals`: how many each board has
    cdef int* queue  # for a flood
    cdef object lock  # other threads run while no-guess boards are laid

    def __cinit__(self, settings, Py_ssize_t boards, int64_t max_steps):
        self.settings, self.boards, self.max_steps = settings, boards, max_steps
        self.rows, self.cols, self.usual_mines = settings.rows, settings.cols, settings.mines
        self.size = self.rows * self.cols
        self.max_repeats = min(settings.max_repeats, 2**62)
        self.for_progress, self.for_win, self.for_mine, self.for_repeat = settings.rewards
        self.no_guess = settings.no_guess
        self.spares_click = settings.first_click != "any"
        self.spares_around = settings.first_click == "opening"

        self.fields = np.zeros((boards, self.rows, self.cols), np.uint8)
        self.views = self.all_views = np.full((boards, self.rows, self.cols), HIDDEN, np.int8)
        self.totals = self.mines = np.full(boards, self.usual_mines, np.intc)
        self.lock = Lock()
        self.episodes = <Episode*>calloc(boards, sizeof(Episode))
        self.queue = <int*>calloc(self.size + 1, sizeof(int))
        if self.episodes == NULL or self.queue == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.episodes)
        free(self.queue)

    def restart(self, Py_ssize_t board, seed=None, start=None):
        """Begin a game with this seed, or else with the board's next."""
        self.check(board)
        with self.lock:
            self.begin(board, self.episodes[board].seed + 1 if seed is None else <uint64_t>seed)
            if start is not None:
                self.totals[board] = start.mines
                if start.field is not None:
                    self.set_field(board, start.field.cells)
                    self.episodes[board].laid = True

    def step(self, given):
        """Make a move on each board; one whose episode has ended starts anew instead.

        Returns the rewards, and which boards are terminated, truncated and won.
        An error leaves every board as it was.
        """
        cdef const int64_t[::1] actions = given.copy()  # another thread may write to the caller's
        if actions.shape[0] != self.boards:
            raise IndexError(actions.shape[0])
        with self.lock:
            return self.step_all(actions)

    cdef tuple step_all(self, const int64_t[::1] actions):
        cdef Py_ssize_t board
        cdef Episode* episode
        for board in range(self.boards):
            if not self.episodes[board].ended and not 0 <= actions[board] < self.size:
                raise self.settings.off_board(actions[board], f"the action for board {board}")
        if self.no_guess:
            self.search_fields(actions)

        reward_array, flag_array = np.zeros(self.boards), np.zeros((3, self.boards), np.bool_)
        cdef double[::1] rewards = reward_array
        cdef uint8_t[:, ::1] flags = flag_array
        cdef uint8_t* terminated = &flags[0, 0]
        cdef uint8_t* truncated = &flags[1, 0]
        cdef uint8_t* won = &flags[2, 0]
        for board in range(self.boards):
            episode = &self.episodes[board]
            if episode.ended:
                self.begin(board, episode.seed + 1)
                continue
            if not episode.laid:
                self.lay_field(board, actions[board])
            rewards[board] = self.move(board, actions[board])
            won[board] = episode.opened == self.size - self.totals[board]
            terminated[board] = won[board] or episode.exploded >= 0
            truncated[board] = (
                episode.steps == self.max_steps or episode.repeats == self.max_repeats
            )
            episode.ended = terminated[board] or truncated[board]
        return reward_array, flag_array[0], flag_array[1], flag_array[2]

    def observe(self):
        """A new array of all the views."""
        return self.all_views.copy()

    def ending(self, Py_ssize_t board):
        """The mines of a game that is over, or else None; and those that exploded."""
        self.check(board)
        cdef Episode episode = self.episodes[board]
        exploded = [divmod(episode.exploded, self.cols)] if episode.exploded >= 0 else []
        is_over = exploded or episode.opened == self.size - self.totals[board]
        return (np.equal(self.fields[board], MINE) if is_over else None), exploded

    def __reduce__(self):
        cdef Py_ssize_t board
        episodes = [
            dict(<object>self.episodes[board], mines=self.totals[board])
            for board in range(self.boards)
        ]
        state = episodes, np.array(self.fields), self.observe()
        return Batch, (self.settings, self.boards, self.max_steps), state

    def __setstate__(self, state):
        cdef Py_ssize_t board
        episodes, np.asarray(self.fields)[...], np.asarray(self.views)[...] = state
        for board in range(self.boards):
            # The first release stored neither key.
            episode = {"laid": episodes[board]["steps"] > 0, **episodes[board]}
            self.episodes[board] = episode
            self.totals[board] = episode.get("mines", self.usual_mines)

    cdef int check(self, Py_ssize_t board) except -1:
        if not 0 <= board < self.boards:
            raise IndexError(board)
        return 0

    cdef void begin(self, Py_ssize_t board, uint64_t seed) noexcept:
        memset(&self.views[board, 0, 0], HIDDEN, self.size)
        self.episodes[board] = Episode(seed, 0, 0, 0, -1, False, False)
        self.totals[board] = self.usual_mines

    cdef int set_field(self, Py_ssize_t board, const uint8_t[:, ::1] cells) except -1:
        if cells.shape[0] != self.rows or cells.shape[1] != self.cols:
            raise IndexError(board)
        memcpy(&self.fields[board, 0, 0], &cells[0, 0], self.size)
        return 0

    cdef int search_fields(self, const int64_t[::1] actions) except -1:
        """Lay all the no-guess fields that are due, or none."""
        cdef Py_ssize_t board
        due, requests = [], []
        for board in range(self.boards):
            if not self.episodes[board].laid:
                click = divmod(actions[board], self.cols)
                due.append(board)
                requests.append((self.totals[board], self.episodes[board].seed, click))
        for board, field in zip(due, self.settings.lay_all(requests)):
            self.set_field(board, field.cells)
            self.episodes[board].laid = True
        return 0

    cdef int lay_field(self, Py_ssize_t board, Py_ssize_t click) except -1:
        """The field of `Settings.lay`, without its checks."""
        cdef Py_ssize_t row = click // self.cols, col = click % self.cols
        cdef Box spare = box_around(row, col, 1, self.rows, self.cols)
        cdef uint8_t* cells = &self.fields[board, 0, 0]
        if not self.spares_click:
            spare = Box(0, 0, 0, 0)
        elif not self.spares_around or self.totals[board] > self.size - area_of(spare):
            spare = box_around(row, col, 0, self.rows, self.cols)
        memset(cells, 0, self.size)
        lay(cells, self.rows, self.cols, self.totals[board], self.episodes[board].seed, spare)
        self.episodes[board].laid = True
        return 0

    cdef double move(self, Py_ssize_t board, Py_ssize_t cell) noexcept:
        """Returns the reward."""
        cdef Episode* episode = &self.episodes[board]
        cdef int8_t* view = &self.views[board, 0, 0]
        cdef uint8_t number = (&self.fields[board, 0, 0])[cell]
        cdef int64_t opened = 1, safe = self.size - self.totals[board]
        episode.steps += 1
        if view[cell] != HIDDEN:
            episode.repeats += 1
            return self.for_repeat
        if number == MINE:
            episode.exploded = cell
            return self.for_mine
        if number:
            view[cell] = number
        else:
            opened = self.flood(board, cell)
        episode.opened += opened
        cdef double reward = self.for_progress * opened / safe
        return reward + self.for_win if episode.opened == safe else reward

    cdef int flood(self, Py_ssize_t board, int cell) noexcept:
        """Open a zero and all that follows from it, and return how many cells that is."""
        cdef int8_t* view = &self.views[board, 0, 0]
        cdef const uint8_t* field = &self.fields[board, 0, 0]
        cdef int* queue = self.queue
        cdef int rows = self.rows, cols = self.cols, done = 0, count = 1, opened = 1
        cdef int row, col, near, down, right
        cdef int[3] downs, rights
        cdef uint8_t number
        cdef bint is_new
        view[cell], queue[0] = 0, cell
        while done < count:
            cell = queue[done]
            done += 1
            row, col = cell // cols, cell % cols
            # No branch here can be mispredicted. At an edge, a cell is just visited twice.
            downs[0], downs[1], downs[2] = -cols * (row > 0), 0, cols * (row < rows - 1)
            rights[0], rights[1], rights[2] = -(col > 0), 0, col < cols - 1
            for down in range(3):
                for right in range(3):
                    if down != 1 or right != 1:
                        near = cell + downs[down] + rights[right]
                        number = field[near]
                        is_new = view[near] == HIDDEN
                        view[near], queue[count] = number, near
                        count += is_new & (number == 0)
                        opened += is_new
        return opened
