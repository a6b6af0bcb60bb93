"""Notices: harmless things that a caller should hear of, such as a title that was skipped."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType

MAX_NOTICES = 12


_handler: ContextVar[Callable[[str], object] | None] = ContextVar("handler", default=None)


class Notice(UserWarning):
    """The category of every warning that gridwise gives. The call's result is still right."""

    __module__ = "gridwise"


class FormatWarning(Notice):
    """A notice that something was skipped or dropped in reading or writing a file."""

    __module__ = "gridwise"


@contextmanager
def collect_notices(each: Callable[[str], object] | None = None) -> Iterator[list[str]]:
    """Gather the notices of a `with` block in a list, each once, in place of warnings.

    Unlike `warnings.catch_warnings`, it affects only its own thread or task. Where blocks are
    nested, the innermost gets the notices. `each` is called with a notice as it is added.
    """
    notices: list[str] = []

    def add(message: str) -> None:
        if message not in notices:
            notices.append(message)
            if each is not None:
                each(message)

    token = _handler.set(add)
    try:
        yield notices
    finally:
        _handler.reset(token)


def notify(message: str, category: type[Notice] = Notice) -> None:
    """Give a notice to the caller of the library."""
    handler = _handler.get()
    if handler is None:
        warnings.warn(message, category, stacklevel=_frames_in_library())
    else:
        handler(message)


def _frames_in_library() -> int:
    """The `stacklevel` at which a warning from `notify` names the user's own line."""
    frame: FrameType | None = sys._getframe()
    count = 0
    while frame and frame.f_globals.get("__name__", "").startswith(("gridwise.", "contextlib")):
        frame, count = frame.f_back, count + 1
    return count
