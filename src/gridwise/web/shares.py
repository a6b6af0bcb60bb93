"""Limits on work, of which no pupil can take more than a share."""

import threading
from typing import NamedTuple

from gridwise.web.limits import MAX_WEB_JOBS


class Places(NamedTuple):
    """How many pieces of work may run at once."""

    quick: int
    slow: int


FOR_ALL = Places(MAX_WEB_JOBS, MAX_WEB_JOBS // 2)
FOR_A_PUPIL = Places(FOR_ALL.quick // 3, FOR_ALL.slow // 3)


class ThreadPlaces:
    """The places for deals, hints and odds: everyone's, or one player's share `within` them."""

    def __init__(self, places: Places, within: "ThreadPlaces | None" = None) -> None:
        self.quick: threading.Semaphore = threading.Semaphore(places.quick)
        self.slow: threading.Semaphore = threading.Semaphore(places.slow)
        if within:
            self.quick = _Share(places.quick, within.quick)
            self.slow = _Share(places.slow, within.slow)


class _Share(threading.Semaphore):
    """`with` takes one of its own places, and then one of the whole."""

    def __init__(self, places: int, whole: threading.Semaphore) -> None:
        super().__init__(places)
        self._whole = whole

    def __enter__(self, blocking: bool = True, timeout: float | None = None) -> bool:
        return self.acquire() and self._whole.acquire()

    def __exit__(self, *_: object) -> None:
        self._whole.release()
        self.release()
