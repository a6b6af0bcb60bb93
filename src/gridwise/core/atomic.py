"""Writing a file atomically."""

import errno
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

from gridwise.core.checks import argument_error, check_choice
from gridwise.core.errors import GridError, quote
from gridwise.core.overwrites import check_output
from gridwise.core.text import joined
from gridwise.core.types import FilePath, Target

_WINDOWS_IN_USE = (5, 32)
"""Windows' codes for "access denied" and "sharing violation"; an open file gives either."""
_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)


def draft_beside(target: Path) -> Path:
    """A hidden, unused name in the same folder, so that a rename can put it in place."""
    return target.with_name(f".gridwise-{os.urandom(6).hex()}.part")


def move(source: Path, target: Path) -> None:
    """Rename a file over `target`, or a folder to an unused name.

    Windows refuses while any program has either one open. Virus scanners and search indexers open
    each new file for a moment, so a refusal counts only if it lasts for about a second.
    """
    for delay in _RETRY_DELAYS:
        try:
            source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_IN_USE:
                raise
            time.sleep(delay)
        else:
            return
    advice = "it is read-only, or open in another program: close it there and try again"
    raise PermissionError(errno.EACCES, advice, str(source))


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a draft beside `path` that takes its place only if the block ends without an error.

    A read-only file is refused, and so is one that the running job has read.
    """
    given = Path(path)
    if given.exists() and not given.is_file():
        # A device or a pipe must not be replaced; a folder fails here with the usual error.
        with given.open("wb") as stream:
            yield stream
        return
    check_output(given)
    target = Path(os.path.realpath(given))
    draft = draft_beside(target)
    try:
        with draft.open("xb") as stream:
            # First, so that the draft of a private file is never open to others.
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        move(draft, target)
    except OSError as error:
        if error.errno is not None and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(given)) from None
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()


@contextmanager
def writing_to(target: Target) -> Iterator[IO[bytes]]:
    """A stream to a path, which is replaced atomically, or to an open file, which stays open."""
    if isinstance(target, str | os.PathLike):
        with replacing(target) as stream:
            yield stream
    else:
        check_target(target)
        yield target


def check_target(target: object) -> None:
    """Refuse what is neither a path nor a binary file that is open for writing."""
    if isinstance(target, str | os.PathLike):
        return
    write = getattr(target, "write", None)
    try:
        if write is None:
            raise TypeError
        write(b"")
    except (TypeError, ValueError):  # a text file; one that is closed or read-only
        raise GridError(
            f"expected a path or an open binary file to write to, not {quote(target, 80)}"
        ) from None


def suffix_of(target: Target) -> str:
    """The extension of a path or of an open file's name, in small letters; or "" for none."""
    name = target if isinstance(target, str | os.PathLike) else getattr(target, "name", None)
    return Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""


def kind_of(target: Target, format: str | None, formats: Sequence[str]) -> str:
    """The extension of the file to write: that of `format`, or else of the target's name.

    An open file with neither gets the first of `formats`.
    """
    check_target(target)
    suffix, kinds = suffix_of(target), [f".{each}" for each in formats]
    if format is not None:
        kind = "." + check_choice(format, "format", formats)
        if suffix in kinds and suffix != kind:
            problem = f"is {quote(format)}, but the file's name ends in {suffix}"
            raise argument_error("format", problem)
        return kind
    if suffix not in kinds and isinstance(target, str | os.PathLike):
        expected = joined(kinds, "or")
        raise GridError(f"the file's name must end in {expected}, not {quote(str(target), 100)}")
    return suffix if suffix in kinds else kinds[0]
