"""A time limit that several threads or processes work under."""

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
from gridwise.core.stopwatch import seconds_until

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

_lock = threading.Lock()
_clocks: dict[Clock, bytes] = {}
_halted: deque[bytes] = deque(maxlen=100)  # for tiles that were still being read


class TimeLimit(NamedTuple):
    """One search's limit. The driver keeps the deadline, and `halt` stops a process's tiles."""

    seconds: float
    deadline: float
    search: bytes

    @classmethod
    def of(cls, timeout: float | None) -> Self:
        seconds = check_timeout(timeout)
        return cls(seconds, time.monotonic() + seconds, os.urandom(8))

    def left(self) -> float:
        """The seconds left. Only the driver can tell: another machine has another clock."""
        return seconds_until(self.deadline)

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
        """A clock for one tile, which `halt` can stop."""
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
        """A clock for the driver's own share of the work."""
        try:
            yield Clock(self.left())
        except GaveUp:
            raise self.ran_out() from None

    def halt(self) -> None:
        """Make this search's tiles in this process give up."""
        with _lock:
            _halted.append(self.search)
            for clock, search in _clocks.items():
                if search == self.search:
                    clock.expire()

    def ran_out(self) -> GaveUp:
        return GaveUp(f"no answer within the time limit of {self.seconds:g} s")
