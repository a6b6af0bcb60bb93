"""Many games of one size, stepped in one call. It lays and floods with the kernels of `Game`."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from gridwise.mines._counts cimport MINE

from threading import Lock

import numpy as np

from gridwise.mines._cover import Cover
from gridwise.mines._lay import lay_mines


cdef enum:
    HIDDEN = -1

cdef struct Episode:
    uint64_t seed
    int64_t steps, repeats, opened
    int64_t exploded  # the number of the cell, or -1
    bint ended


@cython.final
cdef class Batch:
    cdef object settings
    cdef Py_ssize_t boards, rows, cols, size, mines
    cdef int64_t max_steps, max_repeats
    cdef double for_progress, for_win, for_mine, for_repeat
    cdef bint no_guess, spares_click, spares_around

    cdef Episode* episodes
    cdef uint8_t[:, :, ::1] fields
    cdef int8_t[:, :, ::1] views

    # Boards are laid and flooded here, one at a time, so that none needs Python objects of its own.
    cdef uint8_t[:, ::1] scratch
    cdef const int8_t[:, ::1] flooded
    cdef object scratch_buffer, cover
    cdef object lock  # laying lets go of the GIL, and might never end if the scratch changed

    def __cinit__(self, settings, Py_ssize_t boards, int64_t max_steps):
        self.settings, self.boards, self.max_steps = settings, boards, max_steps
        self.rows, self.cols, self.mines = settings.rows, settings.cols, settings.mines
        self.size = self.rows * self.cols
        self.max_repeats = min(settings.max_repeats, 2**62)
        self.for_progress, self.for_win, self.for_mine, self.for_repeat = settings.rewards
        self.no_guess = settings.no_guess
        self.spares_click = settings.first_click != "any"
        self.spares_around = settings.first_click == "opening"

        self.fields = np.zeros((boards, self.rows, self.cols), np.uint8)
        self.views = np.full((boards, self.rows, self.cols), HIDDEN, np.int8)
        self.scratch = scratch = np.zeros((self.rows, self.cols), np.uint8)
        self.scratch_buffer = memoryview(scratch)  # quicker for a kernel to take than an array
        self.cover, self.lock = Cover(scratch), Lock()
        self.flooded = self.cover.new_view()
        self.episodes = <Episode*>calloc(boards, sizeof(Episode))
        if self.episodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.episodes)

    def restart(self, Py_ssize_t board, seed=None):
        """Begin a game with this seed, or else with the board's next."""
        self.check(board)
        with self.lock:
            self.begin(board, self.episodes[board].seed + 1 if seed is None else <uint64_t>seed)

    def step(self, const int64_t[:] given):
        """Make a move on each board; one whose episode has ended starts anew instead.

        Returns the rewards, and which boards are terminated, truncated and won.
        An error leaves every board as it was.
        """
        if given.shape[0] != self.boards:
            raise IndexError(given.shape[0])
        with self.lock:
            return self.step_all(given.copy())  # another thread may write to the caller's

    cdef tuple step_all(self, const int64_t[::1] actions):
        cdef Py_ssize_t board
        cdef Episode* episode
        for board in range(self.boards):
            if not self.episodes[board].ended and not 0 <= actions[board] < self.size:
                raise self.settings.off_board(actions[board], f"the action for board {board}")
        for board in range(self.boards):
            if not self.episodes[board].steps:
                self.lay(board, actions[board])

        results = np.zeros(self.boards), *[np.zeros(self.boards, np.bool_) for _ in range(3)]
        cdef double[::1] rewards = results[0]
        cdef uint8_t[::1] terminated = results[1], truncated = results[2], won = results[3]
        for board in range(self.boards):
            episode = &self.episodes[board]
            if episode.ended:
                self.begin(board, episode.seed + 1)
                continue
            rewards[board] = self.move(board, actions[board])
            won[board] = episode.opened == self.size - self.mines
            terminated[board] = won[board] or episode.exploded >= 0
            truncated[board] = (
                episode.steps == self.max_steps or episode.repeats == self.max_repeats
            )
            episode.ended = terminated[board] or truncated[board]
        return results

    def observe(self):
        """A new array of all the views."""
        return np.array(self.views)

    def ending(self, Py_ssize_t board):
        """The mines of a game that is over, or else None; and those that exploded."""
        self.check(board)
        cdef Episode episode = self.episodes[board]
        exploded = [divmod(episode.exploded, self.cols)] if episode.exploded >= 0 else []
        is_over = exploded or episode.opened == self.size - self.mines
        return (np.equal(self.fields[board], MINE) if is_over else None), exploded

    def __reduce__(self):
        episodes = [self.episodes[board] for board in range(self.boards)]
        state = episodes, np.array(self.fields), self.observe()
        return Batch, (self.settings, self.boards, self.max_steps), state

    def __setstate__(self, state):
        cdef Py_ssize_t board
        episodes, np.asarray(self.fields)[...], np.asarray(self.views)[...] = state
        for board in range(self.boards):
            self.episodes[board] = episodes[board]

    cdef int check(self, Py_ssize_t board) except -1:
        if not 0 <= board < self.boards:
            raise IndexError(board)
        return 0

    cdef void begin(self, Py_ssize_t board, uint64_t seed) noexcept:
        memset(&self.views[board, 0, 0], HIDDEN, self.size)
        self.episodes[board] = Episode(seed, 0, 0, 0, -1, False)

    cdef int lay(self, Py_ssize_t board, Py_ssize_t click) except -1:
        """The board of `Settings.lay`, without its checks unless it takes a search."""
        cdef Py_ssize_t row = click // self.cols, col = click % self.cols
        cdef Py_ssize_t top = max(row - 1, 0), bottom = min(row + 2, self.rows)
        cdef Py_ssize_t left = max(col - 1, 0), right = min(col + 2, self.cols)
        seed = self.episodes[board].seed
        if self.no_guess:
            np.asarray(self.fields)[board] = self.settings.lay(seed, (row, col)).cells
            return 0
        if self.spares_around and self.mines <= self.size - (bottom - top) * (right - left):
            spare = top, bottom, left, right
        elif self.spares_click:
            spare = row, row + 1, col, col + 1
        else:
            spare = 0, 0, 0, 0
        memset(&self.scratch[0, 0], 0, self.size)
        lay_mines(self.scratch_buffer, self.mines, seed, spare)
        memcpy(&self.fields[board, 0, 0], &self.scratch[0, 0], self.size)
        return 0

    cdef double move(self, Py_ssize_t board, Py_ssize_t cell) except? -1e300:
        """Returns the reward."""
        cdef Episode* episode = &self.episodes[board]
        cdef int8_t* view = &self.views[board, 0, 0]
        cdef uint8_t number = (&self.fields[board, 0, 0])[cell]
        cdef int64_t opened = 1, safe = self.size - self.mines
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

    cdef int flood(self, Py_ssize_t board, Py_ssize_t cell) except -1:
        """Returns how many cells open. With no flags, a flood is the same on a covered board."""
        cdef int8_t* view = &self.views[board, 0, 0]
        cdef const int8_t* flooded = &self.flooded[0, 0]
        cdef Py_ssize_t index, size = self.size
        cdef int opened = 0
        self.cover.rewind(0)
        memcpy(&self.scratch[0, 0], &self.fields[board, 0, 0], size)
        self.cover.open(cell // self.cols, cell % self.cols)
        for index in range(size):
            opened += flooded[index] > view[index]
            view[index] = max(view[index], flooded[index])
        return opened
