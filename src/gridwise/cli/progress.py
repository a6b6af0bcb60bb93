"""A progress bar on standard error, for work that turns out to be long."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridwise.core.text import printable

QUIET_SECONDS = 0.5


class Bar:
    """The work reports to this, and a thread draws it, so that reporting costs next to nothing."""

    def __init__(self, title: str, seconds: float = math.inf) -> None:
        self.title, self.seconds, self.began = title, seconds, time.monotonic()
        self.done: float = 0
        self.total: float | None = None
        self.ended = threading.Event()

    def report(self, done: float, total: float | None = None) -> None:
        self.done, self.total = done, total

    def retitle(self, title: str) -> None:
        self.title = title

    def draw(self) -> None:
        if self.ended.wait(QUIET_SECONDS):
            return
        from rich import progress as rich_progress
        from rich.console import Console

        with rich_progress.Progress(
            rich_progress.TextColumn("{task.description}", markup=False),
            rich_progress.BarColumn(),
            rich_progress.TaskProgressColumn(),
            rich_progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        ) as display:
            task = display.add_task(printable(self.title), total=None)
            while not self.ended.wait(0.1):
                if self.seconds < math.inf:
                    self.report(time.monotonic() - self.began, self.seconds)
                display.update(task, description=printable(self.title))
                display.update(task, completed=self.done, total=self.total, refresh=True)


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, float | None], None]]:
    """Yields `report(done, total)`. Until it is called, the bar only shows that time passes."""
    with countdown(title, math.inf) as bar:
        yield bar.report


@contextmanager
def countdown(title: str, seconds: float) -> Iterator[Bar]:
    """A bar that fills with the time, for work that takes all that it is given."""
    bar = Bar(title, seconds)
    if not sys.stderr.isatty():
        yield bar
        return
    thread = threading.Thread(target=bar.draw, daemon=True)
    thread.start()
    try:
        yield bar
    finally:
        bar.ended.set()
        thread.join()
