"""The seconds that have passed, and those that are left."""

import time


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


def seconds_until(deadline: float) -> float:
    """The seconds left before a time of `time.monotonic`, or 0 once it has passed."""
    return max(deadline - time.monotonic(), 0)
