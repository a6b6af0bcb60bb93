"""Time limits for tiles, and the way to stop a search that Dask has already started."""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp
from gridwise.large._cells import expire
from gridwise.large.tiles import Window
from gridwise.words._trace import Clock

_lock = threading.Lock()
_clocks: dict[Clock, bytes] = {}
_halted: deque[bytes] = deque(maxlen=100)  # for tiles that were still being read


class TimeLimit(NamedTuple):
    """Each tile's time limit, which `halt` cuts short for all of a search's tiles in a process."""

    seconds: float
    search: bytes

    @classmethod
    def of(cls, timeout: float | None) -> Self:
        return cls(check_timeout(timeout), os.urandom(8))

    @contextmanager
    def clock(self) -> Iterator[Clock]:
        clock = Clock(self.seconds)
        with _lock:
            if self.search in _halted:
                raise GaveUp
            _clocks[clock] = self.search
        try:
            yield clock
        finally:
            with _lock:
                del _clocks[clock]

    def halt(self) -> None:
        with _lock:
            _halted.append(self.search)
            for clock, search in _clocks.items():
                if search == self.search:
                    expire(clock)

    def ran_out(self, core: Window) -> GaveUp:
        return GaveUp(
            f"no answer within the time limit of {self.seconds:g} s "
            f"for the tile at row {core.top}, column {core.left}"
        )
