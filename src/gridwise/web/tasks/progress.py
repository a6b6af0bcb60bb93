"""How a task tells the server how far it is."""

import time
from collections.abc import Callable

SECONDS_BETWEEN = 0.1

listeners: list[Callable[[dict[str, object]], object]] = []


def report(text: str, share: float | None = None, **more: object) -> None:
    """`share` is the part of the work that is done, from 0 to 1, if it is known."""
    for listener in listeners:
        listener({"text": text, "share": share, **more})


def stage(text: str) -> Callable[[float, float], None]:
    """A `progress` callback for the library."""
    reported_at = 0.0

    def progress(done: float, total: float) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at >= SECONDS_BETWEEN:
            reported_at = time.monotonic()
            report(text, min(done / (total or 1), 1))

    return progress
