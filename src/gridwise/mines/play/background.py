"""Slow work in a thread, so that the screen never waits for it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class Worker:
    """Answers only the latest question, and works on one at a time.

    Its threads are daemons, so quitting never waits for them.
    """

    def __init__(
        self,
        call_soon: Callable[[Callable[[], None]], object],
        places: threading.Semaphore | None = None,
    ) -> None:
        """`call_soon` runs a function in the owner's thread; any thread may call it.

        Workers that share `places` take turns when there are too few for all.
        """
        self._places = places or threading.Semaphore()
        self._call_soon = call_soon
        self._turn = threading.Lock()
        self._latest: object | None = None
        self._asked_at = 0.0

    @property
    def busy(self) -> bool:
        return self._latest is not None

    @property
    def waited(self) -> float:
        """Seconds that the open question has taken so far."""
        return time.monotonic() - self._asked_at if self.busy else 0

    def ask(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` runs in a thread, and `then` gets its result in the owner's."""
        future: Future[T] = Future()
        self._latest, self._asked_at = future, time.monotonic()

        def run() -> None:
            with self._turn, self._places:
                if self._latest is not future:
                    return
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)
            if self._latest is future:
                self._call_soon(answer)

        def answer() -> None:
            if self._latest is future:
                self._latest = None
                then(future.result())

        threading.Thread(target=run, daemon=True).start()

    def drop(self) -> None:
        """Ignore the answer to the open question."""
        self._latest = None
