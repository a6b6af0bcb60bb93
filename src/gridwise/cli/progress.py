"""A progress bar on standard error, for work that turns out to be long."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridwise.core.text import printable

QUIET_SECONDS = 0.5


class _Meter:
    """The work reports to this, and a thread draws it, so that reporting costs next to nothing."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.done: float = 0
        self.total: float | None = None
        self.ended = threading.Event()

    def report(self, done: float, total: float | None = None) -> None:
        self.done, self.total = done, total

    def draw(self) -> None:
        if self.ended.wait(QUIET_SECONDS):
            return
        from rich import progress as bars
        from rich.console import Console

        with bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        ) as display:
            task = display.add_task(printable(self.title), total=None)
            while not self.ended.wait(0.1):
                display.update(task, completed=self.done, total=self.total, refresh=True)


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, float | None], None]]:
    """Yields `report(done, total)`. Until it is called, the bar only shows that time passes."""
    meter = _Meter(title)
    if not sys.stderr.isatty():
        yield meter.report
        return
    thread = threading.Thread(target=meter.draw, daemon=True)
    thread.start()
    try:
        yield meter.report
    finally:
        meter.ended.set()
        thread.join()
