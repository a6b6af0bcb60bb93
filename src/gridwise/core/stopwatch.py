"""The seconds that have passed, and those that are left."""

import time


def seconds_until(deadline: float) -> float:
    """The seconds left before a time of `time.monotonic`, or 0 once it has passed."""
    return max(deadline - time.monotonic(), 0)
