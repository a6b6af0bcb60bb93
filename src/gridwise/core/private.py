"""Files and folders that are closed to the computer's other users.

On Windows they take the rights of the user's profile, which is closed already.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from gridwise.core.atomic import move

_FOR_OTHERS = 0o077


def close_folder(folder: Path) -> None:
    """Make the folder if it is missing, and take from others any right to it."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not is_private(folder):
        with suppress(OSError):  # the file system may have no modes
            folder.chmod(folder.stat().st_mode & ~_FOR_OTHERS)


def is_private(path: Path) -> bool:
    status = path.stat()
    return os.name == "nt" or (status.st_uid == os.geteuid() and not status.st_mode & _FOR_OTHERS)


def write_private(path: Path, text: str) -> None:
    """Atomically, to a file that others could at no moment open."""
    handle, name = tempfile.mkstemp(prefix=".gridwise-", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as stream:
            stream.write(text)
        move(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)
