"""Notices: harmless things that a caller should hear of, such as a title that was skipped."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType

MAX_NOTICES = 12


_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


class Notice(UserWarning):
    """The category of every warning that gridwise gives. The call's result is still right."""

    __module__ = "gridwise"


class FormatWarning(Notice):
    """A notice that something was skipped or dropped in reading or writing a file."""

    __module__ = "gridwise"


@contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Gather the notices of a `with` block in a list, each once, in place of warnings.

    Unlike `warnings.catch_warnings`, it affects only its own thread or task. Where blocks are
    nested, the innermost gets the notices.
    """
    notices: list[str] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)


def notify(message: str, category: type[Notice] = Notice) -> None:
    """Give a notice to the caller of the library."""
    notices = _collected.get()
    if notices is None:
        warnings.warn(message, category, stacklevel=_frames_in_library())
    elif message not in notices:
        notices.append(message)


def _frames_in_library() -> int:
    """The `stacklevel` at which a warning from `notify` names the user's own line."""
    frame: FrameType | None = sys._getframe()
    count = 0
    while frame and frame.f_globals.get("__name__", "").startswith(("gridwise.", "contextlib")):
        frame, count = frame.f_back, count + 1
    return count
