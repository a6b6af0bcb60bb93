"""Standard output and standard error: any locale, closed pipes, and users' text kept as text."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO

from gridwise.cli import flags
from gridwise.cli.screen import enable_escape_codes
from gridwise.core.errors import Message
from gridwise.core.notices import MAX_NOTICES, collect_notices
from gridwise.core.text import printable


def prepare() -> None:
    """A pipe gets UTF-8 and LF on every system; a terminal gets escapes for letters it lacks."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            encoding, newline = (None, None) if stream.isatty() else ("utf-8", "\n")
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline=newline)


def write(lines: Iterable[str]) -> None:
    """Results, a line at a time. If the reader has gone, the rest is never computed."""
    with guarded(sys.stdout):
        for line in lines:
            sys.stdout.write(_safe_line(line) + "\n")


def write_bytes(data: bytes) -> None:
    """A result that is already a whole file."""
    with guarded(sys.stdout):
        sys.stdout.buffer.write(data)


def note(message: str) -> None:
    """One line that is not a result: a seed, a file written, an error. If it cannot be
    written, there is nowhere to say so, and the exit status must still tell the outcome."""
    with suppress(OSError), guarded(sys.stderr):
        print(printable(flags.spelled(message)), file=sys.stderr)


def notice(message: str) -> None:
    """Say that something was skipped, assumed or dropped."""
    note(Message("gridwise: note: ", message))


@contextmanager
def showing_notices() -> Iterator[None]:
    """Print the library's notices as they come, and only the count of those past the limit."""

    def show(message: str) -> None:
        if len(notices) < MAX_NOTICES:
            notice(message)

    with collect_notices(show) as notices:
        yield
    if rest := notices[MAX_NOTICES - 1 :]:
        notice(rest[0] if len(rest) == 1 else f"and {len(rest):,} more such notes")


def write_file(stream: BinaryIO, lines: Iterable[str]) -> None:
    """The lines that `write` would print, into a file."""
    stream.writelines(_safe_line(line).encode() + b"\n" for line in lines)


def _safe_line(line: str) -> str:
    """Tabs may separate the fields of a result; every other control character is spelled out."""
    return "\t".join(map(printable, line.split("\t")))


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return enable_escape_codes()


@contextmanager
def guarded(stream: TextIO) -> Iterator[None]:
    """Write to a stream and flush it. A closed pipe is no error; a full disk is."""
    try:
        yield
        stream.flush()
    except OSError as error:
        # What is still buffered would otherwise fail again when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        is_closed = sys.platform == "win32" and error.errno == errno.EINVAL
        if not (is_closed or isinstance(error, ConnectionError)):
            raise
