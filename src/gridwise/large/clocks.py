"""The time limit of a search in tiles, and the way to stop tiles that Dask has started."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp
from gridwise.large._cells import expire
from gridwise.words._trace import Clock

_lock = threading.Lock()
_clocks: dict[Clock, bytes] = {}
_halted: deque[bytes] = deque(maxlen=100)  # for tiles that were still being read


class TimeLimit(NamedTuple):
    """The driver keeps the deadline, and `halt` stops the search's tiles in a process."""

    seconds: float
    deadline: float
    search: bytes

    @classmethod
    def of(cls, timeout: float | None) -> Self:
        seconds = check_timeout(timeout)
        return cls(seconds, time.monotonic() + seconds, os.urandom(8))

    def left(self) -> float:
        """Only the driver can tell: another machine has another clock."""
        return max(self.deadline - time.monotonic(), 0)

    def wait(self, future: Any) -> Any:
        """A future's result, if it comes in time."""
        while left := self.left():
            try:
                return future.result(min(left, threading.TIMEOUT_MAX))
            except TimeoutError:
                if future.done():
                    return future.result()
        raise self.ran_out()

    @contextmanager
    def clock(self, seconds: float) -> Iterator[Clock]:
        clock = Clock(seconds)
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

    def ran_out(self) -> GaveUp:
        return GaveUp(f"no answer within the time limit of {self.seconds:g} s")
