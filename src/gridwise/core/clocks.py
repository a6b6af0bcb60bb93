"""A stopwatch, and a time limit that several threads or processes work under."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from gridwise.core._clock import Clock
from gridwise.core.checks import check_timeout
from gridwise.core.errors import GaveUp

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

_lock = threading.Lock()
_clocks: dict[Clock, bytes] = {}
_halted: deque[bytes] = deque(maxlen=100)  # for tiles that were still being read


class Stopwatch:
    """Counts the seconds for which it has been running."""

    def __init__(self, seconds: float = 0) -> None:
        self._banked = seconds
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else time.monotonic() - self._since)

    def run(self, running: bool) -> None:
        self._banked = self.seconds
        self._since = time.monotonic() if running else None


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

    def wait(self, future: "Future[T]") -> T:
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

    @contextmanager
    def driver_clock(self) -> Iterator[Clock]:
        """For the driver's own share of the work."""
        try:
            yield Clock(self.left())
        except GaveUp:
            raise self.ran_out() from None

    def halt(self) -> None:
        with _lock:
            _halted.append(self.search)
            for clock, search in _clocks.items():
                if search == self.search:
                    clock.expire()

    def ran_out(self) -> GaveUp:
        return GaveUp(f"no answer within the time limit of {self.seconds:g} s")
