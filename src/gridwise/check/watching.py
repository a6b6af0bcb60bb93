"""Checks a file again each time that it is saved."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from gridwise.check.report import Report
from gridwise.check.solutions import check_solution
from gridwise.core.errors import GridError
from gridwise.core.types import Progress

_LOOK_MILLISECONDS = 250
"""Some shared folders send no events, so the file is also looked at this often."""


class _SavedAgain(Exception):
    """The check that is under way is out of date."""


def watch_solution(
    path: str | os.PathLike[str],
    *,
    problem: str | int | None = None,
    language: str | None = None,
    input: str | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    on_start: Callable[[], object] = lambda: None,
) -> Iterator[Report | GridError]:
    """A report on the file now, and one after each save, without end. See `check_solution`.

    A save stops the check that is under way. If a later save cannot be checked, as when the
    function is half renamed, its error is yielded, and the watch goes on. `on_start` is called
    before each check.
    """
    import watchfiles

    file, is_first = Path(path), True
    # Editors save by replacing the file, so it is the folder that is watched.
    events = watchfiles.watch(
        file.resolve().parent,
        watch_filter=None,
        recursive=False,
        step=20,
        debounce=200,
        rust_timeout=_LOOK_MILLISECONDS,
        yield_on_timeout=True,
    )

    def look(done: int, total: int) -> None:
        if _version(file) != checked:
            raise _SavedAgain
        if progress:
            progress(done, total)

    while True:
        checked = _version(file)
        on_start()
        try:
            yield check_solution(
                file, problem=problem, language=language, input=input, seed=seed, progress=look
            )
        except _SavedAgain:
            pass
        except (GridError, OSError) as error:
            if is_first:
                raise
            yield error if isinstance(error, GridError) else GridError(str(error))
        is_first = False
        next(events)  # for the editor to finish writing
        while _version(file) in (checked, None):
            next(events)


def _version(file: Path) -> tuple[int, int] | None:
    """None while it is missing or empty, as it is for a moment in a save."""
    try:
        status = file.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status.st_size else None
