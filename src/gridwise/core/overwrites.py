"""Keeps an output from replacing an input of the same job, or a read-only file.

Whatever opens a user's file calls `check_input`, and whatever writes one calls `check_output`.
Within `protecting_inputs`, the second of the two to meet a file refuses it. So a job that names its
output first is stopped as it opens the input, before any long work.
"""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gridwise.core.errors import GridError
from gridwise.core.text import printable
from gridwise.core.types import FilePath

Identity: TypeAlias = tuple[int, int] | str
"""The same for every name of one file."""


class _Job(NamedTuple):
    inputs: set[Identity]
    outputs: dict[Identity, str]
    """The name of each output that exists already, under its identity and those of its folders."""


_current: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Mark a job: a command, or a library call that both reads and writes. An inner job is part of
    the outer one."""
    token = _current.set(_current.get() or _Job(set(), {}))
    try:
        yield
    finally:
        _current.reset(token)


def check_input(source: object) -> None:
    """Protect a path or an open file, or all that a folder holds."""
    job = _current.get()
    if job is not None and (identity := _identity(source)) is not None:
        if identity in job.outputs:
            raise _overwrite_error(job.outputs[identity])
        job.inputs.add(identity)


def check_output(path: FilePath) -> None:
    """Refuse to write to a path that is read-only or an input."""
    check_writable(path)
    job = _current.get()
    if job is not None and _identity(path) is not None:
        real = Path(os.path.realpath(path))
        for identity in filter(None, map(_identity, (real, *real.parents))):
            if identity in job.inputs:
                raise _overwrite_error(os.fspath(path))
            job.outputs[identity] = os.fspath(path)


def check_writable(path: FilePath) -> None:
    """A rename would replace a read-only file, and for root `os.access` allows anything."""
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "It is read-only", os.fspath(path))
    is_renamed = target.is_file() or not Path(path).exists()
    if is_renamed and target.parent.is_dir() and not os.access(target.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "Its folder is read-only", os.fspath(path))


def is_input(path: FilePath) -> bool:
    job = _current.get()
    return job is not None and _identity(path) in job.inputs


def allow_update(path: FilePath) -> None:
    """Let an input be replaced. The caller has made sure that the new file loses nothing of it."""
    job = _current.get()
    # A link may give the file a name of another kind.
    is_same_kind = Path(path).suffix.lower() == Path(os.path.realpath(path)).suffix.lower()
    if job is not None and is_same_kind:
        job.inputs.discard(_identity(path))


def _identity(source: object) -> Identity | None:
    """None for what has no contents to lose: text, a pipe, a device or an unused name."""
    with suppress(AttributeError, OSError, ValueError):
        if isinstance(source, str | os.PathLike):
            status, path = Path(source).stat(), os.path.realpath(source)
        else:
            status, path = os.fstat(source.fileno()), None  # type: ignore[attr-defined]
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            # Some network drives do not number their files.
            return (status.st_dev, status.st_ino) if status.st_ino else path
    return None


def _overwrite_error(name: str) -> GridError:
    return GridError(
        f"{printable(name)} is also an input, and writing would replace it: choose another name"
    )
